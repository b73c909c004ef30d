"""Keeping tokens out of manifests. No message repeats what may be one."""

import re
from collections.abc import Iterable, Sequence

from ebb.core import formats
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.driver import logins

KEYS = ("HF_TOKEN", "OPENAI_API_KEY", "WANDB_API_KEY")  # of a Secret that is named whole
SHAPE = re.compile(r"\b((hf_|sk-|gh[pos]_)[A-Za-z0-9]{30}|sk-(proj|svcacct|ant)-[\w-]{30})", re.ASCII)
_ARGUMENT = re.compile(  # but not eos_token, nor token=True, which asks for the saved login
    r"((\b|hf_|auth_|access_|api_)token|api[-_]?key|secret(_access)?(_key)?|password|authorization)"
    r"\\?[\"']?\s*[=:](?!\s*(true|false|none|null)\b)",
    re.IGNORECASE,
)
_VARIABLE = re.compile(r"(^|_)(TOKEN|(API)?KEY|SECRET|PASSWORD)$", re.IGNORECASE)


def refuse(where: str, arguments: Sequence[str], text: str, variables: Iterable[str] = ()) -> None:
    """In `text`, which may be a prompt, only a token's own shape counts."""
    is_named = any(_ARGUMENT.search(each) or logins.hidden(each) != each for each in arguments)
    if is_named or any(map(SHAPE.search, (*arguments, text))) or any(map(_VARIABLE.search, variables)):
        raise EbbError(
            f"a token or a login in {where} would be stored on the cluster. Put it in a Secret, as with"
            f" `kubectl create secret generic tokens --from-literal={KEYS[0]}=...`,"
            " and add `--secret tokens`"
        )


def variables(secrets: Sequence[str]) -> list[Obj]:
    """From NAME, or VARIABLE=NAME:KEY, which wins."""
    whole: dict[str, Obj] = {}
    single: dict[str, Obj] = {}
    for word in dict.fromkeys(secrets):
        one = re.fullmatch(r"(\w+)=([^:]+):([\w.-]+)", word)
        if not formats.is_name(one[2] if one else word):
            raise EbbError("--secret takes the name of a Secret, or VARIABLE=SECRET:KEY")
        if one:
            single[one[1]] = {"name": one[2], "key": one[3]}
        elif whole:  # a variable has one source, so the second would hide the first one's keys
            raise EbbError("--secret takes one Secret whole; name the others' keys as VARIABLE=SECRET:KEY")
        else:
            whole = {key: {"name": word, "key": key, "optional": True} for key in KEYS}
    return [{"name": name, "valueFrom": {"secretKeyRef": key}} for name, key in (whole | single).items()]
