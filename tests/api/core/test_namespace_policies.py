"""Every pod that Ebb defines, before a real API server that enforces `restricted` and a LimitRange."""

from datetime import UTC, datetime

import pytest

from ebb import kinds
from ebb.core import apis, objects, settings, work
from ebb.core.errors import Refused
from ebb.core.snapshot import Fixed, Snapshot
from ebb.kinds.shared import admission
from ebb.kinds.view import View
from ebb.kube.client import Client
from ebb.lifecycle import preview
from ebb.records import claim_reader, claims
from tests.support import lmeval, mixed, modeltraining
from tests.support.cluster import fresh_namespace
from tests.support.trainjob import Rendering, env_of, pod_patch, runtime, shipped_runtimes, trainjob

RESTRICTED = {"pod-security.kubernetes.io/enforce": "restricted"}
FLOOR = {"cpu": "1500m", "memory": "600Mi"}  # above every request and limit of Ebb's own
KEY = {"name": "login", "key": "k"}
SAFE = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}


def evaluation(name):
    s3 = dict.fromkeys(("accessKeyId", "secretAccessKey", "bucket", "region", "endpoint"), KEY)
    oci = {"registry": KEY, "repository": "team/results", "username": KEY, "password": KEY}
    tasks = {"taskNames": ["quiz"], "customTasks": {"source": {"git": {"url": "https://git.invalid/a"}}}}
    storage = {"storage": {"s3": s3 | {"path": "a"}}}
    return lmeval.plain_job(name, taskList=tasks, offline=storage, outputs={"oci": oci})


def training(name):
    job = modeltraining.training(name)
    return job | {"metadata": {"name": name}}


def on(shipped, name="train", **spec):
    return trainjob(name, shipped, "ClusterTrainingRuntime", **spec)


def mpi_job(name):
    job = mixed.job(apis.MPIJOB, name)
    for replica in job["spec"]["mpiReplicaSpecs"].values():
        replica["template"]["spec"]["securityContext"] = SAFE
        replica["template"]["spec"]["containers"][0]["securityContext"] = admission.confined()
    return job


@pytest.fixture(scope="module")
def strict(kubeconfig):
    """A client, and the namespace and its LimitRange as the server has them."""
    client = Client.connect(kubeconfig)
    with fresh_namespace(kubeconfig) as name:
        namespace = client.patch(apis.Ref(apis.NAMESPACE, "", name), {"metadata": {"labels": RESTRICTED}})
        floor = apis.LIMIT_RANGE.new("", spec={"limits": [{"type": "Container", "min": FLOOR}]})
        yield client, namespace, client.create(floor | {"metadata": {"name": "floor", "namespace": name}})


def rendered(job, namespace, *others, backend="native"):
    name = objects.name(namespace)
    job = job | {"metadata": job["metadata"] | {"namespace": name}}
    given = [*shipped_runtimes(), *modeltraining.references(name), namespace, *others]
    return preview.render(job, given, backend)


def pods(children):
    found = (child for child in children if work.is_work(child))
    return [pod["spec"] for child in found for pod in work.pod_templates(child) or [child]]


def admit(client, namespace, spec):
    metadata = {"name": "trial", "namespace": objects.name(namespace)}
    return client.create(apis.POD.new("", metadata=metadata, spec=spec), dry_run=True)


@pytest.mark.parametrize(
    ("job", "backend"),
    [
        (evaluation("e" * 200), "native"),
        (training("t" * 63), "native"),
        (on("torch-distributed", "t" * 48), "native"),
        (on("torch-distributed"), "jobset"),
        (on("mpi-distributed", "t" * 44, trainer={"numNodes": 2}), "native"),
        (on("mpi-distributed", trainer={"numNodes": 2}), "jobset"),
        (mpi_job("m" * 54), "native"),
    ],
)
def test_every_child_is_admitted_also_under_a_long_name(strict, job, backend):
    client, namespace, floor = strict
    children = rendered(job, namespace, floor, backend=backend)
    assert [admit(client, namespace, spec) for spec in pods(children)]
    for child in (child for child in children if not apis.JOBSET.describes(child)):
        client.create(child, dry_run=True)


