"""YAML that kubectl reads back as it was meant."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import yaml

from ebb.manifests import scalars


class _Representer(yaml.representer.SafeRepresenter):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(representer: _Representer, text: str) -> yaml.ScalarNode:
    needs_quotes = any(separator in text for separator in "\x85\u2028\u2029") or not scalars.stays_text(text)
    style = '"' if needs_quotes else "|" if "\n" in text else None
    return representer.represent_scalar("tag:yaml.org,2002:str", text, style)


_Representer.add_representer(str, _text)


def dump(documents: Iterable[object]) -> str:
    """PyYAML alone would leave `y`, `1e3` and `08` unquoted, which kubectl does not take for text."""
    return "---\n".join(map(_document, documents))


def _document(data: object) -> str:
    node = _Representer(sort_keys=False).represent_data(data)
    write = partial(yaml.serialize, node, allow_unicode=True, width=2**30)
    with suppress(UnicodeEncodeError):  # half of a surrogate pair
        if "\\U" not in (text := str(write(Dumper=yaml.CSafeDumper))):
            return text
    return str(write(Dumper=yaml.SafeDumper))  # many times slower, but it leaves emoji readable
