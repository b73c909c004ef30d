from pathlib import Path

import click

from ebb.cli import terminal
from ebb.cli.options import namespace_options
from ebb.client.analysis import extra
from ebb.client.cluster import Cluster


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="RUN...")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="report.html",
    show_default=True,
    help="The file to write.",
)
@namespace_options
def command(cluster: Cluster, words: tuple[str, ...], output: Path) -> None:
    """Write scores, differences from the first run, and items to one HTML file that needs no network.

    A run is NAME, NAME@N, a ref from `ebb history`, or a folder that lm-eval wrote. Folders need no cluster.
    """
    with extra("compare"):
        from ebb.client.analysis import report, sources

    report.save([sources.find(cluster, word) for word in words], output)
    terminal.note(f"Saved {output}")
