"""Whatever happens to a pod, every kind and back end gives the same cause and remedy, and shows no Secret."""

import base64
import json
from datetime import timedelta

import pytest

from ebb.core import apis, objects, remedies, well_known, work
from ebb.core.states import Phase
from ebb.kinds.shared import pods
from ebb.runtime.hint import Hint
from tests.faults.scenarios import SHAPES, named
from tests.support.one_pod import Cluster, disrupted, ended, unscheduled, waiting

every_shape = pytest.mark.parametrize("shape", SHAPES)
TOKEN = "not-a-real-token-4242"


CREATING = waiting("ContainerCreating")
WAITS = {
    "Unschedulable": (CREATING, unscheduled("no cpu"), "cannot be scheduled: no cpu"),
    "ClaimMissing": (CREATING, unscheduled('persistentvolumeclaim "data" not found'), '"data" not found'),
    "ImagePullFailed": (waiting("ErrImagePull", "404"), {}, "cannot be pulled: 404"),
    "ContainerConfigError": (waiting("CreateContainerConfigError", "no key"), {}, "cannot be set up: no key"),
}
# The cause, the container's state, the pod's status, whether the pod is being deleted, and the message.
FAILURES = {
    "exit-code": ("ContainerFailed", ended(7), {}, False, "exit code 7"),
    "memory": ("OOMKilled", ended(137, "OOMKilled"), {}, False, "ran out of memory"),
    "command": ("ContainerStartError", ended(128, "StartError"), {}, False, "cannot start"),
    "node-pressure": (
        "Evicted",
        ended(137),
        {"reason": "Evicted", "message": "low on disk"},
        False,
        "low on disk",
    ),
    "own-storage": (
        "StorageLimitExceeded",
        ended(137),
        {"reason": "Evicted", "message": "exceeds the limit"},
        False,
        "exceeds the limit",
    ),
    "refusal": (
        "OutOfcpu",
        CREATING,
        {"reason": "OutOfcpu", "message": "no room"},
        False,
        "refused by its node",
    ),
    "drain": ("Evicted", ended(143), disrupted("EvictionByEvictionAPI"), True, "was evicted"),
    "preemption": ("Evicted", ended(1), disrupted("PreemptionByScheduler"), True, "was evicted"),
    "deadline": ("DeadlineExceeded", ended(137), {"reason": "DeadlineExceeded"}, False, "was stopped"),
    "deletion": ("WorkLost", ended(143), {}, True, "was deleted"),
}


@every_shape
@pytest.mark.parametrize("cause", WAITS)
def test_a_pod_that_waits_is_explained_alike(shape, cause):
    state, status, words = WAITS[cause]
    cluster = Cluster(shape)
    cluster.play("Pending", state, **status)
    cluster.let_controllers_follow()
    told = cluster.why()
    assert (told.phase.is_underway, told.cause, told.remedy) == (True, cause, remedies.remedy(cause))
    assert (
        told.remedy
        and words in told.message
        and words in json.dumps(cluster.get(cluster.job)["status"]).replace('\\"', '"')
    )


@every_shape
def test_an_image_that_can_never_be_pulled_fails_the_job(shape):
    cluster = Cluster(shape)
    cluster.play("Pending", waiting("InvalidImageName"))
    cluster.let_controllers_follow()
    told = cluster.why()
    assert (told.phase, told.cause, told.remedy) == (
        Phase.FAILED,
        "InvalidImageName",
        "Correct the image's name.",
    )


@every_shape
@pytest.mark.parametrize("case", FAILURES)
def test_a_pod_that_failed_is_explained_alike(shape, case):
    cause, state, status, is_deleted, words = FAILURES[case]
    cluster = Cluster(shape, retries="0")
    cluster.play("Running", {"running": {}})
    if is_deleted:
        cluster.client.delete(apis.ref_of(cluster.pod))
    cluster.play("Failed", state, **status)
    cluster.fail_job()
    told = cluster.why()
    assert (told.phase, told.cause, told.remedy) == (Phase.FAILED, cause, remedies.remedy(cause))
    assert told.remedy and words in told.message
    assert [
        data["cause"] for attributes, data in cluster.cloudevents if attributes["type"].endswith("failed")
    ] == [cause]
    assert not any(map(work.is_tracked, cluster.world.find(apis.POD)))


@pytest.mark.parametrize("shape", ["mpijob", "trainjob-native", "trainjob-jobset"])
@pytest.mark.parametrize("is_seen_first", [False, True])
def test_a_crash_is_known_though_the_job_deleted_its_pod(shape, is_seen_first):
    cluster = Cluster(shape)
    cluster.play("Running", {"running": {}}, last=ended(9, message="no such dataset"))
    cluster.client.delete(apis.ref_of(cluster.pod))
    cluster.play("Failed", ended(137), last=ended(9, message="no such dataset"))
    if is_seen_first:
        cluster.settle(cluster.job)
        assert cluster.pod is None
    cluster.fail_job()
    told = cluster.why()
    assert told.cause == "ContainerFailed" and "exit code 9: no such dataset" in told.message
    assert cluster.pod is None


def test_a_failure_that_the_job_recovered_from_is_not_blamed():
    cluster = Cluster("mpijob")
    cluster.play("Failed", ended(143))
    cluster.client.delete(apis.ref_of(cluster.pod))
    assert cluster.settle(cluster.job) and cluster.ledger(cluster.job).failure["reason"] == "WorkLost"
    cluster.world.programs_end = False
    while steps := cluster.world.steps():
        steps[0]()
    cluster.settle(cluster.job)
    assert cluster.ledger(cluster.job).failure == {}


