"""The least that starting work exactly once can cost: its writes alone, with no event, read or decision."""

import time

from benchmarks.rig import Rig, Watch, place, wait_for
from benchmarks.subjects import Ebb
from ebb import kinds
from ebb.core import apis, objects, well_known, work
from ebb.core.objects import Obj
from ebb.kube.client import Client
from ebb.lifecycle import preview
from tests.support import lmeval

TWIN = apis.Api("bench.ebb.dev", apis.LMEVALJOB.version, "Floor", "floors")  # LMEvalJob's schema, unwatched
apis.KNOWN[TWIN.api_version, TWIN.kind] = TWIN


def install(client: Client) -> None:
    (crd,) = kinds.crds((apis.LMEVALJOB,))
    spec = crd["spec"] | {"group": TWIN.group, "names": {"kind": TWIN.kind, "plural": TWIN.plural}}
    client.apply(apis.CRD.new(f"{TWIN.plural}.{TWIN.group}", spec=spec))
    wait_for(lambda: client.serves(TWIN), "the floor's CRD")
    time.sleep(3)  # the API server holds back creates for 2 s while a CRD is new


def rendered(name: str) -> tuple[Obj, Obj]:
    """The job and its pod."""
    job = Ebb().job(name, parked=True)
    return job | {"apiVersion": TWIN.api_version, "kind": TWIN.kind}, preview.render(
        job, [lmeval.stand_in()]
    )[-1]


def write(client: Client, job: Obj, pod: Obj) -> Obj:
    """The pod lacks Ebb's labels, so that no function wakes."""
    job = client.create(job)
    owned = {"name": objects.name(job), "ownerReferences": [objects.owner_reference(job)]}
    pod = client.create(work.inert(place(pod | {"metadata": owned})))
    client.patch(apis.ref_of(job), {"metadata": {"annotations": {well_known.LEDGER: objects.uid(pod)}}})
    client.patch(apis.ref_of(pod), work.release_patch(pod))
    return job


def seconds(rig: Rig, pods: Watch, name: str) -> float:
    made, began = rendered(name), time.time()
    job = write(rig.client, *made)
    released, _ = pods.when(name)
    rig.client.delete(apis.ref_of(job))
    return released - began
