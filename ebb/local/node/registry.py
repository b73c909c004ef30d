"""The registry behind `dev.local`. Serving the built-in images makes them work under any pull policy."""

import hashlib
import io
import json
import platform
import tarfile
from collections.abc import Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread

from ebb.local import addresses

MANIFEST = "application/vnd.oci.image.manifest.v1+json"
CONFIG = "application/vnd.oci.image.config.v1+json"
LAYER = "application/vnd.oci.image.layer.v1.tar"
ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


class Layer:
    """Files for an image. Missing parent directories are made, open to every user."""

    def __init__(self) -> None:
        self._buffer = io.BytesIO()
        self._archive = tarfile.TarFile(fileobj=self._buffer, mode="w")
        self._added = {"."}

    def directory(self, path: str, mode: int = 0o755, owner: int = 0) -> None:
        self._add(path, tarfile.DIRTYPE, mode, owner=owner)

    def file(self, path: str, content: bytes, mode: int = 0o644) -> None:
        self._add(path, tarfile.REGTYPE, mode, content=content)

    def link(self, path: str, target: str) -> None:
        self._add(path, tarfile.SYMTYPE, 0o777, target=target)

    def finish(self) -> bytes:
        self._archive.close()
        return self._buffer.getvalue()

    def _add(
        self, path: str, kind: bytes, mode: int, *, owner: int = 0, content: bytes = b"", target: str = ""
    ) -> None:
        name = path.lstrip("/")
        if name in self._added:
            return
        self.directory(str(PurePosixPath(name).parent))
        self._added.add(name)
        entry = tarfile.TarInfo(name)
        entry.type, entry.mode, entry.size, entry.linkname = kind, mode, len(content), target
        entry.uid = entry.gid = owner
        self._archive.addfile(entry, io.BytesIO(content))


class Registry:
    def __init__(self) -> None:
        self._answers: dict[str, tuple[str, bytes]] = {}

    def add(self, image: str, files: Layer, config: Mapping[str, object]) -> None:
        repository = f"/v2/{image.partition('/')[2]}"
        layer = self._store(f"{repository}/blobs", LAYER, files.finish())
        description = {
            "architecture": ARCHITECTURES.get(platform.machine(), platform.machine()),
            "os": "linux",
            "config": config,
            "rootfs": {"type": "layers", "diff_ids": [layer["digest"]]},
        }
        manifest = {
            "schemaVersion": 2,
            "mediaType": MANIFEST,
            "config": self._store(f"{repository}/blobs", CONFIG, json.dumps(description).encode()),
            "layers": [layer],
        }
        encoded = json.dumps(manifest).encode()
        self._store(f"{repository}/manifests", MANIFEST, encoded)
        self._answers[f"{repository}/manifests/latest"] = MANIFEST, encoded

    def serve(self) -> str:
        """Answer pulls in the background, and return the address to pull from."""
        answers = self._answers

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                answer = answers.get(self.path.partition("?")[0])
                media_type, content = answer or ("text/plain", b"")
                self.send_response(200 if answer else 404)
                self.send_header("Content-Type", media_type)
                self.send_header("Content-Length", str(len(content)))
                self.send_header("Docker-Content-Digest", _digest(content))
                self.end_headers()
                if self.command == "GET":
                    self.wfile.write(content)

            do_HEAD = do_GET

            def log_message(self, format: str, *args: object) -> None:
                pass

        server = ThreadingHTTPServer((addresses.NODE_LOOPBACK, 0), Handler)
        Thread(target=server.serve_forever, daemon=True).start()
        return f"http://{addresses.NODE_LOOPBACK}:{server.server_port}"

    def _store(self, collection: str, media_type: str, content: bytes) -> dict[str, object]:
        self._answers[f"{collection}/{_digest(content)}"] = media_type, content
        return {"mediaType": media_type, "digest": _digest(content), "size": len(content)}


def _digest(content: bytes) -> str:
    return "sha256:" + hashlib.sha256(content).hexdigest()
