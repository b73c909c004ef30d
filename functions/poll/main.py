"""What does the pod know? Progress and results, from the driver."""

import flask
import functions_framework

from ebb.runtime.endpoint import Endpoint
from ebb.runtime.function import Function

from .decision import decide

FUNCTION = Function("poll", decide, one_status=True)
_ENDPOINT = Endpoint(FUNCTION)


@functions_framework.http  # `cloud_event` would answer "OK", which the Broker takes for a failure
def poll(request: flask.Request) -> flask.Response:
    return _ENDPOINT.answer(request)
