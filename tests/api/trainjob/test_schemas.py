"""What real API servers make of upstream's samples, of their renderings, and of edits to a job."""

import pytest

from ebb.core import apis, objects
from ebb.core.errors import Invalid, Refused
from ebb.kinds.trainjob import validate
from ebb.lifecycle import preview
from tests.support import manifest_files, samples, upstream
from tests.support.cluster import validate_strictly
from tests.support.trainjob import pod_patch, shipped_runtimes, trainjob

GANGS = (apis.VOLCANO_POD_GROUP, apis.COSCHEDULING_POD_GROUP)  # their CRDs are not at hand


def read(paths):
    return [document.obj for document in manifest_files.read(paths)]


def is_flux(obj):
    return "flux" in objects.dig(obj, "spec", "runtimeRef", "name", default=objects.name(obj))


def split(documents):
    """The runtimes, and the jobs with one more for each runtime."""
    jobs = list(filter(apis.TRAINJOB.describes, documents))
    runtimes = [obj for obj in documents if obj not in jobs]
    for index, runtime in enumerate(runtimes):
        is_tuning = objects.name(runtime).startswith("torchtune")
        trainer = {"command": ["tune", "run"]} if is_tuning else {"numNodes": 2}
        jobs.append(trainjob(f"job-{index}", objects.name(runtime), runtime["kind"], trainer=trainer))
    return runtimes, jobs


@pytest.fixture(scope="module")
def theirs():
    return read(upstream.files("trainjob/**/*.yaml"))


@upstream.needed
def test_ebbs_crds_take_every_sample(kubeconfig, namespace, theirs):
    validate_strictly(kubeconfig, namespace, theirs)


@upstream.needed
@pytest.mark.parametrize("origin", ["upstream", "ebb"])
def test_renderings_pass_the_real_schemas(upstream_kubeconfig, upstream_namespace, theirs, origin):
    own = [*shipped_runtimes(), *read(samples.examples("trainjob")), *samples.read("trainjob")]
    runtimes, jobs = split([obj for obj in theirs if not is_flux(obj)] if origin == "upstream" else own)
    for runtime in runtimes:
        validate.resource(runtime)
    children = [
        child
        for job in jobs
        for backend in ("jobset", "native")
        for child in preview.render(job, runtimes, backend)
        if not any(api.describes(child) for api in GANGS)
    ]
    assert sum(map(apis.JOBSET.describes, children)) == len(jobs) > len(runtimes)
    for child in children:
        child["metadata"]["namespace"] = upstream_namespace
    validate_strictly(upstream_kubeconfig, upstream_namespace, [*runtimes, *jobs, *children])


@upstream.needed
def test_flux_is_refused_by_name(theirs):
    runtimes, jobs = split(list(filter(is_flux, theirs)))
    assert len(jobs) > 1
    for job in jobs:
        with pytest.raises(Invalid, match="Ebb does not run Flux"):
            preview.render(job, runtimes)


@pytest.mark.parametrize("stage", ["native"], indirect=True)
@pytest.mark.parametrize(
    ("edit", "allowed_when"),
    [
        ({"trainer": {"numNodes": 3}}, "suspended"),
        ({"runtimePatches": [pod_patch({"nodeSelector": {"a": "b"}})]}, "suspended"),
        ({"podTemplateOverrides": [{"targetJobs": [{"name": "node"}]}]}, "suspended"),
        ({"trainer": {"image": "other"}}, "failed"),
        ({"activeDeadlineSeconds": 5}, "failed"),
        ({"runtimeRef": {"name": "other"}}, "never"),
    ],
    ids=lambda value: value if isinstance(value, str) else next(iter(value)),
)
def test_the_crd_says_when_a_field_may_change(stage, edit, allowed_when):
    def is_allowed():
        job = stage.plane.get(stage.job)
        patch = {
            "apiVersion": job["apiVersion"],
            "kind": job["kind"],
            "metadata": {"name": "train", "namespace": stage.namespace},
        }
        try:
            stage.plane.client.apply(patch | {"spec": job["spec"] | edit}, dry_run=True)
        except Refused as refusal:
            assert "immutable" in str(refusal) or "cannot be changed" in str(refusal)
            return False
        return True

    stage.create(trainjob())
    assert not is_allowed()
    stage.plane.patch(stage.job, {"spec": {"suspend": True}})
    assert is_allowed() == (allowed_when == "suspended")
    failed = {"type": "Failed", "status": "True", "reason": "FailedJobs", "message": ""}
    stage.plane.set_status(
        stage.job, {"conditions": [failed | {"lastTransitionTime": "2026-01-01T00:00:00Z"}]}
    )
    assert is_allowed() == (allowed_when != "never")
