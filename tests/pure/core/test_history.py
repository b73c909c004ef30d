"""Every finished run leaves a record, which outlives its job and stays within its limits."""

import base64
import json
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from ebb.client import actions, runs
from ebb.client.cluster import Cluster as UsersCluster
from ebb.client.jobs import Job
from ebb.core import apis, objects, well_known
from ebb.core.errors import EbbError, InternalServerError, Refused
from ebb.core.snapshot import Snapshot
from ebb.core.states import Phase
from ebb.driver import items, summary
from ebb.driver.keeper import Keeper
from ebb.kube import executor
from ebb.records import bundles, credentials, history, record, result_objects
from ebb.records.evaluation import Item
from tests.faults import velero
from tests.faults.scenarios import NAMESPACE, SHAPES
from tests.faults.world import SAMPLES
from tests.pure.core.test_attempts import calm_down, disrupt, running, start, wait
from tests.pure.core.test_keeping import as_user, expire, finished, phase, rerun, restore
from tests.support import lmeval
from tests.support.cli import invoke
from tests.support.lmeval_stage import Stage
from tests.support.memory import MemoryServer
from tests.support.one_pod import Cluster


@pytest.fixture
def ebb(monkeypatch):
    def call(cluster, *words, **options):
        monkeypatch.setattr(UsersCluster, "client", cluster.client)
        return invoke(*words, "-n", NAMESPACE, **options)

    return call


@pytest.fixture
def listed(ebb):
    return lambda cluster, *words: json.loads(ebb(cluster, "history", *words, "-o", "json").stdout)


def delete(cluster):
    cluster.client.delete(cluster.job)
    calm_down(cluster)


def make_again(cluster, **labels):
    wait(cluster, minutes=1)
    job = cluster.world.scenario.job()
    cluster.client.create(job | {"metadata": job["metadata"] | {"labels": labels}})
    calm_down(cluster)


def restore_history(cluster):
    """Its objects come back from a backup, with new times."""
    for obj in list(filter(history.is_history, cluster.server.objects.values())):
        cluster.server.store(apis.ref_of(obj), None)
        velero.bring_back(cluster.world, obj)


def events(cluster):
    return {event["reason"]: event["message"] for event in cluster.client.list(apis.EVENT, NAMESPACE)}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_run_is_listed_also_after_its_job_is_deleted(listed, shape):
    cluster = finished(shape, succeeds=False)
    cluster.world.scenario = replace(cluster.world.scenario, succeeds=True)
    rerun(cluster)
    spec = cluster.get(cluster.job)["spec"]
    delete(cluster)
    second, first = listed(cluster)
    assert [(run["job"], run["run"], run["state"], run["attempts"]) for run in (first, second)] == [
        ("job", 1, "Failed", 1),
        ("job", 2, "Succeeded", 1),
    ]
    assert (bool(first["cause"]), second["cause"], second["spec"]) == (True, "", spec)
    assert second["images"] and second["started"] <= second["ended"]
    assert second.keys() >= {"ref", "model", "tasks", "revision", "weights"}
    assert bool(second["scores"]) == shape.startswith("lmevaljob")
    assert bool(second["artifacts"]) == shape.startswith("modeltraining")


def test_the_record_needs_no_second_function_and_one_write():
    stage = Stage(MemoryServer())
    stage.submit(), stage.start()
    stage.driver_says(lmeval.answer("Succeeded"))
    writes = stage.plane.run("poll", stage.ref)
    assert sum("ControllerRevision" in write for write in writes) == 1
    stage.client.delete(stage.ref)
    assert runs.find(as_user(stage), "eval").evaluation().results == json.loads(lmeval.RESULTS)


