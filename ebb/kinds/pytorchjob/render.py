"""The objects that a PyTorchJob is made of."""

from ebb.core import apis, objects
from ebb.core.objects import Obj
from ebb.kinds.base import Place, PodSet
from ebb.kinds.pytorchjob import members, restarts, validate
from ebb.kinds.pytorchjob.model import CONTAINER, MASTER, ElasticPolicy, Spec
from ebb.kinds.shared import podtemplate
from ebb.kinds.shared.kubeflow import gang, run_policy
from ebb.kinds.shared.kubeflow.model import INDEX_LABEL, ROLE_LABEL, TEMPLATE, WORKER
from ebb.kinds.view import View

INIT_CONTAINER = "init-pytorch"
_PORT_NAME, _PORT = "pytorchjob-port", 23456
# 127 is an image without getent. PyTorch then does the waiting, for a limited time.
_WAIT = 'trap "exit 143" TERM; until getent hosts "$0" || [ $? = 127 ]; do sleep 1; done'
# With a shared store, torchrun tells rank 0's address only in the first round, so a later node times out.
_OWN_STORE = {"name": "TORCH_DISABLE_SHARE_RDZV_TCP_STORE", "value": "1"}


def pod_sets(view: View) -> list[PodSet]:
    spec, index = validate.parse(view.job), {"podIndexLabel": INDEX_LABEL}
    return [PodSet(role.lower(), count, _given(spec, role), index) for role, count in spec.counts.items()]


def children(view: View, place: Place) -> list[Obj]:
    spec, notes = validate.parse(view.job), restarts.Notes.of(view)
    members.owned(view, apis.SERVICE)  # one list spares the life cycle a read for each
    pods = []
    for role, count in spec.counts.items():
        template = _template(view, spec, role, place)
        pods += [_pod(view, spec, template, role, index) for index in range(count)]
    group = gang.pod_group(view, spec.run_policy, spec.pytorch_replica_specs, spec.counts)
    support = [*map(_service, pods), *group, *_autoscaler(view, spec)]
    if notes.pause_end(view):
        existing = set(map(objects.name, view.work))
        pods = [pod for pod in pods if objects.name(pod) in existing]
    return [*support, *(pod for pod in pods if objects.name(pod) not in notes.finished)]


def template_hash(spec: Spec) -> str:
    """Of all that goes into the pods, but for their number."""
    left_out: Obj = {"run_policy": True, "elastic_policy": {"metrics"}}
    left_out["pytorch_replica_specs"] = {"__all__": {"replicas"}}
    return objects.digest(spec.model_dump(exclude=left_out, exclude_none=True))


def wants_autoscaler(view: View, spec: Spec) -> bool:
    """A queued job has none, since each change of size would send it back to the queue."""
    return bool(spec.elastic_policy and spec.elastic_policy.metrics) and not run_policy.is_queued(view)


def autoscaler_problem(view: View) -> str:
    """Why it cannot be had. That holds up no pod."""
    title, found = f"{apis.AUTOSCALER.kind}/{view.name}", view.get(apis.AUTOSCALER, view.name)
    if found and (objects.is_terminating(found) or not objects.is_controlled_by(found, view.job)):
        return f"the name of {title} is taken"
    refusal = view.snapshot.refusals.get(view.ref._replace(api=apis.AUTOSCALER))
    return f"the API server refuses {title}: {refusal}" if refusal else ""


def _autoscaler(view: View, spec: Spec) -> list[Obj]:
    if not (spec.elastic_policy and wants_autoscaler(view, spec)) or autoscaler_problem(view):
        return []
    target = {"apiVersion": apis.PYTORCHJOB.api_version, "kind": apis.PYTORCHJOB.kind, "name": view.name}
    fields = {"minReplicas": spec.bounds[0], "maxReplicas": spec.bounds[1], "scaleTargetRef": target}
    return [apis.AUTOSCALER.new(view.name, spec=fields | {"metrics": spec.elastic_policy.metrics})]


def _given(spec: Spec, role: str) -> Obj:
    return spec.pytorch_replica_specs[role].template.plain()


def _main(pod: Obj) -> Obj:
    containers: list[Obj] = pod["spec"]["containers"]
    return next(container for container in containers if container["name"] == CONTAINER)


def _port(template: Obj) -> int | None:
    ports = _main(template).get("ports", [])
    return next((port.get("containerPort") for port in ports if port.get("name") == _PORT_NAME), None)


