"""The questions that the life cycle asks of a kind. A kind reads only through its View, and writes nothing.

*Work* is a child that leads to pods: a Pod, Job, JobSet or TaskRun. The life cycle creates it inert, records
it, releases it, stops it and notices its loss. Every other child is *support*.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ebb.core import apis, well_known, work
from ebb.core.apis import Api
from ebb.core.errors import Unreachable
from ebb.core.objects import Obj
from ebb.core.states import JobState, Phase
from ebb.core.writes import Event, Write
from ebb.kinds.schema import Definition
from ebb.kinds.view import View
from ebb.records import scores

# Takes a pod set's name and a pod template, and gives a copy placed where Kueue admitted it.
Place = Callable[[str, Obj], Obj]


@dataclass(frozen=True)
class PodSet:
    name: str
    count: int
    template: Obj  # before placement
    index_fields: Obj = field(default_factory=dict)  # of Kueue's topologyRequest: podIndexLabel and so on
    min_count: int | None = None  # the fewest that are of use at a time, if not all


@dataclass(frozen=True)
class Observation:
    """What the job's work means at this moment."""

    state: JobState
    # Set while a driver is up. It decides the status, and the job gets a polling timer.
    # None means no change, and raising Unreachable postpones a stop.
    report: "Callable[[], Report | None] | None" = None
    due: datetime | None = None  # look again then, even if nothing happens
    ready: bool = False  # every pod that should run now is ready or has succeeded
    reclaimable: Mapping[str, int] = field(default_factory=dict)  # pods that will not run again, by pod set
    untouched: bool = False  # none of the user's code has run, so an edit may restart the job
    only_copy: bool = False  # the work is done and is storing its result, so a suspension or eviction waits
    has_result: bool = False  # a success rests on a result, not on an exit code that SIGTERM may have caused
    spares: Sequence[Obj] = ()  # pods whose disruption does not end the attempt
    waiting: int = 0  # shards that have yet to get a pod
    # The ledger takes the rest in one write, before anything is removed.
    notes: Obj | None = None  # replaces the ledger's
    done: Sequence[str] = ()  # Kind/name of work that ended well: it outlasts a suspension, and may vanish
    discard: Sequence[Obj] = ()  # work to remove. It is made again if `children` still asks for it
    restart: bool = False  # remove all work, `done` too, and begin again once it is gone


@dataclass(frozen=True)
class Report:
    """What a driver said."""

    state: JobState
    keep: Sequence[Write] = ()  # stored before the status is. After a refusal, `report` is asked again
    notes: Obj | None = None  # replaces the ledger's, also before the status
    done: Sequence[str] = ()  # as an Observation's, once `keep` is stored
    is_partial: bool = False  # there is more to keep: the status waits, and `report` is asked again


class DriverUnreachable(Unreachable):
    """The driver may hold an outcome, and does not answer. `report` says so while Ebb waits for it."""

    def __init__(self, cause: Unreachable, report: Report | None) -> None:
        super().__init__(str(cause))
        self.report = report


@dataclass(frozen=True)
class Teardown:
    """What is left to do for a finished job. It is settled once all this is done and nothing is due."""

    discard: Sequence[Obj] = ()  # work to remove
    writes: Sequence[Write] = ()
    due: datetime | None = None
    setup: Sequence[Write] = ()  # for reconcile, since shutdown may not create pods. Needs ledger notes


@dataclass(frozen=True)
class SpecRules:
    """What the life cycle has to know of a kind's spec. Paths start below `spec`."""

    policy: tuple[str, ...] = ()  # the object that holds `suspend`, `managedBy` and `schedulingPolicy`
    live_fields: Sequence[tuple[str, ...]] = ()  # a run takes a change to these as it goes
    reruns_on_edit: bool = False  # editing a finished job runs it again
    # For a kind that keeps a journal: what may differ when `ebb rerun --resume` carries a run on.
    resumable_with: Sequence[tuple[str, ...]] = ()

    @property
    def suspend_path(self) -> tuple[str, ...]:
        return (*self.policy, "suspend")


