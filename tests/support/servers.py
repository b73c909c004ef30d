"""Real servers on loopback for object storage and images. Tests use `.host`, pods use `.pod_host`."""

import json
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from ebb.local import addresses, preflight
from ebb.local.processes import Daemon, flags, free_port, wait_until
from tests.support.cluster import open_port, program

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Server:
    port: int

    def __post_init__(self):
        open_port(self.port)

    @property
    def host(self):
        return f"127.0.0.1:{self.port}"

    @property
    def pod_host(self):
        return f"{addresses.HOST_NAME}:{self.port}"


def system_program(name):
    return preflight.find(name) or pytest.skip(f"Needs {name}: {preflight.install_line([name])}")


def http_status(url, method="GET", body=None):
    try:
        with _DIRECT.open(urllib.request.Request(url, body, method=method), timeout=10) as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None


@contextmanager
def running(daemon, ready):
    try:
        wait_until(ready, daemon.name, [daemon.start()], timeout=120)
        yield
    finally:
        daemon.kill()


@dataclass
class S3(Server):
    filer_port: int
    access_key: str = "ebb-test-access"
    secret_key: str = "ebb-test-s3cr3t"
    region: str = "us-east-1"

    @property
    def endpoint(self):
        return f"http://{self.host}"

    @property
    def pod_endpoint(self):
        return f"http://{self.pod_host}"

    def new_bucket(self):
        name = f"bucket-{uuid.uuid4().hex[:8]}"
        assert http_status(f"http://127.0.0.1:{self.filer_port}/buckets/{name}/", "POST") == 201
        return name

    def store(self, bucket):
        """An obstore client: `.put(key, bytes)`, `.get(key).bytes()`, `.list().collect()`."""
        from obstore.store import S3Store

        keys = {"access_key_id": self.access_key, "secret_access_key": self.secret_key}
        plain = {"allow_http": True}
        return S3Store(bucket, endpoint=self.endpoint, region=self.region, client_options=plain, **keys)


@contextmanager
def s3_server(directory):
    """SeaweedFS, which checks signatures."""
    weed = program("weed", "seaweedfs")
    parts = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = set()
    while len(ports) < len(parts):
        ports.add(free_port())
    options = dict(zip(parts, ports, strict=True))
    server = S3(options["s3.port"], options["filer.port"])
    identity = {
        "name": "test",
        "credentials": [{"accessKey": server.access_key, "secretKey": server.secret_key}],
        "actions": ["Admin", "Read", "Write", "List", "Tagging"],
    }
    (directory / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options |= {
        "dir": directory,
        "ip": "127.0.0.1",
        "s3": True,
        "s3.config": "s3.json",
        "s3.port.iceberg": 0,
        "s3.localSocket": "s3.sock",
        "filer.localSocket": "filer.sock",
        "master.peers": "none",  # or it waits for them
        "master.electionTimeout": "1s",
        "master.telemetry": False,
        "master.volumeSizeLimitMB": 256,
        "volume.max": 2000,  # each bucket takes several
        "volume.minFreeSpace": "100MiB",
    }

    daemon = Daemon("seaweedfs", [weed, "server", *flags(options)], directory, directory)
    try:
        with running(daemon, lambda: http_status(server.endpoint) == 403):
            yield server
    finally:
        for port in ports:  # no option moves these
            for path in Path("/tmp").glob(f"seaweedfs-*-grpc-{port}.sock"):
                path.unlink()


@dataclass
class Registry(Server):
    username: str | None = None
    password: str | None = None

    @property
    def image_host(self):
        """How a pod's `image` names this registry."""
        return f"localhost:{self.port}"


# The bcrypt hash of PASSWORD: the registry takes no other kind.
PASSWORD = "ebb-test-passw0rd"
PASSWORD_HASH = "$2b$04$QmRDypqW4VdF9JpQ3CBYT.GaXT26PiJ8fo.n5dA6357LkxcJrHByy"


@contextmanager
def registry_server(directory, *, private=False):
    """An OCI registry over plain HTTP. A private one asks for its user name and password."""
    server = Registry(free_port(), *(("tester", PASSWORD) if private else ()))
    config = {
        "version": "0.1",
        "storage": {"filesystem": {"rootdirectory": str(directory / "data")}, "delete": {"enabled": True}},
        "http": {"addr": server.host},
    }
    if private:
        (directory / "htpasswd").write_text(f"{server.username}:{PASSWORD_HASH}\n")
        config["auth"] = {"htpasswd": {"realm": "test", "path": str(directory / "htpasswd")}}
    (directory / "config.yml").write_text(json.dumps(config))
    command = [system_program("docker-registry"), "serve", directory / "config.yml"]
    with running(Daemon("registry", command, directory), lambda: http_status(f"http://{server.host}/v2/")):
        yield server


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture(scope="session")
def registry(tmp_path_factory):
    with registry_server(tmp_path_factory.mktemp("registry")) as server:
        yield server


@pytest.fixture(scope="session")
def private_registry(tmp_path_factory):
    with registry_server(tmp_path_factory.mktemp("registry"), private=True) as server:
        yield server
