"""Holds each namespace's history to `history-limit`. Only logs, items and samples of deleted jobs can go."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from ebb import kinds
from ebb.core import apis, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import Conflict, Denied, Refused
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Event
from ebb.kube.client import Client
from ebb.kube.executor import Executor
from ebb.records import config, history, scores

_MOST = 200  # objects a sweep, which has a time limit
_RESTORE = timedelta(days=1)  # a backup's other objects come back before their job
_PART_APIS = {api.kind: api for api in (apis.SECRET, apis.CONFIG_MAP)}
_log = logging.getLogger("ebb")


class _Bulk(NamedTuple):
    made: str
    size: int
    ref: Ref
    uid: str
    kind: str
    job_uid: str
    run: str  # for people
    parts: tuple[Ref, ...]  # if any, these go and the object stays: an index has scores


def prune(executor: Executor, snapshot: Snapshot) -> int:
    """Gives how many objects it has dropped."""
    client, settings = executor.client, snapshot.settings
    used: Counter[str] = Counter()
    bulks: dict[str, list[_Bulk]] = defaultdict(list)
    for obj in (obj for scope in settings.namespaces or [""] for obj in _listed(client, scope)):
        size, bulk = _measured(obj, snapshot)
        used[objects.namespace(obj)] += size
        bulks[objects.namespace(obj)] += [bulk] if bulk else []
    limit, count = config.history_limit(settings), 0
    for namespace in (namespace for namespace, size in used.items() if size > limit):
        try:
            count += _prune(executor, snapshot, namespace, bulks[namespace], used[namespace] - limit, count)
        except (Conflict, Denied, Refused) as error:  # the next sweep tries again
            _log.warning("the history of %s is over its limit, and cannot be pruned: %s", namespace, error)
    return count


def _prune(
    executor: Executor, snapshot: Snapshot, namespace: str, bulks: list[_Bulk], excess: int, count: int
) -> int:
    # After the history, so that no new job is missed. Ebb may not list the kinds that it does not serve.
    served = (api for api in kinds.JOB_APIS if snapshot.settings.serves(api.kind, namespace))
    alive = {api.kind: set(_job_uids(executor.client, api, namespace)) for api in served}
    gone = sorted(bulk for bulk in bulks if bulk.kind in alive and bulk.job_uid not in alive[bulk.kind])
    left = excess - sum(bulk.size for bulk in gone)
    dropped = []
    for bulk in gone[: _MOST - count]:
        if excess > 0:
            _drop(executor.client, bulk)
            excess -= bulk.size
            dropped.append(bulk.run)
    about = apis.NAMESPACE.new(namespace, metadata={"name": namespace, "namespace": namespace})
    full = f"the history is over history-limit ({config.amount(config.history_limit(snapshot.settings))})"
    if dropped:
        message = (
            f"{full}, so logs, items or samples of deleted jobs went: {', '.join(dict.fromkeys(dropped))}"
        )
        executor.perform(Event(about, "HistoryPruned", message, warning=True), snapshot)
    if left > 0:
        message = f"{full} with only scores and existing jobs in it; delete some, or set results-store"
        executor.perform(Event(about, "HistoryFull", message, warning=True), snapshot)
    return len(dropped)


def _listed(client: Client, namespace: str) -> Iterator[Obj]:
    for api in (apis.REVISION, apis.CONFIG_MAP):
        try:
            yield from client.each(api, namespace, {history.PART: None}, metadata_only=True)
        except Denied as error:
            _log.warning("the sweep skips the history's %s: %s", api.plural, error)


def _measured(obj: Obj, snapshot: Snapshot) -> tuple[int, _Bulk | None]:
    """Its bytes, and what of it could go. The namespace's users may have written the annotations."""
    labels, notes, ref = objects.labels(obj), objects.annotations(obj), apis.ref_of(obj)
    own = int(text) if (text := notes.get(history.SIZE, "")).isdecimal() and len(text) < 9 else 0
    listed = scores.decoded(notes.get(history.PARTS, ""))
    parts = {
        Ref(api, ref.namespace, name): size
        for title, size in listed.items()
        for kind, _, name in [title.partition("/")]
        if (api := _PART_APIS.get(kind)) and isinstance(size, int)
    }
    is_bundle = labels[history.PART] in (history.LOGS, history.ITEMS) and history.IN_STORE not in notes
    size, made = own if is_bundle else sum(parts.values()), obj["metadata"]["creationTimestamp"]
    is_restored = labels.keys() & snapshot.settings.restore_labels
    may_go = size and not (is_restored and snapshot.now - objects.parse_time(made) < _RESTORE)
    run = f"{labels.get(history.JOB)}@{labels.get(history.RUN)}"
    kind = notes.get(history.OF, "").partition("/")[0]
    bulk = _Bulk(made, size, ref, objects.uid(obj), kind, labels.get(history.UID, ""), run, tuple(parts))
    return own + sum(parts.values()), bulk if may_go else None


def _job_uids(client: Client, api: Api, namespace: str) -> Iterator[str]:
    """Also those from before a restore."""
    for job in client.each(api, namespace, metadata_only=True):
        notes = objects.annotations(job)
        owner = Ledger.owner(notes)
        yield from (objects.uid(job), owner, *Ledger.parse(notes, owner).origins)


def _drop(client: Client, bulk: _Bulk) -> None:
    if not bulk.parts:
        client.delete(bulk.ref, bulk.uid)
        return
    for part in filter(None, map(client.get, bulk.parts)):
        if history.is_history(part) and objects.labels(part).get(history.UID) == bulk.job_uid:
            client.delete(apis.ref_of(part), objects.uid(part))
    client.patch(bulk.ref, {"metadata": {"annotations": {history.PARTS: None, history.PRUNED: "true"}}})
