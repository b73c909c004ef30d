"""The life cycle's questions, each passed to the module that answers it."""

from dataclasses import replace

from ebb import apis, objects, work
from ebb.errors import Blocked, Invalid
from ebb.kinds.base import NATIVE, Kind, Observation, Place, PodSet, Teardown
from ebb.kinds.schema import parse
from ebb.kinds.shared import ssh
from ebb.kinds.trainjob import (
    advice,
    backends,
    blueprint,
    checks,
    claims,
    cleanup,
    gang,
    lowering,
    observation,
    ownership,
    runtime_checks,
    runtimes,
    status,
    steps,
    tally,
)
from ebb.kinds.trainjob.counts import Counts, startable
from ebb.kinds.trainjob.models.definitions import DEFINITIONS
from ebb.kinds.trainjob.models.runtime import RuntimeSpec
from ebb.kinds.view import View
from ebb.objects import Obj
from ebb.standing import Phase, Standing
from ebb.writes import Notice, Write


class TrainJob(Kind):
    api = apis.TRAINJOB
    definitions = DEFINITIONS
    optional_backend = apis.JOBSET

    def manages(self, job: Obj) -> bool:
        return bool(objects.dig(job, "spec", "managedBy") != "kueue.x-k8s.io/multikueue")

    def check(self, view: View) -> None:
        faults = list(checks.name_faults(view.name))
        try:
            plan = blueprint.of(view)
        except Invalid as error:
            raise Invalid([*faults, *error.faults], error.reason) from None
        except Blocked:
            if faults:
                raise Invalid(faults) from None
            raise
        uses_volcano = any(map(apis.VOLCANO_POD_GROUP.describes, plan.pod_groups))
        faults = faults or list(checks.built_faults(plan.jobset, uses_volcano))
        if view.backend == NATIVE:
            faults += checks.native_faults(plan.jobset)
        if faults:
            raise Invalid(faults)
        gang.require(view, plan.pod_groups)

    def check_resource(self, obj: Obj) -> None:
        runtime = runtimes.Runtime(obj, parse(RuntimeSpec, obj.get("spec") or {}))
        if faults := list(runtime_checks.faults(runtime)):
            raise Invalid(faults)

    def pod_sets(self, view: View) -> list[PodSet]:
        return [
            PodSet(
                step.name,
                step.pod_count,
                step.pod,
                {
                    "podIndexLabel": "batch.kubernetes.io/job-completion-index",
                    "subGroupIndexLabel": lowering.INDEX_LABEL,
                    "subGroupCount": step.replicas,
                },
            )
            for step in steps.of(observation.shape(view))
        ]

    def groundwork(self, view: View) -> list[Obj]:
        plan = blueprint.if_possible(view)
        return [runtimes.snapshot(view, plan.runtime)] if plan and not plan.runtime.kept else []

    def children(self, view: View, place: Place) -> list[Obj]:
        inherited = ownership.inherited(view)
        if inherited and work.is_released(inherited):
            return []  # its pods rely on what upstream's operator made, which Ebb would render otherwise
        plan = blueprint.if_possible(view)
        if plan is None and any(map(work.is_released, view.work)):
            return []  # `observe` says why
        plan = plan or blueprint.of(view)
        if not view.ledger.since:
            ownership.require_name_is_free(view)
        jobset = objects.without_nulls(plan.jobset)
        for step in steps.of(jobset):
            step.job_spec["template"] = place(step.name, step.pod)
        return [
            *(ssh.key_secret(view, plan.key_secret, immutable=True) if plan.key_secret else []),
            *plan.support,
            *claims.missing(view, plan.claims),
            *plan.pod_groups,
            *backends.of(view).children(jobset),
        ]

    def choose_backend(self, view: View) -> str:
        """Work that exists has the say, whoever made it and whatever is installed by now."""
        if view.work:
            return apis.JOBSET.kind.lower() if ownership.jobset(view) else NATIVE
        return super().choose_backend(view)

    def find_work(self, view: View) -> list[Obj]:
        return ownership.find_work(view)

    def find_pods(self, view: View) -> list[Obj]:
        return ownership.find_pods(view)

    def observe(self, view: View) -> Observation:
        return observation.observe(view)

    def status(self, view: View, standing: Standing) -> Obj:
        if standing.phase is Phase.NEW:
            return {}
        if status.stored(view.job).phase.is_final:
            return view.status
        return status.compose(view, standing, _counts(view, standing.phase))

    def stored(self, job: Obj) -> Standing:
        return status.stored(job)

    def notices(self, view: View, standing: Standing) -> list[Notice]:
        before = self.stored(view.job)
        if standing.phase is Phase.STARTING and before.phase is Phase.RUNNING and not standing.trouble:
            return []  # only the gap between two steps
        said = super().notices(view, standing)
        is_start = standing.phase.is_underway and not before.phase.is_underway
        plan = blueprint.if_possible(view) if is_start else None
        advised = advice.warnings(plan) if plan else []
        return [*said, *(Notice(view.job, reason, message, warning=True) for reason, message in advised)]

    def teardown(self, view: View) -> Teardown:
        return cleanup.teardown(view)

    def on_stop(self, view: View) -> list[Write]:
        return cleanup.on_stop(view)


def _counts(view: View, phase: Phase) -> Counts | None:
    if not (view.all_work or view.ledger.starts or phase in (Phase.SUSPENDED, Phase.QUEUED)):
        return None
    try:
        jobset = observation.shape(view)
    except (Invalid, Blocked):
        return None
    counts = tally.steady(view, jobset)
    if phase in (Phase.SUSPENDED, Phase.QUEUED) and not ownership.jobset(view):
        # Upstream keeps suspended Jobs where Ebb keeps none. Readers of the status see no difference.
        for step in startable(jobset, counts):
            count = counts[step.name]
            counts[step.name] = replace(count, suspended=step.replicas - count.succeeded - count.failed)
    return counts
