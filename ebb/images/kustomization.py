"""Manifests as a directory, for `kubectl apply -k` and Argo CD."""

from pathlib import Path

from ebb.core import apis
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.manifests import dump

_HEADER = "# Written by `ebb resolve`, which replaces this file. Put changes in an overlay.\n"
_INDEX, _CRDS, _RESOURCES = "kustomization.yaml", "crds.yaml", "ebb.yaml"


def check_writable(directory: Path) -> None:
    """Refuse to replace a file that someone else wrote."""
    for name in (_INDEX, _CRDS, _RESOURCES):
        file = directory / name
        if file.exists() and not file.read_text(errors="replace").startswith(_HEADER):
            raise EbbError(f"{file} was not written by `ebb resolve`. Choose another directory.")


def write(documents: list[Obj], directory: Path) -> None:
    """CRDs get a file of their own, so that a cluster which keeps upstream's can leave it out."""
    check_writable(directory)
    crds = list(filter(apis.CRD.describes, documents))
    index = {
        "apiVersion": "kustomize.config.k8s.io/v1beta1",
        "kind": "Kustomization",
        "resources": [_CRDS, _RESOURCES],
    }
    texts = {
        _CRDS: dump(crds),
        _RESOURCES: dump([document for document in documents if document not in crds]),
        _INDEX: dump([index]),
    }
    try:
        directory.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (directory / name).write_text(_HEADER + text)
    except OSError as error:
        raise EbbError(f"Could not write to {directory}: {error.strerror}") from error
