"""Reading files from a claim through a short-lived pod, with the user's own rights."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from ebb.core import apis, diagnosis, objects
from ebb.core.apis import Ref
from ebb.core.errors import EbbError, Refused, Unreachable
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Source
from ebb.records import claims
from ebb.records.answers import File
from ebb.records.driver_client import PIECE, read_whole

START_SECONDS = 180
_LIFE_SECONDS = 6 * 3600  # ends a pod whose command was killed. The job's deletion removes it


class Cluster(Source, Protocol):
    def create(self, obj: Obj) -> Obj: ...

    def delete(self, ref: Ref, uid: str) -> None: ...


class ClaimReader:
    def __init__(self, cluster: Cluster, pod: Obj, claim: str) -> None:
        self._cluster, self._pod, self._claim = cluster, pod, claim

    def find(self, size: int, sha256: str) -> list[File]:
        """The result file with this checksum, then its samples."""
        listed = decoded(self._claim, lambda: self._run(PIECE, "find", size, sha256))
        return [File.of(entry) for entry in listed]

    def content(self, file: File) -> Iterator[bytes]:
        def read(start: int, size: int) -> bytes:
            return self._run(size, "read", file.name, start, size)

        for offset in range(0, file.size, PIECE):
            yield read_whole(read, offset, min(PIECE, file.size - offset))

    def _run(self, limit: int, verb: str, *arguments: object) -> bytes:
        try:
            return self._cluster.exec(self._pod, claims.CONTAINER, claims.command(verb, *arguments), limit)
        except Unreachable as error:
            raise EbbError(f"claim {self._claim} cannot be read: {error}") from None


def decoded(claim: str, ask: Callable[[], bytes]) -> Any:
    for _ in range(3):  # an exec can lose the end of its output
        with suppress(json.JSONDecodeError):
            return json.loads(ask())
    raise EbbError(f"claim {claim} cannot be read: the pod's answer was cut off")


@contextmanager
def opened(cluster: Cluster, job: Obj, claim: str, access: Obj) -> Iterator[ClaimReader]:
    name = claims.pod_name(f"{objects.name(job)}-read-{os.urandom(3).hex()}", objects.namespace(job))
    pod = claims.pod(name, claim, access)
    pod["spec"]["activeDeadlineSeconds"] = _LIFE_SECONDS
    with running(cluster, pod, job, claim) as pod:
        yield ClaimReader(cluster, pod, claim)


@contextmanager
def running(cluster: Cluster, pod: Obj, owner: Obj, claim: str) -> Iterator[Obj]:
    """Starts a pod that mounts the claim, and deletes it afterwards."""
    reference = objects.owner_reference(owner) | {"controller": False, "blockOwnerDeletion": False}
    owners = [reference] if objects.version(owner) else []  # a job that has expired is not stored
    pod["metadata"] |= {"namespace": objects.namespace(owner), "ownerReferences": owners}
    try:
        pod = create(cluster, pod)
    except Refused as refusal:
        raise EbbError(f"a pod to open claim {claim} was refused: {refusal}") from None
    try:
        await_start(cluster, pod, claim)
        yield pod
    finally:
        cluster.delete(apis.ref_of(pod), objects.uid(pod))


def create(cluster: Cluster, pod: Obj) -> Obj:
    try:
        return cluster.create(pod)
    except Refused as refusal:
        if "usage per" not in str(refusal):
            raise
    pod["spec"]["containers"][0]["resources"] = {}  # a LimitRange refused them, and its defaults meet it
    return cluster.create(pod)


def await_start(cluster: Cluster, pod: Obj, claim: str) -> None:
    give_up = time.monotonic() + START_SECONDS
    while dig(pod, "status", "phase") != "Running":
        trouble = diagnosis.pod_trouble(pod)
        if (trouble and trouble.fatal) or time.monotonic() > give_up:
            cause = trouble.message if trouble else "see whether a pod on another node has the claim mounted"
            raise EbbError(f"the pod that was to open claim {claim} did not start: {cause}")
        time.sleep(0.2)
        if not (pod := cluster.get(apis.ref_of(pod)) or {}):
            raise EbbError(f"the pod that was to open claim {claim} was deleted")
