"""What should exist? It alone starts work."""

import flask
import functions_framework

from ebb.runtime.endpoint import Endpoint
from ebb.runtime.function import Function

from .decision import can_skip, decide

FUNCTION = Function("reconcile", decide, can_skip=can_skip, keeps_watch=True)
_ENDPOINT = Endpoint(FUNCTION)


@functions_framework.http  # `cloud_event` would answer "OK", which the Broker takes for a failure
def reconcile(request: flask.Request) -> flask.Response:
    return _ENDPOINT.answer(request)
