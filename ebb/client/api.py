"""`ebb.Client`: what the commands do, for programs. It prints nothing; warnings go to the logger `ebb`."""

import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from ebb import manifests
from ebb.client import analysis, copying, evaluating, history, lookup, rendering, running, runs, uploads
from ebb.client.analysis import sources
from ebb.client.cluster import LOG, Cluster
from ebb.client.drafts import Options
from ebb.client.handles import History, Job, Jobs, Scores, logs_of
from ebb.client.jobs import Job as Found
from ebb.client.uploads import Stored
from ebb.core.errors import EbbError, TransientError
from ebb.core.objects import Obj
from ebb.kinds.view import NATIVE
from ebb.manifests import Document, Finding, checks, files

if TYPE_CHECKING:
    from ebb.client.analysis.comparison import Comparison

Location = str | os.PathLike[str]
Manifest = Location | Mapping[str, Any]  # a file or folder, lines of YAML, or one object
Manifests = Manifest | Iterable[Manifest]
P = ParamSpec("P")
C = TypeVar("C")
T = TypeVar("T")
R = TypeVar("R")


def _keywords_of(
    options: Callable[P, Options], method: Callable[[C, T, Options], R]
) -> Callable[Concatenate[C, T, P], R]:
    """The method with the fields of Options as keywords, for type checkers and for help() too."""
    own = inspect.signature(method)
    head = list(own.parameters.values())[:2]
    whole = own.replace(parameters=[*head, *inspect.signature(options).parameters.values()])

    def call(*words: Any, **keywords: Any) -> R:
        given = whole.bind(*words, **keywords).arguments
        self, first = (given.pop(each.name) for each in head)
        return method(self, first, Options.checked(given))

    vars(call)["__signature__"] = whole
    call.__name__, call.__doc__ = method.__name__.lstrip("_"), method.__doc__
    return call


