import base64
import json
import re
import shutil
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from pathlib import Path

import pytest
import yaml

from ebb.client import copying, drafting, evaluating, task_folders, uploads
from ebb.client.cluster import Cluster
from ebb.client.drafts import Options
from ebb.core import apis, objects
from ebb.core.errors import EbbError, Unreachable
from ebb.driver import layout
from ebb.kinds.lmevaljob import policy
from ebb.lifecycle import preview
from tests.support import lmeval
from tests.support.claims import Server, read, write
from tests.support.cli import invoke
from tests.support.plane import Plane

QUIZ = "task: quiz\ndataset_path: json\ndataset_kwargs: {data_files: {test: %s}}\n"
LOCAL = ("--tasks", "quiz", "--tasks-dir", "tasks")
TOKEN = "hf_" + "sesame" * 6


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    files = {"tasks/quiz.yaml": QUIZ % "rows.jsonl", "rows.jsonl": "{}"}
    for step in "12":
        files |= {f"step-{step}/config.json": "{}", f"step-{step}/model.safetensors": step * 2500}
    write(tmp_path / "project", files)
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Commits by the path that is asked for."""
    commits = {"/api/models/org/model/revision/main": "a" * 40}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in commits else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"sha": commits.get(self.path)}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.delenv("HF_HUB_OFFLINE")
        yield commits
        server.shutdown()


@pytest.fixture
def server(tmp_path, monkeypatch):
    return Server(tmp_path / "claims", monkeypatch)


def printed(*words):
    text = invoke("eval", "--dry-run", *words).stdout
    assert "No faults" in invoke("lint", "-f", "-", input=text).output
    return [obj for obj in yaml.safe_load_all(text) if obj["kind"] == "LMEvalJob"]


def names(*words):
    return [objects.name(job) for job in printed(*words)]


def command_line(job):
    pod = next(child for child in preview.render(job) if child["kind"] == "Pod")
    return pod["spec"]["containers"][0]["args"]


def model_arguments(job):
    return {each["name"]: each["value"] for each in job["spec"]["modelArgs"]}


def submit(*words, code=0):
    return invoke("eval", "--detach", *words, code=code).stderr


def finish(server, outcome="Succeeded"):
    """Runs the jobs to their end, and gives each one's count of runs."""
    plane = Plane(server)
    plane.exec_handler = lambda *_: lmeval.answer(outcome)
    jobs = server.client.list(apis.LMEVALJOB, "default")
    for job in jobs:
        plane.settle(job)
        pod = server.client.get(apis.Ref(apis.POD, "default", objects.name(job)))
        if pod["status"]["phase"] == "Pending":
            plane.set_status(pod, lmeval.running(ready=False))
            plane.settle(job)
            plane.set_status(pod, lmeval.ended())
            plane.settle(job)
    return [plane.ledger(job).run for job in jobs]


# Manifests


def test_each_kind_of_model_becomes_a_job_of_one_group(hub):
    hub["/api/models/org/model/revision/refs%2Fpr%2F1"] = "b" * 40
    models = ["org/model", "org/model@refs/pr/1", "step-1", "pvc://c/a/b", "s3://bucket/a/b"]
    models += ["https://host.example/v1#served", "http://host.example/v1/chat/completions"]
    jobs = printed(*models, "--tasks", "a,b", "--secret", "tokens")
    assert list(map(model_arguments, jobs)) == [
        {"pretrained": "org/model", "revision": "a" * 40},
        {"pretrained": "org/model", "revision": "b" * 40},
        {"pretrained": f"{layout.ROOT}/pretrained/step-1/files"},
        {"pretrained": f"{layout.ROOT}/pretrained/c/a/b"},
        {"pretrained": layout.HF_HOME},
        {"base_url": "https://host.example/v1/completions", "model": "served"},
        {"base_url": "http://host.example/v1/chat/completions", "tokenizer_backend": "none"},
    ]
    assert [job["spec"]["model"] for job in jobs[4:]] == ["hf", "local-completions", "local-chat-completions"]
    assert len({objects.name(job) for job in jobs}) == 7
    assert len({objects.labels(job)[drafting.GROUP] for job in jobs}) == 1


