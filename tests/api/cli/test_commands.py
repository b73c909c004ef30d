"""The job commands against a real API server. The test runs the functions and plays the kubelet."""

import json
import re
from dataclasses import replace

import pytest
import yaml

from ebb import kinds, manifests
from ebb.core import apis, objects, well_known
from ebb.kube.connection import Connection
from tests.support import finished, jobs, kueue, mpi
from tests.support.cli import Shell, as_user, named, on_terminal

every_kind = pytest.mark.parametrize("api", kinds.JOB_APIS, ids=lambda api: api.kind)


def rows(result):
    """Without the last column, the age."""
    return [line.split()[:-1] for line in result.stdout.splitlines()]


def state(shell, name):
    return rows(shell("get", name))[1][2]


def place(shell):
    return ["--kubeconfig", shell.kubeconfig, "-n", shell.namespace]


def test_get_shows_every_kind_in_one_table(stage, shell):
    assert shell("get").stderr == f"No jobs in namespace {stage.namespace}.\n"
    running = stage.submit(named(jobs.evaluation("eval"), labels={"team": "a"}))
    jobs.start_pod(stage, running)
    bar = {"message": "m", "percent": "40%", "count": "4/10", "elapsedTime": "", "remainingTimeEstimate": ""}
    jobs.driver_says(stage, progressBars=[bar])
    stage.settle(running)
    stage.submit(mpi.mpijob(run={"suspend": True}))
    stage.submit(named(kueue.job_of_kind(stage, apis.TRAINJOB), "train"))
    stage.add(kueue.queued(kueue.job_of_kind(stage, apis.MODELTRAINING), "gpus"))

    heading, *table = rows(shell("get"))
    assert heading == ["NAME", "KIND", "STATE", "PROGRESS", "QUEUE"]
    assert sorted(table) == [
        ["eval", "LMEvalJob", "Running", "40%", "-"],
        ["pi", "MPIJob", "Suspended", "-", "-"],
        ["train", "TrainJob", "Starting", "-", "-"],
        ["wine", "ModelTraining", "New", "-", "gpus"],
    ]
    assert rows(shell("get", "jobs"))[1:] == table
    assert [stage.namespace, "pi", "MPIJob", "Suspended", "-", "-"] in rows(shell("get", "-A"))
    assert shell("get", "mpijobs", "-o", "name").stdout == "mpijob.kubeflow.org/pi\n"
    assert yaml.safe_load(shell("get", "mpijob.kubeflow.org/pi", "-o", "yaml").stdout)["kind"] == "MPIJob"
    labelled = json.loads(shell("get", "-l", "team=a", "-o", "json").stdout)
    assert [objects.name(job) for job in labelled["items"]] == ["eval"]
    assert "\x1b" not in shell("get").output


def test_a_job_is_named_as_kubectl_would_name_it(stage, shell):
    stage.add(jobs.evaluation("twin"))
    stage.add(mpi.mpijob("twin"))
    assert "could be lmevaljob/twin or mpijob/twin" in shell("why", "twin", code=1).stderr
    assert "did you mean twin?" in shell("why", "twim", code=1).stderr
    assert "'pod' is not a kind of job" in shell("why", "pod/twin", code=1).stderr
    assert "has the labels a=b" in shell("cancel", "-l", "a=b", code=1).stderr
    assert "Name a job" in shell("cancel", code=2).stderr
    assert shell("cancel", "MPIJob", "twin").stdout == "mpijob/twin cancelled\n"


def test_who_may_read_one_kind_sees_that_kind(stage, kubectl, tmp_path):
    stage.add(jobs.evaluation())
    stage.add(mpi.mpijob())
    rule = {"apiGroups": ["kubeflow.org"], "resources": ["mpijobs"], "verbs": ["get", "list"]}
    shell = Shell(as_user(kubectl, stage.namespace, tmp_path, rules=[rule]), stage.namespace)
    listing = shell("get")
    assert [row[0] for row in rows(listing)] == ["NAME", "pi"]
    assert "you may not list lmevaljobs, trainjobs, pytorchjobs, modeltrainings" in listing.stderr
    assert 'cannot patch resource "mpijobs"' in shell("cancel", "pi", code=1).stderr


