"""The slow sweep: finds whatever a lost event has left undone. It reads jobs' metadata, a page at a time."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

from ebb import kinds
from ebb.core import apis, ledger, objects, settings, well_known, work
from ebb.core.apis import Api, Ref
from ebb.core.errors import Denied
from ebb.core.objects import Obj, dig
from ebb.core.settings import Settings
from ebb.core.snapshot import Selector
from ebb.kube.client import Client
from ebb.lifecycle.queueing import keys, standstill
from ebb.runtime import hint

LEASE = Ref(apis.LEASE, settings.NAMESPACE, "ebb-sweep")
_LATELY = timedelta(minutes=5)
_log = logging.getLogger("ebb")


def unsettled_objects(client: Client, config: Settings, now: datetime, is_routine: bool) -> Iterator[Ref]:
    """Each job that is not settled or has expired, and each leftover that needs checking, once."""
    seen: set[Ref] = set()
    for ref in _unsettled_objects(client, config, now, is_routine):
        if ref not in seen:
            seen.add(ref)
            yield ref


def renew_lease(client: Client, now: datetime) -> None:
    """Proof that events still go round: a dead control plane must not look like an idle one."""
    spec = {"holderIdentity": "reconcile", "renewTime": now.strftime("%Y-%m-%dT%H:%M:%S.%fZ")}
    client.apply(
        LEASE.api.new(LEASE.name, metadata={"name": LEASE.name, "namespace": LEASE.namespace}, spec=spec)
    )


def _is_done(job: Obj) -> bool:
    known = ledger.Ledger.of(job)
    return ledger.is_settled(job) and known.recorded >= known.run


def _unsettled_objects(client: Client, config: Settings, now: datetime, is_routine: bool) -> Iterator[Ref]:
    def each(api: Api, selector: Selector | None = None, whole: bool = False) -> Iterator[Obj]:
        for namespace in (api.namespaced and config.namespaces) or [""]:
            try:
                yield from client.each(api, namespace, selector, metadata_only=not whole)
            except Denied as error:  # such as an API that came after Ebb; the rest is still worth sweeping
                _log.warning("the sweep skips %s: %s", api.plural, error)

    served = [api for api in kinds.JOB_APIS if config.serves(api.kind, "")]
    groups = {api.group for api in served}
    unsettled, labels = set(), config.restore_labels
    in_line = {
        (objects.labels(workload).get(well_known.JOB_UID), standstill.job_version(workload))
        for workload in each(apis.WORKLOAD, {keys.SEEN: None}, whole=True)
    }
    lately = objects.timestamp(now - _LATELY)

    def can_wait(job: Obj) -> bool:
        known = ledger.Ledger.of(job)
        is_young = is_routine and known.since > lately and not known.ended  # or a sweep would double a burst
        return is_young or (objects.uid(job), objects.version(job)) in in_line

    for api in dict.fromkeys([*served, *(api for api in kinds.ABANDONED_FINALIZERS if api.group in groups)]):
        for obj in each(api):
            if api in served and (not _is_done(obj) or ledger.is_expired(obj, now)):
                unsettled.add(objects.uid(obj))
                if not can_wait(obj):
                    yield apis.ref_of(obj)
            elif kinds.ABANDONED_FINALIZERS.get(api) in dig(obj, "metadata", "finalizers", default=[]):
                yield apis.ref_of(obj)
    # A slow invocation may have made these after the job was settled.
    for api in work.APIS:
        for obj in each(api, {well_known.INERT: None}):
            if isinstance(found := hint.about(obj), hint.Hint):
                yield found.ref
        for label in labels:
            restored = each(api, {well_known.JOB_UID: None, label: None})
            yield from (apis.ref_of(obj) for obj in restored if not objects.controller(obj))
    for pod in each(apis.POD, {well_known.TRACKED: None}):
        if work.is_tracked(pod) and objects.labels(pod).get(well_known.JOB_UID) not in unsettled:
            yield apis.ref_of(pod)
    for workload in each(apis.WORKLOAD, {well_known.KIND: None}):
        is_held = dig(workload, "metadata", "finalizers")
        is_restored = not objects.controller(workload) and objects.labels(workload).keys() & labels
        if (is_held or is_restored) and dig(objects.controller(workload), "uid") not in unsettled:
            yield apis.ref_of(workload)
