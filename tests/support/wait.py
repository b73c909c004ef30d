"""Waiting for conditions, so that no test sleeps for a fixed time in the hope of one."""

import time


def eventually(check, timeout=90, interval=0.2, message=None):
    """Call `check` until it returns something true, and return that.

    An AssertionError counts as "not yet" and is raised once time is up. `message` may be a callable,
    to describe the state at the moment of failure.
    """
    deadline = time.monotonic() + timeout
    while True:
        failure = None
        try:
            if result := check():
                return result
        except AssertionError as error:
            failure = error
        if time.monotonic() > deadline:
            what = message() if callable(message) else message or getattr(check, "__name__", "condition")
            raise AssertionError(f"Not within {timeout} s: {what}. {failure or ''}") from failure
        time.sleep(interval)


def consistently(check, duration=3, interval=0.2, message=None):
    """Fail as soon as `check` returns something false within `duration` seconds."""
    deadline = time.monotonic() + duration
    while time.monotonic() < deadline:
        assert check(), message() if callable(message) else message or "The condition stopped holding"
        time.sleep(interval)
