import click
from rich import filesize

from ebb.cli import terminal
from ebb.cli.options import namespace_options
from ebb.client import uploads
from ebb.client.cluster import Cluster
from ebb.client.durations import brief


@click.command()
@click.option("--clean", is_flag=True, help="Delete those that no unfinished job needs.")
@namespace_options
def command(cluster: Cluster, clean: bool) -> None:
    """List the folders that `ebb eval` has uploaded.

    --clean also deletes the ended pods that would keep a claim. Jobs and their results stay.
    """
    rows = [
        [
            each.name,
            "incomplete" if each.size is None else filesize.decimal(each.size),
            brief(each.age),
            f"used by {', '.join(each.users)}" if each.users else "deleted" if clean else "unused",
            each.origin,
        ]
        for each in (uploads.clean if clean else uploads.listed)(cluster)
    ]
    if rows:
        terminal.Table(["NAME", "SIZE", "AGE", "STATE", "FROM"]).print(rows)
    else:
        terminal.note(f"There are no uploads in namespace {cluster.namespace}.")
