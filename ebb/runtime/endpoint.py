"""The HTTP side of a function. The Broker takes any 2xx with a body for a failure, and retries only a 5xx."""

import gc
import io
import logging
import os
import threading
import traceback

import flask
from cloudevents.exceptions import GenericException
from cloudevents.http import from_http

from ebb.core import objects
from ebb.core.errors import EbbError, TransientError
from ebb.kube.broker import Broker
from ebb.kube.client import Client
from ebb.kube.executor import Executor
from ebb.runtime import hint
from ebb.runtime.function import Function, Instance

MAX_EVENT = 4 * 2**20  # the API server stores nothing larger
_log = logging.getLogger("ebb")


class Endpoint:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._instance: Instance | None = None
        self._lock = threading.Lock()
        _start_lightly()

    def answer(self, request: flask.Request) -> flask.Response:
        if request.method != "POST":
            return _text(405, "POST a CloudEvent")
        body = request.stream.read(MAX_EVENT + 1)
        if len(body) > MAX_EVENT:
            request.stream = io.BytesIO()  # or the framework would read the rest into memory
            return _text(413, f"an event may take at most {MAX_EVENT // 2**20} MiB")
        try:
            event = from_http(dict(request.headers), body)
            attributes = event.get_attributes()
            subject = hint.read(attributes, event.data)
        except hint.Malformed as error:
            return _text(400, str(error))
        except (GenericException, ValueError, TypeError, AttributeError, RecursionError):
            return _text(400, "this is no CloudEvent: it needs specversion, id, source, type and JSON data")
        trace = request.headers.get("traceparent") or str(attributes.get("traceparent", ""))
        try:
            outcome = self._connected().handle(subject, str(attributes["id"]), trace)
        except TransientError as error:
            return _text(503, objects.clip(str(error), 512))
        except EbbError as error:
            _log.error("%s", error)
            return _text(500, "the function cannot use the cluster; see its log")
        except Exception as error:
            # Without the error's own text, which might quote a secret.
            _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            return _text(500, "the function had an internal error; see its log")
        return flask.Response(status=204, headers={"Ebb-Outcome": outcome})

    def _connected(self) -> Instance:
        """Connections are made after the server has forked, so not at import."""
        with self._lock:
            if self._instance is None:
                self._instance = Instance(self._function, Executor(Client.connect(), Broker.configured()))
            return self._instance


def _start_lightly() -> None:
    """For a function's own process, just before the server forks its worker."""
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # looking for them reads every package's metadata
    gc.freeze()  # or the worker's first collection would copy all that it shares with its parent
    gc.set_threshold(10_000)  # the first request imports a kind, which makes many objects and little garbage


def _text(status: int, message: str) -> flask.Response:
    return flask.Response(message + "\n", status=status, mimetype="text/plain")
