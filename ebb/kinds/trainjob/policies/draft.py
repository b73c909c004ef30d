"""What the policies work on, and the terms that they share."""

from collections.abc import Collection
from dataclasses import dataclass, field

from ebb.core.errors import Fault
from ebb.core.objects import Obj
from ebb.kinds.shared import merging, pods
from ebb.kinds.trainjob import steps
from ebb.kinds.trainjob.model.common import dump
from ebb.kinds.trainjob.model.job import Trainer
from ebb.kinds.trainjob.model.runtime import MlPolicy
from ebb.kinds.trainjob.runtimes import Runtime

PORT = 29500
RANK = {"fieldRef": {"fieldPath": f"metadata.annotations['{pods.INDEX_LABEL}']"}}


@dataclass
class Draft:
    jobset: Obj  # patched already, and edited in place
    trainer: Trainer
    runtime: Runtime
    faults: list[Fault] = field(default_factory=list)
    support: list[Obj] = field(default_factory=list)
    key_secret: str = ""  # the name of a Secret that is to hold an ssh key

    @property
    def policy(self) -> MlPolicy:
        return self.runtime.spec.ml_policy or MlPolicy()

    @property
    def trainers(self) -> list[tuple[steps.Step, Obj]]:
        return steps.with_role(self.jobset, steps.TRAINER)

    @property
    def nodes(self) -> int | None:
        """None if neither the job nor the runtime has a say, which leaves the step as it is."""
        if self.trainer.num_nodes is not None:
            return self.trainer.num_nodes
        return max(self.policy.num_nodes or 1, 1) if self.runtime.spec.ml_policy else None

    def set_user_env(self, container: Obj) -> None:
        merging.upsert(container, "env", map(dump, self.trainer.env or []))

    def reserve(self, names: Collection[str]) -> None:
        for index, variable in enumerate(self.trainer.env or []):
            fault = Fault(f"spec.trainer.env[{index}].name", f"{variable.name} is reserved: Ebb sets it")
            if variable.name in names and fault not in self.faults:
                self.faults.append(fault)

    def refuse(self, at: str, problem: str) -> None:
        self.faults.append(Fault(at, problem))


def open_port(container: Obj) -> None:
    ports = container.setdefault("ports", [])
    if not any(port.get("containerPort") == PORT and port.get("protocol", "TCP") == "TCP" for port in ports):
        ports.append({"containerPort": PORT})
