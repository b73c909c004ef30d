"""Finding a run from `NAME`, `NAME@N` or a ref, whether or not its job still exists."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ebb import kinds
from ebb.client import jobs, lookup
from ebb.client.as_user import optional
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core import objects
from ebb.core.errors import EbbError, NotFound
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.core.states import Phase
from ebb.driver import summary
from ebb.lifecycle import recording
from ebb.records import history, reading, record, result_objects
from ebb.records.evaluation import Evaluation
from ebb.records.scores import decoded

_WORD = re.compile(r"([^@]+)(?:@([1-9][0-9]{0,8})(?:-([0-9a-f]{8}))?)?")


@dataclass(frozen=True)
class Run:
    cluster: Cluster
    job: Job  # as it is now, or else as its last record has it
    number: int
    is_deleted: bool = False  # the job
    label: str = ""  # as the user named it
    is_latest: bool = False  # no number was given

    @property
    def name(self) -> str:
        return f"{self.job.ref.name}@{self.number}"

    @property
    def is_current(self) -> bool:
        """Whether the job's pods and status are this run's."""
        return not self.is_deleted and self.number == self.job.alone.ledger.run

    @cached_property
    def facts(self) -> Obj:
        """Of its record. Empty if it has none."""
        if self.job.facts and self.is_current:
            return self.job.facts
        view = self.job.view(self.cluster.client)

        def read() -> Obj | None:
            if kept := view.snapshot.get(record.ref(view.job, self.number)):
                return kept
            ran = None if self.is_deleted else recording.as_left_by(view, self.number)
            return recording.made(ran) if ran else None

        return record.facts_of(kept) if (kept := optional(read)) else {}

    def stored(self) -> reading.Run:
        return reading.Run(self.cluster.client, self.job.obj, self.number)

    def has_ended(self) -> bool:
        """The status of a job that is about to run again is still the last run's."""
        is_asked_for = self.is_current and (self.is_latest or self.job.alone.ledger.resetting)
        return not (is_asked_for and self.job.state.reason == "Rerun")

    def lack(self, what: str) -> EbbError:
        job, cluster = self.job, self.cluster
        if not self.is_current:
            see = cluster.command(job.ref.namespace, "history", job.title)
            latest = job.alone.ledger.run
            return EbbError(
                f"run {self.number} of {job.title} left no {what}; the latest run is {latest}, see `{see}`"
            )
        if job.phase is Phase.SUCCEEDED:
            return EbbError(
                f"{job.title} reports no scores or artifact; see `{job.command('logs', cluster)}`"
            )
        see = job.command("wait" if job.phase.is_underway else "why", cluster)
        return EbbError(f"{job.title} has no {what} ({job.phase}); see `{see}`")

    def evaluation(self) -> Evaluation:
        """Of an LMEvalJob."""
        with self.stored() as stored:
            if not (self.has_ended() and stored.status.get("results")):
                raise self.lack("results")
            results = decoded(stored.status["results"]) | decoded(stored.scores())
            if summary.MARK in results and "configs" not in results:  # too large for status
                try:
                    results = decoded(b"".join(stored.raw())) or results
                except EbbError as error:
                    self.cluster.warn(f"the tasks' settings of {self.name} are left out: {error}")
        facts = self.facts
        if self.is_deleted and self.is_latest:
            self.cluster.warn(f"{self.job.title} was deleted; this is {facts.get('ref', self.name)}")
        shown = {key: facts.get(key) for key in ("ref", "model", "revision", "weights")}
        shown["image"] = ", ".join(digest or image for image, digest in facts.get("images", {}).items())
        return Evaluation(
            self.label if "@" in self.label else self.name,
            results,
            f"{result_objects.uid_of(self.job.obj, self.number)}/{self.number}",
            objects.parse_time(facts["ended"]) if facts else None,
            {"job": self.job.ref.name} | {key: value for key, value in shown.items() if value},
            lambda: optional(self.stored().items) or {},
            self._samples,
        )

    def _samples(self) -> Iterator[tuple[str, Obj]]:
        with self.stored() as stored:
            try:
                for file in stored.files[1:]:
                    rows = list(map(json.loads, b"".join(stored.content(file)).splitlines()))
                    task = file.name.rpartition("/")[2].removeprefix("samples_").rpartition("_")[0]
                    yield from ((task, row) for row in rows)
            except (EbbError, ValueError) as error:
                self.cluster.warn(f"the samples of {self.name} are left out: {error}")


