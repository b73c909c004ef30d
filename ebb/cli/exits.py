"""Exit codes beyond click's: 1 for an error, and 2 for a wrong command line."""

OTHER_OUTCOME = 3  # a job failed, was cancelled or deleted, or ended without the state that was waited for
GATE_FAILED = 4
TIMED_OUT = 124
INTERRUPTED = 130
