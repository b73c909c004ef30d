"""The Kubernetes API in plain JSON, with its status codes turned into Ebb's errors."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from urllib.parse import quote, urlencode

from ebb.core import apis, compact, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import Conflict, Denied, InternalServerError, Refused, TransientError
from ebb.core.objects import Obj
from ebb.core.snapshot import Selector
from ebb.kube.connection import MAX_ANSWER, Connection, TooLarge, Transport

JSON = "application/json"
MERGE_PATCH = "application/merge-patch+json"
APPLY_PATCH = "application/apply-patch+yaml"
METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1"  # the cells that kubectl shows, and metadata
PAGE = 500
SAFE_PAGE = 32  # so many objects fit one answer, however large they are
_PAGE_BYTES = 8 * 2**20
# The first page and the largest. One job makes these in numbers, and decoded they take 8 times their size.
_SMALL_PAGES = dict.fromkeys((apis.POD, apis.JOB), (8, 50))
_MALFORMED = (
    "failed to create typed patch object",
    "invalid resource name",
    "resource name may not be empty",
)
_NOT_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")

Query = Mapping[str, str | int | Sequence[str]]


@lru_cache(maxsize=256)
def path_of(ref: Ref, subresource: str = "") -> str:
    path = f"{ref.api.path(quote(ref.namespace, safe=''))}/{quote(ref.name, safe='')}"
    return f"{path}/{subresource}" if subresource else path


class Client:
    """Raises Conflict, TransientError or Refused; a read that is forbidden raises Denied."""

    def __init__(self, transport: Transport, namespace: str = "default") -> None:
        self.transport = transport
        self.namespace = namespace  # the kubeconfig context's

    @staticmethod
    def connect(kubeconfig: str | os.PathLike[str] | None = None, context: str | None = None) -> "Client":
        connection = Connection(kubeconfig, context)
        return Client(connection, connection.namespace)

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        query: Query | None = None,
        content_type: str = JSON,
        accept: str = JSON,
    ) -> Obj:
        data = None if body is None else _encode(body)
        headers = {"accept": accept} | ({"content-type": content_type} if data else {})
        return _decoded(self._send(method, _url(path, query), data, headers), method, path)

    def stream(self, path: str, query: Query | None = None, silence: float | None = None) -> Iterator[bytes]:
        """The lines of a watch or a log. Raises TransientError after `silence` idle seconds."""
        return _lines(self._chunks(path, query, silence))

    def log(self, pod: Obj, query: Query, silence: float) -> Iterator[bytes]:
        """In pieces as they arrive, however long a line is."""
        return self._chunks(path_of(apis.ref_of(pod), "log"), query, silence)

    def get(self, ref: Ref) -> Obj | None:
        return self._read(ref.api, path_of(ref)) if ref.name.strip(".") else None

    def each(
        self,
        api: Api,
        namespace: str = "",
        selector: Selector | str | None = None,
        metadata_only: bool = False,
        first: int = PAGE,
    ) -> Iterator[Obj]:
        """Objects a page at a time, so that memory does not grow with their number."""
        if selector and not isinstance(selector, str):
            selector = ",".join(key if value is None else f"{key}={value}" for key, value in selector.items())
        query = {"labelSelector": str(selector)} if selector else {}
        for page in self.pages(api, namespace, query, METADATA_ONLY if metadata_only else JSON, first):
            items = (page.pop("items", None) or [])[::-1]
            while items:  # so that this page is gone before the next is decoded
                item = items.pop()
                item.update(apiVersion=api.api_version, kind=api.kind)  # lists of built-in kinds omit these
                yield item

    def pages(self, api: Api, namespace: str, query: Query, accept: str, first: int = PAGE) -> Iterator[Obj]:
        """The first has `first` objects. Later ones have about 8 MiB, if their objects are of like size."""
        path, (limit, most) = api.path(quote(namespace, safe="")), _SMALL_PAGES.get(api, (first, PAGE))
        while True:
            try:
                answer = self._fetch(api, path, {"limit": limit, **query}, accept)
            except TooLarge:
                if limit <= SAFE_PAGE:
                    raise
                limit = SAFE_PAGE
                continue
            if answer is None:
                return
            yield (page := _decoded(answer, "GET", path))
            if not (token := objects.dig(page, "metadata", "continue")):
                return
            query, limit = {**query, "continue": token}, max(min(limit * _PAGE_BYTES // len(answer), most), 1)

    def events(self, about: Obj) -> list[Obj]:
        query = {"fieldSelector": f"involvedObject.uid={objects.uid(about)}"}
        pages = self.pages(apis.EVENT, objects.namespace(about), query, JSON)
        return [event for page in pages for event in page.get("items") or []]

    def list(self, api: Api, namespace: str = "", selector: Selector | str | None = None) -> list[Obj]:
        return list(compact.each(self.each(api, namespace, selector)))

    def serves(self, api: Api) -> bool:
        resources = objects.dig(self._read(None, api.root), "resources", default=[])
        return any(resource["name"] == api.plural for resource in resources)

    def exec(self, pod: Obj, container: str, command: Sequence[str], limit: int, stdin: bytes = b"") -> bytes:
        query: Query = {"container": container, "command": command, "stdout": "true", "stderr": "true"}
        query = {**query, "stdin": "true"} if stdin else query
        return self.transport.exec(_url(path_of(apis.ref_of(pod), "exec"), query), limit, stdin)

    def create(self, obj: Obj, dry_run: bool = False) -> Obj:
        ref = apis.ref_of(obj)
        return self.request(
            "POST", ref.api.path(quote(ref.namespace, safe="")), obj, _options("ebb", dry_run)
        )

    def apply(self, obj: Obj, manager: str = "ebb", dry_run: bool = False, subresource: str = "") -> Obj:
        query = _options(manager, dry_run) | {"force": "true"}
        return self.request("PATCH", path_of(apis.ref_of(obj), subresource), obj, query, APPLY_PATCH)

    def patch(self, ref: Ref, patch: Obj, subresource: str = "") -> Obj:
        return self.request("PATCH", path_of(ref, subresource), patch, content_type=MERGE_PATCH)

    def delete(self, ref: Ref, uid: str = "", propagation: str = "Background", version: str = "") -> None:
        """An object that is gone already is no error. One with another `uid` or `version` is a Conflict."""
        as_read = {key: value for key, value in (("uid", uid), ("resourceVersion", version)) if value}
        options = {"propagationPolicy": propagation} | ({"preconditions": as_read} if as_read else {})
        try:
            self.request("DELETE", path_of(ref), options)
        except Refused as refusal:
            if refusal.code != 404:
                raise

    def _chunks(self, path: str, query: Query | None, silence: float | None) -> Iterator[bytes]:
        status, chunks = self.transport.chunks(_url(path, query), silence)
        if status >= 300:
            _raise_for(status, b"".join(chunks))
        return chunks

    def _send(self, method: str, url: str, data: bytes | None, headers: Mapping[str, str]) -> bytes:
        status, answer = self.transport.send(method, url, data, headers)
        _raise_for(status, answer)
        return answer

    def _read(self, api: Api | None, path: str) -> Obj | None:
        return None if (answer := self._fetch(api, path)) is None else _decoded(answer, "GET", path)

    def _fetch(
        self, api: Api | None, path: str, query: Query | None = None, accept: str = JSON
    ) -> bytes | None:
        try:
            return self._send("GET", _url(path, query), None, {"accept": accept})
        except Refused as refusal:
            # Rights are checked first, and nobody has any for an API that is not installed.
            if refusal.code == 403 and (api is None or not api.group or self.serves(api)):
                raise Denied(str(refusal)) from None
            if refusal.code in (403, 404) or _is_impossible_name(refusal):
                return None
            raise


def _decoded(answer: bytes, method: str, path: str) -> Obj:
    try:
        decoded: Obj = json.loads(answer)
    except ValueError:
        raise TransientError(f"the answer to {method} {path} is not JSON") from None
    return decoded


def _lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    line = bytearray()
    for chunk in chunks:
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield bytes(line + end)
            line.clear()
        line += rest
        if len(line) > MAX_ANSWER:
            yield bytes(line)
            line.clear()
    if line:
        yield bytes(line)


def _encode(body: object) -> bytes:
    """An apply is parsed as YAML, which refuses JSON's surrogate pairs and some raw characters."""
    text = json.dumps(body, separators=(",", ":"), ensure_ascii=False)
    if not text.isascii() or "\x7f" in text:  # the search is slow
        text = _NOT_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return text.encode(errors="replace")


