"""Runs in lm-eval's process, and keeps each item's scores and the model's revision. It keeps no text."""

from __future__ import annotations

import base64
import contextlib
import gzip
import importlib
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

NAME = "items.json.gz"  # in the work directory
LIMIT = 4 * 2**20  # it travels in the driver's answer
_MODEL = ".model"
_SNAPSHOT = re.compile(r"/models--([^/]+)/snapshots/([0-9a-f]{40})/")


def install(path: str) -> None:
    try:
        evaluator: Any = importlib.import_module("lm_eval.evaluator")
        inner = evaluator.evaluate
    except (ImportError, AttributeError):
        return
    commits: dict[str, str] = {}

    def note_snapshot(event: str, details: tuple[Any, ...]) -> None:
        """Libraries differ in whether they tell what they loaded, and the hub may have moved on since."""
        if event == "open" and (match := _SNAPSHOT.search(str(details[0]))):
            commits.setdefault(match[1].replace("--", "/"), match[2])

    sys.addaudithook(note_snapshot)

    def evaluate(*given: Any, **named: Any) -> Any:
        is_forced = named.get("log_samples") is False
        if is_forced:
            named["log_samples"] = True
            _bear_odd_prompts(evaluator)
        results = inner(*given, **named)
        if isinstance(results, dict):  # of several processes, only the first has results
            samples = results.pop("samples", {}) if is_forced else results.get("samples", {})
            try:
                Path(path + _MODEL).write_text(json.dumps(_revision(named.get("lm"), commits)))
                Path(f"{path}.new").write_bytes(pack(samples))
                os.replace(f"{path}.new", path)
            except Exception as error:  # the scores matter more
                print(f"Ebb cannot keep the items' scores: {error!r}", file=sys.stderr)
        return results

    evaluator.evaluate = evaluate


def _bear_odd_prompts(evaluator: Any) -> None:
    """lm-eval hashes a prompt only to log it, and fails on one that is not valid text."""
    strict = getattr(evaluator, "hash_string", None)

    def hash_string(text: Any) -> Any:
        try:
            return strict and strict(text)
        except (AttributeError, UnicodeError):
            return strict and strict(ascii(text))

    evaluator.hash_string = hash_string


def _revision(lm: Any, commits: dict[str, str]) -> dict[str, str]:
    """The hub's commit, as it was loaded, and the journal's digest of the model's files."""
    named = dict(re.findall(r'\b(pretrained|peft|delta)(?:=|": ?")([^,"\s]+)', " ".join(sys.argv[1:])))
    name = named.get("peft") or named.get("delta") or named.get("pretrained", "")
    commit = None if hasattr(lm, "base_url") else commits.get(name)  # that is only a tokenizer's
    found = {"revision": commit, "weights": getattr(lm, "ebb_weights", None)}
    return {key: value for key, value in found.items() if value and isinstance(value, str)}


def pack(samples: Mapping[str, Sequence[Mapping[str, Any]]]) -> bytes:
    """In columns, which compress well."""
    tables = []
    for task, rows in samples.items():
        for filter_ in dict.fromkeys(row["filter"] for row in rows):
            own = sorted((row for row in rows if row["filter"] == filter_), key=lambda row: row["doc_id"])
            metrics = {}
            for metric in dict.fromkeys(name for row in own for name in row["metrics"]):
                with contextlib.suppress(TypeError):
                    metrics[metric] = [_numbers(row.get(metric)) for row in own]
            ids = [int(row["doc_id"]) for row in own]
            steps = [after - before for before, after in zip([0, *ids], ids)]
            hashes = "".join(r["doc_hash"][:8] + r["target_hash"][:2] + r["prompt_hash"][:2] for r in own)
            tables.append([task, filter_, steps, hashes, metrics])
    return gzip.compress(json.dumps(tables, separators=(",", ":")).encode(), mtime=0)


def unpack(data: bytes) -> Iterator[tuple[str, str, int, str, dict[str, Any]]]:
    """For each item its task, filter, `doc_id`, twelve digits of hashes, and scores."""
    for task, filter_, steps, hashes, metrics in json.loads(data):
        doc_id = 0
        for at, step in enumerate(steps):
            doc_id += step
            scores = {metric: values[at] for metric, values in metrics.items() if values[at] is not None}
            yield task, filter_, doc_id, hashes[12 * at : 12 * at + 12], scores


def _numbers(value: Any) -> Any:
    """Raises TypeError for text, such as the reference and the answer that BLEU logs."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple)):
        return [_numbers(each) for each in value]
    if isinstance(value, float):
        return float(f"{value:.9g}")
    if value is None or isinstance(value, int):
        return value
    raise TypeError


def offer(work: Path) -> dict[str, Any]:
    """For the driver's answer."""
    found: dict[str, Any] = {}
    with contextlib.suppress(OSError, ValueError):
        found["model"] = json.loads((work / f"{NAME}{_MODEL}").read_text())
        found["itemsSize"] = (work / NAME).stat().st_size
        if found["itemsSize"] <= LIMIT:
            found["items"] = base64.b64encode((work / NAME).read_bytes()).decode()
    return found
