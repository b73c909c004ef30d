"""Runs in an MLflow tracking store, each once.

MLflow has no key to make a creation safe to repeat. So its run is created with a tag that names Ebb's, and
ends only when it is whole. A later call completes one that was cut short. Where two calls overlap and both
create one, each keeps that with the lowest ID.
"""

import os
import re
import time
from typing import Any

from ebb.client.analysis import extra
from ebb.core.errors import EbbError
from ebb.core.objects import clip, dig, digest
from ebb.records.evaluation import Evaluation
from ebb.records.scores import NO_FILTER, scores_of

# Before MLflow is imported. A user's own choices stand.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "3")  # its default waits minutes, in silence
with extra("mlflow"):
    from mlflow import MlflowClient, MlflowException
    from mlflow.entities import Metric, Param

TAG = "ebb.run"
_RACES = ("RESOURCE_ALREADY_EXISTS", "INVALID_PARAMETER_VALUE", "RESOURCE_DOES_NOT_EXIST")
_SETTINGS = {"version": ("versions",), "shots": ("n-shot",), "items": ("n-samples", "effective")}


def export(run: Evaluation, uri: str, experiment: str) -> tuple[str, bool]:
    """The ID of MLflow's run, and whether this call wrote to it."""
    try:
        client = MlflowClient(uri)
        try:
            return _export(client, run, experiment)
        except MlflowException as error:
            if error.error_code not in _RACES:
                raise
            return _export(client, run, experiment)  # another call made the experiment, or removed our copy
    except Exception as error:  # its stores' errors share no base class
        said = re.sub(r"(?<=://)[^/@\s]*@", "***@", str(error))
        raise EbbError(f"MLflow did not take {run.name}: {clip(said, 1000)}") from None


def _export(client: Any, run: Evaluation, name: str) -> tuple[str, bool]:
    found = client.get_experiment_by_name(name)
    experiment = found.experiment_id if found else client.create_experiment(name)
    mark = digest(run.uid)
    end = int(1000 * (run.finished.timestamp() if run.finished else time.time()))

    def copies() -> list[Any]:
        return sorted(
            client.search_runs([experiment], f"tags.`{TAG}` = '{mark}'"), key=lambda r: r.info.run_id
        )

    if not (there := copies()):
        start = dig(run.results, "date")
        start = min(int(1000 * start), end) if isinstance(start, int | float) and 0 < start < end else end
        client.create_run(experiment, start, {TAG: mark}, run.name)
        there = copies()
    kept, *others = there
    is_new = kept.info.status != "FINISHED"
    if is_new:
        metrics = [Metric(key, value, end, 0) for key, value in _metrics(run) if key not in kept.data.metrics]
        params = [Param(key, clip(value, 500)) for key, value in _params(run) if key not in kept.data.params]
        client.log_batch(kept.info.run_id, metrics, params, synchronous=True)
        client.set_terminated(kept.info.run_id, "FINISHED", end)
    for other in others:
        client.delete_run(other.info.run_id)
    return kept.info.run_id, is_new


def _metrics(run: Evaluation) -> list[tuple[str, float]]:
    metrics = []
    for score in scores_of(run.results):
        name = score.metric if score.filter == NO_FILTER else f"{score.metric}.{score.filter}"
        named = {name: score.value, f"{name}_stderr": score.stderr}
        metrics += [(_key(score.task, key), value) for key, value in named.items() if value is not None]
    return metrics


def _params(run: Evaluation) -> list[tuple[str, str]]:
    params = [(_key(label), value) for label, value in run.facts.items()]
    for task in dict.fromkeys(score.task for score in scores_of(run.results)):
        for label, (section, *below) in _SETTINGS.items():
            if (value := dig(run.results, section, task, *below)) not in (None, "N/A"):
                params.append((_key(task, label), str(value)))
    return params


def _key(*names: str) -> str:
    """MLflow takes few characters. A name that had others ends in a hash, so that no two become one."""

    def plain(name: str) -> str:
        kept = re.sub(r"[^\w. -]|^\.", "_", name)[:100]
        return name if kept == name else f"{kept}-{digest(name)[:6]}"

    return "/".join(map(plain, filter(None, names)))
