from pathlib import Path

import click

from ebb import kinds
from ebb.cli.cluster.build import image_options
from ebb.cli.cluster.install import selection_options, split
from ebb.client.installation import Selection
from ebb.core import apis
from ebb.images import kustomization
from ebb.images.options import BuildOptions
from ebb.images.resolve import resolve
from ebb.install.choices import COMPONENTS, Choices
from ebb.install.manifests import render
from ebb.manifests import dump


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a kustomization there instead of printing.",
)
@selection_options
@click.option(
    "--with",
    "components",
    multiple=True,
    callback=split,
    metavar="NAME,...",
    help=f"Optional APIs that the cluster has: {', '.join(COMPONENTS)}.",
)
@image_options
def command(output: Path | None, selection: Selection, components: list[str], images: BuildOptions) -> None:
    """Build and push Ebb's images, and print its manifests pinned by digest. Needs no cluster."""
    # This cannot see the cluster, where an upgrade must not start a second controller for a kind.
    usual = tuple(api for api in kinds.JOB_APIS if api != apis.PYTORCHJOB)
    choices = selection.over(Choices(usual, components=tuple(components)))
    if not selection.kinds:
        click.echo(
            "PyTorchJob is left out. Unless the Training Operator serves it, add `--kind all`.", err=True
        )
    if output:
        kustomization.check_writable(output)
    documents = resolve(render(choices), images)
    if output:
        kustomization.write(documents, output)
        click.echo(f"Apply it with: kubectl apply --server-side -k {output}", err=True)
    else:
        click.echo(dump(documents), nl=False)
