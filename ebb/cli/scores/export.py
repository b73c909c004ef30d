import click

from ebb.cli import terminal
from ebb.cli.options import namespace_options
from ebb.client.analysis import sources
from ebb.client.cluster import Cluster


@click.group()
def command() -> None:
    """Write runs to another tool."""


@command.command()
@click.argument("words", nargs=-1, required=True, metavar="RUN...")
@click.option(
    "--tracking-uri",
    envvar="MLFLOW_TRACKING_URI",
    show_envvar=True,
    required=True,
    metavar="URI",
    help="The store.",
)
@click.option(
    "--experiment",
    envvar="MLFLOW_EXPERIMENT_NAME",
    show_envvar=True,
    default="ebb",
    show_default=True,
    metavar="NAME",
    help="It is made if need be.",
)
@namespace_options
def mlflow(cluster: Cluster, words: tuple[str, ...], tracking_uri: str, experiment: str) -> None:
    """Write runs to an MLflow tracking store, once each however often it is called.

    A run is NAME, NAME@N, a ref from `ebb history`, or a folder that lm-eval wrote. Folders need no cluster.
    """
    from ebb.client.analysis import tracking

    for run in [sources.find(cluster, word) for word in words]:
        run_id, is_new = tracking.export(run, tracking_uri, experiment)
        terminal.say(f"{run.name}: {'exported' if is_new else 'already there'} as {run_id}")
