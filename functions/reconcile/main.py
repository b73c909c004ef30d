"""What should exist? It alone starts work. It gets every event, and wakes the others."""

import flask
import functions_framework

from ebb.runtime.endpoint import Endpoint
from ebb.runtime.function import Function, Router

from . import turns
from .decision import decide

FUNCTION = Function("reconcile", decide, router=Router(turns.by_payload, turns.after_pass))
_ENDPOINT = Endpoint(FUNCTION)


@functions_framework.http  # `cloud_event` would answer "OK", which the Broker takes for a failure
def reconcile(request: flask.Request) -> flask.Response:
    return _ENDPOINT.answer(request)
