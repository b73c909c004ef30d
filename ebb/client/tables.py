"""Tables for a Python prompt and for a notebook."""

from collections.abc import Sequence
from html import escape

Lines = Sequence[Sequence[str]]


def as_text(headings: Sequence[str], rows: Lines, notes: Sequence[str] = ()) -> str:
    def printable(cell: str) -> str:
        return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in " ".join(cell.split()))

    cells = [list(map(printable, row)) for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    return "\n".join([*lines, "", *map(printable, notes)] if notes else lines)


def as_html(headings: Sequence[str], rows: Lines, notes: Sequence[str] = ()) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)

    body = "".join(f"<tr>{line('td', cells)}</tr>" for cells in rows)
    table = f"<table><thead><tr>{line('th', headings)}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}{line("p", notes)}</div>'
