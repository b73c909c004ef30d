"""The yardstick for a cold start: the three libraries that such a function usually imports, and no work."""

import functions_framework
import kubernetes  # noqa: F401
import pydantic  # noqa: F401


@functions_framework.http
def bare(request):
    return "", 204
