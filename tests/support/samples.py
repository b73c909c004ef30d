"""Manifests of our own in upstream's styles. Unlike upstream's samples, they are in every checkout."""

from pathlib import Path

from tests.support import manifest_files

ROOT = Path(__file__).resolve().parents[1] / "samples"
FOLDERS = ("lmevaljob", "trainjob", "mpijob", "pytorchjob", "modeltraining")


def read(path):
    """The objects of a file or a folder below the root."""
    found = [document.obj for document in manifest_files.read([ROOT / path])]
    assert found, path
    return found


def examples(folder):
    found = sorted((ROOT.parents[1] / "examples" / folder).glob("*.yaml"))
    assert found, folder
    return found
