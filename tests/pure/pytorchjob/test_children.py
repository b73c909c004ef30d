"""What a PyTorchJob is made of, spelled out as upstream has it, and what is refused."""

import pytest

from ebb.core import apis, objects, quantities
from ebb.core.errors import Invalid
from ebb.lifecycle import preview
from tests.support import upstream
from tests.support.mpi import template
from tests.support.pytorch import pytorchjob

IDENTITY = {
    "training.kubeflow.org/job-name": "fit",
    "training.kubeflow.org/operator-name": "pytorchjob-controller",
    "training.kubeflow.org/replica-type": "worker",
    "training.kubeflow.org/replica-index": "1",
}
ROLE = "training.kubeflow.org/job-role"


def children(job, **settings):
    where = {"name": "ebb-config", "namespace": "ebb-system"}
    config = apis.CONFIG_MAP.new(
        "", metadata=where, data={k.replace("_", "-"): v for k, v in settings.items()}
    )
    return {objects.title(child): child for child in preview.render(job, [config])}


def env(pod, index=0):
    return {entry["name"]: entry["value"] for entry in pod["spec"]["containers"][index]["env"]}


def test_each_rank_has_a_pod_and_a_service_and_knows_its_place():
    made = children(pytorchjob(nprocPerNode="4"))
    names = ("fit-master-0", "fit-worker-0", "fit-worker-1")
    assert set(made) == {f"{kind}/{name}" for kind in ("Pod", "Service") for name in names}
    assert [objects.labels(made[f"Pod/{name}"]).get(ROLE) for name in names] == ["master", None, None]
    assert [env(made[f"Pod/{name}"])["RANK"] for name in names] == ["0", "1", "2"]
    assert IDENTITY.items() <= objects.labels(made["Pod/fit-worker-1"]).items()
    ports = [{"name": "pytorchjob-port", "port": 23456}]
    assert made["Service/fit-worker-1"]["spec"] == {"clusterIP": "None", "selector": IDENTITY, "ports": ports}
    assert env(made["Pod/fit-worker-1"]) == {
        "PYTHONUNBUFFERED": "1",
        "MASTER_ADDR": "fit-master-0",
        "MASTER_PORT": "23456",
        "PET_MASTER_ADDR": "fit-master-0",
        "PET_MASTER_PORT": "23456",
        "RANK": "2",
        "PET_NODE_RANK": "2",
        "WORLD_SIZE": "12",
        "PET_NPROC_PER_NODE": "4",
        "PET_NNODES": "3",
    }


def test_the_templates_port_counts_and_its_variables_give_way_in_every_container():
    ports = [{"containerPort": 80}, {"name": "pytorchjob-port", "containerPort": 99}]
    pod = template("pytorch", container={"ports": ports, "env": [{"name": "WORLD_SIZE", "value": "7"}]})
    pod["spec"]["containers"].insert(0, {"name": "proxy", "image": "proxy"})
    made = children(pytorchjob(pod=pod))
    first, second = (env(made["Pod/fit-worker-0"], index) for index in (0, 1))
    assert first == second and (first["MASTER_PORT"], first["WORLD_SIZE"]) == ("99", "3")
    assert made["Service/fit-master-0"]["spec"]["ports"] == [{"name": "pytorchjob-port", "port": 99}]


def test_an_elastic_job_meets_at_its_first_worker():
    policy = {"maxReplicas": 4, "minReplicas": 1, "maxRestarts": 0, "rdzvId": "x", "nProcPerNode": 2}
    policy |= {"rdzvConf": [{"key": "a", "value": "1"}, {"key": "b", "value": "2"}], "standalone": True}
    pod = children(pytorchjob(master=False, elasticPolicy=policy))["Pod/fit-worker-0"]
    assert objects.labels(pod)[ROLE] == "master" and "initContainers" not in pod["spec"]
    assert env(pod) == {
        "PYTHONUNBUFFERED": "1",
        "PET_NPROC_PER_NODE": "2",
        "PET_NNODES": "1:4",
        "PET_RDZV_ENDPOINT": "fit-worker-0:23456",
        "PET_RDZV_BACKEND": "c10d",
        "PET_RDZV_ID": "x",
        "PET_RDZV_CONF": "a=1,b=2",
        "PET_MAX_RESTARTS": "0",
        "PET_STANDALONE": "1",
        "TORCH_DISABLE_SHARE_RDZV_TCP_STORE": "1",
    }


