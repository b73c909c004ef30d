"""MPIJob: a launcher Job that runs once, and worker pods that it reaches over ssh."""

from ebb import apis
from ebb.kinds.base import Kind, Observation, Place, PodSet, Teardown
from ebb.kinds.mpijob import children, ending, gang, members, model, observe, status
from ebb.kinds.mpijob.model import LAUNCHER
from ebb.kinds.view import View
from ebb.objects import Obj, dig
from ebb.standing import Standing
from ebb.writes import Notice, Write


class MPIJob(Kind):
    api = apis.MPIJOB
    definitions = (model.DEFINITION,)
    suspend_path = ("runPolicy", "suspend")

    def manages(self, job: Obj) -> bool:
        # Any other value is a typo, which `check` reports.
        return bool(dig(job, "spec", "runPolicy", "managedBy") != model.MULTIKUEUE)

    def check(self, view: View) -> None:
        model.parse(view.job)
        gang.check(view)

    def pod_sets(self, view: View) -> list[PodSet]:
        spec = model.parse(view.job)
        index = {"podIndexLabel": members.INDEX_LABEL}
        launcher = PodSet("launcher", 1, spec.template(LAUNCHER), index)
        if not spec.workers:
            return [launcher]
        return [launcher, PodSet("worker", spec.workers, children.worker_template(spec), index)]

    def priority_class(self, view: View) -> str:
        return gang.priority_class(model.parse(view.job))

    def children(self, view: View, place: Place) -> list[Obj]:
        return children.build(view, model.parse(view.job), place)

    def find_work(self, view: View) -> list[Obj]:
        return members.find_work(view)

    def find_pods(self, view: View) -> list[Obj]:
        return members.find_pods(view)

    def replaceable(self, obj: Obj) -> bool:
        return apis.POD.describes(obj)

    def observe(self, view: View) -> Observation:
        return observe.observe(view)

    def status(self, view: View, standing: Standing) -> Obj:
        return status.render(view, standing)

    def stored(self, job: Obj) -> Standing:
        return status.stored(job)

    def notices(self, view: View, standing: Standing) -> list[Notice]:
        return status.notices(view, standing)

    def teardown(self, view: View) -> Teardown:
        return ending.teardown(view, status.stored(view.job))

    def on_stop(self, view: View) -> list[Write]:
        return gang.release(view)


KIND = MPIJob()
