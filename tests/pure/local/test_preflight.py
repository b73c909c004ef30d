import os
import platform
import subprocess

import pytest
from click.testing import CliRunner

from ebb.cli.main import main
from ebb.local import preflight


@pytest.fixture
def machine(monkeypatch):
    """An ordinary user's Debian with everything installed. Tests take things away."""
    installed = {*preflight.PACKAGES, "apt-get"}
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "release", lambda: "6.1.0-18-amd64")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(preflight, "find", lambda program: program in installed)
    return installed


def refusal(tmp_path, *options):
    result = CliRunner().invoke(main, ["up", *options], env={"EBB_HOME": str(tmp_path / "home")})
    assert result.exit_code == 1
    assert not (tmp_path / "home").exists()
    return result.output


def test_another_system_is_pointed_to_ebb_dev(machine, monkeypatch, tmp_path):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    output = refusal(tmp_path)
    assert "this is Darwin" in output and "ebb dev --context" in output


def test_kernel_versions_are_compared_as_numbers(machine, monkeypatch, tmp_path):
    monkeypatch.setattr(platform, "release", lambda: "5.4.0-150-generic")
    assert "Linux 5.12 or newer" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("options", "packages"),
    [([], "busybox-static slirp4netns uidmap"), (["--offline"], "busybox-static uidmap")],
)
def test_missing_programs_give_the_one_line_to_run(machine, tmp_path, options, packages):
    machine -= {"busybox", "slirp4netns", "newuidmap"}
    line = f"sudo apt-get update && sudo apt-get install -y --no-install-recommends {packages}\n"
    assert refusal(tmp_path, *options).endswith(line)


@pytest.mark.parametrize(
    ("complaint", "remedy"),
    [
        ("unshare: unshare failed: Operation not permitted", "Run as root"),
        ('unshare: no line matching user "ada" in /etc/subuid', "usermod --add-subuids"),
        ("unshare: unrecognized option '--map-auto'", "util-linux 2.38"),
    ],
)
def test_denied_namespaces_come_with_a_remedy(machine, monkeypatch, tmp_path, complaint, remedy):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 1, "", complaint))
    output = refusal(tmp_path)
    assert complaint in output and remedy in output


def test_down_without_a_cluster_touches_nothing(tmp_path):
    (tmp_path / "notes").write_text("mine")
    result = CliRunner().invoke(main, ["down"], env={"EBB_HOME": str(tmp_path)})
    assert (result.exit_code, result.output) == (0, f"There is no cluster in {tmp_path}.\n")
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]
