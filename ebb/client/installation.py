"""Installing Ebb on a cluster, and checking an installation."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from ebb.client.cluster import Cluster
from ebb.core import apis
from ebb.core.errors import EbbError
from ebb.images.options import BuildOptions
from ebb.install import knative, manifests, resources, roundtrip
from ebb.install.applying import Applier, current_choices, upgraded_choices
from ebb.install.choices import Choices, kinds_named
from ebb.install.doctor import Doctor
from ebb.install.findings import Finding, describe
from ebb.kube.client import Client
from ebb.local.installing import install_for_relay

Report = Callable[[str], None]
_PROBE_SECONDS = 90


@dataclass(frozen=True)
class Selection:
    """What the user asked to serve. The rest stays as it is installed."""

    kinds: list[str]
    namespaces: list[str]
    all_namespaces: bool

    def over(self, choices: Choices) -> Choices:
        if self.kinds:
            choices = replace(choices, kinds=kinds_named(self.kinds))
        if self.namespaces or self.all_namespaces:
            choices = replace(choices, namespaces=tuple(sorted(set(self.namespaces))))
        return choices

    def on(self, client: Client, report: Report) -> Choices:
        return self.over(current_choices(client) if self.kinds else upgraded_choices(client, report))


def install(
    cluster: Cluster,
    selection: Selection,
    settings: Mapping[str, str],
    images: BuildOptions,
    report: Report,
    force: bool,
    runtimes: bool,
    dry_run: bool,
) -> Choices:
    client = cluster.client
    choices = selection.on(client, report)
    knative.check_knative(client, choices)
    choices = knative.check_cluster(client, choices, force, report, selection.kinds)
    documents = knative.documents_for(client, choices, images, dry_run)
    extras = manifests.runtimes() if runtimes and apis.TRAINJOB in choices.kinds else []
    if not dry_run:  # find what the API server would refuse before anything has changed
        knative.apply(Applier(client, dry_run=True), choices, documents, extras, settings)
    knative.apply(Applier(client, report, dry_run=dry_run), choices, documents, extras, settings)
    return choices


def install_dev(
    cluster: Cluster, selection: Selection, settings: Mapping[str, str], report: Report, force: bool
) -> Choices:
    """For functions that run on this machine."""
    client = cluster.client
    choices = selection.on(client, report)
    choices = knative.check_cluster(client, choices, force, report, selection.kinds)
    install_for_relay(Applier(client), choices, settings)
    doctor = Doctor(client, choices)
    if warnings := [*doctor.presence(), *doctor.settings()]:
        report(f"Warning:\n{describe(warnings)}")
    return choices


def examine(cluster: Cluster, probe: bool) -> Iterator[tuple[str, list[Finding]]]:
    try:
        client = cluster.client
        choices = current_choices(client)
        # First, so that the sweep which it causes counts.
        if probe and client.get(resources.MAIN_SOURCE):
            stopped = roundtrip.probe(client, choices, _PROBE_SECONDS)
            yield "probe", [stopped] if stopped else []
        yield from Doctor(client, choices).examine()
    except EbbError as error:
        remedy = "Check that the kubeconfig has an administrator's access, and that ebb-config is valid."
        yield "cluster", [Finding(str(error), remedy)]
