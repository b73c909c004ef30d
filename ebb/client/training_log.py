"""How far a training has got, from what tqdm and the Hugging Face Trainer print."""

import re
from typing import NamedTuple

from ebb.client.jobs import Progress
from ebb.driver.progress import UNTITLED, parse_bar, plain

_UP = b"\x1b[A"  # follows a bar once for each bar above it
_NUMBER = r"-?(?:\d+\.?\d*(?:e[-+]?\d+)?|nan|inf)\b"
# Transformers 5 quotes its numbers, and earlier releases do not.
_TRAINER_FIELD = re.compile(rf"""['"](loss|epoch|train_runtime)['"]: ['"]?({_NUMBER})""", re.ASCII)
_BAR_LOSS = re.compile(
    rf"(?<![\w/])(?<!val )(?<!test )(?:train[_/])?loss(?:_step)?[:=] ?({_NUMBER})", re.ASCII | re.IGNORECASE
)
_EVALUATING = re.compile(r"\b(?:eval|valid|val\b|test|sanity)", re.IGNORECASE)


class _Bar(NamedTuple):
    progress: Progress
    depth: int
    elapsed: str  # padded, so that it compares

    @property
    def is_evaluation(self) -> bool:
        return bool(_EVALUATING.search(self.progress.title))

    @property
    def total(self) -> str:
        return self.progress.steps.partition("/")[2]


class TrainingLog:
    """Takes one container's output in pieces, which may overlap or leave gaps."""

    def __init__(self) -> None:
        self._bar: _Bar | None = None
        self._inner: tuple[str, str] | None = None  # the title and total of the last bar, if it was nested
        self._loss = self._epoch = ""

    @property
    def progress(self) -> Progress | None:
        if self._bar:
            return self._bar.progress._replace(loss=self._loss)
        return Progress(None, f"epoch {self._epoch}", loss=self._loss) if self._epoch else None

    def feed(self, data: bytes) -> None:
        for raw in data.splitlines(keepends=True):
            line = plain(raw)
            if not (raw.endswith((b"\r", b"\n")) or line.endswith("]")):
                continue  # the runtime cuts a long line anywhere, even in a number
            if found := parse_bar(line):
                found["message"] = "" if found["message"] == UNTITLED else found["message"]
                self._take_bar(_Bar(Progress.of(found), raw.count(_UP), found["elapsedTime"].zfill(16)), line)
            self._take_fields(dict(_TRAINER_FIELD.findall(line)))

    def _take_bar(self, bar: _Bar, line: str) -> None:
        if not bar.is_evaluation and (loss := _BAR_LOSS.search(line)):
            self._loss = _short(loss[1])
        name = bar.progress.title, bar.total
        is_closing = not bar.depth and name == self._inner  # tqdm draws a bar's last state on the top line
        is_inside = is_closing or (self._bar and self._is_inside(bar, self._bar))
        self._inner = name if is_inside and bar.depth else None
        if not is_inside:
            self._bar = bar

    def _is_inside(self, bar: _Bar, main: _Bar) -> bool:
        if bar.is_evaluation != main.is_evaluation:
            return bar.is_evaluation
        is_open = main.progress.percent != 100 or bool(self._epoch)  # the Trainer evaluates at 100% too
        # Under TQDM_POSITION all bars have one depth. The outer one is then that which has run for longer.
        is_younger = bar.total != main.total and bar.elapsed <= main.elapsed
        return is_open and (bar.depth > main.depth or (bar.depth == main.depth > 0 and is_younger))

    def _take_fields(self, fields: dict[str, str]) -> None:
        if "train_runtime" in fields:
            self._epoch = ""
        elif "epoch" in fields:
            self._epoch = _short(fields["epoch"])
            self._loss = _short(fields["loss"]) if "loss" in fields else self._loss
            if self._bar and self._bar.progress.title and self._bar.progress.percent == 100:
                self._bar = None  # it was for loading. The training's own has not reached the log yet


def _short(number: str) -> str:
    return f"{float(number):.4g}"
