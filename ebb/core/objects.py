"""Kubernetes objects as plain JSON, and the few things that everyone asks of them."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Any

Obj = dict[str, Any]


def dig(value: Any, *path: str, default: Any = None) -> Any:
    """The value at `path`, or `default` where a step is absent or null."""
    for key in path:
        if not isinstance(value, dict):
            return default
        value = value.get(key)
    return default if value is None else value


def _meta(obj: Obj, key: str, default: Any = None) -> Any:
    """As `dig`, at half the cost: a pass asks for metadata thousands of times."""
    try:
        value = obj["metadata"].get(key)
    except (KeyError, TypeError, AttributeError):
        return default
    return default if value is None else value


def name(obj: Obj) -> str:
    return str(_meta(obj, "name", ""))


def namespace(obj: Obj) -> str:
    return str(_meta(obj, "namespace", ""))


def uid(obj: Obj) -> str:
    return str(_meta(obj, "uid", ""))


def version(obj: Obj) -> str:
    return str(_meta(obj, "resourceVersion", ""))


def title(obj: Obj) -> str:
    return f"{obj['kind']}/{name(obj)}"


def labels(obj: Obj) -> dict[str, str]:
    found: dict[str, str] = _meta(obj, "labels", {})
    return found


def annotations(obj: Obj) -> dict[str, str]:
    found: dict[str, str] = _meta(obj, "annotations", {})
    return found


def is_terminating(obj: Obj) -> bool:
    return _meta(obj, "deletionTimestamp") is not None


def owners(obj: Obj) -> list[Obj]:
    found: list[Obj] = _meta(obj, "ownerReferences", [])
    return found


def controller(obj: Obj) -> Obj | None:
    for owner in owners(obj):
        if owner.get("controller"):
            return owner
    return None


def is_controlled_by(child: Obj, owner: Obj) -> bool:
    return bool(dig(controller(child), "uid") == uid(owner))


def owner_reference(owner: Obj) -> Obj:
    return {
        "apiVersion": owner["apiVersion"],
        "kind": owner["kind"],
        "name": name(owner),
        "uid": uid(owner),
        "controller": True,
        "blockOwnerDeletion": True,
    }


def condition(obj: Obj, type_: str) -> Obj | None:
    conditions: list[Obj] = dig(obj, "status", "conditions", default=[])
    for entry in conditions:
        if entry.get("type") == type_:
            return entry
    return None


def is_true(obj: Obj, type_: str) -> bool:
    return bool(dig(condition(obj, type_), "status") == "True")


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def parse_time(text: str) -> datetime:
    return datetime.fromisoformat(text)


def digest(value: object) -> str:
    """A short, stable hash of JSON data."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()[:16]


def without_nulls(value: Any) -> Any:
    """A deep copy with null fields dropped, as the API server would store it."""
    if isinstance(value, dict):
        return {
            key: item if isinstance(item, str) else without_nulls(item)  # most are strings, and this is hot
            for key, item in value.items()
            if item is not None
        }
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    return value


def literal(text: str) -> str:
    """Text for a container's command, args or env value, safe from the kubelet's `$(VAR)` expansion."""
    return text.replace("$", "$$")


def clip(text: str, limit: int) -> str:
    """At most `limit` bytes of valid UTF-8. The middle goes, since causes stand at either end."""
    data = text.encode(errors="replace")
    if len(data) <= limit:
        return data.decode()
    half = (limit - len(" ... ")) // 2
    return f"{data[:half].decode(errors='ignore')} ... {data[-half:].decode(errors='ignore')}"
