"""Many jobs without their results, which are nearly all of an evaluation's bytes.

A row of the API server's table has a job's metadata and `status.state`, also under upstream's CRD. That state
is `Complete` for every outcome, so the outcome, and the scores, come from the metadata of the run's record.
"""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from ebb.client import lookup
from ebb.client.jobs import Job
from ebb.core import apis, concurrently, ledger, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import Denied, EbbError
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.kube.client import METADATA_ONLY, TABLE, Client
from ebb.records import history, record

_BY_NAME = 300  # the most jobs, or records, that are asked for by name. For more, a list is quicker
_UIDS = 100  # in one selector, so that a proxy takes the URL
_WHOLE_MESSAGE = 1000  # bytes. A record keeps 1024 of a longer one


def briefly(client: Client, api: Api, namespace: str, selector: str | None) -> Iterator[Job]:
    """Enough for each job's state. Its message may lack the middle."""
    return _read(client, api, namespace, selector, in_full=False)


def with_outcome(client: Client, api: Api, namespace: str, selector: str | None) -> Iterator[Job]:
    """Enough for each job's state, message, spec and scores."""
    return _read(client, api, namespace, selector, in_full=True)


def finished(client: Client, namespace: str) -> list[Job]:
    """As `with_outcome`, but only the evaluations that need not be fetched."""
    with suppress(Denied):
        return _recorded(client, namespace, None, in_full=True)[0]
    return []


def fetched(
    client: Client, api: Api, namespace: str, selector: str | None, refs: Collection[Ref]
) -> Iterator[Job]:
    """Whole, those of `refs` that still exist. They were listed with that namespace and selector."""
    left = list(refs)
    with suppress(Denied):  # a role may grant `list` without `get`
        while 0 < len(left) <= _BY_NAME:
            yield from map(Job, filter(None, concurrently.each(client.get, left[: concurrently.THREADS])))
            del left[: concurrently.THREADS]
    if wanted := set(left):
        yield from (job for job in lookup.whole(client, api, namespace, selector) if job.ref in wanted)


def _read(client: Client, api: Api, namespace: str, selector: str | None, in_full: bool) -> Iterator[Job]:
    if api != apis.LMEVALJOB:
        yield from lookup.whole(client, api, namespace, selector)
        return
    brief, others = _recorded(client, namespace, selector, in_full)
    yield from brief
    if others:
        read = partial(fetched, refs=others) if brief else lookup.whole
        rest = read(client, api, namespace, selector)
        yield from rest if in_full else map(_without_results, rest)


def _recorded(
    client: Client, namespace: str, selector: str | None, in_full: bool
) -> tuple[list[Job], set[Ref]]:
    """The evaluations for which a record can stand in, and the others."""
    brief: list[Job] = []
    others: set[Ref] = set()

    def plainly_ended() -> Iterator[tuple[Obj, int]]:
        for state, obj in _rows(client, apis.LMEVALJOB, namespace, selector):
            if state == "Complete" and (run := _plainly_ended_run(obj)):
                yield obj, run
            else:
                others.add(apis.ref_of(obj))

    # The API server is slow at tables, so the records come early, and the jobs are gone through meanwhile.
    plain = plainly_ended()
    first = list(islice(plain, _BY_NAME + 1))
    latest = _latest_records(client, namespace, [objects.uid(obj) for obj, _ in first])
    for obj, run in chain(first, plain):
        kept = latest.pop(objects.uid(obj), None)
        # A later run than the ledger's means that an earlier run's annotations were put back.
        job = _from_record(obj, kept, in_full) if kept and _run(kept) == run else None
        if job and job.phase.is_final:
            brief.append(job)
        else:
            others.add(apis.ref_of(obj))
    return brief, others


def _latest_records(client: Client, namespace: str, uids: Collection[str]) -> dict[str, Obj]:
    latest: dict[str, Obj] = {}
    for kept in _records(client, namespace, uids):
        kept["metadata"].pop("managedFields", None)
        uid = objects.labels(kept).get(history.UID, "")
        latest[uid] = max(latest.get(uid, kept), kept, key=_run)
    return latest


def _rows(client: Client, api: Api, namespace: str, selector: str | None) -> Iterator[tuple[object, Obj]]:
    for page in _ahead(client.pages(api, namespace, {"labelSelector": selector or ""}, TABLE)):
        headings = [column["name"] for column in page["columnDefinitions"]]
        column = headings.index("State") if "State" in headings else None
        for row in page["rows"] or ():
            (metadata := row["object"]["metadata"]).pop("managedFields", None)
            yield None if column is None else row["cells"][column], api.new("", metadata=metadata)


def _ahead(pages: Iterator[Obj]) -> Iterator[Obj]:
    """The API server makes the next page while this one is gone through."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, pages, None)
        while page := coming.result():
            coming = pool.submit(next, pages, None)
            yield page


def _plainly_ended_run(job: Obj) -> int:
    """0 unless nothing has happened to the job since the outcome that its run's record has."""
    kept = Ledger.of(job)
    is_unedited = kept.has_seen(job) and kept.seen == kept.spec
    is_special = kept.again or kept.resetting or kept.origins or "onlyCopy" in kept.notes
    is_plain = kept.digested and is_unedited and not is_special and ledger.is_settled(job)
    return kept.run if is_plain and kept.recorded == kept.run else 0


def _records(client: Client, namespace: str, uids: Collection[str]) -> Iterator[Obj]:
    """The metadata of those jobs' records, and maybe of others'. None for a user who may not read them."""
    selectors = [f"{history.PART}={history.RECORD}"]
    if len(uids) <= _BY_NAME:  # the history of deleted jobs may be far longer
        every = list(uids)
        groups = (",".join(every[at : at + _UIDS]) for at in range(0, len(every), _UIDS))
        selectors = [f"{selectors[0]},{history.UID} in ({group})" for group in groups]
    with suppress(Denied):
        for selector in selectors:
            for page in _ahead(
                client.pages(apis.REVISION, namespace, {"labelSelector": selector}, METADATA_ONLY)
            ):
                yield from page["items"] or ()


def _run(kept: Obj) -> int:
    return int(text) if (text := objects.labels(kept).get(history.RUN, "")).isdecimal() else 0


def _from_record(job: Obj, kept: Obj, in_full: bool) -> Job | None:
    if objects.namespace(kept) != objects.namespace(job):
        return None
    try:
        facts = record.facts_of(kept)
    except EbbError:
        return None
    status = {"state": "Complete", "reason": facts["state"], "message": facts["message"]}
    if not in_full:
        return Job(job | {"status": status}, is_restored=True)
    if "more" in facts or facts.get("scores") is None or len(facts["message"].encode()) > _WHOLE_MESSAGE:
        return None
    return Job(job | {"spec": facts["spec"], "status": status}, facts, is_restored=True)


def _without_results(job: Job) -> Job:
    if job.only_copy or not objects.dig(job.obj, "status", "results"):
        return job
    return Job(job.obj | {"status": job.obj["status"] | {"results": None}})
