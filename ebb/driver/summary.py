"""What stands for a result file that is too large for the place where it should go."""

from __future__ import annotations

import json
import math
from typing import Any

MARK = "ebb_summary"
# In the order in which a reader wants them.
SCORES = ("results", "n-samples", "group_subtasks")
MEANING = ("n-shot", "higher_is_better", "versions")
_SECTIONS = (*SCORES, "groups", *MEANING)
_FACTS = ("model_source", "model_name", "date", "total_evaluation_time_seconds", "fewshot_as_multiturn")
_TEXT_LIMIT = 200


def summarize(document: Any, size: int, sha256: str, limit: int) -> str:
    """Strictly valid JSON of at most `limit` bytes, with as many of the scores as fit."""
    about = mark(size, sha256)
    summary: dict[str, Any] = {MARK: about}
    room = limit - len(_encode(summary)) - 40
    document = document if isinstance(document, dict) else {}
    for key in (*_SECTIONS, *_FACTS):
        if key not in document:
            continue
        value = _plain(document[key], depth=4)
        if key == "results" and isinstance(value, dict):
            every, value = value, _first_entries(value, room - len(_encode({key: {}})))
            about["omitted_tasks"] = len(every) - len(value)
        cost = len(_encode({key: value}))
        if cost <= room:
            summary[key] = value
            room -= cost
    if _is_limited(document) and any(key in document and key not in summary for key in SCORES):
        about["omitted_counts"] = True
    return _encode(summary)


def mark(size: int, sha256: str) -> dict[str, Any]:
    return {"size": size, "sha256": sha256, "whole_file": "ebb results --raw", "omitted_tasks": 0}


def is_summary(text: str) -> bool:
    return text.startswith(f'{{"{MARK}":')


def is_partial(text: str) -> bool:
    """Whether it lacks scores, or the counts which show that they are of fewer items than a task has."""
    try:
        about = json.loads(text)[MARK] if is_summary(text) else {}
        return bool(about.get("omitted_tasks") or about.get("omitted_counts"))
    except (ValueError, AttributeError, RecursionError):
        return True


def without_data(document: Any) -> dict[str, Any] | None:
    """The result without the items that its tasks' configurations hold. None if they hold none."""
    configs = _entries(document, "configs")
    cleaned = {}
    for task, config in configs.items():
        cleaned[task] = {key: value for key, value in config.items() if key != "custom_dataset" or not value}
        examples = config.get("fewshot_config")
        if isinstance(examples, dict) and examples.get("samples"):
            cleaned[task]["fewshot_config"] = {**examples, "samples": None}
    return None if cleaned == configs else {**document, "configs": cleaned}


def _is_limited(document: Any) -> bool:
    return any(n.get("effective") != n.get("original") for n in _entries(document, "n-samples").values())


def _entries(document: Any, section: str) -> dict[str, dict[str, Any]]:
    found = document.get(section) if isinstance(document, dict) else None
    return {k: v for k, v in found.items() if isinstance(v, dict)} if isinstance(found, dict) else {}


def has_scores(summary: str) -> bool:
    return bool(json.loads(summary).get("results"))


def _first_entries(entries: dict[str, Any], room: int) -> dict[str, Any]:
    kept = {}
    for key, value in entries.items():
        cost = len(_encode({key: value}))
        if cost <= room:
            kept[key] = value
            room -= cost
    return kept


def _plain(value: Any, depth: int) -> Any:
    """Without NaN, which Python writes and JSON lacks, and without long texts."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, str) and len(value) > _TEXT_LIMIT:
        return value[:_TEXT_LIMIT] + "..."
    if isinstance(value, dict):
        return {key: _plain(item, depth - 1) for key, item in value.items()} if depth else None
    if isinstance(value, list):
        return [_plain(item, depth - 1) for item in value] if depth else None
    return value


def _encode(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
