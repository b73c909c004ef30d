import sys

import click

from ebb import manifests
from ebb.cli import terminal
from ebb.cli.manifests.inputs import file_options, namespace_option
from ebb.cli.options import output_option
from ebb.client import rendering
from ebb.core import objects
from ebb.kinds.view import NATIVE


@click.command()
@file_options
@namespace_option
@click.option(
    "--backend", type=click.Choice([NATIVE]), help="Show what runs where JobSet and Tekton are not installed."
)
@output_option("yaml", "json", "name")
def command(
    documents: list[manifests.Document], namespace: str, backend: str | None, output: str | None
) -> None:
    """Print the children that each job would get, without a cluster.

    Runtimes, toolchains, connections and the ConfigMap ebb-config come from the same files. The values of
    Secrets are masked. A terminal gets only the size of binary data, such as the driver.
    """
    children = rendering.render(documents, namespace, backend or "")
    for data in (child.get("binaryData", {}) for child in children if sys.stdout.isatty()):
        data |= {key: f"({len(text) / 1000:.0f} kB, left out on a terminal)" for key, text in data.items()}
    if output == "json":
        terminal.print_data({"apiVersion": "v1", "kind": "List", "items": children}, output)
    elif output == "name":
        terminal.say("\n".join(map(objects.title, children)))
    else:
        click.echo(manifests.dump(children), nl=False)