def test_watch_prints_a_line_for_each_change(stage, shell):
    job = stage.submit(jobs.evaluation(suspend=True))
    with on_terminal("get", "--watch", *place(shell), NO_COLOR="1") as terminal:
        terminal.expect("job +LMEvalJob +Suspended")
        stage.annotate(job, "example.com/note", "changes no column")
        stage.add(mpi.mpijob())
        terminal.expect("pi +MPIJob +New")
        stage.delete(job)
        terminal.expect("job +LMEvalJob +Deleted")
        terminal.type("\x03")
        assert terminal.exit_code() == 130
        assert terminal.text.count("Suspended") == terminal.text.count("NAME") == 1
        assert "\x1b" not in terminal.raw and "Traceback" not in terminal.raw


def test_run_applies_nothing_unless_the_server_takes_everything(stage, shell):
    crooked = apis.CONFIG_MAP.new("b", date={})
    said = shell.start(apis.CONFIG_MAP.new("a"), jobs.evaluation(), crooked, code=1).stderr
    assert re.search(r"<stdin>:\d+: ConfigMap/b: .*date", said)
    assert not stage.all(apis.CONFIG_MAP) and not stage.all(apis.LMEVALJOB)


def test_run_says_what_became_of_each_object(stage, shell):
    job, task = jobs.evaluation(), apis.CONFIG_MAP.new("task")
    assert shell.start(job, task).stdout == "configmap/task created\nlmevaljob/job created\n"
    again = shell.start(job, task | {"data": {"a": "b"}})
    assert again.stdout == "configmap/task configured\nlmevaljob/job unchanged\n"
    nameless = job | {"metadata": {"generateName": "nightly-"}}
    assert re.fullmatch(r"lmevaljob/nightly-\w{5} created\n", shell.start(nameless).stdout)


@pytest.mark.parametrize(("succeeds", "code", "said"), [(True, 0, "0.5000"), (False, 3, "exit status 3")])
def test_run_and_wait_exit_with_the_outcome(stage, shell, succeeds, code, said):
    shell.start(jobs.evaluation())
    jobs.finish(stage, stage.find(apis.LMEVALJOB, "job"), succeeds)
    again = shell("run", "-f", "-", input=manifests.dump([jobs.evaluation()]), code=code)
    assert "has run already" in again.stderr and said in again.stdout
    assert said in shell("wait", "job", code=code).stdout
    shell("wait", "job", "--for", "finished")
    shell("wait", "job", "--for", "suspended", code=3)


def test_wait_gives_up_in_time_and_says_why(stage, shell):
    stage.submit(jobs.evaluation(suspend=True))
    late = shell("wait", "job", "--timeout", "0", code=124)
    assert "the job is suspended" in late.stdout and "ebb wait lmevaljob/job" in late.stderr
    assert "such as 30s" in shell("wait", "job", "--timeout", "soon", code=2).stderr


def test_ctrl_c_detaches_and_the_way_back_works(stage, shell, tmp_path):
    (tmp_path / "job.yaml").write_text(manifests.dump([jobs.evaluation()]))
    with on_terminal("run", "-f", tmp_path / "job.yaml", *place(shell)) as terminal:
        terminal.expect("Ctrl-C detaches")
        terminal.type("\x03")
        assert terminal.exit_code() == 130
        way_back = terminal.expect(r"To come back:\s+ebb (.*)\r")[1].split()
        assert terminal.raw.rindex("\x1b[?25h") > terminal.raw.rindex("\x1b[?25l")  # the cursor is back
    job = stage.settle(stage.find(apis.LMEVALJOB, "job"))
    with on_terminal(*way_back) as terminal:
        terminal.expect("lmevaljob/job Starting")
        stage.delete(job)
        assert terminal.exit_code() == 3
        terminal.expect("deleted while it was Starting")


