"""Finished evaluations in bulk: copies of one that the real functions took to its end."""

import json
from datetime import UTC, datetime
from functools import cache

from ebb import kinds
from ebb.core import apis
from ebb.core.ledger import Ledger
from ebb.core.snapshot import Fixed, Snapshot
from ebb.kinds.view import View
from ebb.lifecycle import recording, revisions
from tests.support import jobs
from tests.support.memory import MemoryServer
from tests.support.plane import Plane


@cache
def _original():
    plane = Plane(MemoryServer())
    return jobs.finish(plane, plane.create(jobs.evaluation(), "default"))


def results(size):
    """A result file of about that many bytes, with one score."""
    return json.dumps(json.loads(jobs.RESULTS) | {"pretty_env_info": "x" * size})


def manifest(name, namespace="default"):
    return jobs.evaluation() | {"metadata": {"name": name, "namespace": namespace, "labels": {"set": "all"}}}


def add(client, name, result_file, namespace="default"):
    """With its ledger, its revision and its record."""
    job = client.create(manifest(name, namespace))
    ref, ledger = apis.ref_of(job), Ledger.of(_original())
    client.patch(ref, {"metadata": {"annotations": ledger.annotations(job)}})
    status = _original()["status"] | {"podName": name, "results": result_file}
    job = client.patch(ref, {"status": status}, "status")
    view = View(kinds.load(apis.LMEVALJOB), job, Snapshot(Fixed(), datetime.now(UTC)))
    for obj in (*(write.obj for write in revisions.keep(view, ledger)), recording.made(view)):
        client.create(obj)
    return job
