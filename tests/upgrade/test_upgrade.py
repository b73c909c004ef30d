"""Today's code takes up what each release stored. `capture.py` records a release."""

import io
import json
import tarfile
from datetime import timedelta

import pytest

from ebb.core import apis, objects, work
from tests.upgrade import jobs, seen
from tests.upgrade.cluster import RELEASES, Cluster, captured, has_begun
from tests.upgrade.containers import HOME
from tests.upgrade.store import REGISTRY

HELD = "eval-held"  # its pod has the only copy of its samples


def captures(name="*"):
    found = sorted(f"{path.parent.name}/{path.stem}" for path in RELEASES.glob(f"*/{name}.yaml"))
    assert found
    return pytest.mark.parametrize("capture", found)


@pytest.fixture
def release(capture):
    return captured(capture)


@pytest.fixture
def cluster(capture, release):
    absent = {api for key, api in apis.KNOWN.items() if " ".join(key) in release["absent"]}
    with Cluster(absent, dict(release["store"])) as cluster:
        cluster.load(capture)
        yield cluster
    assert cluster.refused_commands == [], "a released driver takes only its own flags"


def named(release, *states):
    found = [name for name, state in release["states"].items() if state in states]
    assert found
    return found


def work_of(cluster, names):
    """These jobs' work and Workloads, by UID: the name, and whether it is suspended or being deleted."""
    return {
        objects.uid(obj): (objects.title(obj), obj["spec"].get("suspend"), objects.is_terminating(obj))
        for obj in cluster.all(*work.APIS, apis.WORKLOAD)
        if any(name in objects.name(obj) for name in names)
    }


def runs(cluster):
    marks = {name: objects.annotations(job).get("ebb.dev/run", "/1") for name, job in cluster.jobs().items()}
    return {name: int(mark.split("/")[1]) for name, mark in marks.items()}


def outcomes(cluster, names):
    found = {name: job["status"] for name, job in cluster.jobs().items() if name in names}
    if HELD in found:  # the rest of the message says where the copy is now
        found[HELD] = found[HELD] | {"message": found[HELD]["message"].splitlines()[0]}
    return found


def assert_results_are_whole(release):
    assert release["results"] or "Succeeded" not in release["states"].values()
    assert {name: seen.results(name) for name in release["results"]} == release["results"]
    assert {name: seen.results(name, 1) for name in release["first runs"]} == release["first runs"]


def assert_scored(cluster, pod):
    """`ebb results` gives the very files that the program wrote."""
    files = cluster.containers(pod).path(f"{HOME}/output").glob("*_1.json*")
    raw, samples = (seen.digest(path.read_bytes()) for path in sorted(files))
    found = seen.results(objects.name(pod))
    assert (found["raw"], found["samples"]) == (raw, {"samples_quiz_1.jsonl": samples})


def pod_of(cluster, name):
    (pod,) = (pod for pod in cluster.all(apis.POD) if objects.name(pod).startswith(name))
    return pod


@captures()
def test_nothing_restarts_no_outcome_changes_and_every_result_reads_back(cluster, release):
    names = set(release["states"]) - {HELD}  # an only copy may need a pod that moves it
    ended = [name for name, state in release["states"].items() if state in seen.FINAL]
    before = work_of(cluster, names), runs(cluster), outcomes(cluster, ended)
    assert before[0] and before[1]
    assert_results_are_whole(release)  # a settled job is not woken, so nothing may depend on that

    for pause in (timedelta(), timedelta(hours=1)):
        cluster.server.now += pause
        cluster.settle()
        assert (work_of(cluster, names), runs(cluster), outcomes(cluster, ended)) == before
        assert seen.states() == release["states"]
    assert_results_are_whole(release)
    assert cluster.plane.announced() == [], "no start or end is announced twice"


@captures("node")
def test_stored_runs_are_in_the_history_at_once_and_outlive_their_jobs_after_a_sweep(cluster, release):
    def history():
        return {(run["job"], run["run"]): run for run in json.loads(seen.ebb("history", "-o", "json").stdout)}

    ended, last = named(release, *seen.FINAL), runs(cluster)
    ended.remove(HELD)
    cluster.keep_only(ended)
    expected = {(name, last[name]): release["states"][name] for name in ended}
    expected |= {(name, 1): "Succeeded" for name in release["first runs"]}
    assert {key: run["state"] for key, run in history().items()} == expected

    cluster.plane.sweep()
    assert cluster.plane.sweep() == []
    uids = set(map(objects.uid, cluster.jobs().values()))
    for ref, obj in list(cluster.server.objects.items()):
        if uids & {objects.uid(obj), *(owner["uid"] for owner in objects.owners(obj))}:
            cluster.server.store(ref, None)
    assert {key: run["state"] for key, run in history().items()} == expected
    for name in release["results"].keys() - {HELD}:
        assert seen.results(name) == release["results"][name]
        assert history()[name, last[name]]["scores"] == release["results"][name]["summary"][0]["scores"]
    assert {name: seen.results(name, 1) for name in release["first runs"]} == release["first runs"]


