"""Checks each link of an installation, in the order in which an event depends on them. Writes nothing."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial

from cronsim import CronSim, CronSimError

from ebb import kinds
from ebb.core import apis, objects, well_known
from ebb.core.apis import Api, Ref
from ebb.core.errors import Denied, Refused
from ebb.core.objects import Obj, dig
from ebb.core.settings import Settings
from ebb.core.snapshot import Snapshot
from ebb.install import manifests, neighbours, predecessors, resources, rights, settings_check, standins
from ebb.install.applying import is_installed
from ebb.install.choices import Choices
from ebb.install.findings import REINSTALL, Finding
from ebb.kube.client import Client
from ebb.lifecycle.queueing import config as kueue_config
from ebb.lifecycle.queueing import doctor as kueue_doctor

_GRACE = timedelta(minutes=2)  # for a new timer to become ready, or a sweep to end
_SHOWN = 3
_MISSING_PARTS = {  # by the reason in Knative's condition
    "IngressNotConfigured": neighbours.ADD_INGRESS,
    "ChannelTemplateFailed": neighbours.ADD_CHANNEL,
    "NoAddress": neighbours.ADD_CHANNEL,
}


class Doctor:
    def __init__(self, client: Client, choices: Choices, now: datetime | None = None) -> None:
        self.client = client
        self.choices = choices
        self.now = now or datetime.now(UTC)

    @cached_property
    def documents(self) -> list[Obj]:
        return manifests.render(self.choices)

    @cached_property
    def config(self) -> Obj | None:
        return self.client.get(resources.CONFIG)

    def examine(self) -> Iterator[tuple[str, list[Finding]]]:
        """Each link with its findings. A missing Knative or Ebb ends it, as all else would be noise."""
        for link, foundation in (("Knative", self.knative), ("Ebb", self.presence)):
            findings = _guarded(foundation)
            yield link, findings
            if any(finding.broken for finding in findings):
                return
        checks: dict[str, Callable[[], Iterable[Finding]]] = {
            "settings": self.settings,
            "CRDs": self.crds,
            "RBAC": self.rbac,
            "sources": self.sources,
            "Broker": self.broker,
            "Triggers": partial(self.readiness, resources.TRIGGER),
            "Services": self.services,
            "timers": self.timers,
            "sweep": self.sweep,
            "operators": partial(predecessors.operators, self.client, self.choices.kinds),
            "webhooks": partial(predecessors.webhooks, self.client, self.choices.kinds),
        }
        if "kueue" in self.choices.components:
            checks["Kueue"] = self.kueue
        if "tekton" in self.choices.components and apis.MODELTRAINING in self.choices.kinds:
            checks["Tekton"] = partial(neighbours.tekton, self.client)
        for link, check in checks.items():
            yield link, _guarded(check)

    def knative(self) -> Iterator[Finding]:
        absent = {api.group for api in resources.KNATIVE if not self.client.serves(api)}
        if absent:
            yield Finding(
                f"The cluster does not serve {', '.join(sorted(absent))}.",
                "Install Knative Serving and Eventing, or use `ebb dev`, which needs neither.",
            )
        else:
            yield from neighbours.eventing(self.client)

    def presence(self) -> Iterator[Finding]:
        if not is_installed(self.client):
            yield Finding(f"Ebb is not installed: there is no {resources.CONFIG}.", "Run `ebb install`.")
        elif self.config and dig(self.config, "data", "tools-image", default="ebb://").startswith("ebb://"):
            yield Finding(
                "The setting tools-image names no image, so the steps that move data cannot run.",
                "Run `ebb build tools --push`, and set tools-image in ebb-config to what it prints.",
                broken=False,
            )

    def settings(self) -> Iterator[Finding]:
        if self.config is None:
            yield Finding(f"{resources.CONFIG} is missing, so each setting has its default.", REINSTALL)
        yield from settings_check.findings(dig(self.config, "data", default={}))

    def crds(self) -> Iterator[Finding]:
        for wanted in filter(apis.CRD.describes, self.documents):
            crd = self.client.get(resources.ref_of(wanted))
            if crd is None:
                yield Finding(f"CRD {objects.name(wanted)} is missing, which stops the source.", REINSTALL)
            else:
                yield from misfit(wanted, crd, self.choices)

    def rbac(self) -> Iterator[Finding]:
        if absent := list(absent_namespaces(self.client, self.choices)):
            yield from absent  # every right there went with it
            return
        for account in filter(apis.SERVICE_ACCOUNT.describes, self.documents):
            if not self.client.get(resources.ref_of(account)):
                yield Finding(f"{objects.title(account)} is missing.", REINSTALL)
        yield from rights.missing(self.client, self.documents)
        settings = Settings(dig(self.config, "data"), log=False)
        yield from rights.missing_for_reads(self.client, self.choices, settings)

    def sources(self) -> Iterator[Finding]:
        """A source that watches the wrong things is Ready all the same."""
        yield from self.readiness(resources.SOURCE)
        for wanted in filter(resources.SOURCE.describes, self.documents):
            source = self.client.get(resources.ref_of(wanted))
            if source and (watched := _watched(source)) != (needed := _watched(wanted)):
                yield Finding(f"{objects.title(source)} watches {watched}, and not {needed}.", REINSTALL)

    def broker(self) -> Iterator[Finding]:
        yield from neighbours.broker_parts(self.client, running=True)
        yield from self.readiness(resources.BROKER)
        yield from neighbours.dispatcher(self.client)

    def services(self) -> Iterator[Finding]:
        yield from neighbours.ingress(self.client)
        yield from self.readiness(resources.FUNCTION)

    def readiness(self, api: Api) -> Iterator[Finding]:
        found = {objects.name(obj): obj for obj in self.client.list(api, resources.NAMESPACE)}
        for wanted in filter(api.describes, self.documents):
            obj = found.pop(objects.name(wanted), None)
            if obj is None:
                yield Finding(f"{objects.title(wanted)} is missing.", REINSTALL)
            elif reason := why_not_ready(obj):
                yield Finding(f"{objects.title(obj)} is not ready: {reason}", self._look_at(obj))
        for obj in filter(resources.is_ours, found.values()):
            if reason := why_not_ready(obj):  # such as the source for an API group that was removed
                yield Finding(f"{objects.title(obj)} is not needed, nor ready: {reason}", REINSTALL, False)

    def timers(self) -> Iterator[Finding]:
        yield from self.readiness(apis.PING_SOURCE)
        stuck = [
            timer
            for timer in self.client.each(apis.PING_SOURCE, selector={well_known.KIND: None})
            if why_not_ready(timer) and self._age(timer["metadata"]["creationTimestamp"]) > _GRACE
        ]
        for timer in stuck[:_SHOWN]:
            job = f"{objects.namespace(timer)}/{objects.annotations(timer).get(well_known.JOB)}"
            problem = f"The timer of job {job} is not ready ({len(stuck)} in all): {why_not_ready(timer)}"
            yield Finding(problem, self._look_at(timer))

    def sweep(self) -> Iterator[Finding]:
        """Every object can look ready while nothing is delivered. Only the Lease shows that."""
        timer = self.client.get(resources.SWEEP)
        if timer is None:
            return
        renewed = dig(self.client.get(resources.LAST_SWEEP), "spec", "renewTime")
        since = objects.parse_time(renewed or timer["metadata"]["creationTimestamp"])
        remedy = "`ebb doctor --probe` sends an event round, and tells where it stops."
        if self.now > _second_tick(timer["spec"]["schedule"], since) + _GRACE:
            minutes = (self.now - since).total_seconds() // 60
            yield Finding(f"No sweep has run for {minutes:.0f} minutes: events do not go round.", remedy)
        elif not renewed:
            yield Finding("No sweep has run yet.", remedy, broken=False)

    def kueue(self) -> Iterator[Finding]:
        def allowed(user: str, verb: str, api: Api) -> bool:
            return rights.is_granted(self.client, rights.Right(user, verb, api.plural, api.group))

        yield from neighbours.kueue_without_jobset(self.client, self.choices)
        snapshot = Snapshot(self.client, self.now)
        is_readable = kueue_config.read(snapshot).document is not None
        for problem, fix in kueue_doctor.examine(snapshot, self.choices.kinds, allowed):
            yield Finding(f"{problem[0].upper()}{problem[1:]}.", fix, broken=is_readable)

    def _age(self, timestamp: str) -> timedelta:
        return self.now - objects.parse_time(timestamp)

    def _look_at(self, obj: Obj) -> str:
        if uses_relay(self.client):
            return "See that `ebb dev` or `ebb up` is running, and read its log."
        ref = resources.ref_of(obj)
        for condition in dig(obj, "status", "conditions", default=[]):
            if remedy := _MISSING_PARTS.get(condition.get("reason")):
                return remedy
        if ref.api == resources.BROKER and resources.is_ours(obj) and not obj.get("status"):
            return neighbours.ADD_CLASS
        return f"See `kubectl -n {ref.namespace} describe {ref.api.plural}.{ref.api.group} {ref.name}`."


def absent_namespaces(client: Client, choices: Choices) -> Iterator[Finding]:
    for name in choices.namespaces:
        if name != resources.NAMESPACE and not client.get(Ref(apis.NAMESPACE, "", name)):
            remedy = "Create it and run `ebb install`, or list the others with `ebb install --namespace`."
            yield Finding(f"There is no namespace {name}.", remedy)


def uses_relay(client: Client) -> bool:
    crds = (client.get(resources.crd_of(api)) for api in resources.KNATIVE)
    return any(crd and standins.is_stand_in(crd) for crd in crds)


def misfit(wanted: Obj, crd: Obj, choices: Choices) -> Iterator[Finding]:
    """Why a CRD that is on the cluster, which may be upstream's, cannot stand for Ebb's."""
    (needed,) = wanted["spec"]["versions"]
    served = {version["name"]: version for version in crd["spec"]["versions"] if version["served"]}
    name, leave = objects.name(crd), choices.advice_without(kind_of(crd))
    if needed["name"] not in served:  # the API server keeps a version that may have stored objects
        yield Finding(
            f"CRD {name} does not serve {needed['name']}.",
            f"Either {leave}, or stop its operator from serving the kind, run `kubectl delete crd {name}`, "
            "which deletes every such object, and then `ebb install` with the kind in --kind.",
        )
    elif "subresources" in needed and dig(served[needed["name"]], "subresources", "status") is None:
        remedy = f"Apply Ebb's CRD from `ebb resolve` over it, or {leave}."
        yield Finding(f"CRD {name} has no status subresource.", remedy)


def kind_of(crd: Obj) -> Api:
    return next(api for api in kinds.JOB_APIS if objects.name(crd) in resources.crd_names(api))


def _watched(source: Obj) -> str:
    where = ", ".join(resources.watched_namespaces(source["spec"])) or "all namespaces"
    jobs = [entry["kind"] for entry in source["spec"]["resources"] if kinds.named(entry["kind"])]
    return f"{', '.join(jobs)} in {where}" if jobs else where


def why_not_ready(obj: Obj) -> str:
    """Empty if it is ready."""
    ready = objects.condition(obj, "Ready")
    if ready is None or dig(obj, "status", "observedGeneration") != obj["metadata"]["generation"]:
        return "no controller has acted on it."
    if ready["status"] == "True":
        return ""
    return ": ".join(filter(None, (ready.get("reason"), ready.get("message")))) or "no reason is given."


def _second_tick(schedule: str, after: datetime) -> datetime:
    """One sweep may be lost without anything being broken."""
    try:
        ticks = CronSim(schedule, after)
    except CronSimError:  # such as @hourly
        return after + timedelta(hours=2)
    next(ticks, None)
    return next(ticks, after)


def _guarded(check: Callable[[], Iterable[Finding]]) -> list[Finding]:
    try:
        return list(check())
    except (Denied, Refused) as error:
        return [Finding(f"It could not be checked: {error}", "Run `ebb doctor` as an administrator.")]
