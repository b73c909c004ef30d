"""Scores and artifacts as a table, Markdown, CSV or plain data."""

import csv
import io
import re
import shutil
import sys
from collections.abc import Iterator, Sequence

import click

from ebb.cli.terminal import GAP, Table, one_line, warn
from ebb.client.outputs import PART_FIELDS, Outputs, fields
from ebb.core.objects import Obj
from ebb.records.scores import NO_FILTER, Score, figure

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[=+\-@].*|[\d.][\d.,:/e%+ -]*|true|false", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$@!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")
_SHORT_COMMIT = 12
_WIDTH = 200  # of a table that goes to a pipe or a file

Grid = tuple[list[str], list[list[str]]]  # headings and rows


def _score_text(score: Score | None) -> str:
    if score is None:
        return "-"
    if score.value is None:
        return "n/a"
    text = figure(score.value) + ("" if score.stderr is None else f" ± {figure(score.stderr)}")
    return f"{text} ({fields(score)['items']})" if score.part else text


def gist(result: Outputs) -> str:
    """For one cell: the first score or artifact."""
    if not result.scores:
        return result.artifacts[0].location if result.artifacts else "-"
    first, more = result.scores[0], len(result.scores) - 1
    return f"{first.task} {first.metric} {_score_text(first)}".lstrip() + (f", {more} more" if more else "")


def _side_by_side(scored: Sequence[Outputs]) -> Grid:
    columns = [{score[:3]: score for score in result.scores} for result in scored]
    keys = dict.fromkeys(key for column in columns for key in column)
    rows = [[*_subject(*key), *(_score_text(column.get(key)) for column in columns)] for key in keys]
    return ["TASK", "METRIC", *(result.job for result in scored)], rows


def _job_to_a_row(scored: Sequence[Outputs]) -> Grid:
    rows = [{score[:3]: score for score in result.scores} for result in scored]
    keys = dict.fromkeys(key for row in rows for key in row)
    headings = [" ".join(_subject(*key)).removeprefix("- ") for key in keys]
    cells = ([_score_text(row.get(key)) for key in keys] for row in rows)
    return ["JOB", *headings], [[result.job, *row] for result, row in zip(scored, cells, strict=True)]


def _score_to_a_row(scored: Sequence[Outputs]) -> Grid:
    rows = [[each.job, *_subject(*score[:3]), _score_text(score)] for each in scored for score in each.scores]
    return ["JOB", "TASK", "METRIC", "SCORE"], rows


def _subject(task: str, metric: str, filter_: str) -> list[str]:
    return [task or "-", metric if filter_ == NO_FILTER else f"{metric} ({filter_})"]


def _scores(scored: Sequence[Outputs], width: int) -> Grid:
    """The first layout that fits. One with more columns than could is not built: it may be mostly gaps."""
    subjects = {score[:3] for result in scored for score in result.scores}
    for layout, columns in ((_side_by_side, len(scored)), (_job_to_a_row, len(subjects))):
        if columns * len(GAP) < width:
            headings, rows = grid = layout(scored)
            widths = (max(map(len, column)) for column in zip(headings, *rows, strict=True))
            if len(scored) == 1 or sum(widths) + len(GAP) * (len(headings) - 1) <= width:
                return grid
    return _score_to_a_row(scored)


def _grids(results: Sequence[Outputs], width: int) -> Iterator[Grid]:
    """The scores, then the artifacts."""
    if scored := [result for result in results if result.scores]:
        yield _scores(scored, width)
    made = [
        [result.job, artifact.location, artifact.run_id, artifact.commit[:_SHORT_COMMIT]]
        for result in results
        for artifact in result.artifacts
    ]
    if made:
        yield ["JOB", "ARTIFACT", "RUN ID", "COMMIT"], [[text or "-" for text in row] for row in made]


def print_tables(results: Sequence[Outputs]) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH
    for index, (headings, rows) in enumerate(_grids(results, width)):
        if index:
            click.echo()
        Table(headings).print(rows)
    for fault in filter(None, (result.fault for result in results)):
        warn(fault)


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def markdown_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(map(markdown_text, cells))} |\n" for cells in (headings, *rows))
    return head + "|---" * len(headings) + "|\n" + "".join(body)


def as_markdown(results: Sequence[Outputs]) -> str:
    return "\n".join(markdown_table(headings, rows) for headings, rows in _grids(results, _WIDTH))


def as_csv(results: Sequence[Outputs]) -> str:
    """One row for each score or artifact, with numbers in full."""
    rows: list[Obj] = []
    for result in results:
        rows += [{"job": result.job, **fields(score)} for score in result.scores]
        rows += [
            {"job": result.job, "artifact": made.location, "run_id": made.run_id, "commit": made.commit}
            for made in result.artifacts
        ]
    text = io.StringIO()
    columns = sorted(dict.fromkeys(key for row in rows for key in row), key=lambda key: key in PART_FIELDS)
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _csv_value(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _csv_value(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value)
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    text = re.sub(r";(?=[ \"]*[=+\-@])", ";'", text)
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text
