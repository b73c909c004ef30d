"""The root of Ebb's own errors."""


class EbbError(Exception):
    """A fault whose message is fit to show to a person, with no traceback."""
