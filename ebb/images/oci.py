"""Images on disk, as OCI image layouts: the form that crane pulls into and pushes from."""

import copy
import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ebb.images import store
from ebb.images.layers import Layer

_MANIFEST = "application/vnd.oci.image.manifest.v1+json"
_CONFIG = "application/vnd.oci.image.config.v1+json"
_LAYER = "application/vnd.oci.image.layer.v1.tar+gzip"
_DOCKER_LAYER = "application/vnd.docker.image.rootfs.diff.tar.gzip"


@dataclass(frozen=True)
class Image:
    """A layout that holds one image."""

    directory: Path

    @property
    def digest(self) -> str:
        return str(json.loads((self.directory / "index.json").read_bytes())["manifests"][0]["digest"])

    @property
    def manifest(self) -> Any:
        return json.loads(self.blob(self.digest).read_bytes())

    @property
    def config(self) -> Any:
        return json.loads(self.blob(self.manifest["config"]["digest"]).read_bytes())

    @property
    def env(self) -> dict[str, str]:
        entries = self.config.get("config", {}).get("Env") or []
        return {name: value for name, _, value in (entry.partition("=") for entry in entries)}

    def blob(self, digest: str) -> Path:
        return self.directory / "blobs" / digest.replace(":", "/")


def extend(base: Image, layers: list[Layer], settings: Mapping[str, Any]) -> Image:
    """The base with more layers and other container settings. No clock is read, so the digest repeats."""
    config = copy.deepcopy(base.config)
    config["config"] = {**config.get("config", {}), **settings}
    config["rootfs"]["diff_ids"] += [layer.diff_id for layer in layers]
    if config.get("history"):
        config["history"] += [{"created_by": f"ebb build: {layer.purpose}"} for layer in layers]

    def write(directory: Path) -> None:
        image = Image(directory)
        (directory / "blobs" / "sha256").mkdir(parents=True)
        descriptors = []
        for old in base.manifest["layers"]:
            media_type = _LAYER if old["mediaType"] == _DOCKER_LAYER else old["mediaType"]
            descriptors.append(_add_file(image, base.blob(old["digest"]), old["digest"], media_type))
        descriptors += [_add_file(image, layer.file, layer.digest, _LAYER) for layer in layers]
        manifest = {
            "schemaVersion": 2,
            "mediaType": _MANIFEST,
            "config": _add_json(image, config, _CONFIG),
            "layers": descriptors,
        }
        index = {"schemaVersion": 2, "manifests": [_add_json(image, manifest, _MANIFEST)]}
        (directory / "index.json").write_bytes(_canonical(index))
        (directory / "oci-layout").write_bytes(_canonical({"imageLayoutVersion": "1.0.0"}))

    inputs = [base.digest, _canonical(config).decode(), *(layer.digest for layer in layers)]
    return Image(store.cached("image", inputs, write))


def _canonical(document: object) -> bytes:
    return json.dumps(document, sort_keys=True, separators=(",", ":")).encode()


def _add_json(image: Image, document: object, media_type: str) -> dict[str, object]:
    data = _canonical(document)
    digest = "sha256:" + hashlib.sha256(data).hexdigest()
    image.blob(digest).write_bytes(data)
    return {"mediaType": media_type, "digest": digest, "size": len(data)}


def _add_file(image: Image, file: Path, digest: str, media_type: str) -> dict[str, object]:
    if not image.blob(digest).exists():  # an image may hold the same layer twice
        try:
            os.link(file, image.blob(digest))
        except OSError:
            shutil.copyfile(file, image.blob(digest))
    return {"mediaType": media_type, "digest": digest, "size": file.stat().st_size}
