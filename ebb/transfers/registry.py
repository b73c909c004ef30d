"""Just enough of the OCI distribution protocol to push files.

oras-py reads each file into memory, sets no time-out, and retries a wrong password for two minutes.
"""

import functools
import hashlib
import io
import json
import re
import ssl
import time
from collections.abc import Callable
from http.cookiejar import DefaultCookiePolicy
from typing import IO, Any, ParamSpec, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter

from ebb.core.errors import EbbError, TransientError
from ebb.core.objects import Obj
from ebb.transfers.logins import Login

MANIFEST = "application/vnd.oci.image.manifest.v1+json"
INDEX = "application/vnd.oci.image.index.v1+json"
PATIENCE = 120  # seconds from a step's first failure: a registry's restart
_MANIFESTS = (
    MANIFEST,
    INDEX,
    "application/vnd.docker.distribution.manifest.v2+json",
    "application/vnd.docker.distribution.manifest.list.v2+json",
)
_TIMEOUT = (15, 300)
_P = ParamSpec("_P")
_T = TypeVar("_T")


class NotFound(EbbError):
    pass


class _Busy(TransientError):
    retry_after = 0


def _retried(step: Callable[_P, _T]) -> Callable[_P, _T]:
    """Whole steps, not requests: a registry may drop an upload that broke off."""

    @functools.wraps(step)
    def run(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        give_up, pause = 0.0, 0.25
        while True:
            try:
                return step(*args, **kwargs)
            except _Busy as error:
                give_up = give_up or time.monotonic() + PATIENCE
                pause = max(min(2 * pause, 15), error.retry_after)
                if time.monotonic() + pause > give_up:
                    raise
                print(f"{error}; trying again in {pause:g} s", flush=True)
                time.sleep(pause)

    return run


class _Adapter(HTTPAdapter):
    """Trusts what Docker does. Python 3.13's default context refuses many a private authority."""

    def __init__(self) -> None:
        super().__init__()
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._tls.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        return host, (pool | {"ssl_context": self._tls} if verify else pool)


class Repository:
    """`verify` is a file of certificates, or False to accept any."""

    def __init__(self, origin: str, name: str, login: Login | None, verify: str | bool) -> None:
        self._origin = origin
        self._name = name
        self._login = (login.username.encode(), login.password.encode()) if login else None
        self._identity_token = login.identity_token if login else ""
        self._verify = verify
        self._credentials: dict[str, Any] = {}
        self._session = requests.Session()
        self._session.mount("https://", _Adapter())
        # Harbor takes a client that returns its cookie for a browser, and wants a CSRF token.
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))

    def push_blob(self, content: io.BytesIO | io.BufferedReader, media_type: str) -> Obj:
        """Its descriptor."""
        digest = f"sha256:{hashlib.file_digest(content, 'sha256').hexdigest()}"
        size = content.seek(0, io.SEEK_END)
        self._upload(digest, content if size else None)  # requests would send an empty file in chunks
        return {"mediaType": media_type, "digest": digest, "size": size}

    @_retried
    def push_manifest(self, tag: str, manifest: Obj) -> str:
        """Its digest."""
        data = json.dumps(manifest).encode()
        descriptor = _descriptor(MANIFEST, data)
        stored = self._request(
            "PUT", self._url(f"manifests/{tag}"), io.BytesIO(data), {"Content-Type": MANIFEST}
        )
        if "subject" in manifest and "OCI-Subject" not in stored.headers:
            self._refer(manifest["subject"], descriptor | {"artifactType": manifest["artifactType"]})
        return str(descriptor["digest"])

    @_retried
    def describe(self, reference: str) -> Obj:
        """The descriptor of a manifest, by tag or digest."""
        found = self._manifest(reference)
        return _descriptor(found.headers.get("Content-Type", MANIFEST), found.content)

    @_retried
    def _upload(self, digest: str, body: IO[bytes] | None) -> None:
        opened = self._request("POST", self._url("blobs/uploads/"))
        location = urljoin(opened.url, opened.headers.get("Location", ""))
        location += f"{'&' if '?' in location else '?'}digest={digest}"
        self._request("PUT", location, body, {"Content-Type": "application/octet-stream"})

    def _refer(self, subject: Obj, referrer: Obj) -> None:
        """A registry with no referrers API leaves the list to clients, under a tag named for the subject."""
        tag, headers = subject["digest"].replace(":", "-"), {"Content-Type": INDEX}
        try:
            found = self._manifest(tag)
            index = found.json()
            if any(entry["digest"] == referrer["digest"] for entry in index["manifests"]):
                return
            if "ETag" in found.headers:
                headers["If-Match"] = found.headers["ETag"]
        except NotFound:
            index = {"schemaVersion": 2, "mediaType": INDEX, "manifests": []}
        except (ValueError, KeyError, TypeError):
            raise EbbError(f"the tag {tag} is not a list of the subject's referrers") from None
        index["manifests"].append(referrer)
        self._request("PUT", self._url(f"manifests/{tag}"), io.BytesIO(json.dumps(index).encode()), headers)

    def _manifest(self, reference: str) -> requests.Response:
        return self._request(
            "GET", self._url(f"manifests/{reference}"), None, {"Accept": ",".join(_MANIFESTS)}
        )

    def _url(self, path: str) -> str:
        return f"{self._origin}/v2/{self._name}/{path}"

    def _request(
        self, method: str, url: str, body: IO[bytes] | None = None, headers: dict[str, str] | None = None
    ) -> requests.Response:
        home, target = urlsplit(self._origin), urlsplit(url)  # an upload may be sent elsewhere
        default = ":443" if home.scheme == "https" else ":80"
        at_home = target.netloc.lower().removesuffix(default) == home.netloc.lower().removesuffix(default)
        if at_home and home.scheme == "https":  # behind a proxy, a registry may think that it has no TLS
            url = target._replace(scheme="https").geturl()

        def send() -> requests.Response:
            if body:
                body.seek(0)
            credentials = self._credentials if at_home else {}
            all_headers = (headers or {}) | credentials.get("headers", {})
            return self._send(method, url, data=body, headers=all_headers, auth=credentials.get("auth"))

        response = send()
        if response.status_code == 401 and at_home:
            self._credentials = self._answer(response.headers.get("WWW-Authenticate", ""))
            response = send()
        return _checked(response)

    def _answer(self, challenge: str) -> dict[str, Any]:
        if not challenge.lower().startswith("bearer"):
            return {"auth": self._login}
        terms = dict(re.findall(r'(\w+)="([^"]*)"', challenge))
        realm = terms.get("realm", "")
        requested = {"service": terms.get("service"), "scope": f"repository:{self._name}:pull,push"}
        if self._identity_token:
            grant = {"grant_type": "refresh_token", "refresh_token": self._identity_token, "client_id": "ebb"}
            granted = _checked(self._send("POST", realm, data=requested | grant))
        else:
            granted = _checked(self._send("GET", realm, params=requested, auth=self._login))
        try:
            token = granted.json().get("token") or granted.json()["access_token"]
        except (ValueError, KeyError, AttributeError):
            raise EbbError("the registry's token service gave no token") from None
        return {"headers": {"Authorization": f"Bearer {token}"}}

    def _send(self, method: str, url: str, **options: Any) -> requests.Response:
        try:
            return self._session.request(method, url, timeout=_TIMEOUT, verify=self._verify, **options)
        except requests.RequestException as error:
            cause: BaseException = error
            while cause.__context__:
                cause = cause.__context__
            is_lasting = isinstance(error, ValueError) or isinstance(cause, ssl.SSLCertVerificationError)
            raise (EbbError if is_lasting else _Busy)(
                f"cannot reach {urlsplit(url).netloc}: {cause}"
            ) from None


def _descriptor(media_type: str, data: bytes) -> Obj:
    return {
        "mediaType": media_type,
        "digest": f"sha256:{hashlib.sha256(data).hexdigest()}",
        "size": len(data),
    }


def _checked(response: requests.Response) -> requests.Response:
    if response.ok:
        return response
    try:
        detail = "; ".join(str(error["message"]) for error in response.json()["errors"])
    except (ValueError, KeyError, TypeError):
        detail = response.reason
    status = response.status_code
    message = f"{urlsplit(response.url).path} was answered with {status}: {detail[:300]}"
    is_forgotten = status == 404 and "BLOB_UPLOAD_" in response.text  # it restarted after the upload began
    if status in (408, 412, 429, 500, 502, 503, 504) or is_forgotten:
        busy, asked = _Busy(message), response.headers.get("Retry-After", "")
        busy.retry_after = int(asked) if asked.isdecimal() else 0
        raise busy
    raise (NotFound if status == 404 else EbbError)(message)
