"""The objects that an MPIJob is made of."""

from ebb.core import apis, diagnosis, objects
from ebb.core.objects import Obj
from ebb.kinds.base import Place, PodSet
from ebb.kinds.mpijob import members, model, validate
from ebb.kinds.mpijob.members import Members
from ebb.kinds.mpijob.model import LAUNCHER, Spec
from ebb.kinds.shared import hostfile, podtemplate, ssh
from ebb.kinds.shared.kubeflow import gang, run_policy
from ebb.kinds.shared.kubeflow.model import INDEX_LABEL, ROLE_LABEL, TEMPLATE, WORKER
from ebb.kinds.view import View

DISCOVERY_SCRIPT = "discover_hosts.sh"


def pod_sets(view: View) -> list[PodSet]:
    spec = validate.parse(view.job)
    index = {"podIndexLabel": INDEX_LABEL}
    launcher = PodSet("launcher", 1, spec.template(LAUNCHER), index)
    if not spec.workers:
        return [launcher]
    return [launcher, PodSet("worker", spec.workers, worker_template(spec), index)]


def children(view: View, place: Place) -> list[Obj]:
    spec, present = validate.parse(view.job), Members.of(view)
    support = [_service(view, spec), _config(view, spec, present), *ssh.key_secret(view, _secret_name(view))]
    for child in support:
        child["metadata"]["labels"] = {"app": view.name}
    launcher = [_launcher(view, spec, place)] if _may_launch(view, spec, present) else []
    # A launcher that is made only once the workers run would keep a gang that counts it from forming.
    counts = {LAUNCHER: int(not (spec.waits_for_workers and spec.workers)), WORKER: spec.workers}
    group = gang.pod_group(view, spec.run_policy, spec.mpi_replica_specs, counts)
    return [*support, *group, *_workers(view, spec, place), *launcher]


def template_hash(spec: Spec, role: str) -> str:
    return objects.digest(spec.template(role))


def worker_template(spec: Spec) -> Obj:
    """The user's, with the offset by which Kueue ranks workers whose indexes follow the launcher's."""
    template = spec.template(WORKER)
    is_grouped = "kueue.x-k8s.io/podset-group-name" in objects.annotations(spec.template(LAUNCHER))
    if spec.run_launcher_as_worker and not is_grouped:
        annotations = template.setdefault("metadata", {}).setdefault("annotations", {})
        annotations.setdefault("kueue.x-k8s.io/pod-index-offset", "1")
    return template


def _may_launch(view: View, spec: Spec, present: Members) -> bool:
    if view.preview or present.launcher or not spec.waits_for_workers:
        return True
    return sum(objects.is_true(pod, "Ready") for pod in present.wanted(view, spec.workers)) == spec.workers


def _secret_name(view: View) -> str:
    return f"{view.name}-ssh"


def _config_name(view: View) -> str:
    return f"{view.name}-config"


def _service(view: View, spec: Spec) -> Obj:
    fields = {
        "clusterIP": "None",
        "selector": members.selector(view),
        "publishNotReadyAddresses": spec.run_launcher_as_worker,
    }
    return apis.SERVICE.new(view.name, spec=fields)


def _config(view: View, spec: Spec, present: Members) -> Obj:
    # With no domain set, the pod's own search path completes the name, whatever the cluster's domain is.
    suffix = f"{view.name}.{view.namespace}.svc.{view.settings.text('cluster-domain')}".rstrip(".")
    first = [members.launcher_name(view)] if spec.run_launcher_as_worker else []
    everyone = [members.worker_name(view, index) for index in range(spec.workers)]
    running = [objects.name(p) for p in present.wanted(view, spec.workers) if diagnosis.phase(p) == "Running"]
    addresses = (f"{host}.{suffix}" for host in first + everyone)
    lines = (f"echo {host}.{suffix}\n" for host in first + sorted(running))
    data = {
        hostfile.KEY: hostfile.render(addresses, spec.slots_per_worker, spec.mpi_implementation),
        DISCOVERY_SCRIPT: "#!/bin/sh\n" + "".join(lines),
    }
    return apis.CONFIG_MAP.new(_config_name(view), data=data)


