"""Bytes to and from the API server."""

import os
from collections.abc import Iterator, Mapping
from typing import Protocol

import urllib3

from ebb.core.errors import TransientError
from ebb.kube import access

TIMEOUT = urllib3.Timeout(connect=5, read=20)
MAX_ANSWER = 64 * 2**20


class TooLarge(TransientError):
    """The answer is over MAX_ANSWER."""


class _Retry(urllib3.Retry):
    def is_retry(self, method: str, status_code: int, has_retry_after: bool = False) -> bool:
        return status_code == 429 and has_retry_after  # the server did nothing, so a write may go again too


# One more try hides a kept-alive connection that the server has closed; a write gets none.
# On a 429 the API server asks for pauses of at most 32 s.
_RETRY = _Retry(
    total=3,
    connect=1,
    read=1,
    other=1,
    allowed_methods=["GET"],
    redirect=False,
    raise_on_status=False,
    retry_after_max=32,
)


class Transport(Protocol):
    def send(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str]
    ) -> tuple[int, bytes]: ...

    def chunks(self, url: str, silence: float | None) -> tuple[int, Iterator[bytes]]: ...

    def exec(self, url: str, limit: int, stdin: bytes = b"") -> bytes: ...


class Connection:
    """Safe to share between threads."""

    def __init__(
        self, source: access.Access | str | os.PathLike[str] | None = None, context: str | None = None
    ) -> None:
        """`source` is a kubeconfig, unless the caller has worked out its own access."""
        self._access = source if isinstance(source, access.Access) else _find(source, context)
        self.host, self.namespace = self._access.host, self._access.namespace

    def credentials(self) -> dict[str, str]:
        header = self._access.authorization()
        return {"authorization": header} if header else {}

    def send(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str]
    ) -> tuple[int, bytes]:
        status, _, data = self.exchange(method, url, body, headers, TIMEOUT)
        return status, data

    def exchange(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str], timeout: urllib3.Timeout
    ) -> tuple[int, Mapping[str, str], bytes]:
        try:
            response = self._open(method, url, body, headers, timeout)
            data = response.read(MAX_ANSWER + 1)
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self._unreachable(error) from None
        if len(data) > MAX_ANSWER:
            response.close()
            raise TooLarge(f"the answer to {method} {url} is over {MAX_ANSWER // 2**20} MiB")
        response.release_conn()
        return response.status, response.headers, data

    def chunks(self, url: str, silence: float | None) -> tuple[int, Iterator[bytes]]:
        try:
            response = self._open("GET", url, None, {}, urllib3.Timeout(connect=5, read=silence))
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self._unreachable(error) from None
        return response.status, self._read(response)

    def exec(self, url: str, limit: int, stdin: bytes = b"") -> bytes:
        from ebb.kube import exec  # only poll and shutdown need a websocket

        url = self.host + url
        return exec.run(self._access.websocket_options(url), url, self.credentials(), limit, stdin)

    def _open(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str], timeout: urllib3.Timeout
    ) -> urllib3.BaseHTTPResponse:
        return self._access.pool.urlopen(
            method,
            self.host + url,
            body=body,
            headers={"user-agent": "ebb", **headers, **self.credentials()},
            timeout=timeout,
            retries=_RETRY,
            redirect=False,
            preload_content=False,
        )

    def _read(self, response: urllib3.BaseHTTPResponse) -> Iterator[bytes]:
        try:
            while chunk := response.read1(2**16):
                yield chunk
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self._unreachable(error) from None
        finally:
            response.close()

    def _unreachable(self, error: Exception) -> TransientError:
        cause = getattr(error, "reason", None) or error
        return TransientError(f"cannot reach the API server at {self.host}: {cause.__cause__ or cause}")


def _find(kubeconfig: str | os.PathLike[str] | None, context: str | None) -> access.Access:
    if not (kubeconfig or context) and (found := access.in_pod()):
        return found
    from ebb.kube import kubeconfig as package  # slow to import, and a pod does not need it

    return package.access(*package.load(kubeconfig, context))
