"""`ebb.dev/shards`: pods that each answer a share of the requests, before the job's own pod scores them."""

from ebb.core import apis, objects, policies, well_known, work
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState
from ebb.kinds.lmevaljob import pod as pods
from ebb.kinds.lmevaljob import pod_patch, pod_status
from ebb.kinds.lmevaljob.model import Spec
from ebb.kinds.view import View
from ebb.records import claims, config

UNSHARDED = "unsharded"  # in the ledger's notes: why one pod does all the work after all
_SHARED_MODES = {"ReadWriteMany", "ReadOnlyMany"}


def obstacle(view: View) -> str:
    """Why a job that asks for shards runs without."""
    if not config.journal_limit(view.settings):
        return "the evaluation cannot be sharded: lmes-journal-limit is 0"
    return str(view.ledger.notes.get(UNSHARDED, ""))


def name(view: View, index: int) -> str:
    return claims.pod_name(f"{view.name}-shard-{index}", view.namespace)


def unfinished(view: View, total: int) -> dict[int, str]:
    """The pod's name for each shard that is not done."""
    names = {index: name(view, index) for index in range(0 if obstacle(view) else total)}
    return {index: each for index, each in names.items() if f"{apis.POD.kind}/{each}" not in view.ledger.done}


def find(view: View) -> list[Obj]:
    """In their order. A job that never had any pays no read."""
    if not view.ledger.shards and policies.shards(view.job) == 1:
        return []
    found = view.select(apis.POD, {well_known.JOB_UID: view.uid, well_known.SHARD: None})
    own = (pod for pod in found if objects.is_controlled_by(pod, view.job))
    return sorted(own, key=lambda pod: objects.labels(pod)[well_known.SHARD].zfill(4))


def last_pod(view: View) -> Obj | None:
    """The pod with the job's name."""
    return next((pod for pod in view.work if not work.is_shard(pod)), None)


def pod_name(view: View, state: JobState) -> str | None:
    """For the status. It keeps to one shard for as long as that runs."""
    if view.ledger.shards <= 1 or last_pod(view):
        return view.name
    before: str | None = view.status.get("podName")

    def precedence(pod: Obj) -> tuple[bool, bool, bool]:
        is_over = work.has_ended(pod) or objects.is_terminating(pod) or objects.title(pod) in view.ledger.done
        return is_over, not pod_status.is_driver_up(pod), objects.name(pod) != before

    likeliest = min(view.work, key=precedence, default=None)
    return state.details.get("podName") or (objects.name(likeliest) if likeliest else before)


def template(view: View, spec: Spec) -> Obj:
    """For every shard."""
    made = pod_patch.applied(view, pods.unpatched(view, spec.model_copy(update={"outputs": None})))
    if any(_attaches_to_one_node(view, volume) for volume in made["spec"]["volumes"]):
        # On another node a shard would hold its GPU while it waits for the volume.
        selector = {"matchLabels": {well_known.JOB_UID: view.uid}}
        together = {"labelSelector": selector, "topologyKey": "kubernetes.io/hostname"}
        affinity = made["spec"].setdefault("affinity", {}).setdefault("podAffinity", {})
        affinity.setdefault("requiredDuringSchedulingIgnoredDuringExecution", []).append(together)
    return made


def _attaches_to_one_node(view: View, volume: Obj) -> bool:
    claim = dig(volume, "persistentVolumeClaim", "claimName")
    found = view.get(apis.CLAIM, claim) if claim and isinstance(claim, str) else None
    modes = dig(found, "status", "accessModes") or dig(found, "spec", "accessModes", default=[])
    return "ReadWriteOnce" in modes and not _SHARED_MODES & set(modes)


def as_shard(pod: Obj, index: int, total: int) -> Obj:
    labels = objects.labels(pod) | {well_known.SHARD: str(index)}
    labelled = pod | {"metadata": pod["metadata"] | {"labels": labels}}
    return _with_flags(labelled, "--shard", f"{index}/{total}")


def as_last(view: View, pod: Obj) -> Obj:
    return pod if obstacle(view) else _with_flags(pod, "--score-only")


def _with_flags(pod: Obj, *flags: str) -> Obj:
    main, *others = pod["spec"]["containers"]
    main = main | {"command": [*main["command"][:-1], *flags, "--"]}
    return pod | {"spec": pod["spec"] | {"containers": [main, *others]}}
