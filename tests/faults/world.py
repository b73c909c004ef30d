"""Everything in the cluster but Ebb: scheduler, kubelet, driver, garbage collector and other controllers.

Each offers the steps that it could take now, and the schedule picks. A step is one atomic change.
"""

import gzip
import hashlib
import json
from functools import partial

from ebb.core import apis, objects, well_known, work
from ebb.core.errors import Unreachable
from ebb.core.objects import dig
from ebb.kube.client import Client
from tests.faults import controllers
from tests.faults.journaling import Journals
from tests.support import modeltraining

SILENT = "the node does not answer"
SAMPLES = "ein Beispiel für Ebb\n".encode() * 20


def results_of(pod_uid):
    """Each run's results differ, so that one cannot pass for another's."""
    return json.dumps({"results": {"task": {"acc,none": 0.5}}, "pod": pod_uid})


class World:
    def __init__(self, server, scenario):
        self.server, self.scenario = server, scenario
        self.client = Client(server)
        self.programs_end = True
        self.kueue = controllers.Kueue(self)
        self.started = []  # the pods whose program began, in order
        self.drivers = {}  # by pod UID: running, ended or released
        self.stranded = set()  # UIDs of the pods on a node that does not answer
        self.were_stranded = set()
        self.exits_well = set()  # UIDs of the pods that exit with 0 on SIGTERM
        self.finished = set()  # UIDs of the jobs whose last program ran to its end
        self.restoring = []  # what Velero has yet to do, in order
        self.journals = Journals(self)
        self.on_shutdown = lambda pod: None

    def find(self, api):
        return [obj for ref, obj in self.server.objects.items() if ref.api is api]

    def owned(self, owner, api):
        return [obj for obj in self.find(api) if objects.is_controlled_by(obj, owner)]

    def change(self, obj, **sections):
        ref = apis.ref_of(obj)
        now = self.server.objects[ref]
        merged = {key: (now.get(key) or {}) | value for key, value in sections.items()}
        self.server.store(ref, objects.without_nulls(now | merged))

    def steps(self):
        found = [*self._garbage(), *self.restoring[:1]]
        for ref, obj in self.server.objects.items():
            if "bystander" in objects.labels(obj):
                continue
            if ref.api is apis.POD:
                step = self._pod_step(obj)
            elif controller := controllers.BY_API.get(ref.api):
                step = None if objects.is_terminating(obj) else controller(self, obj)
            else:
                step = self.kueue.step(obj) if ref.api is apis.WORKLOAD else None
            if step:
                found.append(step)
        return found

    def _garbage(self):
        everything = self.server.objects
        alive = {obj["metadata"]["uid"]: obj for obj in everything.values()}
        awaited = set()
        for ref, obj in everything.items():
            owners = [owner["uid"] for owner in obj["metadata"].get("ownerReferences", [])]
            awaited.update(owners)
            if owners and not objects.is_terminating(obj):
                if not any(uid in alive for uid in owners):
                    yield partial(self.client.delete, ref)
                elif all(_is_foreground(alive.get(uid)) for uid in owners):
                    yield partial(self.client.delete, ref, propagation="Foreground")
        for ref, obj in everything.items():
            if _is_foreground(obj) and objects.uid(obj) not in awaited:
                rest = [name for name in obj["metadata"]["finalizers"] if name != "foregroundDeletion"]
                yield partial(self.client.patch, ref, {"metadata": {"finalizers": rest}})

    def _pod_step(self, pod):
        if objects.uid(pod) in self.stranded:
            return None
        if objects.is_terminating(pod):
            is_running = pod["spec"].get("nodeName") and not work.has_ended(pod)
            writer = self.journals.writers.get(objects.uid(pod))
            if is_running and writer and not writer.stopping:
                return partial(self._signal, pod)
            if is_running and self.journals.waits(pod):
                return None
            if not pod["metadata"].get("finalizers"):
                return partial(self.server.store, apis.ref_of(pod), None)
            return partial(self._kill, pod) if is_running else None
        if pod["spec"].get("schedulingGates") or work.has_ended(pod):
            return None
        if pod["status"]["phase"] == "Pending":
            return partial(self._start, pod)
        driver = self.drivers.get(objects.uid(pod))
        if driver == "released":
            return partial(self._end, pod)
        is_sshd = objects.labels(pod).get("training.kubeflow.org/job-role") == "worker"
        if is_sshd or self._awaits_ranks(pod) or driver == "ended" or not self.programs_end:
            return None
        return partial(self._flip if driver else self._end, pod)

    def _awaits_ranks(self, pod):
        if self.scenario.api != apis.PYTORCHJOB:
            return False
        peers = (each for each in self.find(apis.POD) if objects.owners(each) == objects.owners(pod))
        return any(
            each["status"]["phase"] == "Pending" and not objects.is_terminating(each) for each in peers
        )

    def _start(self, pod):
        if objects.labels(pod).get(well_known.KIND) == "lmevaljob":
            self.drivers[objects.uid(pod)] = "running"
            self.journals.start(pod)
        self.started.append(pod)
        self.change(pod, spec={"nodeName": "node"}, status=self._running(pod, ready=True))

    def _signal(self, pod):
        """A driver with answers that are not acknowledged stays, and fails its probe."""
        writer = self.journals.writers[objects.uid(pod)]
        writer.answer(self.drivers[objects.uid(pod)] == "running", size=1).stopping = True
        if writer.waits:
            status = self._running(pod, ready=False)
            status["conditions"] += filter(None, [objects.condition(pod, "DisruptionTarget")])
            self.change(pod, status=status)

    def _kill(self, pod):
        is_well = objects.uid(pod) in self.exits_well
        state = {
            "terminated": {"exitCode": 0, "reason": "Completed"}
            if is_well
            else {"exitCode": 137, "reason": "Error"}
        }
        statuses = [{"name": c["name"], "ready": False, "state": state} for c in pod["spec"]["containers"]]
        kept = list(filter(None, [objects.condition(pod, "DisruptionTarget")]))
        phase = "Succeeded" if is_well else "Failed"
        self.change(pod, status={"phase": phase, "containerStatuses": statuses, "conditions": kept})

    def _flip(self, pod):
        self.drivers[objects.uid(pod)] = "ended"
        self.journals.writers[objects.uid(pod)].answer(size=1)
        self.change(pod, status=self._running(pod, ready=False))

    def _running(self, pod, ready):
        now = objects.timestamp(self.server.now)
        state = {"running": {"startedAt": dig(pod, "status", "startTime", default=now)}}
        return {
            "phase": "Running",
            "startTime": state["running"]["startedAt"],
            "conditions": [
                {"type": type_, "status": str(ready), "lastTransitionTime": now}
                for type_ in ("Ready", "ContainersReady")
            ],
            "containerStatuses": [
                {"name": c["name"], "ready": ready, "state": state} for c in pod["spec"]["containers"]
            ],
        }

    def _end(self, pod):
        is_last = "initializer" not in objects.name(pod)
        self.finished |= {objects.labels(pod)[well_known.JOB_UID]} if is_last else set()
        code = int(is_last and self._fails(pod))
        if self.scenario.api == apis.MODELTRAINING:
            tekton = not pod["spec"].get("initContainers")
            ended = modeltraining.ended
            failed = modeltraining.pod_status("Failed", ended(), ended(1), tekton=tekton)
            status = failed if code else modeltraining.succeeded_pod(tekton)
        else:
            state = {"terminated": {"exitCode": code, "reason": "Error" if code else "Completed"}}
            statuses = [
                {"name": c["name"], "ready": False, "state": state} for c in pod["spec"]["containers"]
            ]
            status = {"phase": "Failed" if code else "Succeeded", "containerStatuses": statuses}
        self.change(pod, status=status | {"conditions": []})

    def exec(self, namespace, name, container, command):
        pod = self.server.objects.get(apis.Ref(apis.POD, namespace, name)) or {}
        uid = objects.uid(pod)
        if uid in self.stranded:
            raise Unreachable(SILENT)
        if uid not in self.drivers or work.has_ended(pod) or self.drivers[uid] == "released":
            raise Unreachable("the container is not running")
        if any(word[8:24] == "-0000-0000-0000-" and word != uid for word in command):
            raise Unreachable("this is another pod")
        if (output := self.journals.exec(pod, command)) is not None:
            return output
        if "--shutdown" in command:
            self.on_shutdown(pod)
            self.drivers[uid] = "released"
            return b""
        contents = {"results.json": results_of(uid).encode(), "samples.jsonl": SAMPLES}
        packed = {name: gzip.compress(data, mtime=0) for name, data in contents.items()}
        if "--read" in command:
            what = command[command.index("--read") + 1]
            content = list(contents.values())[int(what)] if what.isdigit() else b"".join(packed.values())
            return content[: int(command[command.index("--length") + 1])]
        return json.dumps(
            self._status(pod, contents, packed) | {"journal": self.journals.writers[uid].status()}
        ).encode()

    def _fails(self, pod):
        return not self.scenario.succeeds and objects.labels(pod).get(well_known.SHARD) != "0"

    def _status(self, pod, contents, packed):
        uid = objects.uid(pod)
        if self.drivers[uid] == "running":
            return {"state": "Running", "reason": "NoReason", "message": "scoring"}
        if self._fails(pod):
            return {"state": "Complete", "reason": "Failed", "message": "exit status 1"}
        if work.is_shard(pod):
            return {"state": "Complete", "reason": "Succeeded", "message": "shard completed"}
        files = [
            {
                "name": n,
                "size": len(data),
                "sha256": hashlib.sha256(data).hexdigest(),
                "packed": len(packed[n]),
            }
            for n, data in contents.items()
        ]
        answer = {"state": "Complete", "reason": "Succeeded", "message": "job completed", "files": files}
        return answer | {"results": results_of(uid), "samples": True}


def _is_foreground(obj):
    return bool(obj) and "foregroundDeletion" in obj["metadata"].get("finalizers", ())