def _template(view: View, spec: Spec, role: str, place: Place) -> Obj:
    """What the launcher's pod and the workers have in common."""
    template = place(role.lower(), worker_template(spec) if role == WORKER else spec.template(role))
    given = template.get("metadata", {})
    labels = given.get("labels", {}) | members.selector(view) | {ROLE_LABEL: role.lower()}
    kept = {key: given[key] for key in ("annotations", "finalizers") if key in given}
    template["metadata"] = kept | {"labels": labels}
    pod = template["spec"]
    pod["subdomain"] = view.name
    # A Job deletes a pod that has used up its restarts, and the log with it. Failed pods it leaves alone.
    pod["restartPolicy"] = (role == WORKER and spec.mpi_replica_specs[role].restart_policy) or "Never"
    if pod.get("hostNetwork"):
        pod["dnsPolicy"] = "ClusterFirstWithHostNet"
    main, path = pod["containers"][0], spec.ssh_auth_mount_path
    mode = 0o600 if ssh.is_root(pod, main, path) else None
    ssh.mount(pod, main, ssh.volume(model.SSH_VOLUME, _secret_name(view), mode), path)
    _add_env(pod, {"K_MPI_JOB_ROLE": role.lower()})
    gang.join(view, template)
    return template


def _add_env(pod: Obj, values: dict[str, str]) -> None:
    env = pod["containers"][0].setdefault("env", [])
    taken = {entry["name"] for entry in env}
    env.extend({"name": name, "value": value} for name, value in values.items() if name not in taken)


def _workers(view: View, spec: Spec, place: Place) -> list[Obj]:
    if not spec.workers:
        return []
    template = _template(view, spec, WORKER, place)
    template["metadata"].setdefault("annotations", {})[TEMPLATE] = template_hash(spec, WORKER)
    pod = template["spec"]
    # Workers of Intel MPI and MPICH call the launcher back by its short name.
    searches = pod.setdefault("dnsConfig", {}).setdefault("searches", [])
    searches.append(f"{view.name}.{view.namespace}.svc.{view.settings.cluster_domain}")
    container = pod["containers"][0]
    if not container.get("command") and not container.get("args"):
        container["command"] = ["/usr/sbin/sshd", "-De"]
    podtemplate.pin_by_affinity(pod)
    return [_worker(view, spec, template, index) for index in range(spec.workers)]


def _worker(view: View, spec: Spec, template: Obj, index: int) -> Obj:
    name = members.worker_name(view, index)
    labels = objects.labels(template) | {INDEX_LABEL: str(index + spec.run_launcher_as_worker)}
    metadata = template["metadata"] | {"name": name, "labels": labels}
    return apis.POD.new(name, metadata=metadata, spec=template["spec"] | {"hostname": name})


def _launcher(view: View, spec: Spec, place: Place) -> Obj:
    name = members.launcher_name(view)
    template = _template(view, spec, LAUNCHER, place)
    pod = template["spec"]
    pod["hostname"] = name
    _add_env(pod, hostfile.launcher_env(spec.slots_per_worker, spec.mpi_implementation))
    if spec.run_launcher_as_worker:
        template["metadata"]["labels"][INDEX_LABEL] = "0"
    else:
        _add_env(pod, {"NVIDIA_VISIBLE_DEVICES": "", "NVIDIA_DRIVER_CAPABILITIES": ""})
    modes = {hostfile.KEY: 0o444, DISCOVERY_SCRIPT: 0o555}
    items = [{"key": key, "path": key, "mode": mode} for key, mode in modes.items()]
    volume = {"name": model.CONFIG_VOLUME, "configMap": {"name": _config_name(view), "items": items}}
    pod["volumes"].append(volume)
    pod["containers"][0]["volumeMounts"].append({"name": volume["name"], "mountPath": hostfile.DIRECTORY})
    seconds = spec.policy.active_deadline_seconds
    # No TTL here: the Job must outlast a sleep of the functions, or its outcome is lost.
    fields = {
        "template": template,
        "podReplacementPolicy": "Failed",
        "backoffLimit": spec.policy.backoff_limit,
        "activeDeadlineSeconds": seconds and min(seconds, run_policy.LONGEST),
    }
    job = apis.JOB.new(name, spec=objects.without_nulls(fields))
    job["metadata"]["labels"] = {"app": view.name}
    job["metadata"]["annotations"] = {TEMPLATE: template_hash(spec, LAUNCHER)}
    return job
