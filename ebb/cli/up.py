"""`ebb up`"""

import click

from ebb.local import cluster
from ebb.local.home import Home, Options


@click.command()
@click.option("--offline", is_flag=True, help="Give the cluster no route out.")
@click.option("--bare", is_flag=True, help="Start Kubernetes alone, without Ebb and the relay.")
def command(offline: bool, bare: bool) -> None:
    """Start a local cluster in the background, with Ebb installed, and return when it is ready.

    Its state lives under $EBB_HOME. Your own kubeconfig is left alone.
    """
    home = Home.current()
    if cluster.up(home, Options(offline=offline, bare=bare), click.echo):
        click.echo("The cluster is ready.")
    else:
        click.echo("The cluster is already running.")
        running = home.options()
        if (running.offline, running.bare) != (offline, bare):
            click.echo("It was started with other options, and keeps them until `ebb down`.")
    click.echo('To use it:  eval "$(ebb env)"')
