"""Spares a real API server the reads whose answers cannot have changed."""

from contextlib import contextmanager

from ebb.kube.connection import Connection


class Rereading(Connection):
    """For a server with no controllers, where a write changes only objects of its own type.

    Four functions that take turns until none writes ask the same few questions many times over.
    """

    _answers = None  # by type of object, while this is the only writer

    @contextmanager
    def as_only_writer(self):
        self._answers = {}
        try:
            yield
        finally:
            self._answers = None

    def send(self, method, url, body, headers):
        answers, plural = self._answers, _plural(url)
        if answers is None or plural == "resourcequotas":  # the server itself counts in those
            return super().send(method, url, body, headers)
        if method != "GET":
            try:
                return super().send(method, url, body, headers)
            finally:
                answers.pop(plural, None)
        known, question = answers.setdefault(plural, {}), (url, headers.get("accept"))
        answer = known.get(question) or super().send(method, url, body, headers)
        if answer[0] in (200, 404):
            known[question] = answer
        return answer


def _plural(url):
    parts = url.partition("?")[0].split("/")
    rest = parts[3 if parts[1] == "api" else 4 :]
    return rest[2] if len(rest) > 2 and rest[0] == "namespaces" else "".join(rest[:1])
