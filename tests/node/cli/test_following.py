"""`ebb run` and `ebb logs -f` on real pods."""

import re

import pytest

from ebb import manifests
from ebb.core import apis, ledger
from tests.support import lmeval
from tests.support.cli import Shell, as_user, on_terminal, train_job
from tests.support.wait import eventually

# The kubelet drops the first try's log once the second has ended, so the second waits to be released.
TWICE = """
if [ ! -e /kept/ran ]; then touch /kept/ran; echo first try; exit 1; fi
echo second try; until [ -e /kept/go ]; do sleep 0.2; done
"""
RANKS = r"""printf 'rank %s \033]0;title\007 is \033[31mup\n' "$PET_NODE_RANK" """


@pytest.fixture(scope="module")
def shell(kubeconfig, kubectl, module_namespace, tmp_path_factory):
    return Shell(as_user(kubectl, module_namespace, tmp_path_factory.mktemp("user")), module_namespace)


def test_run_draws_progress_and_ends_with_the_scores(shell, kubectl, tmp_path):
    (tmp_path / "job.yaml").write_text(manifests.dump([lmeval.job(gate=lmeval.GATE), lmeval.stand_in()]))
    place = ["--kubeconfig", shell.kubeconfig, "-n", shell.namespace]
    with on_terminal("run", "-f", tmp_path, *place) as terminal:
        terminal.expect(r"lmevaljob/eval Running ━+\S* +50% 5/10")
        lmeval.open_gate(kubectl, shell.namespace, "eval")
        assert terminal.exit_code() == 0
        terminal.expect(r"quiz +acc +0\.7500 ± 0\.2500")

    assert "earlier result of run 1" in shell("run", "-f", tmp_path).stderr
    shell.start(lmeval.job(spec={"limit": "3"}, gate=lmeval.GATE))
    assert 'spec.limit: unset (now "3")' in shell("results", "eval", "--run", "1").stderr
    shell("cancel", "eval")


def test_logs_follow_a_container_through_its_restart(shell, kubectl):
    main = {"name": "main", "image": "dev.local/host", "command": ["sh", "-c", TWICE]}
    main["volumeMounts"] = [{"name": "kept", "mountPath": "/kept"}]
    spec = {"containers": [main], "volumes": [{"name": "kept", "emptyDir": {}}], "restartPolicy": "OnFailure"}
    steps = [{"name": "node", "template": {"spec": {"template": {"spec": spec}}}}]
    runtime = apis.TRAINING_RUNTIME.new("in-place", spec={"template": {"spec": {"replicatedJobs": steps}}})
    reference = {"kind": "TrainingRuntime", "name": "in-place"}
    shell.start(runtime, apis.TRAINJOB.new("twice", spec={"runtimeRef": reference}))
    place = ["--kubeconfig", shell.kubeconfig, "-n", shell.namespace]
    with on_terminal("logs", "-f", "twice", *place) as terminal:
        terminal.expect("first try")
        pod = terminal.expect(r"\[(twice-node-[\w-]+)/main\] second try")[1]
        assert shell("logs", "twice", "--no-prefix").stdout == "first try\nsecond try\n"

        kubectl("exec", pod, "-n", shell.namespace, "--", "touch", "/kept/go")
        assert terminal.exit_code() == 0
        assert sorted(re.findall(r"/main\] (.*?)\r?\n", terminal.text)) == ["first try", "second try"]


def test_logs_have_every_pod_and_nothing_that_controls_a_terminal(shell, kubectl):
    shell.start(train_job("ranks", RANKS, numNodes=2))
    followed = sorted(shell("logs", "-f", "ranks").stdout.splitlines())
    assert [re.sub(r"-\w+/node\]", "]", line) for line in followed] == [
        rf"[ranks-node-0-{rank}] rank {rank} \x1b]0;title\x07 is up" for rank in (0, 1)
    ]
    assert sorted(shell("logs", "ranks").stdout.splitlines()) == followed
    assert shell("logs", "ranks", "--no-prefix", "--tail", "1", "-c", "node").stdout.startswith("rank ")
    assert "has no container absent" in shell("logs", "ranks", "-c", "absent", code=1).stderr

    eventually(
        lambda: ledger.is_settled(kubectl.client.get(apis.Ref(apis.TRAINJOB, shell.namespace, "ranks")))
    )
    kubectl("delete", "pods", "-n", shell.namespace, "-l", "jobset.sigs.k8s.io/jobset-name=ranks")
    assert sorted(shell("logs", "ranks@1").stdout.splitlines()) == followed
