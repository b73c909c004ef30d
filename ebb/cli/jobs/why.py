from functools import partial

import click

from ebb.cli import terminal
from ebb.cli.options import jobs_options, output_option
from ebb.client import causes
from ebb.client.causes import Explanation
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job


@click.command()
@partial(jobs_options, brief=True)
@output_option("json", "yaml")
def command(cluster: Cluster, chosen: list[Job], output: str | None) -> None:
    """Say what jobs wait for or why they failed, and what to do about it."""
    explained = list(zip(chosen, causes.explain_all(cluster.client, chosen), strict=True))
    if output:
        records = [causes.as_data(job, explanation) for job, explanation in explained]
        terminal.print_data(records[0] if len(records) == 1 else records, output)
        return
    for index, (job, explanation) in enumerate(explained):
        if index:
            click.echo()
        show(cluster, job, explanation)


def show(cluster: Cluster, job: Job, explanation: Explanation) -> None:
    state = explanation.state
    phase = terminal.paint(state.phase, terminal.COLOURS[state.phase], bold=True)
    reason = terminal.one_line(state.reason).rstrip("/")  # an MPIJob's may be "Job's reason/pod's reason"
    says_more = reason and not reason.endswith((state.phase, "NoReason"))
    click.echo(f"{job.title}: {phase}" + (f" ({reason})" if says_more else ""))
    for paragraph in filter(None, (state.message, _attempt(job, state.message), *explanation.remarks)):
        terminal.say("  " + paragraph.strip().replace("\n", "\n    "))
    if state.remedy:
        advice = terminal.safe(job.advice(state.remedy, cluster))
        click.echo(f"  {terminal.paint('What to do:', bold=True)} {advice}")


def _attempt(job: Job, said: str) -> str:
    if job.disruption:
        cause = "" if job.disruption["message"] in said else f": {job.disruption['message']}"
        ended = f"attempt {job.disruption['attempt']} ended at {job.disruption['time']}"
        return f"Attempt {job.attempt}; {ended} ({job.disruption['reason']}){cause}"
    return f"Attempt {job.attempt}" if job.attempt > 1 else ""
