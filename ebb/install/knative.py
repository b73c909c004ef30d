"""Installing on a cluster with Knative."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from ebb import kinds
from ebb.core import apis, ledger, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import EbbError
from ebb.core.objects import Obj, dig
from ebb.images.options import BuildOptions
from ebb.images.resolve import pin, resolve
from ebb.install import doctor, manifests, neighbours, predecessors, resources, roundtrip, settings_check
from ebb.install.applying import Applier, current_choices, is_installed, wait_for
from ebb.install.choices import Choices
from ebb.install.doctor import Doctor
from ebb.install.findings import Finding, describe
from ebb.install.handback import Handback
from ebb.kube.client import Client

_OLDEST_MINOR = 30  # the first Kubernetes in which scheduling gates are stable
_OLDEST_MINOR_WITH_KNATIVE = 32  # the oldest that Eventing 1.19 runs on
_MESH_LABELS = {"istio-injection", "istio.io/rev"}
_RECONCILE = Ref(resources.FUNCTION, resources.NAMESPACE, "reconcile")


def check_cluster(
    client: Client, choices: Choices, force: bool, say: Callable[[str], None], named: Sequence[str] = ()
) -> Choices:
    """Raises EbbError with all that stands in the way of serving these kinds, with or without Knative.

    A kind whose CRD does not fit is left out of the result, unless the user `named` it or no other is left.
    """
    misfits = dict(_misfits(client, choices))
    fitting = tuple(api for api in choices.kinds if api not in misfits)
    obstacles, warnings = list(misfits.values()), []
    if fitting and misfits.keys().isdisjoint(map(kinds.named, named)):
        warnings = [
            Finding(f"{api.kind} is left out. {one.problem}", one.remedy) for api, one in misfits.items()
        ]
        obstacles, choices = [], replace(choices, kinds=fitting)
    obstacles += [*_kubernetes(client, _OLDEST_MINOR), *doctor.absent_namespaces(client, choices)]
    warnings += [*predecessors.webhooks(client, choices.kinds), *_stranded(client, choices)]
    for finding in neighbours.kueue_without_jobset(client, choices):
        is_our_doing = finding.broken and not client.get(resources.crd_of(apis.TRAINJOB))
        (obstacles if is_our_doing else warnings).append(finding)
    operators = list(predecessors.operators(client, choices.kinds))
    (warnings if force else obstacles).extend(operators)
    if warnings:
        say(f"Warning:\n{describe(warnings)}")
    if obstacles:
        overridable = "\n--force installs beside an operator all the same." if operators and not force else ""
        raise EbbError(f"Nothing was installed.\n{describe(obstacles)}{overridable}")
    return choices


def check_knative(client: Client, choices: Choices) -> None:
    absent = [*_kubernetes(client, _OLDEST_MINOR_WITH_KNATIVE), *Doctor(client, choices).knative()]
    if absent := absent or list(neighbours.broker_parts(client, running=False)):
        raise EbbError(f"Nothing was installed.\n{describe(absent)}")
    if doctor.uses_relay(client):
        raise EbbError(
            "This cluster has the stand-ins of `ebb dev` or `ebb up` in place of Knative's CRDs. "
            "Run `ebb uninstall`, then install Knative Serving and Eventing."
        )


def _kubernetes(client: Client, oldest: int) -> Iterator[Finding]:
    version = client.request("GET", "/version")["gitVersion"]
    if neighbours.is_older(version, oldest):
        yield Finding(f"The cluster runs Kubernetes {version}.", f"Upgrade it to 1.{oldest} or later.")


def _misfits(client: Client, choices: Choices) -> Iterator[tuple[Api, Finding]]:
    for wanted in filter(apis.CRD.describes, manifests.render(choices)):
        if (crd := client.get(resources.ref_of(wanted))) and not resources.is_ours(crd):
            yield from ((doctor.kind_of(crd), finding) for finding in doctor.misfit(wanted, crd, choices))


def _stranded(client: Client, choices: Choices) -> Iterator[Finding]:
    def serves(chosen: Choices, job: Obj) -> bool:
        return chosen.serves(job["kind"], objects.namespace(job))

    before = current_choices(client)
    if not is_installed(client) or before == choices:
        return
    jobs = (job for api in before.kinds for job in client.each(api, metadata_only=True))
    dropped = (job for job in jobs if serves(before, job) and not serves(choices, job))
    if left := [apis.ref_of(job) for job in dropped if not ledger.is_settled(job)]:
        yield Finding(
            f"Ebb will no longer serve unfinished jobs such as {left[0]} ({len(left)} in all).",
            "--kind and --namespace replace the earlier lists. To go on serving them, name those too.",
            broken=False,
        )


def documents_for(client: Client, choices: Choices, images: BuildOptions, dry_run: bool) -> list[Obj]:
    """A dry run builds nothing: it has the images that were given, else those that are installed."""
    documents = manifests.render(choices)
    broker = client.get(resources.MAIN_BROKER)
    if broker and not resources.is_ours(broker):
        _address_to(broker, documents)
    else:
        next(filter(resources.BROKER.describes, documents))["spec"]["config"] = neighbours.broker_config(
            client
        )
    labels = objects.labels(client.get(Ref(apis.NAMESPACE, "", resources.NAMESPACE)) or {})
    is_in_mesh = _MESH_LABELS & labels.keys() and labels.get("istio-injection") != "disabled"
    if is_in_mesh:  # the administrator's choice
        del next(filter(apis.NAMESPACE.describes, documents))["metadata"]["labels"]["istio-injection"]
    if sweep := client.get(resources.SWEEP):
        (wanted,) = (document for document in documents if resources.ref_of(document) == resources.SWEEP)
        wanted["spec"]["schedule"] = sweep["spec"]["schedule"]
    images = replace(images, pull_secrets=images.pull_secrets or _installed_pull_secrets(client))
    if dry_run:
        return pin(documents, _installed_images(client) | dict(images.prebuilt), images.pull_secrets)
    return resolve(documents, images)


def _address_to(broker: Obj, documents: list[Obj]) -> None:
    """The administrator made the Broker, perhaps of a durable class, whose address is another."""
    url = dig(broker, "status", "address", "url")
    if not url:
        raise EbbError(f"{resources.MAIN_BROKER} has no address yet. Wait until it is ready, and try again.")
    for service in filter(resources.FUNCTION.describes, documents):
        for variable in _container(service)["env"]:
            if variable["name"] == "EBB_BROKER_URL":
                variable["value"] = url


def _installed_pull_secrets(client: Client) -> tuple[str, ...]:
    secrets = dig(client.get(_RECONCILE), "spec", "template", "spec", "imagePullSecrets", default=[])
    return tuple(secret["name"] for secret in secrets)


def _installed_images(client: Client) -> dict[str, str]:
    service = client.get(_RECONCILE)
    return {
        "functions": _container(service)["image"] if service else "dev.local/ebb-functions",
        "tools": dig(client.get(resources.CONFIG), "data", "tools-image", default="dev.local/ebb-tools"),
    }


def _container(service: Obj) -> Obj:
    container: Obj = service["spec"]["template"]["spec"]["containers"][0]
    return container


def apply(
    applier: Applier, choices: Choices, documents: list[Obj], runtimes: list[Obj], settings: Mapping[str, str]
) -> None:
    applier.apply(documents)
    applier.configure(settings)
    applier.apply(runtimes, yielding=True)
    applier.prune()
    Handback(applier.client, choices, applier.say, applier.dry_run).run()
    stored = dig(applier.client.get(resources.CONFIG), "data", default={})
    if warnings := list(settings_check.findings(stored | dict(settings))):
        applier.say(f"Warning:\n{describe(warnings)}")


def await_working(client: Client, choices: Choices, timeout: float, say: Callable[[str], None]) -> None:
    deadline = time.monotonic() + timeout
    examiner = Doctor(client, choices)

    def unready() -> list[Finding]:
        return [finding for api in resources.KNATIVE for finding in examiner.readiness(api) if finding.broken]

    say("Waiting for the Services, Broker, Triggers and sources to be ready")
    if not wait_for(lambda: not unready(), timeout, interval=1):
        found = describe([*neighbours.broker_parts(client, running=True), *unready()])
        raise EbbError(f"Ebb is installed, but was not ready within {timeout:.0f} s.\n{found}")
    say("Waiting for an event to go round")
    if stopped := roundtrip.probe(client, choices, max(deadline - time.monotonic(), min(timeout, 90))):
        causes = [*neighbours.broker_parts(client, running=True), *neighbours.ingress(client)]
        raise EbbError(f"Ebb is installed, but does not work.\n{describe(causes or [stopped])}")
    if warnings := list(neighbours.dispatcher(client)):
        say(f"Warning:\n{describe(warnings)}")
