"""The relay's own access to the API server: it holds many watches, so it is asynchronous."""

import asyncio
import base64
import json
import logging
import ssl
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import aiohttp
from kubernetes import client, config

from ebb import apis, objects
from ebb.errors import EbbError, Passing, Refused
from ebb.install import resources
from ebb.kube.client import MERGE_PATCH, path_of
from ebb.objects import Obj

log = logging.getLogger("relay")

_CALL = aiohttp.ClientTimeout(total=60)
_WATCH_SECONDS = 300
_WATCH = aiohttp.ClientTimeout(connect=30, sock_read=_WATCH_SECONDS + 30)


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
    """Acts as the kubeconfig's user, or as the ServiceAccount that a call names."""

    def __init__(self, session: aiohttp.ClientSession, kubeconfig: Path | None, context: str | None) -> None:
        self._session = session
        self._config = client.Configuration()
        try:
            config.load_kube_config(kubeconfig and str(kubeconfig), context, self._config)
        except (config.ConfigException, OSError) as error:
            raise EbbError(f"Cannot load the kubeconfig: {error}") from error
        self.server: str = self._config.host
        self._user_tls, self._account_tls = self._new_tls(), self._new_tls()
        if self._config.cert_file:
            self._user_tls.load_cert_chain(self._config.cert_file, self._config.key_file)
        self._tokens: dict[Account, Token] = {}

    def _new_tls(self) -> ssl.SSLContext:
        tls = ssl.create_default_context(cafile=self._config.ssl_ca_cert)
        if not self._config.verify_ssl:
            tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        return tls

    @asynccontextmanager
    async def open(
        self,
        method: str,
        path: str,
        *,
        query: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
        account: Account | None = None,
        timeout: aiohttp.ClientTimeout = _CALL,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        headers = dict(headers or {})
        if account:
            headers["Authorization"] = f"Bearer {await self._cached_token(account)}"
        elif bearer := objects.dig(self._config.auth_settings(), "BearerToken", "value"):
            headers["Authorization"] = bearer
        try:
            async with self._session.request(
                method,
                self.server + path,
                params=query,
                headers=headers,
                data=body,
                ssl=self._account_tls if account else self._user_tls,
                server_hostname=self._config.tls_server_name,
                proxy=self._config.proxy,
                timeout=timeout,
                allow_redirects=False,
            ) as response:
                if account and response.status == 401:  # the account was made anew
                    self._tokens.pop(account, None)
                yield response
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Passing(f"{method} {path}: {error or 'timed out'}") from error

    async def read(self, path: str, query: Mapping[str, str], account: Account | None = None) -> Obj:
        async with self.open("GET", path, query=query, account=account) as response:
            return await _answer(response)

    async def _write(self, method: str, path: str, body: Obj, content_type: str) -> Obj:
        headers = {"Content-Type": content_type}
        async with self.open(method, path, headers=headers, body=json.dumps(body).encode()) as response:
            return await _answer(response)

    async def watch(
        self, path: str, version: str, selector: str = "", account: Account | None = None
    ) -> AsyncIterator[Change]:
        """Changes after `version`, across cut connections. Raises Refused once it cannot go on from there."""
        query = {"watch": "1", "allowWatchBookmarks": "1", "timeoutSeconds": str(_WATCH_SECONDS)}
        while True:
            query |= {"labelSelector": selector, "resourceVersion": version}
            try:
                async with self.open("GET", path, query=query, account=account, timeout=_WATCH) as response:
                    if response.status != 200:
                        await _answer(response)
                    async for line in _lines(response):
                        entry = json.loads(line)
                        if entry["type"] == "ERROR":
                            raise Refused(entry["object"].get("code", 0), entry["object"].get("message", ""))
                        version = objects.version(entry["object"])
                        if entry["type"] != "BOOKMARK":
                            yield Change(entry["type"], entry["object"], line)
            except Passing as error:
                log.debug("%s", error)
            await asyncio.sleep(0.5)

    async def report(self, obj: Obj, trouble: str = "", message: str = "", **status: object) -> None:
        """Write the Ready condition, false if there is `trouble`. A failure is only logged."""
        ready = {"type": "Ready", "status": str(not trouble), "reason": trouble, "message": message}
        status |= {
            "conditions": [ready | {"lastTransitionTime": objects.timestamp(datetime.now(UTC))}],
            "observedGeneration": obj["metadata"]["generation"],
        }
        path = path_of(resources.ref_of(obj), "status")
        try:
            await self._write("PATCH", path, {"status": status}, MERGE_PATCH)
        except EbbError as error:
            log.debug("The status of %s was not written: %s", objects.title(obj), error)

    async def issue_token(self, account: Account) -> Token:
        path = f"{apis.SERVICE_ACCOUNT.path(account.namespace)}/{account.name}/token"
        answer = await self._write("POST", path, {"spec": {"expirationSeconds": 3600}}, "application/json")
        return Token(answer["status"]["token"], time.time() + 0.8 * answer["spec"]["expirationSeconds"])

    async def _cached_token(self, account: Account) -> str:
        token = self._tokens.get(account)
        if token is None or token.renew_at < time.time():
            token = self._tokens[account] = await self.issue_token(account)
        return token.text

    def kubeconfig_for(self, token: Token) -> str:
        authority = self._config.ssl_ca_cert and Path(self._config.ssl_ca_cert).read_bytes()
        cluster = {
            "server": self.server,
            "certificate-authority-data": authority and base64.b64encode(authority).decode(),
            "insecure-skip-tls-verify": not self._config.verify_ssl or None,
            "tls-server-name": self._config.tls_server_name,
            "proxy-url": self._config.proxy,
        }
        document = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "ebb",
            "clusters": [{"name": "ebb", "cluster": objects.without_nulls(cluster)}],
            "users": [{"name": "ebb", "user": {"token": token.text}}],
            "contexts": [{"name": "ebb", "context": {"cluster": "ebb", "user": "ebb"}}],
        }
        return json.dumps(document)


async def _answer(response: aiohttp.ClientResponse) -> Obj:
    text = await response.text()
    if response.status == 429 or response.status >= 500:
        raise Passing(f"{response.url.path}: {response.status} {response.reason}")
    if response.status >= 300:
        message = json.loads(text).get("message") if text.startswith("{") else text.strip()
        raise Refused(response.status, f"{response.url.path}: {message}")
    answer: Obj = json.loads(text)
    return answer


async def _lines(response: aiohttp.ClientResponse) -> AsyncIterator[bytes]:
    """aiohttp's own reader of lines gives up on one as long as a large object."""
    rest = b""
    async for chunk in response.content.iter_any():
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            yield line
