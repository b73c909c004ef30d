"""`ebb run`."""

import click

from ebb import apis, objects
from ebb.cli import applying, following, terminal
from ebb.cli.inputs import Files, file_options
from ebb.cli.jobs import Job
from ebb.cli.options import Cluster, namespace_options, timeout_option
from ebb.cli.rights import AsUser, optional
from ebb.kinds import lmevaljob
from ebb.manifests import checks


@click.command()
@file_options
@click.option("-d", "--detach", is_flag=True, help="Apply, and do not follow.")
@timeout_option
@namespace_options
def command(cluster: Cluster, files: Files, detach: bool, timeout: float | None) -> None:
    """Apply manifests, follow their jobs to the end, and print the outcome.

    Exits with 0 if every job succeeded, and with 3 if one did not. Ctrl-C detaches, and stops nothing.
    """
    files.judge(checks.check_form)
    started: dict[str, Job] = {}
    for obj, verb in applying.apply(cluster, files.documents):
        terminal.say(f"{obj['kind'].lower()}/{objects.name(obj)} {verb}")
        if checks.is_job(obj):
            started[objects.uid(obj)] = Job(obj)
    for job in started.values():
        if job.phase.is_final:
            terminal.note(f"{job.title} has run already. To run it again: {job.command('rerun', cluster)}")
        else:
            for warning in _forebodings(cluster, job):
                terminal.warn(f"{job.title}: {warning}")
    if not started:
        terminal.note("The files hold no job to follow.")
    elif not detach:
        following.to_the_end(cluster, list(started.values()), timeout)


def _forebodings(cluster: Cluster, job: Job) -> list[str]:
    if job.ref.api != apis.LMEVALJOB:
        return []
    reader = AsUser(cluster.client)
    found = optional(lambda: lmevaljob.warnings(job.view(reader))) or []
    # Who may not read the settings cannot tell whether these are permitted.
    asks_leave = job.alone.spec.get("allowOnline") or job.alone.spec.get("allowCodeExecution")
    return [] if reader.is_blind and asks_leave else found
