"""A valid job with one field absent, empty, partial or extreme is refused clearly, or starts.

Each seeded sample is a few of the possible changes. EBB_SPECS=all tries every one.
"""

import copy
import os
import random

import pytest

from ebb import kinds
from ebb.core import apis, objects, work
from ebb.core.errors import Refused
from ebb.core.states import Phase
from tests.faults.scenarios import SHAPES, Scenario
from tests.support.cluster import Kubectl, fresh_namespace
from tests.support.plane import Plane

SAMPLE = os.environ.get("EBB_SPECS", "10")
ODD = {
    "string": ["", " ", "x" * 70_000, "ü/\n$(X) '\"{", "-1"],
    "integer": [0, -1, 2**31 - 1],
    "number": [0, -1.5, 1e300],
    "boolean": [True],
    "array": [[]],
    "object": [{}],
    None: ["", -1, "1e999"],  # a number or a string
}


def changes(schema, path=()):
    """Each as (path, value). A path makes what it leads through, so blocks come out half filled."""
    if path:
        yield from ((path, value) for value in (None, *ODD[schema.get("type")]))
    for name, field in schema.get("properties", {}).items():
        yield from changes(field, (*path, name))
    if "items" in schema:
        yield from changes(schema["items"], (*path, 0))
    if isinstance(schema.get("additionalProperties"), dict):
        key = "Worker" if path in (("mpiReplicaSpecs",), ("pytorchReplicaSpecs",)) else "key"
        yield from changes(schema["additionalProperties"], (*path, key))


def changed(value, path, new):
    if not path:
        return new
    step, *rest = path
    if step == 0:
        first = changed(value[0] if value else None, rest, new)
        return ([] if first is None else [first]) + (value or [])[1:]
    return objects.without_nulls((value or {}) | {step: changed((value or {}).get(step), rest, new)})


def spec_schema(api):
    crd = next(crd for crd in kinds.crds() if crd["spec"]["names"]["kind"] == api.kind)
    return crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]


def verdict(plane, job, namespace):
    """In a word. Raises AssertionError for a job that is left silent or half made."""
    try:
        job = plane.create(job, namespace)
    except Refused as refusal:
        assert "spec" in str(refusal), refusal
        return "refused by the schema"
    try:
        job = plane.settle(job, only=("admit", "reconcile"), collect_garbage=False)
        view = plane.view(job)
        state = view.kind.stored(job)
        said = state.message or " ".join(event["message"] for event in plane.events(job))
        assert all(each.outcome in ("ok", "absent") for each in plane.invocations), plane.invocations
        if not view.is_managed:
            return "another controller's"
        if view.work and state.phase in (Phase.STARTING, Phase.RUNNING):
            assert all(map(work.is_released, view.work))
            return "started"
        assert state.phase in (Phase.FAILED, Phase.WAITING, Phase.SUSPENDED), state
        assert said and len(said) < 10_000, state
        assert not any(map(work.is_released, view.work)) or state.phase is Phase.FAILED
        return "a child refused by the server" if "API server refuses" in said else "refused by Ebb"
    finally:
        plane.invocations.clear()
        plane.client.delete(apis.ref_of(job))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_job_is_refused_clearly_or_gets_children_that_the_server_takes(shape, request):
    scenario = Scenario(shape, queued=False)
    kubeconfig = request.getfixturevalue("upstream_kubeconfig" if SHAPES[shape][1] else "kubeconfig")
    plane = Plane(kubeconfig)
    if not plane.client.serves(scenario.api):  # ODAHU has no v1 CRDs of its own
        ours = (crd for crd in kinds.crds() if crd["spec"]["group"] == scenario.api.group)
        Kubectl(kubeconfig).install_crds(*ours)
    possible = list(changes(spec_schema(scenario.api)))
    chosen = possible if SAMPLE == "all" else random.Random(shape).sample(possible, int(SAMPLE))
    verdicts, faults = [], []
    with fresh_namespace(kubeconfig) as namespace:
        for reference in copy.deepcopy(scenario.references()):
            reference["metadata"] |= {"namespace": namespace} if apis.api_of(reference).namespaced else {}
            plane.client.apply(reference)
        for number, (path, value) in enumerate([((), scenario.job()["spec"]), *chosen]):
            job = scenario.api.new(f"job-{number}", spec=changed(scenario.job()["spec"], path, value))
            try:
                verdicts.append(verdict(plane, job, namespace))
            except Exception as error:
                faults.append(f"{path} = {value!r:.40}: {error!r:.300}")
    assert not faults, "\n".join(faults)
    assert verdicts[0] == "started"
    assert len(set(verdicts)) > 1
    print(shape, {word: verdicts.count(word) for word in set(verdicts)})
