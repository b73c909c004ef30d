from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from ebb import kinds
from ebb.cli import terminal
from ebb.cli.options import complete_job, namespace_options, output_option, selector_option
from ebb.cli.terminal import Cell, Table
from ebb.client import jobs, listing, lookup
from ebb.client.cluster import Cluster
from ebb.client.durations import brief
from ebb.client.jobs import Job
from ebb.client.watching import Change, Scope, Watch
from ebb.core import objects, well_known
from ebb.core.apis import Api
from ebb.records.only_copy import LOST

if TYPE_CHECKING:  # only --watch needs it, and it is slow to import
    from ebb.client.live_progress import LiveProgress

_BAR_WIDTH = len("[##########] 100% loss 0.0001234")


@click.command()
@click.argument("words", nargs=-1, metavar="[JOB...]", shell_complete=complete_job)
@click.option("-A", "--all-namespaces", is_flag=True, help="In every namespace.")
@selector_option
@click.option("-w", "--watch", is_flag=True, help="Then print a line for each change.")
@output_option("wide", "json", "yaml", "name")
@namespace_options
def command(
    cluster: Cluster,
    words: tuple[str, ...],
    all_namespaces: bool,
    selector: str | None,
    watch: bool,
    output: str | None,
) -> None:
    """List jobs of every kind, or of one: `ebb get trainjobs`."""
    apis: Sequence[Api] = kinds.JOB_APIS
    if words[:1] in (("jobs",), ("all",)):
        words = words[1:]
    elif words and (api := kinds.named(words[0])):
        apis, words = [api], tuple(f"{api.plural}/{name}" for name in words[1:])
    if words and (all_namespaces or selector):
        raise click.UsageError("Name jobs, or use -A or -l, but not both.")
    is_data = output in ("json", "yaml")
    namespace = "" if all_namespaces else cluster.namespace
    printer = _Printer(output, all_namespaces, _live_progress(cluster) if watch else None)
    if words:
        found = lookup.chosen(cluster, words, None)
        scopes = [Scope(job.ref.api, namespace, name=job.ref.name) for job in found]
    else:
        read = lookup.whole if is_data else listing.briefly
        found = lookup.listed(cluster, namespace, selector, apis, read)
        scopes = [Scope(api, namespace, selector or "") for api in apis]
    if not found and not is_data:
        terminal.note(f"No jobs in {f'namespace {namespace}' if namespace else 'any namespace'}.")

    for job in found if is_data else ():
        if job.files_warning:
            terminal.warn(f"{job.title}: {job.files_warning}")

    if watch:
        printer.follow(
            Watch(cluster.client, [each for each in scopes if each.is_readable(cluster.client)], found)
        )
    elif output and is_data and len(words) != 1:
        terminal.print_data({"apiVersion": "v1", "kind": "List", "items": list(map(_shown, found))}, output)
    else:
        printer.print([Change(job) for job in found])


def _live_progress(cluster: Cluster) -> "LiveProgress":
    from ebb.client.live_progress import LiveProgress

    return LiveProgress(cluster.client)


def _shown(job: Job) -> objects.Obj:
    metadata = {key: value for key, value in job.obj["metadata"].items() if key != "managedFields"}
    if job.attempt > 1 or job.disruption:  # any other field would keep the output from being applied
        cause = {well_known.DISRUPTION: job.disruption["reason"]} if job.disruption else {}
        metadata["annotations"] = (
            objects.annotations(job.obj) | {well_known.ATTEMPT: str(job.attempt)} | cause
        )
    return job.obj | {"metadata": metadata}


class _Printer:
    def __init__(self, output: str | None, with_namespace: bool, live: "LiveProgress | None") -> None:
        self._output, self._live = output, live if output in (None, "wide") else None
        self._headings = ["NAME", "KIND", "STATE", "PROGRESS", "QUEUE", "AGE"]
        if with_namespace:
            self._headings.insert(0, "NAMESPACE")
        if output == "wide":
            self._headings.append("MESSAGE")
        self._table = Table(self._headings, {"PROGRESS": _BAR_WIDTH} if live else {})
        self._last: dict[str, list[Cell | str]] = {}
        self._has_printed = False

    def follow(self, watch: Watch) -> None:
        from ebb.client.live_progress import TICK

        present: dict[str, Job] = {}
        changes = sorted(watch.next(0), key=lambda change: jobs.order(change.job))
        while True:
            self.print(changes)
            for job, deleted in changes:
                present[objects.uid(job.obj)] = job
                if deleted:
                    del present[objects.uid(job.obj)]
            read = self._live.refresh(present.values()) if self._live else []
            self.print([Change(job) for job in read])
            changes = watch.next(TICK if read else 60)

    def print(self, changes: Sequence[Change]) -> None:
        if self._output in (None, "wide"):
            if rows := [row for change in changes if (row := self._new_row(change))]:
                self._table.print(rows)
            return
        for job, _ in changes:
            if self._output == "name":
                terminal.say(f"{job.ref.api.kind.lower()}.{job.ref.api.group}/{job.ref.name}")
                continue
            if self._output == "yaml" and self._has_printed:
                terminal.say("---")
            terminal.print_data(_shown(job), str(self._output))
            self._has_printed = True

    def _new_row(self, change: Change) -> list[Cell | str]:
        """Empty if only the job's age has changed."""
        job = change.job
        state, message = Cell(job.phase, terminal.COLOURS[job.phase]), job.state.message
        if job.disruption:
            retried = f"attempt {job.attempt}, after {terminal.one_line(job.disruption['reason'])}"
            state = Cell(f"{job.phase} ({retried})", terminal.COLOURS[job.phase])
        if job.silence:
            state = Cell(f"{job.phase} ({terminal.one_line(job.silence)})", "yellow")
        if job.only_copy and (warning := job.files_warning):
            files = "files lost" if job.only_copy.state == LOST else "only copy in pod"
            state, message = Cell(f"{job.phase} ({files})", "yellow"), warning
        progress = f"{job.progress.percent}%" if job.progress else "-"
        if live := self._live and self._live.of(job):
            from ebb.cli.jobs.displays import in_cell

            progress = in_cell(live)
        cells: dict[str, Cell | str] = {
            "NAMESPACE": job.ref.namespace,
            "NAME": job.ref.name,
            "KIND": job.ref.api.kind,
            "STATE": "Deleted" if change.deleted else state,
            "PROGRESS": progress,
            "QUEUE": job.queue or "-",
            "AGE": brief(job.age),
            "MESSAGE": objects.clip(message, 160),
        }
        row, uid = [cells[heading] for heading in self._headings if heading != "AGE"], objects.uid(job.obj)
        previous, self._last[uid] = self._last.get(uid), row
        return [cells[heading] for heading in self._headings] if row != previous else []
