"""The yardstick for a cold start: the three libraries that any such function needs, and no work."""

import functions_framework
import kubernetes  # noqa: F401
import pydantic  # noqa: F401


@functions_framework.http
def bare(request):
    return "", 204
