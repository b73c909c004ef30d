"""The job's pod."""

from ebb.core import objects, well_known
from ebb.core.errors import Fault, Invalid
from ebb.core.objects import Obj, dig
from ebb.driver import layout
from ebb.kinds.lmevaljob import command, extra_args, policy, support, transfers
from ebb.kinds.lmevaljob.model import Pod, Spec
from ebb.kinds.view import View
from ebb.records import claims
from ebb.records.driver_client import MAIN

OUTPUTS_VOLUME = "outputs"
DENIED = "ebb.dev/denied"  # annotation: what the job was denied when this pod was made


def unpatched(view: View, spec: Spec) -> Obj:
    if len(view.name) > (room := claims.longest_pod_name(view.namespace)):
        problem = f"must have at most {room} characters in this namespace, or no node can start its pod"
        raise Invalid([Fault("metadata.name", problem)])
    grant = policy.grant(view, spec)
    options = spec.pod or Pod()
    trusting = bool(support.ca_bundle(view, spec))
    volumes, mounts = _storage(view, spec, trusting)
    volumes.append({"name": layout.JOURNAL_VOLUME, "emptyDir": {}})
    base = {
        "volumeMounts": mounts,
        "securityContext": _container_security(spec.container.security_context or {}),
        "terminationMessagePolicy": "FallbackToLogsOnError",
    }
    port = policy.driver_port(view.settings)
    main = {
        "name": MAIN,
        **policy.job_image(view),
        "command": command.driver_command(
            spec, grant, view.settings, trusting, command.secret_mounts(volumes, mounts)
        ),
        "args": command.program(spec, grant, view.settings, extra_args.words(view)),
        "env": command.env(spec, grant, view.settings, trusting),
        "ports": [{"containerPort": port}],
        "readinessProbe": _probe(port + 1),
        "resources": spec.container.resources,
        **base,
        "volumeMounts": [
            *mounts,
            {"name": layout.JOURNAL_VOLUME, "mountPath": layout.JOURNAL, "readOnly": True},
        ],
    }
    containers = [main, *(options.side_cars or []), *transfers.uploaders(view, spec, base)]
    pod_spec = {
        "restartPolicy": "Never",
        "securityContext": _pod_security(options.security_context or {}, containers),
        "affinity": options.affinity,
        "initContainers": transfers.fetchers(view, spec, base) or None,
        "containers": containers,
        "volumes": volumes,
        **policy.pod_defaults(view.settings),
    }
    rendered: Obj = objects.without_nulls({"metadata": _metadata(view, grant), "spec": pod_spec})
    return rendered


def with_volumes(pod_spec: Obj, *filled: Obj) -> Obj:
    """A template has the driver's and the journal's empty, since they change while the job does not."""
    by_name = {volume["name"]: volume for volume in filled}
    return pod_spec | {"volumes": [by_name.get(volume["name"], volume) for volume in pod_spec["volumes"]]}


def _metadata(view: View, grant: policy.Grant) -> Obj:
    def inherited(entries: dict[str, str]) -> dict[str, str]:
        return {
            k: v
            for k, v in entries.items()
            if not k.startswith(well_known.PREFIX) and k != well_known.LAST_APPLIED
        }

    annotations = {"kubectl.kubernetes.io/default-container": MAIN} | inherited(objects.annotations(view.job))
    if grant.denials:
        annotations[DENIED] = "; ".join(grant.denials)
    labels = {"app.kubernetes.io/name": "ta-lmes"} | inherited(objects.labels(view.job))
    return {"labels": labels, "annotations": annotations}


def _probe(port: int) -> Obj:
    """The driver keeps each probe waiting, and fails it as the program ends: a pod event with no delay."""
    return {
        "httpGet": {"path": "/running", "port": port},
        "periodSeconds": 1,
        "timeoutSeconds": layout.PROBE_HOLD_SECONDS + 10,
        "failureThreshold": 1,
    }


