import click

from ebb.cli import terminal
from ebb.cli.jobs import following
from ebb.cli.options import follow_option, jobs_options
from ebb.client import actions, causes
from ebb.client.as_user import optional
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core.errors import EbbError
from ebb.records.journal import Journal


@click.command()
@jobs_options
@click.option("--resume", is_flag=True, help="Carry on a failed or cancelled evaluation, with its answers.")
@click.option("--memory", metavar="AMOUNT", help="With --resume: the request and limit.")
@click.option("--batch-size", metavar="N", help="With --resume: another batch size.")
@follow_option
def command(
    cluster: Cluster,
    chosen: list[Job],
    resume: bool,
    memory: str | None,
    batch_size: str | None,
    follow: bool,
) -> None:
    """Run finished jobs again. The new run's status replaces the old one's."""
    try:
        patch_for = actions.rerun_patcher(resume, memory, batch_size)
    except EbbError as error:
        raise click.UsageError(str(error)) from None
    renewed = []
    for job, _ in actions.rerun_each(cluster.client, chosen, patch_for):
        terminal.say(f"{job.title} {_resumption(cluster, job) if resume else 'will run again'}")
        renewed.append(job)
    for job in renewed:
        if obstacle := causes.rerun_obstacle(job.view(cluster.client)):
            terminal.warn(f"{job.title}: {obstacle.message}")
    if follow:
        following.wait(cluster, renewed)


def _resumption(cluster: Cluster, job: Job) -> str:
    size = optional(lambda: Journal(job.obj, job.view(cluster.client).snapshot).size)
    return "has no answers stored yet, and will run again" if size == 0 else "will carry on from its answers"
