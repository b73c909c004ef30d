"""What becomes of a PyTorchJob's children when it shrinks, stops or ends."""

from collections.abc import Collection

from ebb.core import apis, diagnosis, objects, work
from ebb.core.objects import Obj, dig
from ebb.core.states import Phase
from ebb.core.writes import Delete, Patch, Write
from ebb.kinds.base import Teardown
from ebb.kinds.pytorchjob import members, render, validate
from ebb.kinds.shared.kubeflow import gang, run_policy
from ebb.kinds.view import View

_GRACE = 30  # seconds after the job's end, for the other ranks to end by themselves


def prune(view: View) -> list[Write]:
    spec = validate.if_valid(view.job)
    return _remove(view, members.names(view, spec), render.wants_autoscaler(view, spec)) if spec else []


def on_stop(view: View) -> list[Write]:
    """The Services stay for a next attempt that needs no user: it may be starting while this is asked."""
    is_suspended = view.is_suspended and not run_policy.is_queued(view)
    kept = () if is_suspended else set(map(objects.name, members.owned(view, apis.SERVICE)))
    return [*_remove(view, kept), *gang.release(view)]


def _remove(view: View, kept: Collection[str] = (), keeps_autoscaler: bool = False) -> list[Write]:
    services = (service for service in members.owned(view, apis.SERVICE) if objects.name(service) not in kept)
    autoscaler = None if keeps_autoscaler else view.own(apis.AUTOSCALER, view.name)
    return [Delete(obj) for obj in (*services, autoscaler) if obj and not objects.is_terminating(obj)]


def teardown(view: View) -> Teardown:
    policy, phase = run_policy.clean_pod_policy(view), view.stored.phase
    is_cut_short = phase is Phase.CANCELLED or view.stored.cause == "DeadlineExceeded"
    keeps_running = policy == "None" and not is_cut_short

    def stays(pod: Obj) -> bool:
        return policy != "All" if work.has_ended(pod) else keeps_running and "startTime" in pod["status"]

    kept = list(filter(stays, view.work))
    writes = [*_remove(view, set(map(objects.name, kept))), *gang.release(view)]
    # Nothing is left for the ranks of a failed job to do, and those of a queued job hold its quota.
    may_run_on = phase is Phase.SUCCEEDED and not run_policy.is_queued(view)
    for pod in kept:
        if not (work.has_ended(pod) or (may_run_on and diagnosis.phase(pod) == "Running")):
            writes += _stop_in_place(view, pod)
    expiry = run_policy.expiry(view)
    if expiry and view.now >= expiry:
        writes, expiry = [*writes, Delete(view.job)], None
    return Teardown([pod for pod in view.work if not stays(pod)], writes, expiry)


def _stop_in_place(view: View, pod: Obj) -> list[Write]:
    """A deadline has the kubelet stop the pod, and unlike a deletion it keeps the logs."""
    started = pod["status"]["startTime"]
    ran = objects.parse_time(view.status.get("completionTime") or started) - objects.parse_time(started)
    seconds = max(int(ran.total_seconds()), 0) + _GRACE
    is_sooner = seconds < dig(pod, "spec", "activeDeadlineSeconds", default=seconds + 1)  # it may only shrink
    return [Patch(pod, {"spec": {"activeDeadlineSeconds": seconds}})] if is_sooner else []
