"""S3, Google Cloud Storage and Azure Blob behind one interface. Every transfer streams.

A URL is `s3://bucket/key`, `gs://bucket/key` or `az://container/key`; its key is plain text, not encoded.

| Store | Options |
| all   | `endpoint`, `ca` (PEM), `verify` ("false" accepts any), `retry_seconds`, `timeout_seconds` |
| s3    | `region`; `access_key_id`, `secret_access_key`, `session_token`; or `role` and `token_file` |
| gs    | `service_account_key` (JSON) |
| az    | `sas_url` |

Requests without credentials go unsigned. No metadata service is ever asked, so nobody borrows the identity
of the node or of Ebb.
"""

import html
import itertools
import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from ebb.core.errors import EbbError

Options = Mapping[str, str]

PART_SIZE = 16 * 2**20  # S3 takes 10,000 parts, so an object may have 156 GiB
_READ_SIZE = 2**20
_SECRET_OPTIONS = ("access_key_id", "secret_access_key", "session_token", "service_account_key", "sas_url")
_AMBIENT = ("AWS_", "GOOGLE_", "AZURE_", "SERVICE_ACCOUNT")
_ENVIRONMENT_LOCK = threading.Lock()
_UNUSED = "unused"  # a store with no credential at all would fall back on the metadata service


class StorageError(EbbError):
    """Its message holds no credential."""


class NotFound(StorageError):
    pass


class Denied(StorageError):
    pass


def upload(url: str, options: Options, chunks: Iterable[bytes]) -> None:
    bucket, key = locate(url, options)
    bucket.upload(key, chunks)


def download(url: str, options: Options) -> Iterator[bytes]:
    bucket, key = locate(url, options)
    return bucket.download(key)


def locate(url: str, options: Options) -> tuple["Bucket", str]:
    parts = re.fullmatch(r"(s3|gs|az)://([\w.-]+)(?:/(.*))?", url, re.DOTALL)
    if not parts:
        raise StorageError("a storage URL is s3://BUCKET/KEY, gs://BUCKET/KEY or az://CONTAINER/KEY")
    return Bucket(parts[1], parts[2], options), parts[3] or ""


class Bucket:
    def __init__(self, scheme: str, name: str, options: Options) -> None:
        self.url = f"{scheme}://{name}"
        self._options = {key: value for key, value in options.items() if value}
        with self._explained("open", ""):
            self._store = _open(scheme, name, self._options)

    def upload(self, key: str, chunks: Iterable[bytes], metadata: Mapping[str, str] | None = None) -> None:
        """Store all of the content or nothing. An error that `chunks` raises comes out as it is."""
        failures: list[Exception] = []

        def watched(rest: Iterator[bytes]) -> Iterator[bytes]:
            try:
                yield from rest
            except Exception as error:
                failures.append(error)
                raise

        rest = iter(chunks)
        start = bytearray()
        while len(start) <= PART_SIZE and (chunk := next(rest, None)) is not None:
            start += chunk
        # One request is cheaper than three, and an empty object cannot be made of parts.
        in_parts = len(start) > PART_SIZE
        content = itertools.chain([start], watched(rest)) if in_parts else start
        try:
            with self._explained("write", key):
                parts = {"use_multipart": in_parts, "chunk_size": PART_SIZE, "max_concurrency": 2}
                self._store.put(key, content, attributes=metadata, **parts)
        except StorageError:
            if failures:
                raise failures[0] from None
            raise

    def download(self, key: str) -> Iterator[bytes]:
        """obstore counts `retry_seconds` from a download's start, so a longer one is resumed here."""
        done = start = 0
        rest: dict[str, Any] = {}
        while True:
            try:
                with self._explained("read", key):
                    answer = self._store.get(key, options=rest)
                    version = answer.meta["e_tag"]
                    for chunk in answer.stream(min_chunk_size=_READ_SIZE):
                        done += len(chunk)
                        yield bytes(chunk)
                return
            except StorageError:
                if done == start or not version:
                    raise
            start, rest = done, {"range": {"offset": done}, "if_match": version}

    def size(self, key: str) -> int | None:
        """None if there is no such object."""
        try:
            with self._explained("read", key):
                return int(self._store.head(key)["size"])
        except NotFound:
            return None

    def metadata(self, key: str) -> dict[str, str]:
        with self._explained("read", key):
            attributes = self._store.get(key, options={"head": True}).attributes
            return {name.lower(): value for name, value in attributes.items()}

    def delete(self, key: str) -> None:
        with self._explained("delete", key):
            self._store.delete(key)

    def list(self, folder: str) -> Iterator[tuple[str, int]]:
        """The whole key and the size of each object below a folder, at any depth."""
        with self._explained("list", folder):
            for batch in self._store.list(folder or None):
                yield from ((entry["path"], entry["size"]) for entry in batch)

    @contextmanager
    def _explained(self, verb: str, key: str) -> Iterator[None]:
        try:
            yield
        except ImportError:
            raise StorageError("object storage needs Ebb's `storage` extra") from None
        except Exception as error:  # the library raises its own classes and several built-in ones
            kind = {"FileNotFoundError": NotFound, "PermissionDeniedError": Denied}.get(type(error).__name__)
            cause = _cause(self._without_secrets(str(error)))
            raise (kind or StorageError)(f"cannot {verb} {self.url}/{key}: {cause}") from None

    def _without_secrets(self, text: str) -> str:
        secrets = [self._options[name] for name in _SECRET_OPTIONS if name in self._options]
        secrets += parse_qs(self._options.get("sas_url", "").partition("?")[2]).get("sig", [])
        # A query may hold a signature or a web identity token.
        text = re.sub(r"(https?://[^\s?]*)\?\S*", r"\1", text)
        for secret in secrets:
            text = text.replace(secret, "***").replace(quote(secret, safe=""), "***")
        return text


