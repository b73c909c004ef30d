"""Tasks from a real git server, and artifacts in a real registry. The whole-node tier has them in pods."""

import hashlib
import os
import uuid

import pytest
import requests

from ebb.errors import EbbError
from ebb.transfers import outputs, tasks
from ebb.transfers.registry import MANIFEST


@pytest.fixture(scope="module")
def repository(git_server):
    made = git_server.repository({"evals/a.yaml": "first"})
    made.first = made.git("rev-parse", "HEAD")
    made.commit({"evals/a.yaml": "main"})
    made.git("switch", "--create", "next")
    os.symlink("../shared.txt", made.path / "evals/link.txt")
    made.commit({"evals/a.yaml": "next", "shared.txt": "shared"})
    return made


@pytest.fixture
def fetch(repository, git_server, tmp_path):
    def fetched(trusted=True, **wishes):
        env = {f"TASKS_GIT_{key.upper()}": value for key, value in wishes.items()}
        certificates = git_server.ca_file.read_text() if trusted else ""
        target = tmp_path / "tasks"
        tasks.fetch(env | {"TASKS_GIT_URL": repository.https_url()}, certificates, target, tmp_path)
        return {str(p.relative_to(target)): p.read_text() for p in target.rglob("*") if p.is_file()}

    return fetched


def test_without_a_branch_it_is_main_though_the_default_is_another(fetch):
    assert fetch() == {"evals/a.yaml": "main"}


def test_a_commit_wins_over_the_branch(fetch, repository):
    assert fetch(branch="next", commit=repository.first[:7], path="evals") == {"a.yaml": "first"}


def test_a_link_inside_the_repository_becomes_a_file(fetch):
    assert fetch(branch="next", path="/evals/") == {"a.yaml": "next", "link.txt": "shared"}


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({"branch": "absent"}, "no branch, tag or commit named absent"),
        ({"path": "absent"}, "no directory absent"),
        ({"trusted": False}, "certificate"),
    ],
)
def test_a_fetch_that_fails_says_why(fetch, wishes, words):
    with pytest.raises(EbbError, match=words):
        fetch(**wishes)


def test_a_link_that_leads_out_of_the_repository_is_refused(git_server, tmp_path):
    (tmp_path / "private").write_text("not a task")
    repository = git_server.repository({})
    os.symlink(tmp_path / "private", repository.path / "task.yaml")
    repository.commit({})
    env = {"TASKS_GIT_URL": repository.https_url()}
    with pytest.raises(EbbError, match="leads out of the repository"):
        tasks.fetch(env, git_server.ca_file.read_text(), tmp_path / "tasks", tmp_path)


def test_an_artifact_is_attached_to_its_subject_and_a_missing_one_is_named(registry, tmp_path):
    (tmp_path / "empty.log").touch()
    name = uuid.uuid4().hex
    env = {"OCI_REGISTRY": f"http://{registry.host}\n", "OCI_REPOSITORY": name}

    def push(tag, **more):
        return outputs.push(env | {"OCI_TAG": tag, **more}, {"empty.log": tmp_path / "empty.log"}, "")

    model = push("model").rpartition("@")[2]
    reference = push("scores", OCI_SUBJECT=f"{registry.host}/{name}:model")
    with requests.Session() as session:
        session.trust_env = False
        stored = session.get(
            f"http://{registry.host}/v2/{name}/manifests/scores", headers={"Accept": MANIFEST}
        )
    assert reference == f"{registry.host}/{name}@sha256:{hashlib.sha256(stored.content).hexdigest()}"
    assert stored.json()["subject"]["digest"] == model
    with pytest.raises(EbbError, match="the subject absent is not in the repository"):
        push("scores", OCI_SUBJECT="absent")
