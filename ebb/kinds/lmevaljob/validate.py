"""Whether an evaluation can run, and what it is likely to fail of."""

from collections.abc import Iterator

from ebb.core import apis
from ebb.core.apis import Api
from ebb.core.errors import Fault, Invalid
from ebb.core.objects import Obj
from ebb.driver import logins, model_code
from ebb.kinds import schema
from ebb.kinds.lmevaljob import (
    extra_args,
    moving,
    pod,
    pod_patch,
    policy,
    references,
    spec_checks,
    support,
    values,
)
from ebb.kinds.lmevaljob.model import Spec
from ebb.kinds.view import View, once_a_pass
from ebb.records import config


def validate(view: View) -> list[Obj]:
    spec = valid_spec(view)
    if spec.task_list.git and not _may_clone(view, spec):
        need = "fetching tasks from git needs allowOnline: true, and lmes-allow-online on the cluster"
        raise Invalid([Fault("spec.allowOnline", need)])
    unpatched = unpatched_pod(view)
    side_cars = (spec.pod.side_cars if spec.pod else None) or []
    if faults := [*pod.clashes(spec, unpatched), *pod_patch.faults(view, unpatched, side_cars)]:
        raise Invalid(faults)
    volumes = pod_patch.applied(view, unpatched)["spec"]["volumes"]
    references.require(view, volumes, apis.CLAIM, apis.CONFIG_MAP, made=_made_by_ebb(view, spec))
    return []


def warnings(view: View) -> list[str]:
    """What a valid job is likely to fail of, for the command line to say before it runs."""
    try:
        spec = valid_spec(view)
    except Invalid:
        return []
    grant = policy.grant(view, spec)
    found = list(grant.denials)
    model = spec.model_argument("pretrained") or ""
    has_storage = spec.offline or any(variable["name"] == "HF_HOME" for variable in spec.container.env or [])
    is_on_hub = model_code.is_local(spec.model) and model[:1] not in ("", "/", ".")
    if is_on_hub and not grant.online and not has_storage:
        found.append(
            f"the job runs offline, so the model {logins.hidden(model)} cannot be fetched:"
            " give it offline.storage, or allowOnline: true on a cluster that sets lmes-allow-online"
        )
    return [*found, *filter(None, [samples_risk(view)])]


def samples_risk(view: View) -> str:
    outputs = view.spec.get("outputs") or {}
    if not view.spec.get("logSamples") or any(outputs.values()) or config.store_url(view.settings):
        return ""
    obstacle = moving.foreseen_obstacle(view)
    limit = config.config_map_limit(view.settings) / 2**20
    return obstacle and (
        f"{obstacle}, so samples of more than {limit:g} MiB, compressed, would stay in the job's pod,"
        " which would keep its resources until you save them. Name an existing claim in outputs.pvcName"
    )


@once_a_pass
def unpatched_pod(view: View) -> Obj:
    return pod.unpatched(view, valid_spec(view))


@once_a_pass
def valid_spec(view: View) -> Spec:
    spec = schema.parse(Spec, view.spec)
    may_run_code = _may_run_code(view, spec)
    faults = [] if may_run_code else list(_nested_trust(spec))
    try:
        faults += extra_args.faults(view, may_run_code)
        spec = extra_args.merged(view, spec)
    except Invalid as error:
        faults += error.faults
    if not may_run_code and (spec.model_argument("steer_path") or "").strip("\"' ").endswith((".pt", ".pth")):
        faults.append(Fault("spec.modelArgs", f"a steer_path that lm-eval unpickles {policy.NEEDS_CODE}"))
    faults += spec_checks.faults(spec)
    if faults:
        raise Invalid(faults)
    return spec


def _nested_trust(spec: Spec) -> Iterator[Fault]:
    """The model argument itself is left out, with a denial in the status, as upstream's manifests have it."""
    for field, arguments in (("modelArgs", spec.model_args), ("genArgs", spec.gen_args)):
        for index, argument in enumerate(arguments or []):
            value = values.value_of(argument)
            if values.trusts_remote_code({argument.name: value} if field == "genArgs" else value):
                yield Fault(f"spec.{field}[{index}].value", f"trust_remote_code {policy.NEEDS_CODE}")


def _may_run_code(view: View, spec: Spec) -> bool:
    """Files alone do not show what the cluster permits."""
    return spec.allow_code_execution and (bool(view.preview) or policy.grant(view, spec).code_execution)


def _may_clone(view: View, spec: Spec) -> bool:
    return spec.allow_online is not False if view.preview else policy.grant(view, spec).online


def _made_by_ebb(view: View, spec: Spec) -> set[tuple[Api, str]]:
    made = {(apis.CONFIG_MAP, support.ca_bundle_name(view))}
    claim = support.outputs_claim(view, spec)
    if claim and spec.outputs and spec.outputs.pvc_managed and not view.get(apis.CLAIM, claim):
        made.add((apis.CLAIM, claim))
    return made
