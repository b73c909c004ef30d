"""Copying files to and from a claim, through a short-lived pod and with the user's own rights."""

import hashlib
import json
import os
import posixpath
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ebb.client.as_user import AsUser, optional
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job
from ebb.core import apis, formats, objects, quantities, settings, work
from ebb.core.apis import Ref
from ebb.core.errors import EbbError, Unreachable
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.driver import layout
from ebb.kinds.lmevaljob import policy
from ebb.kube.client import Client
from ebb.records import claim_reader, claims
from ebb.records.driver_client import PIECE, read_whole
from ebb.transfers import trees
from ebb.transfers.trees import Entry, Segment

SCHEME = "pvc://"
HELPER = "ebb.dev/copy"  # a label on the pod, and on a claim that was made for a copy
_IDLE_SECONDS = 180  # after which the pod of a client that was killed ends by itself
_GRACE_SECONDS = 10
_LISTING_LIMIT = 256 * 2**20
_TRIES = 3


class Transfer(NamedTuple):
    title: str
    done: int  # bytes
    total: int
    is_local: bool = False  # files are only read


OnProgress = Callable[[Transfer], None]


class OnClaim(NamedTuple):
    claim: str
    path: str

    @staticmethod
    def parse(word: str) -> "OnClaim":
        claim, _, path = word.removeprefix(SCHEME).partition("/")
        if not formats.is_name(claim) or ".." in path.split("/"):
            raise EbbError(f"{word} is not {SCHEME}CLAIM/PATH, with a claim's name and a path inside it")
        return OnClaim(claim, path.lstrip("/"))


