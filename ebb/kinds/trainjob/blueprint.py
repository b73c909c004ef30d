"""A job and its runtime, built into the JobSet that both back ends start from."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from ebb.core import apis, objects, well_known
from ebb.core.errors import Blocked, Invalid
from ebb.core.objects import Obj
from ebb.kinds.schema import parse
from ebb.kinds.shared import merging
from ebb.kinds.trainjob import (
    claims,
    gang,
    ownership,
    patches,
    policies,
    runtime_checks,
    runtimes,
    spec_checks,
    steps,
)
from ebb.kinds.trainjob.model.common import dump
from ebb.kinds.trainjob.model.job import Trainer, TrainJobSpec
from ebb.kinds.trainjob.policies.draft import Draft
from ebb.kinds.trainjob.runtimes import Runtime
from ebb.kinds.view import View


@dataclass(frozen=True)
class Blueprint:
    """Shared by all who ask in one pass: copy a part before changing it."""

    spec: TrainJobSpec
    runtime: Runtime
    jobset: Obj  # before placement
    support: list[Obj]
    claims: list[Obj]
    pod_groups: list[Obj]
    key_secret: str


_built: WeakKeyDictionary[View, Blueprint] = WeakKeyDictionary()


def of(view: View) -> Blueprint:
    """Raises Invalid or Blocked."""
    if view not in _built:
        spec = parse(TrainJobSpec, view.spec)
        _built[view] = _build(view.name, spec, runtimes.resolve(view, spec.runtime_ref))
    return _built[view]


def if_possible(view: View) -> Blueprint | None:
    try:
        return of(view)
    except (Invalid, Blocked):
        return None


def _build(name: str, spec: TrainJobSpec, runtime: Runtime) -> Blueprint:
    if faults := list(runtime_checks.faults(runtime)):
        raise runtimes.invalid(runtime.obj, faults)
    template = dump(runtime.spec.template)
    jobset = apis.JOBSET.new(name, spec=template["spec"])
    patches.merge_metadata(jobset, template.get("metadata"))
    is_mpi = bool(runtime.spec.ml_policy and runtime.spec.ml_policy.mpi)
    if faults := [*patches.faults(spec, jobset), *spec_checks.role_faults(spec, jobset, is_mpi)]:
        raise Invalid(faults)
    patches.apply(spec, jobset)
    draft = Draft(jobset, spec.trainer or Trainer(), runtime)
    policies.apply(draft)
    if draft.faults:
        raise Invalid(draft.faults)
    _set_initializers(spec, jobset)
    _finish(jobset)
    extracted = claims.extract(jobset)
    groups = gang.form(jobset, runtime.spec.pod_group_policy)
    return Blueprint(spec, runtime, jobset, draft.support, extracted, groups, draft.key_secret)


def _set_initializers(spec: TrainJobSpec, jobset: Obj) -> None:
    for what, source in (dump(spec.initializer) if spec.initializer else {}).items():
        for _, container in steps.with_role(jobset, f"{what}-initializer"):
            if uri := source.get("storageUri"):
                steps.set_env(container, {"STORAGE_URI": objects.literal(uri)})
            merging.upsert(container, "env", source.get("env", []))
            if "secretRef" in source:
                container.setdefault("envFrom", []).append({"secretRef": source["secretRef"]})


def _finish(jobset: Obj) -> None:
    for step in steps.of(jobset):
        step.resize(step.job_spec.get("parallelism", 1))
        if step.role in steps.ROLE_CONTAINERS:
            step.entry["replicas"] = 1
    # Work that removed itself could take its outcome along, so the TTL is Ebb's to apply.
    for spec in (jobset["spec"], *(step.job_spec for step in steps.of(jobset))):
        spec.pop("ttlSecondsAfterFinished", None)
        spec.pop("suspend", None)
    # Kueue would queue such a child a second time.
    templates = (holder for step in steps.of(jobset) for holder in (step.entry["template"], step.pod))
    for holder in (jobset, *templates):
        objects.labels(holder).pop(well_known.QUEUE, None)


def shape(view: View) -> Obj:
    """The JobSet that the job runs by. Raises Invalid or Blocked."""
    made = ownership.jobset(view)
    if made and (ownership.inherited(view) or not if_possible(view)):
        return made
    return of(view).jobset