@captures()
def test_running_jobs_end_well_in_the_pods_that_they_had(cluster, release):
    running, before = named(release, "Running"), runs(cluster)
    pods = [pod for pod in cluster.all(apis.POD) if objects.name(pod).startswith(tuple(running))]
    cluster.keep_only(running)
    was_queued, made = bool(cluster.all(apis.WORKLOAD)), []
    cluster.server.watchers.append(lambda old, new: made.append(new) if old is None else None)

    cluster.run(ending=True)

    assert seen.states() == dict.fromkeys(running, "Succeeded")
    assert runs(cluster) == {name: before[name] for name in running}
    assert [objects.title(obj) for obj in made if work.is_work(obj)] == []
    assert pods and set(map(work.has_ended, cluster.all(apis.POD))) == {True}
    finished = {objects.is_true(workload, "Finished") for workload in cluster.all(apis.WORKLOAD)}
    assert finished == ({True} if was_queued else set())
    for pod in pods:
        if objects.name(pod).startswith("eval-"):
            assert_scored(cluster, pod)
    for name in running:
        if name.startswith("model-"):
            assert "run-7" in json.dumps(seen.results(name))


@captures()
def test_waiting_queued_and_suspended_jobs_start_when_freed(cluster, release):
    held, before = named(release, "Waiting", "Queued", "Suspended"), runs(cluster)
    held += {"mpi-waiting"} & set(release["states"])  # for a node, which counts as starting
    cluster.keep_only(held)
    cluster.run()
    assert seen.states() == {name: release["states"][name] for name in held}
    assert not any(map(has_begun, cluster.all(apis.POD)))

    for obj in jobs.awaited():
        cluster.client.create(obj)
    for name in held:
        if release["states"][name] == "Suspended":
            seen.ebb("resume", name)
    cluster.run(admitting=True)

    assert seen.states() == dict.fromkeys(held, "Running")
    assert all(has_begun(pod_of(cluster, name)) for name in held)
    assert runs(cluster) == {name: before[name] for name in held}


@captures("node")
def test_a_change_that_is_no_edit_does_not_run_a_finished_evaluation_again(cluster):
    names = ["eval-succeeded", "eval-failed"]
    cluster.keep_only(names)
    before = work_of(cluster, names), runs(cluster), outcomes(cluster, names)
    for job in cluster.jobs().values():  # a new generation has Ebb compare the spec with the stored hash
        cluster.plane.patch(job, {"spec": {"suspend": True}})
    cluster.settle()
    assert (work_of(cluster, names), runs(cluster), outcomes(cluster, names)) == before


@captures("node")
def test_results_stay_readable_once_their_jobs_run_again(cluster, release):
    again, before = ["eval-succeeded", "eval-in-store", "eval-twice", "model-twice"], runs(cluster)
    cluster.keep_only(again)
    seen.ebb("rerun", *again)
    cluster.run()

    assert seen.states() == dict.fromkeys(again, "Running")
    assert runs(cluster) == {name: before[name] + 1 for name in again}
    for name in again[:-1]:
        assert seen.results(name, before[name]) == release["results"][name]
    assert {name: seen.results(name, 1) for name in release["first runs"]} == release["first runs"]
    (artifact,) = locations(release["results"]["model-twice"])
    (kept,) = locations(seen.results("model-twice", 2))
    assert artifact.endswith(kept)


def locations(results):
    return [artifact["location"] for job in results["summary"] for artifact in job["artifacts"]]


@captures("kueue")
@pytest.mark.parametrize("was_set_up", [False, True])
def test_a_stored_trainings_steps_take_its_arguments_and_files(cluster, was_set_up):
    containers = cluster.containers(pod_of(cluster, "model-starting"))
    if was_set_up:  # this is what the released step leaves for the last one
        options = json.loads(containers.path("/etc/ebb/credentials/store").read_text())
        containers.path("/var/run/ebb/handover.json").write_text(json.dumps(["c" * 40, options]))
        containers.path("/workspace/train").write_text(jobs.PROGRAM)
        containers.path("/workspace/train").chmod(0o755)
    else:
        containers.run("step-setup")
        assert containers.path("/workspace/in/a.csv").read_text() == "data\n"
    containers.run("step-trainer")
    report = json.loads(containers.run("step-result"))

    assert (report["runId"], len(report["commitID"])) == ("run-7", 40)
    with tarfile.open(fileobj=io.BytesIO(cluster.files[f"bucket/models/{report['artifactName']}"])) as tar:
        assert tar.extractfile("./model.txt").read() == b"weights"


@captures("kueue")
def test_a_stored_evaluations_transfers_take_its_variables_and_serve_its_driver(cluster, registry):
    cluster.hosts[f"http://{REGISTRY}"] = f"http://{registry.host}"
    pod = pod_of(cluster, "eval-transferring")
    containers = cluster.containers(pod)
    for name in ("fetch-tasks", "fetch-assets", "upload-to-oci"):
        containers.start(name)
    for name in ("fetch-tasks", "fetch-assets"):
        containers.wait(name)
    assert containers.path(f"{HOME}/my_tasks/quiz.yaml").read_text() == "task: quiz\n"
    assert containers.path(f"{HOME}/hf_home/a.csv").read_text() == "data\n"

    cluster.driver(pod)
    containers.wait("upload-to-oci")
    outcome = json.loads(containers.path("/dev/termination-log").read_text())
    assert outcome["reason"] == "Succeeded", outcome
    assert outcome["published"].startswith(f"{registry.host}/upgraded@sha256:")
