"""Showing jobs while they are followed, then printing the outcome and exiting with it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing

import click

from ebb.cli import exits, terminal
from ebb.cli.jobs import displays, why
from ebb.cli.scores import formats
from ebb.client import causes, outputs
from ebb.client.cluster import Cluster
from ebb.client.following import SUCCEEDED, Followed, follow
from ebb.client.jobs import Job
from ebb.client.live_progress import LiveProgress
from ebb.core.errors import EbbError


def wait(
    cluster: Cluster,
    jobs: Sequence[Job],
    goal: str = SUCCEEDED,
    timeout: float | None = None,
    same_spec: bool = False,
    summarise: Callable[[list[Job]], bool] = lambda succeeded: False,
) -> None:
    """With `same_spec`, a job that is edited meanwhile is an error. `summarise` may print the last table."""
    try:
        with closing(displays.for_stderr()) as display:
            live = LiveProgress(cluster.client, ask_drivers=display.is_live)
            followed = follow(cluster, jobs, goal, timeout, display.show, live)
    except KeyboardInterrupt:
        terminal.note(f"Detached; nothing was stopped. To come back:\n{_wait_commands(cluster, jobs)}")
        raise
    latest = [entry.job for entry in followed]
    if not all(entry.is_done for entry in followed):
        for job, explanation in zip(latest, causes.explain_all(cluster.client, latest), strict=True):
            why.show(cluster, job, explanation)
        terminal.note(f"Timed out; nothing was stopped. To go on waiting:\n{_wait_commands(cluster, jobs)}")
        raise click.exceptions.Exit(exits.TIMED_OUT)
    if same_spec and (edited := next((entry.job for entry in followed if entry.was_edited), None)):
        raise EbbError(f"{edited.title} was edited meanwhile, so its outcome is not that of the file's spec")
    for entry, outcome in zip(
        followed, causes.explain_all(cluster.client, latest, briefly=True), strict=True
    ):
        _print_outcome(cluster, entry, outcome)
    is_summarised = summarise([entry.job for entry in followed if entry.has_arrived])
    ended = latest if goal == SUCCEEDED and not is_summarised else []
    if any(results := [_outputs(cluster, job) for job in ended]):
        click.echo()
        formats.print_tables(results)
    if not all(entry.has_arrived for entry in followed):
        raise click.exceptions.Exit(exits.OTHER_OUTCOME)


def _outputs(cluster: Cluster, job: Job) -> outputs.Outputs:
    if job.facts:
        return outputs.of_facts(job.facts, job.ref.name)
    return outputs.latest(job.view(cluster.client), job.ref.name)


def _print_outcome(cluster: Cluster, entry: Followed, outcome: causes.Explanation) -> None:
    job = entry.job
    if entry.is_outdated:
        again = job.command("rerun", cluster)
        terminal.warn(f"{job.title} was edited, and this outcome is the earlier spec's. To run it: {again}")
    if entry.is_deleted:
        terminal.say(f"{job.title}: deleted while it was {job.phase}")
    else:
        why.show(cluster, job, outcome)


def _wait_commands(cluster: Cluster, jobs: Sequence[Job]) -> str:
    titles = defaultdict(list)
    for job in jobs:
        titles[job.ref.namespace].append(job.title)
    return "\n".join(f"  {cluster.command(namespace, 'wait', *named)}" for namespace, named in titles.items())
