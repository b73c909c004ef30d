"""A training's setup and result steps, run here on the inputs that its pod would be given."""

import base64
import io
import json
import tarfile

from ebb.steps.__main__ import main
from ebb.steps.context import Context
from tests.support.modeltraining import children, code, store

FOLDERS = ("workspace", "inputs", "credentials", "handover")


def s3_connection(s3, name, uri, *, pod=False, **changes):
    keys = {"keyID": s3.access_key, "keySecret": s3.secret_key, "region": s3.region}
    endpoint = s3.pod_endpoint if pod else s3.endpoint
    return store(name, **{"uri": uri, "endpoint": endpoint} | keys | changes)


def https_connection(git_server, repository, name="code", *, pod=False, **changes):
    trust = {"uri": repository.https_url(pod=pod), "caBundle": git_server.ca_file.read_text()}
    return code(name, **{"keySecret": None} | trust | changes)


def ssh_connection(git_server, repository, name="code", *, pod=False, **changes):
    keys = {"keySecret": git_server.private_key.strip(), "publicKey": git_server.known_hosts}
    return code(name, **{"uri": repository.ssh_url(pod=pod)} | keys | changes)


def unpack(content):
    """Each member of an artifact: the content of a file, the target of a link, or None for a directory."""
    with tarfile.open(fileobj=io.BytesIO(content), mode="r:gz") as tar:
        return {m.name: tar.extractfile(m).read() if m.isfile() else m.linkname or None for m in tar}


class Steps:
    def __init__(self, root, job, *others, **options):
        self.root, self.workspace, self.report = root, root / "workspace", root / "report"
        self.context = Context(*(root / name for name in FOLDERS))
        self.arguments = ["--report", str(self.report)]
        for name in FOLDERS:
            (root / name).mkdir(parents=True)
            self.arguments += [f"--{name}", str(root / name)]
        made = children(job, *others, **options)
        for name, text in made["ConfigMap"]["data"].items():
            (root / "inputs" / name).write_text(text)
        for name, encoded in made["Secret"]["data"].items():
            (root / "credentials" / name).write_bytes(base64.b64decode(encoded))

    def run(self, step):
        """The step's report, which has `error` exactly when its exit code is 1."""
        exit_code = main([step, *self.arguments])
        report = json.loads(self.report.read_text())
        assert exit_code == ("error" in report)
        return report

    def skip_setup(self, commit=""):
        self.context.hand_over(commit)

    def write(self, files):
        for name, content in files.items():
            (self.workspace / name).parent.mkdir(parents=True, exist_ok=True)
            (self.workspace / name).write_bytes(content)

    def files(self):
        """What setup fetched."""
        paths = (path for path in self.workspace.rglob("*") if path.is_file() and ".git" not in path.parts)
        found = {str(path.relative_to(self.workspace)): path.read_bytes() for path in paths}
        return {name: data for name, data in found.items() if name not in ("mt.json", "commit_info.json")}
