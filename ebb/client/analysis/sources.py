"""From what a user calls a run to its evaluation: a folder that plain lm-eval wrote, or a stored run."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ebb.client.cluster import Cluster
from ebb.core import apis
from ebb.core.errors import EbbError
from ebb.core.objects import Obj, dig, parse_time
from ebb.core.states import Phase
from ebb.driver import summary
from ebb.records.evaluation import Evaluation, Item
from ebb.records.scores import scores_of

if TYPE_CHECKING:
    from ebb.client.runs import Run

_DATE = r"_\d{4}-\d\d-\d\dT[\d.-]*\d"
# lm-eval calls it STEM_DATE.json where --output_path was STEM.json.
_RESULT_FILE = re.compile(rf"results(_.*)?\.json|.*{_DATE}\.json")
_SAMPLES_FILE = re.compile(rf"samples_(.+?)({_DATE})?\.jsonl")


class Evaluated(Protocol):
    def evaluation(self) -> Evaluation: ...


Source = str | os.PathLike[str] | Evaluation | Evaluated


def find(cluster: Cluster, source: Source) -> Evaluation:
    """The cluster is not touched for a folder. A training's metrics count as scores."""
    if not isinstance(source, str | os.PathLike):
        return source if isinstance(source, Evaluation) else source.evaluation()
    word = os.fspath(source)
    path = Path(os.path.expanduser(word))
    is_path = not isinstance(source, str) or word.endswith(("/", ".json")) or word.startswith((".", "~", "/"))
    is_path = is_path or ("/" in word and os.path.exists(word))  # a job can be KIND/NAME
    try:
        files = [path] if is_path and path.is_file() else _result_files(path) if word else []
        if len(files) == 1:
            return _read(word.rstrip("/") or word, files[0])
    except OSError as error:
        raise EbbError(f"cannot read {word}: {error.strerror}") from None
    if files:
        listed = "".join(f"\n  {file}" for file in files[:10]) + "\n  ..." * (len(files) > 10)
        raise EbbError(f"{word} holds {len(files)} of lm-eval's result files. Name one:{listed}")
    if is_path:
        raise EbbError(
            f"{word} holds no result file of lm-eval" if path.exists() else f"{word} does not exist"
        )
    try:
        cluster.client  # noqa: B018
    except EbbError as error:
        raise EbbError(f"{word} is no folder of results, and there is no cluster to ask: {error}") from None
    from ebb.client import runs

    return of_run(runs.find(cluster, word))


def of_run(run: "Run") -> Evaluation:
    return run.evaluation() if run.job.ref.api == apis.LMEVALJOB else _of_training(run)


def _of_training(run: "Run") -> Evaluation:
    facts = run.facts
    if facts.get("state") != Phase.SUCCEEDED:
        raise run.lack("results")
    results = {
        "": {f"{metric},{filter_}": value for _, metric, filter_, value, *_ in facts.get("scores") or ()}
    }
    shown = {"job": run.job.title, "ref": facts["ref"]}
    shown["artifact"] = ", ".join(each["location"] for each in facts.get("artifacts", ()))
    began, ended = parse_time(facts.get("started") or facts["ended"]), parse_time(facts["ended"])
    document = {"results": results, "date": began.timestamp()}
    return Evaluation(run.name, document, facts["ref"], ended, {k: v for k, v in shown.items() if v})


def _result_files(folder: Path) -> list[Path]:
    """lm-eval puts them in a folder named after the model, and Ebb's outputs are one level deeper."""
    found = (file for pattern in ("*.json", "*/*.json", "*/*/*.json") for file in folder.glob(pattern))
    shown = (file for file in found if not any(p.startswith(".") for p in file.relative_to(folder).parts))
    return sorted(file for file in shown if _RESULT_FILE.fullmatch(file.name))


def _read(name: str, file: Path) -> Evaluation:
    try:
        results = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise EbbError(f"{file} is not JSON: {error}") from None
    if not isinstance(results, dict) or not any(scores_of(results)):
        raise EbbError(f"{file} has no scores, so it is no result file of lm-eval 0.4 or later")
    if any(dig(results, summary.MARK, key) for key in ("omitted_tasks", "omitted_counts")):
        raise EbbError(f"{file} has only a part of the results; `ebb results --raw` gives them all")
    # Not `model_args`, which can hold a key.
    model = results.get("model_name") or dig(results, "config", "model")
    revision = dig(results, "config", "model_sha") or dig(results, "config", "model_revision")
    facts = {"model": model, "revision": revision, "lm-eval": results.get("lm_eval_version")}
    return Evaluation(
        name,
        results,
        uid=hashlib.sha256(json.dumps(results).encode()).hexdigest()[:32],
        finished=_finished(results),
        facts={label: str(value) for label, value in facts.items() if value},
        samples=partial(_samples, file, results),
    )


def _finished(results: Obj) -> datetime | None:
    try:
        seconds = float(results["date"]) + float(results.get("total_evaluation_time_seconds", 0))
        return datetime.fromtimestamp(seconds, UTC)
    except (KeyError, ValueError, TypeError, OverflowError, OSError):
        return None


def _samples(result_file: Path, results: Obj) -> Iterator[tuple[str, Obj]]:
    """Those with the result file's date. A renamed file takes its folder's, if they are of one run."""
    named = [
        match for name in sorted(os.listdir(result_file.parent)) if (match := _SAMPLES_FILE.fullmatch(name))
    ]
    date = re.search(_DATE, result_file.name)
    if date:
        named = [match for match in named if match[2] == date[0]]
    elif len({match[2] for match in named}) > 1 or len(_result_files(result_file.parent)) > 1:
        return
    scores = list(scores_of(results))
    for match in named:
        if own := [score for score in scores if score.task == match[1]]:
            for sample in _lines(result_file.with_name(match[0])):
                # Earlier releases name neither. With several filters their lines cannot be told apart.
                sample.setdefault("metrics", [score.metric for score in own if score.metric in sample])
                if "filter" in sample or len({score.filter for score in own}) == 1:
                    yield match[1], {"filter": own[0].filter} | sample


def _lines(file: Path) -> Iterator[Obj]:
    number = 0
    try:
        with file.open("rb") as lines:
            for line in lines:
                number += 1
                if line.strip():
                    sample = json.loads(line)
                    Item.of({"metrics": []} | sample)  # raises for a line of another shape
                    yield sample
    except OSError as error:
        raise EbbError(f"cannot read {file}: {error.strerror}") from None
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise EbbError(f"{file}, line {number}, is no sample of lm-eval: {cause}") from None
