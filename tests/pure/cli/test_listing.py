"""Commands over many jobs: what they fetch, and that a record never stands in for a job that has moved on."""

import json
from types import SimpleNamespace

import pytest

from ebb.client import jobs as client_jobs
from ebb.client import listing, lookup, uploads
from ebb.client.cluster import Cluster
from ebb.client.watching import Scope, Watch
from ebb.core import apis, objects, well_known
from ebb.core.ledger import Ledger
from ebb.kinds.shared import sidecars
from ebb.kube import client as client_module
from ebb.kube.client import Client
from ebb.kube.connection import TooLarge
from ebb.records import record
from tests.support import finished, jobs
from tests.support.cli import invoke, shell_job
from tests.support.memory import MemoryServer
from tests.support.plane import Plane

SIZE = 50_000
LISTING = ["get", "get -o wide", "wait", "why", "why -o json", "results", "results -o json"]


class Server(MemoryServer):
    def __init__(self):
        super().__init__()
        self.client, self.answers, self.denied, self.limit, self.news = Client(self), [], "?!", 2**26, []

    def send(self, method, url, body, headers):
        if self.denied in url:
            return 403, b'{"message": "forbidden"}'
        code, answer = super().send(method, url, body, headers)
        if len(answer) > self.limit:
            raise TooLarge("too large")
        self.answers.append(len(answer))
        return code, answer

    def _page(self, *request):
        page = super()._page(*request)
        return page | {"metadata": page["metadata"] | {"resourceVersion": str(self._counter)}}

    def chunks(self, url, silence):
        news, self.news = self.news, []
        return 200, iter(json.dumps({"type": "MODIFIED", "object": obj}).encode() + b"\n" for obj in news)

    def fill(self, numbers, size=SIZE):
        return [finished.add(self.client, f"job-{number}", finished.results(size)) for number in numbers]

    def ebb(self, command, **options):
        """What it printed, and what that cost."""
        self.answers.clear()
        result = invoke(*command.split(), "-l", "set=all", **options)
        return SimpleNamespace(text=result.output, calls=len(self.answers), bytes=sum(self.answers))


@pytest.fixture
def server(monkeypatch):
    made = Server()
    monkeypatch.setattr(Cluster, "client", made.client)
    return made


def test_listing_fetches_no_results_and_takes_no_call_for_each_job(server):
    server.fill(range(10))
    few = {command: server.ebb(command) for command in LISTING}
    server.fill(range(10, 40))
    for command in LISTING:
        many = server.ebb(command)
        assert "job-39" in many.text and many.calls == few[command].calls, command
        assert many.bytes < 40 * SIZE / 10, command


def test_uploads_are_listed_without_their_files_or_any_results(server):
    server.fill(range(3))
    upload = uploads.Upload.of("tasks", {"rows": b"x" * SIZE}, lambda transfer: None).as_config_map()[0]
    server.client.create(upload | {"metadata": upload["metadata"] | {"namespace": "default"}})
    server.answers.clear()
    assert "50.0 kB" in invoke("uploads").stdout and sum(server.answers) < SIZE / 2


@pytest.mark.parametrize("count", [2, 12])
def test_why_reads_others_events_only_for_many_jobs_and_gives_each_its_own(server, count):
    def warn(job, message):
        about = {"involvedObject": {"uid": objects.uid(job)}, "type": "Warning", "reason": sidecars.FAILED}
        event = apis.EVENT.new("", message=message, **about) | {"metadata": job["metadata"]}
        server.client.create(event)

    for job in server.fill(range(count), size=0):
        warn(job, f"beside {objects.name(job)}")
    warn(
        server.client.create(jobs.evaluation() | {"metadata": {"name": "x", "namespace": "default"}}),
        "x" * SIZE * 4,
    )
    asked = server.ebb("why -o json")
    assert all(each["remarks"] == [f"Warning: beside {each['name']}"] for each in json.loads(asked.text))
    assert asked.bytes // (SIZE * 4) == (count > 2)


def test_other_kinds_take_no_call_for_each_job_either(server):
    calls = []
    for numbers in (range(10), range(10, 30)):
        for number in numbers:
            job = shell_job(f"job-{number}") | {"metadata": finished.manifest(f"job-{number}")["metadata"]}
            ended = {"conditions": [{"type": "Succeeded", "status": "True"}]}
            job = server.client.patch(apis.ref_of(server.client.create(job)), {"status": ended}, "status")
            server.client.patch(apis.ref_of(job), Ledger(spec="0", generation=1).store(job).patch)
        calls.append([server.ebb(command).calls for command in ("get", "why")])
    assert calls[0] == calls[1]


