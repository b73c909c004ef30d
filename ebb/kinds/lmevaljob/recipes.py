"""Unitxt recipes and custom artifacts, as the files that lm-eval and Unitxt read."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from ebb.kinds.lmevaljob.model import Artifact, Artifacts, Choice, Recipe, TaskList

# The job's image need not have the file that recipes include. Older releases of lm-eval resolve `!function`
# only against a module beside the file.
_SHARED_FILES = {
    "unitxt": "class: !function ebb_unitxt.Unitxt\n",
    "ebb_unitxt.py": "from lm_eval.tasks.unitxt.task import Unitxt\n",
}


class Section(NamedTuple):
    field: str  # in taskList.custom
    folder: str  # in the catalog
    entries: list[Artifact]


def sections(tasks: TaskList) -> list[Section]:
    custom = tasks.custom or Artifacts()
    return [
        Section("templates", "templates", custom.templates or []),
        Section("systemPrompts", "system_prompts", custom.system_prompts or []),
        Section("metrics", "metrics", custom.metrics or []),
        Section("tasks", "tasks", custom.tasks or []),
    ]


def task_names(tasks: TaskList) -> list[str]:
    return [*(tasks.task_names or []), *(f"tr_{index}" for index in range(len(tasks.task_recipes or [])))]


def task_files(tasks: TaskList) -> str:
    """For the driver: the files of the task directory and of the catalog, by path. May be empty."""
    definitions = dict(_SHARED_FILES) if tasks.task_recipes or tasks.git else {}
    catalog = dict(_artifact_files(tasks))
    custom_cards = 0
    for index, recipe in enumerate(tasks.task_recipes or []):
        card = recipe.card.name
        if recipe.card.custom:
            catalog[f"cards/custom_{custom_cards}.json"] = recipe.card.custom
            card = f"cards.custom_{custom_cards}"
            custom_cards += 1
        quoted = json.dumps(_recipe_text(recipe, card), ensure_ascii=False)  # a JSON string is a YAML string
        definitions[f"tr_{index}.yaml"] = f"task: tr_{index}\ninclude: unitxt\nrecipe: {quoted}\n"
    if not definitions and not catalog:
        return ""
    return json.dumps({"tasks": definitions, "catalog": catalog}, ensure_ascii=False, sort_keys=True)


def _artifact_files(tasks: TaskList) -> Iterator[tuple[str, str]]:
    for section in sections(tasks):
        for entry in section.entries:
            content = entry.value
            if section.field == "systemPrompts":
                content = json.dumps({"__type__": "textual_system_prompt", "text": content})
            yield f"{section.folder}/{entry.name.replace('.', '/')}.json", content


def _recipe_text(recipe: Recipe, card: str | None) -> str:
    metrics = ",".join(filter(None, (_chosen(metric, "metrics") for metric in recipe.metrics or [])))
    parts = {
        "card": card,
        "template": _chosen(recipe.template, "templates"),
        "system_prompt": _chosen(recipe.system_prompt, "system_prompts"),
        "task": _chosen(recipe.task, "tasks"),
        "metrics": f"[{metrics}]" if metrics else None,
        "format": recipe.format or None,
        "loader_limit": recipe.loader_limit,
        "num_demos": recipe.num_demos,
        "demos_pool_size": recipe.demos_pool_size,
    }
    return ",".join(f"{key}={value}" for key, value in parts.items() if value is not None)


def _chosen(choice: Choice | None, folder: str) -> str | None:
    if choice is None:
        return None
    return choice.name or (f"{folder}.{choice.ref}" if choice.ref else None)
