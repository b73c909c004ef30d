"""The functions' side of resuming: answers go from a pod into Secrets, and from there into the next pod."""

import json
from datetime import timedelta

import pytest

from ebb.client import actions, causes
from ebb.client.jobs import Job
from ebb.core import apis, objects, well_known
from ebb.core.errors import EbbError, TransientError, Unreachable
from ebb.records import journal
from ebb.runtime.hint import about
from tests.support import journals, lmeval
from tests.support.lmeval_stage import Stage, outcome
from tests.support.memory import MemoryServer


class Refusing(MemoryServer):
    full = None  # the plural of what a quota has no room for

    def send(self, method, url, body, headers):
        if self.full and f"/{self.full}" in url and method in ("POST", "PATCH"):
            return 403, json.dumps({"kind": "Status", "message": "exceeded quota: small"}).encode()
        return super().send(method, url, body, headers)


class Resuming(Stage):
    writer = None
    result = None

    def run_pod(self, chunks=0):
        """The pod starts on a node, and its driver answers that many chunks."""
        self.writer, self.result = journals.Writer(objects.uid(self.pod)).answer(chunks), None
        self.connect(self._exec)
        self.plane.patch(self.pod, {"spec": {"nodeName": "node"}})
        self.kubelet(self.running())
        return self.writer

    def _exec(self, namespace, pod, container, argv):
        output = self.writer.exec(argv)
        return lmeval.answer(self.result, journal=self.writer.status()) if output is None else output

    def stop_pod(self):
        """SIGTERM finds one more chunk answered."""
        assert objects.is_terminating(self.pod)
        self.writer.answer().stopping = True
        self.kubelet(self.running(ready=False))
        assert not self.writer.waits
        return self.kubelet(lmeval.ended(143) | {"conditions": self.pod["status"]["conditions"]})

    def end(self, result):
        self.result = result
        self.settle()
        return self.kubelet(lmeval.ended(int(result != "Succeeded")))

    def rerun(self, patch_for=actions.new_run, **options):
        self.plane.patch(self.ref, patch_for(Job(self.job), False, **options))
        return self.settle()

    @property
    def mounted(self):
        return b"".join(journals.mounted(self.client.get, self.namespace, self.pod["spec"]["volumes"]))

    @property
    def segments(self):
        """Those that the garbage collector would leave."""
        owners = set(map(objects.uid, self.client.list(apis.CONFIG_MAP)))
        found = self.client.list(apis.SECRET)
        return [each for each in found if objects.dig(objects.controller(each), "uid") in owners]

    @property
    def kept(self):
        return b"".join(line for segment in self.segments for line in journals.lines_of(segment))


@pytest.fixture
def stage():
    return Resuming(Refusing())


def evict(stage):
    condition = {"type": "DisruptionTarget", "status": "True", "reason": "EvictionByEvictionAPI"}
    running = stage.running
    stage.running = lambda ready=True: (s := running(ready)) | {"conditions": [*s["conditions"], condition]}
    stage.plane.set_status(stage.pod, stage.running())
    stage.client.delete(stage.pod_ref)
    stage.stop_pod()
    stage.running = running
    stage.later(minutes=6)


def suspend(stage, meanwhile=lambda: None):
    stage.edit(suspend=True)
    stage.stop_pod()
    meanwhile()
    stage.edit(suspend=False)


def cancel(stage):
    stage.annotate(well_known.CANCEL)
    stage.stop_pod()
    stage.rerun(actions.resumed_run)


def cancel_and_resume_at_once(stage):
    stage.annotate(well_known.CANCEL)
    stage.rerun(actions.resumed_run)
    stage.stop_pod()


def time_out(stage):
    stage.annotate(well_known.TIMEOUT, "1h")
    stage.plane.now = stage.plane.clock().replace(hour=2)
    stage.plane.before_call = lambda call: call.method == "PUT" and stage.writer.answer()
    assert outcome(stage.settle(only=["shutdown"])) == ("Complete", "Failed") and stage.writer.dismissed
    stage.plane.before_call = None
    stage.kubelet(lmeval.ended(143))
    stage.rerun(actions.resumed_run)


