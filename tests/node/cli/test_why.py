"""Each cause is brought about for real, and explained to a user with the `edit` role of one namespace."""

import json
import re

import pytest

from tests.support import lmeval, modeltraining
from tests.support.cli import Shell, as_user, named, shell_job, train_job
from tests.support.cluster import fresh_namespace
from tests.support.wait import eventually


def mounting(name, volume):
    mounts = {"volumeMounts": [{"name": "data", "mountPath": "/data"}]}
    return shell_job(name, container=mounts, pod={"volumes": [{"name": "data", **volume}]})


def placeless(obj):
    return obj | {"metadata": {"name": obj["metadata"]["name"]}}


def evaluation(name, **container):
    return lmeval.plain_job(name, pod={"container": container})


TOKEN = {"name": "TOKEN", "valueFrom": {"secretKeyRef": {"name": "absent-token", "key": "a"}}}
HOG = "python -c 'a = bytearray(512 * 2**20); a[::4096] = bytes(len(a[::4096]))'"
RANK = 'if [ "$PET_NODE_RANK" = 1 ]; then echo rank one gives up; exit 7; fi; sleep 300'
LOCAL = {"type": "git", "uri": "https://localhost:1/none.git", "keySecret": None}

# A job, and patterns for its state, for the account of it, and for the remedy.
CASES = [
    (lmeval.plain_job("suspended", suspend=True), "Suspended", "suspended", "ebb resume"),
    (
        named(lmeval.plain_job("no-queue"), labels={"kueue.x-k8s.io/queue-name": "absent"}),
        "Waiting|Queued",
        "Kueue .* is not installed|LocalQueue absent doesn't exist",
        "Install Kueue|Create or repair the queue",
    ),
    (
        shell_job("unschedulable", pod={"nodeSelector": {"disk": "punched-card"}}),
        "Starting",
        "cannot be scheduled: .*node affinity/selector",
        "loosen its placement",
    ),
    (
        train_job("no-image", image="localhost:1/absent:1"),
        "Starting",
        "image localhost:1/absent:1 .* cannot be pulled",
        "image's name",
    ),
    (evaluation("no-secret", env=[TOKEN]), "Starting|Waiting", "absent-token", "Create"),
    (mounting("no-mount", {"secret": {"secretName": "absent-keys"}}), "Starting", "absent-keys", "Create"),
    (
        lmeval.plain_job("no-claim", offline={"storage": {"pvcName": "absent-models"}}),
        "Waiting",
        "absent-models",
        "Create",
    ),
    (
        mounting("no-pod-claim", {"persistentVolumeClaim": {"claimName": "absent-data"}}),
        "Starting",
        '"absent-data" not found',
        "Create",
    ),
    (train_job("no-runtime", runtime="absent-runtime"), "Waiting", "absent-runtime", "Create|provide"),
    (
        placeless(modeltraining.training("no-connection", outputConnection="absent-store")),
        "Waiting",
        "no Connection absent-store",
        "Create",
    ),
    (
        shell_job("no-memory", HOG, container={"resources": {"limits": {"memory": "48Mi"}}}),
        "Failed",
        "ran out of memory",
        "memory limit",
    ),
    (train_job("bad-rank", RANK, numNodes=2), "Failed", "bad-rank-node-0-1.* exit code 7", "ebb logs"),
    (placeless(modeltraining.training("bad-step")), "Failed", "setup", "ebb logs|Connection"),
    (
        shell_job("crash-loop", "echo no such dataset; exit 9", restart="OnFailure", backoffLimit=1),
        "Failed",
        "exit code 9: no such dataset",
        "ebb logs",
    ),
    (
        shell_job("deadline", "sleep 300", activeDeadlineSeconds=1),
        "Failed",
        "ran for longer than",
        "more time",
    ),
    (
        lmeval.job("denied", {"allowCodeExecution": True}, exit=1),
        "Failed",
        "allowCodeExecution is not permitted",
        "ebb logs",
    ),
    (
        named(lmeval.plain_job("after"), annotations={"ebb.dev/after": "mpijob/absent"}),
        "Waiting",
        "MPIJob/absent .*does not exist yet",
        "starts by itself",
    ),
]
CRAMPED = [
    (lmeval.plain_job("pod-over-quota"), "Waiting", "exceeded quota: no-pods", "ResourceQuota"),
    (train_job("job-over-quota"), "Starting", "exceeded quota: no-pods", "ResourceQuota"),
    (shell_job("launcher-over-quota"), "Starting", "exceeded quota: no-pods", "ResourceQuota"),
]


def name_of(case):
    return case[0]["metadata"]["name"]


@pytest.fixture(scope="module")
def shells(kubeconfig, kubectl, module_namespace, tmp_path_factory):
    directory = tmp_path_factory.mktemp("users")
    with fresh_namespace(kubeconfig) as cramped:
        kubectl("create", "quota", "no-pods", "--hard=pods=0", "-n", cramped)
        roomy, tight = (Shell(as_user(kubectl, n, directory), n) for n in (module_namespace, cramped))
        references = (
            modeltraining.toolchain(defaultImage="dev.local/host"),
            modeltraining.store(),
            modeltraining.code(**LOCAL),
        )
        roomy.start(lmeval.stand_in(), *map(placeless, references), *(case[0] for case in CASES))
        eventually(lambda: kubectl.get("quota", "no-pods", "-n", cramped).get("status"))
        tight.start(*(case[0] for case in CRAMPED))
        yield {name_of(case): roomy if case in CASES else tight for case in CASES + CRAMPED}


@pytest.mark.parametrize("case", CASES + CRAMPED, ids=name_of)
def test_why_names_the_cause_and_what_to_do(shells, case):
    _, state, account, remedy = case
    shell = shells[name_of(case)]
    if name_of(case) == "no-memory" and shell("wait", "no-memory", code=None).exit_code == 0:
        pytest.skip("this cluster enforces no memory limits")

    def explained():
        answer = json.loads(shell("why", name_of(case), "-o", "json").stdout)
        assert re.fullmatch(state, answer["state"]), answer
        assert re.search(account, " ".join([answer["message"], *answer["remarks"]])), answer
        assert '{"' not in "".join(answer["remarks"]), answer
        assert re.search(remedy, answer["remedy"]), str(answer)
        return True

    eventually(explained, timeout=120, interval=1)


def test_the_remedy_is_ready_to_paste(shells):
    shell = shells["suspended"]
    shell("wait", "suspended", "--for", "suspended")
    assert shell("why", "suspended").stdout.splitlines() == [
        "lmevaljob/suspended: Suspended",
        "  the job is suspended",
        "  What to do: Use `ebb resume lmevaljob/suspended"
        f" --kubeconfig {shell.kubeconfig} -n {shell.namespace}`.",
    ]


def test_the_log_that_the_remedy_points_to_names_the_step(shells):
    shell = shells["bad-step"]
    lines = shell("logs", "-f", "bad-step").stdout.splitlines()
    assert lines and all(re.match(r"\[bad-step\S*/step-\w+\] ", line) for line in lines)
    assert "localhost" in shell("logs", "bad-step", "-c", "setup").stdout
