"""`ebb cancel`."""

import click

from ebb.cli import steering
from ebb.cli.jobs import Job
from ebb.cli.options import Cluster, jobs_options


@click.command()
@jobs_options
def command(cluster: Cluster, chosen: list[Job]) -> None:
    """End jobs for good. Their pods go; the jobs stay, and `ebb rerun` can start them afresh."""
    steering.steer(cluster, chosen, steering.cancellation, "cancelled", "has ended, or is ending, already")
