"""The records of a namespace's finished runs. Listing them reads metadata alone."""

import fnmatch
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from ebb.client import jobs, lookup, outputs
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core import apis, objects
from ebb.core.errors import Denied, EbbError
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.lifecycle import recording
from ebb.records import history, record

_WORD = r"[\w./-]"
_TERM = re.compile(
    rf"\s*(?:(!?)\s*({_WORD}+)|({_WORD}+)(?:\s*(!=|==?)\s*({_WORD}*)|\s+(in|notin)\s*\(([^()]*)\)))\s*(?:,|$)"
)


def listed(
    cluster: Cluster,
    names: Sequence[str] = (),
    *,
    selectors: Sequence[str] = (),
    models: Sequence[str] = (),
    tasks: Sequence[str] = (),
    since: timedelta | None = None,
) -> list[Obj]:
    """The facts of each run, newest first. A run must match all selectors, and one of each other sequence."""
    terms = [term for selector in selectors for term in _terms(selector)]
    oldest = (
        objects.timestamp(datetime.now(UTC) - min(since, timedelta(days=36500))) if since is not None else ""
    )
    found = {}
    for word in names or [""]:
        name, _, run = word.partition("@")
        for obj in _records(cluster, name):
            try:
                facts = record.facts_of(obj)
                if facts["ended"] < oldest:
                    continue
                if "more" in facts:
                    facts = record.facts_of(cluster.client.get(apis.ref_of(obj)) or obj)
            except EbbError as error:
                cluster.warn(str(error))
                continue
            if (
                run in ("", str(facts["run"]), facts["ref"].partition("@")[2])
                and all(term(facts.get("labels", {})) for term in terms)
                and _matches(models, [facts.get("model") or ""])
                and _matches(tasks, list(facts.get("tasks", ())))
            ):
                found[facts["ref"]] = _age(obj, facts), facts
    return [facts for _, facts in sorted(found.values(), key=lambda each: each[0], reverse=True)]


def as_data(facts: Obj) -> Obj:
    (made,) = outputs.as_data([outputs.of_facts(facts, facts["job"])])
    unknown = {key: None for key in ("model", "tasks", "revision", "weights") if key not in facts}
    return {key: value for key, value in facts.items() if key != "origins"} | unknown | made


def _age(obj: Obj, facts: Obj) -> tuple[str, str, int, int]:
    return facts["ended"], facts["created"], facts["run"], jobs.sequence(obj)


def _records(cluster: Cluster, word: str) -> Iterator[Obj]:
    """Those that `shutdown` has yet to make, as for the jobs of an earlier release, are made here."""
    candidates, name = lookup.named(word)
    for api in candidates:
        try:
            found = list(cluster.client.each(api, cluster.namespace, metadata_only=True))
        except Denied:
            continue
        for job in found:
            ledger = Ledger.of(job)
            last_ended = ledger.run - (not (ledger.announced or ledger.settled))
            if name in ("", objects.name(job)) and ledger.recorded < last_ended:
                whole = cluster.client.get(apis.ref_of(job))
                lacking = recording.unrecorded(Job(whole).view(cluster.client)) if whole else ()
                yield from map(recording.made, lacking)
    yield from lookup.left_by(cluster, word, history.RECORD)


def _matches(patterns: Sequence[str], values: Sequence[str]) -> bool:
    return not patterns or any(each in values or fnmatch.filter(values, each) for each in patterns)


def _terms(selector: str) -> Iterator[Callable[[Mapping[str, str]], bool]]:
    """A record does not carry its job's labels, or other controllers would take it for theirs."""
    at = 0
    while at < len(selector):
        if not (match := _TERM.match(selector, at)):
            raise EbbError(f"{selector!r} is not a label selector, such as team=a,stage!=test")
        at = match.end()
        yield _term(match)


def _term(match: re.Match[str]) -> Callable[[Mapping[str, str]], bool]:
    absent, bare, key, equals, value, among, values = match.groups()
    if bare:
        return lambda labels: (bare in labels) != bool(absent)
    allowed = {value} if equals else set(map(str.strip, values.split(",")))
    return lambda labels: (labels.get(key) in allowed) != (equals == "!=" or among == "notin")
