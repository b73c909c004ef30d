"""`ebb results`."""

import click

from ebb.cli import scores, terminal
from ebb.cli.jobs import Job
from ebb.cli.options import Cluster, jobs_options, output_option
from ebb.errors import EbbError
from ebb.standing import Phase


@click.command()
@jobs_options
@output_option("json", "yaml", "csv", "markdown")
def command(cluster: Cluster, chosen: list[Job], output: str | None) -> None:
    """Print scores with their standard errors, or artifacts. Several jobs stand side by side."""
    names = [job.ref.name for job in chosen]
    labels = [job.title if names.count(job.ref.name) > 1 else job.ref.name for job in chosen]
    produces, lacking = [], []
    for job, label in zip(chosen, labels, strict=True):
        produce = scores.produce_of(job.obj, label)
        # The status of a job that is about to run again is still the last run's.
        if (produce.scores or produce.artifacts) and job.phase is not Phase.NEW:
            produces.append(produce)
        else:
            lacking.append(_why_none(cluster, job))
    if produces:
        _print(produces, output)
    if lacking:
        raise EbbError("\n".join(lacking))


def _print(produces: list[scores.Produce], output: str | None) -> None:
    if output == "csv":
        click.echo(scores.as_csv(produces), nl=False)
    elif output == "markdown":
        click.echo(scores.as_markdown(produces), nl=False)
    elif output:
        terminal.print_data(scores.as_data(produces), output)
    else:
        scores.print_tables(produces)


def _why_none(cluster: Cluster, job: Job) -> str:
    if job.phase is Phase.SUCCEEDED:
        return (
            f"{job.title} succeeded, but reports no scores or artifact; see `{job.command('logs', cluster)}`"
        )
    verb = "wait" if job.phase.is_underway else "why"
    return f"{job.title} has no results (it is {job.phase}); see `{job.command(verb, cluster)}`"
