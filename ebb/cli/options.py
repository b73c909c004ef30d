"""kubectl's options, for every command that talks to a cluster."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from ebb.kube.client import Client

Command = Callable[..., Any]


@dataclass
class Cluster:
    """The cluster that the user chose. Nothing is read or opened before `client` is first used."""

    kubeconfig: str | None = None
    context: str | None = None
    chosen_namespace: str | None = None

    @cached_property
    def client(self) -> Client:
        from ebb.kube.client import Client  # slow to import, and no use to `--help`

        return Client.connect(kubeconfig=self.kubeconfig, context=self.context)

    @property
    def namespace(self) -> str:
        return self.chosen_namespace or self.client.namespace

    def flags(self, namespace: str) -> list[str]:
        """The options that lead a later command to the same place."""
        chosen = {
            "--kubeconfig": self.kubeconfig,
            "--context": self.context,
            "-n": namespace if namespace != self.client.namespace else None,
        }
        return [word for flag, value in chosen.items() if value for word in (flag, value)]


def cluster_options(function: Command) -> Command:
    """Adds --kubeconfig and --context. The command receives one argument, `cluster`."""

    @click.option("--context", metavar="NAME", help="The kubeconfig context to use.")
    @click.option(
        "--kubeconfig", type=click.Path(exists=True, dir_okay=False), help="A file other than $KUBECONFIG."
    )
    @functools.wraps(function)
    def gather(*arguments: Any, kubeconfig: str | None, context: str | None, **values: Any) -> Any:
        cluster = Cluster(kubeconfig, context, values.pop("chosen_namespace", None))
        return function(*arguments, cluster=cluster, **values)

    return gather


def namespace_options(function: Command) -> Command:
    """As `cluster_options`, with -n."""
    option = click.option(
        "-n", "--namespace", "chosen_namespace", metavar="NAME", help="By default, the context's namespace."
    )
    return option(cluster_options(function))


def output_option(*formats: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=click.Choice(formats), help="Print in this format.")


selector_option = click.option("-l", "--selector", metavar="LABELS", help="Only jobs with these labels.")
