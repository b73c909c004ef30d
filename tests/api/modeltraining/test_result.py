"""The result step against a real S3 server."""

import os
import re
import shutil

import pytest

from ebb.steps.context import Context
from tests.support.cluster import run
from tests.support.modeltraining import training
from tests.support.steps import Steps, s3_connection, unpack

PROJECT = "output/odahuflow.project.yaml"
COMMIT = "c" * 40


@pytest.fixture(scope="module")
def bucket(s3):
    return s3.new_bucket()


@pytest.fixture
def trained(tmp_path, s3, bucket):
    """Steps whose trainer has left these files. `.stored()` gives the uploads by name."""

    def make(files, template=None, **changes):
        job = training(model={"name": "wine", "version": "1.0", "artifactNameTemplate": template})
        connection = s3_connection(s3, "store", **{"uri": f"s3://{bucket}/{tmp_path.name}"} | changes)
        steps, client = Steps(tmp_path, job, connection), s3.store(bucket)
        steps.skip_setup(COMMIT)
        steps.write(files)
        steps.stored = lambda: {
            entry["path"].removeprefix(f"{tmp_path.name}/"): bytes(client.get(entry["path"]).bytes())
            for entry in client.list(tmp_path.name).collect()
        }
        return steps

    return make


def test_the_artifact_is_a_gzipped_tar_that_tar_unpacks(trained, tmp_path):
    long = "output/" + "ü" * 90 + "/model.bin"
    steps = trained({PROJECT: b"output: {run_id: 007, loss: 0.1}", long: b"x" * 513, "output/empty": b""})
    report = steps.run("result")
    assert re.fullmatch(r"wine-1\.0-[0-9a-f-]{36}\.zip", report["artifactName"])
    assert (report["runId"], report["commitID"]) == ("007", COMMIT)
    (content,) = steps.stored().values()
    assert list(steps.stored()) == [report["artifactName"]]
    assert all(name == "." or name.startswith("./") for name in unpack(content))
    (tmp_path / "artifact").write_bytes(content)
    (tmp_path / "out").mkdir()
    run(["tar", "-xzf", tmp_path / "artifact", "-C", tmp_path / "out"])
    run(["diff", "-r", tmp_path / "out", steps.workspace / "output"])


def test_the_name_takes_the_commit_from_setup_and_not_from_the_workspace(trained):
    steps = trained({PROJECT: b"{}", "commit_info.json": b'{"CommitID": "other"}'}, "{{ .CommitID }}.tgz")
    assert steps.run("result") == {"runId": "", "artifactName": f"{COMMIT}.tgz", "commitID": COMMIT}


@pytest.mark.parametrize(
    ("project", "words"),
    [
        (None, "the trainer wrote no output/odahuflow.project.yaml"),
        (b"output: [", "not valid YAML"),
        (b"\xff\xfe\x00", "not valid YAML"),
        (b"[" * 5000, "not valid YAML"),
        (b"output: [1]", "output.run_id"),
        (b"output: {run_id: [1]}", "output.run_id"),
        (b"output: {run_id: " + b"x" * 200 + b"}", "at most 128 bytes"),
        (b"#" * 2**19, "larger than 256 KiB"),
    ],
    ids=range(8),
)
def test_a_model_is_kept_whatever_its_project_file_is_like(trained, project, words):
    steps = trained({"output/model": b"weights"} | ({PROJECT: project} if project else {}))
    report = steps.run("result")
    assert report["runId"] == "" and words in report["note"]
    assert unpack(steps.stored()[report["artifactName"]])["./model"] == b"weights"


def test_no_output_is_a_failure(trained):
    steps = trained({"elsewhere/model": b"weights"})
    assert steps.run("result") == {"error": "the trainer left nothing in /workspace/output"}
    assert not steps.stored()


def test_a_failed_upload_fails_the_step(trained):
    error = trained({PROJECT: b"{}"}, keySecret="wrong").run("result")["error"]
    assert "SignatureDoesNotMatch" in error
    assert error.startswith("spec.outputConnection (Connection store): cannot write s3://")


def test_no_link_is_followed_out_of_the_workspace(trained, s3, tmp_path):
    steps = trained({"output/model": b"weights"})
    output, outside = steps.workspace / "output", tmp_path / "outside.yaml"
    outside.write_text("output: {run_id: private}")
    (output / "file").symlink_to(tmp_path / "credentials/store")
    (output / "folder").symlink_to("../../credentials")
    (output / "odahuflow.project.yaml").symlink_to(outside)
    os.mkfifo(output / "pipe")
    steps.report.symlink_to(outside)
    report = steps.run("result")
    assert report["runId"] == "" and outside.read_text() == "output: {run_id: private}"
    assert unpack(steps.stored()[report["artifactName"]]) == {
        ".": None,
        "./file": str(tmp_path / "credentials/store"),
        "./folder": "../../credentials",
        "./model": b"weights",
        "./odahuflow.project.yaml": str(outside),
    }


def test_the_output_directory_may_be_a_link_only_within_the_workspace(trained, tmp_path):
    steps = trained({"made/model": b"weights"})
    (steps.workspace / "output").symlink_to(tmp_path / "credentials")
    assert steps.run("result") == {"error": "output leads out of the workspace"}
    assert not steps.stored()
    (steps.workspace / "output").unlink()
    (steps.workspace / "output").symlink_to("made")
    steps.skip_setup()
    name = steps.run("result")["artifactName"]
    assert unpack(steps.stored()[name])["./model"] == b"weights"


def test_a_folder_that_becomes_a_link_after_the_check_is_not_entered(trained, tmp_path, monkeypatch):
    steps, check = trained({"made/inner/model": b"weights"}), Context.confined
    (tmp_path / "outside/inner").mkdir(parents=True)

    def check_and_swap(context, relative):
        real = check(context, relative)
        (steps.workspace / "made").rename(steps.workspace / "moved")
        (steps.workspace / "made").symlink_to(tmp_path / "outside")
        return real

    monkeypatch.setattr(Context, "confined", check_and_swap)
    with pytest.raises(OSError, match="symbolic links"), steps.context.opened("made/inner"):
        pass


@pytest.mark.parametrize("files", [{"output/model": b"weights"}, {}], ids=["stored", "failed"])
def test_the_step_leaves_no_credential_for_tektons_wrapper_to_read(trained, tmp_path, monkeypatch, files):
    steps, provenance = trained(files), tmp_path / "provenance.json"
    (handed,) = (tmp_path / "handover").iterdir()
    provenance.symlink_to(handed)
    monkeypatch.setattr("ebb.steps.__main__._TEKTON_PROVENANCE", provenance)
    shutil.rmtree(tmp_path / "credentials")  # only setup mounts them
    assert ("artifactName" in steps.run("result")) is bool(files)
    assert not handed.exists() and not provenance.is_symlink()
