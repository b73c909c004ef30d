"""What a step has to work with. In a pod the directories are fixed; elsewhere they can be given."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ebb.errors import EbbError
from ebb.steps.plan import PLAN, Plan, Transfer


@dataclass(frozen=True)
class Context:
    workspace: Path
    inputs: Path
    credentials: Path
    handover: Path

    @cached_property
    def plan(self) -> Plan:
        return Plan.load((self.inputs / PLAN).read_text())

    @property
    def commit_file(self) -> Path:
        return self.handover / "commit"

    def options(self, transfer: Transfer) -> dict[str, str]:
        options: dict[str, str] = json.loads((self.credentials / transfer.connection).read_text())
        return options

    def confined(self, relative: str) -> Path:
        """The real place of a path, once links are followed, if that is in the workspace."""
        root = Path(os.path.realpath(self.workspace))
        real = Path(os.path.realpath(root / relative))
        if not real.is_relative_to(root):
            raise EbbError(f"{relative} leads out of the workspace")
        return real


def describe(transfer: Transfer, error: Exception) -> EbbError:
    return EbbError(f"{transfer.field} (Connection {transfer.connection}): {error}")