def find(cluster: Cluster, word: str) -> Run:
    if not (match := _WORD.fullmatch(word)):
        raise EbbError(f"{word!r} is not a run: give NAME, NAME@N with N from 1, or a ref from `ebb history`")
    name, number, uid = match.groups()

    def has_run(job: Job) -> bool:
        return not uid or result_objects.uid_of(job.obj, int(number)).startswith(uid)

    found = list(filter(has_run, lookup.existing(cluster, name)))
    if is_deleted := not found:
        found = list(filter(has_run, optional(lambda: _deleted(cluster, name, uid or "")) or []))
    if uid and not found:
        raise NotFound(f"there is no run {word} in namespace {cluster.namespace}; see `ebb history`")
    job = lookup.only(cluster, name, found)
    label = word.rpartition("/")[2]
    return Run(cluster, job, int(number or job.alone.ledger.run), is_deleted, label, not number)


def chosen(
    cluster: Cluster,
    words: Sequence[str],
    selector: str | None,
    numbers: Sequence[int] = (),
    read: lookup.Read = lookup.whole,
) -> list[Run]:
    """The named runs, or the latest of the jobs with the labels. With `numbers`, those of each job."""
    if words:
        found = [find(cluster, word) for word in lookup.with_kinds(words)]
    else:
        listed = lookup.chosen(cluster, (), selector, read)
        found = [
            Run(cluster, job, job.alone.ledger.run, label=job.ref.name, is_latest=True) for job in listed
        ]
    if numbers and not all(run.is_latest for run in found):
        raise EbbError("choose a run with NAME@N or with --run, and not with both")
    suffix = "@{}" if len(numbers) > 1 else ""
    found = [
        replace(run, number=n, label=run.label + suffix.format(n), is_latest=False)
        for run in found
        for n in numbers
    ] or found
    found = list({(objects.uid(run.job.obj), run.number): run for run in found}.values())
    labels = Counter(run.label for run in found)
    return [
        replace(run, label=f"{run.job.ref.api.kind.lower()}/{run.label}") if labels[run.label] > 1 else run
        for run in found
    ]


def _deleted(cluster: Cluster, word: str, uid: str) -> list[Job]:
    """For each kind, the latest job of that name that left a record or logs, or else that with the UID."""
    by_job: dict[tuple[str, str], list[Obj]] = {}
    for obj in lookup.left_by(cluster, word):
        key = objects.annotations(obj)[history.OF], objects.labels(obj)[history.UID]
        by_job.setdefault(key, []).append(obj)
    known = {key: _known(left) for key, left in by_job.items()}
    if uid:
        exact = {key: facts for key, facts in known.items() if key[1].startswith(uid)}
        known = exact or {k: facts for k, facts in known.items() if uid in (o[:8] for o in facts["origins"])}
    restored = {old for facts in known.values() for old in facts["origins"]}
    ordered = sorted((facts["created"], facts["sequence"], key) for key, facts in known.items())
    latest = {title: own for _, _, (title, own) in ordered if own not in restored}
    return [_as_job(cluster, title, own, known[title, own]) for title, own in latest.items()]


def _known(left: list[Obj]) -> Obj:
    """Of one job. A restore renews the objects' own times."""
    records = [obj for obj in left if objects.labels(obj)[history.PART] == history.RECORD]
    facts = record.facts_of(max(records, key=_number)) if records else {}
    return {
        "created": objects.annotations(left[0]).get(history.CREATED, ""),
        "sequence": min(map(jobs.sequence, left)),
        "origins": facts.get("origins", {}),
        "run": max(map(_number, left)),
    }


def _number(obj: Obj) -> int:
    return int(objects.labels(obj)[history.RUN])


def _as_job(cluster: Cluster, title: str, uid: str, known: Obj) -> Job:
    """It has its last run's status, and no spec."""
    kind, _, name = title.partition("/")
    metadata = {
        "name": name,
        "namespace": cluster.namespace,
        "uid": uid,
        "creationTimestamp": known["created"],
    }
    job = next(api for api in kinds.JOB_APIS if api.kind == kind).new(name, metadata=metadata)
    metadata["annotations"] = Ledger(run=known["run"], origins=known["origins"]).annotations(job)
    return Job(job | {"status": reading.Run(cluster.client, job).kept_status()})
