"""MPI: one launcher, which starts ranks on the workers over ssh."""

import re
from collections.abc import Iterable

from ebb import apis, objects
from ebb.kinds.shared import hostfile, ssh
from ebb.kinds.trainjob import resources, steps
from ebb.kinds.trainjob.models.common import dump
from ebb.kinds.trainjob.models.runtime import MpiPolicy
from ebb.kinds.trainjob.policies.draft import Draft
from ebb.kinds.trainjob.steps import NODE, Step
from ebb.objects import Obj

LAUNCHER = "launcher"
MAX_NODES = 5000  # so that the hostfile fits a ConfigMap
_KEY_MODES = {"id_rsa": 0o640, "id_rsa.pub": 0o644, "authorized_keys": 0o644}
_FORWARDED = "forwarded-env"
_FORWARDING_FILE = "OMPI_MCA_mca_base_envar_file_prefix"
_FORWARDING_LIST = "OMPI_MCA_mca_base_env_list"
_SHELL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def apply(draft: Draft) -> None:
    policy = draft.policy.mpi or MpiPolicy()
    launcher, workers = steps.named(draft.jobset, LAUNCHER), steps.named(draft.jobset, NODE)
    if not launcher or not (main := launcher.container(NODE)):
        return draft.refuse(
            "spec.runtimeRef", "an MPI runtime needs a replicated job launcher with a container node"
        )
    count = _worker_count(draft, policy, workers)
    worker = workers.container(NODE) if workers else None
    if count and not worker:
        return draft.refuse(
            "spec.trainer.numNodes",
            "for workers, the runtime needs a replicated job node with a container node",
        )
    launcher.resize(1)
    given = dump(draft.trainer)
    main.update({field: given[field] for field in ("command", "args") if given.get(field)})
    _customise(draft, main, is_node=policy.run_launcher_as_node)
    if workers and worker and count:
        workers.resize(count)
        _customise(draft, worker, is_node=True)
        _mount_keys(draft, policy, workers, worker)
    else:
        steps.remove(draft.jobset, [NODE])
    _mount_keys(draft, policy, launcher, main)
    if policy.run_launcher_as_node:
        # mpirun starts before DNS knows the launcher, and would then try to reach itself over ssh.
        itself = {"ip": "127.0.0.1", "hostnames": [steps.address(draft.jobset, LAUNCHER)]}
        launcher.pod["spec"].setdefault("hostAliases", []).append(itself)
    slots = _slots(draft, policy, worker if worker and count else main)
    return _describe_hosts(draft, policy, launcher, main, slots)


def _worker_count(draft: Draft, policy: MpiPolicy, workers: Step | None) -> int:
    nodes = draft.nodes or 0
    if draft.trainer.num_nodes is None and nodes == 1 and workers and "parallelism" in workers.job_spec:
        return workers.size
    if not 1 <= nodes <= MAX_NODES:
        draft.refuse("spec.trainer.numNodes", f"must be from 1 to {MAX_NODES} for MPI")
        return 0
    return nodes - 1 if policy.run_launcher_as_node else nodes


def _customise(draft: Draft, container: Obj, is_node: bool) -> None:
    if draft.trainer.image:
        container["image"] = draft.trainer.image
    wanted = dump(draft.trainer).get("resourcesPerNode", {})
    resources.merge(container, wanted if is_node else resources.without_devices(wanted))
    draft.set_user_env(container)


def _slots(draft: Draft, policy: MpiPolicy, node: Obj) -> int:
    given = draft.trainer.num_proc_per_node
    if given is None:
        return policy.num_proc_per_node if policy.num_proc_per_node > 1 else max(1, resources.gpus(node))
    if not str(given).isdigit():
        draft.refuse("spec.trainer.numProcPerNode", "must be a whole number for MPI")
        return 1
    return int(given)


def _mount_keys(draft: Draft, policy: MpiPolicy, step: Step, container: Obj) -> None:
    draft.key_secret = f"{objects.name(draft.jobset)}-mpi-ssh-auth"
    volume = ssh.volume("mpi-ssh-auth", draft.key_secret, 0o400, _KEY_MODES)
    _mount(step, container, volume, policy.ssh_auth_mount_path)


def _describe_hosts(draft: Draft, policy: MpiPolicy, launcher: Step, container: Obj, slots: int) -> None:
    names = (NODE, LAUNCHER) if policy.run_launcher_as_node else (NODE,)
    nodes = [step for step in steps.of(draft.jobset) if step.name in names]
    if sum(step.pod_count for step in nodes) > MAX_NODES:
        return draft.refuse("spec.runtimeRef", f"the runtime asks for more than {MAX_NODES} MPI nodes")
    addresses = [
        steps.address(draft.jobset, step.name, job, pod)
        for step in nodes
        for job in range(step.replicas)
        for pod in range(step.size)
    ]
    files = {hostfile.KEY: hostfile.render(addresses, slots)}
    env = hostfile.launcher_env(slots)
    draft.reserve(env)
    if forwarded := _forwarded(draft, container):
        files[_FORWARDED] = "".join(f"-x {name}\n" for name in forwarded)
        env[_FORWARDING_FILE] = f"{hostfile.DIRECTORY}/{_FORWARDED}"
    steps.set_env(container, env)
    name = f"{objects.name(draft.jobset)}-mpi-hostfile"
    draft.support.append(apis.CONFIG_MAP.new(name, data=files))
    _mount_files(launcher, container, name, files)
    workers = steps.named(draft.jobset, NODE)
    if forwarded and workers and (worker := workers.container(NODE)):
        _mount_files(workers, worker, name, [_FORWARDED])  # every rank looks for it, and complains if in vain
    return None


def _forwarded(draft: Draft, launcher: Obj) -> list[str]:
    """sshd gives a session none of its container's variables, so mpirun has to carry them over.

    It reads their names from a file: unlike the list in a variable, that gets along with a user's own `-x`.
    """
    if {_FORWARDING_FILE, _FORWARDING_LIST} & {variable["name"] for variable in launcher.get("env", [])}:
        return []
    names = (variable.name for variable in draft.trainer.env or [])
    return [name for name in names if _SHELL_NAME.fullmatch(name) and not name.startswith("OMPI_")]


def _mount_files(step: Step, container: Obj, config_map: str, keys: Iterable[str]) -> None:
    items = [{"key": key, "path": key, "mode": 0o444} for key in keys]
    volume = {"name": "mpi-hostfile", "configMap": {"name": config_map, "items": items}}
    _mount(step, container, volume, hostfile.DIRECTORY)


def _mount(step: Step, container: Obj, volume: Obj, path: str) -> None:
    steps.upsert(step.pod["spec"], "volumes", [volume])
    steps.upsert(container, "volumeMounts", [{"name": volume["name"], "mountPath": path}], key="mountPath")
