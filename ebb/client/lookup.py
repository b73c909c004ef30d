"""Finding jobs of every kind by name or by labels."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ebb import kinds
from ebb.client.as_user import optional
from ebb.client.batch import Batch
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job, order
from ebb.core import apis, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import Denied, EbbError, NotFound
from ebb.core.objects import Obj
from ebb.kinds.schema import did_you_mean
from ebb.kube.client import SAFE_PAGE, Client
from ebb.records import history

Read = Callable[[Client, Api, str, str | None], Iterable[Job]]  # by kind, namespace and labels


def whole(client: Client, api: Api, namespace: str, selector: str | None) -> Iterator[Job]:
    return map(Job, client.each(api, namespace, selector, first=SAFE_PAGE))


def metadata(client: Client, api: Api, namespace: str, selector: str | None) -> Iterator[Job]:
    """Enough for their names, and not for their state."""
    return map(Job, client.each(api, namespace, selector, metadata_only=True))


def named(word: str) -> tuple[list[Api], str]:
    """The kinds that NAME or KIND/NAME allows, and the name."""
    kind, slash, name = word.rpartition("/")
    candidates = [api for api in kinds.JOB_APIS if not slash or api == kinds.named(kind)]
    if not candidates:
        known = ", ".join(api.kind.lower() for api in kinds.JOB_APIS)
        raise EbbError(f"{kind!r} is not a kind of job; choose from {known}")
    return candidates, name


def existing(cluster: Cluster, word: str) -> list[Job]:
    candidates, name = named(word)

    def get(api: Api) -> list[Job]:
        obj = cluster.client.get(Ref(api, cluster.namespace, name))
        return [Job(obj).restored(cluster.client)] if obj else []

    return _gather(candidates, get)[0]


def left_by(cluster: Cluster, word: str, part: str | None = None) -> Iterator[Obj]:
    """The metadata of the records and bundles of all jobs of that name, or of any name."""
    candidates, name = named(word)
    selector = {history.PART: part} | ({history.JOB: history.job_label(name)} if name else {})
    titles = tuple(f"{api.kind}/" for api in candidates)
    found = cluster.client.each(apis.REVISION, cluster.namespace, selector, metadata_only=True)
    return (obj for obj in found if objects.annotations(obj).get(history.OF, "").startswith(titles))


def find(cluster: Cluster, word: str) -> Job:
    """The job that NAME or KIND/NAME stands for."""
    found = existing(cluster, word)
    if not found and word and optional(lambda: any(left_by(cluster, word, history.RECORD))):
        see = cluster.command(cluster.namespace, "history", word)
        raise NotFound(f"there is no job {word}: it was deleted or has expired; `{see}` lists its runs")
    return only(cluster, word, found)


def only(cluster: Cluster, word: str, found: Sequence[Job]) -> Job:
    candidates, name = named(word)
    if len(found) > 1:
        raise EbbError(f"{name} could be {' or '.join(job.title for job in found)}; say which")
    if not found:
        names = [job.ref.name for job in listed(cluster, cluster.namespace, apis=candidates, read=metadata)]
        hint = did_you_mean(name, names)
        raise NotFound(f"there is no job {word} in namespace {cluster.namespace}{hint}")
    return found[0]


def with_kinds(words: Sequence[str]) -> Sequence[str]:
    """KIND NAME..., as kubectl takes it, is KIND/NAME for each."""
    return [f"{words[0]}/{name}" for name in words[1:]] if len(words) > 1 and kinds.named(words[0]) else words


def chosen(cluster: Cluster, words: Sequence[str], selector: str | None, read: Read = whole) -> list[Job]:
    """The jobs that were named, or else those with the labels."""
    if words:
        return list({job.ref: job for job in (find(cluster, word) for word in with_kinds(words))}.values())
    if jobs := listed(cluster, cluster.namespace, selector, read=read):
        batch = Batch(cluster.client)
        return [job.restored(batch) for job in jobs]
    raise EbbError(f"no job in namespace {cluster.namespace} has the labels {selector}")


def listed(
    cluster: Cluster,
    namespace: str,
    selector: str | None = None,
    apis: Sequence[Api] = kinds.JOB_APIS,
    read: Read = whole,
) -> list[Job]:
    """Oldest first."""
    jobs, denied = _gather(apis, lambda api: list(read(cluster.client, api, namespace, selector)))
    if denied:
        cluster.warn(f"you may not list {', '.join(api.plural for api in denied)} here")
    if not jobs and not any(map(cluster.client.serves, apis)):
        raise not_installed(apis)
    return sorted(jobs, key=order)


def not_installed(missing: Sequence[Api]) -> EbbError:
    what = missing[0].kind if len(missing) == 1 else "Ebb"
    return EbbError(f"{what} is not installed on this cluster; see `ebb install --help`")


def _gather(candidates: Sequence[Api], read: Callable[[Api], list[Job]]) -> tuple[list[Job], list[Api]]:
    """The jobs, and the kinds that the user may not read. Raises Denied if that is all of them."""
    jobs: list[Job] = []
    denied: list[Api] = []
    for api in candidates:
        try:
            jobs += read(api)
        except Denied:
            denied.append(api)
            if len(denied) == len(candidates):
                raise
    return jobs, denied
