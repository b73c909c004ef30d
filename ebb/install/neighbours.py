"""What Ebb needs of Knative, and what it must know of Kueue and Tekton. Nothing here writes."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

import yaml

from ebb.core import apis, objects, work
from ebb.core.apis import Ref
from ebb.core.errors import Refused
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.install import predecessors, resources
from ebb.install.choices import Choices
from ebb.install.findings import Finding
from ebb.install.resources import EVENTING_NAMESPACE
from ebb.kinds.view import is_old_tekton
from ebb.kube.client import Client
from ebb.lifecycle.queueing import config as kueue_config

CLASS = "MTChannelBasedBroker"
ADD_CLASS = f"Install Knative's {CLASS} (mt-channel-broker.yaml), or make a Broker of another class."
ADD_CHANNEL = "Install a channel, such as Knative's in-memory one (in-memory-channel.yaml)."
ADD_INGRESS = (
    "Install an ingress for Knative Serving, such as Kourier, and name it under ingress-class in the "
    "ConfigMap knative-serving/config-network."
)
_OLDEST_EVENTING = 19  # the first whose sources can skip the check of permissions, and restart on a fault
_REFUSED_FEATURES = {"transport-encryption": "strict", "authentication-oidc": "enabled"}
_DEFAULT_CHANNEL = "config-br-default-channel"


def is_older(version: str, minor: int) -> bool:
    """Than 1.`minor`. A build from source has no version, and passes."""
    match = re.match(r"v?(\d+)\.(\d+)", version)
    return match is not None and (int(match[1]), int(match[2])) < (1, minor)


def eventing(client: Client) -> Iterator[Finding]:
    version = objects.labels(client.get(resources.crd_of(resources.SOURCE)) or {}).get(
        "app.kubernetes.io/version", ""
    )
    if is_older(version, _OLDEST_EVENTING):
        yield Finding(f"Knative Eventing is {version}.", f"Upgrade it to 1.{_OLDEST_EVENTING} or later.")
    features = _data(client, "config-features")
    for key, value in _REFUSED_FEATURES.items():
        if features.get(key, "").lower() == value:
            yield Finding(
                f"Knative Eventing has {key}: {value}, and Ebb posts to the Broker in plain HTTP with no "
                "token. Its timers, its sweep and its life-cycle events would be lost.",
                f"Change it in the ConfigMap {EVENTING_NAMESPACE}/config-features.",
            )


def broker_parts(client: Client, running: bool) -> Iterator[Finding]:
    """A Broker stays Ready after its controllers are removed, so its status is not enough."""
    broker = client.get(resources.MAIN_BROKER)
    if (broker and not resources.is_ours(broker)) or not _deployment(client, "eventing-controller"):
        return
    needed = dict.fromkeys(("mt-broker-controller", "mt-broker-ingress", "mt-broker-filter"), ADD_CLASS)
    config = broker_config(client)
    source = f"{config.get('namespace')}/{config['name']}"
    data = _data(client, config["name"], config.get("namespace", resources.NAMESPACE))
    channel = _parsed(data.get("channel-template-spec") or data.get("channelTemplateSpec"))
    if not (channel.get("apiVersion") and channel.get("kind")):
        remedy = "Name one there, under channel-template-spec."
        if config["name"] != _DEFAULT_CHANNEL and broker:  # a Broker's configuration cannot be changed
            remedy = f"Run `kubectl -n {resources.NAMESPACE} delete broker ebb`, and then `ebb install`."
        yield Finding(f"The Broker's configuration, the ConfigMap {source}, names no channel.", remedy)
    elif not client.serves(resources.guess_api(channel["apiVersion"], channel["kind"])):
        yield Finding(f"The Broker's channel, {channel['kind']} in {source}, is not installed.", ADD_CHANNEL)
    elif channel["kind"] == "InMemoryChannel":
        needed |= dict.fromkeys(("imc-controller", "imc-dispatcher"), ADD_CHANNEL)
    for name, remedy in needed.items():
        part = f"The Broker's {'class' if remedy == ADD_CLASS else 'channel'}"
        if not (deployment := _deployment(client, name)):
            yield Finding(f"{part} lacks the Deployment {EVENTING_NAMESPACE}/{name}.", remedy)
        elif running and not dig(deployment, "status", "readyReplicas"):
            remedy = f"See `kubectl -n {EVENTING_NAMESPACE} describe deployment {name}`."
            yield Finding(f"{part} has no ready pod of {name}.", remedy)


def dispatcher(client: Client) -> Iterator[Finding]:
    """The sign that it is back passes through it, and often before its Service leads to the new pod.

    With minReadySeconds its Deployment changes once more, later, and that sign arrives.
    """
    broker, deployment = client.get(resources.MAIN_BROKER), _deployment(client, "imc-dispatcher")
    channel = dig(broker, "status", "annotations", "knative.dev/channelKind")
    if channel == "InMemoryChannel" and deployment and not dig(deployment, "spec", "minReadySeconds"):
        yield Finding(
            "If the Broker's dispatcher restarts on a quiet cluster, jobs may wait for the next sweep.",
            f"Run `kubectl -n {EVENTING_NAMESPACE} patch deployment imc-dispatcher "
            """-p '{"spec":{"minReadySeconds":10}}'`, which restarts nothing.""",
            broken=False,
        )


def broker_config(client: Client) -> Obj:
    """The one that Ebb's Broker has; else the cluster's default for its class; else Knative's own."""
    if kept := dig(client.get(resources.MAIN_BROKER), "spec", "config"):
        return dict(kept)
    defaults = _parsed(_data(client, "config-br-defaults").get("default-br-config"))
    chosen: Obj = {"namespace": EVENTING_NAMESPACE, "name": _DEFAULT_CHANNEL}
    for scope in (dig(defaults, "clusterDefault"), dig(defaults, "namespaceDefaults", resources.NAMESPACE)):
        for entry in (dig(scope, "brokerClasses", CLASS), dig(scope, "brokerClass") == CLASS and scope):
            chosen = entry if dig(entry, "name") else chosen
    where = {"namespace": chosen.get("namespace", resources.NAMESPACE), "name": chosen["name"]}
    return {"apiVersion": "v1", "kind": "ConfigMap"} | where


def ingress(client: Client) -> Iterator[Finding]:
    """A function stays Ready after the ingress is removed. Its address is an alias of the ingress's."""
    alias = client.get(Ref(apis.SERVICE, resources.NAMESPACE, "reconcile"))
    target = re.match(r"([^.]+)\.([^.]+)\.svc(\.|$)", dig(alias, "spec", "externalName", default=""))
    if target and not predecessors.has_ready_pod(client, target[2], target[1]):
        problem = f"Knative Serving's ingress, the Service {target[2]}/{target[1]}, has no ready pod."
        yield Finding(problem, ADD_INGRESS)


def kueue_without_jobset(client: Client, choices: Choices) -> Iterator[Finding]:
    """Kueue's integration for TrainJob starts when that CRD appears, and watches JobSets."""
    if apis.TRAINJOB not in choices.kinds or client.serves(apis.JOBSET):
        return
    kueue = kueue_config.read(Snapshot(client, datetime.now(UTC)))
    is_unknown = kueue.document is None and client.serves(apis.WORKLOAD)
    if is_unknown or kueue.integrates(apis.TRAINJOB):
        name = kueue_config.built_in_name(apis.TRAINJOB)
        yield Finding(
            f"Kueue {'may integrate' if is_unknown else 'integrates'} TrainJob, and the cluster has no "
            "JobSet. Kueue then crashes for as long as TrainJob's CRD exists.",
            f"Take {name} out of integrations.frameworks in Kueue's configuration and restart Kueue, "
            f"or install JobSet, or {choices.advice_without(apis.TRAINJOB)}.",
            broken=not is_unknown,
        )


def tekton(client: Client) -> Iterator[Finding]:
    spec = {"taskSpec": {"steps": [{"name": "probe", "image": "probe"}]}}
    run = apis.TASKRUN.new("", metadata={"name": "ebb-probe", "namespace": resources.NAMESPACE}, spec=spec)
    try:
        client.create(work.inert(run), dry_run=True)
    except Refused as refusal:
        if is_old_tekton(refusal):
            problem = "Tekton is older than 1.11, so ModelTrainings run as plain pods."
            yield Finding(problem, "To have them run as TaskRuns, upgrade Tekton.", broken=False)


def _deployment(client: Client, name: str) -> Obj | None:
    return client.get(Ref(resources.DEPLOYMENT, EVENTING_NAMESPACE, name))


def _data(client: Client, name: str, namespace: str = EVENTING_NAMESPACE) -> dict[str, str]:
    return dict(dig(client.get(Ref(apis.CONFIG_MAP, namespace, name)), "data", default={}))


def _parsed(text: str | None) -> Obj:
    try:
        document = yaml.safe_load(text or "")
    except yaml.YAMLError:
        return {}
    return document if isinstance(document, dict) else {}
