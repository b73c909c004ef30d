"""Progress: bars on a terminal, and anywhere else a line for each new state or trouble."""

import time
from collections.abc import Sequence
from datetime import timedelta

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from ebb.cli import terminal
from ebb.client.durations import brief
from ebb.client.following import Followed
from ebb.client.jobs import Progress
from ebb.core import apis, objects
from ebb.core.states import JobState, Phase

_MARKS = {Phase.SUCCEEDED: "✔", Phase.FAILED: "✘", Phase.CANCELLED: "■", Phase.SUSPENDED: "‖"}


class Display:
    """Both kinds write to standard error, which leaves standard output to the outcome."""

    is_live = False

    def __init__(self) -> None:
        self._shown: dict[str, tuple[object, str, float]] = {}

    def close(self) -> None:
        pass

    def show(self, followed: Sequence[Followed]) -> None:
        for entry in followed:
            title, (state, progress) = entry.job.title, entry.status()
            # The outcome follows on standard output, which may go to the same log.
            message = "waiting for the other jobs" if state.phase.is_final else _short(state.message)
            words = (f"{title}: {state.phase}", _figures(progress), message, state.remedy)
            line, now = "  ".join(filter(None, words)), time.monotonic()
            is_routine = state.phase in (Phase.NEW, Phase.STARTING, Phase.RUNNING) and not state.trouble
            # An evaluation has many bars, most of them brief.
            stage = _stage(progress) if progress and entry.job.ref.api != apis.LMEVALJOB else None
            news = (state.phase, stage) if is_routine else line
            last_news, last_line, then = self._shown.setdefault(title, ((Phase.NEW, None), "", now))
            if line != last_line and (news != last_news or now - then >= terminal.PAUSE):
                self._shown[title] = news, line, now
                terminal.note(line)


class LiveDisplay(Display):
    is_live = True

    def __init__(self, console: Console) -> None:
        self._live = Live(console=console, refresh_per_second=8, transient=True)
        self._spinner = Spinner("line" if console.options.ascii_only else "dots", style="cyan")
        self._started = time.monotonic()
        self._live.start()

    def close(self) -> None:
        self._live.stop()

    def show(self, followed: Sequence[Followed]) -> None:
        width = max(len(entry.job.title) for entry in followed)
        rows = [(entry.job.title.ljust(width), *entry.status()) for entry in followed]
        elapsed = brief(timedelta(seconds=time.monotonic() - self._started))
        footer = Text(f"  {elapsed} · Ctrl-C detaches", "dim")
        # Where the screen is too short for all, what has ended is what scrolls off.
        if 2 * len(rows) >= self._live.console.height:
            rows.sort(key=lambda row: (row[1].phase.is_final, not row[1].phase.is_underway))
        self._live.update(Group(*(part for row in rows for part in self._parts(*row)), footer))

    def _parts(self, title: str, state: JobState, progress: Progress | None) -> list[RenderableType]:
        colour = "yellow" if state.trouble and not state.phase.is_final else terminal.COLOURS[state.phase]
        mark = Text(_MARKS[state.phase], colour) if state.phase in _MARKS else self._spinner
        cells: list[RenderableType] = [mark, Text(title, "bold"), Text(state.phase, colour)]
        if progress:
            is_open = progress.percent is None
            bar = ProgressBar(
                100, progress.percent or 0, 24, pulse=is_open, complete_style="cyan", finished_style="green"
            )
            cells += [bar, Text(_figures(progress), no_wrap=True, overflow="ellipsis")]
        line = Table.grid(padding=(0, 1))
        line.add_row(*cells)
        message = "" if state.phase is Phase.SUCCEEDED else _short(state.message)
        below = [Text(message, "yellow" if state.trouble else "dim"), Text(terminal.safe(state.remedy))]
        return [line, *(Padding(text, (0, 0, 0, 2), expand=False) for text in below if text)]


def for_stderr() -> Display:
    console = Console(stderr=True, highlight=False, markup=False, emoji=False)
    return LiveDisplay(console) if console.is_terminal and not console.is_dumb_terminal else Display()


def _short(message: str) -> str:
    return objects.clip(terminal.one_line(message), 400)


def _stage(progress: Progress) -> object:
    """A pipe gets a line for each tenth, or for each epoch."""
    return progress.steps.partition(".")[0] if progress.percent is None else progress.percent // 10


def _figures(progress: Progress | None) -> str:
    if progress is None:
        return ""
    percent = "" if progress.percent is None else f"{progress.percent}%"
    left, loss = (
        progress.remaining and f"{progress.remaining} left",
        progress.loss and f"loss {progress.loss}",
    )
    return terminal.one_line(" ".join((percent, progress.steps, left, loss)))


def in_cell(progress: Progress) -> str:
    """For a table. The title tells a download from the training."""
    if progress.percent is None:
        return _figures(progress)
    bar = ("#" * (progress.percent // 10)).ljust(10, "-")[:10]
    detail = f"loss {progress.loss}" if progress.loss else terminal.one_line(progress.title)[:14]
    return f"[{bar}] {progress.percent}% {detail}"
