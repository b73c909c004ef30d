"""A function's part in `ebb doctor --probe`: it signs a ConfigMap in a served namespace."""

from contextlib import suppress
from datetime import datetime

from ebb.core import objects
from ebb.core.apis import Ref
from ebb.core.errors import Denied, Refused
from ebb.core.snapshot import Snapshot
from ebb.core.well_known import FUNCTIONS
from ebb.kube.client import Client
from ebb.runtime import catch_up

LABEL = "ebb.dev/probe"


def answer(client: Client, ref: Ref, function: str, sets_timer: bool, now: datetime) -> bool:
    """Says whether it is a probe that lacks a signature."""
    with suppress(Denied, Refused):  # the missing signature tells
        found = client.get(ref) or {}
        signed = found.get("data", {})
        if LABEL not in objects.labels(found) or signed.keys() >= set(FUNCTIONS):
            return False
        if not Snapshot(client, now).settings.serves("", ref.namespace):
            return False
        if function not in signed:
            if sets_timer:
                catch_up.begin(client, now)
            client.patch(ref, {"data": {function: objects.timestamp(now)}})
        return True
    return False