def test_times_attempts_digests_and_gpus_count_over_a_retry(listed):
    cluster = running("lmevaljob")
    cluster.world.programs_end, cluster.exec_handler = True, cluster.world.exec
    cluster.patch(
        cluster.job, {"spec": {"pod": {"container": {"resources": {"limits": {"nvidia.com/gpu": 2}}}}}}
    )
    calm_down(cluster)
    cluster.world.programs_end = False
    cluster.annotate(cluster.job, well_known.RERUN, "again")
    cluster.settle(cluster.job), calm_down(cluster)
    began = objects.timestamp(cluster.clock())
    start(cluster), wait(cluster, minutes=2), disrupt(cluster), calm_down(cluster)
    wait(cluster, hours=1), cluster.make_pod(), start(cluster), wait(cluster, minutes=3)
    (main,) = cluster.pod["status"]["containerStatuses"]
    cluster.set_status(cluster.pod, {"containerStatuses": [main | {"imageID": "job@sha256:abc"}]})
    cluster.settle(cluster.annotate(cluster.job, well_known.CANCEL, "true"))
    run = listed(cluster)[0]
    assert (run["state"], run["attempts"], run["started"]) == ("Cancelled", 2, began)
    assert (run["seconds"], run["gpus"], run["gpuSeconds"]) == (300, 2, 600)
    assert "job@sha256:abc" in run["images"].values()


def test_names_numbers_and_refs_reach_jobs_that_were_made_again(ebb, listed):
    def raw(word):
        return ebb(cluster, "results", word, "--raw").stdout

    cluster = finished()
    first = raw("job")
    rerun(cluster)
    second = raw("job")
    delete(cluster)
    assert (raw("job"), raw("job@1"), raw("lmevaljob/job@2")) == (second, first, second)
    assert "was deleted" in ebb(cluster, "results", "job").stderr
    assert "ebb history job" in ebb(cluster, "why", "job", code=1).stderr
    make_again(cluster)
    third = raw("job")
    for _ in ("exists", "deleted"):
        assert [raw(run["ref"]) for run in listed(cluster, "job")] == [third, second, first]
        assert (raw("job"), raw("job@1"), len({first, second, third})) == (third, third, 3)
        assert "the latest run is 1" in ebb(cluster, "results", "job@2", code=1).stderr
        delete(cluster)
    for word, said in {"job@0": "not a run", "job@1-ffffffff": "no run", "jbo": "no job"}.items():
        assert said in ebb(cluster, "results", word, code=1).stderr


def test_a_restored_job_keeps_its_refs_and_its_numbers(ebb, listed):
    cluster = finished()
    before = listed(cluster)
    restore(cluster), restore_history(cluster), calm_down(cluster)
    assert listed(cluster) == before
    rerun(cluster), delete(cluster)
    assert [run["run"] for run in listed(cluster)] == [2, 1]
    assert len({ebb(cluster, "results", w, "--raw").stdout for w in ("job@1", before[0]["ref"], "job")}) == 2


def test_a_restored_jobs_scores_are_not_those_of_the_run_that_was_asked_for(ebb):
    cluster = finished()
    restore(cluster), calm_down(cluster)
    cluster.patch(cluster.job, actions.new_run(Job(cluster.get(cluster.job)), False))
    assert "has no results" in ebb(cluster, "results", "job", code=1).stderr
    with pytest.raises(EbbError, match="has no results"):
        runs.find(as_user(cluster), "job").evaluation()
    assert "0.5" in ebb(cluster, "results", "job@1").stdout


def test_a_ref_from_after_the_backup_does_not_give_the_restored_jobs_run(ebb):
    cluster = running("lmevaljob")
    lost = f"job@1-{objects.uid(cluster.get(cluster.job))[:8]}"
    restore(cluster)
    cluster.world.programs_end, cluster.exec_handler = True, cluster.world.exec
    calm_down(cluster)
    assert "0.5" in ebb(cluster, "results", "job@1").stdout
    assert "no run" in ebb(cluster, "results", lost, code=1).stderr


def test_a_trainings_metrics_come_from_the_record_if_a_restore_lost_its_status(ebb):
    cluster = running("trainjob-native")
    metrics = {"trainerStatus": {"metrics": [{"name": "loss", "value": "0.25"}]}}
    cluster.set_status(cluster.job, cluster.get(cluster.job)["status"] | metrics)
    cluster.world.programs_end = True
    calm_down(cluster), restore(cluster), calm_down(cluster)
    assert "0.25" in ebb(cluster, "results", "job@1").stdout


