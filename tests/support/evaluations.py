"""Evaluations with chosen scores, and two folders that real lm-eval wrote."""

import hashlib
import json
import math
import statistics
from pathlib import Path

from ebb.records.evaluation import Evaluation, Item

FOLDERS = Path(__file__).parents[1] / "samples" / "lm-eval"
GPT2, DISTILGPT2 = FOLDERS / "gpt2", FOLDERS / "distilgpt2"
DATE = "2026-01-02T03-04-05.678901"


def sample(task, number, metric, value, prompt=None, answer="an answer"):
    prompt = prompt or f"Question {number} of {task}?"
    hashed = {"doc_hash": f"{task} {number}", "prompt_hash": prompt, "target_hash": "yes"}
    return {
        "doc_id": number,
        "doc": {},
        "target": "yes",
        "arguments": {"gen_args_0": {"arg_0": prompt, "arg_1": {"until": ["\n"]}}},
        "filtered_resps": [answer],
        "filter": "none",
        "metrics": [metric],
        metric: value,
    } | {key: hashlib.sha256(text.encode(errors="replace")).hexdigest() for key, text in hashed.items()}


def files(tasks, metric="acc", higher=True):
    """The result file and the samples by task, from each task's list of scores."""
    results = {"results": {}, "n-samples": {}, "versions": {}, "n-shot": {}, "higher_is_better": {}}
    for task, scores in tasks.items():
        error = statistics.stdev(scores) / math.sqrt(len(scores)) if len(scores) > 1 else "N/A"
        results["results"][task] = {
            f"{metric},none": sum(scores) / len(scores),
            f"{metric}_stderr,none": error,
        }
        results["n-samples"][task] = {"original": len(scores), "effective": len(scores)}
        results["versions"][task], results["n-shot"][task] = 1.0, 0
        results["higher_is_better"][task] = {metric: higher}
    samples = {t: [sample(t, n, metric, score) for n, score in enumerate(each)] for t, each in tasks.items()}
    return results, samples


def evaluation(results, samples=None, name="run"):
    lines = [(task, line) for task, each in (samples or {}).items() for line in each]
    items = {(task, "none"): [Item.of(line) for line in each] for task, each in (samples or {}).items()}
    return Evaluation(name, results, str(id(results)), items=lambda: items, samples=lambda: lines)


def scored(scores, **options):
    """With one task, t, or with a dictionary of them."""
    return evaluation(*files(scores if isinstance(scores, dict) else {"t": scores}, **options))


def folder(path, results, samples=None, date=DATE):
    (path / "model").mkdir(parents=True, exist_ok=True)
    (path / "model" / f"results_{date}.json").write_text(json.dumps(results))
    for task, lines in (samples or {}).items():
        text = "".join(json.dumps(line) + "\n" for line in lines)
        (path / "model" / f"samples_{task}_{date}.jsonl").write_text(text)
    return path


def flipping(lost, gained, right=0, wrong=0):
    """The scores of a base and of a new run."""
    same = [1] * right + [0] * wrong
    return [1] * lost + [0] * gained + same, [0] * lost + [1] * gained + same
