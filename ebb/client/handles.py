"""What `ebb.Client` gives: jobs to follow and steer, and rows that show as tables."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NotRequired, Self, TypedDict, cast

from ebb.client import actions, causes, deleting, exporting, following, jobs, origin, outputs, runs, tables
from ebb.client.analysis import sources
from ebb.client.cluster import Cluster
from ebb.client.durations import brief
from ebb.client.logs import Reader
from ebb.core import apis
from ebb.core.errors import EbbError, NotFound
from ebb.core.objects import Obj, uid
from ebb.core.states import Phase
from ebb.lifecycle import specs
from ebb.records.evaluation import Evaluation
from ebb.records.scores import NO_FILTER, figure


class JobFailed(EbbError):
    """A job ended, or was deleted, without the state that was waited for."""

    def __init__(self, message: str, jobs: Sequence["Job"] = ()) -> None:
        super().__init__(message)
        self.jobs = Jobs(jobs)


class TimedOut(EbbError, TimeoutError):
    """The wait is over. Nothing was stopped."""


class ScoreRow(TypedDict):
    job: str
    task: str
    metric: str
    filter: str
    value: float | None
    stderr: float | None
    scored: NotRequired[int]  # these two where only some of the task's items were scored
    total: NotRequired[int]


class _Table:
    def _grid(self, *, is_fresh: bool = False) -> tuple[list[str], list[list[str]]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return tables.as_text(*self._grid())

    def _repr_html_(self) -> str:
        return tables.as_html(*self._grid(is_fresh=True))


def _grid_of(rows: Sequence[Obj], keys: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    def cell(value: object) -> str:
        return "-" if value in (None, "") else figure(value) if isinstance(value, float) else str(value)

    shown = [key for key in keys if not rows or any(key in row for row in rows)]
    return [key.upper() for key in shown], [[cell(row.get(key)) for key in shown] for row in rows]


class Scores(_Table, list[ScoreRow]):
    """One row for each score, as `pandas.DataFrame` takes them."""

    @staticmethod
    def of(chosen: Iterable[runs.Run]) -> "Scores":
        rows = Scores()
        for run in chosen:
            if remark := origin.remark(run):
                run.cluster.warn(remark)
            for score in outputs.of_run(run).scores:
                fields = {key: value for key, value in outputs.fields(score).items() if key != "items"}
                rows.append(cast(ScoreRow, {"job": run.label, **fields}))
        return rows

    def _grid(self, *, is_fresh: bool = False) -> tuple[list[str], list[list[str]]]:
        return _grid_of(list(map(dict, self)), list(ScoreRow.__annotations__))


class History(_Table, list[Obj]):
    """One row for each run, as `ebb history -o json` prints it."""

    def _grid(self, *, is_fresh: bool = False) -> tuple[list[str], list[list[str]]]:
        return _grid_of(self, ("ref", "kind", "state", "attempts", "ended", "model"))


class Job(_Table):
    """A job of any kind. Each use asks the cluster, so it is never out of date."""

    def __init__(self, cluster: Cluster, found: jobs.Job) -> None:
        self._cluster, self._seen, self._spec = cluster, found, specs.fixed(found.alone)
        self.name: str = found.ref.name
        self.namespace: str = found.ref.namespace
        self.kind: str = found.ref.api.kind

    @property
    def state(self) -> Phase:
        """A string, such as "Running" or "Succeeded"."""
        return self._latest().phase

    @property
    def progress(self) -> int | None:
        """In percent, while it runs and reports any."""
        progress = self._latest().progress
        return progress.percent if progress else None

    @property
    def manifest(self) -> Obj:
        """As the cluster has it, with its status."""
        return self._latest().obj

    @property
    def scores(self) -> Scores:
        """Raises EbbError while it has no results."""
        return Scores.of([self._run()])

    @property
    def artifacts(self) -> list[outputs.Artifact]:
        return list(outputs.of_run(self._run()).artifacts)

    def score(self, task: str, metric: str, filter: str = NO_FILTER) -> float | None:
        """None where the job's own value is not a finite number."""
        found = {(row["task"], row["metric"], row["filter"]): row["value"] for row in self.scores}
        if (task, metric, filter) not in found:
            raise NotFound(f"{self._seen.title} has no such score; it has {', '.join(map(str, found))}")
        return found[task, metric, filter]

    def evaluation(self) -> Evaluation:
        """Its `results` are lm-eval's or a training's metrics, and `samples()` yields the logged samples."""
        return sources.of_run(self._run())

    def save_samples(self, folder: str | os.PathLike[str]) -> list[Path]:
        run, saved = self._run(), list[Path]()
        if run.job.ref.api != apis.LMEVALJOB:
            raise EbbError(f"{run.job.title} is not an evaluation")
        if not run.has_ended():
            raise run.lack("samples")
        exporting.export(self._cluster.client, run.job, run.number, None, Path(folder), saved.append)
        return saved

    def wait(self, timeout: float | None = None, *, until: str = following.SUCCEEDED) -> Self:
        """`until` is a state, or "finished" for any outcome. Raises JobFailed, or TimedOut after seconds."""
        Jobs([self]).wait(timeout, until=until)
        return self

    def logs(
        self,
        *,
        container: str | None = None,
        attempt: int | None = None,
        tail: int | None = None,
        follow: bool = False,
        on_line: Callable[[str], object] | None = None,
    ) -> str:
        """Of all its pods, also those that are gone. With `on_line` the lines go there, and are not kept."""
        return logs_of(self._run(any_spec=True), container, attempt, tail, follow, on_line)

    def why(self) -> Obj:
        """What it waits for or why it failed, as `ebb why -o json` prints it."""
        job = self._latest()
        return causes.as_data(job, causes.explain(self._cluster.client, job))

    def suspend(self) -> Self:
        return self._patched(actions.suspension)

    def resume(self) -> Self:
        return self._patched(actions.resumption)

    def cancel(self) -> Self:
        return self._patched(actions.cancellation)

    def rerun(
        self, *, resume: bool = False, memory: str | None = None, batch_size: int | str | None = None
    ) -> Self:
        """With `resume`, an evaluation carries on from its answers, and may get other memory or batches."""
        size = None if batch_size is None else str(batch_size)
        self._patched(actions.rerun_patcher(resume, memory, size))
        self._spec = specs.fixed(self._seen.alone)
        return self

    def delete(self, *, claims: bool = False, force: bool = False) -> deleting.Deleted:
        return deleting.delete(self._cluster, self._seen, claims=claims, force=force)

    def _latest(self) -> jobs.Job:
        self._seen = jobs.latest(self._cluster.client, self._seen)
        return self._seen

    def _run(self, *, any_spec: bool = False) -> runs.Run:
        job = self._latest()
        if not any_spec:
            self._require_same_spec()
        return runs.Run(self._cluster, job, job.alone.ledger.run, label=self.name, is_latest=True)

    def _require_same_spec(self) -> None:
        if specs.fixed(self._seen.alone) != self._spec:
            see = self._seen.command("history", self._cluster)
            raise EbbError(f"{self._seen.title} was edited meanwhile, and has another spec; see `{see}`")

    def _patched(self, patch_for: actions.Patcher) -> Self:
        [(self._seen, _)] = actions.patch_each(self._cluster.client, [self._latest()], patch_for)
        return self

    def _row(self, is_fresh: bool) -> list[str]:
        try:
            job = self._latest() if is_fresh else self._seen
            state, message = job.phase.value, job.state.message.partition("\n")[0]
        except EbbError as error:
            job, state, message = self._seen, "-", str(error)
        progress = f"{job.progress.percent}%" if job.progress and job.progress.percent is not None else "-"
        return [self.name, self.kind, state, progress, brief(job.age), message]

    def _grid(self, *, is_fresh: bool = False) -> tuple[list[str], list[list[str]]]:
        return Jobs([self])._grid(is_fresh=is_fresh)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.namespace}/{self.name}, last seen {self._seen.phase}>"


