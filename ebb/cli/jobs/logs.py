import itertools
from collections import defaultdict

import click

from ebb.cli import terminal
from ebb.cli.options import complete_job, namespace_options
from ebb.client import runs
from ebb.client.cluster import Cluster
from ebb.client.logs import Reader
from ebb.core.states import Phase
from ebb.records.logs import Log

_COLOURS = ("cyan", "green", "magenta", "yellow", "blue")


@click.command()
@click.argument("word", metavar="JOB", shell_complete=complete_job)
@click.option("-f", "--follow", is_flag=True, help="Go on until the job ends, through new pods and restarts.")
@click.option("-c", "--container", metavar="NAME", help="Only containers or steps of this name.")
@click.option("--attempt", type=click.IntRange(min=1), metavar="N", help="Only this attempt of the run.")
@click.option("--tail", type=click.IntRange(min=0), metavar="N", help="Only the last N lines of each so far.")
@click.option("--prefix/--no-prefix", default=True, help="Start each line with its pod and container.")
@namespace_options
def command(
    cluster: Cluster,
    word: str,
    follow: bool,
    container: str | None,
    attempt: int | None,
    tail: int | None,
    prefix: bool,
) -> None:
    """Print the logs of all of a job's pods and steps, also of those that are gone.

    JOB may be NAME@N for an earlier run, and may have been deleted.
    """
    run = runs.find(cluster, word)
    job, shown = run.job, attempt or 1
    colours = itertools.cycle(_COLOURS)
    colour_of: dict[Log, str] = defaultdict(lambda: next(colours))

    def write(log: Log, line: str) -> None:
        nonlocal shown
        if log.attempt > shown:  # its pods may have the names of the last one's
            terminal.note(f"Attempt {(shown := log.attempt)}:")
        label = terminal.paint(f"[{terminal.one_line(log.title)}]", colour_of[log])
        click.echo(f"{label} {as_shown(line)}" if prefix else as_shown(line))

    if follow and run.is_current and not job.phase.is_final and job.phase is not Phase.RUNNING:
        terminal.note(f"{job.title} is {job.phase}; waiting for its output.")
    Reader(run, write, container, attempt).read(tail, follow)


def as_shown(line: str) -> str:
    """Of a line that a progress bar drew over and over, what a terminal would be left with."""
    drawings = [terminal.safe(part) for part in line.split("\r")]
    return next((drawing for drawing in reversed(drawings) if drawing.strip()), "")