def test_flags_reach_lm_eval_in_both_spellings():
    flags = ["--num_fewshot=2", "--batch_size=4", "--log_samples", "--max_batch_size=8", "--write_out"]
    flags += ["--system_instruction=-a $(B)", "--apply_chat_template", "--fewshot_as_multiturn"]
    rest = ["--gen_kwargs", '{"top_k": -1, "until": ["\\n"]}', "-a", "dtype=float16", "--", "--seed", "7"]
    [job] = printed("step-1", *LOCAL, *flags, *rest)
    assert printed("step-1", *LOCAL, *(flag.replace("_", "-") for flag in flags), *rest) == [job]
    words = command_line(job)
    after = dict(pairwise(words))
    assert [after[flag] for flag in ("--num_fewshot", "--batch_size", "--max_batch_size", "--seed")] == list(
        "2487"
    )
    assert json.loads(after["--gen_kwargs"]) == {"top_k": -1, "until": ["\n"]}
    assert after["--model_args"].endswith("/files,dtype=float16")
    switches = {"--log_samples", "--write_out", "--apply_chat_template", "--fewshot_as_multiturn"}
    assert switches | {"--system_instruction=-a $$(B)"} <= set(words)


def test_several_words_after_a_flag_are_its_values_as_in_lm_eval():
    [job] = printed("step-1", "--tasks", "a,b", "-a", "x=1,y=2")
    assert printed("step-1", "--tasks", "a", "b", "-a", "x=1", "y=2") == [job]
    assert printed("--model_args", "pretrained=step-1", "x=1", "y=2", "-t", "a", "b") == [job]
    assert printed("-a", "x=1,y=2", "--tasks", "a,b", "step-1") == [job]


def test_metadata_may_name_a_tokenizer():
    [job] = printed("step-1", *LOCAL, "--metadata", "tokenizer=org/t", "--", "-a", "x=1")
    assert "tokenizer=org/t" in command_line(job)


def test_a_variable_stays_text_and_no_secret_hides_another():
    [job] = printed("step-1", *LOCAL, "--env", "A=$$(B)", "--secret", "HF_TOKEN=own:k", "--secret", "all")
    pod = next(child for child in preview.render(job) if child["kind"] == "Pod")
    env = {each["name"]: each for each in pod["spec"]["containers"][0]["env"]}
    assert env["A"]["value"] == "$$$$(B)"  # the kubelet halves them
    assert env["HF_TOKEN"]["valueFrom"]["secretKeyRef"] == {"name": "own", "key": "k"}


def test_a_dry_run_says_which_model_it_could_not_pin():
    assert "org/model does not pin" in invoke("eval", "org/model", *LOCAL, "--dry-run").stderr


def test_the_clusters_flags_reach_the_job():
    flags = ["--gpus=2", "--memory=16Gi", "--shards=4", "--queue=q", "--image=own:1", "--secret=A_KEY=s:k"]
    [job] = printed("step-1", *LOCAL, *flags, "-n", "team")
    container = job["spec"]["pod"]["container"]
    assert container["resources"] == {"limits": {"memory": "16Gi", "nvidia.com/gpu": 2}}
    assert container["env"] == [{"name": "A_KEY", "valueFrom": {"secretKeyRef": {"name": "s", "key": "k"}}}]
    assert objects.annotations(job) == {"ebb.dev/image": "own:1", "ebb.dev/shards": "4"}
    assert (objects.labels(job)["kueue.x-k8s.io/queue-name"], objects.namespace(job)) == ("q", "team")


def test_names_are_valid_stable_and_distinct():
    folders = ["a/Final_1", "b/final.1", "模型", "x" * 200, "models--org--tiny/snapshots/abc"]
    for folder in folders:
        shutil.copytree("step-1", folder)
    made = names(*folders, *LOCAL)
    assert len(set(made)) == 5 and made[4].startswith("tiny-") and max(map(len, made)) < 54
    assert names(*(f"./{folder}/" for folder in reversed(folders)), *LOCAL) == made[::-1]
    assert names("step-1", "./step-1", "step-2", *LOCAL, "--name", "n") == ["n-step-1", "n-step-2"]
    assert names("step-1", *LOCAL, "--name", "n") == ["n"]


