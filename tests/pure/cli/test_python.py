"""`ebb.Client` and `ebb delete`, on the API server in memory."""

import inspect
import json
import pickle
import re
import sys
import threading

import pytest

import ebb
from ebb.client import deleting, uploads
from ebb.client.drafts import Options
from ebb.client.jobs import Job
from ebb.core import apis, objects
from ebb.core.ledger import Ledger
from tests.support import jobs, lmeval
from tests.support.claims import Server, read, write
from tests.support.cli import invoke, shell_job
from tests.support.cluster import ROOT, run
from tests.support.plane import Plane

QUIZ = {"tasks": ["quiz"], "tasks_dir": "tasks"}


@pytest.fixture
def server(tmp_path, monkeypatch):
    files = {"tasks/quiz.yaml": "{task: quiz, dataset_path: json, dataset_kwargs: {data_files: rows.jsonl}}"}
    write(tmp_path, files | {"rows.jsonl": "{}", "a/config.json": "{}", "b/config.json": "{ }"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(deleting, "_PATIENCE", 1)
    made = Server(tmp_path / "claims", monkeypatch)
    made.chunks = lambda url, silence: (200, iter([b"2030-01-01T00:00:00Z live\n"] * ("/log?" in url)))
    return made


@pytest.fixture
def plane(server):
    return Plane(server)


@pytest.fixture
def client(server):
    return ebb.Client()


def end(plane, job, succeeds=True):
    return jobs.finish(plane, job.manifest, succeeds)


def test_importing_ebb_loads_nothing():
    loaded = run([sys.executable, "-c", "import ebb, sys; print(*sys.modules)"]).stdout.split()
    assert [name for name in loaded if name.startswith(("ebb", "pydantic", "yaml"))] == ["ebb"]


def test_the_page_has_every_name():
    page = (ROOT / "docs/python.md").read_text()
    names = [*vars(ebb.Client), *vars(ebb.Job), *inspect.signature(Options).parameters, *ebb._PUBLIC]
    assert [name for name in names if name[0] != "_" and not re.search(rf"`(ebb\.)?{name}\b", page)] == []
    assert "tasks_dir" in inspect.signature(ebb.Client().evaluate).parameters


def test_models_are_scored_in_silence_and_only_once(client, plane, capfd):
    pandas = pytest.importorskip("pandas")
    both = client.evaluate_all(["a", "b"], name="x", **QUIZ)
    with pytest.raises(ebb.EbbError, match=r"has no results \(New\)"):
        both[0].scores  # noqa: B018
    with pytest.raises(TimeoutError, match="lmevaljob/x-b: New"):
        both.wait(0)
    for job in both:
        end(plane, job)

    row = {"task": "task", "metric": "acc", "filter": "none", "value": 0.5, "stderr": None}
    frame = pandas.DataFrame(both.wait().scores)
    assert frame.to_dict("records") == [{"job": "x-a", **row}, {"job": "x-b", **row}]
    assert list(pandas.DataFrame(client.compare(*both))["difference"]) == [0]
    assert list(pandas.json_normalize(client.history(), "scores", ["ref", "ended"])["value"]) == [0.5, 0.5]
    assert "x-b" in client.report("x-a", both[1]).read_text()
    again = client.evaluate("a", name="x-a", **QUIZ)
    assert (again.state, again.score("task", "acc"), again.progress) == ("Succeeded", 0.5, None)
    assert again.logs() == "output\nlive\n"  # what was saved, then what the pod has
    with pytest.raises(LookupError, match="it has"):
        again.score("task", "f1")
    assert client.evaluate("a", name="x-a", rerun=True, **QUIZ).state == "New"
    assert [each.origin for each in client.uploads()] == ["a", "b", "tasks, rows.jsonl"]
    assert "ebb-upload-" in repr(client.uploads()) and "dataset_path" not in repr(client.uploads())
    assert capfd.readouterr() == ("", "")


def test_options_are_checked_as_flags_are(client):
    def spec(**options):
        return client.draft(models="a", **QUIZ | options)[-1]["spec"]

    assert spec(model_args=None, trust_remote_code="false", limit=5) == spec(limit="5")
    assert spec(env={"N": 1})["pod"]["container"]["env"] == [{"name": "N", "value": "1"}]
    with pytest.raises(ebb.EbbError, match=r"^secrets: 'str' .*") as raised:
        spec(secrets="hf_private")
    assert "hf_private" not in str(raised.value)
    with pytest.raises(TypeError, match="'task'"):
        spec(task="quiz")


def test_a_busy_server_is_told_from_a_refusal_while_a_model_is_submitted(client, monkeypatch):
    faults = {"a": ebb.TransientError("busy"), "b": ebb.EbbError("refused")}

    def send(_cluster, upload, *_):
        raise faults[upload.origin]

    monkeypatch.setattr(uploads, "send", send)
    with pytest.raises(ebb.TransientError, match="a: busy"):
        client.evaluate(model="a", **QUIZ)
    with pytest.raises(ebb.EbbError, match="a: busy\nb: refused") as raised:
        client.evaluate_all(["a", "b"], **QUIZ)
    assert not isinstance(raised.value, ebb.TransientError)


@pytest.mark.parametrize(
    ("model", "options", "shown"),
    [
        ("./a", {}, "a"),
        ("./a", {"model_args": {"peft": "./b"}}, "b"),
        ("pvc://models/run/files", {}, "pvc://models/run/files"),
        ("s3://bucket/run/1", {"secrets": ["keys"]}, "s3://.../run/1"),
    ],
)
def test_a_record_names_a_model_as_the_user_did(client, model, options, shown):
    view = Job(client.draft(model, **QUIZ, **options)[-1]).alone
    assert view.kind.outputs(view)["model"] == shown


def test_a_job_never_gives_the_score_of_another_model(client, plane):
    first = client.evaluate("a", name="x", **QUIZ)
    end(plane, first)
    second = client.evaluate("b", name="x", **QUIZ)
    with pytest.raises(ebb.EbbError, match="has no results"):
        second.evaluation()
    plane.settle(second.manifest)
    end(plane, second)
    assert second.wait().scores and client.scores("x@1")
    for use in (first.wait, first.evaluation, lambda: first.scores):
        with pytest.raises(ebb.EbbError, match="was edited"):
            use()
    second.rerun().delete()
    client.evaluate("b", name="x", **QUIZ)
    with pytest.raises(ebb.NotFound):
        second.cancel()
    with pytest.raises(ebb.JobFailed, match="was deleted"):
        second.wait()


def test_a_failure_is_raised_with_its_cause_and_its_job(client, plane):
    both = client.submit_all([jobs.evaluation("bad"), jobs.evaluation("good")])
    end(plane, both[0], succeeds=False)
    end(plane, both[1])
    with pytest.raises(ebb.JobFailed, match=r"lmevaljob/bad: Failed\. exit status 3") as raised:
        both.wait()
    [bad] = raised.value.jobs
    assert bad.wait(until="finished").why() == json.loads(invoke("why", "bad", "-o", "json").stdout)
    with pytest.raises(ebb.EbbError, match="amount of memory"):
        bad.rerun(resume=True, memory="16")

    plane.settle(bad.rerun().suspend().manifest)
    assert bad.state == "Suspended"
    plane.settle(bad.resume().cancel().manifest)
    assert [row["state"] for row in client.history("bad")] == ["Cancelled", "Failed"]


def test_a_manifest_is_a_path_or_text_or_an_object(client, server, tmp_path):
    text = "\n".join(f"{key}: {json.dumps(value)}" for key, value in shell_job("text").items())
    (tmp_path / "job.json").write_text(json.dumps(jobs.evaluation("file")))
    given = [tmp_path / "job.json", text, [lmeval.stand_in(), jobs.evaluation("object", limit=5)]]
    assert [client.submit(each).name for each in given] == ["file", "text", "object"]
    assert client.job("object").manifest["spec"]["limit"] == "5"

    with pytest.raises(ebb.EbbError, match="takes one job, and got 2"):
        client.submit([jobs.evaluation("a"), jobs.evaluation("b")])
    with pytest.raises(ebb.Rejected, match="did you mean limit") as raised:
        client.submit(jobs.evaluation("a", limt="5"))
    assert client.lint(jobs.evaluation("a", limt="5")) == raised.value.findings
    with pytest.raises(ebb.Rejected, match="no such file"):
        client.submit("absent.yaml")
    with pytest.raises(ebb.NotFound):
        client.job("a")
    assert "Pod" in [child["kind"] for child in client.render(client.draft("a", **QUIZ))]
    assert len(client.jobs()) == 3


def test_files_go_to_a_claim_and_back(server, tmp_path):
    seen = []
    client = ebb.Client(on_progress=seen.append)
    client.copy(tmp_path / "tasks", "pvc://c/", create="1Gi")
    client.copy("pvc://c/tasks", tmp_path / "back")
    assert read(tmp_path / "back") == read(tmp_path / "tasks") and seen[-1].done == seen[-1].total > 0


def test_tables_keep_text_as_text(client, plane):
    job = client.submit(jobs.evaluation())
    plane.settle(job.manifest)
    jobs.start_pod(plane, job.manifest)
    jobs.driver_says(plane, message="<b>\x1b[2J")
    plane.settle(job.manifest)
    assert "<td>Running</td>" in job._repr_html_() and "&lt;b&gt;" in client.jobs()._repr_html_()
    assert repr(client.jobs()).split()[-1] == r"<b>\x1b[2J"
    end(plane, job)
    assert repr(job.scores).split()[6:] == ["job", "task", "acc", "none", "0.5000", "-"]
    job.delete()
    assert "was deleted" in job._repr_html_() and "<td>Succeeded</td>" in client.history()._repr_html_()


def test_errors_can_pass_to_another_process(client, plane):
    job = client.submit(jobs.evaluation())
    end(plane, job, succeeds=False)
    errors = [
        each("said") for each in (ebb.EbbError, ebb.Denied, ebb.NotFound, ebb.TransientError, ebb.TimedOut)
    ]
    for call in (lambda: client.submit(jobs.evaluation(limit=[])), job.wait):
        with pytest.raises(ebb.EbbError) as raised:
            call()
        errors.append(raised.value)
    vars(job._cluster)["client"] = threading.Lock()  # as a real connection holds
    assert {type(error).__name__ for error in errors} == {
        name for name in ebb._PUBLIC if name[0].isupper() and issubclass(getattr(ebb, name), Exception)
    }
    *_, rejected, failed = copies = pickle.loads(pickle.dumps(errors))
    assert [(type(each), str(each)) for each in copies] == [(type(each), str(each)) for each in errors]
    assert rejected.findings == errors[-2].findings and [each.state for each in failed.jobs] == ["Failed"]


# ebb delete


def test_delete_says_what_is_kept(client, server, plane, caplog):
    end(plane, client.evaluate("a", name="done", **QUIZ))
    plane.settle(client.submit(jobs.evaluation("going", outputs={"pvcManaged": {"size": "1Gi"}})).manifest)
    assert invoke("delete", "done", "going").stdout.splitlines() == [
        "lmevaljob/done deleted",
        "  Kept: 1 run, with results and logs; see `ebb history done`",
        "  Kept: 2 uploads, until `ebb uploads --clean`",
        "lmevaljob/going deleted while it was Starting, so this run has no record",
        "  Kept: claim going-pvc. A new job that needs that name waits until you delete it",
    ]
    assert not client.jobs() and client.scores("done")[0]["value"] == 0.5
    assert not objects.owners(server.client.get(apis.Ref(apis.CLAIM, "default", "going-pvc")))
    assert ebb.compare("done", "done@1") and "lmevaljob/done was deleted; this is done@1-" in caplog.text


def test_a_job_that_ends_while_it_is_being_deleted_is_judged_again(client, server, plane, monkeypatch):
    job, send = client.submit(jobs.evaluation()).manifest, server.send

    def ending_first(method, url, *rest):
        if method == "DELETE":
            monkeypatch.setattr(server, "send", send)
            jobs.finish(plane, job)
        return send(method, url, *rest)

    monkeypatch.setattr(server, "send", ending_first)
    assert invoke("delete", "job").stdout.startswith("lmevaljob/job deleted\n  Kept: 1 run,")
    client.submit(jobs.evaluation())
    assert "so this run has no record\n  Kept: 1 earlier run," in invoke("delete", "job").stdout


def test_a_job_that_ends_before_the_others_is_not_named_twice_in_the_same_words(client, plane):
    first, _ = client.submit_all([jobs.evaluation("a"), jobs.evaluation("b")])
    end(plane, first)
    lines = invoke("wait", "a", "b", "--timeout", "300ms", code=124).output.splitlines()
    assert [line for line in lines if "Succeeded" in line] == [
        "lmevaljob/a: Succeeded  waiting for the other jobs",
        "lmevaljob/a: Succeeded",
    ]


def test_claims_go_with_their_job_when_asked(client, server, plane):
    job = client.submit(jobs.evaluation(outputs={"pvcManaged": {"size": "1Gi"}}))
    plane.settle(job.manifest)
    assert job.delete(claims=True).claims == []
    assert all(map(objects.owners, server.client.list(apis.CLAIM, "default")))  # left to the collector


@pytest.mark.parametrize(
    ("notes", "said"), [({}, "not in the history yet"), ({"onlyCopy": {"state": "InPod"}}, "the only copy")]
)
def test_the_only_copy_of_a_result_is_deleted_only_by_force(client, server, plane, notes, said):
    job, _ = (each.manifest for each in client.submit_all([jobs.evaluation("a"), jobs.evaluation("b")]))
    plane.patch(job, Ledger(notes=notes).store(job).patch)
    plane.set_status(job, {"state": "Complete", "reason": "Succeeded", "results": jobs.RESULTS})
    assert said in invoke("delete", "a", "b", code=1).stderr
    assert server.names(apis.LMEVALJOB) == ["a"]
    invoke("delete", "a", "--force")
    assert not client.jobs()
