"""What is wrong with a job, given its runtime."""

from collections.abc import Iterator

from ebb.core import objects
from ebb.core.errors import Fault
from ebb.core.objects import Obj, dig
from ebb.kinds.shared import podgroups
from ebb.kinds.trainjob import lowering, resources, steps
from ebb.kinds.trainjob.model.common import dump
from ebb.kinds.trainjob.model.job import TrainJobSpec

MAX_NATIVE_JOBS = 500  # each takes room in the ledger, which is an annotation
_MAX_INDEXED_PODS = 100_000  # Kubernetes' own limit
_LABEL_LENGTH = 63
_POD_SUFFIX = "-abcde"
_EXCLUSIVE = "alpha.jobset.sigs.k8s.io/exclusive-topology"


def role_faults(spec: TrainJobSpec, jobset: Obj, is_mpi: bool) -> Iterator[Fault]:
    """Settings for a role that nothing plays would be dropped without a word. MPI checks the trainer's."""
    given = dump(spec)
    fields = {
        steps.TRAINER: ("trainer",),
        "dataset-initializer": ("initializer", "dataset"),
        "model-initializer": ("initializer", "model"),
    }
    for role, path in fields.items():
        is_launched = role == steps.TRAINER and (is_mpi or steps.named(jobset, "launcher"))
        if dig(given, *path) and not steps.with_role(jobset, role) and not is_launched:
            yield Fault(
                f"spec.{'.'.join(path)}",
                f"the runtime has no replicated job labelled {steps.ROLE_LABEL}: {role} "
                f"with a container {steps.ROLE_CONTAINERS[role]}",
            )


def built_faults(jobset: Obj, uses_volcano: bool) -> Iterator[Fault]:
    yield from _length_faults(jobset)
    yield from _coordinator_faults(jobset)
    if uses_volcano and objects.annotations(jobset).get(podgroups.VOLCANO_QUEUE) == "":
        yield Fault("spec.runtimePatches", f"the annotation {podgroups.VOLCANO_QUEUE} must not be empty")
    for step in steps.of(jobset):
        if step.size > _MAX_INDEXED_PODS:
            yield Fault("spec.trainer.numNodes", f"{step.name} must have at most {_MAX_INDEXED_PODS} pods")
        elif step.pod_count >= 2**31:
            yield Fault("spec.runtimeRef", f"{step.name} has more pods than Kubernetes can count")
        for container in step.containers:
            subject = f"container {container['name']} of {step.name}"
            is_node = container["name"] == steps.NODE
            if not container.get("image", "").strip():
                yield Fault("spec.trainer.image" if is_node else "spec.runtimeRef", f"{subject} has no image")
            at = "spec.trainer.resourcesPerNode" if is_node else "spec.runtimeRef"
            yield from (Fault(at, f"in {subject}, {problem}") for problem in resources.mismatches(container))


def native_faults(jobset: Obj) -> Iterator[Fault]:
    """What only the JobSet controller can do."""
    policy = dig(jobset, "spec", "failurePolicy", default={})
    holders = (jobset, *(step.entry["template"] for step in steps.of(jobset)))
    actions = {rule["action"] for rule in policy.get("rules", [])}
    uses = {
        f"the annotation {_EXCLUSIVE}": any(_EXCLUSIVE in objects.annotations(holder) for holder in holders),
        "restartStrategy InPlaceRestart": policy.get("restartStrategy") == "InPlaceRestart",
        "the action RestartJob": "RestartJob" in actions,
        "the action RestartJobAndIgnoreMaxRestarts": "RestartJobAndIgnoreMaxRestarts" in actions,
        "the JobSet's managedBy": jobset["spec"].get("managedBy", "")
        not in ("", f"{lowering.PREFIX}jobset-controller"),
        f"a run of more than {MAX_NATIVE_JOBS} Jobs": sum(s.replicas for s in steps.of(jobset))
        > MAX_NATIVE_JOBS,
    }
    for feature, is_used in uses.items():
        if is_used:
            yield Fault("spec.runtimeRef", f"{feature} needs JobSet, which is not installed")


def _length_faults(jobset: Obj) -> Iterator[Fault]:
    def longest_name(step: steps.Step) -> str:
        job = steps.job_name(jobset, step.name, max(step.replicas - 1, 0))
        is_indexed = step.job_spec.get("completionMode") != "NonIndexed"
        return f"{job}-{max(step.size - 1, 0)}{_POD_SUFFIX}" if is_indexed else job

    longest = max(map(longest_name, steps.of(jobset)), key=len)
    name = objects.name(jobset)
    if len(longest) > _LABEL_LENGTH:
        room = _LABEL_LENGTH - len(longest) + len(name)
        problem = f"must have at most {room} characters with this runtime, or {longest} is too long a name"
        yield Fault("metadata.name", problem)
    elif len(lowering.coordinator(jobset)) > _LABEL_LENGTH:
        yield Fault("metadata.name", f"makes the coordinator's address, a label, longer than {_LABEL_LENGTH}")


def _coordinator_faults(jobset: Obj) -> Iterator[Fault]:
    chosen = dig(jobset, "spec", "coordinator", default={})
    step = steps.named(jobset, chosen.get("replicatedJob", ""))
    if step and (chosen.get("jobIndex", 0) >= step.replicas or chosen.get("podIndex", 0) >= step.size):
        yield Fault(
            "spec.runtimeRef", f"the coordinator, {lowering.coordinator(jobset)}, is none of the job's pods"
        )
