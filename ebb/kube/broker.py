"""Posting Ebb's own events to the Broker."""

import json
import os
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Protocol
from urllib.parse import quote

import urllib3

from ebb.errors import Passing
from ebb.objects import Obj


class Outbox(Protocol):
    def post(self, attributes: Mapping[str, str], data: Obj) -> None: ...


class Broker:
    def __init__(self, url: str) -> None:
        self._url = url
        self._pool = urllib3.PoolManager(maxsize=8, timeout=urllib3.Timeout(connect=3, read=5), retries=False)

    @staticmethod
    def configured() -> "Broker | None":
        url = os.environ.get("EBB_BROKER_URL")
        return Broker(url) if url else None

    def post(self, attributes: Mapping[str, str], data: Obj) -> None:
        """Send one CloudEvent in binary mode. Raises Passing unless the Broker took it."""
        required = {"specversion": "1.0", "id": str(uuid.uuid4()), "time": datetime.now(UTC).isoformat()}
        headers = {f"ce-{key}": quote(value, safe="/:+") for key, value in {**required, **attributes}.items()}
        headers["content-type"] = "application/json"
        try:
            response = self._pool.request(
                "POST", self._url, body=json.dumps(data).encode(), headers=headers, preload_content=False
            )
            if len(response.read(4096)) == 4096:
                response.close()
            response.release_conn()
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise Passing(f"cannot reach the Broker: {error}") from None
        if not 200 <= response.status < 300:
            raise Passing(f"the Broker answered {response.status}")
