"""docs/tutorial.md, with its training script, and examples/nightly."""

import json
import os
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

import ebb
from ebb.client import hub
from ebb.core import apis
from tests.support import lmeval, manifest_files
from tests.support.cli import Shell, as_user
from tests.support.cluster import ROOT, pod_output, run
from tests.support.wait import eventually

NIGHTLY = [each.obj for each in manifest_files.read([ROOT / "examples/nightly"])]


@pytest.mark.skipif(not find_spec("lm_eval"), reason="No lm-eval: pip install '.[examples]'")
def test_the_tutorial(kubeconfig, kubectl, namespace, tmp_path):
    try:
        hub.commit("EleutherAI/pythia-14m", "main", "models", False)
    except ebb.EbbError as error:
        pytest.skip(str(error))
    config = yaml.safe_load(kubectl("config", "view", "--raw", "--minify", "--flatten").stdout)
    config["contexts"][0]["context"]["namespace"] = namespace
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    env = {
        "KUBECONFIG": str(tmp_path / "config"),
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        **dict.fromkeys(("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_UPDATE_CHECK", "OMP_NUM_THREADS"), "1"),
    }
    made = shutil.ignore_patterns("pythia-14m", "checkpoints", "report.html")
    folder = shutil.copytree(ROOT / "examples/tutorial", tmp_path / "tutorial", ignore=made)
    # One checkpoint of the two, since each start of lm-eval is dear.
    script = folder / "train.py"
    script.write_text(script.read_text().replace("for epoch in (1, 2)", "for epoch in (2,)"))
    page = re.sub(r' epoch-1| "epoch-1",', "", (ROOT / "docs/tutorial.md").read_text())
    start, *blocks = re.findall(r"```(sh|python)\n(.*?)```", page, re.S)
    assert start[1].endswith("cd examples/tutorial\n")  # the rest of it is this test's cluster

    printed = []
    for language, text in blocks:
        if "ebb delete" in text:  # only real lm-eval leaves items, which the nightly gate's role must reach
            rules = next(each["rules"] for each in NIGHTLY if each["kind"] == "Role")
            rules = json.loads(json.dumps(rules).replace('"nightly"', '"base", "epoch-2"'))
            gate = Shell(as_user(kubectl, namespace, tmp_path, rules=rules), namespace)
            rows = json.loads(gate("compare", "lmevaljob/base", "lmevaljob/epoch-2", "-o", "json").stdout)
            assert [row["paired"] for row in rows] == [True] * 3
        program = ["bash", "-ec"] if language == "sh" else ["python", "-c"]
        printed.append(run([*program, text], env=env, cwd=folder, timeout=500).stdout)
    scored, trained, compared, frame, cleaned = printed
    assert re.search(r"greater +acc +0\.\d+ ± ", scored)
    assert re.findall(r"(epoch-\d): submitted", trained) == ["epoch-2"]
    assert re.search(r"greater +acc .* yes +better", compared)
    assert "epoch-2" in (folder / "report.html").read_text()
    assert re.search(r"base +epoch-2", frame)
    assert len(re.findall(r"@1-\w+ +LMEvalJob +Succeeded", cleaned)) == 2


def test_a_night_whose_score_is_worse_fails_under_the_examples_rights(kubeconfig, kubectl, namespace):
    def scoring(accuracy):
        result = {
            "results": {"quiz": {"acc,none": accuracy, "acc_stderr,none": 0.01}},
            "n-samples": {"quiz": {"original": 1000, "effective": 1000}},
            "higher_is_better": {"quiz": {"acc": True}},
        }
        source = lmeval.STAND_IN.read_text().replace("json.dumps(results,", f"json.dumps({result},")
        return lmeval.stand_in() | {"data": {"lm_eval.py": source}}

    client = ebb.Client(namespace, kubeconfig=kubeconfig)
    job = client.submit([*NIGHTLY[1:], scoring(0.9), lmeval.job("nightly")]).wait(240)
    assert job.score("quiz", "acc") == 0.9 and "stand-in for lm-eval" in job.logs()

    client.submit_all(scoring(0.7))
    kubectl("create", "job", "tonight", "--from=cronjob/nightly-gate", "-n", namespace)
    [pod] = eventually(lambda: kubectl.client.list(apis.POD, namespace, "job-name=tonight"))
    log = pod_output(kubectl, namespace, pod["metadata"]["name"], "Failed")
    assert "Gate failed.\nWorse" in log
    [status] = kubectl.client.get(apis.ref_of(pod))["status"]["containerStatuses"]
    assert status["state"]["terminated"]["exitCode"] == 4
