"""Makes up for a restart of a source's adapter or of the Broker, which loses events and replays none.

Knative restarts an adapter whenever a namespace comes or goes. Each sign of that sets a timer that sweeps
until shortly after the last sign, by when the new adapter listens. Then the timer is deleted.
"""

import os
from contextlib import suppress
from datetime import datetime, timedelta

from ebb.core import apis, objects, settings
from ebb.core.apis import Api, Ref
from ebb.core.errors import Conflict, Denied, Refused, TransientError
from ebb.kube.client import Client
from ebb.lifecycle import timers

TIMER = Ref(apis.PING_SOURCE, settings.NAMESPACE, "ebb-catch-up")
SIGNS = (("apps/v1", "Deployment"), ("sources.knative.dev/v1", "ApiServerSource"))
_UNTIL = "ebb.dev/until"
_MARGIN = timedelta(seconds=15)
DEPLOYMENT = Api("apps", "v1", "Deployment", "deployments")
_LOOK_EVERY = timedelta(seconds=2)  # less than a restart takes


def begin(client: Client, now: datetime) -> None:
    broker = {"apiVersion": "eventing.knative.dev/v1", "kind": "Broker", "name": "ebb"}
    url = os.environ.get("EBB_BROKER_URL")
    metadata = {
        "name": TIMER.name,
        "namespace": TIMER.namespace,
        "labels": {"app.kubernetes.io/part-of": "ebb"},
        "annotations": {_UNTIL: objects.timestamp(now + _MARGIN)},
    }
    spec = {
        "schedule": "*/10 * * * * *",
        "sink": {"uri": url} if url else {"ref": broker},  # as jobs' timers do, so that a sweep proves theirs
        "ceOverrides": {"extensions": {timers.EXTENSION: timers.SWEEP}},
    }
    if objects.is_terminating(client.apply(TIMER.api.new(TIMER.name, metadata=metadata, spec=spec))):
        raise TransientError("the previous catch-up timer is still being deleted")


def end_if_done(client: Client, swept: datetime) -> bool:
    """`swept` is when a sweep that has now finished began. Says whether the timer was deleted."""
    timer = client.get(TIMER)
    if timer is None or objects.is_terminating(timer):
        return False
    if objects.timestamp(swept) < objects.annotations(timer).get(_UNTIL, ""):
        return False
    try:
        client.delete(TIMER, objects.uid(timer), version=objects.version(timer))
    except Conflict:
        return False  # a new sign has postponed the end
    return True


class Dispatcher:
    """The sign that the Broker's dispatcher is back must pass through it, and can come a moment too soon.

    So other events also lead to a look at its Deployment. What is remembered here only saves reads.
    """

    def __init__(self, lease: Ref) -> None:
        self._lease = lease
        self._next_look: datetime | None = None
        self._dealt_with = ""

    def look(self, client: Client, now: datetime) -> None:
        namespace, _, name = os.environ.get("EBB_DISPATCHER", "").partition("/")
        if not name or (self._next_look and now < self._next_look):
            return
        self._next_look = now + _LOOK_EVERY
        with suppress(Denied, Refused):  # `ebb doctor` names the missing right
            available = objects.condition(client.get(Ref(DEPLOYMENT, namespace, name)) or {}, "Available")
            since = objects.dig(available, "lastTransitionTime", default="")
            if since > self._dealt_with:
                swept = objects.dig(client.get(self._lease), "spec", "renewTime")
                if not swept or objects.parse_time(swept) < objects.parse_time(since) + _MARGIN:
                    begin(client, now)
                self._dealt_with = since
