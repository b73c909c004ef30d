"""Kueue's labels and annotations, and those that Ebb adds to a Workload."""

PREFIX = "kueue.x-k8s.io/"

# On a job.
PRIORITY_CLASS = f"{PREFIX}priority-class"
TIME_LIMIT = f"{PREFIX}max-exec-time-seconds"
PREBUILT = f"{PREFIX}prebuilt-workload-name"
GATED_BY = f"{PREFIX}admission-gated-by"
ELASTIC = f"{PREFIX}elastic-job"
PROVISIONING_PREFIX = "provreq.kueue.x-k8s.io/"

# On a Workload.
FINALIZER = f"{PREFIX}resource-in-use"
JOB_UID = f"{PREFIX}job-uid"
JOB_KEY = "ebb.dev/job-key"  # a label: the hash of the job's name, by which a gone job's Workload is found
RUN = "ebb.dev/job-run"
SPEC = "ebb.dev/job-spec"  # the hash of the job's spec when the pod sets were last known to fit it
SEEN = "ebb.dev/job-seen"  # a label: see `standstill`
PARKED = "ebb.dev/parked"  # Ebb deactivated the Workload, and so may activate it again
