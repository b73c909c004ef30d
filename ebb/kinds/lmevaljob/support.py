"""The children beside the pod: the driver's ConfigMap, the CA bundle and the managed claim."""

import base64
import functools

from ebb.core import apis, objects, well_known
from ebb.core.objects import Obj
from ebb.driver import archive, layout
from ebb.kinds.lmevaljob import recipes
from ebb.kinds.lmevaljob.model import Spec
from ebb.kinds.view import View
from ebb.records.result_objects import child_name

CA_KEY = "merged-ca-bundle.crt"
_CA_SOURCES = {
    "odh-trusted-ca-bundle": ("ca-bundle.crt", "odh-ca-bundle.crt"),
    "openshift-service-ca.crt": ("service-ca.crt",),
}


def driver(view: View, spec: Spec) -> Obj:
    """The jobs of a namespace share one, unless they have task files to put beside the program."""
    shared = _shared_driver()
    if not (files := recipes.task_files(spec.task_list)):
        return shared
    name = child_name(view.name, "driver")
    return apis.CONFIG_MAP.new(name, binaryData=shared["binaryData"], data={"task-files.json": files})


@functools.cache
def _shared_driver() -> Obj:
    content = {"driver": base64.b64encode(archive.build()).decode()}
    metadata = {"name": f"ebb-driver-{objects.digest(content)}", "labels": {well_known.SHARED: "true"}}
    return apis.CONFIG_MAP.new("", metadata=metadata, immutable=True, binaryData=content)


def driver_volume(view: View, spec: Spec) -> Obj:
    source = {"name": objects.name(driver(view, spec)), "defaultMode": 0o555}
    return {"name": layout.VOLUME, "configMap": source}


def as_mounted(driver: Obj, pod: Obj) -> Obj:
    """A pod from before an upgrade knows the driver by another name. The job gets its own under that."""
    (volume,) = (volume for volume in pod["spec"]["volumes"] if volume["name"] == layout.VOLUME)
    name = objects.dig(volume, "configMap", "name", default=objects.name(driver))
    return (
        driver if name == objects.name(driver) else driver | {"metadata": {"name": name}, "immutable": None}
    )


def ca_bundle_name(view: View) -> str:
    return child_name(view.name, "ca-bundle")


def outputs_claim(view: View, spec: Spec) -> str | None:
    if not spec.outputs:
        return None
    return child_name(view.name, "pvc") if spec.outputs.pvc_managed else spec.outputs.pvc_name


def children(view: View, spec: Spec) -> list[Obj]:
    made = [driver(view, spec)]
    if bundle := ca_bundle(view, spec):
        made.append(apis.CONFIG_MAP.new(ca_bundle_name(view), data={CA_KEY: bundle}))
    claim = outputs_claim(view, spec)
    if claim and spec.outputs and spec.outputs.pvc_managed and not view.get(apis.CLAIM, claim):
        resources = {"requests": {"storage": spec.outputs.pvc_managed.size}}
        made.append(apis.CLAIM.new(claim, spec={"accessModes": ["ReadWriteOnce"], "resources": resources}))
    return made


def ca_bundle(view: View, spec: Spec) -> str:
    """The namespace's certificate authorities, for a job that calls a server which they may have signed."""
    secure_model = (spec.model_argument("base_url") or "").lower().startswith("https://")
    own_choice = spec.model_argument("verify_certificate") is not None
    if not ((secure_model and not own_choice) or spec.task_list.git or spec.oci or spec.s3):
        return ""
    found: list[str] = []
    for name, keys in _CA_SOURCES.items():
        data = objects.dig(view.get(apis.CONFIG_MAP, name), "data", default={})
        found += [data[key] for key in keys if data.get(key, "").strip()]
    return "\n".join(found)