class Jobs(_Table, list[Job]):
    """Jobs of one cluster."""

    @property
    def scores(self) -> Scores:
        return Scores(row for job in self for row in job.scores)

    def wait(self, timeout: float | None = None, *, until: str = following.SUCCEEDED) -> Self:
        """As `Job.wait`. One that fails does not end the wait for the others."""
        if (goal := until.lower()) not in following.GOALS:
            raise EbbError(f"cannot wait until {until!r}; choose from {', '.join(following.GOALS)}")
        if not self:
            return self
        cluster = self[0]._cluster
        followed = following.follow(cluster, [job._seen for job in self], goal, timeout, lambda _: None)
        by_uid = {uid(entry.job.obj): entry for entry in followed}
        entries = [(job, by_uid[uid(job._seen.obj)]) for job in self]
        for job, entry in entries:
            job._seen = entry.job
        if late := [_said(cluster, entry) for entry in followed if not entry.is_done]:
            raise TimedOut("\n".join(["timed out; nothing was stopped", *late]))
        for job in self:
            job._require_same_spec()
        if missed := {job: entry for job, entry in entries if not entry.has_arrived}:
            raise JobFailed("\n".join(_said(cluster, entry) for entry in missed.values()), list(missed))
        return self

    def _grid(self, *, is_fresh: bool = False) -> tuple[list[str], list[list[str]]]:
        return ["NAME", "KIND", "STATE", "PROGRESS", "AGE", "MESSAGE"], [job._row(is_fresh) for job in self]


def _said(cluster: Cluster, entry: following.Followed) -> str:
    job = entry.job
    if entry.is_deleted:
        return f"{job.title} was deleted"
    if entry.is_outdated:
        return f"{job.title} was edited, and its outcome is the earlier spec's"
    state = causes.explain(cluster.client, job).state
    words = (f"{job.title}: {state.phase}", state.message, job.advice(state.remedy, cluster))
    return ". ".join(each.rstrip(".") for each in words if each)


def logs_of(
    run: runs.Run,
    container: str | None,
    attempt: int | None,
    tail: int | None,
    follow: bool,
    on_line: Callable[[str], object] | None,
) -> str:
    lines: list[str] = []

    Reader(run, lambda _log, line: (on_line or lines.append)(line), container, attempt).read(tail, follow)
    return "".join(f"{line}\n" for line in lines)
