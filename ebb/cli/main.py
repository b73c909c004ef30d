"""The `ebb` command. Help comes from the table below, so that it imports no command."""

import gc
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING

import click

from ebb.cli import exits
from ebb.core.errors import EbbError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Name: the section of --help, the module that defines `command`, and a summary.
COMMANDS = {
    "eval": ("Jobs", "jobs.evaluate", "Score models with lm-eval, and compare them"),
    "run": ("Jobs", "jobs.run", "Apply manifests and follow their jobs to the end"),
    "get": ("Jobs", "jobs.get", "List jobs of every kind"),
    "logs": ("Jobs", "jobs.logs", "Print the logs of a job's pods"),
    "results": ("Jobs", "scores.results", "Print scores or artifacts"),
    "history": ("Jobs", "scores.history", "List finished runs, also of deleted jobs"),
    "why": ("Jobs", "jobs.why", "Say what a job waits for or why it failed"),
    "wait": ("Jobs", "jobs.wait", "Wait for a job to reach a state"),
    "suspend": ("Jobs", "jobs.suspend", "Stop a job until it is resumed"),
    "resume": ("Jobs", "jobs.resume", "Let a suspended job run"),
    "cancel": ("Jobs", "jobs.cancel", "Cancel a job"),
    "rerun": ("Jobs", "jobs.rerun", "Run a finished job again"),
    "delete": ("Jobs", "jobs.delete", "Delete jobs, and keep their history"),
    "cp": ("Files", "files.cp", "Copy files and folders to and from a claim"),
    "uploads": ("Files", "files.uploads", "List or delete the folders that `ebb eval` has uploaded"),
    "compare": ("Scores", "scores.compare", "Test whether new evaluations are worse than a base"),
    "report": ("Scores", "scores.report", "Write evaluations to one HTML page"),
    "export": ("Scores", "scores.export", "Write runs to MLflow"),
    "lint": ("Manifests", "manifests.lint", "Check manifests without a cluster"),
    "render": ("Manifests", "manifests.render", "Print the children that jobs would get"),
    "up": ("Local cluster", "cluster.up", "Start a local cluster with Ebb installed"),
    "stop": ("Local cluster", "cluster.stop", "Stop the local cluster and keep its data"),
    "down": ("Local cluster", "cluster.down", "Remove the local cluster"),
    "env": ("Local cluster", "cluster.env", "Print shell lines that point kubectl at the local cluster"),
    "dev": ("Local cluster", "cluster.dev", "Run the functions here, against any cluster"),
    "build": ("Real clusters", "cluster.build", "Build Ebb's images"),
    "resolve": (
        "Real clusters",
        "cluster.resolve",
        "Build and push images, and print manifests pinned by digest",
    ),
    "install": ("Real clusters", "cluster.install", "Install or upgrade Ebb on a cluster with Knative"),
    "uninstall": ("Real clusters", "cluster.uninstall", "Remove Ebb from a cluster"),
    "doctor": ("Real clusters", "cluster.doctor", "Check each link of an installation"),
    "completion": ("Shell", "completion", "Print the script for tab completion"),
}
_KUBECTL_WORDS = {"apply": "run", "create": "run", "describe": "why", "list": "get", "rm": "delete"}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"ebb.cli.{COMMANDS[cmd_name][1]}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in groupby(COMMANDS, key=lambda name: COMMANDS[name][0]):
            with formatter.section(title):
                formatter.write_dl([(name, COMMANDS[name][2]) for name in names])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        commands = [CompletionItem(n, help=COMMANDS[n][2]) for n in COMMANDS if n.startswith(incomplete)]
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _command_first(args))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            likely = _KUBECTL_WORDS.get(args[0]) or "".join(get_close_matches(args[0], COMMANDS, n=1))
            ctx.fail(f"No such command {args[0]!r}." + (f" Did you mean {likely!r}?" if likely else ""))
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(click.Context(command, ctx, name, **command.context_settings), rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> object:
        gc.set_threshold(50_000)  # a command builds large trees without cycles, which each collection walks
        try:
            return super().invoke(ctx)
        except EbbError as error:
            from ebb.cli.terminal import safe

            raise click.ClickException(safe(str(error))) from error
        except KeyboardInterrupt:
            ctx.exit(exits.INTERRUPTED)


def _refuse_repeats(ctx: click.Context, args: list[str]) -> None:
    """click would keep only the last value."""
    _, rest, given = ctx.command.make_parser(ctx).parse_args(list(args))
    if isinstance(ctx.command, click.Group) and rest and (inner := ctx.command.get_command(ctx, rest[0])):
        _refuse_repeats(click.Context(inner, ctx, rest[0]), rest[1:])
    for option in given:
        if (
            isinstance(option, click.Option)
            and given.count(option) > 1
            and not (option.multiple or option.is_flag)
        ):
            ctx.fail(f"Give {' / '.join(option.opts)} only once.")


def _command_first(args: list[str]) -> list[str]:
    """As with kubectl, `ebb -n team get` means `ebb get -n team`."""
    at = 0
    while at < len(args) and args[at].partition("=")[0] in ("-n", "--namespace", "--context", "--kubeconfig"):
        at += 1 if "=" in args[at] else 2
    return [*args[at : at + 1], *args[:at], *args[at + 1 :]]


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ebb-jobs", prog_name="ebb")
def main() -> None:
    """Run evaluation and training jobs on a control plane that scales to zero."""
