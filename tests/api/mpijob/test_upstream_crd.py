"""The life of an MPIJob and its takeover, on a real API server with upstream's CRD."""

from tests.pure.mpijob.test_life import *  # noqa: F403
from tests.pure.mpijob.test_takeover import *  # noqa: F403