def _storage(view: View, spec: Spec, trusting: bool) -> tuple[list[Obj], list[Obj]]:
    """The pod's volumes, and the mounts of Ebb's containers."""
    volumes: list[Obj] = []
    mounts: list[Obj] = []
    user_mounts = [dict(mount) for mount in spec.container.volume_mounts or []]

    def add(name: str, source: Obj, path: str, **options: object) -> None:
        volumes.append({"name": name, **source})
        mounts.append({"name": name, "mountPath": path, **options})

    def users_at(path: str) -> Obj | None:
        return next((mount for mount in user_mounts if mount["mountPath"].rstrip("/") == path), None)

    def add_private(name: str, path: str, aside: str) -> None:
        """What Ebb puts at the path is for this pod alone, so a volume that others may use moves aside."""
        if mount := users_at(path):
            mount["mountPath"] = aside
        add(name, {"emptyDir": {}}, path)

    add("shared", {"emptyDir": {}}, layout.WORK)
    add(layout.VOLUME, {"emptyDir": {}}, layout.BIN)
    if claim := support.outputs_claim(view, spec):
        add(OUTPUTS_VOLUME, {"persistentVolumeClaim": {"claimName": claim}}, layout.OUTPUT)
    elif not users_at(layout.OUTPUT):
        add("ebb-output", {"emptyDir": {}}, layout.OUTPUT)
    if offline := spec.offline and spec.offline.storage.pvc_name:
        path = layout.ASSETS_VOLUME if spec.s3 else layout.HF_HOME
        if offline == claim:  # a pod that names one claim in two volumes never starts
            mounts.append({"name": OUTPUTS_VOLUME, "mountPath": path})
        else:
            add("offline", {"persistentVolumeClaim": {"claimName": offline}}, path)
    if spec.s3 and not offline:
        add_private("ebb-assets", layout.HF_HOME, layout.ASSETS_VOLUME)
    elif spec.s3 or (spec.offline and not offline and not users_at(layout.HF_HOME)):
        add("ebb-assets", {"emptyDir": {}}, layout.HF_HOME)
    if spec.task_list.task_recipes or spec.task_list.git:
        add_private("ebb-tasks", layout.TASKS, layout.USER_TASKS)
    if spec.s3 and spec.s3.ca_bundle:
        add("certificates-s3", {"configMap": {"name": spec.s3.ca_bundle.name}}, transfers.S3_CERTIFICATES)
    if login := spec.oci and spec.oci.docker_config_json:
        secret = {"secretName": login.name, "items": [{"key": login.key, "path": "config.json"}]}
        volumes.append({"name": "docker-config", "secret": secret})
    volumes += (spec.pod or Pod()).volumes or []
    mounts += user_mounts
    if trusting:
        bundle = {"configMap": {"name": support.ca_bundle_name(view)}}
        add("odh-ca-bundle", bundle, layout.CA_BUNDLE, subPath=support.CA_KEY, readOnly=True)
        # Upstream's clients take the volume's first mount.
        mounts.insert(0, mounts[-1] | {"mountPath": layout.UPSTREAM_CA_BUNDLE})
    return volumes, mounts


# A safe default stays unless the user overrides it, or asks for something that it would forbid.


def _pod_security(given: Obj, containers: list[Obj]) -> Obj:
    defaults: Obj = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    users = [given.get("runAsUser"), *(dig(c, "securityContext", "runAsUser") for c in containers)]
    if 0 in users:
        del defaults["runAsNonRoot"]
    return defaults | given


def _container_security(given: Obj) -> Obj:
    capabilities = given.get("capabilities", {})
    merged = {"allowPrivilegeEscalation": False} | given
    if isinstance(capabilities, dict):
        merged["capabilities"] = {"drop": ["ALL"]} | capabilities
    escalates = given.get("privileged") or "SYS_ADMIN" in str(dig(capabilities, "add"))
    if escalates and "allowPrivilegeEscalation" not in given:
        del merged["allowPrivilegeEscalation"]
    return merged


def clashes(spec: Spec, rendered: Obj) -> list[Fault]:
    """The user's volumes, mounts and sidecars that take a name or a path which is taken."""
    options, whole = spec.pod or Pod(), rendered["spec"]
    containers = [*whole.get("initContainers", []), *whole["containers"]]
    lists = (
        ("volumes", "name", options.volumes, whole["volumes"]),
        ("sideCars", "name", options.side_cars, containers),
        (
            "container.volumeMounts",
            "mountPath",
            spec.container.volume_mounts,
            whole["containers"][0]["volumeMounts"],
        ),
    )
    return [
        Fault(f"spec.pod.{field}[{index}].{key}", f"{entry[key]} is already in use in the pod")
        for field, key, given, every in lists
        for index, entry in enumerate(given or [])
        if sum(other[key] == entry[key] for other in every) > 1
    ]
