"""Which commit a name on the Hugging Face hub stands for. Its client's variables apply."""

import json
import os
import re
import urllib.request
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote

from ebb.core.errors import EbbError

NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
ADAPTER = "it is an adapter, whose base model may change"
_COMMIT = re.compile(r"[0-9a-f]{40}")
_TIMEOUT = 15
_LIMIT = 16 * 2**20


def commit(name: str, revision: str, kind: str, is_offline: bool) -> str:
    """Of one of the "models" or "datasets". Raises EbbError with the reason why no commit identifies it."""
    try:
        found, files = _look_up(name, revision, kind, is_offline)
    except EbbError:
        if _COMMIT.fullmatch(revision):
            return revision
        raise
    if kind == "models" and "adapter_config.json" in files:
        raise EbbError(ADAPTER)
    return found


def _look_up(name: str, revision: str, kind: str, is_offline: bool) -> tuple[str, set[str]]:
    if is_offline or not NAME.fullmatch(name):
        raise EbbError("the pod's own copy decides which commit it is")
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise EbbError("HF_HUB_OFFLINE is set, so the hub was not asked for its commit")
    endpoint = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    try:
        request = urllib.request.Request(f"{endpoint}/api/{kind}/{name}/revision/{quote(revision, safe='')}")
        if token := _token():
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        with urllib.request.urlopen(request, timeout=_TIMEOUT) as answer:
            model = json.loads(answer.read(_LIMIT))
        found, files = str(model["sha"]), {each["rfilename"] for each in model.get("siblings") or []}
    except HTTPError as error:
        raise EbbError(f"it is no folder here, and the hub answers {error.code} {error.reason}") from None
    except (OSError, HTTPException) as error:
        raise EbbError(f"the hub cannot be reached ({getattr(error, 'reason', error)})") from None
    except (ValueError, LookupError, TypeError):
        found, files = "", set()
    if not _COMMIT.fullmatch(found):
        raise EbbError("the hub's answer names no commit")
    return found, files


def _token() -> str:
    saved = Path(os.environ.get("HF_HOME") or "~/.cache/huggingface", "token").expanduser()
    return (os.environ.get("HF_TOKEN") or (saved.read_text() if os.path.isfile(saved) else "")).strip()