@pytest.mark.parametrize(
    ("files", "flags", "is_same"),
    [
        ({"step-1/model.safetensors": "1" * 2499 + "0"}, [], False),
        ({"rows.jsonl": "[]"}, [], False),
        ({"tasks/quiz.yaml": QUIZ % "rows.jsonl" + "num_fewshot: 1"}, [], False),
        ({}, ["--limit", "3"], False),
        ({}, ["--", "--seed", "1"], False),
        ({}, ["--gpus", "1"], False),
        ({"step-1/optimizer.pt": "x", "step-1/checkpoint-9/x": "x", "tasks/.git/x": "x"}, [], True),
        ({"step-1/config.json": "{}"}, ["--memory", "1Gi", "--shards", "2", "--queue", "q"], True),
    ],
)
def test_a_name_changes_with_all_that_a_score_depends_on(files, flags, is_same):
    before = names("step-1", *LOCAL)
    write(Path(), files)
    assert (names("step-1", *LOCAL, *flags) == before) == is_same


def test_a_hub_data_set_of_ones_own_task_counts_by_its_commit(hub):
    write(
        Path(),
        {"tasks/quiz.yaml": "{task: quiz, dataset_path: org/data, dataset_kwargs: {data_files: rows.jsonl}}"},
    )
    options = Options(tasks="quiz", tasks_dir="tasks")
    assert "org/data may have changed" in drafting.draft(["step-1"], options)[0].unknown[0]
    made = []
    for commit in "112":
        hub["/api/datasets/org/data/revision/main"] = commit * 40
        made += drafting.draft(["step-1"], options)
    assert made[0].name == made[1].name != made[2].name and not made[0].unknown
    assert "data_files: rows.jsonl" in str(made[0].support)  # it is the data set's, not the local file


@pytest.mark.parametrize(
    "loader", ["dataset_path: json", "dataset_path: org/data", "custom_dataset: !function utils.load"]
)
def test_data_at_a_url_may_have_changed_whatever_loads_it(loader):
    url = "https://host.example/rows.jsonl"
    write(Path(), {"tasks/quiz.yaml": f"task: quiz\n{loader}\ndataset_kwargs: {{data_files: ['{url}']}}"})
    [made] = drafting.draft(["step-1"], Options(tasks="quiz", tasks_dir="tasks"))
    assert f"{url} may have changed" in made.unknown and made.job["spec"]["allowOnline"]


def test_a_vllm_adapter_is_uploaded():
    [job] = printed("step-1", *LOCAL, "--model", "vllm", "-a", "lora_local_path=step-2")
    assert model_arguments(job)["lora_local_path"] == f"{layout.ROOT}/lora_local_path/step-2/files"


def test_an_adapter_is_uploaded_and_a_tokenizer_on_the_hub_rules_out_a_commit(hub):
    [job] = printed("org/model", *LOCAL, "-a", "peft=step-2,tokenizer=org/other")
    expected = {
        "pretrained": "org/model",
        "peft": f"{layout.ROOT}/peft/step-2/files",
        "tokenizer": "org/other",
    }
    assert model_arguments(job) == expected


@pytest.mark.parametrize(
    "words",
    [
        ["https://me:sesame@host.example/v1"],
        ["https://host.example/v1?api_key=sesame"],
        ["step-1", "-a", "token=sesame"],
        ["step-1", "-a", '{"header": {"Authorization": "sesame"}}'],
        ["step-1", "-a", "openai_api_key=sesame"],
        ["step-1", "-a", "client_secret=sesame"],
        ["step-1", "--env", "HF_TOKEN=sesame"],
        ["step-1", "--env", "ANY=sk-proj-" + "sesame" * 6],
        ["step-1", "--gen_kwargs", f"user={TOKEN}"],
        ["step-1", "--", "--hf_hub_log_args", "hub_results_org=a,token=sesame"],
    ],
)
def test_no_token_goes_into_a_manifest(words):
    said = invoke("eval", "--dry-run", *LOCAL, *words, code=1).output
    assert "--secret" in said and "sesame" not in said


