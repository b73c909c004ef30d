from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import click

from ebb import manifests
from ebb.cli import exits, terminal
from ebb.cli.files import bars
from ebb.cli.jobs import following
from ebb.cli.options import Command, namespace_options, timeout_option
from ebb.cli.scores.compare import print_table
from ebb.client import analysis, drafting, evaluating, runs
from ebb.client.cluster import Cluster
from ebb.client.drafts import Options
from ebb.client.evaluating import Submitted
from ebb.client.jobs import Job
from ebb.core import objects
from ebb.core.errors import EbbError

# lm-eval's other flags, which go to it as they are. Those that Ebb refuses are here for their message.
_VALUES = (
    *("seed", "device", "max_batch_size", "samples", "metadata", "verbosity", "cache_requests", "wandb_args"),
    *("wandb_config_args", "trackio_args", "hf_hub_log_args", "output_path", "use_cache", "config"),
)
_LISTS = ("--tasks", "-t", "--model-args", "-a", "--gen-kwargs")
_SWITCHES = ("predict_only", "write_out", "check_integrity", "show_config")
_OTHERS: dict[str, dict[str, Any]] = {
    **{name: {} for name in _VALUES},
    **{name: {"flag_value": "", "default": None} for name in _SWITCHES},
    "fewshot_as_multiturn": {"is_flag": False, "flag_value": ""},
}


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        at = args.index("--") if "--" in args else len(args)
        spread = list(_one_value_each(args[:at]))
        models = self.make_parser(ctx).parse_args(list(spread))[0].get("models")
        has_model = (isinstance(models, tuple) and models) or any("pretrained" in word for word in spread)
        rest = super().parse_args(ctx, spread if has_model else args[:at])  # or `--tasks a MODEL` has none
        ctx.params["args"] = args[at + 1 :]
        return rest


def _one_value_each(words: list[str]) -> Iterator[str]:
    """lm-eval's `--tasks a b` as `--tasks a --tasks b`, or `b` would pass for a model."""
    flag = ""
    for before, word in pairwise(["", *words]):
        if word.startswith("-"):
            flag = word if word.replace("_", "-") in _LISTS else ""
        elif flag and before != flag:
            yield flag
        yield word


def _option(name: str, *others: str, **settings: Any) -> Callable[[Command], Command]:
    """In kubectl's spelling and in lm-eval's."""
    return click.option(
        *dict.fromkeys([*others, f"--{name.replace('_', '-')}", f"--{name}"]), name, **settings
    )


def _passed_on(function: Command) -> Command:
    for name, settings in _OTHERS.items():
        function = _option(name, hidden=True, **settings)(function)
    return function


