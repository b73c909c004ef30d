"""The ConfigMaps and the Secret of a training: its frozen inputs, its credentials and its result."""

import base64
import json
from contextlib import suppress

from ebb.core import apis, objects, well_known
from ebb.core.objects import Obj, dig
from ebb.kinds.modeltraining.connections import Link
from ebb.kinds.modeltraining.validate import Inputs
from ebb.kinds.view import View
from ebb.records import history
from ebb.steps import plan
from ebb.steps.plan import Plan, Transfer

TRAINING_LABEL = "odahu.org/trainingID"
NO_ARTIFACT = {"runId": "", "artifactName": "", "commitID": ""}
_RUN = f"{well_known.PREFIX}result-of-run"


def inputs_name(view: View) -> str:
    return f"{view.name}-mt-inputs"


def credentials_name(view: View) -> str:
    return f"{view.name}-mt-credentials"


def result_name(view: View) -> str:
    return f"{view.name}-mt-result"


def metadata(view: View, name: str) -> Obj:
    return {"name": name, "labels": {TRAINING_LABEL: view.name}}


def inputs_map(view: View, inputs: Inputs) -> Obj:
    mt = json.dumps(_mt(view, inputs), indent=1, sort_keys=True)
    data = {plan.PLAN: _plan(view, inputs).dump(), plan.MT: mt}
    return apis.CONFIG_MAP.new("", metadata=metadata(view, inputs_name(view)), data=data)


def frozen_spec(view: View) -> Obj | None:
    """The spec, with defaults, that the job's work was made from."""
    try:
        text = dig(view.own(apis.CONFIG_MAP, inputs_name(view)), "data", plan.MT, default="")
        spec: Obj | None = dig(json.loads(text), "modelTraining", "spec")
    except ValueError:
        return None
    return spec


def frozen_plan(view: View) -> Plan | None:
    text = dig(view.own(apis.CONFIG_MAP, inputs_name(view)), "data", plan.PLAN)
    return Plan.load(text) if text else None


def artifact_urls(view: View) -> list[str]:
    """Where this run's own artifacts are, as far as its inputs still show."""
    frozen = frozen_plan(view)
    return [frozen.own_url(artifact["artifactName"]) for artifact in artifacts(view)] if frozen else []


def credentials(view: View, links: dict[str, Link]) -> Obj:
    data = {name: _encoded(link.options(view)) for name, link in links.items()}
    return apis.SECRET.new("", metadata=metadata(view, credentials_name(view)), type="Opaque", data=data)


def result_map(view: View, name: str, artifact: Obj) -> Obj:
    # The run's number makes a new run's map differ, so that it is applied over the last one's result.
    meta = metadata(view, name) | {"annotations": {_RUN: str(view.ledger.run)}}
    return apis.CONFIG_MAP.new("", metadata=meta, binaryData=result_data(artifact))


def result_data(artifact: Obj) -> Obj:
    return {"result": _encoded({key: artifact.get(key, "") for key in NO_ARTIFACT})}


def stored_result(view: View, name: str = "") -> str:
    encoded = dig(view.own(apis.CONFIG_MAP, name or result_name(view)), "binaryData", "result", default="")
    return base64.b64decode(encoded).decode(errors="replace")


def artifacts(view: View) -> list[Obj]:
    """What this run made. If it came back from a backup without its status, its result map knows."""
    if view.status.get("artifacts") or not view.ledger.restored:
        return list(view.status.get("artifacts", []))
    found = view.get(apis.CONFIG_MAP, result_name(view))
    is_own = found and history.belongs(view.job, found)
    if is_own and dig(found, "metadata", "annotations", _RUN) == str(view.ledger.run):
        with suppress(ValueError, KeyError, TypeError):
            stored = json.loads(base64.b64decode(dig(found, "binaryData", "result")))
            return [{key: str(stored[key]) for key in NO_ARTIFACT}] if stored["artifactName"] else []
    return []


def _encoded(value: Obj) -> str:
    return base64.b64encode(json.dumps(value).encode()).decode()


def _plan(view: View, inputs: Inputs) -> Plan:
    spec, links = inputs.spec, inputs.links
    vcs, stored = spec.algorithm_source.vcs, spec.algorithm_source.object_storage
    clone, downloads = None, []
    if vcs and vcs.connection:
        link = links[vcs.connection]
        reference = vcs.reference or link.spec.reference or ""
        clone = Transfer("spec.algorithmSource.vcs", link.name, link.uri, reference=reference)
    elif stored and stored.connection:
        url = links[stored.connection].url(stored.path)
        downloads.append(Transfer("spec.algorithmSource.objectStorage", stored.connection, url, "./"))
    for index, binding in enumerate(spec.data or []):
        url = links[binding.connection].url(binding.remote_path)
        downloads.append(Transfer(f"spec.data[{index}]", binding.connection, url, binding.local_path))
    target = links[spec.output_connection or ""]
    output = Transfer("spec.outputConnection", target.name, target.url())
    template = spec.model.artifact_name_template or ""
    return Plan(
        spec.model.name,
        spec.model.version,
        template,
        output,
        clone,
        downloads,
        run_folder="" if plan.is_unique(template) else f"runs/{view.name}-{view.uid[:8]}-{view.ledger.run}",
        host_key_map=inputs.host_key_map,
        has_retry=True,
    )


def _mt(view: View, inputs: Inputs) -> Obj:
    """The file that toolchains read, in upstream's layout but with no credential."""
    spec, links = inputs.spec, inputs.links
    vcs, stored = spec.algorithm_source.vcs, spec.algorithm_source.object_storage
    source = links[(vcs and vcs.connection) or (stored and stored.connection) or ""]
    output = links[spec.output_connection or ""]
    training = spec.model_dump(by_alias=True, exclude_none=True, exclude={"suspend"}, warnings=False)
    if source.spec.reference and vcs and vcs.connection and not vcs.reference:
        training["algorithmSource"]["vcs"]["reference"] = source.spec.reference
    toolchain = inputs.toolchain.model_dump(by_alias=True, exclude_none=True)
    return {
        "modelTraining": _entity(view.job, training),
        "toolchainIntegration": _entity(inputs.toolchain_obj, toolchain),
        "algorithmSourceConnection": _entity(source.obj, source.public_spec()),
        "outputConn": _entity(output.obj, output.public_spec()),
        "inputData": [
            {
                "localPath": binding.local_path,
                "remotePath": binding.remote_path or "",
                "dataBinding": links[binding.connection].public_spec(),
            }
            for binding in spec.data or []
        ],
    }


def _entity(obj: Obj, spec: Obj) -> Obj:
    created = dig(obj, "metadata", "creationTimestamp", default="0001-01-01T00:00:00Z")
    return {"id": objects.name(obj), "spec": spec, "status": {}, "createdAt": created, "updatedAt": created}