def test_a_deleted_jobs_name_is_the_last_one_made_and_a_comparison_says_that_it_is_gone(listed):
    cluster = running("lmevaljob")
    with_logs(cluster), delete(cluster), cluster.sweep()
    cluster.world.programs_end, cluster.exec_handler = True, cluster.world.exec
    make_again(cluster), delete(cluster), wait(cluster, days=1), restore_history(cluster)
    user, warned = as_user(cluster), []
    user.warn = warned.append
    (run,) = listed(cluster)
    assert runs.find(user, "job").evaluation().facts["ref"] == run["ref"]
    assert warned == [f"lmevaljob/job was deleted; this is {run['ref']}"]


def test_a_job_that_another_operator_finished_had_an_attempt_and_its_gpus(listed):
    stage = Stage(MemoryServer())
    stage.create(lmeval.plain_job(pod={"container": {"resources": {"limits": {"nvidia.com/gpu": 2}}}}))
    ended = {"state": "Complete", "reason": "Succeeded", "completeTime": "2026-01-01T00:00:00Z"}
    stage.plane.set_status(stage.ref, ended | {"results": lmeval.RESULTS})
    stage.settle()
    (run,) = listed(stage)
    assert (run["attempts"], run["gpus"], run["gpuSeconds"]) == (1, 2, None)


def test_filters_and_repeated_options(ebb, listed):
    cluster = finished(spec={"modelArgs": lmeval.arguments(pretrained="org/small")})
    delete(cluster), make_again(cluster, team="a", stage="test"), rerun(cluster)
    (task,) = {score["task"] for score in listed(cluster)[0]["scores"]}
    counts = {
        ("other",): 0,
        ("other", "job"): 3,
        ("mpijob/job",): 0,
        ("job@1",): 2,
        (listed(cluster)[1]["ref"],): 1,
        ("-l", "team=a"): 2,
        ("-l", "team!=a"): 1,
        ("-l", "team in (a, b),!gone", "-l", "stage"): 2,
        ("-l", "team=a", "-l", "stage notin (test)"): 0,
        ("--model", "org/*"): 1,
        ("--model", "org/small", "--model", "hf"): 3,
        ("--task", task): 3,
        ("--task", "other"): 0,
        ("--since", "1h"): 3,  # this cluster's clock is years ahead
    }
    assert {words: len(listed(cluster, *words)) for words in counts} == counts
    assert ebb(cluster, "history").stdout.count("Succeeded") == 3
    assert "not a label selector" in ebb(cluster, "history", "-l", "a=b=c", code=1).stderr
    both = json.loads(ebb(cluster, "results", "job", "--run", 1, "--run", 2, "-o", "json").stdout)
    assert [(each["job"], each["run"]) for each in both] == [("job@1", 1), ("job@2", 2)]
    assert "not with both" in ebb(cluster, "results", "job@1", "--run", 2, code=1).stderr
    for line in ("results -l a -l b", "history --since 1h --since 2h", "export mlflow job -n other"):
        assert "only once" in ebb(cluster, *line.split(), code=2).stderr


def test_a_listing_reads_metadata_alone_and_filters_by_age(ebb, listed, monkeypatch):
    stage = Stage(MemoryServer())
    stage.server.now = stage.server.now.replace(year=2020)
    stage.submit(), stage.finish()
    send, accepted = stage.server.send, []
    monkeypatch.setattr(stage.server, "send", lambda *call: accepted.append(call[3]["accept"]) or send(*call))
    assert listed(stage)[0]["scores"][0]["value"] == 0.75
    assert accepted and all("PartialObjectMetadata" in each for each in accepted)
    assert listed(stage, "--since", "7d") == []


def test_a_spec_and_scores_too_large_for_the_index_are_still_listed(listed):
    noise = random.Random(0)
    results = {
        f"task{n}": {"acc,none": noise.random(), "acc_stderr,none": noise.random()} for n in range(5000)
    }
    stage = Stage(MemoryServer())
    stage.submit(systemInstruction=noise.randbytes(60_000).hex()), stage.start()
    stage.driver_says(lmeval.answer("Succeeded", results=json.dumps({"results": results})))
    stage.settle()
    (run,) = listed(stage)
    assert (len(run["scores"]), run["spec"]) == (5000, stage.job["spec"])
    assert len(json.dumps(objects.annotations(stage.client.get(record.ref(stage.job, 1))))) < 100 * 1024


