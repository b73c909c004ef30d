"""An evaluation's children."""

import re

from ebb.core import apis, diagnosis, objects, policies, work
from ebb.core.errors import Invalid
from ebb.core.objects import Obj
from ebb.kinds.base import Place, PodSet
from ebb.kinds.lmevaljob import pod, pod_patch, references, shards, support, validate
from ebb.kinds.lmevaljob.model import Spec
from ebb.kinds.view import View
from ebb.records import driver_client
from ebb.records.driver_client import MAIN
from ebb.records.journal import Journal


def pod_sets(view: View) -> list[PodSet]:
    """The last pod has all that a shard has, and takes the place of one."""
    # A job under way may have been edited since: its pod tells what it uses.
    running = next((obj for obj in view.work if work.is_released(obj)), None)
    try:
        template, count = _template(view), policies.shards(view.job)
    except Invalid:
        if running is None:
            raise
        template, count = {"spec": running["spec"]}, view.ledger.shards or 1
    return [PodSet(pod_set_name(view), count, template, min_count=1 if count > 1 else None)]


def children(view: View, place: Place) -> list[Obj]:
    if (last := shards.last_pod(view)) and work.is_released(last):
        return _missing_support(view, last)
    spec, total = validate.valid_spec(view), policies.shards(view.job)
    if total > 1:
        return _with_shards(view, spec, place, total)
    return [*support.children(view, spec), _last_pod(view, spec, place)]


def _with_shards(view: View, spec: Spec, place: Place, total: int) -> list[Obj]:
    started = {objects.name(obj): obj for obj in view.work if work.is_released(obj)}
    left = shards.unfinished(view, total)
    made = []
    if due := {index: name for index, name in left.items() if name not in started}:
        template = _placed(view, place, shards.template(view, spec))
        made += [shards.as_shard(_pod(view, spec, name, template), at, total) for at, name in due.items()]
    has_shards = left or not all(work.has_ended(obj) for obj in view.all_work if work.is_shard(obj))
    if view.preview or not has_shards:
        made.append(shards.as_last(view, _last_pod(view, spec, place)))
    live = [obj for obj in started.values() if not work.has_ended(obj)]
    if not made and not any(objects.dig(obj, "status", "phase") == "Pending" for obj in live):
        return []
    needed = support.children(view, spec)
    # Pods that run keep the support that they were promised.
    return [*(obj for obj in needed if not (live and view.get(apis.api_of(obj), objects.name(obj)))), *made]


def _last_pod(view: View, spec: Spec, place: Place) -> Obj:
    return _pod(view, spec, view.name, _placed(view, place, _template(view)))


def _template(view: View) -> Obj:
    return pod_patch.applied(view, validate.unpatched_pod(view))


def _placed(view: View, place: Place, template: Obj) -> Obj:
    placed = place(pod_set_name(view), template)
    # Not in `check`, which admit asks too: admit has no right to read Secrets.
    references.require(view, placed["spec"]["volumes"], apis.SECRET)
    return placed


def _pod(view: View, spec: Spec, name: str, template: Obj) -> Obj:
    volumes, ledger = [support.driver_volume(view, spec)], view.ledger
    if ledger.run > 1 or ledger.attempt > 1 or ledger.shards > 1:  # or no pod has left answers
        volumes.append(Journal(view.job, view.snapshot).volume("" if name == view.name else name))
    made = apis.POD.new(name, spec=pod.with_volumes(template["spec"], *volumes))
    return made | {"metadata": template.get("metadata", {}) | made["metadata"]}


def _missing_support(view: View, started: Obj) -> list[Obj]:
    """Support that went missing before the pod could mount it. The rest stays as the pod was promised it."""
    if objects.dig(started, "status", "phase") != "Pending" or driver_client.is_upstream(started):
        return []
    try:
        driver, *others = support.children(view, validate.valid_spec(view))
    except Invalid:
        return []
    wanted = [support.as_mounted(driver, started), *others]
    if diagnosis.is_unschedulable(started):
        wanted = list(filter(apis.CLAIM.describes, wanted))  # the rest can wait until it has a node
    return [obj for obj in wanted if not view.get(apis.api_of(obj), objects.name(obj))]


def pod_set_name(view: View) -> str:
    return view.name if re.fullmatch(r"[a-z0-9-]{1,63}", view.name) else MAIN
