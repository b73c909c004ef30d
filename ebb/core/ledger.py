"""Ebb's bookkeeping for one job, kept in two annotations that always change together."""

import json
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from functools import lru_cache

from ebb.core import objects, policies, well_known
from ebb.core.objects import Obj
from ebb.core.writes import Patch

_EPOCH = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Ledger:
    run: int = 1
    spec: str = ""  # the hash of the spec that this run stands for; empty until Ebb first writes the ledger
    generation: int = 0  # the job's, when `seen` was taken
    edits: str = ""  # the digest, at that time, of the annotations that count as spec
    seen: str = ""  # the hash of the job's latest spec. It differs from `spec` after an edit
    fixed: str = ""  # as `spec`, less the fields that may change within a run
    again: bool = False  # the next run was asked for before this one ended
    inputs: dict[str, str] = field(default_factory=dict)  # Kind/namespace/name to digest, at the start
    digested: bool = False  # `inputs` was recorded, even if there are none
    backend: str = ""  # chosen at the first start, and kept
    starts: int = 0  # of this run: the first, and one for each resume or retry
    restarts: int = 0  # further attempts, by the kind's own restart policy or for one shard
    shards: int = 0  # of this run. 1 for one pod, if the job has ever had more: some may be left to find
    retries: int = 0  # disruptions in this run
    disruption: dict[str, str] = field(default_factory=dict)  # the latest: reason, message, time, attempt
    silent: str = ""  # a node that has stopped answering, while a pod on it holds the job up
    ran: int = 0  # seconds that earlier starts spent running
    began: str = ""  # when this start's first pod reached a node; only with a time limit or shards
    since: str = ""  # when the latest start was recorded; empty while the job is stopped
    work: dict[str, str] = field(default_factory=dict)  # Kind/name to UID, of the work that runs once
    done: list[str] = field(default_factory=list)  # Kind/name of work that ended well: never made again
    retired: list[str] = field(default_factory=list)  # UIDs of work that Ebb is removing
    failure: dict[str, str] = field(default_factory=dict)  # reason and message, of a pod that is gone
    cause: str = ""  # why the run failed: upstream's status has no field for it
    notes: Obj = field(default_factory=dict)  # the kind's own, for this run
    journal: dict[str, str] = field(default_factory=dict)  # its id, and digests of what its answers rest on
    rerun: str = ""  # the last value of the user's re-run annotation that was dealt with
    resetting: bool = False  # the stored status is still the previous run's
    announced: bool = False  # the Broker has accepted the final event
    settled: int = 0  # the job's generation when nothing was left to do
    ended: str = ""  # when the run ended
    recorded: int = 0  # the runs up to this one have their records
    origins: dict[str, int] = field(default_factory=dict)  # UIDs from before restores, each with its last run
    restored: bool = False  # this run had ended when the job was backed up

    @staticmethod
    def of(job: Obj) -> "Ledger":
        """The job's own ledger. One that was copied from another job, or mangled, counts as none."""
        return Ledger.parse(objects.annotations(job), objects.uid(job))

    @staticmethod
    def owner(annotations: dict[str, str]) -> str:
        """The UID of the job that they were written for."""
        return annotations.get(well_known.RUN, "").partition("/")[0]

    @staticmethod
    def parse(annotations: dict[str, str], uid: str) -> "Ledger":
        head, body = annotations.get(well_known.RUN, ""), annotations.get(well_known.LEDGER, "{}")
        return Ledger._parse(str(head), str(body), uid)

    @staticmethod
    @lru_cache(maxsize=16)  # each round asks again. So ledgers are shared: never change one in place
    def _parse(head: str, body: str, uid: str) -> "Ledger":
        try:
            owner, run, spec = head.split("/")
            stored = json.loads(body)
            if owner != uid or not isinstance(stored, dict):
                return Ledger()
            known = {key: value for key, value in stored.items() if type(value) is _TYPES.get(key)}
            ledger = Ledger(run=int(run), spec=spec, **known)
            for time in filter(
                None, (ledger.since, ledger.began, ledger.ended, ledger.disruption.get("time"))
            ):
                objects.parse_time(time) - _EPOCH  # TypeError without a time zone
            if ledger.disruption and ledger.disruption.keys() != {"reason", "message", "time", "attempt"}:
                return Ledger()
            if not all(isinstance(last, int) for last in ledger.origins.values()):
                return Ledger()
            texts = (*ledger.work.values(), *ledger.failure.values(), *ledger.done, *ledger.retired)
            texts += (*ledger.disruption.values(), *ledger.journal.values())
            return ledger if all(isinstance(text, str) for text in texts) else Ledger()
        except (ValueError, TypeError, RecursionError):
            return Ledger()

    @property
    def attempt(self) -> int:
        """The number of the one that runs, or else of the next."""
        return self.starts + self.restarts + (not self.since)

    def has_seen(self, job: Obj) -> bool:
        """Whether `seen` is the hash of the job as it is now."""
        generation = objects.dig(job, "metadata", "generation", default=0)
        return (self.generation, self.edits) == (generation, policies.edits_digest(job))

    def annotations(self, job: Obj) -> dict[str, str]:
        stored = {key: value for key, value in vars(self).items() if value and key in _TYPES}
        return {
            well_known.RUN: f"{objects.uid(job)}/{self.run}/{self.spec}",
            well_known.LEDGER: json.dumps(stored, sort_keys=True, separators=(",", ":")),
        }

    def store(self, job: Obj) -> Patch:
        return Patch(job, {"metadata": {"annotations": self.annotations(job)}})


_TYPES = {f.name: type(getattr(Ledger(), f.name)) for f in fields(Ledger) if f.name not in ("run", "spec")}


def is_settled(job: Obj) -> bool:
    """Whether the job needs nothing more from Ebb. Its metadata is enough to tell."""
    ledger = Ledger.of(job)
    return (
        ledger.settled == objects.dig(job, "metadata", "generation")
        and ledger.edits == policies.edits_digest(job)
        and objects.annotations(job).get(well_known.RERUN, ledger.rerun) == ledger.rerun
        and not objects.is_terminating(job)
    )


def is_expired(job: Obj, now: datetime) -> bool:
    """For a finished job, by its metadata. After a restore the time counts anew."""
    ttl = policies.ttl(job)
    if ttl is None:
        return False
    if not (ended := Ledger.of(job).ended):
        return True  # an earlier release did not record it; `shutdown` does, before it asks
    return now - objects.parse_time(max(ended, job["metadata"]["creationTimestamp"])) >= ttl
