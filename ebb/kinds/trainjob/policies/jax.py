"""JAX: what `jax.distributed.initialize` is given."""

from ebb.kinds.trainjob import steps
from ebb.kinds.trainjob.policies import plain
from ebb.kinds.trainjob.policies.draft import PORT, RANK, Draft, open_port


def apply(draft: Draft) -> None:
    plain.apply(draft)
    for step, container in draft.trainers:
        steps.set_env(
            container,
            {
                "JAX_NUM_PROCESSES": str(step.size),
                "JAX_PROCESS_ID": RANK,
                "JAX_COORDINATOR_ADDRESS": f"{steps.address(draft.jobset, step.name)}:{PORT}",
            },
        )
        draft.set_user_env(container)
        open_port(container)
