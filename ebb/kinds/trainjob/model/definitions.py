"""The CRDs, with the rules on changes that upstream leaves to a webhook."""

import re

from ebb.core import apis
from ebb.kinds.schema import AGE, Definition, column
from ebb.kinds.trainjob.model.job import TrainJobSpec, TrainJobStatus
from ebb.kinds.trainjob.model.runtime import RuntimeSpec

_NAME = "^[a-z]([-a-z0-9]*[a-z0-9])?$"
NAME_PROBLEM = "must start with a letter, and hold at most 63 lower-case letters, digits and dashes"

_SUSPENDED = "self.spec.suspend || oldSelf.spec.suspend"
_TRAINER_FIELDS = ("image", "command", "args", "env", "numProcPerNode", "resourcesPerNode")
_PATCH_FIELDS = ("runtimePatches", "podTemplateOverrides", "podSpecOverrides")


def is_name(text: str) -> bool:
    return len(text) <= 63 and bool(re.fullmatch(_NAME, text))


def _unchanged(*paths: str) -> str:
    """Unlike a rule on the field itself, this also notices that a field came or went."""
    return " && ".join(
        f"({_has('self', path)} ? {_has('oldSelf', path)} && self.spec.{path} == oldSelf.spec.{path}"
        f" : !{_has('oldSelf', path)})"
        for path in paths
    )


def _has(root: str, path: str) -> str:
    return f"{root}.spec.?{path.replace('.', '.?')}.hasValue()"


def _any(field: str, test: str) -> str:
    """Optional values would hide the list's size from the API server's estimate of the cost."""
    entries = f"oldSelf.status.{field}"
    return f"has(oldSelf.status) && has({entries}) && {entries}.exists(c, {test})"


def _is(type_: str) -> str:
    return _any("conditions", f"c.type == '{type_}' && c.status == 'True'")


def _is_correctable(*counts: str) -> str:
    """It failed, or waits for its first start, or its pods are in trouble and no step has such a count."""
    has_count = _any("jobsStatus", " || ".join(f"c.{count} > 0" for count in counts))
    is_unstarted = f"{_is('Waiting')} && !has(oldSelf.status.jobsStatus)"
    return f"{_FAILED} || {is_unstarted} || {_is('Stalled')} && !({has_count})"


_FAILED = _is("Failed")
_RULES = (
    (
        f"self.metadata.name.matches('{_NAME}') && size(self.metadata.name) <= 63",
        f"metadata.name {NAME_PROBLEM}",
    ),
    (
        f"{_unchanged(*(f'trainer.{field}' for field in _TRAINER_FIELDS))} || {_is_correctable('ready')}",
        "spec.trainer is immutable, numNodes aside, unless the job has failed or cannot start",
    ),
    (
        f"{_unchanged('initializer', 'activeDeadlineSeconds')} || {_is_correctable('ready', 'succeeded')}",
        "spec.initializer and spec.activeDeadlineSeconds are immutable"
        " unless the job has failed or cannot start",
    ),
    (
        f"{_unchanged('trainer.numNodes')} || {_SUSPENDED} || {_FAILED}",
        "spec.trainer.numNodes is immutable while the job runs: set spec.suspend first",
    ),
    (
        f"{_unchanged(*_PATCH_FIELDS)} || {_SUSPENDED} || {_FAILED}",
        "spec.runtimePatches and pod overrides are immutable while the job runs: set spec.suspend first",
    ),
)


_TRUE_CONDITION = '.status.conditions[?(@.status=="True")]'
_JOB_COLUMNS = (
    column("State", f"{_TRUE_CONDITION}.type"),
    column("Reason", f"{_TRUE_CONDITION}.reason"),
    column("Running", ".status.jobsStatus[?(@.ready>0)].name"),
    column("Percent", ".status.trainerStatus.progressPercentage", "integer"),
    column("Runtime", ".spec.runtimeRef.name", wide=True),
    AGE,
    column("Message", f"{_TRUE_CONDITION}.message", wide=True),
)
_RUNTIME_COLUMNS = (
    column("Framework", r".metadata.labels.trainer\.kubeflow\.org/framework"),
    column("Nodes", ".spec.mlPolicy.numNodes", "integer"),
    AGE,
)

DEFINITIONS = (
    Definition(apis.TRAINJOB, TrainJobSpec, TrainJobStatus, _JOB_COLUMNS, root_rules=_RULES),
    Definition(apis.TRAINING_RUNTIME, RuntimeSpec, columns=_RUNTIME_COLUMNS),
    Definition(apis.CLUSTER_TRAINING_RUNTIME, RuntimeSpec, columns=_RUNTIME_COLUMNS),
)
