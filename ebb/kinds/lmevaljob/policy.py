"""What the operator's settings decide for one job."""

import re
from dataclasses import dataclass

from ebb.core import apis, formats, objects, settings, well_known
from ebb.core.errors import Fault, Invalid
from ebb.core.objects import Obj
from ebb.core.settings import Settings
from ebb.driver import layout
from ebb.kinds.lmevaljob.model import Spec
from ebb.kinds.shared import pod_settings
from ebb.kinds.view import View

DEFAULT_IMAGE = "quay.io/opendatahub/ta-lmes-job:odh-3.4-final"
PLATFORM_CONFIG = apis.Ref(apis.CONFIG_MAP, settings.NAMESPACE, "trustyai-dsc-config")
BATCH_SIZE = re.compile(r"auto|(auto:)?([0-9]{1,9})")
ARGUMENT_LIMIT = 120 * 1024  # Linux takes 128 KiB in one argument
NEEDS_CODE = "needs allowCodeExecution: true, and lmes-allow-code-execution on the cluster"
SWITCHES = {  # by annotation
    well_known.ARGS: "lmes-allow-args",
    well_known.IMAGE: "lmes-allow-image",
    well_known.POD_PATCH: "lmes-allow-pod-patch",
}


@dataclass(frozen=True)
class Grant:
    """The one decision that governs variables, flags and standard input."""

    online: bool
    code_execution: bool
    denials: tuple[str, ...]  # what the job was denied, in words for its status


def grant(view: View, spec: Spec) -> Grant:
    online_permitted, code_permitted = permissions(view)
    online = _wants_online(spec, view.settings) and online_permitted
    code_execution = spec.allow_code_execution and code_permitted
    denials = []
    if spec.allow_online and not online:
        denials.append("allowOnline is not permitted on this cluster (lmes-allow-online)")
    if spec.allow_code_execution and not code_execution:
        denials.append("allowCodeExecution is not permitted on this cluster (lmes-allow-code-execution)")
    if not code_execution and (spec.model_argument("trust_remote_code") or "false").lower() != "false":
        denials.append("model argument trust_remote_code is left out, since it needs allowCodeExecution")
    return Grant(online, code_execution, tuple(denials))


def _wants_online(spec: Spec, config: Settings) -> bool:
    if spec.allow_online is not None:
        return spec.allow_online
    return spec.offline is None and config.flag("lmes-online-by-default")


def permissions(view: View) -> tuple[bool, bool]:
    if platform := view.snapshot.get_common(PLATFORM_CONFIG):
        config = Settings(platform.get("data"))
        return config.flag("eval.lmeval.permitOnline"), config.flag("eval.lmeval.permitCodeExecution")
    return view.settings.flag("lmes-allow-online"), view.settings.flag("lmes-allow-code-execution")


def batch_size(asked: str | None, config: Settings) -> str:
    largest = config.parsed("lmes-max-batch-size", 24, _positive)
    match = BATCH_SIZE.fullmatch(asked or "")
    if not match:
        return config.parsed("lmes-default-batch-size", "1", _batch_text)
    automatic, digits = match.groups()
    if digits is None:
        return "auto"
    if automatic:
        return f"auto:{int(digits) or largest}"
    return str(min(max(int(digits), 1), largest))


def driver_port(config: Settings) -> int:
    return config.parsed("lmes-driver-port", layout.PORT, _port)


def image(config: Settings) -> Obj:
    return _pulled(config.text("lmes-pod-image", DEFAULT_IMAGE), config)


def job_image(view: View) -> Obj:
    """Raises Invalid."""
    if not (reference := annotation(view, well_known.IMAGE)):
        return image(view.settings)
    try:
        return _pulled(formats.image(reference), view.settings)
    except ValueError as error:
        raise Invalid([Fault(field_of(well_known.IMAGE), str(error))]) from None


def annotation(view: View, key: str) -> str:
    """Raises Invalid for one that is switched off: without it the job would be another evaluation."""
    text = objects.annotations(view.job).get(key, "").strip()
    if text and not view.settings.flag(SWITCHES[key], True):
        raise Invalid([Fault(field_of(key), f"is not permitted on this cluster ({SWITCHES[key]})")])
    return text


def field_of(annotation: str) -> str:
    return f"metadata.annotations[{annotation}]"


def tools_image(config: Settings) -> Obj:
    return _pulled(config.tools_image, config)


def _pulled(reference: str, config: Settings) -> Obj:
    # Nothing under dev.local is in a registry, so pulling it could only fail.
    policies = ["Always", "IfNotPresent"]
    if reference.startswith("dev.local/"):
        policies.reverse()
    return {
        "image": reference,
        "imagePullPolicy": config.choice("lmes-image-pull-policy", *policies, "Never"),
    }


def pod_defaults(config: Settings) -> Obj:
    """The fields of a pod for which a job has none."""
    selector: Obj = config.document("lmes-pod-node-selector", {}, _selector)
    fields = {
        "tolerations": pod_settings.tolerations(config, "lmes-pod-tolerations"),
        "nodeSelector": selector,
        "serviceAccountName": config.text("lmes-pod-service-account"),
        "imagePullSecrets": [{"name": name} for name in config.words("lmes-pod-image-pull-secrets")],
    }
    return {key: value for key, value in fields.items() if value}


def pod_env(config: Settings) -> dict[str, str]:
    """Variables for every job, such as a proxy or a mirror of the hub."""
    return config.document("lmes-pod-env", {}, _variables)


def _selector(given: Obj) -> Obj:
    if None in given.values():
        raise ValueError('a label needs a value, if only ""')
    return {formats.label_key(str(key)): formats.label_value(_as_text(value)) for key, value in given.items()}


def _variables(given: Obj) -> Obj:
    return {formats.variable(str(key)): _as_text(value) for key, value in given.items() if value is not None}


def _as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError("expected a number above 0")
    return int(text)


def _batch_text(text: str) -> str:
    match = BATCH_SIZE.fullmatch(text)
    if not match or int(match[2] or 1) == 0:
        raise ValueError("expected a number above 0, auto or auto:N")
    return text


def _port(text: str) -> int:
    port = int(text) or layout.PORT
    if not 1024 <= port < 65535:  # the readiness probe takes the next one
        raise ValueError("expected a port from 1024 to 65534")
    return port
