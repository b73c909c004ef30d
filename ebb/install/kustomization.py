"""Reads the little of kustomize that eventing/ uses, so that installing needs no other program.

A test holds the result equal to kustomize's own.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import yaml

from ebb.core import objects
from ebb.core.objects import Obj


def build(directory: Path, components: Iterable[Path] = ()) -> list[Obj]:
    documents: list[Obj] = []
    for layer in (directory, *components):
        _add_layer(documents, layer)
    return documents


def _read(path: Path) -> list[Obj]:
    return list(json.loads(_as_json(path.read_text(encoding="utf-8"))))


@cache
def _as_json(text: str) -> str:
    """One command builds several times, and each build changes its documents."""
    return json.dumps(list(yaml.load_all(text, Loader=yaml.CSafeLoader)))


def _add_layer(documents: list[Obj], directory: Path) -> None:
    (kustomization,) = _read(directory / "kustomization.yaml")
    for name in kustomization.get("resources", []):
        path = directory / name
        documents += build(path) if path.is_dir() else _read(path)
    for entry in kustomization.get("labels", []):
        for document in documents:
            document["metadata"].setdefault("labels", {}).update(entry["pairs"])
    for patch in kustomization.get("patches", []):
        title = "{kind}/{name}".format(**patch["target"])
        (role,) = (document for document in documents if objects.title(document) == title)
        for operation in yaml.safe_load(patch["patch"]):
            if (operation["op"], operation["path"]) != ("add", "/rules/-"):
                raise ValueError(f"{directory}: a patch may only append a rule")
            role["rules"].append(operation["value"])
