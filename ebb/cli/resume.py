"""`ebb resume`."""

import click

from ebb.cli import following, steering
from ebb.cli.jobs import Job
from ebb.cli.options import Cluster, follow_option, jobs_options


@click.command()
@jobs_options
@follow_option
def command(cluster: Cluster, chosen: list[Job], follow: bool) -> None:
    """Let suspended jobs run. A queued job goes back into its queue."""
    resumed = steering.steer(cluster, chosen, steering.resumption, "resumed", "is not suspended")
    if follow:
        following.to_the_end(cluster, resumed)
