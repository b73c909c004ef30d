"""The TaskRun of a training. `lowering` turns the same object into a pod."""

import math
import re

from ebb.core import apis, objects, quantities, well_known
from ebb.core.objects import Obj
from ebb.kinds.modeltraining import support
from ebb.kinds.modeltraining.config import Config
from ebb.kinds.modeltraining.model import Amounts, Resources, Training
from ebb.kinds.modeltraining.validate import Inputs
from ebb.kinds.shared import admission
from ebb.kinds.view import View
from ebb.steps import plan

SETUP, TRAINER, RESULT, RETRY = STEPS = ("setup", "trainer", "result", "retry")
TIME_LIMIT = f"{well_known.PREFIX}time-limit"  # an annotation, in seconds
REPORT = "report"  # the Tekton result in which Ebb's own steps say how it went
REPORT_PATH = f"$(results.{REPORT}.path)"

_HELPER_LIMITS = {"cpu": "128m", "memory": "128Mi"}
_NOBODY = 65534  # ssh needs a user whom the image of Ebb's steps knows
_DOLLAR = "EBB_DOLLAR"
_TEKTON_VARIABLE = re.compile(r"\$(?=\((?:params|context|results|workspaces|steps?|credentials|inputs)\b)")


def container_name(step: str) -> str:
    return f"step-{step}"


def build(view: View, inputs: Inputs) -> Obj:
    config, spec = Config(view.settings), inputs.spec
    sources: list[Obj] = [{"configMap": {"name": support.inputs_name(view)}}]
    if inputs.host_key_map:
        key = [{"key": plan.KNOWN_HOSTS, "path": plan.KNOWN_HOSTS}]
        sources.append({"configMap": {"name": inputs.host_key_map, "items": key, "optional": True}})
    secret = {"secretName": support.credentials_name(view)}
    output = [{"key": spec.output_connection, "path": spec.output_connection}]
    volumes = [
        {"name": "inputs", "projected": {"sources": sources}},
        {"name": "credentials", "secret": secret},
        {"name": "output-credentials", "secret": secret | {"items": output}},
        {"name": "handover", "emptyDir": {"medium": "Memory"}},
    ]
    mounts: list[Obj] = [
        {"name": "inputs", "mountPath": plan.INPUTS, "readOnly": True},
        {"name": "handover", "mountPath": plan.HANDOVER},
    ]
    if any(link.spec.role for link in inputs.links.values()):
        token = {"serviceAccountToken": {"audience": "sts.amazonaws.com", "path": plan.TOKEN}}
        volumes.append({"name": "identity", "projected": {"sources": [token]}})
        mounts.append({"name": "identity", "mountPath": plan.IDENTITY, "readOnly": True})
    credentials = {"name": "credentials", "mountPath": plan.CREDENTIALS, "readOnly": True}
    context = admission.restricted_context(view, _NOBODY) | config.security_context
    steps = [
        _helper(view, SETUP, spec, context, [*mounts, credentials]),
        _trainer(inputs, config, context),
        _helper(view, RESULT, spec, context, mounts),
        _helper(view, RETRY, spec, context, [*mounts, credentials | {"name": "output-credentials"}]),
    ]
    run_spec = {
        "taskSpec": {"steps": steps, "volumes": volumes, "results": [{"name": REPORT, "type": "string"}]},
        "timeout": "0s",  # see `timelimit`
        "serviceAccountName": config.service_account or None,
        "podTemplate": placement(spec, config)
        | {"automountServiceAccountToken": False, "securityContext": context or None},
    }
    limit = {TIME_LIMIT: str(math.ceil(config.timeout.total_seconds()))}
    metadata = support.metadata(view, view.name) | {"annotations": limit}
    run: Obj = objects.without_nulls(apis.TASKRUN.new("", metadata=metadata, spec=run_spec))
    return run


def placement(spec: Training, config: Config) -> Obj:
    gpu = bool(spec.resources and spec.resources.gpus)
    fields: Obj = {"tolerations": config.tolerations(gpu), "nodeSelector": spec.node_selector}
    pools = config.pools(gpu)
    # A pool without labels is every node, but a term without expressions would match none.
    if pools and all(pools) and not spec.node_selector:
        terms = [
            {
                "matchExpressions": [
                    {"key": k, "operator": "In", "values": [v]} for k, v in sorted(pool.items())
                ]
            }
            for pool in pools
        ]
        required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
        fields["affinity"] = {"nodeAffinity": required}
    return {key: value for key, value in fields.items() if value}


def trainer_resources(spec: Training, config: Config) -> Obj:
    resources = spec.resources or Resources()
    requests, limits = _without_gpu(resources.requests), _without_gpu(resources.limits)
    if resources.gpus:
        limits[config.gpu_resource] = str(resources.gpus)
    return {key: value for key, value in (("requests", requests), ("limits", limits)) if value}


def _without_gpu(amounts: Amounts | None) -> dict[str, str]:
    return {name: amount for name, amount in (amounts or Amounts()).given().items() if name != "gpu"}


def _helper(view: View, step: str, spec: Training, pod_context: Obj, mounts: list[Obj]) -> Obj:
    given = _without_gpu(spec.resources.limits if spec.resources else None)
    limits = {
        name: max(given.get(name, least), least, key=quantities.parse)
        for name, least in _HELPER_LIMITS.items()
    }
    resources = {"requests": {"cpu": "0", "memory": "0"}, "limits": limits}
    security = admission.confined()
    if not pod_context:
        # The trainer may be any user and leave files that only it can read.
        security["runAsUser"] = 0
        security["capabilities"]["add"] = ["DAC_OVERRIDE"] if step != SETUP else None
    return {
        "name": step,
        "image": view.settings.tools_image,
        # -P keeps the workspace, which the user's code fills, off the import path.
        "command": ["python", "-P", "-m", "ebb.steps"],
        "args": [step, "--report", REPORT_PATH],
        "workingDir": plan.WORKSPACE,
        "computeResources": admission.at_least_minimums(view, resources),
        "volumeMounts": mounts,
        "securityContext": security,
    }


def _trainer(inputs: Inputs, config: Config, pod_context: Obj) -> Obj:
    spec, toolchain = inputs.spec, inputs.toolchain
    variables = dict(sorted((toolchain.additional_environments or {}).items()))
    for variable in spec.envs or []:
        variables.pop(variable.name, None)
        variables[variable.name] = variable.value
    env = [{"name": name, "value": _verbatim(value)} for name, value in variables.items()]
    if any(_TEKTON_VARIABLE.search(text) for text in (toolchain.entrypoint, *variables.values())):
        env.insert(0, {"name": _DOLLAR, "value": "$"})
    return {
        "name": TRAINER,
        "image": spec.image,
        "command": [_verbatim(toolchain.entrypoint)],
        "args": [
            "--verbose",
            "--mt",
            f"{plan.WORKSPACE}/{plan.MT}",
            "--target",
            f"{plan.WORKSPACE}/{plan.OUTPUT}",
        ],
        "workingDir": plan.WORKSPACE,
        "env": env or None,
        "computeResources": trainer_resources(spec, config),
        "securityContext": admission.confined() if pod_context else None,
    }


def _verbatim(text: str) -> str:
    """Tekton has no escape for its variables, so their dollar sign is left for the kubelet to fill in."""
    return f"$({_DOLLAR})".join(map(objects.literal, _TEKTON_VARIABLE.split(text)))
