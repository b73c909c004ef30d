"""What an evaluation adds to its run's record."""

import re
from contextlib import suppress

from ebb.core.objects import Obj, clip, dig
from ebb.driver import layout, summary
from ebb.kinds.view import View
from ebb.records import bundles, credentials, history, result_objects, scores

_NAMES = ("pretrained", "model", "model_id")  # the arguments that name a model, as lm-eval tries them


def outputs(view: View) -> Obj:
    """`scores` is None where only the whole result file has them all."""
    text = view.status.get("results", "")
    document = scores.decoded(text)
    arguments = {each.get("name"): each.get("value") for each in view.spec.get("modelArgs") or []}
    named = (arguments.get(name) for name in ("peft", "delta", *_NAMES))
    model = next(filter(None, (*named, document.get("model_name"), view.spec.get("model"))), "")
    facts: Obj = {"model": clip(credentials.hidden(_as_given(view, str(model))), 1024), "scores": []}
    facts["tasks"] = dict.fromkeys(dig(view.spec, "taskList", "taskNames", default=[]))
    if not text:
        return facts
    every = _all_scores(view, text)
    facts["scores"] = None if every is None else list(scores.scores_in(every))
    tasks = dict.fromkeys(score.task for score in facts["scores"] or ())
    versions = document if "versions" in document else scores.decoded(every or "")
    facts["tasks"] = {task: dig(versions, "versions", task) for task in (*facts["tasks"], *tasks)}
    items = view.snapshot.get(bundles.of_items(view.job, view.ledger.run, text))
    about = bundles.Bundle(items).about if items else {}
    revision = about.get("revision") or dig(document, "config", "model_sha") or None
    return facts | {"revision": revision and str(revision)[:64], "weights": about.get("weights")}


def _as_given(view: View, model: str) -> str:
    """From the path at which `ebb eval` puts a model in the pod, which tells a user nothing."""
    if found := re.fullmatch(rf"{layout.ROOT}/(?:pretrained|peft|delta)/([^/]+)(.*)", model):
        name, path = found.groups()
        volumes = dig(view.spec, "pod", "volumes", default=[])
        if any(dig(each, "persistentVolumeClaim", "claimName") == name for each in volumes):
            return f"pvc://{name}{path}"
        return name if path == "/files" else model  # an upload
    path = dig(view.spec, "offline", "storage", "s3", "path")
    return f"s3://.../{path}" if path and model == layout.HF_HOME else model  # a Secret names the bucket


def _all_scores(view: View, text: str) -> str | bytes | None:
    if summary.is_summary(text):
        index = result_objects.find(view.job, view.ledger.run, "results", view.snapshot)
        with suppress(ValueError):
            return history.unpack(dig(index, "binaryData", result_objects.SCORES_KEY, default=""))
    return None if summary.is_partial(text) else text


def earlier_status(view: View, run: int) -> Obj | None:
    with suppress(ValueError):
        return result_objects.past_status(view.job, run, view.snapshot)
    return None