@contextmanager
def local_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise EbbError(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from None
    except ValueError as error:
        raise EbbError(str(error)) from None


class Source:
    """Files on this machine, as they were when they were listed."""

    def __init__(self, tree: trees.Tree) -> None:
        self.tree = tree
        self.entries = self.listing()
        self.size = sum(entry.size for entry in self.entries)

    def listing(self) -> list[Entry]:
        return trees.entries(self.tree)

    def read(self, piece: list[Segment]) -> bytes:
        return trees.read(self.tree, piece)

    def pour(
        self,
        title: str,
        on_progress: OnProgress,
        write: Callable[[list[Segment], bytes], object] | None = None,
    ) -> str:
        """Hands each piece to `write`. Returns a digest of the names and the content."""
        digest, done = hashlib.sha256(json.dumps([(e.name, e.size) for e in self.entries]).encode()), 0
        on_progress(Transfer(title, 0, self.size, not write))
        for piece in trees.pieces(self.entries, PIECE):
            digest.update(data := self.read(piece))
            if write:
                write(piece, data)
            on_progress(Transfer(title, done := done + len(data), self.size, not write))
        if changed := set(self.entries) ^ set(self.listing()):
            raise EbbError(f"{title}: {min(changed).name or 'the file'} changed meanwhile; try again")
        return digest.hexdigest()


class Volume:
    """A claim while a pod has it open."""

    def __init__(self, client: Client, pod: Obj, claim: str) -> None:
        self._client, self._pod, self._claim = client, pod, claim

    def run(
        self, *words: object, data: bytes = b"", limit: int = _LISTING_LIMIT, tries: int = _TRIES
    ) -> bytes:
        request = json.dumps(words).encode() + b"\n" + data
        command = claims.command("step", len(request))
        try:
            return self._client.exec(self._pod, claims.CONTAINER, command, limit, request)
        except Unreachable as error:
            if tries > 1 and not str(error).startswith("the command failed"):
                time.sleep(1)
                return self.run(*words, data=data, limit=limit, tries=tries - 1)
            said = str(error).replace(layout.OUTPUT, f"{SCHEME}{self._claim}")
            hint = "; `ebb cp --fs-group` gives the pod a group" * ("Permission denied" in said)
            raise EbbError(f"claim {self._claim}: {said}{hint}") from None

    def ask(self, *words: object) -> Any:
        return claim_reader.decoded(self._claim, lambda: self.run(*words))

    def put(
        self, source: Source, path: str, name: str, title: str, on_progress: OnProgress, digest: str = ""
    ) -> None:
        """With `digest`, other content is refused."""
        draft, target = self.ask("begin", path, name, _is_folder(source), os.urandom(4).hex())
        sent = source.pour(title, on_progress, lambda piece, data: self.run("write", draft, piece, data=data))
        if digest not in ("", sent):
            raise EbbError(f"{title}: the files changed meanwhile; try again")
        self.run("finish", draft, target, tries=1)


class _Remote(Source):
    def __init__(self, volume: Volume, path: str) -> None:
        self._volume, self._path = volume, path
        super().__init__({})

    def listing(self) -> list[Entry]:
        return [Entry(*each) for each in self._volume.ask("list", self._path)]

    def read(self, piece: list[Segment]) -> bytes:
        def rest(start: int, size: int) -> bytes:
            return self._volume.run("read", self._path, piece, start, limit=size)

        return read_whole(rest, 0, sum(segment.length for segment in piece))


def copy(
    cluster: Cluster,
    source: str,
    target: str,
    on_progress: OnProgress = lambda transfer: None,
    *,
    create: str | None = None,
    fs_group: int | None = None,
) -> None:
    """As `cp -RL`, where one side is pvc://CLAIM/PATH. `create` is the size for a claim that is missing."""
    is_upload = target.startswith(SCHEME)
    if is_upload == source.startswith(SCHEME) or not (source and target):
        raise EbbError(f"one side must be {SCHEME}CLAIM/PATH, and the other a path on this machine")
    place = OnClaim.parse(target if is_upload else source)
    origin, path = (source, place.path) if is_upload else (place.path, target)
    name = posixpath.basename(origin.rstrip("/"))
    name = "." if name == ".." else name
    path, name = (path + name, "") if path.endswith("/") else (path, name)
    with local_errors():
        if is_upload:
            files = Source(trees.walk(Path(source)))
            with opened(cluster, _claim(cluster, place.claim, create), True, fs_group) as volume:
                volume.put(files, path, name, source, on_progress)
            return
        with opened(cluster, _claim(cluster, place.claim, None), False, fs_group) as volume:
            files = _Remote(volume, str(PurePosixPath(place.path)))
            draft, final = trees.begin(Path(path), name, _is_folder(files), os.urandom(4).hex())
            try:
                files.pour(source, on_progress, partial(trees.write, draft))
                trees.finish(draft, final)
            finally:
                shutil.rmtree(draft, ignore_errors=True)


def _is_folder(source: Source) -> bool:
    return source.entries[0].kind == trees.FOLDER or source.entries[0].name != ""


def _claim(cluster: Cluster, name: str, create: str | None) -> Obj:
    if found := cluster.client.get(Ref(apis.CLAIM, cluster.namespace, name)):
        return found
    if not create:
        raise EbbError(f"there is no claim {name} in namespace {cluster.namespace}; --create SIZE makes one")
    helper_access(cluster)
    check_size("--create", create)
    made = claims.claim(name, 0)
    made["metadata"] |= {"namespace": cluster.namespace, "labels": {HELPER: ""}}
    made["spec"]["resources"]["requests"]["storage"] = create
    return cluster.client.create(made)


def check_size(flag: str, text: str) -> None:
    with suppress(ValueError):
        if quantities.parse(text) >= 10**6:  # a bare 16 would be bytes
            return
    raise EbbError(f"{flag} takes a size such as 16Gi, and not {text}")


def helper_access(cluster: Cluster) -> Obj:
    """The pod's image, and what the operator gives every evaluation's pod."""
    reader = AsUser(cluster.client)
    config = Snapshot(reader, datetime.now(UTC)).settings
    if config.tools_image.startswith("ebb://"):
        if not reader.was_denied:
            raise EbbError("Ebb is not installed on this cluster; see `ebb install --help`")
        raise EbbError(
            f"copying needs the `tools-image` in {settings.NAMESPACE}/{settings.CONFIG_NAME},"
            " which you may not read. Set EBB_TOOLS_IMAGE to it, or have an administrator run `kubectl -n"
            f" {settings.NAMESPACE} create rolebinding NAME --role ebb-settings --group YOUR-GROUP`"
        )
    return policy.tools_image(config) | policy.pod_defaults(config)


def mounts(volumes: Sequence[Obj] | None, claim: str) -> bool:
    return any(dig(volume, "persistentVolumeClaim", "claimName") == claim for volume in volumes or [])


@contextmanager
def opened(
    cluster: Cluster, claim: Obj, writes: bool, fs_group: int | None = None, name: str = ""
) -> Iterator[Volume]:
    """Raises Conflict while another pod has this `name`."""
    client, claim_name = cluster.client, objects.name(claim)
    pods = optional(lambda: client.list(apis.POD, cluster.namespace)) or []
    for pod in pods:
        if HELPER in objects.labels(pod) and _is_abandoned(pod):
            client.delete(apis.ref_of(pod), objects.uid(pod))
    users = (pod for pod in pods if mounts(pod["spec"].get("volumes"), claim_name))
    user = next((pod for pod in users if pod["spec"].get("nodeName") and not work.has_ended(pod)), None)
    pod = _pod(name or f"ebb-cp-{os.urandom(4).hex()}", claim, helper_access(cluster), user, writes, fs_group)
    started = None
    try:
        with claim_reader.running(client, pod, claim, claim_name) as started:
            yield Volume(client, started, claim_name)
    finally:
        give_up = time.monotonic() + 2 * _GRACE_SECONDS  # it removes an unfinished draft as it ends
        while started and time.monotonic() < give_up:
            if objects.uid(client.get(apis.ref_of(started)) or {}) != objects.uid(started):
                break
            time.sleep(0.2)


def _is_abandoned(pod: Obj) -> bool:
    """Its client was killed. One that never starts never ends by itself, and may be an upload's lock."""
    is_overdue = Job(pod).age.total_seconds() > 2 * claim_reader.START_SECONDS
    return work.has_ended(pod) or (dig(pod, "status", "phase") == "Pending" and is_overdue)


def _pod(name: str, claim: Obj, access: Obj, user: Obj | None, writes: bool, fs_group: int | None) -> Obj:
    """`user` has the claim mounted. Others' claims get no group: it would change their files."""
    own = claims.OWN_GROUP if HELPER in objects.labels(claim) else {}
    given = own | access | (claims.access(user, {}) if user else {})
    given |= {"imagePullSecrets": access.get("imagePullSecrets")} if "imagePullSecrets" in access else {}
    given |= {} if fs_group is None else {"fsGroup": fs_group}
    pod = claims.pod(name, objects.name(claim), given, writes=writes)
    pod["metadata"]["labels"] = {HELPER: ""}
    spec = pod["spec"]
    spec["containers"][0]["command"] = claims.command("attend", _IDLE_SECONDS)
    spec["terminationGracePeriodSeconds"] = _GRACE_SECONDS
    if user and claim["spec"].get("accessModes") == ["ReadWriteOnce"]:  # it attaches to one node at a time
        node = {"key": "metadata.name", "operator": "In", "values": [user["spec"]["nodeName"]]}
        terms = {"nodeSelectorTerms": [{"matchFields": [node]}]}
        spec["affinity"] = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}
    elif "nodeSelector" in access:  # a new volume is made in the zone of its first pod
        spec["nodeSelector"] = access["nodeSelector"]
    return pod