def test_tektons_steps_are_those_of_the_plain_pod(strict):
    _, namespace, floor = strict
    (pod,) = pods(rendered(training("t"), namespace, floor))
    (run,) = pods(rendered(training("t"), namespace, floor, backend="taskrun"))
    assert run["podTemplate"]["securityContext"] == pod["securityContext"]
    assert [(step["securityContext"], step["computeResources"]) for step in run["taskSpec"]["steps"]] == [
        (each["securityContext"], each["resources"]) for each in (*pod["initContainers"], *pod["containers"])
    ]


def test_the_pods_that_write_and_read_a_claim_are_admitted(strict):
    client, namespace, floor = strict
    job = lmeval.plain_job() | {"metadata": {"name": "e", "namespace": objects.name(namespace)}}
    view = View(kinds.load(apis.LMEVALJOB), job, Snapshot(Fixed([floor]), datetime.now(UTC)))
    resources = admission.at_least_minimums(view, claims.RESOURCES)
    assert admit(client, namespace, claims.pod("files", "files", {"image": "tools"}, resources)["spec"])
    reader = claims.pod("", "files", {"image": "tools"}) | {"metadata": job["metadata"]}
    assert claim_reader.create(client, reader)["spec"]["containers"][0]["resources"]["requests"] == FLOOR


def test_what_a_user_wrote_stays(strict):
    client, namespace, floor = strict
    (own,) = pods(rendered(trainjob(), namespace, floor, runtime()))
    with pytest.raises(Refused, match="violates PodSecurity"):
        admit(client, namespace, own)
    small = training("t")
    small["spec"]["resources"] = {"requests": {"cpu": "10m"}}
    with pytest.raises(Refused, match="but request is 10m"):
        admit(client, namespace, *pods(rendered(small, namespace, floor)))
    patch = pod_patch({"securityContext": {"runAsUser": 7}})
    (patched,) = pods(rendered(on("torch-distributed", runtimePatches=[patch]), namespace))
    assert patched["securityContext"] == SAFE | {"runAsUser": 7}


def test_the_user_that_ebb_chooses_has_somewhere_to_write(strict):
    _, namespace, _ = strict
    (pod,) = pods(rendered(on("torch-distributed"), namespace))
    (container,) = pod["containers"]
    assert (container["workingDir"], env_of(container)["HOME"]) == ("/tmp", "/tmp")
    (pod,) = pods(rendered(on("torch-distributed", trainer={"image": "own"}), namespace))
    assert "workingDir" not in pod["containers"][0]


@pytest.mark.parametrize("label", [None, "baseline"])
def test_the_clusters_default_level_counts_where_a_namespace_has_no_label(label):
    where = {"name": settings.CONFIG_NAME, "namespace": settings.NAMESPACE}
    config = apis.CONFIG_MAP.new("", metadata=where, data={"pod-security-default": "restricted"})
    labels = dict.fromkeys(RESTRICTED, label) if label else {}
    namespace = apis.NAMESPACE.new("", metadata={"name": "p", "labels": labels})
    (pod,) = pods(rendered(training("t"), namespace, config))
    assert ("securityContext" in pod) is (label is None)


def test_users_change_only_where_the_level_asks_for_it():
    assert "securityContext" not in Rendering(shipped_runtimes()[0]).pod()
    (pod,) = pods(rendered(training("t"), apis.NAMESPACE.new("open")))
    assert "securityContext" not in pod and pod["containers"][0]["securityContext"]["runAsUser"] == 0
    ranged = {"openshift.io/sa.scc.uid-range": "1000680000/10000"}
    project = apis.NAMESPACE.new("", metadata={"name": "p", "labels": RESTRICTED, "annotations": ranged})
    (pod,) = pods(rendered(on("torch-distributed"), project))
    assert pod["securityContext"]["runAsUser"] == 1000680000
