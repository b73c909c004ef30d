"""Where two runs of a task did not ask the same."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ebb.client.analysis.estimates import Estimates, Key, are_paired
from ebb.core.objects import Obj, clip, dig, digest

KINDS = ("version", "shots", "prompt", "items")
# A sample's `prompt_hash` covers what these make. It covers neither the continuation nor how to generate.
_CONTEXT = ("description", "doc_to_text", "fewshot_delimiter", "gen_prefix")
_BEYOND_CONTEXT = ("doc_to_choice", "target_delimiter", "generation_kwargs")
_OF_THE_RUN = ("chat_template_sha", "system_instruction_sha")
_OF_EXAMPLES = ("fewshot_split", "fewshot_seed", "fewshot_as_multiturn")
_DATA = ("dataset_path", "dataset_name", "test_split", "doc_to_target")  # the items' hashes cover these
_NO_OPTIONS = ("metric", "aggregation", "higher_is_better")
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class Mismatch(NamedTuple):
    kind: str  # one of KINDS
    what: str
    base: str
    new: str

    def __str__(self) -> str:
        return f"{self.what}: {self.base} → {self.new}"


def between(base: Estimates, new: Estimates, key: Key) -> list[Mismatch]:
    """A group has those of its tasks, of which it shows the first of each sort."""
    tasks = base.tasks(key), new.tasks(key)
    found = [_mismatch("items", "tasks", *map(", ".join, tasks))] if tasks[0] != tasks[1] else []
    firsts: dict[str, Mismatch] = {}
    for task in sorted(set(tasks[0]) & set(tasks[1])):
        for each in _of_task(base, new, key._replace(task=task)):
            firsts.setdefault(
                each.what, each if task == key.task else each._replace(what=f"{each.what} of {task}")
            )
    found += firsts.values()
    if (before := base.get(key)) and (after := new.get(key)):
        if before.weights and after.weights and before.weights != after.weights:
            found.append(Mismatch("version", "weights of tasks", before.weights, after.weights))
        are_others = before.items and after.items and not are_paired(before, after)
        if are_others and not any(each.kind == "items" for each in found):
            count = f"{after.count}{', not the same' * (after.count == before.count)}"
            found.append(Mismatch("items", "items with this score", str(before.count), count))
    return found


def _of_task(base: Estimates, new: Estimates, key: Key) -> Iterator[Mismatch]:
    settings = _settings(base, key), _settings(new, key)

    def differing(kind: str, *names: str) -> list[Mismatch]:
        """Nothing where either run does not say."""
        said = (name for name in names if all(name in each for each in settings))
        texts = {name: [_text(name, each[name]) for each in settings] for name in said}
        return [_mismatch(kind, name, a, b) for name, (a, b) in texts.items() if a != b]

    yield from differing("version", "version", "options", "filter")
    yield from (shots := differing("shots", "shots"))

    kept = [run.items.get((key.task, key.filter), []) for run in (base, new)]
    counts = [max(run.count(key.task), len(items)) for run, items in zip((base, new), kept, strict=True)]
    questions = [Counter(item.identity for item in items) for items in kept]
    if all(counts) and counts[0] != counts[1]:
        yield Mismatch("items", "items", str(counts[0]), str(counts[1]))
    elif not all(kept) or list(map(len, kept)) != counts:
        yield from differing("items", *_DATA)
    elif others := (questions[1] - questions[0]).total():
        yield Mismatch(
            "items", "items", str(counts[0]), f"{counts[1]}, {others} with another question or answer"
        )

    common = questions[0].keys() & questions[1].keys()
    prompts = [{(item.identity, item.prompt) for item in items if item.identity in common} for items in kept]
    causes = differing("prompt", *_CONTEXT, *_OF_THE_RUN)
    if settings[0].get("shots") and not shots:
        causes += differing("prompt", *_OF_EXAMPLES)
    if prompts[0] != prompts[1] and not causes and not shots:
        yield Mismatch("prompt", "hash of prompts", *(digest(sorted(each))[:8] for each in prompts))
    elif prompts[0] != prompts[1] or not common:
        yield from causes
    yield from differing("prompt", *_BEYOND_CONTEXT)


def _settings(run: Estimates, key: Key) -> Obj:
    """What the result file says about how a task's score was made."""
    results = run.run.results
    found = {
        name: results[name] or None for name in (*_OF_THE_RUN, "fewshot_as_multiturn") if name in results
    }
    for name, section, field in (
        ("version", "versions", key.task),
        ("shots", "n-shot", key.task),
        ("fewshot_seed", "config", "fewshot_seed"),
    ):
        if isinstance(holder := results.get(section), dict) and field in holder:
            found[name] = holder[field]
    if isinstance(config := dig(results, "configs", key.task), dict):  # it leaves out what is None
        found |= {name: config.get(name) for name in (*_CONTEXT, *_BEYOND_CONTEXT, *_DATA, "fewshot_split")}
        found["filter"] = run.entry(key.task, "filter_list", "name", key.filter).get("filter")
        metric = run.entry(key.task, "metric_list", "metric", key.metric)
        found["options"] = {name: value for name, value in metric.items() if name not in _NO_OPTIONS}
    return found


def _text(name: str, value: Any) -> str:
    """A version may be 1, 1.0 or "1.0". lm-eval writes some functions with their address in memory."""
    if name in ("version", "shots"):
        return str(value or 0).removesuffix(".0")
    return _ADDRESS.sub("", json.dumps(value, sort_keys=True, ensure_ascii=False))


def _mismatch(kind: str, what: str, base: str, new: str) -> Mismatch:
    """Long values are shown from just before the place where they part."""
    same = next(
        (at for at, (a, b) in enumerate(zip(base, new, strict=False)) if a != b), min(len(base), len(new))
    )
    start = max(0, same - 12) if max(len(base), len(new)) > 60 else 0
    return Mismatch(kind, what, *("..." * bool(start) + clip(text[start:], 60) for text in (base, new)))