@pytest.mark.parametrize(
    ("policy", "nodes"), [({}, "2:2"), ({"minReplicas": 1}, "1:1"), ({"maxReplicas": 3}, "3:3")]
)
def test_a_missing_bound_equals_the_other(policy, nodes):
    assert env(children(pytorchjob(elasticPolicy=policy))["Pod/fit-worker-0"])["PET_NNODES"] == nodes


def test_workers_wait_for_the_master_with_no_further_image_or_quota():
    limits = {"cpu": "2", "memory": "1Gi", "nvidia.com/gpu": 1}
    main = {"resources": {"limits": limits}, "securityContext": {"runAsNonRoot": True}}
    job = pytorchjob(pod=template("pytorch", container=main))
    pod = children(job)["Pod/fit-worker-0"]["spec"]
    (init,) = pod["initContainers"]
    assert (init["name"], init["command"][-1]) == ("init-pytorch", "fit-master-0")
    assert all(init[key] == pod["containers"][0][key] for key in ("image", "securityContext"))
    assert quantities.pod_requests(pod) == quantities.pod_requests({"containers": pod["containers"]})
    pod = children(job, pytorch_init_container_image="alpine:3")["Pod/fit-worker-0"]["spec"]
    assert pod["initContainers"][0]["image"] == "alpine:3"


@pytest.mark.parametrize(
    ("asked", "workers", "given"),
    [(None, 1, "Never"), (None, 0, "OnFailure"), ("ExitCode", 0, "Never"), ("Always", 1, "Always")],
)
def test_the_kubelet_restarts_no_rank_that_has_peers(asked, workers, given):
    assert (
        children(pytorchjob(workers=workers, restart=asked))["Pod/fit-master-0"]["spec"]["restartPolicy"]
        == given
    )


def test_all_pods_form_one_gang():
    made = children(pytorchjob(run={"schedulingPolicy": {"queue": "q"}}), gang_scheduling="volcano")
    assert made["PodGroup/fit"]["spec"] == {"minMember": 3, "minResources": {"cpu": "3"}, "queue": "q"}
    pod = made["Pod/fit-worker-1"]
    marks = {"scheduling.k8s.io/group-name": "fit", "volcano.sh/task-spec": "worker"}
    assert pod["spec"]["schedulerName"] == "volcano" and marks.items() <= objects.annotations(pod).items()


def with_roles(**roles):
    return pytorchjob(
        pytorchReplicaSpecs={k: {"template": template("pytorch")} | v for k, v in roles.items()}
    )


@pytest.mark.parametrize(
    ("job", "fault"),
    [
        (pytorchjob("a.b"), "metadata.name: must start with a letter"),
        (pytorchjob("a" * 55), "metadata.name: is too long"),
        (with_roles(), "must have Master, Worker or both"),
        (with_roles(worker={}), "worker: unknown role"),
        (with_roles(Master={"replicas": 2}), "Master.replicas: must be 1"),
        (with_roles(Worker={"replicas": 0}), "Worker.replicas: must be 1 to"),
        (pytorchjob(workers=10**9), "Worker.replicas: must be 1 to"),
        (pytorchjob(pod=template("main")), "must have a container named pytorch"),
        (pytorchjob(pod=template("pytorch", container={"image": None})), "image: is required"),
        (pytorchjob(nprocPerNode=2), "nprocPerNode: must be a string"),
        (pytorchjob(workers=0, elasticPolicy={}), "Worker: is required with elasticPolicy"),
        (pytorchjob(nprocPerNode="1", elasticPolicy={"nProcPerNode": 1}), "together with nprocPerNode"),
        (pytorchjob(elasticPolicy={"minReplicas": 2, "maxReplicas": 1}), "more than maxReplicas"),
    ],
)
def test_a_fault_is_named(job, fault):
    with pytest.raises(Invalid, match=fault):
        preview.render(job)


@upstream.needed
def test_upstreams_samples_render():
    for path in upstream.files("pytorchjob/*.yaml"):
        (job,) = upstream.documents(path)
        assert any(title.endswith("-worker-0") for title in children(job))
