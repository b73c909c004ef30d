"""The least that starting work exactly once can cost: its writes alone, with no event, read or decision."""

import time

from benchmarks.rig import Rig, Watch, place
from benchmarks.subjects import Ebb
from ebb.core import apis, objects, well_known, work
from ebb.core.objects import Obj
from ebb.kube.client import Client
from ebb.lifecycle import preview
from tests.support import lmeval


def children(name: str) -> list[Obj]:
    return preview.render(Ebb().job(name, parked=True), [lmeval.stand_in()])


def write(client: Client, name: str, rendered: list[Obj]) -> Obj:
    """A ConfigMap stands for the job, and no child has Ebb's labels, so that no function wakes."""
    job = client.create(place(apis.CONFIG_MAP.new(name)))
    owned = {"namespace": objects.namespace(job), "ownerReferences": [objects.owner_reference(job)]}
    *support, pod = (obj | {"metadata": owned | {"name": objects.name(obj)}} for obj in rendered)
    for obj in support:
        client.create(obj)
    pod = client.create(work.inert(pod))
    client.patch(apis.ref_of(job), {"metadata": {"annotations": {well_known.LEDGER: objects.uid(pod)}}})
    client.patch(apis.ref_of(pod), work.release_patch(pod))
    return job


def seconds(rig: Rig, pods: Watch, name: str) -> float:
    rendered, began = children(name), time.time()
    job = write(rig.client, name, rendered)
    released, _ = pods.when(name)
    rig.client.delete(apis.ref_of(job))
    return released - began
