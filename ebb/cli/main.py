"""The `ebb` command. Help comes from the table below, so that it imports no command."""

from importlib import import_module

import click

from ebb.errors import EbbError

# Each name is a module of this package that defines `command`.
SECTIONS = {
    "Jobs": {
        "run": "Apply manifests and follow their jobs to the end",
        "get": "List jobs of every kind",
        "logs": "Print the logs of a job's pods",
        "results": "Print scores or artifacts",
        "why": "Say what a job waits for or died of",
        "wait": "Wait for a job to reach a state",
        "suspend": "Stop a job until it is resumed",
        "resume": "Let a suspended job run",
        "cancel": "End a job for good",
        "rerun": "Run a finished job again",
    },
    "Manifests": {
        "lint": "Check manifests without a cluster",
        "render": "Print the children that jobs would get",
    },
    "Local cluster": {
        "up": "Start a local cluster with Ebb installed",
        "down": "Remove the local cluster",
        "env": "Print shell lines that point kubectl at the local cluster",
        "dev": "Run the functions here, against any cluster",
    },
    "Real clusters": {
        "build": "Build Ebb's images",
        "resolve": "Build and push images, and print manifests pinned by digest",
        "install": "Install or upgrade Ebb on a cluster with Knative",
        "uninstall": "Remove Ebb from a cluster",
        "doctor": "Check each link of an installation",
    },
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in SECTIONS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"ebb.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(list(section.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except EbbError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ebb-jobs", prog_name="ebb")
def main() -> None:
    """Run LMEvalJobs, TrainJobs, MPIJobs and ModelTrainings on a control plane that scales to zero."""
