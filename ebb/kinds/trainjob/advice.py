"""What upstream's webhook would answer with a warning. Here each is an Event when the job starts."""

from collections.abc import Iterator

from ebb.core import objects
from ebb.core.objects import dig
from ebb.kinds.trainjob import resources, steps
from ebb.kinds.trainjob.blueprint import Blueprint


def warnings(plan: Blueprint) -> Iterator[tuple[str, str]]:
    """Reasons and messages."""
    runtime = plan.runtime.obj
    if objects.labels(runtime).get("trainer.kubeflow.org/support") == "deprecated":
        yield "RuntimeDeprecated", f"{objects.title(runtime)} is marked as deprecated"
    if dig(runtime, "spec", "mlPolicy", "torch", "elasticPolicy"):
        yield "NotElastic", "the runtime has an elasticPolicy, but the job keeps the size that it starts with"
    asks_for_nodes = plan.spec.trainer and (plan.spec.trainer.num_nodes or 1) > 1
    if plan.key_secret and asks_for_nodes and not steps.named(plan.jobset, steps.NODE):
        yield "NodesNotSet", "spec.trainer.numNodes has no effect: the MPI runtime has no replicated job node"
    if plan.spec.trainer and isinstance(plan.spec.trainer.num_proc_per_node, str):
        yield (
            "OlderSpelling",
            "spec.trainer.numProcPerNode is a string: while this job exists, "
            "the Kubeflow SDK cannot list the namespace's jobs",
        )
    if (runtime["spec"].get("mlPolicy") or {}).keys() & {"torch", "mpi", "xgboost"} and _has_uncounted(plan):
        yield (
            "DevicesNotCounted",
            "Ebb cannot tell how many GPUs a resource claim holds, so they do not decide the number of "
            "processes on a node. For torch and MPI, set spec.trainer.numProcPerNode",
        )


def _has_uncounted(plan: Blueprint) -> bool:
    if plan.spec.trainer and plan.spec.trainer.num_proc_per_node is not None:
        return False
    by_torchrun = {"name": "PET_NPROC_PER_NODE", "value": "auto"}
    return any(
        resources.claimed(container) and by_torchrun not in container.get("env", [])
        for step in steps.of(plan.jobset)
        for container in step.containers
    )
