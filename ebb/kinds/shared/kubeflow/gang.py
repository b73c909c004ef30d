"""A job's PodGroup, where the setting `gang-scheduling` names a scheduler."""

from ebb.core import apis, objects, quantities
from ebb.core.apis import Api
from ebb.core.objects import Obj
from ebb.core.writes import Write
from ebb.kinds.shared import podgroups
from ebb.kinds.shared.kubeflow.model import Roles, RunPolicy, SchedulingPolicy
from ebb.kinds.view import View


def scheduler(view: View) -> str:
    return view.settings.text("gang-scheduling")


def api(view: View) -> Api | None:
    if not scheduler(view):
        return None
    is_volcano = scheduler(view) == podgroups.VOLCANO_SCHEDULER
    return apis.VOLCANO_POD_GROUP if is_volcano else apis.COSCHEDULING_POD_GROUP


def check(view: View) -> None:
    if group_api := api(view):
        podgroups.require(view, group_api)


def join(view: View, template: Obj, own_scheduler: str | None = None) -> None:
    if group_api := api(view):
        template["spec"]["schedulerName"] = own_scheduler or scheduler(view)
        podgroups.join(template, group_api, view.name)


def release(view: View) -> list[Write]:
    group_api = api(view)
    return podgroups.release(view, group_api, view.name) if group_api else []


def pod_group(view: View, run: RunPolicy | None, roles: Roles, counts: dict[str, int]) -> list[Obj]:
    """`counts` has the pods of each role that start together, the leading role first."""
    if not api(view):
        return []
    policy = (run and run.scheduling_policy) or SchedulingPolicy()
    members = sum(counts.values()) if policy.min_available is None else policy.min_available
    resources = policy.min_resources or _resources(view, roles, counts, members)
    if api(view) == apis.COSCHEDULING_POD_GROUP:
        return [podgroups.coscheduling(view.name, members, resources, policy.schedule_timeout_seconds or 0)]
    queue = policy.queue or objects.annotations(view.job).get(podgroups.VOLCANO_QUEUE, "")
    priority = policy.priority_class or next(filter(None, (_pod_class(roles, role) for role in counts)), "")
    return [podgroups.volcano(view.name, members, resources, queue, priority)]


def _resources(view: View, roles: Roles, counts: dict[str, int], members: int) -> dict[str, str]:
    """The requests of the `members` pods that the scheduler would take first."""
    order = [role for role, count in counts.items() if count]
    if members < sum(counts.values()):
        order.sort(key=lambda role: -_priority(view, _pod_class(roles, role)))
    groups = []
    for role in order:
        groups.append((min(counts[role], members), roles[role].template.plain()["spec"]))
        members -= groups[-1][0]
    return quantities.sum_requests(groups)


def _pod_class(roles: Roles, role: str) -> str:
    return (roles[role].template.spec.priority_class_name or "") if role in roles else ""


def _priority(view: View, name: str) -> int:
    return int(objects.dig(view.get(apis.PRIORITY_CLASS, name), "value", default=0)) if name else 0
