"""What `dev.local/host` shows of the machine."""

import shutil
import subprocess
import sys

import pytest

from ebb.core import paths
from ebb.local.node import exposure, images

FILES = {
    "project/.venv/pyvenv.cfg": True,
    "project/.venv/bin/python": True,
    "project/.venv/lib/python3/site-packages/library.py": True,
    "project/.venv/pip.conf": False,
    "project/package/__init__.py": True,
    "project/module.py": True,
    "project/namespace/package/__init__.py": True,
    "project/namespace/notes.txt": False,
    "project/.git/config": False,
    "project/.env": False,
    "project/data/private.csv": False,
    "state/kubeconfig": False,
}


def is_shown(plan, path):
    return next((plan[place] for place in (path, *path.parents) if place in plan), False)


@pytest.mark.parametrize("below_usr", [False, True])
def test_of_an_editable_project_only_what_can_be_imported_is_shown(tmp_path, monkeypatch, below_usr):
    tmp_path.chmod(0o755)
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    project = tmp_path / "project"
    monkeypatch.setattr(sys, "prefix", str(project / ".venv"))
    monkeypatch.setattr(
        exposure, "import_path", lambda: [project / ".venv/lib/python3/site-packages", project]
    )
    monkeypatch.setattr(exposure, "SYSTEM", [tmp_path] if below_usr else [])
    plan = exposure.plan(tmp_path / "state")
    assert {name: is_shown(plan, tmp_path / name) for name in FILES} == FILES


def test_pythonpath_and_the_rest_of_ebbs_checkout_are_not_shown(tmp_path, monkeypatch):
    (tmp_path / "module.py").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    plan = exposure.plan(tmp_path / "state")
    assert is_shown(plan, paths.PACKAGE / "steps")
    for path in (tmp_path / "module.py", paths.PACKAGE.parent / ".git", paths.PACKAGE.parent / "benchmarks"):
        assert not is_shown(plan, path)


@pytest.mark.skipif(not shutil.which("busybox"), reason="the local cluster needs busybox")
@pytest.mark.parametrize("name", ["my package", "my module.py"])
def test_a_folder_and_a_single_file_both_get_a_place_in_the_container(tmp_path, name):
    project, root = tmp_path / "project", tmp_path / "root"
    (project / "my package").mkdir(parents=True)
    (project / "my module.py").touch()
    root.mkdir()
    subprocess.run(["sh", "-ec", images.make_mount_point(project / name)], cwd=root, check=True)
    made = root / (project / name).relative_to("/")
    assert made.exists() and made.is_dir() == (project / name).is_dir()
