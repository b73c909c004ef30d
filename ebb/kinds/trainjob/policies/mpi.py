"""MPI: one launcher, which starts ranks on the workers over ssh.

As upstream, only the container `node` of the steps `launcher` and `node` is connected. A runtime with other
names mounts the Secret and the ConfigMap itself.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ebb.core import apis, objects
from ebb.core.objects import Obj
from ebb.kinds.shared import hostfile, merging, ssh
from ebb.kinds.trainjob import resources, steps
from ebb.kinds.trainjob.model.common import dump
from ebb.kinds.trainjob.model.runtime import MpiPolicy
from ebb.kinds.trainjob.policies.draft import Draft
from ebb.kinds.trainjob.steps import NODE, Step

LAUNCHER = "launcher"
MAX_WORKERS = 5000  # so that the hostfile fits a ConfigMap
_CONTAINER_FIELDS = ("image", "command", "args", "env", "resourcesPerNode")
_FORWARDED = "forwarded-env"
_FORWARDING_FILE = "OMPI_MCA_mca_base_envar_file_prefix"
_FORWARDING_LIST = "OMPI_MCA_mca_base_env_list"
_CARRIER = "EBB_FORWARDED_"
_SHELL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


@dataclass(frozen=True)
class Host:
    """A step, and its container that takes part."""

    step: Step
    container: Obj

    def mount_keys(self, secret: str, path: str) -> None:
        pod = self.step.pod["spec"]
        readable = 0o640 if ssh.has_fs_group(pod) else 0o644
        private = 0o600 if ssh.is_root(pod, self.container, path) else readable
        modes = dict.fromkeys(ssh.FILES, 0o644) | {"id_rsa": private}
        ssh.mount(pod, self.container, ssh.volume("mpi-ssh-auth", secret, 0o400, modes), path)

    def mount_files(self, config_map: str, keys: Iterable[str]) -> None:
        items = [{"key": key, "path": key, "mode": 0o444} for key in keys]
        volume = {"name": "mpi-hostfile", "configMap": {"name": config_map, "items": items}}
        merging.upsert(self.step.pod["spec"], "volumes", [volume])
        mount = {"name": volume["name"], "mountPath": hostfile.DIRECTORY}
        merging.upsert(self.container, "volumeMounts", [mount], key="mountPath")


def apply(draft: Draft) -> None:
    policy = draft.policy.mpi or MpiPolicy()
    _size_workers(draft, policy)
    if draft.faults:
        return
    if step := steps.named(draft.jobset, LAUNCHER):
        _prepare_launcher(draft, policy, step)
    launcher, workers = _host(draft, LAUNCHER), _host(draft, NODE)
    _customise(draft, policy, launcher, workers)
    draft.key_secret = f"{objects.name(draft.jobset)}-mpi-ssh-auth"
    for host in filter(None, (launcher, workers)):
        host.mount_keys(draft.key_secret, policy.ssh_auth_mount_path)
    _describe_hosts(draft, policy, launcher, workers)


def _host(draft: Draft, name: str) -> Host | None:
    step = steps.named(draft.jobset, name)
    return Host(step, container) if step and (container := step.container(NODE)) else None


def _size_workers(draft: Draft, policy: MpiPolicy) -> None:
    """Their step is taken out if the launcher is the only node."""
    workers, launcher = (steps.named(draft.jobset, name) for name in (NODE, LAUNCHER))
    asked, nodes = draft.trainer.num_nodes, draft.nodes or 0
    count = nodes - 1 if policy.run_launcher_as_node and launcher else nodes
    if workers and asked is None and nodes == 1:
        count = workers.job_spec.get("parallelism", count)
    if not nodes or count * (workers.replicas if workers else 1) > MAX_WORKERS:
        draft.refuse(
            "spec.trainer.numNodes", f"MPI needs at least 1 node, and takes at most {MAX_WORKERS} workers"
        )
    elif policy.run_launcher_as_node and (asked or 1) > 1 and not (workers and launcher):
        missing = LAUNCHER if workers else NODE
        draft.refuse("spec.trainer.numNodes", f"must be 1: the runtime has no replicated job {missing}")
    elif workers and count:
        workers.resize(count)
    else:
        steps.remove(draft.jobset, [NODE])


def _prepare_launcher(draft: Draft, policy: MpiPolicy, launcher: Step) -> None:
    launcher.resize(1)
    launcher.entry["replicas"] = 1
    # sshd never ends, so the default of waiting for every step would wait for ever.
    draft.jobset["spec"].setdefault("successPolicy", {"operator": "All", "targetReplicatedJobs": [LAUNCHER]})
    if policy.run_launcher_as_node:
        # mpirun starts before DNS knows the launcher, and would then try to reach itself over ssh.
        itself = {"ip": "127.0.0.1", "hostnames": [steps.address(draft.jobset, LAUNCHER)]}
        launcher.pod["spec"].setdefault("hostAliases", []).append(itself)


def _customise(draft: Draft, policy: MpiPolicy, launcher: Host | None, workers: Host | None) -> None:
    """Without a launcher of that name, the job's command goes to the step that is labelled as the trainer."""
    given = dump(draft.trainer)
    leaders = [launcher] if launcher else [Host(*trainer) for trainer in draft.trainers]
    for host in leaders:
        host.container.update({field: given[field] for field in ("command", "args") if given.get(field)})
    hosts = [*leaders, *([workers] if workers and workers not in leaders else [])]
    for host in hosts:
        if draft.trainer.image:
            host.container["image"] = draft.trainer.image
        wanted = given.get("resourcesPerNode", {})
        is_node = host is not launcher or policy.run_launcher_as_node
        resources.merge(host.container, wanted if is_node else resources.without_devices(wanted))
        draft.set_user_env(host.container)
    for field in _CONTAINER_FIELDS:
        if given.get(field) and not (leaders if field in ("command", "args") else hosts):
            problem = (
                "the runtime has no container node in its launcher, or in a step labelled as the trainer"
            )
            draft.refuse(f"spec.trainer.{field}", problem)


