"""The least that a cold start can take: the framework alone."""

import functions_framework


@functions_framework.http
def empty(request):
    return "", 204
