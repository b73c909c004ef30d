"""Finding a run from `NAME`, `NAME@N` or a ref, whether or not its job still exists."""

from dataclasses import dataclass

from ebb.client import jobs
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core.errors import EbbError
from ebb.records import reading


@dataclass(frozen=True)
class Run:
    cluster: Cluster
    job: Job  # as it is now, or else as its last record has it
    number: int
    is_deleted: bool = False  # the job

    @property
    def name(self) -> str:
        return f"{self.job.ref.name}@{self.number}"

    @property
    def is_current(self) -> bool:
        """Whether the job's pods and status are this run's."""
        return not self.is_deleted and self.number == self.job.alone.ledger.run

    def stored(self) -> reading.Run:
        return reading.Run(self.cluster.client, self.job.obj, self.number)


def find(cluster: Cluster, word: str) -> Run:
    name, at, number = word.partition("@")
    job = jobs.find(cluster, name, expired=True)
    if at and not number.isdecimal():
        raise EbbError(f"{word!r} is no run")
    return Run(cluster, job, int(number) if at else job.alone.ledger.run)
