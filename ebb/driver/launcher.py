"""Runs lm-eval as `python -m lm_eval` would, with what some of its releases lack.

The driver runs this file as a script in the program's environment, so it imports nothing of the driver's.
"""

from __future__ import annotations

import difflib
import functools
import gc
import importlib.util
import json
import pickle
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any

TASK_NOT_FOUND = 11  # the exit status, after a line on standard error that starts with NO_TASK
NO_TASK = "lm-eval has no task"
MAPPINGS = ("--model_args", "--gen_kwargs")


def _read_json_arguments() -> None:
    """0.4.8 knows only `name=value`, and 0.4.9 finds no model's name in a mapping."""
    utils: Any = importlib.import_module("lm_eval.utils")
    tracker = importlib.import_module("lm_eval.loggers.evaluation_tracker").GeneralConfigTracker
    parse_pairs, name_in_pairs = utils.simple_parse_args_string, tracker._get_model_name

    def parse(given: Any) -> Any:
        if isinstance(given, dict):
            return given
        if not (given or "").startswith("{"):
            return parse_pairs(given)
        mapping, end = json.JSONDecoder().raw_decode(given)
        return {**mapping, **parse_pairs(given[end:])}  # --trust_remote_code appends a pair

    def model_name(given: Any) -> Any:
        if isinstance(given, str) and not given.startswith("{"):
            return name_in_pairs(given)
        return name_in_pairs(",".join(f"{name}={value}" for name, value in parse(given).items()))

    for name, module in list(sys.modules.items()):
        if name.startswith("lm_eval.") and vars(module).get("simple_parse_args_string") is parse_pairs:
            vars(module)["simple_parse_args_string"] = parse
    tracker._get_model_name = staticmethod(model_name)


def _give_watsonx_its_arguments() -> None:
    """From 0.4.10 the command line hands a model its arguments as a mapping, and this one reads only text."""
    model = importlib.import_module("lm_eval.models.ibm_watsonx_ai").WatsonxLLM
    if "create_from_arg_obj" not in vars(model):
        model.create_from_arg_obj = lambda given, more: model.create_from_arg_string("", {**given, **more})


def index_tasks_sooner(wanted: list[str]) -> None:
    """lm-eval begins by parsing all of its 14,000 task files, which is most of a small evaluation's time."""
    try:
        files: Any = importlib.import_module("lm_eval.tasks._yaml_loader")
        index = importlib.import_module("lm_eval.tasks._index").TaskIndex
        build, load, make_loader = index.build, files.load_yaml, files._make_loader
    except (ImportError, AttributeError):  # another release
        return
    templates: dict[object, bytes] = {}

    def load_once(path: object, **options: Any) -> Any:
        if path not in templates:
            templates[path] = pickle.dumps(load(path, **options))
        return pickle.loads(templates[path])  # a copy

    def build_once(paths: list[Path], **options: Any) -> Any:
        # The index has its own name for `load_yaml`, so this one gets only what files include.
        files.load_yaml, files._make_loader = load_once, functools.cache(make_loader)
        gc.disable()
        try:
            # The job's own tasks replace built-in ones. A group or a tag may have those as members.
            own = build([path for path in paths if path != Path(files.__file__).parent], **options)
            suffice = all(name in own and own[name].kind.name.endswith("TASK") for name in wanted)
            return own if suffice else build(paths, **options)
        finally:
            gc.enable()
            index.build, files.load_yaml, files._make_loader = staticmethod(build), load, make_loader

    index.build = staticmethod(build_once)


def _unknown_tasks(error: ValueError) -> str:
    """lm-eval refuses them before it loads the model. The frame that did so has the names of all tasks."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    known = getattr(frames[-1].f_locals.get("task_manager"), "all_tasks", None)
    if known is None or not str(error).startswith("Tasks not found: "):
        return ""
    by_lower_case = {name.lower(): name for name in known}
    said = []
    for name in str(error).partition(": ")[2].partition(". Try ")[0].split(", ")[:5]:
        likely = [by_lower_case[each] for each in difflib.get_close_matches(name.lower(), by_lower_case, n=1)]
        said.append(name + "".join(f" (did you mean {each}?)" for each in likely))
    return f"{NO_TASK} {', '.join(said)}"


def main() -> None:
    given = dict(zip(sys.argv, sys.argv[1:]))
    is_old = not importlib.util.find_spec("lm_eval._cli")
    if is_old and any(given.get(flag, "").startswith("{") for flag in MAPPINGS):
        _read_json_arguments()
    if given.get("--model") == "watsonx_llm":
        _give_watsonx_its_arguments()
    index_tasks_sooner(given.get("--tasks", "").split(","))
    try:
        runpy.run_module("lm_eval", run_name="__main__", alter_sys=True)
    except ValueError as error:
        if not (complaint := _unknown_tasks(error)):
            raise
        print(f"\n{complaint}", file=sys.stderr)
        sys.exit(TASK_NOT_FOUND)


if __name__ == "__main__":
    main()