def test_what_only_looks_like_a_token_passes():
    arguments = "token=True,think_end_token=x,tokenizer=org/sk-bert-base-uncased-with-a-very-long-name"
    assert printed("step-1", *LOCAL, "-a", arguments, "--system_instruction", "Password: ")


@pytest.mark.parametrize("given", ["token: sesame", "data_files: 'https://me:sesame@host.example/a'"])
def test_a_token_in_a_task_is_refused(given):
    write(Path(), {"tasks/quiz.yaml": f"{{task: quiz, dataset_path: json, dataset_kwargs: {{{given}}}}}"})
    said = invoke("eval", "step-1", *LOCAL, "--dry-run", code=1).output
    assert "in tasks/quiz.yaml" in said and "sesame" not in said


def test_a_task_folder_with_a_token_in_another_file_is_not_printed():
    write(Path(), {"tasks/run.sh": f"export HF_TOKEN={TOKEN}"})
    done = invoke("eval", "step-1", *LOCAL, "--dry-run")
    assert "ConfigMap" not in done.stdout and "need tasks, rows.jsonl on claim" in done.stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "name a model"),
        (["step-1", "--secret", "a", "--secret", "b"], "one Secret whole"),
        (["./absent"], "./absent is no folder"),
        (["rows.jsonl"], "is a file"),
        (["."], "has no config.json; step-1 has"),
        (["s3://bucket/a"], "AWS_ACCESS_KEY_ID"),
        (["http://localhost:8000/v1"], "host.ebb.internal"),
        (["step-1", "--memory", "16"], "16Gi"),
        (["step-1", "--name", "A_b"], "lower-case"),
        (["step-1", "-a", "dtype"], "name=value"),
        (["step-1", "--limit", "many"], "spec.limit"),
        (["step-1", "--output_path", "out"], "Ebb sets this path"),
        (["step-1", "--", "-a", "peft=x"], "before `--`"),
        (["step-1", "--tasks", "tasks/quiz.yaml"], "--tasks-dir"),
    ],
)
def test_bad_input_is_named(words, said):
    assert said in invoke("eval", "--dry-run", *LOCAL, *words, code=1).stderr


# Task folders


def in_pod(*tasks):
    """The files by their paths in the pod, and the draft."""
    [made] = drafting.draft(["step-1"], Options(tasks=tasks, tasks_dir="tasks"))
    [stored] = made.support
    data = {key: base64.b64decode(value) for key, value in stored.get("binaryData", {}).items()}
    data |= {key: value.encode() for key, value in stored.get("data", {}).items()}
    items = made.job["spec"]["pod"]["volumes"][0]["configMap"]["items"]
    files = {f"{task_folders.MOUNT}/{item['path']}": data[item["key"]] for item in items}
    inside = f"{task_folders.MOUNT}/{task_folders.INSIDE}"
    return files | {path.replace(inside, layout.TASKS): each for path, each in files.items()}, made


def config(files, path):
    return yaml.load(files[path if path.startswith("/") else f"{layout.TASKS}/{path}"], yaml.BaseLoader)