def _describe_hosts(draft: Draft, policy: MpiPolicy, launcher: Host | None, workers: Host | None) -> None:
    node = workers or launcher
    slots = _slots(draft, policy, node.container if node else {})
    names = (NODE, LAUNCHER) if policy.run_launcher_as_node else (NODE,)
    addresses = [
        steps.address(draft.jobset, step.name, job, pod)
        for step in steps.of(draft.jobset)
        if step.name in names
        for job in range(step.replicas)
        for pod in range(step.size)
    ]
    name = f"{objects.name(draft.jobset)}-mpi-hostfile"
    files = {hostfile.KEY: hostfile.render(addresses, slots)}
    env = hostfile.launcher_env(slots)
    draft.reserve(env)
    if launcher:
        if forwarded := _forward(draft, launcher.container):
            files[_FORWARDED] = "".join(f"-x {variable}\n" for variable in forwarded)
            env[_FORWARDING_FILE] = f"{hostfile.DIRECTORY}/{_FORWARDED}"
            if workers:
                workers.mount_files(name, [_FORWARDED])  # every rank looks for it, and warns if it is missing
        steps.set_env(launcher.container, env)
        launcher.mount_files(name, files)
    draft.support.append(apis.CONFIG_MAP.new(name, data=files))


def _slots(draft: Draft, policy: MpiPolicy, node: Obj) -> int:
    given = draft.trainer.num_proc_per_node
    if given is None:
        return policy.num_proc_per_node if policy.num_proc_per_node > 1 else max(1, resources.gpus(node))
    if not str(given).isdigit():
        draft.refuse("spec.trainer.numProcPerNode", "must be a whole number for MPI")
        return 1
    return int(given)


def _forward(draft: Draft, launcher: Obj) -> list[str]:
    """sshd gives a session none of its container's variables, so mpirun has to carry them over.

    It reads their names from a file: unlike the list in a variable, that gets along with a user's own `-x`.
    """
    if {_FORWARDING_FILE, _FORWARDING_LIST} & {variable["name"] for variable in launcher.get("env", [])}:
        return []
    return [
        _carrier(variable, launcher)
        for variable in map(dump, draft.trainer.env or [])
        if _SHELL_NAME.fullmatch(variable["name"]) and not variable["name"].startswith("OMPI_")
    ]


def _carrier(variable: Obj, launcher: Obj) -> str:
    """Open MPI takes a value with `=` for an assignment, so one that may hold it travels as `NAME=value`."""
    name, value = str(variable["name"]), variable.get("value", "")
    if "valueFrom" not in variable and "=" not in value and "$(" not in value:
        return name
    steps.set_env(launcher, {_CARRIER + name: f"{name}=$({name})"})
    return _CARRIER + name
