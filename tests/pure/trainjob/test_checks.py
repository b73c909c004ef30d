import pytest

from ebb.core import objects
from ebb.core.errors import Blocked, Invalid
from ebb.kinds.trainjob import failure_policy, validate
from ebb.lifecycle import preview
from tests.support import samples
from tests.support.trainjob import (
    CLAIM_POLICY,
    Rendering,
    documents,
    mpi_runtime,
    pod_patch,
    refusal,
    runtime,
    shipped_runtimes,
    step,
    trainjob,
)


def resources(**sections):
    return {"trainer": {"resourcesPerNode": sections}}


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ({"name": "9lives"}, "metadata.name: must start with a letter"),
        ({"name": "a" * 49}, "metadata.name: must have at most 48 characters"),
        ({"name": "a" * 48, "trainer": {"numNodes": 11}}, "metadata.name: must have at most 47 characters"),
        ({"trainer": {"numnodes": 2}}, "spec.trainer.numnodes: unknown field; did you mean numNodes?"),
        ({"trainer": {"numNodes": -1}}, "spec.trainer.numNodes: must be greater than or equal to 0"),
        ({"trainer": {"numNodes": 2**31 - 1}}, "spec.trainer.numNodes: node must have at most 100000 pods"),
        ({"trainer": {"numProcPerNode": 0}}, "spec.trainer.numProcPerNode: must be a whole number from 1"),
        ({"trainer": {"env": [{"name": "A"}, {"name": "A"}]}}, "entries 0 and 1 have the same name"),
        (resources(limits={"memory": "4GB"}), "resourcesPerNode.limits.memory: must be a quantity"),
        (resources(requests={"nvidia.com/gpu": 1}), "nvidia.com/gpu has a request and no limit"),
        (resources(requests={"a.io/x": 1}, limits={"a.io/x": 2}), "must be equal to its limit"),
        (resources(requests={"cpu": 2}, limits={"cpu": "1500m"}), "must not be above its limit, 1500m"),
        ({"initializer": {"model": {"storageUri": "bucket/x"}}}, "spec.initializer.model.storageUri: must"),
        ({"initializer": {"model": {"storageUri": "s3://x"}}}, "spec.initializer.model: the runtime has no"),
        ({"runtimePatches": [{"manager": "team"}]}, "spec.runtimePatches[0].manager: must be a path under"),
        (
            {"runtimePatches": [pod_patch({}, "nod")]},
            "[0].name: the runtime has no replicated job nod; it has node",
        ),
        (
            {"runtimePatches": [pod_patch({"containers": [{"name": "nod"}]})]},
            "nod is not among the containers",
        ),
        (
            {"runtimePatches": [pod_patch({"containers": [{"name": "node", "env": [{"name": "A"}]}]})]},
            "set the variables of container node in spec.trainer.env",
        ),
        (
            {"podSpecOverrides": [{"targetJobs": [{"name": "x"}]}]},
            "spec.podSpecOverrides[0].targetJobs[0].name",
        ),
        ({"activeDeadlineSeconds": 0}, "spec.activeDeadlineSeconds: must be greater"),
        ({"managedBy": "me"}, "spec.managedBy: must be"),
    ],
)
def test_a_bad_job_is_refused_by_field(spec, complaint):
    assert complaint in refusal(runtime(), **spec)


def test_the_longest_name_is_accepted():
    assert Rendering(runtime(), name="a" * 48, trainer={"numNodes": 10}).size() == 10


def rule(**fields):
    return {"failurePolicy": {"rules": [{"name": "r", "action": "FailJobSet"} | fields]}}


def injection(job, container):
    return {"torch": {"envInjection": {"targets": [{"jobName": job, "containerNames": [container]}]}}}


IN_ORDER = {"startupPolicyOrder": "InOrder"}
BAD_RUNTIMES = [
    (runtime(policy={"flux": {}}), "spec.mlPolicy.flux: Ebb does not run Flux"),
    (runtime(policy={"torch": {}, "jax": {}}), "only one of torch, mpi"),
    (runtime(policy=injection("x", "y")), "jobName: there is no replicated job x"),
    (runtime(policy=injection("node", "y")), "node has no container y"),
    (runtime(policy=injection("node", "node")), "must not name node"),
    (mpi_runtime(mpiImplementation=""), "mpiImplementation: must be OpenMPI"),
    (runtime(step(replicas=2)), "replicatedJobs[0].replicas: must be 1 for the trainer"),
    (runtime(step(container={"name": "main"})), "the trainer needs one named node"),
    (runtime(step(container={"comand": []})), "unknown field; did you mean command?"),
    (runtime(step(pod={"restartPolicy": "Always"})), "restartPolicy: must be OnFailure or Never"),
    (runtime(step(), step()), "entries 0 and 1 have the same name"),
    (runtime(step(after={"later": "Ready"}), step("later", "")), "later is no earlier replicated job"),
    (runtime(step("a", ""), step(after={"a": "Ready"}), startupPolicy=IN_ORDER), "cannot be combined"),
    (runtime(network={"subdomain": "a.b"}), "network.subdomain: must start with a letter"),
    (
        runtime(successPolicy={"operator": "All", "targetReplicatedJobs": ["x"]}),
        "there is no replicated job x",
    ),
    (runtime(**rule(targetReplicatedJobs=["x"])), "rules[0].targetReplicatedJobs: there is no"),
    (runtime(**rule(name="has-dash")), "rules[0].name: must start with a letter"),
    (runtime(**rule(onJobFailureReasons=["Oops"])), "onJobFailureReasons[0]: must be"),
    (runtime(**rule(onJobFailureMessagePatterns=["("])), "is no regular expression"),
    (runtime(volumeClaimPolicies=[CLAIM_POLICY]), "no container mounts data"),
    (runtime(coordinator={"replicatedJob": "x"}), "coordinator.replicatedJob: there is no"),
]


