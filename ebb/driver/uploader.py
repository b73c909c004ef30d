"""The driver's end of the line to the container that publishes the outputs.

The line is opened before the program starts, so that a broken uploader wastes no evaluation, and so that the
uploader ends with the driver however that ends.
"""

from __future__ import annotations

import json
import socket
import time
from pathlib import Path

from .outcome import Failure
from .outputs import File

START_SECONDS = 600  # its image may have to be pulled
UPLOAD_SECONDS = 3600


class Uploader:
    def __init__(self, socket_path: Path) -> None:
        give_up = time.monotonic() + START_SECONDS
        self._connection = socket.socket(socket.AF_UNIX)
        while self._connection.connect_ex(str(socket_path)) != 0:
            if time.monotonic() > give_up:
                raise Failure("UploadFailed", f"the uploading container was not up within {START_SECONDS} s")
            time.sleep(0.2)
        self._connection.settimeout(UPLOAD_SECONDS)

    def publish(self, files: list[File]) -> str:
        """The reference of the artifact."""
        request = json.dumps({file.name: str(file.path) for file in files})
        try:
            with self._connection:
                self._connection.sendall(request.encode() + b"\n")
                reply = json.loads(self._connection.makefile("rb").readline())
        except (OSError, ValueError):
            reply = {"error": "the uploading container gave no answer"}
        if "error" in reply:
            raise Failure(
                "UploadFailed", f"the outputs could not be pushed to the registry: {reply['error']}"
            )
        return str(reply["reference"])
