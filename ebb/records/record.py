"""The record of a finished run. Its facts are in an annotation, so a list of metadata has them all."""

import json
from typing import Any

from ebb.core import apis, objects
from ebb.core.errors import EbbError
from ebb.core.objects import Obj, dig
from ebb.records import history, result_objects

_FACTS = "ebb.dev/history-facts"
_FACTS_LIMIT = 96 * 1024  # a page of 500 must stay below the client's limit for one answer
_LIMIT = 1200 * 1024
_LARGE = ("spec", "scores", "tasks", "labels", "edits")  # in the order in which they leave the annotation


def ref(job: Obj, run: int) -> apis.Ref:
    return apis.Ref(apis.REVISION, objects.namespace(job), result_objects.name(job, run, "record"))


def new(job: Obj, facts: Obj) -> Obj:
    """`job` has the run's last status, which is kept whole."""
    facts, data = dict(facts), {"status": _packed(job["status"])}
    for key in _LARGE:
        if len(_packed(facts)) > _FACTS_LIMIT and key in facts:
            text = _packed(facts.pop(key))
            if len(text) + sum(map(len, data.values())) <= _LIMIT - _FACTS_LIMIT:
                data[key] = text
                facts["more"] = [*facts.get("more", []), key]
    run = facts["run"]
    return history.revision(job, run, history.RECORD, ref(job, run).name, data, {_FACTS: _packed(facts)})


def facts_of(record: Obj) -> Obj:
    """From its metadata alone, they lack the keys that `more` lists."""
    facts = _unpacked(record, objects.annotations(record).get(_FACTS, ""))
    if "data" in record:
        facts |= {key: _unpacked(record, record["data"].get(key, "")) for key in facts.pop("more", [])}
    return dict(facts)


def status_of(record: Obj) -> Obj:
    return dict(_unpacked(record, dig(record, "data", "status", default="")))


def _packed(value: Any) -> str:
    return history.pack(json.dumps(value, separators=(",", ":")).encode())


def _unpacked(record: Obj, text: str) -> Any:
    try:
        return json.loads(history.unpack(text))
    except ValueError:
        raise EbbError(f"the record {objects.name(record)} is damaged") from None