def fail(stage):
    stage.writer.answer()
    stage.end("Failed")
    assert stage.writer.dismissed and stage.writer.stored == len(stage.writer.data)
    assert (
        "`ebb rerun --resume`"
        in causes.explain(stage.client, Job(stage.job), stage.plane.clock()).state.remedy
    )
    stage.rerun(actions.resumed_run, memory="8Gi", batch_size="1")
    main = stage.pod["spec"]["containers"][0]
    assert main["resources"] == {"requests": {"memory": "8Gi"}, "limits": {"memory": "8Gi"}}
    assert main["args"][main["args"].index("--batch_size") + 1] == "1"


@pytest.mark.parametrize("stop", [evict, suspend, cancel, cancel_and_resume_at_once, time_out, fail])
def test_the_next_pod_mounts_every_answer_and_success_removes_them(stage, stop):
    stage.submit(batchSize="8")
    first = stage.run_pod(3)
    stop(stage)
    assert objects.uid(stage.pod) != first.name and stage.mounted == first.data
    assert all(source["optional"] for source in journals.sources(stage.pod["spec"]["volumes"]))
    second = stage.run_pod(2)
    assert stage.kept == first.data + second.data and all(each["immutable"] for each in stage.segments)
    assert outcome(stage.end("Succeeded")) == ("Complete", "Succeeded")
    assert not stage.segments


def test_many_polls_leave_few_segments_and_move_a_bounded_amount(stage, monkeypatch):
    monkeypatch.setattr(journal, "FULL", 4096)
    stage.configure({"lmes-journal-limit": "1Mi"})
    stage.submit()
    writer = stage.run_pod()
    for _ in range(60):
        writer.answer()
        stage.plane.run("poll", stage.ref)
        assert writer.stored == len(writer.data)
    assert stage.kept == writer.data
    assert len(stage.segments) <= len(writer.data) // 4096 + 1 and writer.sent < 60 * 4096
    stage.plane.writes.clear(), stage.commands.clear()
    stage.plane.run("poll", stage.ref)
    assert not stage.plane.writes and len(stage.commands) == 1


def test_a_backlog_and_a_long_line_are_stored_whole_before_a_failure_is(stage, monkeypatch):
    monkeypatch.setattr(journal, "_READ", 100_000)
    stage.submit()
    writer = stage.run_pod(1).answer(5, 2000).answer(1, 5000).answer(2)
    stage.result = "Failed"
    stage.plane.run("poll", stage.ref)
    assert outcome(stage.job["status"]) == ("Complete", "Failed") and stage.kept == writer.data


def test_a_driver_that_answers_faster_than_it_is_asked_holds_no_invocation(stage):
    stage.submit()
    writer = stage.run_pod(1)
    stage.connect(lambda *call: writer.answer() and stage._exec(*call))
    stage.plane.run("poll", stage.ref)
    stage.plane.patch(stage.ref, {"spec": {"suspend": True}})
    stage.plane.run("shutdown", stage.ref)
    assert objects.is_terminating(stage.pod)


@pytest.mark.parametrize("interruption", ["dies", "is overtaken", "is overtaken by the next attempt"])
@pytest.mark.parametrize("at", range(5))
def test_a_poll_may_be_interrupted_at_any_write(stage, interruption, at):
    stage.submit()
    writer = stage.run_pod(1).answer()
    seen = []

    def interrupt(call):
        seen.extend([call] * (call.method != "GET" or (bool(seen) and "/pods/" in call.path)))
        if len(seen) != at + 1:
            return
        seen.append(call)
        if interruption == "dies":
            raise TransientError("killed")
        for _ in range(2):
            writer.answer()
            stage.plane.run("poll", stage.ref)
        if interruption != "is overtaken":
            suspend(stage)

    stage.plane.before_call = interrupt
    try:
        stage.plane.run("poll", stage.ref)
    except TransientError:
        assert interruption == "dies"
    stage.plane.before_call = None
    if not writer.stopping:
        suspend(stage)
    assert stage.mounted == writer.data
    # One that is created long after its name was used goes with the index.
    assert len(stage.segments) == 1 + (at == 0 and "next attempt" in interruption)