@pytest.mark.parametrize("places", [["", "tasks/sub/", "tasks/"], ["tasks/sub/", "tasks/"], ["tasks/"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_data_is_sought_in_the_working_directory_and_then_in_the_task_folder(places, encoding):
    task = (QUIZ % "d/é.csv").replace("quiz", "sub").replace("\n", "\r\n").encode(encoding)
    write(Path(), {"tasks/sub/t.yaml": task} | {f"{place}d/é.csv": f"in {place}\r\n" for place in places})
    files, _ = in_pod("sub")
    assert (
        files[config(files, "sub/t.yaml")["dataset_kwargs"]["data_files"]["test"]]
        == f"in {places[0]}\r\n".encode()
    )


def test_includes_groups_patterns_and_helpers_beyond_the_folder_come_along():
    base = "dataset_path: json\ndoc_to_text: !function utils.text\ndataset_kwargs: {data_files: FILL-IN}"
    write(
        Path(),
        {
            "common/_base": base,
            "common/utils.py": "open('notes/prompt.txt'); {'step-1': '.env'}",
            "notes/prompt.txt": "Q:",
            ".env": "private",
            "parts/1/a.jsonl": "1",
            "parts/1/b.txt": "unused",
            "tasks/all.yaml": "{group: all, task: [{task: tagged}]}",
            "tasks/one.yaml": "{task: one, tag: [tagged], include: ../common/_base,"
            " dataset_kwargs: {data_files: ['parts/*/*.jsonl']}}",
            "tasks/unused.yaml": (QUIZ % "absent.jsonl").replace("quiz", "unused"),
        },
    )
    files, made = in_pod("al*")
    one = config(files, "one.yaml")
    assert files[one["include"]] == base.encode() and one["include"].replace("_base", "utils.py") in files
    assert files[one["dataset_kwargs"]["data_files"][0].replace("*/*", "1/a")] == b"1"
    [main] = json.loads(objects.annotations(made.job)["ebb.dev/pod-patch"])["containers"]
    assert files[f"{main['workingDir']}/notes/prompt.txt"] == b"Q:"
    assert not {b"private", b"unused", b"{}"} & set(files.values())
    assert made.job["spec"]["allowCodeExecution"] and not made.downloads
    assert model_arguments(made.job)["trust_remote_code"] == "false"
    assert "allowCodeExecution" not in in_pod("quiz")[1].job["spec"]


def test_a_folder_of_tasks_is_not_taken_for_the_hub_data_set_that_it_is_named_after():
    write(
        Path(),
        {
            "tasks/piqa/a.yaml": "{task: a, dataset_path: piqa}",
            "tasks/piqa/examples.jsonl": "{}",
            "tasks/piqa/b.yaml": "{task: b, dataset_path: rows}",
            "tasks/rows/test.jsonl": "{}",
        },
    )
    files, made = in_pod("a", "b")
    assert config(files, "piqa/a.yaml")["dataset_path"] == "piqa" and made.downloads == ["the data set piqa"]
    assert config(files, "piqa/b.yaml")["dataset_path"] == f"{layout.TASKS}/rows"


@pytest.mark.parametrize(
    ("more", "is_online"),
    [
        ("doc_to_text: !function plain.f", False),
        ("process_docs: !function fetching.f", True),
        ("metric_list: [{metric: rouge, hf_evaluate: true}]", True),
    ],
)
def test_a_helper_or_a_metric_may_download(more, is_online):
    helpers = {"tasks/plain.py": "def evaluate(): pass", "tasks/fetching.py": "datasets.load_dataset('a/b')"}
    write(Path(), helpers | {"tasks/quiz.yaml": QUIZ % "rows.jsonl" + more})
    assert printed("step-1", *LOCAL)[0]["spec"].get("allowOnline", False) == is_online
    assert printed("step-1", *LOCAL, "--offline")[0]["spec"]["allowOnline"] is False


def test_the_files_that_a_helpers_pattern_matches_come_along():
    task = QUIZ % "rows.jsonl" + "doc_to_text: !function utils.f"
    write(Path(), {"tasks/quiz.yaml": task, "tasks/utils.py": "glob('shots/*.txt'); '*'", "shots/1.txt": "1"})
    working = f"{task_folders.MOUNT}/{task_folders.WORKING}/"
    assert [path for path in in_pod("quiz")[0] if working in path] == [f"{working}shots/1.txt"]


def test_missing_data_is_an_error_and_a_broken_file_a_warning():
    write(Path(), {"tasks/broken.yaml": "a: [", "tasks/quiz.yaml": QUIZ % "absent.jsonl"})
    said = invoke("eval", "step-1", *LOCAL, "--dry-run", code=1).stderr
    assert "will skip tasks/broken.yaml" in said and "tasks/quiz.yaml reads absent.jsonl" in said
    said = invoke("eval", "step-1", "-t", "broken", "--tasks-dir", "tasks", "--dry-run", code=1).stderr
    assert "the task broken is missing, since tasks/broken.yaml cannot be loaded" in said
    assert "has no task" in invoke("eval", "step-1", "-t", "a", "--tasks-dir", "step-1", code=1).stderr


# On a cluster


def test_the_same_command_runs_only_what_is_missing_or_changed(server):
    words = ["step-1", "step-2", *LOCAL, "--name", "n"]
    submit(*words)
    stored = {read(server.folder / claim)["files/model.safetensors"] for claim in server.names(apis.CLAIM)}
    assert stored == {b"1" * 2500, b"2" * 2500}
    assert finish(server) == [1, 1]
    server.steps.clear()
    assert submit(*words, "--memory", "1Gi").count("has run already") == 2
    assert (finish(server), server.steps) == ([1, 1], [])
    write(Path(), {"step-2/model.safetensors": "new"})
    submit(*words)
    assert finish(server, "Failed") == [1, 2]
    assert "its last run is Failed" in submit(*words)
    assert (finish(server), server.steps.count("finish")) == ([1, 3], 1)
    server.configure(lmes_pod_image="newer:2")
    submit(*words)
    assert finish(server) == [2, 4]
    submit(*words, "--rerun")
    assert finish(server) == [3, 5]


def test_the_closing_table_compares_with_the_first_model_unless_that_failed(server, monkeypatch):
    shutil.copytree("step-1", "broken")
    words = [*LOCAL, "--name", "n"]
    submit("step-1", "step-2", *words)
    finish(server)

    def submit_and_fail(*arguments, real=evaluating.submit, **options):
        submitted = real(*arguments, **options)
        finish(server, "Failed")
        return submitted

    monkeypatch.setattr(evaluating, "submit", submit_and_fail)
    shown = invoke("eval", "step-2", "broken", "step-1", *words, code=3).stdout
    assert "n-broken: Failed" in shown and "Against n-step-2 (step-2)" in shown
    assert re.search(r"quiz +acc +0.7500 +0.7500 +\+?0.0000", shown) and shown.count("TASK") == 1
    done = invoke("eval", "broken", "step-2", "step-1", *words, code=3)
    assert "the base, broken, has none" in done.stderr
    assert re.search(r"METRIC +n-step-2 +n-step-1\nquiz +acc +0.7500", done.stdout)


def test_a_hub_name_runs_again_when_its_commit_moves_or_is_unknown(server, hub):
    server.configure(lmes_allow_online="true")
    runs = []
    for commit in ("a" * 40, "a" * 40, "b" * 40, None, None):
        hub["/api/models/org/model/revision/main"] = commit
        submit("org/model", *LOCAL, "--name", "n")
        runs += finish(server)
    assert runs == [1, 1, 2, 3, 4]


@pytest.mark.parametrize("model", ["https://host.example/v1", "pvc://c/a", "adapter"])
def test_a_model_that_cannot_be_identified_runs_again(server, model):
    write(Path(), {"adapter/adapter_config.json": "{}"})
    server.client.create(lmeval.claim("c") | {"metadata": {"name": "c", "namespace": "default"}})
    for run in (1, 2):
        assert "runs again each time" in submit(model, *LOCAL, "--offline")
        assert finish(server) == [run]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["org/a", "org/b"], "ebb-system/ebb-config), but the jobs need the model org/a, the model org/b."),
        (["--tasks", "arc_easy"], "the data of the task arc_easy"),
        (["--trust_remote_code"], "permits no code"),
        (["--image", "own"], policy.SWITCHES["ebb.dev/image"]),
        (["pvc://absent/a"], "no claim absent"),
        (["--secret", "absent"], "no Secret absent"),
    ],
)
def test_what_the_cluster_denies_is_said_before_anything_is_made(server, words, said):
    server.configure(lmes_allow_image="false")
    before = dict(server.objects)
    assert said in submit("step-1", *LOCAL, *words, code=1)
    assert server.objects == before


