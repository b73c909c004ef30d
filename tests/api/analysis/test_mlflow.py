"""Real MLflow on its file store, or on the one that EBB_TEST_MLFLOW names."""

import os
import uuid

import pytest

from ebb.client.cluster import Cluster
from tests.faults.scenarios import NAMESPACE
from tests.pure.core.test_keeping import finished
from tests.support.cli import invoke
from tests.support.evaluations import DISTILGPT2, GPT2, files, folder


class Store:
    def __init__(self, uri):
        from ebb.client.analysis.tracking import MlflowClient

        self.uri, self.experiment, self.client = uri, uuid.uuid4().hex, MlflowClient(uri)

    def export(self, *runs, code=0):
        options = "--tracking-uri", self.uri, "--experiment", self.experiment
        return invoke("export", "mlflow", *runs, *options, code=code).output

    def runs(self):
        return self.client.search_runs([self.client.get_experiment_by_name(self.experiment).experiment_id])

    def points(self):
        """Of one score of the only run, which must be whole."""
        (run,) = self.runs()
        assert run.info.status == "FINISHED" and run.data.params["copying/items"] == "22"
        return [(m.step, m.value) for m in self.client.get_metric_history(run.info.run_id, "choices/acc")]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_ALLOW_FILE_STORE", "true")
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "absent"))
    return Store(os.environ.get("EBB_TEST_MLFLOW") or (tmp_path / "mlruns").as_uri())


def test_each_run_is_written_once(store):
    assert store.export(GPT2, GPT2).count("exported") == 1
    assert store.points() == [(0, 0.953125)]
    again = store.export(next(GPT2.glob("*/results_*")), DISTILGPT2).splitlines()
    assert "already there" in again[0] and "exported" in again[1]
    metrics = {run.data.params["model"]: run.data.metrics for run in store.runs()}
    assert (
        len(store.runs()) == 2
        and metrics["distilbert/distilgpt2"]["next_word/exact_match.first-word"] == 0.125
    )


@pytest.mark.parametrize("call", ["create_experiment", "create_run", "log_batch", "set_terminated"])
@pytest.mark.parametrize("is_cut", [True, False], ids=["cut short after", "overtaken before"])
def test_a_call_that_is_cut_short_or_overtaken_leaves_one_run(store, monkeypatch, call, is_cut):
    real = getattr(type(store.client), call)

    def disturbed(*arguments, **options):
        monkeypatch.setattr(type(store.client), call, real)
        if not is_cut:
            store.export(GPT2)
            return real(*arguments, **options)
        real(*arguments, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(type(store.client), call, disturbed)
    store.export(GPT2, code=130 if is_cut else 0)
    if is_cut:
        store.export(GPT2)
    # The file store keeps the same point twice if two calls write it at once.
    assert store.points() in ([(0, 0.953125)], [(0, 0.953125)] * (1 if is_cut else 2))


def test_a_training_is_exported_with_its_artifact_once_by_any_name(store, monkeypatch):
    monkeypatch.setattr(Cluster, "client", finished("modeltraining-native").client)
    store.export("job", "modeltraining/job@1", "-n", NAMESPACE)
    (run,) = store.runs()
    assert run.info.run_name == "job@1" and run.data.params["artifact"].startswith("s3://")


def test_names_that_mlflow_refuses_stay_apart_and_keys_stay_out(store, tmp_path):
    results = files({"a+": [1, 0], "a*": [1, 1], "..": [0, 0]}, metric="chrf++")[0]
    store.export(folder(tmp_path / "odd", results | {"config": {"model_args": "api_key=s3cret"}}))
    (run,) = store.runs()
    assert sorted(v for key, v in run.data.metrics.items() if "stderr" not in key) == [0, 0.5, 1]
    assert "s3cret" not in str(run)


def test_a_store_that_fails_gives_an_error_without_its_password(store):
    store.uri = "nonsense://me:s3cret@127.0.0.1/"
    said = store.export(GPT2, code=1)
    assert "MLflow did not take" in said and "s3cret" not in said