def change_tasks(stage):
    stage.plane.patch(apis.Ref(apis.CONFIG_MAP, "team", "tasks"), {"data": {"quiz.yaml": "harder"}})


def change_token(stage):
    stage.plane.patch(apis.Ref(apis.SECRET, "team", "token"), {"data": {"token": "bmV3ZXI="}})


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [(change_tasks, False), (lambda stage: stage.edit(batchSize="2"), False), (change_token, True)],
)
def test_answers_rest_on_the_spec_and_the_inputs_of_their_run(stage, change, is_kept):
    stage.create(apis.CONFIG_MAP.new("tasks", data={"quiz.yaml": "easy"}))
    stage.create(apis.SECRET.new("token", data={"token": "b2xkZXI="}))
    volumes = [
        {"name": "a", "configMap": {"name": "tasks"}},
        {"name": "b", "secret": {"secretName": "token"}},
    ]
    stage.submit(pod={"volumes": volumes})
    writer = stage.run_pod(2)
    suspend(stage, lambda: change(stage))
    assert stage.mounted == stage.kept == (writer.data if is_kept else b"")
    assert bool(journals.sources(stage.pod["spec"]["volumes"])) == is_kept
    assert ("StartedClean" in stage.events("Warning")) != is_kept
    assert not any("journal" in key for key in stage.plane.ledger(stage.ref).inputs)


@pytest.mark.parametrize("how", ["deleted", "expired", "expired after another run"])
def test_answers_outlast_the_job_that_their_job_waited_for(stage, how):
    first = Resuming(stage.server)
    first.ref, first.pod_ref = stage.ref._replace(name="first"), stage.pod_ref._replace(name="first")
    first.submit({"name": "first"})
    first.finish()
    stage.submit({"annotations": {well_known.AFTER: "LMEvalJob/first"}})
    writer = stage.run_pod(2)

    def remove():
        if "another" in how:
            first.rerun()
            first.finish()
        first.plane.annotate(first.ref, well_known.TTL, "1s")
        if how == "deleted":
            first.client.delete(first.ref)
        first.plane.now = first.plane.clock().replace(year=2100)
        first.plane.run("shutdown", first.ref)
        assert first.job is None

    if how == "deleted":
        suspend(stage, remove)
    else:
        stage.end("Failed")
        remove()
        stage.rerun(actions.resumed_run)
    assert stage.mounted == (b"" if "another" in how else writer.data)


def resume_with_another_model(stage):
    stage.plane.patch(stage.ref, actions.rerun_request("resume-") | {"spec": {"model": "textsynth"}})
    stage.settle()


@pytest.mark.parametrize(
    "again", [Resuming.rerun, lambda stage: stage.edit(batchSize="2"), resume_with_another_model]
)
def test_any_other_new_run_starts_clean(stage, again):
    stage.submit()
    stage.run_pod(2)
    stage.end("Failed")
    stage.rerun(actions.resumed_run)
    stage.run_pod(1)
    stage.end("Failed")
    assert len(stage.segments) == 2
    again(stage)
    assert stage.plane.ledger(stage.ref).run == 3
    assert not journals.sources(stage.pod["spec"]["volumes"]) and not stage.segments


def test_a_run_that_is_carried_on_at_once_does_not_wait_for_the_failed_pods_grace_period(stage):
    stage.submit()
    writer = stage.run_pod(2)
    stage.result = "Failed"
    assert outcome(stage.settle(only=["poll"])) == ("Complete", "Failed")
    stage.rerun(actions.resumed_run)
    assert objects.is_terminating(stage.pod) and writer.dismissed and stage.kept


