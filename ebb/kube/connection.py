"""Bytes to and from the API server. The kubernetes package finds the credentials, and loads no model."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, Protocol

import urllib3
from kubernetes import config
from kubernetes.client import Configuration
from kubernetes.client.rest import RESTClientObject

from ebb.errors import EbbError, Passing

TIMEOUT = urllib3.Timeout(connect=5, read=20)
MAX_ANSWER = 64 * 2**20
_POOL_SIZE = 32
_SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount"
# One more try hides a kept-alive connection that the server has closed. Writes are never repeated.
_RETRY = urllib3.Retry(1, allowed_methods=["GET"], redirect=False, respect_retry_after_header=False)


class Transport(Protocol):
    def send(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str]
    ) -> tuple[int, bytes]: ...

    def lines(self, url: str, silence: float | None) -> tuple[int, Iterator[bytes]]: ...

    def exec(self, url: str, limit: int) -> bytes: ...


class Connection:
    """Safe to share between threads."""

    def __init__(self, kubeconfig: str | os.PathLike[str] | None = None, context: str | None = None) -> None:
        self.configuration: Any = Configuration()
        path = os.fspath(kubeconfig) if kubeconfig else os.environ.get("KUBECONFIG")
        if not path and not context and os.path.exists(f"{_SERVICE_ACCOUNT}/token"):
            config.load_incluster_config(self.configuration)
            with open(f"{_SERVICE_ACCOUNT}/namespace") as file:
                self.namespace = file.read().strip()
        else:
            self.namespace = _load(path or "~/.kube/config", context, self.configuration)
        self.host: str = self.configuration.host.rstrip("/")
        self.configuration.connection_pool_maxsize = _POOL_SIZE
        self.configuration.keep_alive = True
        self._pool: urllib3.PoolManager = RESTClientObject(self.configuration).pool_manager

    def credentials(self) -> dict[str, str]:
        """Asked anew for each call, since tokens are rotated."""
        token = self.configuration.auth_settings().get("BearerToken")
        return {"authorization": token["value"]} if token and token["value"] else {}

    def send(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str]
    ) -> tuple[int, bytes]:
        try:
            response = self._open(method, url, body, headers, TIMEOUT)
            data = response.read(MAX_ANSWER + 1)
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self._unreachable(error) from None
        if len(data) > MAX_ANSWER:
            response.close()
            raise Passing(f"the answer to {method} {url} is over {MAX_ANSWER // 2**20} MiB")
        response.release_conn()
        return response.status, data

    def lines(self, url: str, silence: float | None) -> tuple[int, Iterator[bytes]]:
        try:
            response = self._open("GET", url, None, {}, urllib3.Timeout(connect=5, read=silence))
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self._unreachable(error) from None
        return response.status, self._split(response)

    def exec(self, url: str, limit: int) -> bytes:
        from ebb.kube import exec  # only poll and shutdown need a websocket

        return exec.run(self.configuration, self.host + url, self.credentials(), limit)

    def _open(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str], timeout: urllib3.Timeout
    ) -> urllib3.BaseHTTPResponse:
        return self._pool.urlopen(
            method,
            self.host + url,
            body=body,
            headers={"user-agent": "ebb", **headers, **self.credentials()},
            timeout=timeout,
            retries=_RETRY,
            redirect=False,
            preload_content=False,
        )

    def _split(self, response: urllib3.BaseHTTPResponse) -> Iterator[bytes]:
        rest = b""
        try:
            while chunk := response.read1(2**16):
                *whole, rest = (rest + chunk).split(b"\n")
                yield from whole
                if len(rest) > MAX_ANSWER:
                    yield rest
                    rest = b""
            if rest:
                yield rest
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self._unreachable(error) from None
        finally:
            response.close()

    def _unreachable(self, error: Exception) -> Passing:
        cause = getattr(error, "reason", None) or error
        return Passing(f"cannot reach the API server at {self.host}: {cause.__cause__ or cause}")


def _load(path: str, context: str | None, configuration: Any) -> str:
    """Fill in the configuration, and give the context's namespace."""
    try:
        merged = config.kube_config.KubeConfigMerger(path).config
        if merged is None:
            raise EbbError(f"there is no kubeconfig at {path}. For a local cluster, run `ebb up`")
        loader = config.kube_config.KubeConfigLoader(merged, active_context=context, config_base_path=None)
        loader.load_and_set(configuration)
    except EbbError:
        raise
    except config.ConfigException as error:
        raise EbbError(f"cannot use the kubeconfig {path}: {error}") from None
    except Exception as error:  # a parser's complaint may quote a credential, so only its type is shown
        raise EbbError(f"cannot read the kubeconfig {path}: {type(error).__name__}") from None
    return str(loader.current_context["context"].get("namespace") or "default")