def test_the_rank_that_ran_out_of_memory_is_blamed_before_those_that_followed():
    def rank(name, state, **metadata):
        status = {"phase": "Failed", "containerStatuses": [{"name": "c", "state": state}]}
        return {
            "metadata": {"name": name, "uid": name, **metadata},
            "spec": {"restartPolicy": "Never"},
            "status": status,
        }

    cluster = Cluster("mpijob")
    ranks = [
        rank("a", ended(143), deletionTimestamp="now"),
        rank("b", ended(1)),
        rank("c", ended(137, "OOMKilled")),
    ]
    assert "pod c ran out of memory" in pods.failure(cluster.view(cluster.job), ranks).message
    assert "pod b ended with exit code 1" in pods.failure(cluster.view(cluster.job), ranks[:2]).message


@every_shape
@pytest.mark.parametrize("is_event_lost", [False, True])
def test_no_pod_is_kept_for_a_job_that_is_gone(shape, is_event_lost):
    cluster = Cluster(shape)
    uid = objects.uid(cluster.get(cluster.job))
    cluster.client.delete(cluster.job)
    if is_event_lost:
        cluster.sweep()
    else:
        cluster.instance("shutdown").handle(Hint(cluster.job, uid=uid))
    assert cluster.pod and not any(map(work.is_tracked, cluster.world.find(apis.POD)))


def test_an_event_that_names_another_job_releases_no_pod():
    cluster = Cluster("lmevaljob")
    uid = objects.uid(cluster.get(cluster.job))
    for ref in (cluster.job._replace(name="other"), cluster.job._replace(api=apis.MPIJOB)):
        cluster.instance("shutdown").handle(Hint(ref, uid=uid))
    assert well_known.TRACKED in cluster.pod["metadata"]["finalizers"]


REFERENCES = {
    "secretKeyRef": (
        {"env": [{"name": "T", "valueFrom": {"secretKeyRef": {"name": "hub", "key": "token"}}}]},
        [],
    ),
    "envFrom": ({"envFrom": [{"secretRef": {"name": "hub"}}]}, []),
    "volume": ({}, [{"name": "hub", "secret": {"secretName": "hub"}}]),
    "projected": ({}, [{"name": "hub", "projected": {"sources": [{"secret": {"name": "hub"}}]}}]),
}


def printing(shape, output, reference="envFrom", value=TOKEN, before=lambda cluster, secret: None):
    cluster = Cluster(shape)
    secret = cluster.client.create(
        named(apis.SECRET, "hub", data={"token": base64.b64encode(value.encode()).decode()})
    )
    fields, volumes = REFERENCES[reference]
    first, *rest = cluster.pod["spec"]["containers"]
    cluster.world.change(cluster.pod, spec={"containers": [first | fields, *rest], "volumes": volumes})
    cluster.play("Failed", ended(1, message=output))
    before(cluster, secret)
    cluster.fail_job()
    return cluster


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if "tekton" not in shape])  # it keeps no output
@pytest.mark.parametrize("reference", REFERENCES)
def test_the_value_of_a_secret_is_masked(shape, reference):
    cluster = printing(shape, f"401 for token {TOKEN}!", reference)
    assert "exit code 1: 401 for token ***!" in cluster.why().message
    assert TOKEN not in cluster.everything_said()


@pytest.mark.parametrize(
    ("value", "output", "shown"),
    [
        (f"{TOKEN}\n", f"<{TOKEN}>", "<***>"),
        ("line one\nline two", "a line two b", "a *** b"),
        (TOKEN, f"{TOKEN[9:]} was refused", "*** was refused"),
        ('pa"ss/wörd', json.dumps({"password": 'pa"ss/wörd'}), '{"password": "***"}'),
        ("p@ss/word", "https://host/?key=p%40ss%2Fword", "https://host/?key=***"),
        (TOKEN, base64.b64encode(TOKEN.encode()).decode(), "***"),
        ("pw1", "pw1 is not pw12", "*** is not pw12"),
    ],
)
def test_a_value_is_masked_however_it_was_printed(value, output, shown):
    assert printing("trainjob-native", output, value=value).why().message.endswith(f"exit code 1: {shown}")


def deleted(cluster, secret):
    cluster.client.delete(apis.ref_of(secret))


def changed(cluster, secret):
    later = objects.timestamp(cluster.clock() + timedelta(minutes=1))
    writers = [{"manager": "kubectl", "time": later, "fieldsV1": {"f:data": {"f:token": {}}}}]
    cluster.patch(secret, {"metadata": {"managedFields": writers}, "data": {"token": "bmV3IQ=="}})


def unreadable(cluster, secret):
    send = cluster.server.send
    refusal = 403, b'{"message": "cannot get resource secrets"}'
    cluster.server.send = lambda method, url, *rest: (
        refusal if url.endswith("/hub") else send(method, url, *rest)
    )


@pytest.mark.parametrize("before", [deleted, changed, unreadable])
def test_output_is_left_out_if_the_values_cannot_be_known(before):
    cluster = printing("trainjob-native", f"401 for token {TOKEN}", before=before)
    assert cluster.why().message.endswith("exit code 1")
    assert TOKEN not in cluster.everything_said()
