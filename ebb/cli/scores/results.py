import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import click

from ebb.cli import terminal
from ebb.cli.options import jobs_options, output_option
from ebb.cli.scores import formats
from ebb.client import exporting, jobs, origin, outputs
from ebb.client.cluster import Cluster
from ebb.client.runs import Run
from ebb.core import apis
from ebb.core.errors import EbbError


@click.command()
@partial(jobs_options, of_runs=True, brief=True)
@output_option("json", "yaml", "csv", "markdown")
@click.option(
    "--run", "numbers", type=click.IntRange(1), multiple=True, metavar="N", help="As NAME@N, for each job."
)
@click.option("--raw", is_flag=True, help="Print an evaluation's whole result file as lm-eval wrote it.")
@click.option(
    "--samples",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save an evaluation's logged samples in this folder.",
)
def command(cluster: Cluster, chosen: list[Run], output: str | None, raw: bool, samples: Path | None) -> None:
    """Print scores with their standard errors, or artifacts. Several runs are shown side by side.

    A run is NAME (the latest), NAME@N, or a ref from `ebb history`. Its job may have been deleted.
    """
    for remark in filter(None, map(origin.remark, chosen)):
        terminal.note(remark)
    for run in chosen:
        if run.job.files_warning and run.is_current:
            terminal.warn(f"{run.job.title}: {run.job.files_warning}")
    if not raw and not samples:
        _summarise(chosen, output)
        return
    if output or len(chosen) > 1 or chosen[0].job.ref.api != apis.LMEVALJOB:
        raise click.UsageError("--raw and --samples take one LMEvalJob, one run of it, and no -o.")
    with tempfile.TemporaryFile() as checked:  # nothing is printed of a file that fails its checksum
        (run,) = chosen
        job = jobs.latest(cluster.client, run.job) if run.job.facts else run.job
        exporting.export(cluster.client, job, run.number, checked if raw else None, samples, _print_saved)
        checked.seek(0)
        if raw and sys.stdout.isatty():
            terminal.say(checked.read().decode(errors="replace"))
        else:
            shutil.copyfileobj(checked, sys.stdout.buffer)


def _print_saved(path: Path) -> None:
    terminal.note(f"Saved {path}")


def _summarise(chosen: list[Run], output: str | None) -> None:
    results, errors = outputs.gather(chosen)
    if results and output == "csv":
        click.echo(formats.as_csv(results), nl=False)
    elif results and output == "markdown":
        click.echo(formats.as_markdown(results), nl=False)
    elif results and output:
        terminal.print_data(outputs.as_data(results), output)
    else:
        formats.print_tables(results)
    if errors:
        raise EbbError("\n".join(errors))