def test_a_failed_upload_leaves_nothing_and_stops_no_other_model(server):
    def fail(verb):
        if len(server.steps) == 3:
            raise Unreachable("the command failed: No space left on device")

    server.before_step = fail
    assert "step-1 is left out" in submit("step-1", "step-2", *LOCAL, "--name", "n", code=3)
    assert (server.names(apis.LMEVALJOB), server.names(apis.POD)) == (["n-step-2"], [])
    assert len(server.names(apis.CLAIM)) == 1


def test_a_folder_that_changes_after_it_was_read_is_not_stored_under_its_digest(server):
    server.before_step = lambda verb: write(Path(), {"step-1/model.safetensors": "0" * 2500})
    assert "changed meanwhile" in submit("step-1", *LOCAL, code=3)
    assert server.names(apis.CLAIM) == []


def test_a_change_that_no_time_stamp_shows_is_not_stored_either(server):
    [upload] = drafting.draft(["step-1"], Options(tasks="a"))[0].uploads
    with pytest.raises(EbbError, match="changed meanwhile"):
        uploads.send(Cluster(), replace(upload, digest="0" * 64), None, lambda transfer: None)
    assert "finish" not in server.steps


def test_a_user_who_may_not_read_the_settings_is_told_what_uploads_need(server, monkeypatch):
    server.denied = ("/namespaces/ebb-system/", "/storageclasses")
    before = dict(server.objects)
    assert "--role ebb-settings" in submit("step-1", *LOCAL, code=1) and server.objects == before
    monkeypatch.setenv("EBB_TOOLS_IMAGE", "tools")
    assert "created" in submit("step-1", *LOCAL)