def _is_impossible_name(refusal: Refused) -> bool:
    return refusal.code == 400 and "may not" in str(refusal)


def _options(manager: str, dry_run: bool) -> dict[str, str]:
    return {"fieldManager": manager} | ({"dryRun": "All"} if dry_run else {})


def _url(path: str, query: Query | None) -> str:
    return f"{path}?{urlencode(query, doseq=True)}" if query else path


def _raise_for(status: int, answer: bytes) -> None:
    if status < 300:
        return
    try:
        message = str(json.loads(answer)["message"])
    except (ValueError, KeyError, TypeError):
        message = answer.decode(errors="replace").strip() or f"the API server answered {status}"
    message = objects.clip(message, 4096)
    if status in (409, 410):
        raise Conflict(message)
    # These come as a 500, though no retry fixes them, so they must be reported.
    if status == 500 and any(sign in message for sign in ("too large", "larger than max")):
        raise Refused(413, message)
    if status == 500 and any(sign in message for sign in _MALFORMED):
        raise Refused(400, message)
    if status == 500 and "webhook" in message:
        raise Refused(500, message)
    if status == 500:
        raise InternalServerError(message)
    if status == 401:
        raise TransientError(f"the API server does not accept these credentials: {message}")
    if status in (408, 429) or status >= 500:
        raise TransientError(message)
    raise Refused(status, message)
