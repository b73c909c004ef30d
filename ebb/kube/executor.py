"""Carries out writes. Each precondition that makes overlapping invocations safe is added here."""

import logging
from contextlib import suppress
from typing import assert_never

from ebb.core import apis, events, objects, well_known, work
from ebb.core.errors import Conflict, EbbError, InternalServerError, Refused, TransientError, Unreachable
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.core.writes import (
    Announce,
    Apply,
    Confirm,
    Create,
    Delete,
    Event,
    Exec,
    Patch,
    SetStatus,
    Upload,
    Wake,
    Write,
)
from ebb.kube.broker import Outbox
from ebb.kube.client import Client, path_of

WAKE, TURN = "dev.ebb.wake", "dev.ebb.turn"
_SOURCE = "ebb.dev"
_EXEC_ANSWER_LIMIT = 2**16
_log = logging.getLogger("ebb")


def as_read(obj: Obj) -> Obj:
    """Metadata that makes a write fail if the object has changed since it was read."""
    return {"resourceVersion": objects.version(obj)}


def identity(obj: Obj) -> str:
    return objects.uid(obj)


class Executor:
    def __init__(self, client: Client, outbox: Outbox | None) -> None:
        self.client = client
        self.outbox = outbox

    def perform(self, write: Write, snapshot: Snapshot) -> None:
        """Raises Conflict, TransientError or Refused. The snapshot takes in the answer."""
        match write:
            case Create(obj, optional):
                snapshot.absorb(apis.ref_of(obj), self._try_twice(obj) if optional else self._create(obj))
            case Apply() | Patch() | SetStatus():
                snapshot.absorb(apis.ref_of(write.obj), self._change(write))
            case Delete(obj):
                self._delete(obj, snapshot)
            case Confirm(obj):
                if as_read(self.client.get(apis.ref_of(obj)) or {}) != as_read(obj):
                    raise Conflict(f"{objects.title(obj)} has changed")
            case Exec(pod, container, command, stdin):
                try:
                    self.client.exec(pod, container, command, _EXEC_ANSWER_LIMIT, stdin())
                except Unreachable as error:
                    raise Refused(0, str(error)) from None
            case Upload():
                try:
                    _upload(write)
                except EbbError:
                    if lease := write.lease and snapshot.get(write.lease):
                        # Without its hash, whatever is rendered next differs, and is written.
                        freed = {"data": None, "metadata": {"annotations": {well_known.HASH: None}}}
                        self.perform(Patch(lease, freed), snapshot)
                    raise
            case Event():
                self._notify(write, snapshot)
            case Announce():
                self._announce(write)
            case Wake():
                self.wake(write)
            case _:
                assert_never(write)

    def wake(self, write: Wake) -> None:
        if not self.outbox:
            return
        attributes = {"type": TURN, "ebbfunction": write.function} if write.function else {"type": WAKE}
        data = write.ref.as_data()
        if changed := write.changed:
            metadata = {key: value for key, value in changed["metadata"].items() if key != "managedFields"}
            data = {"apiVersion": changed["apiVersion"], "kind": changed["kind"], "metadata": metadata}
        self.outbox.post(attributes | {"source": _SOURCE, "subject": str(write.ref)}, data)

    def _create(self, obj: Obj) -> Obj:
        if apis.POD.describes(obj) or apis.REVISION.describes(obj) or obj.get("immutable"):
            return self.client.create(obj)  # nobody applies these twice, and this needs no right to patch
        # An apply ignores resourceVersion when it creates, and no stored object has this one.
        return self.client.apply(obj | {"metadata": obj["metadata"] | {"resourceVersion": "1"}})

    def _try_twice(self, obj: Obj) -> Obj:
        with suppress(InternalServerError):
            return self._create(obj)
        try:
            return self._create(obj)
        except InternalServerError as error:
            raise Refused(0, str(error)) from None

    def _change(self, write: Apply | Patch | SetStatus) -> Obj:
        obj, ref = write.obj, apis.ref_of(write.obj)
        try:
            if isinstance(write, Patch):
                metadata = write.patch.get("metadata", {}) | as_read(obj)
                return self.client.patch(ref, write.patch | {"metadata": metadata}, write.subresource)
            # With the UID, an apply cannot bring back an object that is gone.
            named = {"name": ref.name, "namespace": ref.namespace, "uid": objects.uid(obj)} | as_read(obj)
            if isinstance(write, Apply):
                body = (
                    ref.api.new(ref.name) | write.body | {"metadata": write.body.get("metadata", {}) | named}
                )
                return self.client.apply(body, write.manager, subresource=write.subresource)
            metadata = {
                k: v for k, v in obj["metadata"].items() if k not in ("managedFields", "resourceVersion")
            }
            body = obj | {"metadata": metadata | named, "status": write.status or None}
            return self.client.request("PUT", path_of(ref, "status"), body)
        except Refused as refusal:
            if refusal.code == 404 or "metadata.uid" in str(refusal):
                raise Conflict(f"{ref} is gone") from None
            raise

    def _delete(self, obj: Obj, snapshot: Snapshot) -> None:
        ref = apis.ref_of(obj)
        has_pods = work.is_work(obj) and ref.api != apis.POD
        self.client.delete(ref, identity(obj), "Foreground" if has_pods else "Background")
        # It may linger. Its last event tells when it is really gone.
        going = obj["metadata"] | {"deletionTimestamp": objects.timestamp(snapshot.now)}
        snapshot.absorb(ref, obj | {"metadata": going})

    def _notify(self, event: Event, snapshot: Snapshot) -> None:
        try:
            self.client.create(events.event(event, snapshot.now))
        except Conflict:
            pass  # it has been said
        except EbbError as error:
            _log.warning("the Event %s was not stored: %s", event.reason, error)

    def _announce(self, write: Announce) -> None:
        if not self.outbox:
            return
        job = write.job
        attributes = {"type": write.type, "id": write.id, "source": _SOURCE, "subject": str(job)}
        attributes |= {"kind": job.api.kind, "namespace": job.namespace, "name": job.name}
        try:
            self.outbox.post(attributes, write.data)
        except TransientError as error:
            if write.certain:
                raise
            _log.warning("%s was not posted: %s", write.type, error)


def _upload(write: Upload) -> None:
    try:
        from ebb.transfers import storage  # an extra, and heavy

        storage.upload(write.url, write.options, write.content())
    except Unreachable:
        raise  # the content was cut off; the store is not at fault
    except (EbbError, ImportError) as error:
        raise Refused(0, str(error)) from None
