"""Asks the shards' drivers, stores their answers, and sums them up as one job."""

import re
from collections import Counter
from dataclasses import replace

from ebb.core import concurrently, diagnosis, objects, remedies, well_known, work
from ebb.core.errors import Unreachable
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.driver import layout
from ebb.kinds.base import Report
from ebb.kinds.lmevaljob import draining, observe, pod_status, shards
from ebb.kinds.lmevaljob import report as plain
from ebb.kinds.shared import masking
from ebb.kinds.view import View
from ebb.records.answers import Answer
from ebb.records.driver_client import Line
from ebb.records.journal import Journal

_Said = list[tuple[Obj, Answer]]


def report(view: View, up: list[Obj]) -> Report:
    """A shard is recorded as done once its answers are stored, and is shut down after that."""
    done = [pod for pod in up if objects.title(pod) in view.ledger.done]
    releases = [draining.shutdown(pod) for pod in done if not view.refusal(pod)]
    said, silent = _ask(view, [pod for pod in up if pod not in done])
    silent += [(pod, refusal) for pod in done if (refusal := view.refusal(pod))]
    journal = Journal(view.job, view.snapshot)
    try:
        progress = journal.store([(Line(pod, view.ask), answer) for pod, answer in said])
    except Unreachable as error:
        return Report(_unreachable(view, f"the shards' answers cannot be read: {error}"), releases)
    writes = view.snapshot.pending((*releases, *progress.writes))
    ended = [(pod, answer) for pod, answer in said if answer.is_outcome]
    if not progress.is_whole or (ended and writes):
        return Report(view.stored, writes, is_partial=True)

    state = _state(view, journal, said, silent, progress.obstacle)
    for pod, answer in ended:
        if answer.cause == layout.CANNOT_SHARD:
            return Report(state, notes=given_up(view, answer.message))
        if not answer.succeeded:
            cause, message = answer.cause or "ContainerFailed", pod_status.with_denials(answer.message, pod)
            failed = JobState(Phase.FAILED, cause, message, remedies.remedy(cause), details=state.details)
            return Report(of_shard(pod, failed))
        if answer.journal is None or journal.stored(pod) < answer.journal.size:
            why = progress.obstacle or "its driver keeps no journal"
            return Report(state, notes=given_up(view, f"a shard's answers cannot be stored: {why}"))
    return Report(state, writes, done=[objects.title(pod) for pod, _ in ended])


def given_up(view: View, why: str) -> Obj:
    """The ledger's notes for a run that goes on with one pod."""
    return view.ledger.notes | {shards.UNSHARDED: objects.clip(why.partition("\n")[0], 512)}


def of_shard(pod: Obj, failure: JobState) -> JobState:
    message = f"shard {objects.labels(pod)[well_known.SHARD]} failed: {failure.message}"
    return replace(failure, message=message, details=failure.details | {"podName": objects.name(pod)})


def summary(view: View) -> str:
    total, left = view.ledger.shards, shards.unfinished(view, view.ledger.shards).values()

    def word(pod: Obj) -> str:
        if pod_status.is_driver_up(pod):
            return "running"
        return "waiting" if work.has_ended(pod) or diagnosis.is_unschedulable(pod) else "starting"

    counts = Counter(word(pod) for pod in view.work if objects.name(pod) in left)
    counts.update(waiting=len(left) - counts.total(), done=total - len(left))
    parts = (f"{counts[w]} {w}" for w in ("done", "running", "starting", "waiting") if counts[w])
    return f"{total} shards: {', '.join(parts)}"


def holdup(view: View) -> JobState | None:
    """The first trouble that keeps a shard from running. To wait for another's room is none."""
    left = shards.unfinished(view, view.ledger.shards).values()
    live = [pod for pod in view.work if not work.has_ended(pod)]
    has_node = any(dig(pod, "spec", "nodeName") or pod_status.is_driver_up(pod) for pod in live)
    for pod in (pod for pod in live if objects.name(pod) in left):
        taken = diagnosis.unreachable_node(pod, view.now) or diagnosis.disruption(pod)
        if taken or pod_status.is_driver_up(pod):
            trouble = taken or diagnosis.pod_trouble(pod)
            state = trouble and masking.with_output(view, trouble).state(Phase.STARTING)
        else:
            state = None if has_node and diagnosis.is_unschedulable(pod) else observe.starting(view, pod)
        if state and state.trouble:
            return replace(state, message=f"{summary(view)}\n{state.message}")
    return None


