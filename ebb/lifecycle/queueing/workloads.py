"""The Workload that a job should have, and whether one that exists still stands for it."""

from ebb.core import apis, objects, policies, quantities, well_known
from ebb.core.errors import Blocked, Fault, Invalid
from ebb.core.objects import Obj, dig
from ebb.kinds.base import PodSet
from ebb.kinds.view import View
from ebb.lifecycle.queueing import config, keys, scope, topology

_MAX_POD_SETS = 18


def is_reserved(workload: Obj) -> bool:
    return objects.is_true(workload, "QuotaReserved")


def is_in_use(workload: Obj) -> bool:
    return keys.FINALIZER in dig(workload, "metadata", "finalizers", default=[])


def is_finished(workload: Obj) -> bool:
    return objects.is_true(workload, "Finished")


def is_active(workload: Obj) -> bool:
    return dig(workload, "spec", "active") is not False


def reclaimed(workload: Obj) -> dict[str, int]:
    return {entry["name"]: entry["count"] for entry in dig(workload, "status", "reclaimablePods", default=[])}


def admitted_pods(workload: Obj) -> int:
    """What Kueue charges for. Reclaimable pods come off the count asked for, not the count admitted."""
    assignments = dig(workload, "status", "admission", "podSetAssignments", default=[])
    admitted, gone = {entry["name"]: entry.get("count") for entry in assignments}, reclaimed(workload)
    left = {s["name"]: s.get("count", 1) - gone.get(s["name"], 0) for s in workload["spec"]["podSets"]}
    return int(sum(n if admitted.get(name) is None else min(n, admitted[name]) for name, n in left.items()))


def build(view: View) -> Obj:
    """Raises Invalid for what Kueue's webhook would refuse in a job, and Blocked for a missing class."""
    labels = objects.labels(view.job)
    copied = config.read(view.snapshot).integrations("labelKeysToCopy")
    workload = apis.WORKLOAD.new(
        scope.wanted_name(view), spec=objects.without_nulls(request(view) | priority(view))
    )
    stamps = stamp(view, workload["spec"]["podSets"])
    passed_on = {
        key: value
        for key, value in objects.annotations(view.job).items()
        if key.startswith(keys.PROVISIONING_PREFIX) or key == keys.GATED_BY
    }
    workload["metadata"] |= {
        "namespace": view.namespace,
        "ownerReferences": [objects.owner_reference(view.job)],
        "finalizers": [keys.FINALIZER],
        "labels": {key: labels[key] for key in copied if key in labels} | identity(view)["labels"],
        "annotations": passed_on | identity(view)["annotations"] | stamps,
    }
    return workload


def identity(view: View) -> Obj:
    """The labels and annotations by which a Workload is watched, and traced to its job."""
    labels = {
        keys.JOB_UID: view.uid,
        well_known.JOB_UID: view.uid,
        well_known.KIND: view.kind.api.kind.lower(),
        keys.JOB_KEY: objects.digest(view.name),
    }
    return {"labels": labels, "annotations": {well_known.JOB: view.name}}


def stamp(view: View, wanted_sets: list[Obj]) -> dict[str, str]:
    """Annotations that say what the pod sets were made from. The API server adds defaults to the sets."""
    return {
        keys.RUN: str(view.ledger.run),
        keys.SPEC: spec_hash(view),
        well_known.HASH: objects.digest(wanted_sets),
    }


def spec_hash(view: View) -> str:
    def without_suspend(value: Obj, path: tuple[str, ...]) -> Obj:
        rest = {key: item for key, item in value.items() if key != path[0]}
        inner = without_suspend(value.get(path[0]) or {}, path[1:]) if path[1:] else None
        return rest | {path[0]: inner}

    spec = view.spec | policies.edits(view.job)
    return objects.digest(without_suspend(spec, view.kind.spec_rules.suspend_path))


