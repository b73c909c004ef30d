import click

from ebb.cli.files import bars
from ebb.cli.options import namespace_options
from ebb.client import copying
from ebb.client.cluster import Cluster


@click.command()
@click.argument("source", type=click.Path(readable=False))
@click.argument("target", type=click.Path(readable=False))
@click.option("--create", metavar="SIZE", help="Make the claim, with a size such as 20Gi, if it is missing.")
@click.option("--fs-group", type=click.IntRange(0), metavar="GID", help="Give the claim's files this group.")
@namespace_options
def command(cluster: Cluster, source: str, target: str, create: str | None, fs_group: int | None) -> None:
    """Copy a file or a folder to or from pvc://CLAIM/PATH.

    As with `cp -RL`, it goes into a TARGET that is a folder, FOLDER/. stands for what a folder holds, and
    links are followed. Files take their names only once all have arrived.
    """
    with bars.shown() as show:
        copying.copy(cluster, source, target, show, create=create, fs_group=fs_group)