def cancelled(plane, job):
    plane.settle(job)
    plane.set_status(job, {"state": "Cancelled"})
    plane.settle(job)


def rerun(plane, job):
    jobs.finish(plane, job)
    plane.annotate(job, well_known.RERUN, "again")


def edited(plane, job):
    jobs.finish(plane, job)
    plane.patch(job, {"spec": {"limit": "5"}})


def rolled_back(plane, job):
    first = objects.annotations(jobs.finish(plane, job))
    plane.annotate(job, well_known.RERUN, "again")
    jobs.finish(plane, job, succeeds=False)
    plane.patch(job, {"metadata": {"annotations": first | {well_known.RERUN: None}}})


def without_record(plane, job):
    plane.client.delete(record.ref(jobs.finish(plane, job, succeeds=False), 1))


def with_long_message(plane, job):
    plane.settle(job)
    jobs.start_pod(plane, job)
    jobs.driver_says(plane, "Complete", "Failed", " ".join(map(str, range(600))))
    plane.settle(job)


@pytest.mark.parametrize("denied", ["?!", "controllerrevisions", "lmevaljobs/"])
def test_every_command_says_what_it_would_of_the_whole_jobs(server, monkeypatch, denied):
    plane = Plane(server)
    stories = [jobs.finish, lambda *both: jobs.finish(*both, succeeds=False), Plane.settle, cancelled]
    stories += [rerun, edited, rolled_back, without_record, with_long_message]
    for number, story in enumerate(stories):
        story(plane, plane.create(finished.manifest(f"job-{number}")))
    stood_in = [
        job.ref.name for job in listing.with_outcome(server.client, apis.LMEVALJOB, "", None) if job.facts
    ]
    assert stood_in[:2] == ["job-0", "job-1"]
    server.denied, commands = denied, [each.replace("wait", "wait --timeout 0") for each in LISTING]
    monkeypatch.setattr(client_jobs.Job, "age", server.now - server.now)
    brief = [server.ebb(command, code=None).text for command in commands]
    monkeypatch.setattr(listing, "_read", lambda *scope, in_full: lookup.whole(*scope))
    assert brief == [server.ebb(command, code=None).text for command in commands]


def test_the_raw_file_of_a_listed_job_is_whole(server):
    server.fill([0])
    assert server.ebb("results --raw").text == finished.results(SIZE)


def test_pages_shrink_to_the_size_of_their_objects(server, monkeypatch):
    server.fill(range(60), size=10_000)
    server.limit = 500_000
    monkeypatch.setattr(client_module, "_PAGE_BYTES", 100_000)
    server.answers.clear()
    assert len(server.client.list(apis.LMEVALJOB, "default")) == 60
    assert len(server.answers) > 3 and max(server.answers[1:]) < 110_000
    server.limit = 100
    with pytest.raises(TooLarge):
        server.client.list(apis.LMEVALJOB, "default")


def test_a_watch_fetches_only_its_jobs_that_have_changed_and_never_goes_back(server):
    same, changing, gone, _stranger = map(client_jobs.Job, server.fill(range(4)))
    older = server.client.patch(changing.ref, {"metadata": {"labels": {"step": "1"}}})
    newer = server.client.patch(changing.ref, {"metadata": {"labels": {"step": "2"}}})
    server.client.delete(gone.ref)
    last = same.obj | {"metadata": same.obj["metadata"] | {"resourceVersion": "9999"}}
    server.news, server.answers = [older, _stranger.obj, last], []
    watch, seen = Watch(server.client, [Scope(apis.LMEVALJOB, "default")], [same, changing, gone], True), []
    while last not in seen:
        seen += [change.job.obj for change in watch.next(10)] or [last, None]
    watch.close()
    assert seen == [same.obj, newer, last] and SIZE < sum(server.answers) < 2 * SIZE


def test_scores_that_do_not_fit_side_by_side_get_a_row_for_each_job(server):
    server.fill(range(3), size=0)
    assert server.ebb("results").text.split()[:5] == ["TASK", "METRIC", "job-0", "job-1", "job-2"]
    server.fill(range(3, 30), size=0)
    lines = [line.split() for line in server.ebb("results").text.splitlines()]
    assert lines[:2] == [["JOB", "task", "acc"], ["job-0", "0.5000"]] and len(lines) == 31
    assert server.ebb("results -o markdown").text.startswith("| JOB | task acc |\n")
    finished.add(server.client, "many", json.dumps({"results": {f"t{n}": {"f1,none": 1} for n in range(40)}}))
    lines = [line.split() for line in server.ebb("results").text.splitlines()]
    assert lines[0] == ["JOB", "TASK", "METRIC", "SCORE"] and len(lines) == 71
    assert ["many", "t39", "f1", "1.0000"] in lines
