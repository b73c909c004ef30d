from datetime import UTC, datetime

import click

from ebb.cli import terminal
from ebb.cli.jobs import following
from ebb.cli.manifests.inputs import file_options
from ebb.cli.options import namespace_options, timeout_option
from ebb.client import running
from ebb.client.cluster import Cluster
from ebb.client.durations import brief
from ebb.client.jobs import Job
from ebb.core import objects
from ebb.core.states import Phase
from ebb.manifests import Document


@click.command()
@file_options
@click.option("-d", "--detach", is_flag=True, help="Apply, and do not follow.")
@click.option("--rerun", is_flag=True, help="Run the jobs again even if nothing has changed.")
@timeout_option
@namespace_options
def command(
    cluster: Cluster, documents: list[Document], detach: bool, rerun: bool, timeout: float | None
) -> None:
    """Apply manifests, follow their jobs to the end, and print the outcome.

    A job runs again if its spec or an input has changed, or if a job that it waits for has a newer run.
    Exits with 0 if every job succeeded, and with 3 if one did not. Ctrl-C detaches, and stops nothing.
    """
    jobs = running.submit(cluster, documents, rerun, _print_applied, _print_rerun, brief=True)
    for job in jobs:
        if job.phase.is_final:
            _print_age(job)
        for warning in running.warnings(cluster.client, job):
            terminal.warn(warning)
    if not jobs:
        terminal.note("The files hold no job to follow.")
    elif not detach:
        following.wait(cluster, jobs, timeout=timeout, same_spec=True)


def _print_applied(obj: objects.Obj, verb: str) -> None:
    terminal.say(f"{obj['kind'].lower()}/{objects.name(obj)} {verb}")


def _print_rerun(job: Job, why: str) -> None:
    when = "" if job.phase is Phase.NEW else " once this run has ended"
    terminal.note(f"{job.title} runs again{when}: {why}.")


def _print_age(job: Job) -> None:
    ledger = job.alone.ledger
    age = brief(datetime.now(UTC) - objects.parse_time(ledger.since) if ledger.since else job.age)
    terminal.note(
        f"{job.title} has run already, with this spec and these Kubernetes objects: this is the earlier"
        f" result of run {ledger.run}, which started {age} ago. If an image, a claim's files or a remote"
        " source has changed, use --rerun."
    )
