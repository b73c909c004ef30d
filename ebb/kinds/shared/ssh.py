"""The key pair with which an MPI launcher reaches its workers."""

import base64

from ebb.core import apis, objects
from ebb.core.objects import Obj, dig
from ebb.kinds.shared import merging
from ebb.kinds.view import View

PRIVATE_KEY = "ssh-privatekey"
PUBLIC_KEY = "ssh-publickey"
FILES = {"id_rsa": PRIVATE_KEY, "id_rsa.pub": PUBLIC_KEY, "authorized_keys": PUBLIC_KEY}
_COPY = "ebb-ssh-key"  # the name of an init container, and of the volume that it fills
_SOURCE, _TARGET = "/ebb/ssh-secret", "/ebb/ssh-copy"


def key_secret(view: View, name: str, **fields: object) -> list[Obj]:
    """A Secret with a new pair, or nothing if the job has one. Running pods hold the old key."""
    existing = view.own(apis.SECRET, name)
    if existing and set(existing.get("data") or {}) == {PRIVATE_KEY, PUBLIC_KEY}:
        return []
    data = {key: base64.b64encode(value).decode() for key, value in _generate().items()}
    return [apis.SECRET.new(name, type="kubernetes.io/ssh-auth", data=data, **fields)]


def volume(name: str, secret: str, default_mode: int | None = None, modes: Obj | None = None) -> Obj:
    """The pair as the files that ssh and sshd look for. `modes` is by file name."""
    items = [
        {"key": key, "path": path} | ({"mode": modes[path]} if modes and path in modes else {})
        for path, key in FILES.items()
    ]
    source = {"secretName": secret, "items": items}
    return {"name": name, "secret": source | ({} if default_mode is None else {"defaultMode": default_mode})}


def is_root(pod: Obj, container: Obj, path: str) -> bool:
    """Where the spec leaves the user to the image, the directory that the keys go to tells."""
    context = (pod.get("securityContext") or {}) | (container.get("securityContext") or {})
    if "runAsUser" in context:
        return bool(context["runAsUser"] == 0)
    return not context.get("runAsNonRoot") and f"{path}/".startswith("/root/")


def has_fs_group(pod: Obj) -> bool:
    return dig(pod, "securityContext", "fsGroup") is not None


def mount(pod: Obj, container: Obj, keys: Obj, path: str) -> None:
    """A Secret's files belong to root, and ssh refuses a key of its own user's that others may read.

    An `fsGroup` makes them readable by that group whatever their mode, so root then needs a copy.
    """
    mounted = {"name": keys["name"], "mountPath": path}
    merging.upsert(pod, "volumes", [keys])
    if has_fs_group(pod) and is_root(pod, container, path):
        # With the container's own resources it passes the same quotas, and adds nothing to the pod's.
        same = ("image", "imagePullPolicy", "securityContext", "resources")
        copier = {field: container[field] for field in same if field in container} | {
            "name": _COPY,
            "command": ["install", "-m", "600", *(f"{_SOURCE}/{file}" for file in FILES), _TARGET],
            "volumeMounts": [mounted | {"mountPath": _SOURCE}, {"name": _COPY, "mountPath": _TARGET}],
        }
        pod["initContainers"] = [objects.without_nulls(copier), *pod.get("initContainers", [])]
        merging.upsert(pod, "volumes", [{"name": _COPY, "emptyDir": {"medium": "Memory"}}])
        mounted["name"] = _COPY
    merging.upsert(container, "volumeMounts", [mounted], key="mountPath")


def _generate() -> dict[str, bytes]:
    # Imported here, so that only a job's first start pays for it.
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP521R1())
    private = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )
    public = key.public_key().public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH)
    return {PRIVATE_KEY: private, PUBLIC_KEY: public + b"\n"}
