"""`kubectl get` under Ebb's CRDs."""

from ebb.core import apis, objects, paths
from tests.support import lmeval, manifest_files
from tests.support.cli import train_job


def test_kubectl_shows_how_far_each_job_is_and_why(kubectl, namespace):
    def create(obj, **status):
        made = kubectl.client.create(obj | {"metadata": obj["metadata"] | {"namespace": namespace}})
        if status:
            kubectl.client.patch(apis.ref_of(made), {"status": status}, "status")

    times = {"message": "m", "count": "4/10", "elapsedTime": "0", "remainingTimeEstimate": "0"}
    bars = [times | {"percent": "100%"}, times | {"percent": "40%"}]
    going = lmeval.plain_job("going", modelArgs=lmeval.arguments(dtype="auto", pretrained="org/model"))
    create(going, state="Running", reason="NoReason", message="scoring", progressBars=bars)
    create(lmeval.plain_job("ended"), state="Complete", reason="Failed", message="out of memory\nlast lines")
    create(lmeval.plain_job("fresh"), state="New", reason="NoReason", progressBars=[])
    counts = {"name": "node", "ready": 1, "active": 1, "succeeded": 0, "failed": 0, "suspended": 0}
    create(train_job("train"), jobsStatus=[counts], trainerStatus={"progressPercentage": 35})
    runtime = manifest_files.read([paths.EVENTING / "runtimes/torch.yaml"])[0].obj
    create(runtime | {"kind": "TrainingRuntime"})

    shown = kubectl("get", "lmevaljobs,trainjobs,trainingruntimes", "-o", "wide", "-n", namespace).stdout
    rows = {row[0].rpartition("/")[2]: row[1:] for row in map(str.split, shown.splitlines()) if row}
    assert "NoReason" not in shown and rows["fresh"][0] == "New"
    assert rows["going"][:4] + rows["going"][5:] == ["Running", "40%", "org/model", '["quiz"]', "scoring"]
    assert rows["ended"][-3:] == ["out", "of", "memory..."]
    assert rows["train"][:3] == ["node", "35", "torch-distributed"]
    assert rows[objects.name(runtime)][:2] == ["torch", "1"]
