"""The client modes. Exit status 0 means that the whole answer was printed."""

from __future__ import annotations

import socket
import sys
import time

DEADLINE = 8.0
START_UP = 2.0  # a container counts as running a moment before its driver listens


def call(socket_path: str, method: str, path: str, quiet: bool = False) -> int:
    try:
        body = _exchange(socket_path, f"{method} {path} HTTP/1.0\r\n\r\n".encode())
    except (OSError, ValueError) as error:
        print(f"driver: no answer on {socket_path}: {error}", file=sys.stderr)
        return 1
    if not quiet:
        sys.stdout.buffer.write(body)
        sys.stdout.buffer.flush()
    return 0


def _exchange(socket_path: str, request: bytes) -> bytes:
    with _connect(socket_path) as connection:
        connection.sendall(request)
        response = connection.makefile("rb").read()
    head, _, body = response.partition(b"\r\n\r\n")
    lines = head.decode("latin-1").split("\r\n")
    if lines[0].split()[1:2] != ["200"]:
        raise ValueError(lines[0] or "the connection was closed")
    if f"Content-Length: {len(body)}" not in lines:
        raise ValueError("the answer was cut off")
    return body


def _connect(socket_path: str) -> socket.socket:
    give_up = time.monotonic() + START_UP
    while True:
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(DEADLINE)
        try:
            connection.connect(socket_path)
            return connection
        except OSError:
            connection.close()
            if time.monotonic() > give_up:
                raise
            time.sleep(0.05)
