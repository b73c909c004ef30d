"""Progress bars and the last lines, from the raw bytes that a program writes to stderr."""

from __future__ import annotations

import collections
import re

MAX_BARS = 10
MAX_LINES = 40
UNTITLED = "progress"
LINE_LIMIT = 2048  # bytes kept of a line; a bar is far shorter

_BREAK = re.compile(rb"[\r\n]")
_ESCAPE = re.compile(r"\x1b\[[0-9;?]{0,20}[A-Za-z]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_PERCENT = re.compile(r"(?:^|(?<=\s))([0-9]{1,3})%(?=[|\s])")
_AMOUNT = r"[0-9.]{1,20}[kMGTPEZY]?"
_TIME = r"\?|[0-9]{1,9}:[0-9]{2}(?::[0-9]{2})?"
_COUNTERS = re.compile(rf"[ |]({_AMOUNT}/{_AMOUNT}) \[({_TIME})<({_TIME})[,\]]")


def parse_bar(line: str) -> dict[str, str] | None:
    """A bar as tqdm draws it: `title:  50%|##   | 5/10 [00:03<00:03,  1.50it/s]`."""
    counters = _COUNTERS.search(line)
    percents = list(_PERCENT.finditer(line, 0, counters.start() + 1)) if counters else []
    if not counters or not percents:
        return None
    percent = percents[-1]  # a title may hold one too
    count, elapsed, remaining = counters.groups()
    title = line[: percent.start()].strip().rstrip(":").strip()
    return {
        "message": title[:200] or UNTITLED,
        "percent": f"{percent[1]}%",
        "elapsedTime": _with_hours(elapsed),
        "remainingTimeEstimate": _with_hours(remaining),
        "count": count,
    }


def _with_hours(time: str) -> str:
    return f"0:{time}" if time.count(":") == 1 else time


class Progress:
    """Its memory is bounded whatever it is fed, and how the bytes are cut into chunks makes no difference."""

    def __init__(self) -> None:
        self._bars: list[dict[str, str]] = []
        self._lines: collections.deque[str] = collections.deque(maxlen=MAX_LINES)
        self.logged_errors: collections.deque[str] = collections.deque(maxlen=MAX_LINES)
        self._open = b""  # the line that has not ended yet

    def feed(self, data: bytes) -> None:
        *ended, rest = _BREAK.split(data)
        for piece in ended:
            line = plain(self._open + piece[:LINE_LIMIT])
            self._open = b""
            if bar := parse_bar(line):
                self._bars = _with_bar(self._bars, bar)
            elif line.strip():
                self._lines.append(line)
                if "ERROR" in line:
                    self.logged_errors.append(line)
        self._open = (self._open + rest)[:LINE_LIMIT]

    # tqdm ends a bar only as it draws the next, so the open line counts too.

    def bars(self) -> list[dict[str, str]]:
        bar = parse_bar(plain(self._open))
        return _with_bar(self._bars, bar) if bar else self._bars

    def last_lines(self) -> list[str]:
        line = plain(self._open)
        return [*self._lines, line] if line.strip() and not parse_bar(line) else list(self._lines)


def plain(line: bytes) -> str:
    return _CONTROL.sub("", _ESCAPE.sub("", line[:LINE_LIMIT].decode(errors="replace"))).rstrip()


def _with_bar(bars: list[dict[str, str]], bar: dict[str, str]) -> list[dict[str, str]]:
    earlier = bars[:-1] if bars and bars[-1]["message"] == bar["message"] else bars
    return [*earlier, bar][-MAX_BARS:]
