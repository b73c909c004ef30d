"""Scores and artifacts as a table, Markdown, CSV or plain data."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import click

from ebb.cli.terminal import Table, one_line, warn
from ebb.client.outputs import NO_FILTER, PART_FIELDS, Outputs, Score, fields
from ebb.core.objects import Obj
from ebb.records.scores import figure

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[=+\-@].*|[\d.][\d.,:/e%+ -]*|true|false", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$@!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")
_SHORT_COMMIT = 12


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


def _grids(results: Sequence[Outputs]) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Headings and rows: the scores with a column for each job, then the artifacts."""
    scored = [result for result in results if result.scores]
    if scored:
        columns = [{score[:3]: score for score in result.scores} for result in scored]
        rows = []
        for key in dict.fromkeys(key for column in columns for key in column):
            task, metric, filter_ = key
            name = metric if filter_ == NO_FILTER else f"{metric} ({filter_})"
            rows.append([task or "-", name, *(_score_text(column.get(key)) for column in columns)])
        yield ["TASK", "METRIC", *(result.job for result in scored)], rows
    made = [
        [result.job, artifact.location, artifact.run_id, artifact.commit[:_SHORT_COMMIT]]
        for result in results
        for artifact in result.artifacts
    ]
    if made:
        yield ["JOB", "ARTIFACT", "RUN ID", "COMMIT"], [[text or "-" for text in row] for row in made]


def print_tables(results: Sequence[Outputs]) -> None:
    for index, (headings, rows) in enumerate(_grids(results)):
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
    return "\n".join(markdown_table(headings, rows) for headings, rows in _grids(results))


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