def test_results_of_several_jobs_and_of_earlier_runs(stage, shell):
    small, _ = (jobs.finish(stage, stage.add(jobs.evaluation(name))) for name in ("small", "large"))
    assert shell("results", "small", "large", "-o", "markdown").stdout.splitlines()[::2] == [
        "| TASK | METRIC | small | large |",
        "| task | acc | 0.5000 | 0.5000 |",
    ]
    assert shell("results", "small", "--raw").stdout == jobs.RESULTS
    assert json.loads(shell("results", "small", "-o", "json").stdout)[0]["scores"][0]["value"] == 0.5

    shell("rerun", "small")
    partial = shell("results", "small", "large", "-o", "csv", code=1)
    assert partial.stdout.splitlines()[1:] == ["large,task,acc,none,0.5,"]
    assert "lmevaljob/small has no results" in partial.stderr
    stage.settle(small)
    assert "0.5000" in shell("results", "small", "--run", "1").stdout
    assert "the latest run is 2" in shell("results", "small", "--run", "3", code=1).stderr


@every_kind
def test_every_kind_is_controlled_by_the_same_words(stage, shell, api):
    job = stage.submit(kueue.job_of_kind(stage, api))
    name = objects.name(job)

    def after(verb, said):
        assert shell(verb, name).stdout == f"{api.kind.lower()}/{name} {said}\n"
        stage.settle(job)
        return state(shell, name), bool(kueue.released_work(stage))

    assert "cancel it first" in shell("rerun", name, code=1).stderr
    assert after("suspend", "suspended") == ("Suspended", False)
    assert after("suspend", "is suspended already") == ("Suspended", False)
    assert after("resume", "resumed") == ("Starting", True)
    assert after("resume", "is not suspended") == ("Starting", True)
    assert after("cancel", "cancelled") == ("Cancelled", False)
    assert "has finished (Cancelled)" in shell("resume", name, code=1).stderr
    assert after("rerun", "will run again") == ("Starting", True)
    assert stage.ledger(job).run == 2


def test_a_rerun_does_not_show_the_last_runs_outcome(stage, shell):
    jobs.finish(stage, stage.add(jobs.evaluation()))
    shell("rerun", "job")
    assert state(shell, "job") == "New"
    shell("wait", "job", "--timeout", "0", code=124)


def test_a_job_that_cannot_be_changed_does_not_keep_the_others_from_it(stage, shell):
    jobs.finish(stage, stage.add(jobs.evaluation("done")))
    stage.add(jobs.evaluation("doomed", annotations={well_known.CANCEL: "true"}))
    said = shell("rerun", "doomed", "done", code=1)
    assert "still being cancelled" in said.stderr and said.stdout == "lmevaljob/done will run again\n"


def finish_all(stage, *names):
    return [jobs.finish(stage, stage.find(apis.LMEVALJOB, name)) for name in names]


def run_numbers(stage):
    found = stage.all(apis.LMEVALJOB)
    return {name: stage.ledger(stage.settle(job)).run for name, job in found.items()}


def chain():
    """c waits for b, which waits for a. Only a reads the ConfigMap."""
    waiters = [
        jobs.evaluation(name, {well_known.AFTER: f"lmevaljob/{other}"}) for name, other in ("cb", "ba")
    ]
    volumes = [{"name": "task", "configMap": {"name": "task"}}]
    return [*waiters, jobs.evaluation("a", pod={"volumes": volumes})]


