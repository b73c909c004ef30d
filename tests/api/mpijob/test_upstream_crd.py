"""The life of an MPIJob and its takeover, on a real API server with upstream's CRD."""

from tests.pure.mpijob.test_life import (  # noqa: F401
    test_a_cancelled_job_stops_every_pod_and_can_run_again,
    test_a_job_runs_and_succeeds,
    test_a_resumed_job_gets_the_edited_template_and_a_new_start_time,
    test_an_evicted_worker_fails_the_job_once_and_for_all,
)
from tests.pure.mpijob.test_takeover import (  # noqa: F401
    test_a_running_job_is_taken_over_with_no_pod_restarted,
    test_a_suspended_job_resumes_with_a_launcher_of_ebbs,
)
