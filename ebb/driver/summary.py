"""What stands for a result file that is too large for the place where it should go."""

from __future__ import annotations

import json
import math
from typing import Any

MARK = "ebb_summary"
# In the order in which a reader wants them.
_SECTIONS = ("results", "groups", "n-shot", "n-samples", "higher_is_better", "versions", "group_subtasks")
_FACTS = ("model_source", "model_name", "date", "total_evaluation_time_seconds")
_TEXT_LIMIT = 200


def summarize(document: Any, size: int, sha256: str, limit: int) -> str:
    """Strictly valid JSON of at most `limit` bytes, with as many of the scores as fit."""
    about = {"size": size, "sha256": sha256, "whole_file": "ebb results --raw", "omitted_tasks": 0}
    summary: dict[str, Any] = {MARK: about}
    room = limit - len(_encode(summary)) - 20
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
    return _encode(summary)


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