def test_a_killed_uploads_pod_that_never_started_holds_up_no_other(server, monkeypatch):
    [upload] = drafting.draft(["step-1"], Options(tasks="a"))[0].uploads
    metadata = {"name": upload.name, "namespace": "default", "labels": {copying.HELPER: ""}}
    server.stuck, server.now = {upload.name}, datetime.now(UTC) - timedelta(minutes=7)
    server.client.create(apis.POD.new("", spec={}) | {"metadata": metadata})
    server.watchers.append(lambda old, new: old and old["kind"] == "Pod" and server.stuck.clear())
    monkeypatch.setattr(copying.time, "sleep", lambda seconds: seconds == 1 and pytest.fail("it waits"))
    assert "created" in submit("step-1", *LOCAL)


def test_an_upload_waits_for_another_of_the_same_content(server, monkeypatch):
    [upload] = drafting.draft(["step-1"], Options(tasks="a"))[0].uploads
    metadata = {"name": upload.name, "namespace": "default", "labels": {copying.HELPER: ""}}
    other = server.client.create(apis.POD.new("", spec={}) | {"metadata": metadata})
    monkeypatch.setattr(
        copying.time, "sleep", lambda seconds: seconds == 1 and server.client.delete(apis.ref_of(other))
    )
    assert "Waiting for an earlier upload" in submit("step-1", *LOCAL)
    assert server.steps.count("finish") == 1


def test_a_large_task_folder_goes_to_a_claim_and_uploads_stay_while_a_job_needs_them(server, monkeypatch):
    monkeypatch.setattr(copying, "PIECE", 2**20)
    write(Path(), {"rows.jsonl": bytes(2**20)})
    submit("step-1", *LOCAL)
    [job] = server.client.list(apis.LMEVALJOB, "default")
    [mount] = (m for m in job["spec"]["pod"]["container"]["volumeMounts"] if m["mountPath"] == layout.TASKS)
    claim = job["spec"]["pod"]["volumes"][0]["persistentVolumeClaim"]["claimName"]
    assert (server.folder / claim / mount["subPath"] / "quiz.yaml").exists()
    assert invoke("uploads", "--clean").stdout.count(f"used by {objects.name(job)}") == 2
    finish(server)
    assert invoke("uploads", "--clean").stdout.count("deleted") == 2
    assert (server.names(apis.CLAIM), server.names(apis.POD)) == ([], [])
    assert "has run already" in submit("step-1", *LOCAL) and not server.names(apis.CLAIM)
