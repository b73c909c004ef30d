"""From models, tasks and lm-eval's options to LMEvalJobs. No cluster is asked."""

import copy
import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ebb.client import copying, hub, task_folders, tokens
from ebb.client.copying import OnProgress
from ebb.client.drafts import Arguments, Draft, Options, essence
from ebb.client.model_sources import PARTS, Sources, slug
from ebb.client.task_folders import TaskFolder
from ebb.client.uploads import ROOT, Upload
from ebb.core import apis, formats, objects, well_known
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.driver import layout, model_code
from ebb.kinds.lmevaljob import command, values
from ebb.records.driver_client import MAIN

GROUP = "ebb.dev/group"  # a label
_MODEL_ARGS = r"(?:^| )(?:-[a-z]*a|--model_\w*)(?:(?! -).)*?"  # --metadata may have the same names
_NAMES_FILES = re.compile(rf"{_MODEL_ARGS}\b(pretrained|revision|base_url|{'|'.join(PARTS)})\"?\s*[=:]", re.S)


def draft(
    models: Sequence[str | os.PathLike[str]],
    options: Options,
    warn: Callable[[str], None] = lambda message: None,
    on_progress: OnProgress = lambda transfer: None,
) -> list[Draft]:
    """A job for each model, in their order. Without a `name`, the same inputs give the same names."""
    with copying.local_errors():
        given = _mapping(options.model_args, "--model_args")
        words = [os.fspath(model) for model in models]
        words += [str(given.pop("pretrained"))] if "pretrained" in given else []
        _check(words, options, given)
        shared = _shared(options, warn, on_progress)
        group = options.name or f"eval-{essence(shared.job)[:8]}"
        sources = Sources(options, on_progress)
        named = {_normal(word): word for word in reversed(words)}
        distinct = (named[each] for each in dict.fromkeys(map(_normal, words)))
        drafts = [_with_model(shared, word, sources, given, options) for word in distinct]
    names = [_name(each, options.name, len(drafts)) for each in drafts]
    for each, name in zip(drafts, names, strict=True):
        suffix = f"-{objects.digest(_normal(each.model))[:6]}" * (names.count(name) > 1)
        metadata = each.job["metadata"]
        metadata |= {"name": name + suffix, "labels": {GROUP: group} | metadata["labels"]}
        each.job["metadata"] = {key: value for key, value in metadata.items() if value}
    return drafts


def _with_model(shared: Draft, word: str, sources: Sources, given: Obj, options: Options) -> Draft:
    lists = {key: list(value) for key, value in vars(shared).items() if isinstance(value, list)}
    made = Draft(word, copy.deepcopy(shared.job), **lists)
    made.job["spec"] = spec = {"model": options.model_type or "hf"} | made.job["spec"]
    arguments = sources.add(made, given)
    is_trusted = options.trust_remote_code or "--trust_remote_code" in options.args
    if is_trusted or arguments.get("trust_remote_code"):
        made.code.append("trust_remote_code")
        arguments["trust_remote_code"] = True
    elif made.code and model_code.sources(spec["model"], arguments):  # or the model's own would run too
        arguments["trust_remote_code"] = False
    made.add_arguments("modelArgs", "--model_args", arguments)
    if made.code:
        spec["allowCodeExecution"] = True
    if options.offline or made.downloads:
        spec["allowOnline"] = not options.offline
    if spec["pod"] == {"container": {}}:
        del spec["pod"]
    return made


def _normal(word: str) -> str:
    return os.path.relpath(word) if os.path.isdir(word) else word


def _name(made: Draft, chosen: str | None, count: int) -> str:
    if chosen:
        return chosen if count == 1 else f"{chosen}-{slug(made.model)}"
    return f"{slug(made.model)}-{essence(made.job)[:8]}"


def _mapping(given: Arguments, flag: str) -> Obj:
    try:
        text = given if isinstance(given, str) else json.dumps(dict(given), default=os.fspath)
        return {each.name: values.value_of(each) for each in values.split(text)}
    except (ValueError, TypeError, RecursionError):
        raise EbbError(f"{flag} takes name=value pairs or a JSON object") from None