@dataclass(frozen=True)
class Upstream:
    """The operator that Ebb replaces for a kind, and what Kueue knows of it."""

    names: Sequence[str] = ()  # one of them is in the name of its Deployment or image
    option: str = ""  # where it has this option, it serves the kind only if `value` is among the words
    value: str = ""
    how_to_stop: str = ""  # for that kind alone
    in_kueue: bool = False  # Kueue has an integration of its own


def plain_events(view: View, state: JobState) -> list[Event]:
    warning = state.trouble or state.phase is Phase.FAILED
    reason = state.reason or state.phase.value
    return [Event(view.job, reason, state.message or state.phase.value, warning)]


@dataclass(frozen=True, kw_only=True)
class Kind:
    api: Api
    definitions: Sequence[Definition]  # the job's CRD, and those of what it refers to

    # Raises Invalid with every fault, else Blocked for a missing reference. Gives the runtime, toolchain or
    # the like that the job would use. Asked before each start.
    validate: Callable[[View], list[Obj]]

    # All pods that the job will need. Asked of a job that is valid or under way.
    pod_sets: Callable[[View], list[PodSet]]

    # The support and work that should exist now. A missing child is created, changed support is applied
    # again, and a child that is left out is left alone. The life cycle adds the namespace, Ebb's labels and
    # the owner (`ownerReferences: []` asks for none). Work must render the same each time: no clock, no
    # chance, and none of the job's `ebb.dev/` annotations. Children are only read, so many pods should share
    # the parts of their template. May raise Invalid or Blocked.
    children: Callable[[View, Place], list[Obj]]

    # All work that the job controls, terminating or not, also if upstream's operator created it.
    find_work: Callable[[View], list[Obj]]

    # What `view.work` means. It may be inert, held or empty. Must not raise on an invalid spec.
    observe: Callable[[View], Observation]

    # The whole status, carrying over from `view.status` what was not read. Given its own result it gives the
    # same again, and Phase.NEW wipes the previous run. Must not raise on an invalid spec.
    status: Callable[[View, JobState], Obj]

    # The inverse of `status`, whether Ebb or upstream wrote it. Exact for a final phase.
    stored: Callable[[Obj], JobState]

    # A new kind can start without the rest.
    spec_rules: SpecRules = field(default_factory=SpecRules)
    upstream: Upstream = field(default_factory=Upstream)
    optional_backend: Api | None = None  # runs the job where it is installed
    replaceable: Sequence[Api] = ()  # work that is created again when it is gone, such as MPI workers
    program: str = ""  # the container that decides, where the work is pods from a user's template
    early_children: Callable[[View], list[Obj]] = lambda view: []  # support that even a held job has
    find_pods: Callable[[View], list[Obj]] = lambda view: view.select(
        apis.POD, {well_known.JOB_UID: view.uid}
    )
    # For a kind with a driver: whether this pod's is up, and decides the job's status.
    speaks_for_job: Callable[[Obj], bool] | None = None
    events: Callable[[View, JobState], list[Event]] = plain_events  # for a change to that state
    prune: Callable[[View], list[Write]] = lambda view: []  # deletes support that a running job has outgrown
    on_stop: Callable[[View], list[Write]] = lambda view: []  # frees what a suspended job must not keep
    drain: Callable[[View], list[Write]] = lambda view: []  # saves what pods that are stopping still hold
    dismiss: Callable[[Obj], list[Write]] = lambda pod: []  # ends a pod's wait for that, once its job is gone
    teardown: Callable[[View], Teardown] = lambda view: Teardown(
        [w for w in view.work if not work.has_ended(w)]
    )
    # Support that a new run leaves of the last. Raises Blocked while the last run must not be cleared yet.
    archive: Callable[[View], list[Obj]] = lambda view: []
    # For the record of a finished run: `scores`, `artifacts`, `model` and so on. The spec may be missing.
    outputs: Callable[[View], Obj] = lambda view: {"scores": scores.of_trainer(view.status)}
    earlier_status: Callable[[View, int], Obj | None] = lambda view, run: None  # of a run from before records
