from collections.abc import Iterator
from functools import partial

import click

from ebb.cli import terminal
from ebb.cli.options import jobs_options
from ebb.client import deleting
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core.errors import EbbError


@click.command()
@partial(jobs_options, brief=True)
@click.option("--claims", is_flag=True, help="Also delete the claims that Ebb made for the jobs.")
@click.option("--force", is_flag=True, help="Even if a job has the only copy of its results.")
def command(cluster: Cluster, chosen: list[Job], claims: bool, force: bool) -> None:
    """Delete jobs and their pods, and say what is kept: the history of their runs, and their claims."""
    failures = []
    for job in chosen:
        try:
            left = deleting.delete(cluster, job, claims=claims, force=force)
        except EbbError as error:
            failures.append(str(error))
            continue
        unfinished = "" if left.state.is_final else f" while it was {left.state}, so this run has no record"
        terminal.say(f"{job.title} deleted{unfinished}")
        for line in _kept(cluster, job, left):
            terminal.say(f"  Kept: {line}")
    if failures:
        raise EbbError("\n".join(failures))


def _kept(cluster: Cluster, job: Job, left: deleting.Deleted) -> Iterator[str]:
    line = partial(cluster.command, job.ref.namespace)
    if left.runs:
        see = line("history", job.ref.name)
        noun = "run" if left.state.is_final else "earlier run"
        yield f"{terminal.counted(left.runs, noun)}, with results and logs; see `{see}`"
    for claim in left.claims:
        yield f"claim {claim}. A new job that needs that name waits until you delete it"
    if left.uploads:
        yield f"{terminal.counted(len(left.uploads), 'upload')}, until `{line('uploads', '--clean')}`"
