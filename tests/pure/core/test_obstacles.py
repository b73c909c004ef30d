"""Whatever holds a pod or a job is named, in status and by `why`."""

import json
from datetime import timedelta

import pytest
import yaml

from ebb.client import causes
from ebb.client.jobs import Job
from ebb.core import apis, objects
from ebb.core.states import Phase
from ebb.manifests import checks
from tests.faults.scenarios import SHAPES, Scenario, named
from tests.support import manifest_files
from tests.support.memory import MemoryServer
from tests.support.one_pod import Cluster, disrupted, ended, waiting
from tests.support.plane import Plane

every_shape = pytest.mark.parametrize("shape", SHAPES)
UNMOUNTED = 'MountVolume.SetUp failed for volume "scripts" : configmap "scripts" not found'


def with_pod(shape):
    cluster = Cluster(shape)
    cluster.let_controllers_follow()
    cluster.settle(cluster.job)
    return cluster


def status_of(cluster):
    return json.dumps(cluster.settle(cluster.job)["status"])


def place(cluster, *volumes):
    spec = {"nodeName": "node", "volumes": [*cluster.pod["spec"].get("volumes", []), *volumes]}
    statuses = [
        {"name": c["name"], "state": waiting("ContainerCreating")} for c in cluster.pod["spec"]["containers"]
    ]
    status = {"startTime": objects.timestamp(cluster.clock()), "containerStatuses": statuses}
    cluster.world.change(cluster.pod, spec=spec, status=status)
    cluster.settle(cluster.job)


def kubelet_says(cluster, reason, message=""):
    about = {"kind": "Pod", "name": objects.name(cluster.pod), "uid": objects.uid(cluster.pod)}
    cluster.client.create(
        named(apis.EVENT, reason.lower(), involvedObject=about, reason=reason, message=message)
    )


@every_shape
def test_a_volume_that_will_not_mount_is_named_until_it_does(shape):
    cluster = with_pod(shape)
    place(cluster, {"name": "scripts", "configMap": {"name": "scripts"}})
    (timer,) = cluster.timers(cluster.job)
    assert timer["spec"]["schedule"].endswith("/5 * * * * *")
    kubelet_says(cluster, "FailedMount", UNMOUNTED)
    for seconds in (10, 600):
        cluster.server.now += timedelta(seconds=seconds)
        assert "cannot mount a volume" in status_of(cluster) and UNMOUNTED in cluster.why().message
    kubelet_says(cluster, "Pulling")
    assert "cannot mount" not in status_of(cluster)


@every_shape
def test_a_pod_with_only_ebbs_volumes_costs_no_timer_and_no_look_at_events(shape):
    cluster = with_pod(shape)
    token = [{"serviceAccountToken": {"path": "token"}}, {"configMap": {"name": "kube-root-ca.crt"}}]
    before = [timer["spec"]["schedule"] for timer in cluster.timers(cluster.job)]
    cluster.calls.clear()
    place(cluster, {"name": "kube-api-access", "projected": {"sources": token}})
    assert [timer["spec"]["schedule"] for timer in cluster.timers(cluster.job)] == before
    assert not [call for call in cluster.calls if call.method == "GET" and call.path.endswith("/events")]


@every_shape
def test_someone_elses_gate_is_named(shape):
    cluster = with_pod(shape)
    for gate, is_named in (("kueue.x-k8s.io/topology", False), ("example.com/budget", True)):
        cluster.world.change(cluster.pod, spec={"schedulingGates": [{"name": gate}]})
        assert (gate in status_of(cluster), gate in cluster.why().message) == (is_named, is_named)


@every_shape
def test_a_finalizer_on_an_earlier_pod_is_named(shape):
    cluster = with_pod(shape)
    cluster.play("Running", {"running": {}})
    pod = cluster.pod
    cluster.patch(pod, {"metadata": {"finalizers": [*pod["metadata"]["finalizers"], "example.com/keep"]}})
    cluster.client.delete(apis.ref_of(pod))
    cluster.play("Failed", ended(143), **disrupted("EvictionByEvictionAPI"))
    cluster.settle(cluster.job)
    said = f"earlier {objects.title(pod)} to go: it is kept by the finalizer example.com/keep"
    assert said in status_of(cluster) and "was evicted" in status_of(cluster)
    assert said in cluster.why().message and "finalizer" in cluster.why().remedy
    cluster.patch(pod, {"metadata": {"finalizers": None}})
    assert "finalizer" not in status_of(cluster)


