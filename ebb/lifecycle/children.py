"""From a kind's rendering to objects that can be stored, and the writes that keep support in place."""

from collections.abc import Iterable, Iterator
from functools import partial

from ebb.core import apis, diagnosis, objects, remedies, well_known, work
from ebb.core.errors import Blocked, Conflict, Fault, Invalid, Refused
from ebb.core.objects import Obj
from ebb.core.snapshot import matches
from ebb.core.writes import Apply, Confirm, Create, Write
from ebb.kinds.shared import services
from ebb.kinds.view import View
from ebb.lifecycle import queueing
from ebb.records import history

REFUSED = "ChildRefused"


def tracking_metadata(view: View) -> Obj:
    """The metadata by which a child's events find their job."""
    return {
        "labels": {well_known.KIND: view.kind.api.kind.lower(), well_known.JOB_UID: view.uid},
        "annotations": {well_known.JOB: view.name},
    }


def stamp(view: View, rendered: Obj) -> Obj:
    """A copy with its namespace, owner and labels. These go on last, so a job cannot override them."""
    child: Obj = objects.without_nulls(rendered)
    if history.is_history(child):  # it has marks of its own, and no owner
        child["metadata"]["annotations"][well_known.HASH] = objects.digest(child)
        return child
    if is_shared(child):
        child["metadata"]["labels"][well_known.KIND] = view.kind.api.kind.lower()
        child["metadata"]["namespace"] = view.namespace
        return child
    for marked in (child, *work.pod_templates(child)):
        metadata = marked.setdefault("metadata", {})
        for section, entries in tracking_metadata(view).items():
            own = {
                k: v
                for k, v in metadata.get(section, {}).items()
                if k not in (well_known.INERT, well_known.HASH)
            }
            metadata[section] = own | entries
    metadata = child["metadata"]
    metadata["namespace"] = view.namespace
    if not metadata.setdefault("ownerReferences", [objects.owner_reference(view.job)]):
        del metadata["ownerReferences"]
    metadata["annotations"][well_known.HASH] = objects.digest(child)
    return child


def is_shared(obj: Obj) -> bool:
    return bool(obj.get("immutable")) and well_known.SHARED in objects.labels(obj)


def wanted(view: View) -> list[Obj]:
    """Work has yet to be stamped: a copy of each pod would take the number of pods times their size."""
    rendered = view.kind.children(view, partial(queueing.place, view))
    return [child if work.is_work(child) else stamp(view, child) for child in rendered]


def is_made_from(view: View, existing: Obj, rendered: Obj) -> bool:
    """Each round of a pass renders the same work again, and comparing costs far less than hashing."""
    known: dict[str, tuple[Obj, str | None]] = view.snapshot.once(("hashes", view.uid), dict)
    last, digest = known.get(objects.title(rendered), (None, None))
    if last != rendered:
        digest = rendered_hash(stamp(view, rendered))
    known[objects.title(rendered)] = rendered, digest
    return digest == rendered_hash(existing)


def rendered_hash(child: Obj) -> str | None:
    return objects.annotations(child).get(well_known.HASH)


def ensure_support(view: View, support: Iterable[Obj]) -> list[Write]:
    """Raises Blocked or Invalid for a child that cannot be had."""
    return list(support_writes(view, support))


def support_writes(view: View, support: Iterable[Obj]) -> Iterator[Write]:
    """As `ensure_support`, and a child is read only when its turn comes."""
    for child in support:
        existing = namesake(view, child)
        if existing is None:
            yield create(view, child)
        elif is_shared(child):
            is_same = all(existing.get(key) == child.get(key) for key in ("data", "binaryData"))
            if objects.is_terminating(existing) or not (is_shared(existing) and is_same):
                taken = f"{objects.title(existing)} is not the one that Ebb makes, or is being deleted"
                raise Blocked("NameTaken", taken, "Delete it. Ebb makes it again.")
        elif "ownerReferences" not in child["metadata"] and not history.is_history(child):
            continue  # it outlives jobs, so the first one that was created stays
        elif objects.is_terminating(existing) or not _is_own(view, existing):
            services.require_no_clash(view, existing)
            raise _name_taken(view, existing)
        elif rendered_hash(existing) != rendered_hash(child):
            _raise_if_refused(view, child)
            # Without this, a slow invocation could put back what an older spec asked for.
            yield from (Confirm(view.job), Apply(existing, child))


def _is_own(view: View, obj: Obj) -> bool:
    return (
        history.belongs(view.job, obj) if history.is_history(obj) else objects.is_controlled_by(obj, view.job)
    )


def create(view: View, child: Obj) -> Create:
    """Raises Blocked or Invalid if the name is taken, or if the API server has just refused this child."""
    if existing := namesake(view, child):
        if objects.is_controlled_by(existing, view.job) and matches(existing, objects.labels(child)):
            raise Conflict(f"another invocation has just created {objects.title(child)}")
        raise _name_taken(view, existing)
    _raise_if_refused(view, child)
    return Create(child)


def namesake(view: View, child: Obj) -> Obj | None:
    """A new job's own children are hardly ever there, so it looks only once a create has met one."""
    ref = apis.ref_of(child)
    if is_shared(child):
        return view.snapshot.get_common(ref)
    if view.snapshot.is_first_try and objects.owners(child) and not (view.status or view.ledger.spec):
        return view.snapshot.known(ref)
    return view.snapshot.get(ref)


def _name_taken(view: View, existing: Obj) -> Blocked:
    title, owner = objects.title(existing), objects.controller(existing) or {}
    is_former = (owner.get("kind"), owner.get("name")) == (view.kind.api.kind, view.name)
    if problem := diagnosis.held_by_finalizer(existing):
        remedy = remedies.remedy("HeldByFinalizer")
        return Blocked("NameTaken", f"waiting for an earlier {title} to go: {problem}", remedy)
    if is_former or objects.is_terminating(existing):
        return Blocked("NameTaken", f"waiting for an earlier {title} to go", "It should go by itself.")
    whose = f"belongs to {owner['kind']}/{owner['name']}" if owner else "does not belong to this job"
    return Blocked("NameTaken", f"{title} exists already, and {whose}", "Delete it, or rename the job.")


def _raise_if_refused(view: View, child: Obj) -> None:
    if refusal := view.refusal(child):
        raise _meaning(refusal, child)


def _meaning(refusal: Refused, child: Obj) -> Invalid | Blocked:
    message = f"the API server refuses {objects.title(child)}: {refusal}"
    if refusal.code in (400, 413, 422):
        return Invalid([Fault("", message)], REFUSED)
    if refusal.code == 404:
        api = apis.api_of(child)
        return Blocked("MissingApi", f"{api.kind} ({api.api_version}) is not installed", "Install it.")
    if diagnosis.is_over_quota(str(refusal)):
        return Blocked("QuotaExceeded", message, remedies.remedy("QuotaExceeded"))
    if any(f"cannot {verb} resource" in str(refusal) for verb in ("create", "patch")):
        return Blocked("Forbidden", message, remedies.remedy("Forbidden"))
    return Blocked("ChildForbidden", message, remedies.remedy("ChildForbidden"))