def request(view: View) -> Obj:
    """The fields of a Workload's spec that are frozen while it has quota. Raises Invalid."""
    limit = objects.labels(view.job).get(keys.TIME_LIMIT)
    sets = view.kind.pod_sets(view)
    faults = list(topology.faults(sets))
    if limit is not None and topology.positive(limit) is None:
        faults.append(Fault(f"label {keys.TIME_LIMIT}", "must be a whole number of seconds above 0"))
    if objects.annotations(view.job).get(keys.ELASTIC) == "true":
        faults.append(Fault(f"annotation {keys.ELASTIC}", f"is not supported for {view.kind.api.kind}"))
    if len(sets) > _MAX_POD_SETS:
        faults.append(Fault("", f"the job has {len(sets)} pod sets, and Kueue takes {_MAX_POD_SETS}"))
    if faults:
        raise Invalid(faults, "NotQueueable")
    return {
        "queueName": scope.queue_name(view) or None,
        "maximumExecutionTimeSeconds": topology.positive(limit or ""),
        "podSets": list(map(_pod_set, sets)),
    }


def _pod_set(pod_set: PodSet) -> Obj:
    template: Obj = objects.without_nulls(pod_set.template)
    for container in [*template["spec"].get("initContainers", []), *template["spec"]["containers"]]:
        if "env" in container:  # a pod may repeat a name, and a Workload may not
            container["env"] = list({entry["name"]: entry for entry in container["env"]}.values())
    entry = {"name": pod_set.name, "count": pod_set.count, "template": template}
    entry |= {"minCount": pod_set.min_count} if pod_set.min_count else {}
    return entry | ({"topologyRequest": asked} if (asked := topology.request(pod_set)) else {})


def priority(view: View) -> Obj:
    """Raises Blocked for a class that does not exist."""
    api, name = apis.WORKLOAD_PRIORITY_CLASS, objects.labels(view.job).get(keys.PRIORITY_CLASS)
    if not name:
        api, name = apis.PRIORITY_CLASS, _pod_priority_class(view)
    if name:
        found = view.get(api, name)
        if found is None:
            remedy = "Create the class, or correct its name. The job then goes on."
            raise Blocked("PriorityClassMissing", f"{api.kind} {name} does not exist", remedy)
    else:
        defaults = [entry for entry in view.select(api) if entry.get("globalDefault")]
        found = min(defaults, key=lambda entry: entry["value"], default=None)
    if found is None:
        return {"priority": 0, "priorityClassRef": None}
    reference = {"group": api.group, "kind": api.kind, "name": objects.name(found)}
    return {"priority": found["value"], "priorityClassRef": reference}


def is_other_run(view: View, workload: Obj) -> bool:
    return objects.annotations(workload).get(keys.RUN, str(view.ledger.run)) != str(view.ledger.run)


def fits(view: View, workload: Obj) -> bool:
    """Whether quota reserved for this Workload is the right quota for the job."""
    stamps = objects.annotations(workload)
    has_started = scope.has_started(view)
    # A new default image or a new version of Ebb changes the pod sets too, and must stop no running job.
    if has_started and stamps.get(keys.SPEC) == spec_hash(view):
        return True
    try:
        wanted = (
            request(view)["podSets"] if not has_started else list(map(_pod_set, view.kind.pod_sets(view)))
        )
    except (Invalid, Blocked):
        return has_started
    if well_known.HASH in stamps and not has_started:
        return stamps[well_known.HASH] == objects.digest(wanted)
    return _demand(wanted) == _demand(workload["spec"]["podSets"])


def _demand(pod_sets: list[Obj]) -> list[tuple[int, quantities.Resources]] | None:
    try:
        return [
            (entry.get("count", 1), quantities.pod_requests(entry["template"].get("spec", {})))
            for entry in pod_sets
        ]
    except ValueError:
        return None


def _pod_priority_class(view: View) -> str:
    of_pods = (objects.dig(each.template, "spec", "priorityClassName") for each in view.kind.pod_sets(view))
    return objects.dig(view.policy, "schedulingPolicy", "priorityClass") or next(filter(None, of_pods), "")
