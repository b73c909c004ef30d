"""A real API server takes our manifests in upstream's styles, and the children that they render to."""

import pytest

from ebb import kinds
from ebb.core import apis
from ebb.lifecycle import preview
from tests.support import samples, upstream
from tests.support.cluster import validate_strictly


@pytest.mark.parametrize("folder", samples.FOLDERS)
def test_ebbs_crds_take_them_and_kubernetes_their_children(kubeconfig, namespace, folder):
    documents = samples.read(folder)
    jobs = [obj for obj in documents if apis.api_of(obj) in kinds.JOB_APIS]
    placed = (job | {"metadata": job["metadata"] | {"namespace": namespace}} for job in jobs)
    children = [child for job in placed for child in preview.render(job, documents, "native")]
    assert {"Pod", "Job"} & {child["kind"] for child in children}
    validate_strictly(kubeconfig, namespace, [*documents, *children])


@upstream.needed
def test_upstreams_crds_take_them_too(upstream_kubeconfig, upstream_namespace):
    """So they are what a user of upstream would write. ODAHU has no CRD that today's Kubernetes takes."""
    documents = [
        obj for folder in samples.FOLDERS if folder != "modeltraining" for obj in samples.read(folder)
    ]
    validate_strictly(upstream_kubeconfig, upstream_namespace, documents)
