"""`ebb resolve` and `ebb build`, as typed."""

import pytest
import yaml
from click.testing import CliRunner

from ebb.cli.main import main
from ebb.images import programs
from tests.support.cluster import program, run

FUNCTIONS = "r.example/f@sha256:" + "1" * 64
TOOLS = "r.example/t@sha256:" + "2" * 64
PREBUILT = ["--image", f"functions={FUNCTIONS}", "--image", f"tools={TOOLS}"]


def ebb(*arguments, registry=None):
    return CliRunner().invoke(
        main, map(str, arguments), env={"KO_DOCKER_REPO": registry}, catch_exceptions=False
    )


def by_name(text):
    return {
        (item["kind"], item["metadata"].get("namespace"), item["metadata"]["name"]): item
        for item in yaml.load_all(text, yaml.CSafeLoader)
    }


@pytest.fixture(scope="module")
def printed():
    return ebb("resolve", *PREBUILT, "--pull-secret", "corp").stdout


def test_every_service_and_the_settings_are_pinned(printed):
    objects = by_name(printed)
    pods = [item["spec"]["template"]["spec"] for key, item in objects.items() if key[0] == "Service"]
    assert [pod["containers"][0]["image"] for pod in pods] == [FUNCTIONS] * 4
    assert [pod["imagePullSecrets"] for pod in pods] == [[{"name": "corp"}]] * 4
    assert objects["ConfigMap", "ebb-system", "ebb-config"]["data"]["tools-image"] == TOOLS
    assert "ebb://" not in printed


def test_a_kind_that_its_operator_may_still_serve_must_be_asked_for(printed):
    assert "pytorchjobs" not in printed and "pytorchjobs" in ebb("resolve", *PREBUILT, "--kind", "all").stdout


def test_kubectl_reads_the_same_objects_from_the_written_kustomization(printed, tmp_path):
    ebb("resolve", *PREBUILT, "-o", tmp_path / "new/base")
    again = ebb("resolve", *PREBUILT, "--pull-secret", "corp", "-o", tmp_path / "new/base")
    assert (again.exit_code, again.stdout) == (0, "")
    built = run([program("kubectl", *programs.KUBERNETES), "kustomize", tmp_path / "new/base"]).stdout
    assert by_name(built) == by_name(printed)


def test_someone_else_s_kustomization_is_not_overwritten(tmp_path):
    (tmp_path / "kustomization.yaml").write_text("resources: [mine.yaml]")
    result = ebb("resolve", *PREBUILT, "-o", tmp_path)
    assert result.exit_code == 1
    assert "was not written by `ebb resolve`" in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["resources: [mine.yaml]"]


@pytest.mark.parametrize(
    ("arguments", "registry", "message"),
    [
        (["resolve"], None, "--registry or KO_DOCKER_REPO"),
        (["resolve"], "ko.local", "ko.local is not a registry"),
        (["build", "--push"], None, "--registry or KO_DOCKER_REPO"),
        (["build", "functions", "driver"], None, "There is no image 'driver'"),
        (["build", "--base", "python:3.11"], None, "is not NAME=VALUE"),
        (["build", "--requirements", "lmeval=absent.txt"], None, "no requirements file absent.txt"),
        (["build", "--platform", "darwin/arm64"], None, "linux/amd64"),
    ],
)
def test_mistakes_are_named_before_anything_is_built(arguments, registry, message):
    result = ebb(*arguments, registry=registry)
    assert result.exit_code != 0
    assert message in result.stderr
    assert "Building" not in result.stderr