def test_a_record_has_no_credential_of_the_spec():
    secret = [
        {"name": "api_key", "value": "hush"},
        {"name": "HF_TOKEN", "value": "hush"},
        {"name": "base_url", "value": "https://me:hush@host/v1?key=hush"},
        {"hyperParameters": {"db.password": "hush"}},
        ["train", "--token", "hush", "--api-key=hush"],
        'AWS_SECRET_ACCESS_KEY=hush run --password hush -H "Authorization: Bearer hush"',
        json.dumps(["--model_args", json.dumps({"api_key": "hush"})]),
        "login hf_hushhushhushhushhushhush",
        *({"name": name, "value": "hush"} for name in ("PGPASSWORD", "clientSecret", "AZURE_STORAGE_KEY")),
        {"name": "BACKEND_TOKEN", "value": "hush"},
        'curl -H "x-api-key: hush" -H "Authorization: Basic hush"',
        json.dumps({"Authorization": "Bearer hush"}),
        json.dumps(["--token", "hush"]),
        json.dumps({"containers": [{"env": [{"name": "HF_TOKEN", "value": "hush"}]}]}),
        "containers:\n- env:\n  - name: HF_TOKEN\n    value: 'hush'",
    ]
    plain = [
        {"name": "tokenizer", "value": "gpt2"},
        {"name": "eos_token", "value": "</s>"},
        {"name": "HF_TOKEN", "valueFrom": {"secretKeyRef": {"name": "hub", "key": "token"}}},
        {"secret": {"secretName": "hub"}},
        "run --max_tokens 5 --token $TOKEN --eos-token=</s> use_auth_token=True",
        *lmeval.arguments(add_bos_token=True, think_end_token="</think>", token=True),
        ["--use-token", "--epochs", "3", "--token", "$(TOKEN)"],
        'curl -H "Authorization: Bearer $TOKEN"; echo the bearer of news',
        json.dumps({"volumes": [{"secret": {"secretName": "hub"}}], "automountServiceAccountToken": False}),
    ]
    assert "hush" not in json.dumps(credentials.hidden(secret))
    assert credentials.hidden(plain) == plain
    cluster = finished(spec={"modelArgs": secret[:1]})
    kept = cluster.get(record.ref(cluster.get(cluster.job), 1))
    assert record.facts_of(kept)["spec"]["modelArgs"] == [{"name": "api_key", "value": "***"}]


def test_a_key_of_the_spec_that_lm_eval_repeats_stays_out_of_the_record():
    key = "hush-hush-hush"
    results = json.dumps(json.loads(lmeval.RESULTS) | {"config": {"model_args": {"api_key": key}}})
    stage = Stage(MemoryServer())
    stage.submit(modelArgs=lmeval.arguments(api_key=key)), stage.start()
    stage.driver_says(lmeval.answer("Succeeded", results=results, message=f"the key is {key}"))
    stage.settle()
    kept = stage.client.get(record.ref(stage.job, 1))
    assert key not in json.dumps([record.facts_of(kept), record.status_of(kept)])
    assert b"".join(stage.run().raw()).decode() == results  # from a Secret
    harmless = lmeval.arguments(GOOGLE_APPLICATION_CREDENTIALS="/etc/key.json", api_key="EMPTY")
    assert credentials.found_in([harmless, stage.pod["spec"]["containers"]]) == {key}


