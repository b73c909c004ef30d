"""Credentials that are written in a manifest. The history would keep them for good. They go by names."""

import re
from collections.abc import Callable
from typing import Any

from ebb.driver import logins

_WORDS = (
    "token|secret|pass(?:word|wd|phrase)|credentials?|authorization"
    "|(?:api|access|secret|private)[_-]?key(?:[_-]id)?|(?-i:_KEY|_PASS|_PWD)"
)
_OF_A_TOKENIZER = r"(?:[\w.-]{0,64}[_.-])?(?:bos|eos|eot|pad|unk|sep|mask|end|stop|prefix)[_-]token"
_NAME = rf"(?!{_OF_A_TOKENIZER})[\w.-]{{0,64}}(?:{_WORDS})"
_Q = r"""(?:\\?["'])"""
_SCHEME = "(?:bearer|basic|token) "
_NO_VALUE = rf"[$\[{{]|--|(?:true|false|none|null)\b|{_SCHEME}"
_LEADS = (
    rf"{_NAME}(?:{_Q}?=|{_Q}: ?)",
    rf"--{_NAME}(?: |{_Q},\s*)",
    r"(?:authorization|(?:x-)?api-key): ?",
    rf"name{_Q}?: ?{_Q}?{_NAME}{_Q}?,?\s*{_Q}?value{_Q}?: ?",  # a variable, in a pod patch
)
_SECRET_NAME = re.compile(_NAME, re.IGNORECASE)
_PLAIN = re.compile(r"\$\(\w+\)|true|false|none|null|", re.IGNORECASE)
_ASSIGNED = re.compile(
    rf"""((?<![\w.-])(?:{"|".join(_LEADS)}){_Q}?(?:{_SCHEME})?)(?!{_NO_VALUE})([^\s,"'\\&]+)""", re.IGNORECASE
)
_TOKEN = re.compile(r"\b(?:hf_|sk-|ghp_|github_pat_)[\w-]{20,}")
_SHORTEST = 8  # below it are stand-ins such as EMPTY, and words that other text has too


def hidden(value: Any) -> Any:
    """A copy of JSON data without them, and without logins in URLs."""
    return _replaced(logins.hidden_in(value), lambda _: "***")


def found_in(value: Any) -> set[str]:
    """To be masked in what a program prints. A path, as in GOOGLE_APPLICATION_CREDENTIALS, is none."""
    found: set[str] = set()

    def note(text: str) -> str:
        found.add(text)
        return ""

    _replaced(value, note)
    return {text for text in found if len(text) >= _SHORTEST and not text.startswith("/")}


def _replaced(value: Any, by: Callable[[str], str], name: str = "") -> Any:
    if isinstance(value, dict):
        names = {"value": value.get("name", "")}
        return {key: _replaced(item, by, str(names.get(key, key))) for key, item in value.items()}
    if isinstance(value, list):
        flags = (item if isinstance(item, str) and item.startswith("--") else "" for item in ("", *value))
        return [_replaced(item, by, flag) for item, flag in zip(value, flags, strict=False)]
    if not isinstance(value, str):
        return value
    is_flag = name.startswith("--") and value.startswith("--")
    if _SECRET_NAME.fullmatch(name) and not (is_flag or _PLAIN.fullmatch(value)):
        return by(value)
    return _TOKEN.sub(lambda match: by(match[0]), _ASSIGNED.sub(lambda match: match[1] + by(match[2]), value))
