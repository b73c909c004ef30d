"""`ebb down`"""

import click

from ebb.local import cluster
from ebb.local.home import Home


@click.command()
def command() -> None:
    """Stop the local cluster and remove it, with its jobs and volumes."""
    home = Home.current()
    click.echo("The cluster is gone." if cluster.down(home) else f"There is no cluster in {home.root}.")