def test_run_repeats_a_chain_only_if_an_input_has_changed(stage, shell):
    task = stage.add(apis.CONFIG_MAP.new("task", data={"right": "30"}))
    shell.start(*chain())
    finish_all(stage, *"abc")
    said = shell.start(*chain()).stderr
    assert len(re.findall(r"earlier result of run 1, which started \w+ ago", said)) == 3

    stage.patch(task, {"data": {"right": "90"}})
    assert shell.start(*chain()).stderr.splitlines() == [
        "lmevaljob/a runs again: ConfigMap/task has changed.",
        "lmevaljob/b runs again: LMEvalJob/a has a newer run.",
        "lmevaljob/c runs again: LMEvalJob/b has a newer run.",
    ]
    shell.start(*chain())
    assert run_numbers(stage) == {"a": 2, "b": 2, "c": 2}
    assert [state(shell, name) for name in "abc"] == ["Starting", "Waiting", "Waiting"]

    stage.delete(finish_all(stage, *"abc")[1])
    assert "lmevaljob/c runs again: LMEvalJob/b" in shell.start(*chain()).stderr


@pytest.mark.parametrize("names", ["cba", "ca"])
def test_rerun_asks_for_a_job_before_those_that_wait_for_it(stage, shell, names):
    shell.start(apis.CONFIG_MAP.new("task"), *chain())
    finish_all(stage, *"abc")
    said = shell("rerun", *names).stdout
    assert said.splitlines() == [f"lmevaljob/{name} will run again" for name in sorted(names)]
    assert stage.settle(stage.find(apis.LMEVALJOB, "c"))["status"]["message"].startswith("waiting for")


def test_run_lets_a_run_with_old_inputs_end_and_reports_on_the_next(stage, shell):
    job = chain()[-1]
    shell.start(job, apis.CONFIG_MAP.new("task", data={"right": "30"}))
    running = stage.settle(stage.find(apis.LMEVALJOB, "a"))
    said = shell.start(job, apis.CONFIG_MAP.new("task", data={"right": "90"})).stderr
    assert "runs again once this run has ended: ConfigMap/task has changed" in said
    stage.settle(running)
    jobs.start_pod(stage, running)
    jobs.driver_says(stage, "Complete", "Succeeded", "job completed", results=jobs.RESULTS)
    assert stage.settle(running, only=["poll"])["status"]["reason"] == "Succeeded"
    shell("wait", "a", "--timeout", "0", code=124)
    assert run_numbers(stage) == {"a": 2}


def test_run_drops_a_field_that_another_tool_set_and_results_shows_what_ran(stage, shell):
    job = jobs.finish(stage, stage.add(jobs.evaluation(limit="5")))
    assert "its spec has changed" in shell.start(jobs.evaluation()).stderr
    assert "limit" not in jobs.finish(stage, job)["spec"]
    assert 'spec.limit: "5" (now unset)' in shell("results", "job", "--run", "1").stderr
    assert shell("results", "job").stderr == ""
    first, second = (json.loads(shell("results", "job", "--run", n, "-o", "json").stdout)[0] for n in (1, 2))
    assert (first["run"], first["spec"]["limit"], second["run"], second["spec"].get("limit")) == (
        1,
        "5",
        2,
        None,
    )
    assert "job@1" in shell("results", "job", "--run", "1", "--run", "2").stdout


def test_run_starts_an_edit_of_a_kind_that_does_not_start_it_by_itself(stage, shell):
    shell.start(mpi.mpijob())
    job = stage.start(stage.settle(stage.find(apis.MPIJOB, "pi")))
    stage.complete(job)
    stage.settle(job)
    assert "mpijob/pi unchanged" in shell.start(mpi.mpijob()).stdout
    stage.patch(job, {"spec": {"slotsPerWorker": 2}})
    assert "this outcome is the earlier spec's" in shell("wait", "pi", code=3).stderr
    assert "its spec has changed" in shell.start(mpi.mpijob(workers=3)).stderr
    assert stage.ledger(stage.settle(job)).run == 2


