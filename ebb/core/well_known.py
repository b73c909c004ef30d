"""Every label, annotation, gate and name that more than one part of Ebb reads."""

PREFIX = "ebb.dev/"
ADMIT, RECONCILE, POLL, SHUTDOWN = FUNCTIONS = ("admit", "reconcile", "poll", "shutdown")

# Annotations that users put on a job.
CANCEL = "ebb.dev/cancel"  # "true"
PAUSE = "ebb.dev/pause"  # "true"; suspends a job even where Kueue controls `suspend`
RERUN = "ebb.dev/rerun"  # each new value asks for one new run of a finished job
AFTER = "ebb.dev/after"  # KIND/NAME[,...]
RETRIES = "ebb.dev/retries"  # new attempts after disruptions, in each run
TIMEOUT = "ebb.dev/timeout"  # the most that a run may spend running, over all attempts
TTL = "ebb.dev/ttl"  # how long a finished job stays
WAIT_FOR = "ebb.dev/wait-for-containers"  # NAME[,...] that are part of the work; on a pod template too
ELASTIC = "ebb.dev/elastic"  # whether an MPIJob's launcher can do without a worker for a while
SHARDS = "ebb.dev/shards"  # how many pods share an evaluation
IMAGE = "ebb.dev/image"  # of an evaluation's container `main`
ARGS = "ebb.dev/args"  # more arguments for lm-eval, as a JSON list
POD_PATCH = "ebb.dev/pod-patch"  # of the spec of an evaluation's pods
# On an LMEvalJob, changing one of these is an edit.
EDITS = (SHARDS, IMAGE, ARGS, POD_PATCH)

QUEUE = "kueue.x-k8s.io/queue-name"  # Kueue's label, which kinds must know too
MULTIKUEUE = "kueue.x-k8s.io/multikueue"  # as a job's `managedBy`: it runs on another cluster
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"

# Annotations that Ebb keeps on a job.
RUN = "ebb.dev/run"
LEDGER = "ebb.dev/ledger"
WORKLOAD = "ebb.dev/queue"
DISRUPTION = "ebb.dev/disruption"  # only in what `ebb get` prints, beside ATTEMPT

# Labels on children and their pods. The sources watch children by KIND.
KIND = "ebb.dev/kind"
JOB_UID = "ebb.dev/job-uid"
SHARD = "ebb.dev/shard"  # its number, from 0
SHARED = "ebb.dev/shared"  # on immutable support that is named after its content, and belongs to no job
INERT = "ebb.dev/inert"  # on work that is about to be released
TRACKED = "ebb.dev/pod-tracking"  # a label and a finalizer: the pod stays until Ebb has seen how it ended

# Annotations on children.
JOB = "ebb.dev/job"  # the job's name, which may be too long for a label
ATTEMPT = "ebb.dev/attempt"  # on a pod. Its containers read it as EBB_ATTEMPT
RUN_NUMBER = "ebb.dev/run-number"  # on a pod, whose logs may be saved when the next run has begun
DEFERRED = "ebb.dev/backoff-limit-deferred"  # on a pod whose Job gets its limit of 0 after a failure
HASH = "ebb.dev/hash"  # of the child as it was rendered

# Every annotation that a job's manifest may have. `ebb lint` names any other with Ebb's prefix.
ASKED = (CANCEL, PAUSE, RERUN, AFTER, RETRIES, TIMEOUT, TTL, WAIT_FOR, ELASTIC, *EDITS)
REPORTED = (RUN, LEDGER, WORKLOAD, ATTEMPT, DISRUPTION)

GATE = "ebb.dev/release"  # the scheduling gate of an inert pod


def is_set(value: str | None) -> bool:
    """Whether a user's switch is on. Any value but a plain "no" counts, so that a typo fails safe."""
    return value is not None and value.strip().lower() not in ("false", "no", "0", "off")
