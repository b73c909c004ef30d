from functools import partial

import click

from ebb.cli.jobs import following
from ebb.cli.options import jobs_options, timeout_option
from ebb.client.cluster import Cluster
from ebb.client.following import GOALS, SUCCEEDED
from ebb.client.jobs import Job


@click.command()
@partial(jobs_options, brief=True)
@click.option(
    "--for",
    "state",
    type=click.Choice(GOALS, case_sensitive=False),
    default=SUCCEEDED,
    show_default=True,
    metavar="STATE",
    help=f"One of {', '.join(GOALS)}.",
)
@timeout_option
def command(cluster: Cluster, chosen: list[Job], state: str, timeout: float | None) -> None:
    """Follow jobs until each is in a state.

    Exits with 0 when all are, with 3 if one ends in another state or is deleted, and with 124 when time is
    up. A job that got further without failing has been starting and running.
    """
    following.wait(cluster, chosen, state, timeout)
