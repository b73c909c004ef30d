from typing import TYPE_CHECKING

import click

from ebb.cli import exits, terminal
from ebb.cli.options import namespace_options, output_option
from ebb.cli.scores.formats import markdown_table, markdown_text
from ebb.cli.terminal import Cell, Table, one_line
from ebb.client.analysis import extra
from ebb.client.cluster import Cluster

if TYPE_CHECKING:
    from ebb.client.analysis.comparison import Comparison

_COLOURS = {"worse": "red", "better": "green", "tolerated": "yellow"}
# A pull request's comment holds 65,536 characters.
_ROWS_IN_MARKDOWN, _FLIPS_IN_MARKDOWN = 150, 100


def _tolerances(
    _context: click.Context, _option: click.Parameter, words: tuple[str, ...]
) -> dict[str, float]:
    """The one for all metrics comes first, so that those with a name win."""
    found = {}
    for word in sorted(words, key=lambda word: "=" in word):
        name, _, amount = word.rpartition("=")
        if (name or "*") in found:
            raise click.BadParameter(f"there are two for {name or 'all metrics'}")
        try:
            found[name or "*"] = float(amount)
        except ValueError:
            raise click.BadParameter(f"expected a number such as 0.01, or NAME=0.01, not {word!r}") from None
    return found


@click.command()
@click.argument("base")
@click.argument("new", nargs=-1, required=True)
@click.option("--gate", is_flag=True, help="Exit with 4 if a metric is worse, missing or cannot be tested.")
@click.option(
    "--tolerance",
    multiple=True,
    callback=_tolerances,
    metavar="[NAME=]X",
    help="The loss that passes, in the metric's unit. By default 0.",
)
@click.option("--ignore", multiple=True, metavar="NAME", help="Leave a TASK, METRIC or TASK/METRIC out.")
@click.option(
    "--allow",
    multiple=True,
    type=click.Choice(["version", "shots", "prompt", "items"]),
    help="Judge runs that differ in this.",
)
@click.option("--items", is_flag=True, help="Show the questions that flipped.")
@output_option("json", "yaml", "markdown")
@namespace_options
def command(
    cluster: Cluster,
    base: str,
    new: tuple[str, ...],
    gate: bool,
    tolerance: dict[str, float],
    ignore: tuple[str, ...],
    allow: tuple[str, ...],
    items: bool,
    output: str | None,
) -> None:
    """Print how each NEW run differs from BASE, with 95% intervals and p-values.

    A run is NAME, NAME@N, a ref from `ebb history`, or a folder that lm-eval wrote. Folders need no cluster.
    """
    with extra("compare"):
        from ebb.client.analysis.comparison import compare

    comparison = compare(base, *new, tolerance=tolerance, ignore=ignore, allow=allow, cluster=cluster)
    first, *others = (each.run for each in comparison.runs)
    for run in others:
        if run.uid == first.uid:
            terminal.warn(f"{run.name} is the same run as the base")
    title = f"{', '.join(run.name for run in others)} against {first.name}"
    answer = ("Gate passed." if comparison.passed else "Gate failed.") if gate else ""
    if output == "markdown":
        click.echo(_as_markdown(comparison, title, answer, items), nl=False)
    elif output:
        flips = (
            {"items": [f._asdict() for f in comparison.flips(row)]} if items else {} for row in comparison
        )
        terminal.print_data([a | b for a, b in zip(comparison.as_data(), flips, strict=True)], output)
        if gate:
            terminal.note(" ".join([answer, *comparison.conclusion]))
    else:
        print_table(comparison, title, answer, items)
    if gate and not comparison.passed:
        _advise(comparison)
        raise click.exceptions.Exit(exits.GATE_FAILED)


def _advise(comparison: "Comparison") -> None:
    unjudged = [row for row in comparison if row.verdict.fails and row.verdict != "worse"]
    kinds = sorted(
        {each.kind for row in unjudged if row.verdict == "not comparable" for each in row.mismatches}
    )
    if kinds:
        terminal.note(f"If the runs are meant to differ in this, add `--allow {' --allow '.join(kinds)}`.")
    elif unjudged:
        terminal.note("`--ignore NAME` leaves a task or a metric out of the gate.")


def print_table(comparison: "Comparison", title: str, answer: str = "", items: bool = False) -> None:
    terminal.say(one_line(title))
    headings, rows = comparison.grid()
    Table(headings).print(
        [
            Cell(text, _COLOURS.get(text, "red" * row.verdict.fails)) if text is row.verdict else text
            for text in line
        ]
        for row, line in zip(comparison, rows, strict=True)
    )
    if items:
        click.echo()
        headings, rows = _flips(comparison)
        Table(headings).print(rows) if rows else terminal.say(_no_flips(comparison))
    click.echo()
    if answer:
        click.echo(terminal.paint(answer, "green" if comparison.passed else "red", bold=True))
    for sentence in comparison.conclusion:
        terminal.say(one_line(sentence))


def _as_markdown(comparison: "Comparison", title: str, answer: str, items: bool) -> str:
    """The answer comes first, for whoever reads only the start of a comment."""
    parts = [f"### {f'{answer[:-1]}: ' if answer else ''}{markdown_text(title)}\n"]
    parts += [f"{markdown_text(sentence)}\n" for sentence in comparison.conclusion]
    headings, rows = comparison.grid()
    kept = sorted(range(len(rows)), key=lambda at: not comparison[at].verdict.fails)[:_ROWS_IN_MARKDOWN]
    parts.append(markdown_table(headings, [rows[at] for at in sorted(kept)]))
    if len(kept) < len(rows):
        parts.append(f"These are {len(kept)} of {len(rows)} scores.\n")
    headings, rows = _flips(comparison) if items else ([], [])
    if rows:
        shown = sorted(rows, key=lambda cells: cells[2] != "lost")[:_FLIPS_IN_MARKDOWN]
        count = f"{len(shown)} of {len(rows)}" if len(shown) < len(rows) else len(rows)
        table = markdown_table(headings, shown)
        parts.append(f"<details><summary>Items that flipped: {count}</summary>\n\n{table}\n</details>\n")
    elif items:
        parts.append(f"{_no_flips(comparison)}\n")
    return "\n".join(parts)


def _flips(comparison: "Comparison") -> tuple[list[str], list[list[str]]]:
    def start(text: str) -> str:
        text = one_line(text)
        return text if len(text) <= 30 else f"{text[:27]}..."

    def end(prompt: str) -> str:
        """Few-shot examples come before the question."""
        prompt = one_line(prompt)
        return prompt if len(prompt) <= 80 else f"...{prompt[-77:]}"

    rows = [
        [comparison.name(row), str(flip.doc_id), flip.change, end(flip.prompt), *map(start, flip[3:])]
        for row in comparison
        for flip in comparison.flips(row)
    ]
    if any(any(cells[3:]) for cells in rows):
        return ["SCORE", "ITEM", "CHANGE", "QUESTION", "EXPECTED", "BASE", "NEW"], rows
    if rows:
        terminal.note("The questions themselves are only in samples, which these runs did not log.")
    return ["SCORE", "ITEM", "CHANGE"], [cells[:3] for cells in rows]


def _no_flips(comparison: "Comparison") -> str:
    if any(row.lost is not None for row in comparison):
        return "No item flipped."
    return "No right-or-wrong score could be paired, so there are no items to show."
