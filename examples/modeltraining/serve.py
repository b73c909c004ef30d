"""Serve this example's code over git and its data over S3, on loopback, until Ctrl-C."""

import argparse
import asyncio
import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import rattler
from obstore.exceptions import BaseError
from obstore.store import S3Store
from sklearn.datasets import load_wine

HERE = Path(__file__).parent
KEY_ID, KEY_SECRET = "example", "example-only"  # as in connections.yaml


def bucket(port):
    os.environ["no_proxy"] = os.environ["NO_PROXY"] = "127.0.0.1"
    config = {
        "endpoint": f"http://127.0.0.1:{port}",
        "access_key_id": KEY_ID,
        "secret_access_key": KEY_SECRET,
    }
    return S3Store(
        "wine", config=config, client_options={"allow_http": True}, retry_config={"max_retries": 0}
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def start(directory, command, options):
    """The server and its children end when its input closes, which happens even if this process is killed."""
    script = '("$@"; kill -KILL 0) & read _; kill -KILL 0'
    words = ["sh", "-c", script, "sh", *command, *(f"--{name}={value}" for name, value in options.items())]
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with open(directory / "log", "ab") as log:
        streams = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log}
        return subprocess.Popen(words, cwd=directory, env=env, start_new_session=True, **streams)


async def install_seaweedfs(prefix):
    channel = os.environ.get("EBB_CONDA_CHANNEL", "conda-forge")
    gateway = rattler.Gateway(cache_dir=prefix.with_name("repodata"))  # the caches that `ebb up` filled
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve([channel], ["seaweedfs"], gateway=gateway, virtual_packages=machine)
    await rattler.install(records, prefix, cache_dir=prefix.with_name("packages"), show_progress=False)


def git_server(directory, port):
    repository = directory / "git" / "wine"
    for folder in ("wine", "toolchain"):
        shutil.copytree(HERE / folder, repository / folder)
    git = ["git", "-c", "user.name=Example", "-c", "user.email=example@example.invalid", "-C", repository]
    for words in ("init -q -b main", "add .", "commit -q --no-gpg-sign -m Start"):
        subprocess.run([*git, *words.split()], check=True)
    options = {"listen": "127.0.0.1", "port": port, "base-path": repository.parent}
    return start(directory, ["git", "daemon", "--reuseaddr", "--export-all"], options)


def s3_server(directory, port, filer_port):
    keys = [{"accessKey": KEY_ID, "secretKey": KEY_SECRET}]
    identity = {"name": "example", "credentials": keys, "actions": ["Admin"]}
    (directory / "s3.json").write_text(json.dumps({"identities": [identity]}))
    parts = ("master", "volume", "filer", "s3")
    options = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
    options |= {"s3": True, "s3.port": port, "s3.port.iceberg": 0, "s3.config": "s3.json"}
    options |= {"dir": ".", "ip": "127.0.0.1", "filer.port": filer_port, "master.telemetry": False}
    options |= {"master.volumeSizeLimitMB": 256, "volume.max": 100, "volume.minFreeSpace": "100MiB"}
    options |= {"master.peers": "none", "master.electionTimeout": "1s"}  # there are no peers to wait for
    options |= {"s3.localSocket": "s3.sock", "filer.localSocket": "filer.sock"}
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "ebb")
    prefix = Path(os.environ.get("EBB_CACHE") or default, "example-seaweedfs").resolve()
    if not (prefix / "bin/weed").exists():
        asyncio.run(install_seaweedfs(prefix))
    return start(directory, [prefix / "bin/weed", "server"], options)


def store_data(port, filer_port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with contextlib.suppress(OSError):  # not up yet, or the bucket is there already
        direct.open(f"http://127.0.0.1:{filer_port}/buckets/wine/", data=b"", timeout=10)
    table = load_wine(as_frame=True).frame.to_csv(index=False)
    with contextlib.suppress(BaseError):
        bucket(port).put("data/wine.csv", table.encode())
        return True
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git-port", type=int, default=19418)
    parser.add_argument("--s3-port", type=int, default=18333)
    given, filer_port = parser.parse_args(), free_port()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        git = stack.enter_context(git_server(Path(name), given.git_port))
        s3 = stack.enter_context(s3_server(Path(name), given.s3_port, filer_port))
        deadline = time.monotonic() + 180
        while not store_data(given.s3_port, filer_port):
            if git.poll() is not None or s3.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"The servers did not start:\n{Path(name, 'log').read_text()[-2000:]}")
            time.sleep(0.1)
        print(f"Serving git on port {given.git_port} and S3 on port {given.s3_port}.", flush=True)
        ports = f"--host-port {given.git_port} --host-port {given.s3_port}"
        print(f"To let pods reach them: ebb up {ports}", flush=True)
        signal.pause()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
