"""The life cycle's questions, each passed to the module that answers it."""

from ebb import apis
from ebb.kinds.base import Kind, Observation, Place, PodSet
from ebb.kinds.schema import parse
from ebb.kinds.trainjob.models.definitions import DEFINITIONS
from ebb.kinds.trainjob.models.job import TrainJobSpec
from ebb.kinds.view import View
from ebb.objects import Obj
from ebb.standing import Phase, Standing


class TrainJob(Kind):
    api = apis.TRAINJOB
    definitions = DEFINITIONS
    optional_backend = apis.JOBSET

    def check(self, view: View) -> None:
        parse(TrainJobSpec, view.spec)

    def pod_sets(self, view: View) -> list[PodSet]:
        return []

    def children(self, view: View, place: Place) -> list[Obj]:
        return []

    def find_work(self, view: View) -> list[Obj]:
        return []

    def observe(self, view: View) -> Observation:
        return Observation(Standing(Phase.NEW))

    def status(self, view: View, standing: Standing) -> Obj:
        return view.status

    def stored(self, job: Obj) -> Standing:
        return Standing(Phase.NEW)
