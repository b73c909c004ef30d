"""Running the programs that a build needs. Progress goes to stderr, since stdout is for manifests."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from ebb.core.errors import EbbError

_LINES_SHOWN = 15


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(purpose: str, *command: str | Path, env: Mapping[str, str] | None = None) -> str:
    """Return a command's output, or fail with "Could not PURPOSE" and its last words."""
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode != 0:
        last_lines = (done.stderr or done.stdout).strip().splitlines()[-_LINES_SHOWN:]
        raise EbbError("\n".join([f"Could not {purpose}:", *last_lines]))
    return done.stdout.strip()