@pytest.mark.parametrize(("given", "complaint"), BAD_RUNTIMES)
def test_a_bad_runtime_is_refused_alone_and_through_its_job(given, complaint):
    with pytest.raises(Invalid) as caught:
        validate.resource(given)
    assert complaint in str(caught.value)
    assert refusal(given) == f"spec.runtimeRef: TrainingRuntime/runtime: {caught.value}"


@pytest.mark.parametrize(
    ("given", "trainer", "complaint"),
    [
        (
            runtime(step("other", "")),
            {"image": "mine"},
            "spec.trainer: the runtime has no replicated job labelled",
        ),
        (
            runtime(step(container={"image": ""})),
            {},
            "spec.trainer.image: container node of node has no image",
        ),
        (
            runtime(coordinator={"replicatedJob": "node", "podIndex": 2}),
            {"numNodes": 2},
            "none of the job's pods",
        ),
        (
            runtime(step("head", ""), policy={"mpi": {}}),
            {"command": ["x"]},
            "spec.trainer.command: the runtime",
        ),
        (runtime(policy={"mpi": {"runLauncherAsNode": True}}), {"numNodes": 2}, "no replicated job launcher"),
        (
            runtime(step("launcher"), policy={"mpi": {"runLauncherAsNode": True}}),
            {"numNodes": 2},
            "no replicated job node",
        ),
        (mpi_runtime(), {"numNodes": 0}, "at least 1 node"),
        (mpi_runtime(), {"numNodes": 10**9}, "at most 5000 workers"),
        (mpi_runtime(), {"numProcPerNode": "auto"}, "must be a whole number for MPI"),
    ],
)
def test_a_job_that_does_not_fit_its_runtime_is_refused(given, trainer, complaint):
    assert complaint in refusal(given, trainer=trainer)


def test_a_label_switches_the_checks_of_roles_off():
    given = runtime(step(replicas=2))
    given["metadata"]["labels"] = {"trainer.kubeflow.org/webhook-validation": "disabled"}
    assert Rendering(given).steps["node"]["replicas"] == 1


def exclusive():
    given = runtime()
    given["spec"]["template"]["metadata"] = {
        "annotations": {"alpha.jobset.sigs.k8s.io/exclusive-topology": "rack"}
    }
    return given


@pytest.mark.parametrize(
    ("given", "feature"),
    [
        (exclusive(), "exclusive-topology"),
        (runtime(failurePolicy={"restartStrategy": "InPlaceRestart"}), "InPlaceRestart"),
        (runtime(**rule(action="RestartJob")), "RestartJob"),
        (runtime(managedBy="example.com/other"), "managedBy"),
        (runtime(step("many", "", replicas=501)), "500 Jobs"),
    ],
)
def test_what_cannot_be_lowered_is_refused_by_name(given, feature):
    assert f"{feature} needs JobSet, which is not installed" in refusal(given, "native")
    assert Rendering(given).one("JobSet")


def test_a_runtime_of_the_other_kind_is_pointed_out_and_not_used():
    with pytest.raises(Blocked, match="ClusterTrainingRuntime runtime does not exist") as caught:
        preview.check(trainjob(kind="ClusterTrainingRuntime"), [runtime()])
    assert "set spec.runtimeRef.kind to TrainingRuntime" in caught.value.remedy


def test_a_pattern_that_backtracking_would_never_finish_is_answered():
    assert not failure_policy.matcher("(a*)*b")("a" * 5000)
    assert failure_policy.matcher("code (42|43)")("failed with exit code 42 matching")


@pytest.mark.parametrize("backend", ["", "native"])
@pytest.mark.parametrize("path", samples.examples("trainjob"), ids=lambda path: path.name)
def test_the_examples_render(path, backend):
    *others, job = documents(path)
    children = preview.render(job, [*others, *shipped_runtimes()], backend)
    assert ("Job" if backend else "JobSet") in (child["kind"] for child in children)
    assert f"{objects.name(job)}-runtime-snapshot" in map(objects.name, children)
