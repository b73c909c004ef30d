from datetime import UTC, datetime, timedelta

import click

from ebb.cli import terminal
from ebb.cli.options import complete_job, namespace_options, output_option, to_seconds
from ebb.cli.scores import formats
from ebb.cli.terminal import COLOURS, Cell, Table
from ebb.client import history, outputs
from ebb.client.cluster import Cluster
from ebb.client.durations import brief
from ebb.core import objects
from ebb.core.objects import Obj
from ebb.core.states import Phase

_HEADINGS = ("REF", "KIND", "STATE", "ATTEMPTS", "RAN", "AGE", "MODEL", "RESULT")


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...", shell_complete=complete_job)
@click.option(
    "-l", "--selector", "selectors", multiple=True, metavar="LABELS", help="Of jobs with these labels."
)
@click.option("--model", "models", multiple=True, metavar="MODEL", help="Of this model. * matches any text.")
@click.option("--task", "tasks", multiple=True, metavar="TASK", help="With this task. * matches any text.")
@click.option("--since", callback=to_seconds, metavar="DURATION", help="That ended within, say, 12h or 7d.")
@output_option("json", "yaml")
@namespace_options
def command(
    cluster: Cluster,
    names: tuple[str, ...],
    selectors: tuple[str, ...],
    models: tuple[str, ...],
    tasks: tuple[str, ...],
    since: float | None,
    output: str | None,
) -> None:
    """List finished runs, newest first, also those of deleted jobs."""
    span = None if since is None else timedelta(seconds=since)
    found = history.listed(cluster, names, selectors=selectors, models=models, tasks=tasks, since=span)
    if output:
        terminal.print_data(list(map(history.as_data, found)), output)
    elif found:
        Table(_HEADINGS).print(map(_row, found))
    else:
        terminal.note(f"No such run has finished in namespace {cluster.namespace}.")


def _row(facts: Obj) -> list[Cell | str]:
    ran = "-" if facts["seconds"] is None else brief(timedelta(seconds=facts["seconds"]))
    age = brief(datetime.now(UTC) - objects.parse_time(facts["ended"]))
    state = Cell(facts["state"], COLOURS[Phase(facts["state"])])
    result = facts["cause"] or formats.gist(outputs.of_facts(facts, ""))
    model = facts.get("model") or "-"
    return [facts["ref"], facts["kind"], state, str(facts["attempts"]), ran, age, model, result]
