"""ODAHU's own end-to-end inputs: each is read, and its data paths end as they do upstream."""

import pytest

from ebb.kinds.modeltraining import validate
from tests.support import manifest_files, upstream
from tests.support.modeltraining import toolchain
from tests.support.steps import Steps, https_connection, s3_connection

pytestmark = upstream.needed

GPPI = "test-data/data/valid_gppi"
OBJECTS = (
    f"{GPPI}/odahuflow.project.yaml",
    f"{GPPI}/odahuflow_model/entrypoint.py",
    "test-data/data/wine-quality.csv",
    "test_algorithm/wine/MLproject",
)
URIS = {
    "test-valid-gppi-dir": f"{GPPI}/",
    "test-valid-gppi-odahu-file": f"{GPPI}/odahuflow.project.yaml",
    "wine": "test-data/data/wine-quality.csv",
    "models-output": "output",
}
CLONED = {"mlflow/sklearn/wine/MLproject"}
MODEL = CLONED | {"local/odahuflow.project.yaml", "local/odahuflow_model/entrypoint.py"}
WINE = CLONED | {"mlflow/sklearn/wine/wine-quality.csv"}
EXPECTED = {
    "default_workdir": {"MLproject", "wine-quality.csv"},
    "object_storage": {"wine/MLproject", "wine/wine-quality.csv"},
    "vcs": WINE,
    "training.mlflow.not_default": WINE,
    "dir_to_dir": MODEL,
    "file_to_dir": MODEL,
    "file_to_file": MODEL,
    "remote_dir_to_dir": MODEL,
    "remote_file_to_dir": MODEL,
    "remote_file_to_file": MODEL,
    "invalid.not_found_remote_file": "there is no file or directory at {}/test-data/data/not-found.yaml",
    "invalid.not_valid_dir_path": f"{{}}/{GPPI}/ is a directory, so localPath local must end with /",
    "invalid.not_valid_remote_dir": "there is no file or directory at {}/test",
}


@pytest.fixture(scope="module")
def world(s3, git_server):
    bucket = s3.new_bucket()
    for key in OBJECTS:
        s3.store(bucket).put(key, b"content")
    repository = git_server.repository(dict.fromkeys(CLONED, "code"))
    return f"s3://{bucket}", [
        *(s3_connection(s3, name, f"s3://{bucket}/{path}") for name, path in URIS.items()),
        https_connection(git_server, repository, "odahu-flow-examples"),
        toolchain("training-data-helper"),
    ]


def test_the_toolchain_is_read():
    (document,) = manifest_files.read(upstream.files("modeltraining/mlflow_create.yaml"))
    validate.resource(document.obj)
    assert document.obj["metadata"]["name"] == "mlflow-api-testing"


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=list(EXPECTED))
def test_a_document_is_read_and_its_data_arrives(tmp_path, world, name, expected):
    (document,) = manifest_files.read(upstream.files(f"modeltraining/{name}.*"))
    obj, (bucket, others) = document.obj, world
    assert obj["spec"]["model"]["version"] == "1.0"
    obj["metadata"]["namespace"] = "team"
    steps = Steps(tmp_path, obj, *others, settings={"training.outputConnectionID": "models-output"})
    report = steps.run("setup")
    if isinstance(expected, str):
        assert report["error"].startswith("spec.data[0] (Connection test-valid-gppi-")
        assert report["error"].endswith(expected.format(bucket))
    else:
        assert "error" not in report
        assert set(steps.files()) == expected
