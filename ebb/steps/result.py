"""The last step: store what the trainer left in the output directory. Nothing in the workspace is trusted."""

import logging
import os
import uuid

import yaml

from ebb import storage
from ebb.errors import EbbError
from ebb.steps import archive
from ebb.steps.context import Context, describe
from ebb.steps.plan import OUTPUT, WORKSPACE, artifact_name

PROJECT_FILE = "odahuflow.project.yaml"

_log = logging.getLogger("ebb")
_PATIENCE = {"retries": "30"}  # some minutes: a store that restarts must not cost a trained model
_PROJECT_LIMIT = 2**18
_RUN_ID_LIMIT = 128  # the report must fit a termination message


def run(context: Context) -> dict[str, str]:
    commit, options = context.take_over()
    plan, output = context.plan, context.confined(OUTPUT)
    if not output.is_dir() or not any(output.iterdir()):
        raise EbbError(f"the trainer left nothing in {WORKSPACE}/{OUTPUT}")
    name = artifact_name(plan.name_template, plan.model, plan.version, commit, str(uuid.uuid4()))
    report = {"runId": "", "artifactName": name, "commitID": commit}
    try:
        report["runId"] = _run_id(context)
    except EbbError as error:  # no reason to throw a trained model away
        report["note"] = f"runId is empty: {error}"
        _log.warning("%s.", report["note"])
    try:
        with context.opened(OUTPUT) as directory:
            storage.upload(plan.artifact_url(name), options | _PATIENCE, archive.pack(directory))
    except storage.StorageError as error:
        raise describe(plan.output, error) from None
    _log.info("Stored %s.", plan.artifact_url(name))
    return report


def _run_id(context: Context) -> str:
    shown = f"{OUTPUT}/{PROJECT_FILE}"
    if not context.confined(shown).is_file():
        raise EbbError(f"the trainer wrote no {shown}")
    with context.opened(shown) as handle:
        content = os.read(handle, _PROJECT_LIMIT + 1)
    if len(content) > _PROJECT_LIMIT:
        raise EbbError(f"{shown} is larger than {_PROJECT_LIMIT // 1024} KiB")
    try:
        project = yaml.load(content, yaml.BaseLoader)  # every scalar stays text: `007` is an id
    except (yaml.YAMLError, RecursionError):
        raise EbbError(f"{shown} is not valid YAML") from None
    output = (project.get("output") or {}) if isinstance(project, dict) else None
    run_id = output.get("run_id", "") if isinstance(output, dict) else None
    if (
        not isinstance(run_id, str)
        or len(run_id.encode(errors="replace")) > _RUN_ID_LIMIT
        or not run_id.isprintable()
    ):
        raise EbbError(f"output.run_id in {shown} must be one line of at most {_RUN_ID_LIMIT} bytes")
    return "" if run_id in ("null", "~") else run_id
