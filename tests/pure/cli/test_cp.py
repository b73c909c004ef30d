import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ebb.client import copying
from ebb.client.cluster import Cluster
from ebb.core import apis
from ebb.core.errors import Unreachable
from ebb.transfers import trees
from tests.support import lmeval
from tests.support.claims import Server, read, write
from tests.support.cli import invoke
from tests.support.wait import eventually

FILES = {
    "a.bin": random.Random(0).randbytes(3500),
    "empty": b"",
    "sub dir/né $x\n.txt": b"text",
    ".hidden": b"1",
}


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("data"), FILES)
    server = Server(tmp_path / "claims", monkeypatch)
    server.client.create(lmeval.claim("c") | {"metadata": {"name": "c", "namespace": "default"}})
    return server


def test_a_folder_comes_back_as_it_was(server):
    Path("data/void").mkdir()
    Path("data/link").symlink_to("a.bin")
    Path("data/empty").chmod(0o755)
    assert "data: 100% of 7.0 kB" in invoke("cp", "data", "pvc://c/x/y").stderr
    invoke("cp", "pvc://c/x/y", "back")
    assert read(Path("back")) == FILES | {"link": FILES["a.bin"]}
    assert Path("back/void").is_dir() and os.access("back/empty", os.X_OK)
    assert server.names(apis.POD) == []


@pytest.mark.parametrize(
    ("source", "target", "path"),
    [
        ("data/a.bin", "", "a.bin"),
        ("data/a.bin", "/new", "new"),
        ("data/a.bin", "/new/", "new/a.bin"),
        ("data/a.bin", "/old", "old/a.bin"),
        ("data/a.bin", "/old/kept", "old/kept"),
        ("data/", "/old", "old/data/a.bin"),
        ("data/.", "/old", "old/a.bin"),
        ("data/.", "/", "a.bin"),
        ("data/sub dir/..", "/old/", "old/a.bin"),
    ],
)
def test_a_copy_lands_where_cp_would_put_it(server, source, target, path):
    write(server.folder / "c", {"old/kept": "mine", "old/other": "mine"})
    invoke("cp", source, f"pvc://c{target}")
    found = read(server.folder / "c")
    assert (found[path], found["old/other"]) == (FILES["a.bin"], b"mine")


@pytest.mark.parametrize("words", [("data/.", "pvc://c/old"), ("pvc://c/old/.", "data")])
def test_a_copy_that_is_cut_short_changes_nothing(server, words):
    write(server.folder / "c", theirs := {"old/a.bin": bytes(3500)})

    def interrupt(verb):
        if server.steps.count("write") + server.steps.count("read") == 3:
            os.kill(os.getpid(), signal.SIGTERM)

    server.before_step = interrupt
    invoke("cp", *words, code=130)
    assert (read(server.folder / "c"), read(Path("data")), server.names(apis.POD)) == (theirs, FILES, [])


@pytest.mark.parametrize("name", FILES)
def test_a_folder_where_a_file_would_go_stops_the_whole_copy(server, name):
    write(server.folder / "c", theirs := {f"{name}/kept": b"mine"})
    assert "is in the way" in invoke("cp", "data/.", "pvc://c", code=1).stderr
    assert read(server.folder / "c") == theirs


def test_a_device_or_a_pipe_is_not_replaced(server):
    write(server.folder / "c", {"a": "1"})
    os.mkfifo("pipe")
    assert "no plain file" in invoke("cp", "pvc://c/a", "pipe", code=1).stderr and Path("pipe").is_fifo()


def test_lost_and_short_answers_are_asked_for_again(server):
    def fault(verb):
        if len(server.steps) % 2 and verb == "write":
            raise Unreachable("exec gave no answer")
        return 7 if len(server.steps) % 2 else None

    server.before_step = fault
    invoke("cp", "data", "pvc://c/x")
    invoke("cp", "pvc://c/x", "back")
    assert read(Path("back")) == FILES


def test_a_file_that_changes_meanwhile_is_not_copied(server):
    server.before_step = lambda verb: write(Path("data"), {"a.bin": bytes(4000)}) if verb == "write" else None
    assert "a.bin changed meanwhile" in invoke("cp", "data", "pvc://c", code=1).stderr
    assert read(server.folder / "c") == {}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("data", "other"), "one side must be pvc://"),
        (("absent", "pvc://c"), "absent: No such file"),
        (("data", "pvc://d"), "there is no claim d"),
        (("data", "pvc://c/../x"), "a path inside it"),
        (("data", "pvc://d", "--create", "big"), "big"),
        (("pvc://c/absent", "."), "No such file"),
        (("pvc://c", "data/a.bin"), "a.bin is in the way"),
        (("loop", "pvc://c"), "a link to a folder that holds it"),
        (("dangling", "pvc://c"), "a link that leads nowhere"),
    ],
)
def test_bad_input_is_named(server, words, said):
    Path("loop").mkdir()
    Path("loop/again").symlink_to(".")
    Path("dangling").symlink_to("absent")
    assert said in invoke("cp", *words, code=1).stderr
    assert (server.names(apis.POD), server.names(apis.CLAIM)) == ([], ["c"])


def test_the_pod_joins_one_that_has_the_claim_and_gives_only_a_new_claim_a_group(server):
    specs = []
    server.watchers.append(
        lambda old, new: old is None and new["kind"] == "Pod" and specs.append(new["spec"])
    )
    invoke("cp", "data", "pvc://c")
    invoke("cp", "data", "pvc://new", "--create", "1Gi")
    assert [spec["securityContext"].get("fsGroup") for spec in specs] == [None, 65534]
    user = specs[0] | {"nodeName": "gpu-7", "securityContext": {"runAsUser": 7}}
    server.client.create(apis.POD.new("", spec=user) | {"metadata": {"name": "user", "namespace": "default"}})
    copying.copy(Cluster(), "pvc://c/data", "back")
    assert "gpu-7" in str(specs[-1]["affinity"]) and specs[-1]["securityContext"]["runAsUser"] == 7


def test_a_piece_cannot_leave_its_draft_or_revive_one(tmp_path):
    with pytest.raises(ValueError, match="leads out"):
        trees.write(tmp_path, [trees.Segment("../x", trees.FILE, 0, 1)], b"x")
    with pytest.raises(ValueError, match="is gone"):
        trees.write(tmp_path / "gone", [trees.Segment("x", trees.FILE, 5, 1)], b"x")


@pytest.mark.parametrize("is_deleted", [True, False])
def test_the_pod_removes_its_draft_when_it_is_deleted_or_left_alone(tmp_path, is_deleted):
    write(tmp_path, {"draft/half": "x", "ebb-copy": str(tmp_path / "draft")})
    os.utime(tmp_path / "ebb-copy", (0, 0))
    command = [
        sys.executable,
        "-m",
        "ebb.transfers.volume",
        tmp_path,
        "attend",
        "600" if is_deleted else "0.01",
    ]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        eventually(lambda: (tmp_path / "ebb-copy").stat().st_mtime)
        if is_deleted:
            process.terminate()
    assert (process.returncode, os.listdir(tmp_path)) == (0, ["ebb-copy"])
