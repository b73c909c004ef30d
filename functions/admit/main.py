"""May this job run? Refusals, holds and the Kueue Workload."""

import flask
import functions_framework

from ebb.runtime.endpoint import Endpoint
from ebb.runtime.function import Function

from .decision import decide

FUNCTION = Function("admit", decide)
_ENDPOINT = Endpoint(FUNCTION)


@functions_framework.http  # `cloud_event` would answer "OK", which the Broker takes for a failure
def admit(request: flask.Request) -> flask.Response:
    return _ENDPOINT.answer(request)
