"""Which run a result is from, and the spec that ran."""

import json
from collections.abc import Iterator
from typing import Any

from ebb.client.as_user import optional
from ebb.client.runs import Run
from ebb.core import objects
from ebb.core.objects import Obj
from ebb.lifecycle import revisions, runs
from ebb.records import credentials

_VALUE_LIMIT = 200


def of(run: Run) -> Obj:
    """`spec` is None where it was not kept, or may not be read."""
    view = run.job.view(run.cluster.client)
    if run.is_current and view.ledger.digested and not runs.is_edited(view):
        spec: Obj | None = view.spec
    else:
        spec = run.facts.get("spec") or optional(lambda: revisions.spec_of(view, run.number))
    return {"run": run.number, "spec": credentials.hidden(spec)}


def remark(run: Run) -> str:
    """How the spec that ran differs from the job's. Empty where it does not."""
    view = run.job.alone
    subject = f"run {run.number} of {view.name}"
    if run.is_deleted:
        return f"The job was deleted; this is {run.facts.get('ref', subject)}." if run.is_latest else ""
    found = of(run)
    if found["spec"] is None:
        is_edited = run.is_current and runs.is_edited(view)
        return f"{subject} had another spec than the job has now." if is_edited else ""
    suspend = ".".join(("spec", *view.kind.spec_rules.suspend_path))
    lines = [
        f"\n  {path}: {_shown(then)} (now {_shown(now)})"
        for path, then, now in _differences("spec", found["spec"], credentials.hidden(view.spec))
        if path != suspend
    ]
    return f"{subject} had another spec than the job has now:{''.join(lines)}" if lines else ""


def _differences(path: str, then: Any, now: Any) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then | now:
            yield from _differences(f"{path}.{key}", then.get(key), now.get(key))
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from _differences(f"{path}[{index}]", *pair)
    elif then != now:
        yield path, then, now


def _shown(value: Any) -> str:
    return "unset" if value is None else objects.clip(json.dumps(value, ensure_ascii=False), _VALUE_LIMIT)