def test_run_repeats_on_request_and_where_the_inputs_are_not_on_record(stage, shell):
    job = jobs.finish(stage, stage.add(jobs.evaluation()))
    shell("run", "--rerun", "--detach", "-f", "-", input=manifests.dump([jobs.evaluation()]))
    job = jobs.finish(stage, job)
    stage.patch(job, replace(stage.ledger(job), digested=False).store(job).patch)
    assert "no record of the inputs" in shell.start(jobs.evaluation()).stderr
    assert run_numbers(stage) == {"job": 3}


def test_run_leaves_a_suspended_job_suspended(stage, shell):
    shell.start(mpi.mpijob())
    shell("suspend", "pi")
    shell.start(mpi.mpijob())
    assert stage.find(apis.MPIJOB, "pi")["spec"]["runPolicy"]["suspend"] is True


def test_run_notices_a_new_runtime_although_a_held_job_has_its_copy(stage, shell):
    job = kueue.job_of_kind(stage, apis.TRAINJOB)
    job["spec"]["suspend"] = True
    stage.submit(job)
    assert shell.start(job).stderr == ""
    stage.patch(stage.find(apis.TRAINING_RUNTIME, "runtime"), {"spec": {"mlPolicy": {"numNodes": 7}}})
    assert "once this run has ended: its runtime has changed" in shell.start(job).stderr


def test_run_does_not_report_on_another_persons_edit(stage, shell, tmp_path):
    (tmp_path / "job.yaml").write_text(manifests.dump([jobs.evaluation()]))
    with on_terminal("run", "-f", tmp_path / "job.yaml", *place(shell)) as terminal:
        terminal.expect("Ctrl-C detaches")
        jobs.finish(stage, stage.patch(stage.find(apis.LMEVALJOB, "job"), {"spec": {"limit": "1"}}))
        assert terminal.exit_code() == 1
        assert "was edited meanwhile" in terminal.text and "0.5000" not in terminal.text


def test_delete_leaves_a_claim_alone_unless_it_may_delete_the_job(stage, shell, kubectl, tmp_path):
    job = stage.submit(jobs.evaluation(outputs={"pvcManaged": {"size": "1Gi"}}))
    claim = apis.Ref(apis.CLAIM, stage.namespace, "job-pvc")
    rules = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "patch"]}]
    other = Shell(as_user(kubectl, stage.namespace, tmp_path, rules=rules), stage.namespace)
    assert "cannot delete" in other("delete", "job", code=1).stderr
    assert objects.is_controlled_by(stage.get(claim), job)
    assert "Kept: claim job-pvc" in shell("delete", "job").stdout
    assert stage.get(job) is None and not objects.owners(stage.get(claim))


def test_run_fetches_only_those_of_many_finished_evaluations_that_differ(stage, shell, monkeypatch):
    size, fetched, send = 20_000, set(), Connection.send
    files = [finished.manifest(f"job-{number}", stage.namespace) for number in range(10)]
    for job in files:
        finished.add(stage.client, objects.name(job), finished.results(size), stage.namespace)

    def noting(*request):
        status, answer = send(*request)
        if b"x" * size in answer:
            fetched.add(objects.name(json.loads(answer)))
        return status, answer

    monkeypatch.setattr(Connection, "send", noting)
    said = shell("run", "-f", "-", input=manifests.dump(files)).stdout
    assert said.count(" unchanged") == said.count(": Succeeded") == said.count("0.5000") == 10
    assert not fetched

    files[0]["metadata"]["labels"]["team"] = "a"
    files[1]["spec"] = files[1]["spec"] | {"limit": "5"}
    files[2]["metadata"]["annotations"] = {well_known.ARGS: '["--seed=1"]'}
    again = shell.start(*files)
    assert re.findall(r"(job-\d) configured", again.stdout) == sorted(fetched) == ["job-0", "job-1", "job-2"]
    assert re.findall(r"(job-\d) runs again", again.stderr) == ["job-1", "job-2"]
    assert shell("run", "-df", "-", "--rerun", input=manifests.dump(files)).stderr.count("runs again") == 10
