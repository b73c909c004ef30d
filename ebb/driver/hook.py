"""Runs in lm-eval's process, and puts the journal between its evaluator and its model."""

from __future__ import annotations

import hashlib
import importlib
import importlib.metadata
import inspect
import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from . import asking, chunks
from .answering import Answering
from .journal import CannotResume, Fingerprint, Line, Orders
from .weights import Weights

__all__ = ["Orders", "install"]

_KINDS = ("loglikelihood", "loglikelihood_rolling", "generate_until")
_LIBRARIES = ("lm_eval", "torch", "transformers", "tokenizers", "peft", "vllm", "sglang")
_MAY_CHANGE = ("batch_size", "max_batch_size")
_DIGITS = 16


def install(orders: Orders) -> None:
    answering = Answering(orders)
    try:
        evaluator: Any = importlib.import_module("lm_eval.evaluator")
        outer, inner = evaluator.simple_evaluate, evaluator.evaluate
    except (ImportError, AttributeError):
        answering.give_up("Ebb cannot hook into the image's lm-eval")
        return

    def simple_evaluate(*given: Any, **settings: Any) -> Any:
        weights = Weights(_model_arguments(settings))

        def evaluate(*given: Any, **named: Any) -> Any:
            if "model" in settings and {"lm", "task_dict"} <= set(named):
                named["lm"] = _Model(named["lm"], named["task_dict"], settings, weights, answering, orders)
            else:
                answering.give_up("Ebb cannot hook into the image's lm-eval")
            return inner(*given, **named)

        evaluator.evaluate = evaluate
        return outer(*given, **settings)

    simple_evaluate.__signature__ = inspect.signature(outer)  # type: ignore[attr-defined]
    for module in (evaluator, sys.modules["lm_eval"]):
        vars(module)["simple_evaluate"] = simple_evaluate
    if orders.shards and (loggers := sys.modules.get("lm_eval.loggers")):  # only the pod that scores reports
        vars(loggers).update(dict.fromkeys(("WandbLogger", "TrackioLogger"), lambda *_, **__: None))


class _Model:
    """Stands where lm-eval puts its own cache. The first call gets all answers, of every request type."""

    def __init__(
        self,
        lm: Any,
        tasks: object,
        settings: Mapping[str, Any],
        weights: Weights,
        answering: Answering,
        orders: Orders,
    ) -> None:
        self.__lm, self.__tasks, self.__settings, self.__weights = lm, tasks, settings, weights
        self.__answering, self.__orders = answering, orders
        self.__answers: dict[int, list[Any]] | None = None  # by the request's id; empty without a journal

    def __getattr__(self, name: str) -> Any:
        method = getattr(self.__lm, name)
        return (lambda requests: self.__answer(requests, method)) if name in _KINDS else method

    def __answer(self, requests: list[Any], plainly: Callable[[list[Any]], Any]) -> Any:
        if self.__answers is None:
            self.__answers = {}
            try:
                self.__answers = self.__answer_all(requests)
            except CannotResume as error:
                self.__answering.give_up(error)
            if self.__orders.shards:
                raise SystemExit(0)
        if not self.__answers:
            return plainly(requests)
        return [self.__answers[id(request)].pop(0) for request in requests]

    def __answer_all(self, first: list[Any]) -> dict[int, list[Any]]:
        lm, settings = self.__lm, self.__settings
        arguments = _model_arguments(settings)
        if getattr(lm, "world_size", 1) > 1:
            raise CannotResume("lm-eval runs in several processes")
        try:
            if int(arguments.get("data_parallel_size", 1)) > 1:
                raise CannotResume("with data_parallel_size, vLLM would load the model anew for each chunk")
            requests = {id(each): each for task in _tasks(self.__tasks) for each in task.instances}
            items = chunks.items(requests.values(), lm)
            width = chunks.width_for(lm, arguments.get("batch_size", settings["batch_size"]))
            if any(id(each) not in requests for each in first) or any(i.kind not in _KINDS for i in items):
                raise LookupError("unknown requests")
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise CannotResume(f"Ebb cannot hook into the image's lm-eval ({type(error).__name__})") from None
        is_local = not hasattr(lm, "base_url") and (
            chunks.detects_batch_size(lm) or "pretrained" in arguments
        )
        digests = self.__weights.digest(is_local), _digest(settings, lm), chunks.digest(items)
        fingerprint = Fingerprint(*(digest[:_DIGITS] for digest in digests))
        self.ebb_weights = fingerprint[0] if is_local else ""  # for the run's record
        width = self.__answering.load(fingerprint, width)
        plan = chunks.cut(items, width, bool(getattr(lm, "logits_cache", False)))
        asker = asking.Asker(lm, settings, plan)

        def answer(index: int) -> Line:
            began = time.monotonic()
            given = asker.ask(index)
            return Line(fingerprint, width, index, round(time.monotonic() - began, 3), given)

        with asker.session():
            lines = self.__answering.complete(plan, answer, self.__weights.check)
        answers: dict[int, list[Any]] = {}
        for line in lines:
            for request, given in zip(plan[line.chunk].requests, line.answers):
                is_pair = request.request_type == "loglikelihood" and isinstance(given, list)
                answers.setdefault(id(request), []).append(tuple(given) if is_pair else given)
        return answers


def _tasks(tree: object) -> Iterator[Any]:
    """Releases differ in how they nest tasks and groups."""
    if isinstance(tree, Mapping):
        for branch in tree.values():
            yield from _tasks(branch)
    elif hasattr(tree, "instances"):
        yield tree


def _model_arguments(settings: Mapping[str, Any]) -> dict[str, Any]:
    given = settings.get("model_args") or {}
    if isinstance(given, str) and given.startswith("{"):  # on 0.4.8, which may append a pair to it
        return dict(json.JSONDecoder().raw_decode(given)[0])
    if isinstance(given, str):
        given = importlib.import_module("lm_eval.utils").simple_parse_args_string(given)
    return dict(given)


def _digest(settings: Mapping[str, Any], lm: Any) -> str:
    """Of what decides the answers, beside the weights and the requests."""
    arguments = {name: value for name, value in _model_arguments(settings).items() if name not in _MAY_CHANGE}
    chosen = [settings.get(name) for name in ("model", "device", *asking.SEEDS)]
    whole = [arguments, chosen, getattr(lm, "base_url", None), [*map(_version, _LIBRARIES)]]
    return hashlib.sha256(json.dumps(whole, sort_keys=True, default=repr).encode()).hexdigest()


def _version(library: str) -> str:
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:
        return ""