@click.command(cls=_Command)
@click.argument("models", nargs=-1, metavar="MODEL... [-- ARGUMENT...]", type=click.Path(readable=False))
@_option("tasks", "-t", required=True, multiple=True, metavar="A,B", help="Tasks, groups or tags.")
@click.option(
    "--tasks-dir", "--include-path", "--include_path", type=click.Path(), help="A folder of your own tasks."
)
@click.option("-M", "--model", "model_type", metavar="TYPE", help="Such as vllm. By default hf.")
@_option("model_args", "-a", multiple=True, metavar="NAME=VALUE,...", help="For every model.")
@_option("gen_kwargs", multiple=True, metavar="NAME=VALUE,...", help="For tasks that generate text.")
@_option("num_fewshot", "-f", type=click.IntRange(0), metavar="N", help="Examples in each prompt.")
@_option("limit", "-L", metavar="N", help="Items of each task, or below 1 their share.")
@_option("batch_size", "-b", metavar="N", help="A number, auto or auto:N.")
@_option("system_instruction", metavar="TEXT", help="Put before each prompt.")
@_option("apply_chat_template", is_flag=False, flag_value="", metavar="[NAME]", help="Use the chat template.")
@_option("log_samples", "-s", is_flag=True, help="Keep each prompt and answer.")
@_option("trust_remote_code", is_flag=True, help="Run the models' own code.")
@_option("confirm_run_unsafe_code", is_flag=True, help="Run tasks that are marked as unsafe.")
@_passed_on
@click.option("--gpus", type=click.IntRange(0), default=0, metavar="N", help="For each pod.")
@click.option("--memory", metavar="SIZE", help="For each pod, such as 16Gi.")
@click.option("--shards", type=click.IntRange(1), default=1, metavar="N", help="Pods that share each model.")
@click.option("--queue", metavar="NAME", help="A LocalQueue of Kueue.")
@click.option("--image", metavar="IMAGE", help="An image with lm-eval, in place of the cluster's.")
@click.option(
    "--secret", "secrets", multiple=True, metavar="NAME", help="A Secret with tokens, or VARIABLE=NAME:KEY."
)
@click.option("--env", multiple=True, metavar="NAME=VALUE", help="A variable for lm-eval.")
@click.option("--offline", is_flag=True, help="Download nothing: the image has what is not uploaded.")
@click.option("--storage-class", metavar="NAME", help="For the claims that hold uploads.")
@click.option("--name", metavar="NAME", help="Of the job, or of the group.")
@click.option("--rerun", is_flag=True, help="Run every model again even if nothing has changed.")
@click.option("-d", "--detach", is_flag=True, help="Submit, and do not follow.")
@click.option("--dry-run", is_flag=True, help="Print the manifests. It needs no cluster.")
@click.option("--upload-only", is_flag=True, help="Upload the folders, and print the manifests.")
@timeout_option
@namespace_options
def command(
    cluster: Cluster,
    models: tuple[str, ...],
    detach: bool,
    dry_run: bool,
    upload_only: bool,
    timeout: float | None,
    **given: Any,
) -> None:
    """Score each MODEL with lm-eval, and compare the others with the first.

    A model is a hub name with an optional @REVISION, a folder, pvc://CLAIM/PATH, s3://BUCKET/PATH, or the URL
    of an OpenAI-compatible server with an optional #MODEL. Flags that lm-eval has keep its names, and what
    follows -- goes to it. The same command again runs only what is missing or changed.

    Exits with 0 if every model was scored, and with 3 if one was not. Ctrl-C stops no job.
    """
    options = _options(given)
    if dry_run and upload_only:
        raise click.UsageError("--dry-run makes nothing, so it does not go with --upload-only.")
    with bars.shown() as show:
        if dry_run or upload_only:
            made = evaluating.manifests(cluster, models, options, show, upload=upload_only)
            click.echo(manifests.dump(made), nl=False)
            return
        submitted = evaluating.submit(cluster, models, options, show, _print_submitted)
    jobs = [each.job for each in submitted if each.job]
    if len(jobs) > 1:
        group = f"{drafting.GROUP}={objects.labels(jobs[0].obj).get(drafting.GROUP)}"
        terminal.note(f"The group: {cluster.command(cluster.namespace, 'get', '-l', group)}")
    if jobs and not detach:
        following.wait(
            cluster, jobs, timeout=timeout, same_spec=True, summarise=partial(_compare, cluster, submitted[0])
        )
    if len(jobs) < len(submitted):
        raise click.exceptions.Exit(exits.OTHER_OUTCOME)


def _options(given: dict[str, Any]) -> Options:
    for name in _OTHERS:
        if (value := given.pop(name)) is not None:
            given["args"] = [f"--{name}={value}" if value else f"--{name}", *given["args"]]
    if not all("=" in pair for pair in given["env"]):
        raise click.BadParameter("expected NAME=VALUE", param_hint="'--env'")
    template = given["apply_chat_template"]
    given |= {name: ",".join(given[name]) for name in ("model_args", "gen_kwargs")}
    given |= {
        "env": dict(pair.split("=", 1) for pair in given["env"]),
        "apply_chat_template": template == "" or template or False,
    }
    return Options(**given)


def _compare(cluster: Cluster, base: Submitted, succeeded: list[Job]) -> bool:
    if len(succeeded) < 2:
        return False
    try:
        if not base.job or base.job.ref != succeeded[0].ref:
            raise EbbError(f"the base, {base.model}, has none")
        with analysis.extra("compare"):
            from ebb.client.analysis.comparison import compare
        comparison = compare(*(runs.Run(cluster, job, job.alone.ledger.run) for job in succeeded))
    except EbbError as error:
        terminal.note(f"The scores are not compared: {error}")
        return False
    click.echo()
    print_table(comparison, f"Against {succeeded[0].ref.name} ({base.model})")
    return True


def _print_submitted(submitted: Submitted) -> None:
    if submitted.job:
        terminal.note(f"{submitted.model}: {submitted.job.title} {submitted.remark}")
    else:
        terminal.warn(f"{submitted.model} is left out: {submitted.remark}")