class Client:
    """One namespace of one cluster, found as `ebb` finds them. Nothing is opened before the first call.

    `on_progress` gets the `title`, `done` and `total` bytes of uploads and copies.
    """

    def __init__(
        self,
        namespace: str | None = None,
        *,
        context: str | None = None,
        kubeconfig: Location | None = None,
        on_progress: copying.OnProgress = lambda transfer: None,
    ) -> None:
        self._cluster = Cluster(os.fspath(kubeconfig or "") or None, context, namespace)
        self._on_progress = on_progress

    def _evaluate(self, model: Location, options: Options) -> Job:
        """As `ebb eval --detach`: upload what is missing and submit the job, or give the one that has run."""
        return self._evaluate_all([model], options)[0]

    def _evaluate_all(self, models: Iterable[Location], options: Options) -> Jobs:
        """One group of jobs. An error for one model is raised once the others are submitted."""
        submitted = evaluating.submit(self._cluster, _several(models), options, self._on_progress)
        if failed := [each for each in submitted if not each.job]:
            may_pass = all(isinstance(each.error, TransientError) for each in failed)
            message = "\n".join(f"{each.model}: {each.remark}" for each in failed)
            raise (TransientError if may_pass else EbbError)(message) from failed[0].error
        return Jobs(self._handle(each.job) for each in submitted if each.job)

    def _draft(self, models: Location | Iterable[Location], options: Options) -> list[Obj]:
        """As `ebb eval --dry-run`: the manifests, with no cluster."""
        return evaluating.manifests(self._cluster, _several(models), options, self._on_progress)

    evaluate = _keywords_of(Options, _evaluate)
    evaluate_all = _keywords_of(Options, _evaluate_all)
    draft = _keywords_of(Options, _draft)

    def submit(self, manifest: Manifests, *, rerun: bool = False) -> Job:
        """As `ebb run --detach`, for one job and any objects that it needs."""
        documents = _checked(manifest)
        if (count := sum(checks.is_job(each.obj) for each in documents)) != 1:
            raise EbbError(f"nothing was made: submit takes one job, and got {count}; see submit_all")
        return self._submit(documents, rerun)[0]

    def submit_all(self, manifest: Manifests, *, rerun: bool = False) -> Jobs:
        """Each job comes after those that it waits for."""
        return self._submit(_checked(manifest), rerun)

    def job(self, name: str) -> Job:
        """NAME or KIND/NAME. Raises NotFound."""
        return self._handle(lookup.find(self._cluster, name))

    def jobs(self, selector: str | None = None) -> Jobs:
        """Of every kind, oldest first. `selector` is one of labels, such as team=a."""
        return Jobs(map(self._handle, lookup.listed(self._cluster, self._cluster.namespace, selector)))

    def history(
        self, *names: str, selector: str = "", model: str = "", task: str = "", since: timedelta | None = None
    ) -> History:
        """Finished runs, newest first, also those of deleted jobs."""
        models, tasks = ([word] if word else [] for word in (model, task))
        found = history.listed(
            self._cluster, names, selectors=[selector], models=models, tasks=tasks, since=since
        )
        return History(map(history.as_data, found))

    def scores(self, *names: str) -> Scores:
        """Of runs: NAME, NAME@N, or a `ref` of the history."""
        return Scores.of(runs.find(self._cluster, name) for name in names)

    def logs(
        self, name: str, *, container: str | None = None, attempt: int | None = None, tail: int | None = None
    ) -> str:
        """Of a run, also an earlier one or one of a deleted job."""
        return logs_of(runs.find(self._cluster, name), container, attempt, tail, False, None)

    def compare(
        self,
        base: sources.Source,
        *new: sources.Source,
        tolerance: float | Mapping[str, float] = 0,
        ignore: Iterable[str] = (),
        allow: Iterable[str] = (),
    ) -> "Comparison":
        """As `ebb.compare`, with the names of runs in this client's namespace."""
        with analysis.extra("compare"):
            from ebb.client.analysis.comparison import compare
        return compare(base, *new, tolerance=tolerance, ignore=ignore, allow=allow, cluster=self._cluster)

    def report(self, base: sources.Source, *others: sources.Source, path: Location = "report.html") -> Path:
        with analysis.extra("compare"):
            from ebb.client.analysis import report
        report.save([sources.find(self._cluster, each) for each in (base, *others)], Path(path))
        return Path(path)

    def export_mlflow(self, run: sources.Source, tracking_uri: str, experiment: str = "ebb") -> str:
        """Gives the id of the MLflow run, which is made only once."""
        from ebb.client.analysis import tracking

        return tracking.export(sources.find(self._cluster, run), tracking_uri, experiment)[0]

    def copy(
        self, source: Location, target: Location, *, create: str | None = None, fs_group: int | None = None
    ) -> None:
        """As `ebb cp`. One side is pvc://CLAIM/PATH."""
        source, target = os.fspath(source), os.fspath(target)
        copying.copy(self._cluster, source, target, self._on_progress, create=create, fs_group=fs_group)

    def uploads(self, *, clean: bool = False) -> list[Stored]:
        """With `clean`, those without `users` are deleted."""
        return list((uploads.clean if clean else uploads.listed)(self._cluster))

    def lint(self, manifest: Manifests) -> list[Finding]:
        """Every fault and warning, with no cluster."""
        documents, findings = _scan(manifest)
        return findings + checks.check_all(documents, self._cluster.chosen_namespace or "")

    def render(self, manifest: Manifests, *, native: bool = False) -> list[Obj]:
        """The children that the jobs would get, with no cluster. `native` is without JobSet and Tekton."""
        return rendering.render(_checked(manifest), self._cluster.chosen_namespace or "", NATIVE * native)

    def _handle(self, job: Found) -> Job:
        cluster = self._cluster
        if job.ref.namespace != cluster.namespace:  # a manifest may name another
            cluster = replace(cluster, chosen_namespace=job.ref.namespace)
        return Job(cluster, job)

    def _submit(self, documents: Sequence[Document], rerun: bool) -> Jobs:
        submitted = running.submit(self._cluster, documents, rerun)
        for warning in (each for job in submitted for each in running.warnings(self._cluster.client, job)):
            self._cluster.warn(warning)
        return Jobs(map(self._handle, submitted))


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | os.PathLike | Mapping) else list(given)


def _scan(given: Manifests) -> tuple[list[Document], list[Finding]]:
    """An object is read as its JSON would be, so it meets the same checks as a file."""
    found: list[Document | Finding] = []
    for each in _several(given):
        if isinstance(each, Mapping):
            try:
                each = json.dumps(dict(each), indent=1, default=os.fspath, allow_nan=False)
            except (TypeError, ValueError) as error:
                raise EbbError(f"a manifest holds only what JSON can: {error}") from None
        if isinstance(each, str) and ("\n" in each or each.startswith("{")):
            found += files.parse(each, "<manifest>")
        else:
            found += (item for part in manifests.scan([os.fspath(each)]) for item in part)
    return [f for f in found if isinstance(f, Document)], [f for f in found if isinstance(f, Finding)]


def _checked(given: Manifests) -> list[Document]:
    documents, findings = _scan(given)
    findings += checks.check_form(documents)
    if not all(finding.warning for finding in findings):
        raise manifests.Rejected(findings)
    for finding in findings:
        LOG.warning(finding)
    return documents
