"""Jobs as they change: a list and a watch for each kind, resumed or repeated whenever one breaks."""

import json
import queue
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

from ebb.client import listing
from ebb.client.jobs import Job, sequence
from ebb.core import objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import Conflict, EbbError, Refused, TransientError
from ebb.kube.client import METADATA_ONLY, Client

MAX_OUTAGE = 120  # seconds for which the API server may be unreachable
_WATCH_SECONDS = 60


class Scope(NamedTuple):
    api: Api
    namespace: str
    labels: str = ""
    name: str = ""

    @property
    def path(self) -> str:
        return self.api.path(quote(self.namespace, safe=""))

    @property
    def query(self) -> dict[str, str | int]:
        return {"labelSelector": self.labels, "fieldSelector": self.name and f"metadata.name={self.name}"}

    def covers(self, ref: Ref) -> bool:
        return ref.api == self.api and self.namespace in ("", ref.namespace) and self.name in ("", ref.name)

    def is_readable(self, client: Client) -> bool:
        try:
            client.request("GET", self.path, query=self.query | {"limit": 1}, accept=METADATA_ONLY)
        except Refused:
            return False
        return True


class Change(NamedTuple):
    job: Job
    deleted: bool = False


class Watch:
    """Starts with a change for each job that exists."""

    def __init__(
        self, client: Client, scopes: Iterable[Scope], known: Sequence[Job], only_known: bool = False
    ) -> None:
        """Those of `known` that have not changed are not fetched again."""
        self._changes: queue.SimpleQueue[Change | EbbError] = queue.SimpleQueue()
        self._closed = threading.Event()
        reflectors = [_Reflector(client, scope, self._changes, known, only_known) for scope in scopes]
        for reflector in reflectors:
            reflector.relist(is_first=True)
        for reflector in reflectors:
            threading.Thread(target=reflector.run, args=(self._closed,), daemon=True).start()

    def close(self) -> None:
        """Each thread ends with its current request."""
        self._closed.set()

    def next(self, timeout: float) -> list[Change]:
        """All that has happened, waiting this long for the first of it."""
        changes: list[Change] = []
        with suppress(queue.Empty):
            while isinstance(item := self._changes.get(timeout=0 if changes else timeout), Change):
                changes.append(item)
            raise item
        return changes


class _Reflector:
    def __init__(
        self,
        client: Client,
        scope: Scope,
        changes: "queue.SimpleQueue[Change | EbbError]",
        known: Sequence[Job],
        only_known: bool,
    ) -> None:
        self._client, self._scope, self._changes, self._only_known = client, scope, changes, only_known
        self._known = {objects.uid(job.obj): job for job in known if scope.covers(job.ref)}
        self._version = ""

    def relist(self, is_first: bool = False) -> None:
        """Lists metadata, and fetches only the jobs that are new or have changed."""
        api, namespace, labels, _ = self._scope
        present: dict[str, Job] = {}
        changed: dict[Ref, str] = {}
        version = ""
        for page in self._client.pages(api, namespace, self._scope.query, METADATA_ONLY):
            version = objects.version(page)
            for obj in page["items"] or ():
                known = self._known.get(uid := objects.uid(obj))
                if known and objects.version(known.obj) == objects.version(obj):
                    present[uid] = known
                elif known or not self._only_known:
                    changed[Ref(api, objects.namespace(obj), objects.name(obj))] = uid
        for job in listing.fetched(self._client, api, namespace, labels, changed):
            if (uid := objects.uid(job.obj)) == changed[job.ref]:
                present[uid] = job
        gone = [] if is_first else [job for uid, job in self._known.items() if uid not in present]
        for change in (*(Change(job, deleted=True) for job in gone), *map(Change, present.values())):
            self._changes.put(change)
        self._known, self._version = present, version

    def run(self, closed: threading.Event) -> None:
        failing_since = None
        while not closed.is_set():
            try:
                if not self._version:
                    self.relist()
                    failing_since = None
                self._watch()
            except Conflict:
                self._version = ""
            except EbbError as error:
                failing_since = failing_since or time.monotonic()
                if not isinstance(error, TransientError) or time.monotonic() - failing_since > MAX_OUTAGE:
                    self._changes.put(error)
                    return
                self._version = ""
            closed.wait(1)

    def _watch(self) -> None:
        query = self._scope.query | {"watch": "true", "allowWatchBookmarks": "true"}
        query |= {"resourceVersion": self._version, "timeoutSeconds": _WATCH_SECONDS}
        for line in self._client.stream(self._scope.path, query, silence=_WATCH_SECONDS + 15):
            try:
                event = json.loads(line)
            except ValueError:
                raise TransientError("the watch was cut short") from None
            if event["type"] == "ERROR":
                raise Conflict(event["object"].get("message", ""))
            self._version = objects.version(event["object"])
            if event["type"] != "BOOKMARK":
                self._record(Job(event["object"]), event["type"] == "DELETED")

    def _record(self, job: Job, deleted: bool) -> None:
        known = self._known.get(uid := objects.uid(job.obj))
        if not known and self._only_known:
            return
        if known and not deleted and sequence(job.obj) < sequence(known.obj):
            return  # it was fetched after the list that the watch starts from
        self._known[uid] = job
        if deleted:
            del self._known[uid]
        self._changes.put(Change(job, deleted))