@pytest.mark.parametrize(
    ("shape", "error"),
    [("lmevaljob", Refused(403, "exceeded quota")), ("mpijob", InternalServerError("exceeded quota"))],
)
def test_a_refused_record_holds_up_only_what_would_lose_it_and_is_made_later(listed, shape, error):
    def refuse(call):
        if call.method == "POST" and call.body["metadata"]["name"].endswith("-record"):
            raise error

    cluster = Cluster(shape)
    cluster.exec_handler, cluster.before_call = cluster.world.exec, refuse
    calm_down(cluster), expire(cluster)
    assert (phase(cluster), cluster.announced()[-1]) == (Phase.SUCCEEDED, "dev.ebb.job.succeeded")
    assert "exceeded quota" in events(cluster)["HistoryNotStored"]
    assert [run["state"] for run in listed(cluster)] == ["Succeeded"]  # from the job itself
    cluster.annotate(cluster.job, well_known.TTL, None), rerun(cluster)
    has_scores = shape == "lmevaljob"
    assert (cluster.ledger(cluster.job).run, "ResultsHeld" in events(cluster)) == (2 - has_scores, has_scores)
    cluster.before_call = None
    cluster.sweep(), calm_down(cluster)
    assert cluster.sweep() == []
    delete(cluster)
    assert [run["run"] for run in listed(cluster)] == ([2, 1] if has_scores else [2])


def with_logs(cluster):
    snapshot = Snapshot(cluster.client, cluster.clock())
    job, content = cluster.get(cluster.job), lambda limit: b"x" * 30_000
    (write,) = bundles.store(job, 1, history.LOGS, "key", {}, content, 2**20, snapshot)
    return cluster.client.create(write.obj)


def limit_history(cluster, limit, **settings):
    config = apis.CONFIG_MAP.new("ebb-config", data={"history-limit": limit, **settings})
    cluster.client.apply(config | {"metadata": {"name": "ebb-config", "namespace": "ebb-system"}})
    cluster.sweep()


def test_the_sweep_drops_the_oldest_bulk_of_deleted_jobs_and_nothing_else(ebb, listed, tmp_path):
    cluster = finished()
    logs = [with_logs(cluster)]
    for _ in range(2):
        delete(cluster), make_again(cluster)
        logs.append(with_logs(cluster))
    before = listed(cluster)
    limit_history(cluster, "1Mi")
    assert all(map(cluster.get, logs)) and "HistoryPruned" not in events(cluster)
    limit_history(cluster, "120Ki", kinds="mpijob")  # it cannot tell which evaluations exist
    assert all(map(cluster.get, logs))
    cluster.client.delete(apis.ref_of(cluster.client.list(apis.EVENT)[-1]))
    limit_history(cluster, "120Ki")
    assert [bool(cluster.get(each)) for each in logs] == [False, True, True]
    assert "job@1" in events(cluster)["HistoryPruned"] and "HistoryFull" not in events(cluster)
    restore(cluster), wait(cluster, days=2)  # the job that exists now has another UID
    limit_history(cluster, "1")
    assert [bool(cluster.get(each)) for each in logs] == [False, False, True]
    assert "HistoryFull" in events(cluster) and listed(cluster) == before
    calm_down(cluster)
    ebb(cluster, "results", "job", "--samples", tmp_path)
    assert (tmp_path / "samples.jsonl").read_bytes() == SAMPLES
    assert "0.5" in ebb(cluster, "results", before[-1]["ref"]).stdout
    assert "history-limit" in ebb(cluster, "results", before[-1]["ref"], "--samples", tmp_path, code=1).stderr


def test_what_comes_back_from_a_backup_before_its_job_is_not_pruned():
    cluster = finished()
    logs = with_logs(cluster)
    delete(cluster), restore_history(cluster), limit_history(cluster, "1")
    assert cluster.get(logs)
    wait(cluster, days=1), cluster.sweep()
    assert not cluster.get(logs)


