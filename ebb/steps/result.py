"""The last step: store what the trainer left in the output directory. Nothing in the workspace is trusted."""

import logging
import uuid

import yaml

from ebb import storage
from ebb.errors import EbbError
from ebb.steps import archive
from ebb.steps.context import Context, describe
from ebb.steps.plan import OUTPUT, WORKSPACE, artifact_name

PROJECT_FILE = "odahuflow.project.yaml"

_log = logging.getLogger("ebb")
_PROJECT_LIMIT = 2**18
_RUN_ID_LIMIT = 128  # the report must fit a termination message


def run(context: Context) -> dict[str, str]:
    plan, output = context.plan, context.confined(OUTPUT)
    if not output.is_dir() or not any(output.iterdir()):
        raise EbbError(f"the trainer left nothing in {WORKSPACE}/{OUTPUT}")
    commit = context.commit_file.read_text()
    name = artifact_name(plan.name_template, plan.model, plan.version, commit, str(uuid.uuid4()))
    report = {"runId": "", "artifactName": name, "commitID": commit}
    try:
        report["runId"] = _run_id(context)
    except EbbError as error:  # no reason to throw a trained model away
        report["note"] = f"runId is empty: {error}"
        _log.warning("%s.", report["note"])
    try:
        storage.upload(plan.artifact_url(name), context.options(plan.output), archive.pack(output))
    except storage.StorageError as error:
        raise describe(plan.output, error) from None
    _log.info("Stored %s.", plan.artifact_url(name))
    return report


def _run_id(context: Context) -> str:
    shown = f"{OUTPUT}/{PROJECT_FILE}"
    path = context.confined(shown)
    if not path.is_file():
        raise EbbError(f"the trainer wrote no {shown}")
    if path.stat().st_size > _PROJECT_LIMIT:
        raise EbbError(f"{shown} is larger than {_PROJECT_LIMIT // 1024} KiB")
    try:
        project = yaml.load(path.read_bytes(), yaml.BaseLoader)  # every scalar stays text: `007` is an id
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
