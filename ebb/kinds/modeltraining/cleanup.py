"""What becomes of a finished training's work and result."""

from ebb.core import apis, work
from ebb.core.objects import Obj, dig
from ebb.core.writes import Create, Patch, Write
from ebb.kinds.base import Teardown
from ebb.kinds.modeltraining import hostkeys, observe, support, timelimit, upload
from ebb.kinds.shared import sidecars
from ebb.kinds.view import View
from ebb.records import scores


def teardown(view: View) -> Teardown:
    # Only once, or an old training would bring back a key that the user has deleted.
    writes: list[Write] = [] if view.ledger.announced else [*map(Create, hostkeys.to_keep(view))]
    result = view.own(apis.CONFIG_MAP, support.result_name(view))
    for artifact in view.status.get("artifacts", [])[:1]:
        if result and result.get("binaryData") != support.result_data(artifact):
            writes.append(Patch(result, {"binaryData": support.result_data(artifact)}))
    # Deleting or cancelling takes the logs along.
    over = any(map(observe.ends_by_itself, view.pods)) and not upload.is_waiting(view)
    writes += [write for pod in view.pods if over for write in sidecars.stop(view, pod, observe.CONTAINERS)]
    unfinished = [obj for obj in view.work if not work.has_ended(obj) and not over]
    for run in filter(apis.TASKRUN.describes, unfinished):
        if dig(run, "spec", "status") != observe.CANCELLED:
            cancel = {"status": observe.CANCELLED, "statusMessage": view.status.get("message")}
            writes.append(Patch(run, {"spec": cancel}))
    overdue = [obj for obj in unfinished if timelimit.is_overdue(view, obj)]
    for pod in overdue:
        if dig(pod, "spec", "activeDeadlineSeconds") != 1:
            writes.append(Patch(pod, {"spec": {"activeDeadlineSeconds": 1}}))
    pods = [obj for obj in unfinished if apis.POD.describes(obj) and obj not in overdue]
    return Teardown(discard=pods, writes=writes)


def archive(view: View) -> list[Obj]:
    name = _archive_name(view, view.ledger.run)
    urls = support.artifact_urls(view)
    place = {"data": {"url": urls[0]}} if urls else {}
    return [support.result_map(view, name, artifact) | place for artifact in support.artifacts(view)[:1]]


def outputs(view: View) -> Obj:
    """An artifact's location is its URL, or its name alone where the store is no longer known."""
    archived = (
        view.own(apis.CONFIG_MAP, _archive_name(view, view.ledger.run)) if not view.ledger.spec else None
    )
    urls = dict(enumerate([dig(archived, "data", "url")] if archived else support.artifact_urls(view)))
    artifacts = [
        {
            "location": urls.get(at) or entry.get("artifactName", ""),
            "runId": entry.get("runId", ""),
            "commit": entry.get("commitID", ""),
        }
        for at, entry in enumerate(support.artifacts(view))
    ]
    return {"model": dig(view.spec, "model", "name"), "scores": [], "artifacts": artifacts}


def earlier_status(view: View, run: int) -> Obj | None:
    entry = scores.decoded(support.stored_result(view, _archive_name(view, run)))
    return {"state": "succeeded", "artifacts": [entry]} if entry else None


def _archive_name(view: View, run: int) -> str:
    return f"{support.result_name(view)}-{run}"
