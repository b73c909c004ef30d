"""Where two runs of a task did not ask the same."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ebb.client.analysis.estimates import Estimates, Key
from ebb.core.objects import clip, dig, digest

KINDS = ("version", "shots", "prompt", "items")
# A sample's `prompt_hash` covers what these make. It covers neither the continuation nor how to generate.
_CONTEXT = ("description", "doc_to_text", "fewshot_delimiter", "gen_prefix")
_BEYOND_CONTEXT = ("doc_to_choice", "target_delimiter", "generation_kwargs")
_OF_THE_RUN = ("chat_template_sha", "system_instruction_sha")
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
    found = (
        [_mismatch("items", "tasks", *(", ".join(names) for names in tasks))] if tasks[0] != tasks[1] else []
    )
    weights = [estimate.weights for run in (base, new) if (estimate := run.get(key)) and estimate.weights]
    if len(set(weights)) == 2:
        found.append(Mismatch("version", "weights of tasks", *weights))
    firsts: dict[str, Mismatch] = {}
    for task in sorted(set(tasks[0]) & set(tasks[1])):
        for each in _of_task(base, new, task, key.filter):
            firsts.setdefault(
                each.what, each if task == key.task else each._replace(what=f"{each.what} of {task}")
            )
    return found + list(firsts.values())


def _of_task(base: Estimates, new: Estimates, task: str, filter_: str) -> Iterator[Mismatch]:
    def differing(kind: str, what: str, *path: str) -> Iterator[Mismatch]:
        """Nothing where either run does not say."""
        holders = [dig(run.run.results, *path[:-1]) for run in (base, new)]
        if all(isinstance(holder, dict) and path[-1] in holder for holder in holders):
            before, after = (_text(holder[path[-1]], is_number=kind != "prompt") for holder in holders)
            if before != after:
                yield _mismatch(kind, what, before, after)

    yield from differing("version", "version", "versions", task)
    shots = list(differing("shots", "shots", "n-shot", task))
    yield from shots

    kept = [run.items.get((task, filter_), []) for run in (base, new)]
    counts = [run.count(task) or len(items) for run, items in zip((base, new), kept, strict=True)]
    questions = [Counter(item.identity for item in items) for items in kept]
    is_whole = all(kept) and [len(items) for items in kept] == counts
    if all(counts) and counts[0] != counts[1]:
        yield Mismatch("items", "items", str(counts[0]), str(counts[1]))
    elif is_whole and (others := (questions[1] - questions[0]).total()):
        yield Mismatch(
            "items", "items", str(counts[0]), f"{counts[1]}, {others} with another question or answer"
        )

    common = questions[0].keys() & questions[1].keys()
    prompts = [{(item.identity, item.prompt) for item in items if item.identity in common} for items in kept]
    are_other_prompts = prompts[0] != prompts[1]
    causes = []
    if are_other_prompts or not common:
        causes += [each for name in _CONTEXT for each in differing("prompt", name, "configs", task, name)]
        causes += [each for name in _OF_THE_RUN for each in differing("prompt", name, name)]
        if dig(base.run.results, "n-shot", task) and not shots:
            causes += differing("prompt", "fewshot_seed", "config", "fewshot_seed")
    if are_other_prompts and not causes and not shots:
        causes.append(Mismatch("prompt", "hash of prompts", *(digest(sorted(each))[:8] for each in prompts)))
    yield from causes
    for name in _BEYOND_CONTEXT:
        yield from differing("prompt", name, "configs", task, name)


def _text(value: Any, *, is_number: bool) -> str:
    """A version may be 1, 1.0 or "1.0". lm-eval writes some functions with their address in memory."""
    if is_number:
        return str(value or 0).removesuffix(".0")
    return _ADDRESS.sub("", json.dumps(value, sort_keys=True, ensure_ascii=False))


def _mismatch(kind: str, what: str, base: str, new: str) -> Mismatch:
    """Long values are shown from just before the place where they part."""
    same = next(
        (at for at, (a, b) in enumerate(zip(base, new, strict=False)) if a != b), min(len(base), len(new))
    )
    start = max(0, same - 12) if max(len(base), len(new)) > 60 else 0
    return Mismatch(kind, what, *("..." * bool(start) + clip(text[start:], 60) for text in (base, new)))