def plane_for(shape):
    scenario = Scenario(shape, queued=False)
    plane = Plane(MemoryServer(without=scenario.missing_apis))
    for obj in scenario.references():
        plane.create(obj)
    return plane, scenario.job()


def why(plane, job):
    return causes.explain(plane.client, Job(plane.settle(job)), plane.clock()).state


@every_shape
def test_annotations_that_leave_no_room_are_named(shape):
    plane, job = plane_for(shape)
    job["metadata"]["annotations"] = {"note": "x" * 262100}
    plane.create(job)
    assert "take 262104 of the 262144 bytes" in json.dumps(plane.settle(job)["status"])
    assert why(plane, job).reason == "AnnotationsTooLarge" and not plane.view(job).all_work
    plane.annotate(job, "note", None)
    assert why(plane, job).phase is Phase.STARTING


@pytest.mark.parametrize(("status", "phase"), [({}, Phase.FAILED), ({"reason": "Evicted"}, Phase.WAITING)])
def test_annotations_that_fill_up_while_the_job_runs_are_named(status, phase):
    cluster = Cluster("modeltraining-native")
    taken = sum(len(key + value) for key, value in objects.annotations(cluster.get(cluster.job)).items())
    cluster.annotate(cluster.job, "note", "x" * (262140 - taken))
    cluster.play("Failed", ended(7), **status)
    assert "The largest is note" in status_of(cluster)
    assert not cluster.ledger(cluster.job).retries  # a real API server would refuse that write
    cluster.annotate(cluster.job, "note", None)
    assert cluster.why().phase is phase


@pytest.mark.parametrize("shape", ["trainjob-native", "trainjob-jobset"])
@pytest.mark.parametrize("mpi_first", [True, False])
def test_the_second_job_to_want_a_service_names_the_first(shape, mpi_first):
    plane, train = plane_for(shape)
    mpi = Scenario("mpijob", queued=False).job()
    first, second = (mpi, train) if mpi_first else (train, mpi)
    plane.settle(plane.create(first))
    for jobset in plane.client.list(apis.JOBSET, "team") if shape == "trainjob-jobset" else []:
        service = named(apis.SERVICE, "job")
        service["metadata"]["ownerReferences"] = [objects.owner_reference(jobset)]
        plane.create(service)
    told = why(plane, plane.create(second))
    assert told.phase is Phase.WAITING and f"{first['kind']}/job needs Service/job too" in told.message
    assert "rename" in told.remedy and not plane.view(second).all_work


def lint(tmp_path, *objs):
    (tmp_path / "jobs.yaml").write_text(yaml.safe_dump_all(json.loads(json.dumps(objs))))
    return [str(finding) for finding in checks.check_all(manifest_files.read([tmp_path / "jobs.yaml"]))]


def test_lint_names_the_clash_unless_the_runtime_picks_another_service(tmp_path):
    train, mpi = Scenario("trainjob-native", False), Scenario("mpijob", False).job()
    (runtime,) = train.references()
    for first, second in ((train.job(), mpi), (mpi, train.job())):
        (finding,) = lint(tmp_path, runtime, first, second)
        assert f"{first['kind']}/job at " in finding and "needs Service/job too" in finding
    assert "needs Service/job too" in lint(tmp_path, mpi, train.job())[-1]
    runtime["spec"]["template"]["spec"]["failurePolicy"] = {"rules": [{"name": "a", "action": "RestartJob"}]}
    assert "needs Service/job too" in lint(tmp_path, runtime, mpi, train.job())[-1]  # only JobSet can run it
    runtime["spec"]["template"]["spec"]["network"] = {"subdomain": "other"}
    assert not lint(tmp_path, runtime, mpi, train.job())


def test_lint_names_a_container_to_wait_for_that_no_pod_declares(tmp_path):
    job = Scenario("mpijob", False).job()
    job["metadata"]["annotations"] = {"ebb.dev/wait-for-containers": "worker,uplaoder"}
    (finding,) = lint(tmp_path, job)
    assert "uplaoder" in finding
