"""kubectl's options, for every command that talks to a cluster."""

import functools
from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from ebb.cli import terminal
from ebb.client.cluster import Cluster
from ebb.core.errors import EbbError
from ebb.core.settings import parse_duration

Command = Callable[..., Any]


def cluster_options(function: Command) -> Command:
    """Adds --kubeconfig and --context. The command receives one argument, `cluster`."""

    @click.option("--context", metavar="NAME", help="The kubeconfig context to use.")
    @click.option(
        "--kubeconfig", type=click.Path(exists=True, dir_okay=False), help="A file other than $KUBECONFIG."
    )
    @functools.wraps(function)
    def gather(*arguments: Any, kubeconfig: str | None, context: str | None, **values: Any) -> Any:
        cluster = Cluster(kubeconfig, context, values.pop("chosen_namespace", None), terminal.warn)
        return function(*arguments, cluster=cluster, **values)

    return gather


def namespace_options(function: Command) -> Command:
    """As `cluster_options`, with -n."""
    text = "By default, the context's namespace."
    option = click.option("-n", "--namespace", "chosen_namespace", metavar="NAME", help=text)
    return option(cluster_options(function))


def output_option(*formats: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=click.Choice(formats), help="Print in this format.")


selector_option = click.option("-l", "--selector", metavar="LABELS", help="The jobs with these labels.")
follow_option = click.option("-f", "--follow", is_flag=True, help="Then follow the job to its end.")


def complete_job(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from ebb.client import lookup

    given = context.params.get
    cluster = Cluster(given("kubeconfig"), given("context"), given("chosen_namespace"))
    try:
        found = lookup.listed(cluster, cluster.namespace, read=lookup.metadata)
    except EbbError:
        return []
    names = Counter(job.ref.name for job in found)
    words = (job.title if "/" in typed or names[job.ref.name] > 1 else job.ref.name for job in found)
    return [word for word in words if word.startswith(typed)]


def jobs_options(function: Command, *, of_runs: bool = False, brief: bool = False) -> Command:
    """Adds JOB..., -l and the cluster's options. The command gets `cluster` and `chosen`: jobs or runs.

    With `brief`, an evaluation that -l finds may have its record's facts in place of its results.
    """

    @click.argument("words", nargs=-1, metavar="RUN..." if of_runs else "JOB...", shell_complete=complete_job)
    @selector_option
    @namespace_options
    @functools.wraps(function)
    def gather(cluster: Cluster, words: tuple[str, ...], selector: str | None, **values: Any) -> Any:
        from ebb.client import listing, lookup, runs

        if bool(words) == bool(selector):
            raise click.UsageError("Name a job as NAME or KIND/NAME, or else choose jobs with -l.")
        read = listing.with_outcome if brief else lookup.whole
        if of_runs:
            chosen = runs.chosen(cluster, words, selector, values.pop("numbers", ()), read)
            return function(cluster=cluster, chosen=chosen, **values)
        return function(cluster=cluster, chosen=lookup.chosen(cluster, words, selector, read), **values)

    return gather


def to_seconds(_context: click.Context, _parameter: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    try:
        return parse_duration(f"{text}s" if text.isdigit() else text).total_seconds()
    except (ValueError, OverflowError):
        raise click.BadParameter("expected a duration such as 30s or 1h30m") from None


timeout_option = click.option(
    "--timeout", callback=to_seconds, metavar="DURATION", help="Stop waiting after, say, 90s or 2h."
)
