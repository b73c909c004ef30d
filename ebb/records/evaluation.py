"""One finished evaluation as a plain value, whether Ebb stored it or plain lm-eval wrote it to a folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from ebb.core.objects import Obj


class Item(NamedTuple):
    """One document of a task, under one filter. The hashes are the first hex digits of lm-eval's."""

    doc_id: int
    identity: str  # 8 digits of `doc_hash`, then 2 of `target_hash`: equal in two runs for the same question
    prompt: str  # 2 digits of `prompt_hash`, enough to see that a task's prompts changed
    scores: Mapping[str, Any]  # by metric, as logged: a number, or a list such as [loglikelihood, words]

    @property
    def document(self) -> str:
        return self.identity[:8]

    @staticmethod
    def of(sample: Obj) -> "Item":
        identity = f"{sample['doc_hash'][:8]}{sample['target_hash'][:2]}"
        scores = {metric: sample[metric] for metric in sample["metrics"]}
        return Item(int(sample["doc_id"]), identity, str(sample["prompt_hash"][:2]), scores)


Items = Mapping[tuple[str, str], Sequence[Item]]  # by task and filter


@dataclass(frozen=True)
class Evaluation:
    name: str  # as a column's heading
    results: Obj  # lm-eval's result file
    uid: str  # of this run alone, and the same whenever it is read
    finished: datetime | None = None  # with a time zone
    facts: Mapping[str, str] = field(default_factory=dict)  # for people: model, revision, job, image
    # Both are read on demand, and are empty where they were not kept. Samples can stand in for items.
    items: Callable[[], Items] = dict
    samples: Callable[[], Iterable[tuple[str, Obj]]] = tuple  # the task, and a line of its samples file