@pytest.mark.parametrize("is_of_a_release", [False, True])
def test_a_result_file_that_alone_has_all_scores_is_not_pruned(monkeypatch, is_of_a_release):
    monkeypatch.setattr("ebb.driver.layout.STATUS_CAP", 1000)
    monkeypatch.setattr("ebb.records.storing.SUMMARY_LIMIT", 600)
    monkeypatch.setattr("ebb.records.storing._PARSE_LIMIT", 0)  # so the index has none, as a release's
    results = json.dumps({"results": {f"task{n}": {"acc,none": 0.5} for n in range(100)}})
    stage = Stage(MemoryServer())
    stage.submit(), stage.start()
    stage.driver_says(lmeval.answer("Succeeded", results=results))
    assert summary.is_partial(stage.settle()["results"])
    if is_of_a_release:
        index = result_objects.find(stage.job, 1, "results", Snapshot(stage.client, stage.plane.clock()))
        stage.plane.patch(index, {"metadata": {"labels": {history.PART: None}}})
        stage.client.delete(record.ref(stage.job, 1))
        stage.plane.patch(
            stage.job, replace(stage.plane.ledger(stage.ref), recorded=0).store(stage.job).patch
        )
        stage.settle()
        assert history.is_history(stage.plane.get(index))
    stage.client.delete(stage.ref)
    stage.configure({"history-limit": "1"}), stage.plane.sweep()
    assert "HistoryFull" in events(stage)
    assert len(runs.find(as_user(stage), "eval").evaluation().results["results"]) == 100


def sample(doc_id, **scores):
    hashes = {key: f"{doc_id:08x}{key}" for key in ("doc_hash", "target_hash", "prompt_hash")}
    return {"doc_id": doc_id, "filter": "none", "metrics": list(scores), **hashes, **scores}


def evaluated(rows, **settings):
    stage = Stage(MemoryServer())
    stage.configure(settings)
    stage.submit(), stage.start()
    packed = items.pack({"quiz": rows})
    offer = {
        "items": base64.b64encode(packed).decode(),
        "itemsSize": len(packed),
        "model": {"revision": "c0"},
    }
    stage.driver_says(lmeval.answer("Succeeded", **offer))
    message = stage.settle()["message"]
    stage.client.delete(stage.ref)
    return stage, message, runs.find(as_user(stage), "eval").evaluation()


def test_items_and_the_revision_outlive_the_job_without_text():
    rows = [sample(n, acc=n % 2, perplexity=[-1.25 * n, 3], bleu=["private", "text"]) for n in (7, 2)]
    _, _, evaluation = evaluated(rows)
    expected = [Item.of(row | {"metrics": ["acc", "perplexity"]}) for row in reversed(rows)]
    assert (evaluation.items(), evaluation.facts["revision"]) == ({("quiz", "none"): expected}, "c0")


def test_only_lm_eval_pays_for_the_import_that_keeps_items():
    folders = {"work_dir": "work", "journal_dir": "journal", "journal_limit": 0}
    keeper = Keeper(SimpleNamespace(journal=False, shard=None, score_only=False, **folders))
    assert "items.install" in keeper.hooked(["python", "-m", "lm_eval"], {})[2]
    assert keeper.hooked(["python", "-c", "pass"], {}) == ["python", "-c", "pass"]


def test_items_that_are_too_many_are_said_to_be_left_out(monkeypatch):
    monkeypatch.setattr(bundles, "ITEMS_LIMIT", 50)
    _, message, evaluation = evaluated([sample(1, acc=1)])
    assert "too large to keep" in message
    assert (evaluation.items(), evaluation.facts["revision"]) == ({}, "c0")


@pytest.mark.parametrize("is_reachable", [True, False])
def test_items_go_to_the_store_or_else_to_the_namespace(monkeypatch, is_reachable):
    store = {}

    def upload(write):
        if not is_reachable:
            raise Refused(0, "connection refused")
        store[write.url] = list(write.content())

    monkeypatch.setattr(executor, "_upload", upload)
    monkeypatch.setattr("ebb.transfers.storage.download", lambda url, _: store[url])
    stage, _, evaluation = evaluated([sample(1, acc=1)], **{"results-store": "s3://bucket"})
    (bundle,) = stage.client.list(apis.REVISION, NAMESPACE, {history.PART: history.ITEMS})
    assert bundle["data"].get("url", "").startswith(f"s3://bucket/{NAMESPACE}/eval/") == is_reachable
    assert ("content" in bundle["data"], "StoreUnavailable" in events(stage)) == (not is_reachable,) * 2
    assert evaluation.items()["quiz", "none"][0].scores == {"acc": 1}