def _template(view: View, spec: Spec, role: str, place: Place) -> Obj:
    template = place(role.lower(), _given(spec, role))
    given, pod = template.get("metadata", {}), template["spec"]
    own = {TEMPLATE: template_hash(spec), members.SHAPE: spec.shape}
    if gang.api(view) == apis.VOLCANO_POD_GROUP:
        own["volcano.sh/task-spec"] = role.lower()
    template["metadata"] = {
        "labels": given.get("labels", {}) | members.selector(view, role),
        "annotations": given.get("annotations", {}) | own,
        "finalizers": given.get("finalizers"),
    }
    pod["restartPolicy"] = restarts.of_pod(view, spec, role)
    if pod.get("hostNetwork"):
        pod.setdefault("dnsPolicy", "ClusterFirstWithHostNet")
    if _port(template) is None:
        _main(template).setdefault("ports", []).append({"name": _PORT_NAME, "containerPort": _PORT})
    is_supplied = any(container["name"] == INIT_CONTAINER for container in pod.get("initContainers", []))
    if role == WORKER and MASTER in spec.counts and not is_supplied:
        pod.setdefault("initContainers", []).append(_wait_for_master(view, _main(template)))
    if spec.elastic_policy:
        _main(template).setdefault("env", []).insert(0, dict(_OWN_STORE))  # first, so the template's wins
    pod["containers"] = _with_env(pod["containers"], _env(view, spec))
    podtemplate.pin_by_affinity(pod)
    gang.join(view, template, pod.get("schedulerName"))
    return template


def _wait_for_master(view: View, main: Obj) -> Obj:
    """Like the program's container, so it needs no other image or quota, and meets the same policies."""
    resources = {
        section: {name: amount for name, amount in amounts.items() if name in ("cpu", "memory")}
        for section, amounts in main.get("resources", {}).items()
        if section != "claims"
    }
    return {
        "name": INIT_CONTAINER,
        "image": view.settings.text("pytorch-init-container-image", main["image"]),
        "imagePullPolicy": main.get("imagePullPolicy"),
        "command": ["sh", "-c", _WAIT, members.name(view, MASTER)],
        "resources": resources or None,
        "securityContext": main.get("securityContext"),
    }


def _env(view: View, spec: Spec) -> Obj:
    elastic, processes = spec.elastic_policy, spec.nproc_per_node or "auto"
    env: Obj = {"PYTHONUNBUFFERED": 1, "PET_NPROC_PER_NODE": processes, "PET_NNODES": spec.nodes}
    if MASTER in spec.counts:
        address, port = members.name(view, MASTER), _port(_given(spec, MASTER)) or _PORT
        env |= {
            "MASTER_ADDR": address,
            "MASTER_PORT": port,
            "PET_MASTER_ADDR": address,
            "PET_MASTER_PORT": port,
        }
        is_number = processes.isdecimal() and len(processes) < 10
        env["WORLD_SIZE"] = sum(spec.counts.values()) * (int(processes) if is_number else 1)
    return env | (_elastic_env(view, spec, elastic) if elastic else {})


def _elastic_env(view: View, spec: Spec, elastic: ElasticPolicy) -> Obj:
    host = elastic.rdzv_host or members.name(view, WORKER)
    options = (f"{option.key or ''}={option.value or ''}" for option in elastic.rdzv_conf or [])
    env = {
        "PET_RDZV_ENDPOINT": f"{host}:{elastic.rdzv_port or _port(_given(spec, WORKER)) or _PORT}",
        "PET_RDZV_BACKEND": elastic.rdzv_backend or "c10d",
        "PET_RDZV_ID": elastic.rdzv_id,
        "PET_RDZV_CONF": ",".join(options) or None,
        "PET_MAX_RESTARTS": elastic.max_restarts,
        "PET_NPROC_PER_NODE": elastic.n_proc_per_node,
        "PET_STANDALONE": 1 if elastic.standalone else None,  # torchrun crashes on upstream's empty value
    }
    return {name: value for name, value in env.items() if value is not None}


def _with_env(containers: list[Obj], values: Obj) -> list[Obj]:
    """After the template's own, as upstream has it: of two with one name, the later counts."""
    added = [{"name": name, "value": str(value)} for name, value in values.items()]
    return [container | {"env": [*container.get("env", []), *added]} for container in containers]


def _pod(view: View, spec: Spec, template: Obj, role: str, index: int) -> Obj:
    labels, pod = objects.labels(template) | {INDEX_LABEL: str(index)}, template["spec"]
    if (role, index) == (next(iter(spec.counts)), 0):
        labels[ROLE_LABEL] = "master"
    if MASTER in spec.counts:
        ranks = dict.fromkeys(("RANK", "PET_NODE_RANK"), index + (role == WORKER))
        pod = pod | {"containers": _with_env(pod["containers"], ranks)}
    metadata = template["metadata"] | {"name": members.name(view, role, index), "labels": labels}
    return apis.POD.new("", metadata=metadata, spec=pod)


def _service(pod: Obj) -> Obj:
    labels = {key: objects.labels(pod)[key] for key in members.IDENTITY}
    named = {port.get("containerPort"): port["name"] for port in _main(pod)["ports"] if port.get("name")}
    ports = [{"name": name, "port": number} for number, name in named.items()]
    metadata = {"name": objects.name(pod), "labels": labels}
    return apis.SERVICE.new(
        "", metadata=metadata, spec={"clusterIP": "None", "selector": labels, "ports": ports}
    )
