"""The progress of copies, on standard error."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rich import filesize, progress
from rich.console import Console

from ebb.cli import terminal
from ebb.client.copying import OnProgress, Transfer


@contextmanager
def shown() -> Iterator[OnProgress]:
    """A bar on a terminal, and a line now and then elsewhere. Any signal to stop counts as Ctrl-C."""
    console = Console(stderr=True, highlight=False, markup=False, emoji=False)
    title = progress.TextColumn("{task.description}", markup=False)
    figures = (progress.DownloadColumn(), progress.TransferSpeedColumn(), progress.TimeRemainingColumn())
    bar = progress.Progress(title, progress.BarColumn(24), *figures, console=console, transient=True)
    task, last, then = bar.add_task(""), ("", -1), time.monotonic()

    def show(transfer: Transfer) -> None:
        nonlocal last, then
        text, done, total = terminal.one_line(transfer.title), transfer.done, transfer.total
        step = (text, 10 * done // total if total else 10)
        if console.is_interactive:
            if text != last[0]:
                bar.reset(task, description=text, total=total)
            bar.update(task, completed=done)
            (bar.start if done < total else bar.live.stop)()
        is_due = not console.is_interactive and (text != last[0] or time.monotonic() - then >= terminal.PAUSE)
        if step != last and not transfer.is_local and (done == total or is_due):
            then = time.monotonic()
            terminal.note(f"{text}: {step[1] * 10}% of {filesize.decimal(total)}")
        last = step

    with ExitStack() as stack:
        stack.callback(bar.live.stop)
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:  # not under nohup
                stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield show
