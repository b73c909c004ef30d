"""`ebb suspend`."""

import click

from ebb.cli import steering
from ebb.cli.jobs import Job
from ebb.cli.options import Cluster, jobs_options


@click.command()
@jobs_options
def command(cluster: Cluster, chosen: list[Job]) -> None:
    """Stop jobs until they are resumed. Their pods go, and a queued job gives its quota back."""
    steering.steer(cluster, chosen, steering.suspension, "suspended", "is suspended already")