def _ask(view: View, pods: list[Obj]) -> tuple[_Said, list[tuple[Obj, Exception]]]:
    def ask(pod: Obj) -> Answer | Unreachable:
        try:
            return Line(pod, view.ask).status()
        except Unreachable as error:
            return error

    found = list(zip(pods, concurrently.each(ask, pods), strict=True))
    said = [(pod, pod_status.masked(view, pod, each)) for pod, each in found if isinstance(each, Answer)]
    return said, [(pod, each) for pod, each in found if isinstance(each, Unreachable)]


def _state(
    view: View, journal: Journal, said: _Said, silent: list[tuple[Obj, Exception]], obstacle: str
) -> JobState:
    state = holdup(view) or JobState(Phase.RUNNING, message=summary(view))
    for pod, error in silent:
        # A driver listens a moment after its start, and is gone a moment before its pod shows that.
        started = dig(pod_status.main_status(pod), "state", "running", "startedAt", default="")
        changed = dig(objects.condition(pod, "ContainersReady"), "lastTransitionTime", default="")
        if not state.trouble and view.now - plain.time_or(max(started, changed), view.now) >= plain.START_UP:
            state = _unreachable(view, f"the driver in pod {objects.name(pod)} does not answer: {error}")
    remarks = [answer.journal.remark for _, answer in said if answer.journal and not answer.is_outcome]
    remarks.append(obstacle and f"the shards' answers cannot be stored: {obstacle}")
    message = "\n".join(filter(None, dict.fromkeys([state.message, *remarks])))
    message = pod_status.with_denials(message, said[0][0]) if said else message
    return replace(state, phase=Phase.RUNNING, message=message, details=_progress(view, journal, said))


def _unreachable(view: View, problem: str) -> JobState:
    remedy = "Check the pod's node, and that `ebb doctor` finds the right to exec. Ebb keeps asking."
    return JobState(Phase.RUNNING, "DriverUnreachable", f"{summary(view)}\n{problem}", remedy, trouble=True)


def _progress(view: View, journal: Journal, said: _Said) -> Obj:
    """One bar. A shard that is not answering requests now counts with what is stored of it."""
    working = [(pod, a, a.journal) for pod, a in said if a.journal and a.journal.total]
    total = max((status.total for _, _, status in working), default=_known_total(view))
    if not total:
        return {}
    by_pod = journal.answered() | {objects.name(pod): status.answered for pod, _, status in working}
    answered = min(sum(by_pod.values()), total)
    waiting = len(shards.unfinished(view, view.ledger.shards)) - len(said)
    bars = [answer.bars[-1] for _, answer, _ in working if answer.bars]
    began = plain.time_or(view.ledger.began or view.ledger.since, view.now)
    bar = {
        "message": layout.ANSWERING,
        "percent": f"{100 * answered // total}%",
        "count": f"{answered}/{total}",
        "elapsedTime": _clock(view.ledger.ran + (view.now - began).total_seconds()),
        "remainingTimeEstimate": _time_left(bars, waiting, len(said)),
    }
    return {"progressBars": [bar]}


def _known_total(view: View) -> int:
    """From the status, while no driver knows it."""
    bars = view.status.get("progressBars") or [{}]
    total = bars[-1].get("count", "").partition("/")[2]
    return int(total) if total.isdecimal() else 0


def _time_left(bars: list[Obj], waiting: int, running: int) -> str:
    """That of the slowest shard, and as long as a whole one takes for each further turn."""
    times = [(_seconds(bar["elapsedTime"]), _seconds(bar["remainingTimeEstimate"])) for bar in bars]
    turns = -(-waiting // max(running, 1))
    return _clock(max((left + turns * (spent + left) for spent, left in times), default=0))


def _seconds(clock: str) -> int:
    match = re.fullmatch(r"(\d{1,6}):(\d\d):(\d\d)", clock)
    return 3600 * int(match[1]) + 60 * int(match[2]) + int(match[3]) if match else 0


def _clock(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 0), 60)
    return f"{minutes // 60}:{minutes % 60:02d}:{rest:02d}"
