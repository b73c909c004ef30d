"""Output for people. Whatever came from a cluster or a file passes through `safe` on its way out."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import click
from rich.cells import cell_len

from ebb.core.states import Phase

COLOURS = {
    Phase.NEW: "white",
    Phase.WAITING: "yellow",
    Phase.QUEUED: "yellow",
    Phase.SUSPENDED: "magenta",
    Phase.STARTING: "cyan",
    Phase.RUNNING: "cyan",
    Phase.SUCCEEDED: "green",
    Phase.FAILED: "red",
    Phase.CANCELLED: "magenta",
}
GAP = "   "  # between columns
PAUSE = 30  # seconds between lines that only tell of progress, where there is no terminal

_STYLING = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# Control characters but tab and newline, marks that reorder text, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """Text that cannot control a terminal. ANSI codes are removed; other control characters are shown."""
    text = _STYLING.sub("", text.replace("\r\n", "\n"))
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return " ".join(safe(text).split())


def paint(text: str, colour: str = "", bold: bool = False) -> str:
    """click.echo takes the colour off again in a pipe."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not (colour or bold):
        return text
    return click.style(text, fg=colour or None, bold=bold or None)


def say(text: str) -> None:
    click.echo(safe(text))


def note(text: str) -> None:
    """To standard error, which keeps it out of a pipe."""
    click.echo(safe(text), err=True)


def warn(text: str) -> None:
    click.echo(f"{paint('Warning:', 'yellow')} {safe(text)}", err=True)


def print_data(data: object, output: str) -> None:
    if output == "json":
        click.echo(json.dumps(data, indent=2))
    else:
        from ebb.manifests import dump

        click.echo(dump([data]), nl=False)


class Cell(NamedTuple):
    text: str
    colour: str = ""
    bold: bool = False


class Table:
    """Columns as kubectl prints them. They only ever widen, so that rows can be added during a watch."""

    def __init__(self, headings: Sequence[str], reserved: Mapping[str, int] | None = None) -> None:
        self._headings = [[Cell(heading, bold=True) for heading in headings]]
        self._widths = [(reserved or {}).get(heading, 0) for heading in headings]

    def print(self, rows: Iterable[Sequence[Cell | str]]) -> None:
        cells = ([Cell(value) if isinstance(value, str) else value for value in row] for row in rows)
        shown = cache(_shown)  # most cells repeat
        lines = [list(map(shown, row)) for row in (*self._headings, *cells)]
        self._headings = []
        for index, column in enumerate(zip(*lines, strict=True)):
            self._widths[index] = max(self._widths[index], *(length for _, length in column))
        padded = (
            (text + " " * (width - length) for (text, length), width in zip(line, self._widths, strict=True))
            for line in lines
        )
        click.echo("".join(f"{GAP.join(line).rstrip()}\n" for line in padded), nl=False)


def _shown(cell: Cell) -> tuple[str, int]:
    """With the number of columns that it takes."""
    text = one_line(cell.text)
    return text and paint(text, cell.colour, cell.bold), cell_len(text)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
