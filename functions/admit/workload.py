"""The Kueue Workload of a queued job."""

from ebb.apis import Ref
from ebb.kinds.view import View
from ebb.lifecycle.situation import Situation
from ebb.snapshot import Snapshot
from ebb.writes import Write


def decide(view: View, situation: Situation) -> list[Write]:
    return []


def abandoned(snapshot: Snapshot, ref: Ref) -> list[Write]:
    return []
