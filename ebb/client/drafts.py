"""What a user asks to have evaluated, and the job that is being made of it."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pydantic

from ebb.client.jobs import Job
from ebb.client.uploads import Upload
from ebb.core import objects, well_known
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.kinds.lmevaljob import values
from ebb.kinds.lmevaljob.model import Argument
from ebb.lifecycle import specs

Arguments = str | Mapping[str, Any]  # name=value,... or JSON, as lm-eval takes them, or a mapping


@pydantic.with_config(coerce_numbers_to_str=True)
@dataclass(frozen=True, kw_only=True)
class Options:
    """Those that lm-eval has keep its names."""

    tasks: str | Sequence[str]
    tasks_dir: str | os.PathLike[str] | None = None
    model_type: str | None = None  # lm-eval's --model
    model_args: Arguments = ""
    gen_kwargs: Arguments = ""
    num_fewshot: int | None = None
    limit: int | float | str | None = None
    batch_size: int | str | None = None
    system_instruction: str | None = None
    apply_chat_template: bool | str = False
    log_samples: bool = False
    trust_remote_code: bool = False
    confirm_run_unsafe_code: bool = False
    args: Sequence[str] = ()  # more words for lm-eval
    name: str | None = None
    gpus: int = 0
    memory: str | None = None
    shards: int = 1
    queue: str | None = None
    image: str | None = None
    secrets: Sequence[str] = ()  # NAME, or VARIABLE=NAME:KEY
    env: Mapping[str, str] = field(default_factory=dict)
    offline: bool = False
    storage_class: str | None = None
    rerun: bool = False  # even if nothing has changed

    @staticmethod
    def checked(given: Mapping[str, Any]) -> "Options":
        """From a caller's keywords. None stands for the default, as in lm-eval's own functions."""
        try:
            chosen = {name: value for name, value in given.items() if value is not None}
            return pydantic.TypeAdapter(Options).validate_python(chosen)
        except pydantic.ValidationError as error:  # its own text has the values, which may be tokens
            faults = {str(each["loc"][0]): each["msg"] for each in reversed(error.errors())}
            raise EbbError("; ".join(f"{name}: {fault}" for name, fault in faults.items())) from None


@dataclass
class Draft:
    """One model's job, and what it rests on."""

    model: str  # as it was given
    job: Obj
    support: list[Obj] = field(default_factory=list)  # objects to apply with it
    uploads: list[Upload] = field(default_factory=list)  # those that need a claim
    claims: list[str] = field(default_factory=list)  # the user's own
    downloads: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)  # why it needs allowCodeExecution
    unknown: list[str] = field(default_factory=list)  # why an earlier run of this spec does not count

    @property
    def name(self) -> str:
        return objects.name(self.job)

    def mount(self, source: Obj, path: str, **options: str) -> None:
        pod, name = self.job["spec"]["pod"], f"files-{objects.digest(source)[:8]}"
        if (volume := {"name": name, **source}) not in pod.setdefault("volumes", []):
            pod["volumes"].append(volume)
        mount = {"name": name, "mountPath": path, "readOnly": True, **options}
        pod["container"].setdefault("volumeMounts", []).append(mount)

    def mount_claim(self, claim: str, path: str, **options: str) -> None:
        """Jobs that share a claim prefer one node, since most volumes attach to one at a time."""
        self.mount({"persistentVolumeClaim": {"claimName": claim}}, path, **options)
        label = {f"claim.ebb.dev/{objects.digest(claim)}": "true"}
        self.job["metadata"]["labels"] |= label
        near = {"labelSelector": {"matchLabels": label}, "topologyKey": "kubernetes.io/hostname"}
        affinity = self.job["spec"]["pod"].setdefault("affinity", {"podAffinity": {}})["podAffinity"]
        terms = affinity.setdefault("preferredDuringSchedulingIgnoredDuringExecution", [])
        terms += [term] if (term := {"weight": 100, "podAffinityTerm": near}) not in terms else []

    def add_words(self, words: Sequence[str]) -> None:
        annotations = self.job["metadata"]["annotations"]
        if words:
            earlier = json.loads(annotations.get(well_known.ARGS, "[]"))
            annotations[well_known.ARGS] = json.dumps([*earlier, *words])

    def add_arguments(self, key: str, flag: str, arguments: Obj) -> None:
        """A value that the spec's text would give another type, such as -1, goes in the annotation."""
        typed = {}
        for each in values.split(json.dumps(arguments)):
            as_text = values.value_of(Argument(name=each.name, value=each.value))
            if json.dumps(as_text) == json.dumps(arguments[each.name]):
                self.job["spec"].setdefault(key, []).append({"name": each.name, "value": each.value})
            else:
                typed[each.name] = arguments[each.name]
        self.add_words([flag, json.dumps(typed)] if typed else [])


def essence(job: Obj) -> str:
    """A digest of all that a score depends on: not memory, shards or the queue."""
    bare = objects.without_nulls(job)
    objects.annotations(bare).pop(well_known.SHARDS, None)
    for amounts in objects.dig(bare, "spec", "pod", "container", "resources", default={}).values():
        amounts.pop("memory", None)
    return specs.whole(Job(bare).alone)