def test_what_cannot_be_resumed_is_refused(stage):
    patch = "containers: [{name: main, resources: {limits: {memory: 1Gi}}}]"
    stage.submit({"annotations": {well_known.POD_PATCH: patch}})
    stage.run_pod(1)
    stage.edit(limit="5")
    stage.annotate(well_known.CANCEL)
    stage.stop_pod()
    with pytest.raises(EbbError, match="its spec was edited"):
        stage.rerun(actions.resumed_run)
    stage.rerun()
    stage.run_pod(1)
    stage.end("Failed")
    with pytest.raises(EbbError, match="--memory would have no effect"):
        stage.rerun(actions.resumed_run, memory="2Gi")
    stage.rerun(actions.resumed_run)
    stage.run_pod(1)
    stage.end("Succeeded")
    with pytest.raises(EbbError, match="its run has succeeded"):
        stage.rerun(actions.resumed_run)


@pytest.mark.parametrize(
    ("full", "limit", "why"),
    [
        ("secrets", "1Mi", "a Secret was refused"),
        ("configmaps", "1Mi", "a ConfigMap"),
        (None, "100", "its answers"),
    ],
)
def test_answers_that_cannot_be_stored_only_mean_that_the_job_cannot_resume(stage, full, limit, why):
    stage.configure({"lmes-journal-limit": limit})
    stage.submit()
    stage.server.full = full
    writer = stage.run_pod(2)
    status = stage.job["status"]
    assert status["state"] == "Running" and f"the job cannot resume: {why}" in status["message"]
    stage.edit(suspend=True)
    stage.stop_pod()
    assert writer.dismissed and not writer.stored
    stage.server.full = None
    stage.edit(suspend=False)
    stage.run_pod(2)
    assert outcome(stage.end("Succeeded")) == ("Complete", "Succeeded")


@pytest.mark.parametrize("is_freed", [True, False])
def test_the_journal_makes_way_for_the_results_under_a_quota(stage, is_freed):
    stage.submit()
    writer = stage.run_pod(2)
    files = [{"name": name, "size": 9, "sha256": "0" * 64, "packed": 0} for name in ("results", "samples")]
    stage.driver_says(lmeval.answer("Succeeded", files=files, journal=writer.status()))
    stage.server.full = "configmaps"
    timer = objects.name(*stage.plane.timers(stage.ref))
    stage.plane.run("poll", stage.ref, timer)
    assert not stage.segments and "the results are not stored yet" in stage.job["status"]["message"]
    stage.plane.patch(stage.ref, {"spec": {"suspend": True}})
    with pytest.raises(Unreachable):
        stage.plane.run("shutdown", stage.ref)
    stage.server.full = None if is_freed else "configmaps"
    stage.plane.now = stage.plane.clock() + timedelta(seconds=10 if is_freed else 60)
    stage.plane.run("shutdown", stage.ref)
    status = stage.job["status"]
    assert outcome(status) == ("Complete", "Succeeded") and ("was refused" in status["message"]) != is_freed


def test_a_journal_that_someone_deleted_is_stored_anew(stage):
    stage.submit()
    writer = stage.run_pod(2)
    stage.client.delete(apis.Ref(apis.CONFIG_MAP, "team", objects.controller(stage.segments[0])["name"]))
    suspend(stage)
    assert stage.mounted == writer.data


def test_the_drivers_remark_reaches_the_message(stage):
    stage.submit()
    stage.run_pod().remark = "started clean, since the model's files changed"
    assert stage.settle()["message"] == "Running\nstarted clean, since the model's files changed"
    assert "started clean" in stage.end("Succeeded")["message"]


def test_the_driver_of_a_deleted_job_does_not_wait(stage):
    stage.submit()
    writer = stage.run_pod(1).answer()
    stage.client.delete(stage.ref)
    stage.client.delete(stage.pod_ref)
    stage.plane.instance("shutdown").handle(about(stage.pod))
    assert writer.dismissed


def test_the_driver_is_told_the_limit_and_its_pods_grace_period(stage):
    stage.submit({"annotations": {"ebb.dev/pod-patch": "terminationGracePeriodSeconds: 120"}})
    command = " ".join(stage.pod["spec"]["containers"][0]["command"])
    assert f"--grace 117 --journal --journal-limit {16 * 2**20}" in command


def test_a_limit_of_zero_switches_journals_off(stage):
    stage.configure({"lmes-journal-limit": "0"})
    stage.submit()
    assert "--journal" not in stage.pod["spec"]["containers"][0]["command"]
