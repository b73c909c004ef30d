import click

from ebb.cli.options import cluster_options
from ebb.cli.terminal import safe
from ebb.client.cluster import Cluster
from ebb.install.removal import Removal


@click.command()
@click.option(
    "--purge",
    is_flag=True,
    help="Also delete Ebb's CRDs, their objects, what those own, the history and ebb-system. Asks first.",
)
@click.option("--yes", is_flag=True, help="Do not ask before a purge.")
@click.option("--dry-run", is_flag=True, help="Say what would be deleted.")
@cluster_options
def command(purge: bool, yes: bool, dry_run: bool, cluster: Cluster) -> None:
    """Remove Ebb from a cluster. Jobs, results, CRDs and settings stay, unless --purge is given."""
    removal = Removal(cluster.client, lambda line: click.echo(line + " (dry run)" * dry_run), dry_run)
    unfinished = removal.unfinished_jobs()
    if purge and (dry_run or not yes):
        click.echo(safe("\n  ".join(["A purge deletes:", *removal.purge_takes()])))
        if not dry_run:
            click.confirm(
                "Delete all this: Ebb's CRDs with every job, Connection, toolchain and runtime of their "
                "kinds, the jobs' claims, the history of all runs, and ebb-system with all that is in it?",
                abort=True,
            )
    removal.run(purge)
    if dry_run:
        click.echo("This was a dry run: nothing was changed.")
    elif purge:
        click.echo("Ebb is removed. CRDs that it did not install stay, with their jobs.")
    else:
        click.echo("Ebb is removed. Jobs, results, CRDs and settings stay.")
    if unfinished and not purge:
        click.echo(
            f"Unfinished jobs: {unfinished}. Their pods run on, and `ebb install` takes them up again."
        )
