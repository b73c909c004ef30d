"""How each MPI implementation is told where its ranks may run."""

from collections.abc import Iterable
from typing import Literal

Implementation = Literal["OpenMPI", "Intel", "MPICH"]

DIRECTORY = "/etc/mpi"
KEY = "hostfile"
PATH = f"{DIRECTORY}/{KEY}"
SSH_OPTIONS = "-o ConnectionAttempts=10"


def render(addresses: Iterable[str], slots: int, implementation: Implementation = "OpenMPI") -> str:
    separator = " slots=" if implementation == "OpenMPI" else ":"
    return "".join(f"{address}{separator}{slots}\n" for address in addresses)


def launcher_env(slots: int, implementation: Implementation = "OpenMPI") -> dict[str, str]:
    if implementation == "Intel":
        return {
            "I_MPI_HYDRA_HOST_FILE": PATH,
            "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS": SSH_OPTIONS,
            "I_MPI_PERHOST": str(slots),
        }
    if implementation == "MPICH":
        return {"HYDRA_HOST_FILE": PATH, "HYDRA_LAUNCH_EXTRA_ARGS": SSH_OPTIONS}
    return {
        "OMPI_MCA_orte_keep_fqdn_hostnames": "true",
        "OMPI_MCA_orte_default_hostfile": PATH,
        "OMPI_MCA_plm_rsh_args": SSH_OPTIONS,
        "OMPI_MCA_orte_set_default_slots": str(slots),
    }
