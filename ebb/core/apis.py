"""The API resources that Ebb touches, and how one object of them is addressed."""

from typing import NamedTuple

from ebb.core import objects
from ebb.core.objects import Obj


class Api(NamedTuple):
    group: str
    version: str
    kind: str
    plural: str
    namespaced: bool = True

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    @property
    def root(self) -> str:
        return f"/apis/{self.api_version}" if self.group else f"/api/{self.version}"

    def path(self, namespace: str = "") -> str:
        scope = f"/namespaces/{namespace}" if self.namespaced and namespace else ""
        return f"{self.root}{scope}/{self.plural}"

    def new(self, name: str, /, **fields: object) -> Obj:
        return {"apiVersion": self.api_version, "kind": self.kind, "metadata": {"name": name}, **fields}

    def describes(self, obj: Obj) -> bool:
        return obj.get("kind") == self.kind and obj.get("apiVersion") == self.api_version


class Ref(NamedTuple):
    api: Api
    namespace: str
    name: str

    def __str__(self) -> str:
        return "/".join(part for part in (self.api.kind, self.namespace, self.name) if part)

    def as_data(self) -> Obj:
        """The reference as Ebb's own events carry it."""
        api = self.api
        return {
            "apiVersion": api.api_version,
            "kind": api.kind,
            "namespace": self.namespace,
            "name": self.name,
        }


LMEVALJOB = Api("trustyai.opendatahub.io", "v1alpha1", "LMEvalJob", "lmevaljobs")
TRAINJOB = Api("trainer.kubeflow.org", "v1alpha1", "TrainJob", "trainjobs")
TRAINING_RUNTIME = Api("trainer.kubeflow.org", "v1alpha1", "TrainingRuntime", "trainingruntimes")
CLUSTER_TRAINING_RUNTIME = Api(
    "trainer.kubeflow.org", "v1alpha1", "ClusterTrainingRuntime", "clustertrainingruntimes", False
)
MPIJOB = Api("kubeflow.org", "v2beta1", "MPIJob", "mpijobs")
PYTORCHJOB = Api("kubeflow.org", "v1", "PyTorchJob", "pytorchjobs")
MODELTRAINING = Api("odahuflow.odahu.org", "v1alpha1", "ModelTraining", "modeltrainings")
TOOLCHAIN = Api("odahuflow.odahu.org", "v1alpha1", "ToolchainIntegration", "toolchainintegrations")
CONNECTION = Api("odahuflow.odahu.org", "v1alpha1", "Connection", "connections")

POD = Api("", "v1", "Pod", "pods")
CONFIG_MAP = Api("", "v1", "ConfigMap", "configmaps")
SECRET = Api("", "v1", "Secret", "secrets")
SERVICE = Api("", "v1", "Service", "services")
SERVICE_ACCOUNT = Api("", "v1", "ServiceAccount", "serviceaccounts")
CLAIM = Api("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims")
EVENT = Api("", "v1", "Event", "events")
RESOURCE_QUOTA = Api("", "v1", "ResourceQuota", "resourcequotas")
LIMIT_RANGE = Api("", "v1", "LimitRange", "limitranges")
NAMESPACE = Api("", "v1", "Namespace", "namespaces", False)
JOB = Api("batch", "v1", "Job", "jobs")
REVISION = Api("apps", "v1", "ControllerRevision", "controllerrevisions")
AUTOSCALER = Api("autoscaling", "v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers")
LEASE = Api("coordination.k8s.io", "v1", "Lease", "leases")
PRIORITY_CLASS = Api("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses", False)
STORAGE_CLASS = Api("storage.k8s.io", "v1", "StorageClass", "storageclasses", False)
CRD = Api("apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions", False)

PING_SOURCE = Api("sources.knative.dev", "v1", "PingSource", "pingsources")
JOBSET = Api("jobset.x-k8s.io", "v1alpha2", "JobSet", "jobsets")
TASKRUN = Api("tekton.dev", "v1", "TaskRun", "taskruns")
COSCHEDULING_POD_GROUP = Api("scheduling.x-k8s.io", "v1alpha1", "PodGroup", "podgroups")
VOLCANO_POD_GROUP = Api("scheduling.volcano.sh", "v1beta1", "PodGroup", "podgroups")

WORKLOAD = Api("kueue.x-k8s.io", "v1beta2", "Workload", "workloads")
LOCAL_QUEUE = Api("kueue.x-k8s.io", "v1beta2", "LocalQueue", "localqueues")
CLUSTER_QUEUE = Api("kueue.x-k8s.io", "v1beta2", "ClusterQueue", "clusterqueues", False)
RESOURCE_FLAVOR = Api("kueue.x-k8s.io", "v1beta2", "ResourceFlavor", "resourceflavors", False)
WORKLOAD_PRIORITY_CLASS = Api(
    "kueue.x-k8s.io", "v1beta2", "WorkloadPriorityClass", "workloadpriorityclasses", False
)

KNOWN = {(api.api_version, api.kind): api for api in list(globals().values()) if isinstance(api, Api)}


def api_of(obj: Obj) -> Api:
    return KNOWN[obj["apiVersion"], obj["kind"]]


def ref_of(obj: Obj) -> Ref:
    api = api_of(obj)
    return Ref(api, objects.namespace(obj) if api.namespaced else "", objects.name(obj))
