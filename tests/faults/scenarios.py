"""The jobs that the harness runs: every kind, on each of its back ends, queued and not."""

from dataclasses import dataclass

from ebb.core import apis, settings, well_known
from ebb.core.apis import Ref
from ebb.core.objects import dig
from tests.support import modeltraining
from tests.support.memory import OPTIONAL

NAMESPACE = "team"
NAME = "job"
QUEUE = "queue"
SHAPES = {
    "lmevaljob": (apis.LMEVALJOB, None),
    "trainjob-native": (apis.TRAINJOB, None),
    "trainjob-jobset": (apis.TRAINJOB, apis.JOBSET),
    "mpijob": (apis.MPIJOB, None),
    "pytorchjob": (apis.PYTORCHJOB, None),
    "modeltraining-native": (apis.MODELTRAINING, None),
    "modeltraining-tekton": (apis.MODELTRAINING, apis.TASKRUN),
}


def named(api, name, **fields):
    return api.new(
        name, metadata={"name": name} | ({"namespace": NAMESPACE} if api.namespaced else {}), **fields
    )


def _pod(container):
    return {"spec": {"containers": [{"name": container, "image": "example.com/image:1"}]}}


def _replicated(name, step, container, **more):
    labels = {"trainer.kubeflow.org/trainjob-ancestor-step": step}
    template = {"metadata": {"labels": labels}, "spec": {"template": _pod(container)}}
    return {"name": name, "template": template, **more}


def _runtime():
    first = "dataset-initializer"
    jobs = [
        _replicated(first, first, first),
        _replicated("node", "trainer", "node", dependsOn=[{"name": first, "status": "Complete"}]),
    ]
    spec = {"mlPolicy": {"numNodes": 1}, "template": {"spec": {"replicatedJobs": jobs}}}
    return named(apis.CLUSTER_TRAINING_RUNTIME, "runtime", spec=spec)


_SPECS = {
    apis.LMEVALJOB: {"model": "hf", "taskList": {"taskNames": ["task"]}, "logSamples": True},
    apis.TRAINJOB: {"runtimeRef": {"name": "runtime"}},
    apis.MPIJOB: {
        "runPolicy": {"cleanPodPolicy": "Running"},
        "mpiReplicaSpecs": {
            "Launcher": {"replicas": 1, "template": _pod("launcher")},
            "Worker": {"replicas": 1, "template": _pod("worker")},
        },
    },
    apis.PYTORCHJOB: {
        "pytorchReplicaSpecs": {
            role: {"replicas": 1, "restartPolicy": "Never", "template": _pod("pytorch")}
            for role in ("Master", "Worker")
        },
    },
    apis.MODELTRAINING: modeltraining.training()["spec"],
}


@dataclass(frozen=True)
class Scenario:
    shape: str
    queued: bool
    succeeds: bool = True  # the user's program
    has_store: bool = False  # results go to an object store
    shards: int = 0
    restarts: int = 0  # the backoffLimit of an elastic PyTorchJob that restarts on failure

    def __str__(self):
        return (
            self.shape
            + "-queued" * self.queued
            + "-failing" * (not self.succeeds)
            + "-store" * self.has_store
            + "-shards" * bool(self.shards)
            + "-elastic" * bool(self.restarts)
        )

    @property
    def api(self):
        return SHAPES[self.shape][0]

    @property
    def ref(self):
        return Ref(self.api, NAMESPACE, NAME)

    @property
    def missing_apis(self):
        return set(OPTIONAL) - {SHAPES[self.shape][1]}

    def job(self):
        job = named(self.api, NAME, spec=_SPECS[self.api])
        if self.restarts:
            roles = {
                "Master": {"template": _pod("pytorch")},
                "Worker": {"replicas": 2, "template": _pod("pytorch")},
            }
            elastic = {"minReplicas": 1, "maxReplicas": 4, "metrics": [{"type": "Resource"}]}
            job["spec"] = {
                "pytorchReplicaSpecs": roles,
                "elasticPolicy": elastic,
                "runPolicy": {"backoffLimit": self.restarts},
            }
        if self.queued:
            job["metadata"]["labels"] = {"kueue.x-k8s.io/queue-name": QUEUE}
        if self.shards:
            job["metadata"]["annotations"] = {well_known.SHARDS: str(self.shards)}
        return job

    def references(self):
        found = {apis.TRAINJOB: [_runtime()], apis.MODELTRAINING: modeltraining.references(NAMESPACE)}
        flavors = [named(apis.RESOURCE_FLAVOR, f, spec={"nodeLabels": {"flavor": f}}) for f in ("a", "b")]
        queueing = [named(apis.LOCAL_QUEUE, QUEUE, spec={"clusterQueue": "all"}), *flavors]
        where = {"name": settings.CONFIG_NAME, "namespace": settings.NAMESPACE}
        store = apis.CONFIG_MAP.new("", metadata=where, data={"results-store": "s3://results"})
        return [*found.get(self.api, []), *(queueing if self.queued else []), *[store] * self.has_store]

    def edit(self, number):
        """A merge patch of the spec that the kind's real CRD would take from a running job."""
        if self.api == apis.LMEVALJOB:
            return {"limit": str(number)}
        if self.api == apis.MPIJOB and number % 2:
            launcher = _pod("launcher") | {"metadata": {"labels": {"edit": str(number)}}}
            return {"mpiReplicaSpecs": {"Launcher": {"template": launcher}}}
        if self.restarts:
            return {"pytorchReplicaSpecs": {"Worker": {"replicas": 1 + (number + 1) % 3}}}
        if self.api == apis.PYTORCHJOB and number % 2:
            edited = {"template": {"metadata": {"labels": {"edit": str(number)}}}}
            return {"pytorchReplicaSpecs": {"Master": edited, "Worker": edited}}
        if self.api in (apis.MPIJOB, apis.PYTORCHJOB):
            return {"runPolicy": {"ttlSecondsAfterFinished": None, "backoffLimit": 10 + number}}
        if self.api == apis.MODELTRAINING:
            return {"hyperParameters": {"alpha": str(number)}}
        return {}  # a running TrainJob takes no edit

    def edit_in(self, spec):
        """The number of the last edit that work can only get at its start."""
        paths = {
            apis.LMEVALJOB: ("limit",),
            apis.MPIJOB: ("mpiReplicaSpecs", "Launcher", "template", "metadata", "labels", "edit"),
            apis.PYTORCHJOB: ("pytorchReplicaSpecs", "Master", "template", "metadata", "labels", "edit"),
        }
        return dig(spec, *paths.get(self.api, ("hyperParameters", "alpha")))


ALL = [Scenario(shape, queued) for shape in SHAPES for queued in (False, True)]
ALL.append(Scenario("lmevaljob", queued=False, has_store=True))
FAILING = [Scenario(shape, queued, succeeds=False) for shape in SHAPES for queued in (False, True)]
SHARDED = [
    Scenario("lmevaljob", queued=False, shards=2),
    Scenario("lmevaljob", queued=True, shards=3),
    Scenario("lmevaljob", queued=True, succeeds=False, shards=2),
]
ELASTIC = [
    Scenario("pytorchjob", queued, succeeds, restarts=2)
    for queued in (False, True)
    for succeeds in (False, True)
]