def _check(words: list[str], options: Options, model_args: Obj) -> None:
    if not words or not all(words):
        raise EbbError("name a model: a hub name, a folder, pvc://CLAIM/PATH, s3://BUCKET/PATH or a URL")
    arguments = [*words, *options.args, json.dumps(model_args), *options.env.values()]
    tokens.refuse("the options", arguments, repr(options), options.env)
    if found := _NAMES_FILES.search(" ".join(options.args)):
        raise EbbError(f"give {found[1]} in --model_args before `--`, since it says which model this is")
    if options.name and not formats.is_namespace(options.name):
        raise EbbError("--name takes at most 63 lower-case letters, digits and inner hyphens")
    if options.memory:
        copying.check_size("--memory", options.memory)


def _shared(options: Options, warn: Callable[[str], None], on_progress: OnProgress) -> Draft:
    """The job without its model."""
    words = [options.tasks] if isinstance(options.tasks, str) else options.tasks
    tasks = list(dict.fromkeys(name.strip() for word in words for name in word.split(",") if name.strip()))
    if path := next((name for name in tasks if name.endswith(".yaml") or "/" in name), None):
        raise EbbError(f"--tasks takes names, and not the path {path}; give its folder with --tasks-dir")
    amounts = objects.without_nulls({"memory": options.memory, "nvidia.com/gpu": options.gpus or None})
    env = [*command.variables(dict(options.env)), *tokens.variables(options.secrets)]
    template = options.apply_chat_template
    spec = {
        "taskList": {"taskNames": tasks},
        "numFewShot": options.num_fewshot,
        "limit": None if options.limit is None else str(options.limit),
        "batchSize": None if options.batch_size is None else str(options.batch_size),
        "systemInstruction": options.system_instruction,
        "chatTemplate": {"enabled": True, "name": None if template is True else template}
        if template
        else None,
        "logSamples": options.log_samples or None,
        "pod": {"container": {"env": env or None, "resources": {"limits": amounts} if amounts else None}},
    }
    annotations = {
        well_known.IMAGE: options.image,
        well_known.SHARDS: str(options.shards) if options.shards != 1 else None,
    }
    metadata = {"name": "draft", "labels": {well_known.QUEUE: options.queue}, "annotations": annotations}
    made = Draft("", objects.without_nulls(apis.LMEVALJOB.new("") | {"metadata": metadata, "spec": spec}))
    made.add_words(options.args)
    made.add_arguments("genArgs", "--gen_kwargs", _mapping(options.gen_kwargs, "--gen_kwargs"))
    if options.confirm_run_unsafe_code or "--confirm_run_unsafe_code" in options.args:
        made.code.append("--confirm_run_unsafe_code")
    if options.tasks_dir is None:
        made.downloads += (f"the data of the task {name}" for name in tasks)
    else:
        _add_tasks(made, os.fspath(options.tasks_dir), tasks, options.offline, warn, on_progress)
    return made


def _add_tasks(
    made: Draft,
    path: str,
    tasks: list[str],
    offline: bool,
    warn: Callable[[str], None],
    on_progress: OnProgress,
) -> None:
    folder = TaskFolder(Path(path).expanduser(), tasks, warn)
    for file, config in folder.configs.items():  # lm-eval copies them into its results
        tokens.refuse(os.path.relpath(file), [repr(config.get("dataset_kwargs"))], repr(config))
    made.downloads += folder.downloads
    if folder.may_download:
        made.job["spec"]["allowOnline"] = True
    made.unknown += (f"{name} may have changed" for name in folder.unknown)
    for name, revision in sorted(folder.data_sets):
        try:  # as a file of the upload, a new commit changes its digest
            commit = hub.commit(name, revision, "datasets", offline)
            folder.tree[f"commits/{objects.digest([name, revision])}"] = commit.encode()
        except EbbError as error:
            made.unknown.append(f"the data set {name} may have changed: {error}")
    made.code += (f"the helper {os.path.relpath(helper)}" for helper in sorted(folder.helpers))
    upload = Upload.of(", ".join([path, *sorted(folder.outside)][:8]), folder.tree, on_progress)
    if inline := upload.as_config_map():
        config_map, source = inline
        made.support.append(config_map)
        made.mount(source, task_folders.MOUNT)
        made.mount(source, layout.TASKS, subPath=task_folders.INSIDE)
    else:
        made.uploads.append(upload)
        made.mount_claim(upload.name, task_folders.MOUNT, subPath=ROOT)
        made.mount_claim(upload.name, layout.TASKS, subPath=f"{ROOT}/{task_folders.INSIDE}")
    if folder.needs_working_directory:
        main = {"name": MAIN, "workingDir": f"{task_folders.MOUNT}/{task_folders.WORKING}"}
        made.job["metadata"]["annotations"][well_known.POD_PATCH] = json.dumps({"containers": [main]})
