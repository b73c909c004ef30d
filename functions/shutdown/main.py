"""It must stop. It alone stops work and cleans up."""

import flask
import functions_framework

from ebb.runtime.endpoint import Endpoint
from ebb.runtime.function import Function

from .decision import decide

FUNCTION = Function("shutdown", decide)
_ENDPOINT = Endpoint(FUNCTION)


@functions_framework.http  # `cloud_event` would answer "OK", which the Broker takes for a failure
def shutdown(request: flask.Request) -> flask.Response:
    return _ENDPOINT.answer(request)
