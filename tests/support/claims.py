"""A user's cluster in memory, whose claims are folders. The pod's end of a copy runs in this process."""

import json
import shutil
from urllib.parse import parse_qs, urlsplit

from ebb.client import copying
from ebb.client.cluster import Cluster
from ebb.core import apis, objects, settings
from ebb.core.errors import Unreachable
from ebb.kube.client import Client
from ebb.transfers import trees, volume
from tests.support.memory import MemoryServer


class Server(MemoryServer):
    """`steps` are the verbs that pods were sent. `before_step` gets each one, and may raise."""

    def __init__(self, folder, monkeypatch):
        super().__init__()
        self.folder, self.steps, self.before_step, self.client = folder, [], lambda verb: None, Client(self)
        self.stuck, self.denied = set(), ()  # pods that never start, and parts of URLs that RBAC refuses
        folder.mkdir()
        monkeypatch.setattr(volume, "_NOTE", folder / "note")
        monkeypatch.setattr(copying, "PIECE", 1000)
        monkeypatch.setattr(copying.time, "sleep", lambda seconds: None)
        monkeypatch.setattr(Cluster, "client", self.client)
        default = {"name": "any", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}
        self.client.create(apis.STORAGE_CLASS.new("") | {"metadata": default})
        self.configure()

    def configure(self, **values):
        data = {"tools-image": "tools"} | {key.replace("_", "-"): value for key, value in values.items()}
        metadata = {"name": settings.CONFIG_NAME, "namespace": settings.NAMESPACE}
        self.client.apply(apis.CONFIG_MAP.new("", data=data) | {"metadata": metadata})

    def names(self, api):
        return sorted(map(objects.name, self.client.list(api, "default")))

    def send(self, method, url, body, headers):
        if any(part in url for part in self.denied):
            return 403, json.dumps({"message": 'forbidden: User "ann" cannot get resource'}).encode()
        if "dryRun" in url:
            return 200, body or b"{}"
        code, answer = super().send(method, url, body, headers)
        if served := [api for api in apis.KNOWN.values() if api.root == url and code == 200]:
            listed = [{"name": api.plural, "kind": api.kind, "namespaced": api.namespaced} for api in served]
            answer = json.dumps({"resources": listed}).encode()
        for ref, pod in list(self.objects.items()):  # as the kubelet would
            if ref.api == apis.POD and copying.HELPER in objects.labels(pod) and ref.name not in self.stuck:
                self.objects[ref] = pod | {"status": {"phase": "Running"}}
        if method == "DELETE" and "/pods/" in url:  # as `volume.attend` would
            for draft in list(self.folder.rglob(f"{trees.DRAFT}*")):
                shutil.rmtree(draft)
        return code, answer

    def chunks(self, url, silence):
        return 200, iter(())  # a watch that has no news

    def exec(self, url, limit, stdin=b""):
        assert parse_qs(urlsplit(url).query)["command"][-2:] == ["step", str(len(stdin))]
        pod = self.client.get(apis.Ref(apis.POD, "default", urlsplit(url).path.split("/")[6]))
        claim = self.folder / pod["spec"]["volumes"][0]["persistentVolumeClaim"]["claimName"]
        claim.mkdir(exist_ok=True)
        self.steps.append(json.loads(stdin.partition(b"\n")[0])[0])
        keep = self.before_step(self.steps[-1])
        try:
            return volume.step(claim, stdin)[:keep]
        except (OSError, ValueError) as error:
            raise Unreachable(f"the command failed: {error}") from None


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def read(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
