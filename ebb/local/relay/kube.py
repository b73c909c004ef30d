"""Ebb's client, as the relay uses it: every call waits in a thread of its own."""

import asyncio
import base64
import copy
import json
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple, TypeVar

import urllib3

from ebb.core import apis, objects
from ebb.core.errors import Conflict, EbbError, Refused, TransientError
from ebb.core.objects import Obj
from ebb.install import resources
from ebb.kube import access, kubeconfig
from ebb.kube.client import Client, path_of
from ebb.kube.connection import Connection

T = TypeVar("T")
log = logging.getLogger("relay")

_SUBSCRIBER = urllib3.Timeout(connect=5, read=60)
_WATCH_SECONDS = 300


class Account(NamedTuple):
    namespace: str
    name: str


class Token(NamedTuple):
    text: str
    renew_at: float  # by the wall clock, which runs on while a laptop sleeps


class Change(NamedTuple):
    type: str  # ADDED, MODIFIED or DELETED
    obj: Obj
    line: bytes

    def encoded(self) -> bytes:
        """The object's JSON, cut from the watch's line to spare encoding it again."""
        head = b'{"type":"%b","object":' % self.type.encode()
        return self.line[len(head) : -1] if self.line.startswith(head) else json.dumps(self.obj).encode()


class Kube:
    def __init__(self, configuration: Any, identity: access.Access | None = None) -> None:
        self._config = configuration
        self._connection = Connection(identity or kubeconfig.access(configuration, ""))
        self._client = Client(self._connection)
        self.server = self._connection.host

    def acting_as(self, account: Account) -> "Kube":
        """It asks for a token for each call, which suits its few and long ones."""
        config = copy.copy(self._config)
        config.cert_file = config.key_file = None  # the user's certificate would win over the token
        anonymous = kubeconfig.access(config, "")
        return Kube(config, replace(anonymous, authorization=lambda: f"Bearer {self._token(account).text}"))

    async def read(self, path: str, query: Mapping[str, str]) -> Obj:
        return await _in_thread(self._client.request, "GET", path, None, query)

    async def post(
        self, path: str, headers: Mapping[str, str], body: bytes
    ) -> tuple[int, Mapping[str, str], bytes]:
        return await _in_thread(self._connection.exchange, "POST", path, body, headers, _SUBSCRIBER)

    async def watch(self, path: str, version: str, selector: str = "") -> AsyncIterator[Change]:
        """Changes after `version`, across cut connections. Raises Refused once it cannot go on from there."""
        query = {"watch": "1", "allowWatchBookmarks": "1", "timeoutSeconds": str(_WATCH_SECONDS)}
        while True:
            query |= {"labelSelector": selector, "resourceVersion": version}
            try:
                lines = await _in_thread(self._client.stream, path, query, _WATCH_SECONDS + 30)
                async for line in _each(lines):
                    entry = json.loads(line)
                    if entry["type"] == "ERROR":
                        raise Refused(entry["object"].get("code", 0), entry["object"].get("message", ""))
                    version = objects.version(entry["object"])
                    if entry["type"] != "BOOKMARK":
                        yield Change(entry["type"], entry["object"], line)
            except Conflict as error:
                raise Refused(410, str(error)) from None
            except (TransientError, ValueError) as error:  # the latter is a line that was cut off
                log.debug("%s", error)
            await asyncio.sleep(0.5)

    async def report(self, obj: Obj, trouble: str = "", message: str = "", **status: object) -> None:
        """Write the Ready condition, false if there is `trouble`. A failure is only logged."""
        ready = {"type": "Ready", "status": str(not trouble), "reason": trouble, "message": message}
        status |= {
            "conditions": [ready | {"lastTransitionTime": objects.timestamp(datetime.now(UTC))}],
            "observedGeneration": obj["metadata"]["generation"],
        }
        try:
            await _in_thread(self._client.patch, resources.ref_of(obj), {"status": status}, "status")
        except EbbError as error:
            log.debug("The status of %s was not written: %s", objects.title(obj), error)

    async def issue_token(self, account: Account) -> Token:
        return await _in_thread(self._token, account)

    def _token(self, account: Account) -> Token:
        path = path_of(apis.Ref(apis.SERVICE_ACCOUNT, *account), "token")
        answer = self._client.request("POST", path, {"spec": {"expirationSeconds": 3600}})
        return Token(answer["status"]["token"], time.time() + 0.8 * answer["spec"]["expirationSeconds"])

    def write_credentials(self, token: Token, folder: Path) -> dict[str, str]:
        """The files and the environment of a pod. A server that no pod could reach so needs a kubeconfig."""
        config, url = self._config, urllib3.util.parse_url(self.server)
        authority = Path(config.ssl_ca_cert).read_bytes() if config.ssl_ca_cert else b""
        cluster = {
            "insecure-skip-tls-verify": not config.verify_ssl or None,
            "tls-server-name": config.tls_server_name,
            "proxy-url": config.proxy,
        }
        if authority and url.scheme == "https" and not url.path and not any(cluster.values()):
            (folder / "token").write_text(token.text)
            (folder / "ca.crt").write_bytes(authority)
            (folder / "namespace").write_text(resources.NAMESPACE)
            return {
                access.ACCOUNT_VARIABLE: str(folder),
                "KUBERNETES_SERVICE_HOST": str(url.host).strip("[]"),
                "KUBERNETES_SERVICE_PORT": str(url.port or 443),
                "KUBECONFIG": "",
            }
        cluster |= {
            "server": self.server,
            "certificate-authority-data": base64.b64encode(authority).decode() or None,
        }
        document = {
            "current-context": "ebb",
            "clusters": [{"name": "ebb", "cluster": objects.without_nulls(cluster)}],
            "users": [{"name": "ebb", "user": {"token": token.text}}],
            "contexts": [{"name": "ebb", "context": {"cluster": "ebb", "user": "ebb"}}],
        }
        (folder / "kubeconfig").write_text(json.dumps(document))
        return {"KUBECONFIG": str(folder / "kubeconfig")}


async def _each(lines: Iterator[bytes]) -> AsyncIterator[bytes]:
    """One thread reads them all. It ends with the next line after they are no longer wanted."""
    loop, queue, is_wanted = asyncio.get_running_loop(), asyncio.Queue[bytes | None](), True

    def read() -> None:
        for line in takewhile(lambda _: is_wanted, lines):
            loop.call_soon_threadsafe(queue.put_nowait, line)

    reading = asyncio.ensure_future(_in_thread(read))
    reading.add_done_callback(lambda _: queue.put_nowait(None))
    try:
        while (line := await queue.get()) is not None:
            yield line
        await reading
    finally:
        is_wanted = False
        reading.cancel()


async def _in_thread(call: Callable[..., T], *arguments: object) -> T:
    """Not `asyncio.to_thread`: watches would use up its pool, and hold up the relay's exit."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(call(*arguments))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
