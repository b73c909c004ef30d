"""`ebb eval` and `ebb cp` on real claims, in a namespace that enforces `restricted`."""

import json
import os

import pytest

from ebb.client import copying
from ebb.client.cluster import Cluster
from ebb.driver import layout
from tests.support import lmeval
from tests.support.cli import Shell


def test_a_folder_is_uploaded_once_scored_copied_back_and_cleaned_up(
    kubeconfig, kubectl, namespace, tmp_path, monkeypatch
):
    kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
    shell, weights = Shell(kubeconfig, namespace), os.urandom(copying.PIECE + 5)
    monkeypatch.chdir(tmp_path)
    for name, content in {
        "blob": weights,
        "model/config.json": b"{}",
        "tasks/lm_eval.py": lmeval.STAND_IN.read_bytes(),
        "tasks/sub/quiz.yaml": b"{task: quiz, dataset_path: json, dataset_kwargs: {data_files: rows.jsonl}}",
        "rows.jsonl": b"{}",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "model/model.safetensors").symlink_to("../blob")
    words = ["eval", "./model", "--tasks", "quiz", "--tasks-dir", "tasks", "--name", "one"]
    words += [
        "--env",
        f"PYTHONPATH={layout.TASKS}",
        "-a",
        f"read={layout.ROOT}/pretrained/model/files/config.json",
    ]

    assert "0.7500" in shell(*words).stdout
    result = json.loads(shell("results", "one", "--raw").stdout)
    assert (result["read"], result["task_files"]) == ("{}", ["lm_eval.py", "sub"])
    again = shell(*words)
    assert "has run already" in again.stderr and "Uploading" not in again.stderr and "0.7500" in again.stdout

    def interrupt(transfer):
        if transfer.done:
            raise KeyboardInterrupt

    [claim] = (each["metadata"]["name"] for each in kubectl.items("pvc", "-n", namespace))
    with pytest.raises(KeyboardInterrupt):
        copying.copy(Cluster(kubeconfig, None, namespace), "blob", f"pvc://{claim}/half", interrupt)
    shell("cp", f"pvc://{claim}", "back")
    assert os.listdir("back") == ["files"]
    assert (tmp_path / "back/files/model.safetensors").read_bytes() == weights
    assert not kubectl.items("pods", "-n", namespace, "-l", copying.HELPER)

    assert shell("uploads", "--clean").stdout.count("deleted") == 2
    kubectl("wait", "--for=delete", f"pvc/{claim}", "-n", namespace, "--timeout=120s")