def _cause(text: str) -> str:
    """The server's own words where it gave any, else the library's without its debugging dump."""
    summary, _, dump = text.partition("\n\nDebug source:")
    if "CaUsedAsEndEntity" in text:
        return "the server's own certificate is an authority's (CA:TRUE); give the server one with CA:FALSE"
    answer = re.search(r"<Code>(.*?)</Code>.*?<Message>([^<\n]*)", summary, re.DOTALL)
    if answer:
        return html.unescape(f"{answer[1]}: {answer[2]}")
    if status := re.search(r"status code: (\d{3}[\w ]*)", summary):
        return f"the server answered {status[1].strip()}"
    summary = re.sub(r"^Generic \w+ error: | in [\d.]+[µnm]?s\b|, after \d+ retries.*?(?= - )", "", summary)
    roots = re.findall(r'InvalidCertificate\(\s*\w+|(?<=message: ")[^"]+|dns error|TimedOut', dump)
    root = re.sub(r"\(\s*", ": ", roots[-1]) if roots else ""
    return " ".join(summary.split()) + (f" ({root})" if root and root not in summary else "")


def _open(scheme: str, name: str, options: Options) -> Any:
    from obstore import store

    kind, configure = {
        "s3": (store.S3Store, _s3),
        "gs": (store.GCSStore, _gcs),
        "az": (store.AzureStore, _azure),
    }[scheme]
    config = configure(options)
    endpoint = config.get("endpoint") or config.get("base_url") or "https://"
    if not re.match(r"https?://", endpoint):
        raise ValueError("the endpoint must begin with https:// or http://")
    client: dict[str, Any] = {
        "allow_http": endpoint.startswith("http://"),
        "allow_invalid_certificates": options.get("verify") == "false",
        # The default limit covers a whole download. Only a stall is a fault.
        "timeout": timedelta(seconds=float(options.get("timeout_seconds", 24 * 3600))),
        "read_timeout": timedelta(seconds=120),
    }
    if "ca" in options:
        client["root_certificate"] = options["ca"]
    retry = {
        "max_retries": 1000,
        "retry_timeout": timedelta(seconds=int(options.get("retry_seconds", 60))),  # a store's restart
        # Each pause is drawn from below `base` times the last, so with the default of 2 they do not grow.
        "backoff": {"init_backoff": timedelta(seconds=0.1), "max_backoff": timedelta(seconds=5), "base": 4},
    }
    with _without_ambient_settings():
        return kind(name, config=config, client_options=client, retry_config=retry)


@contextmanager
def _without_ambient_settings() -> Iterator[None]:
    """obstore merges the process's variables into a store as it is made, and has no switch for that."""
    with _ENVIRONMENT_LOCK:
        hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(_AMBIENT)}
        try:
            yield
        finally:
            os.environ.update(hidden)


def _s3(options: Options) -> dict[str, Any]:
    config: dict[str, Any] = {"region": options.get("region", "us-east-1")}
    if "endpoint" in options:
        config["endpoint"] = options["endpoint"].rstrip("/")
    if "access_key_id" in options or "secret_access_key" in options:
        keys = ("access_key_id", "secret_access_key", "session_token")
        return config | {key: _header_safe(key, options[key]) for key in keys if key in options}
    if "role" in options and "token_file" in options:
        if config.get("endpoint", "").startswith("http://"):
            raise ValueError("a role needs an https:// endpoint to send the pod's token to; or use keys")
        if "endpoint" in config:  # MinIO and Ceph serve STS beside S3
            config["endpoint_url_sts"] = config["endpoint"]
        return config | {"role_arn": options["role"], "web_identity_token_file": options["token_file"]}
    return config | {"skip_signature": True, "access_key_id": _UNUSED, "secret_access_key": _UNUSED}


def _header_safe(name: str, value: str) -> str:
    value = value.strip()  # a Secret made from a file usually ends in a newline
    if not (value.isascii() and value.isprintable()):
        raise ValueError(f"{name} holds characters that no key has; was it decoded once too often?")
    return value


def _gcs(options: Options) -> dict[str, Any]:
    config: dict[str, Any] = {"base_url": options["endpoint"].rstrip("/")} if "endpoint" in options else {}
    if "service_account_key" in options:
        return config | {"service_account_key": options["service_account_key"]}
    return config | {"skip_signature": True, "bearer_token": _UNUSED}


def _azure(options: Options) -> dict[str, Any]:
    sas = urlsplit(options.get("sas_url", "").strip())
    if not (sas.hostname and sas.query):
        raise ValueError("Azure needs a SAS URL, such as https://ACCOUNT.blob.core.windows.net/?sv=...")
    # Azure names the account in the host, and an emulator in the path.
    account, _, domain = sas.hostname.partition(".")
    endpoint = f"{sas.scheme}://{sas.netloc}"
    if "blob" not in domain.split(".") and sas.path.strip("/"):
        account = sas.path.strip("/").partition("/")[0]
        endpoint += f"/{account}"
    return {"account_name": account, "endpoint": options.get("endpoint", endpoint), "sas_key": sas.query}
