"""The driver as a real process. It needs no cluster."""

import gzip
import hashlib
import json
import signal
import socket
import subprocess
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from ebb.driver import layout, summary
from ebb.local.pki import Authority
from ebb.local.processes import free_port
from ebb.records import answers
from ebb.transfers import outputs
from tests.support import cluster, lmeval_servers
from tests.support.lmeval_driver import driver_process
from tests.support.wait import eventually

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
WRITE_RESULT = "import sys, pathlib; pathlib.Path(sys.argv[2], 'results_1.json').write_bytes({!r})"


def http(port, path, method="GET"):
    try:
        with DIRECT.open(urllib.request.Request(f"http://127.0.0.1:{port}{path}", method=method)) as reply:
            return reply.status, reply.read()
    except urllib.error.HTTPError as error:
        return error.code, b""


def test_it_reports_progress_then_the_outcome_and_stays_up_until_shut_down(driver):
    status = driver.start("--detect-device", gate=driver.gate).halfway().status()
    assert (status["state"], status["reason"]) == ("Running", "NoReason")
    assert status["message"] == "Running loglikelihood requests"
    assert "results" not in status

    driver.gate.touch()
    outcome = driver.outcome()
    (file,) = driver.output.glob("stand-in/results_*.json")
    assert (outcome["reason"], outcome["message"]) == ("Succeeded", "job completed")
    assert outcome["results"] == file.read_text()
    assert json.loads(outcome["results"])["argv"][-2] == "--device"
    assert sorted(path.name for path in driver.output.glob("run-*/*")) == ["stderr.log", "stdout.log"]
    assert "stand-in for lm-eval" in driver.log()
    assert driver.process.poll() is None

    assert driver.client("--shutdown").returncode == 0
    assert driver.process.wait(30) == 0
    assert answers.parse(driver.last_words()).results == outcome["results"]


def test_no_status_shows_success_without_its_results(driver):
    driver.start(size=4_000_000, samples=4_000_000)
    assert summary.has_scores(driver.outcome()["results"])  # the first answer that says Complete


def test_a_failure_carries_the_complaint_and_the_last_lines_but_no_secret(driver):
    program = "import os, sys; print('x\\n' * 9000, file=sys.stderr); raise KeyError(os.environ['TOKEN'])"
    outcome = driver.start("--secret-env", "TOKEN", program=program, env={"TOKEN": "hunter22"}).outcome()
    assert outcome["reason"] == "Failed"
    assert outcome["message"].startswith("exit status 1: KeyError: '***'\n")
    assert "Traceback" in outcome["message"]
    assert len(outcome["message"]) < 3000
    driver.client("--shutdown")
    assert driver.process.wait(30) == 1
    assert b"hunter22" not in driver.last_words()
    assert answers.parse(driver.last_words()).message == outcome["message"]


def test_jobs_that_share_a_claim_each_keep_and_publish_their_own_masked_logs(driver, monkeypatch):
    def push(env, files, roots):
        pushed.update({name: path.read_bytes() for name, path in files.items()})
        return "reference"

    pushed = {}
    monkeypatch.setattr(outputs, "push", push)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    (driver.directory / "work").mkdir()
    mounted = driver.directory / "secret"
    mounted.mkdir()
    (mounted / "key").write_text("first-line\nsecond-line\n")
    text = "first-line\nsecond-line and t0ken-of-a"
    with driver_process() as other, ThreadPoolExecutor() as pool:
        pool.submit(outputs.serve, {}, "", driver.directory / "work")
        flags = ("--upload-to-oci", "--secret-env", "TOKEN", "--secret-mount", mounted)
        env = {"TOKEN": "t0ken-of-a\n", "TEXT": text}
        driver.start(*flags, env=env, gate=driver.gate, say="TEXT", samples=90).halfway()
        other.output = driver.output
        theirs = other.start("--secret-env", "B", env={"B": "t0ken-of-b"}, say="B", samples=90).outcome()
        driver.gate.touch()
        ours = driver.outcome()
    assert set(pushed) == {"stdout.log", "stderr.log", *(file["name"] for file in ours["files"])}
    assert ours["files"] and theirs["files"]
    assert not set(pushed) & {file["name"] for file in theirs["files"]}
    assert b"say=TEXT" in pushed["stdout.log"] and b"say=B" not in pushed["stdout.log"]
    endings = sorted(log.read_text().splitlines()[-1] for log in driver.written("stderr.log"))
    assert endings == ["***", "*** and ***"]
    assert pushed["stderr.log"].endswith(b"\n*** and ***\n") and "*** and ***" in driver.log()


def test_scores_from_before_a_crash_are_kept_and_the_job_fails(driver):
    scores = b'{"results": {"quiz": {"acc,none": 0.5}}}'
    program = WRITE_RESULT.format(scores) + "\nsys.exit('評価' * 3000)"
    outcome = driver.start(program=program).outcome()
    assert (outcome["reason"], outcome["cause"]) == ("Failed", "ContainerFailed")
    assert outcome["results"] == answers.parse(driver.last_words()).results == scores.decode()


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("{}\n" * 6, None),
        ("{}\n" * 3, "my_quiz has 3 of 6 rows"),
        ("{}\n" * 5 + "{", "my_quiz has 5 of 6 rows"),
        ("{}\n" * 6 + "{", "the last row of my_quiz is cut short"),
        (None, "my_quiz has 0 of 6 rows"),
    ],
)
def test_samples_need_a_row_for_each_item_and_filter(driver, rows, problem):
    metrics = {"alias": "q", "em,strict": 1, "em_stderr,strict": 0, "em,loose": 1, "f1,loose": 1}
    counts = {"my_quiz": {"original": 40, "effective": 3}}
    scores = json.dumps({"results": {"group": {"em,strict": 1}, "my_quiz": metrics}, "n-samples": counts})
    program = WRITE_RESULT.format(scores.encode())
    if rows:
        program += f"; pathlib.Path(sys.argv[2], 'samples_my_quiz_1.jsonl').write_text({rows!r})"
    outcome = driver.start(program=program, samples=0).outcome()
    assert (outcome["results"], outcome.get("cause")) == (scores, problem and "SamplesIncomplete")
    assert (problem or "job completed") in outcome["message"]


OWN_MODEL = {"auto_map": {"AutoModelForCausalLM": "own.Model"}}
OWN_TOKENIZER = {"auto_map": {"AutoTokenizer": ["own.Tokenizer", None]}}


@pytest.fixture
def models(driver, monkeypatch):
    """Folders in the working directory, and a hub's cache. Gives the variables of an offline job."""
    cached = "hf/hub/models--org--model"
    files = {
        "plain/config.json": {"auto_map": {"AutoModelForMaskedLM": "own.Unused"}},
        "plain/inner/config.json": OWN_MODEL,
        "own/config.json": OWN_MODEL,
        "words/tokenizer_config.json": OWN_TOKENIZER,
        "adapter/adapter_config.json": {"base_model_name_or_path": "own"},
        f"{cached}/snapshots/{'a' * 40}/config.json": {},
        f"{cached}/snapshots/{'b' * 40}/config.json": OWN_MODEL,
    }
    texts = {name: json.dumps(content) for name, content in files.items()}
    for name, text in (texts | {f"{cached}/refs/main": "a" * 40, f"{cached}/refs/next": "b" * 40}).items():
        (driver.directory / name).parent.mkdir(parents=True, exist_ok=True)
        (driver.directory / name).write_text(text)
    monkeypatch.chdir(driver.directory)
    return {"HF_HUB_OFFLINE": "1", "HF_HOME": str(driver.directory / "hf")}


@pytest.mark.parametrize(
    ("wishes", "culprit"),
    [
        ({"pretrained": "plain", "peft": "adapter"}, None),
        ({"pretrained": "own"}, "own"),
        ({"pretrained": "adapter"}, "adapter"),
        ({"pretrained": "plain", "subfolder": "inner"}, "plain"),
        ({"pretrained": "plain", "delta": "own"}, "own"),
        ({"pretrained": "words"}, "words"),
        ({"pretrained": "plain", "tokenizer": "words"}, "words"),
        ({"pretrained": "org/model"}, None),
        ({"pretrained": "org/model", "revision": "next"}, "org/model"),
        ({"model": "local-completions", "tokenizer": "words"}, "words"),
        ({"model": "local-completions", "tokenizer": "own"}, None),
        ({"model": "local-completions", "tokenizer": "words", "tokenizer_backend": "none"}, None),
    ],
)
def test_a_model_with_code_of_its_own_is_not_scored_without_the_permission(driver, models, wishes, culprit):
    if "/" in wishes.get("pretrained", ""):
        pytest.importorskip("huggingface_hub")
    outcome = driver.start(env=models, **wishes).outcome()
    assert (outcome.get("cause"), "results" in outcome) == (culprit and "CodeExecutionDenied", not culprit)
    if culprit:
        assert f" {culprit} has code" in outcome["message"]
        assert "allowCodeExecution" in outcome["message"]


@pytest.mark.parametrize("model", ["own", "plain"])
def test_with_the_permission_a_models_own_code_runs_without_being_asked_for(driver, models, model):
    results = json.loads(driver.start("--allow-code-execution", pretrained=model).outcome()["results"])
    assert ("pretrained=own,trust_remote_code=True" in results["argv"]) == (model == "own")
    assert ("pretrained=plain" in results["argv"]) == (model == "plain")


def test_a_job_that_refuses_the_models_code_is_not_scored(driver, models):
    outcome = driver.start("--allow-code-execution", pretrained="own", trust_remote_code=False).outcome()
    assert "set the model argument trust_remote_code to true" in outcome["message"]


def test_a_model_on_the_hub_is_checked_before_it_is_cached(driver):
    pytest.importorskip("huggingface_hub")
    with lmeval_servers.hub({"models/org/own": {"config.json": json.dumps(OWN_MODEL).encode()}}) as hub:
        env = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        assert driver.start(env=env, pretrained="org/own").outcome()["cause"] == "CodeExecutionDenied"


def test_recipes_never_reach_a_task_volume_that_other_jobs_may_use(driver):
    shared = driver.directory / "shared"
    (shared / "deep").mkdir(parents=True)
    (shared / "deep/quiz.yaml").write_text("quiz")
    (shared / "tr_0.yaml").write_text("theirs")
    (driver.directory / "task-files.json").write_text('{"tasks": {"tr_0.yaml": "ours"}, "catalog": {}}')
    driver.start("--user-tasks", shared).outcome()
    seen = [(driver.directory / "tasks" / name).read_text() for name in ("tr_0.yaml", "deep/quiz.yaml")]
    assert (seen, (shared / "tr_0.yaml").read_text()) == (["ours", "quiz"], "theirs")


def test_a_program_that_is_killed_says_by_what(driver):
    message = driver.start(say="allocating", signal="SIGKILL").outcome()["message"]
    assert message == "the program was ended by signal 9 (Killed); it may have run out of memory\nallocating"


def test_the_last_lines_are_on_disk_before_any_end(driver):
    driver.start(program="import sys, time; print('loading', file=sys.stderr); time.sleep(20)")
    driver.status()
    eventually(lambda: (driver.directory / "termination-log").exists() and b"loading" in driver.last_words())
    assert not answers.parse(driver.last_words()).is_outcome
    driver.process.terminate()
    driver.process.wait(30)


def test_another_runs_result_is_never_taken(driver):
    (driver.output / "lost+found").mkdir(parents=True, mode=0)
    (driver.output / "stand-in").mkdir()
    (driver.output / "stand-in/zz_results.json").write_text("{}")
    driver.start(gate=driver.gate).halfway()
    (driver.output / "stand-in/zzz_results_of_a_job_that_runs_beside_this.json").write_text("{}")
    driver.gate.touch()
    assert "quiz" in json.loads(driver.outcome()["results"])["results"]


@pytest.mark.parametrize(
    ("program", "complaint"),
    [("pass", "wrote no result file"), (WRITE_RESULT.format(b'{"results": {'), "results_1.json is not JSON")],
)
def test_no_usable_result_is_a_failure(driver, program, complaint):
    driver.output.mkdir()
    (driver.output / "results_old.json").write_text("{}")
    outcome = driver.start(program=program).outcome()
    assert (outcome["reason"], outcome["cause"]) == ("Failed", "NoResults")
    assert complaint in outcome["message"]
    assert "results" not in outcome


def test_a_result_that_is_not_utf8_is_offered_as_a_file(driver):
    content = b'{"results": {"quiz": {"acc,none": NaN}}, "note": "\xff"}'
    outcome = driver.start(program=WRITE_RESULT.format(content)).outcome()
    assert outcome["summarized"]
    assert json.loads(outcome["results"])["results"] == {"quiz": {"acc,none": None}}
    assert driver.client("--read", "0", "--length", "999").stdout == content


def test_huge_lines_on_both_pipes_block_nothing(driver):
    flood = "import sys; sys.stderr.write('e' * 20_000_000); sys.stdout.write('o' * 20_000_000)\n"
    outcome = driver.start(program=flood + WRITE_RESULT.format(b"{}")).outcome()
    assert outcome["reason"] == "Succeeded"
    assert driver.written("stderr.log")[0].stat().st_size == 20_000_000


def test_a_worker_left_behind_does_not_hold_up_the_outcome(driver):
    worker = (
        "import subprocess, sys; subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(200)'])\n"
    )
    assert driver.start(program=worker + WRITE_RESULT.format(b"{}")).outcome()["reason"] == "Succeeded"


def test_the_bundle_holds_what_fits_and_every_file_can_be_read(driver):
    files = driver.start("--bundle-limit", 150_000, samples=200_000, noisy=1).outcome()["files"]
    assert [bool(file["packed"]) for file in files] == [True, True, False]
    bundle = driver.client("--read", "bundle", "--length", "999999").stdout
    assert len(bundle) == sum(file["packed"] for file in files)
    contents = [(driver.output / file["name"]).read_bytes() for file in files]
    assert gzip.decompress(bundle) == contents[0] + contents[1]
    assert [hashlib.sha256(content).hexdigest() for content in contents] == [f["sha256"] for f in files]
    assert driver.client("--read", "2", "--offset", "7", "--length", "50").stdout == contents[2][7:57]
    assert driver.client("--read", "3", "--length", "1").returncode == 1


@pytest.mark.parametrize("how", ["shutdown", "signal"])
def test_a_stop_during_the_run_reaches_the_program_and_leaves_no_outcome(driver, how):
    program = (
        "import signal, sys, time\n"
        "signal.signal(signal.SIGTERM, lambda *_: sys.exit('told to stop'))\n"
        "print('x:  50%| | 1/2 [00:01<00:01, 1it/s]', file=sys.stderr)\n"
        "time.sleep(60)"
    )
    driver.start(program=program).halfway()
    if how == "signal":
        driver.process.send_signal(signal.SIGTERM)
    else:
        assert driver.client("--shutdown").returncode == 0
    assert driver.process.wait(30) == 143
    last_words = answers.parse(driver.last_words())
    assert (last_words.is_outcome, last_words.message) == (False, "told to stop")


def test_after_a_signal_an_outcome_can_still_be_collected(driver):
    outcome = driver.start().outcome()
    driver.process.send_signal(signal.SIGTERM)
    assert driver.status() == outcome
    assert driver.client("--shutdown").returncode == 0
    assert driver.process.wait(30) == 0


def test_a_request_meant_for_an_earlier_pod_is_refused(driver):
    driver.pod_uid = "this"
    driver.start().outcome()
    assert b"another pod" in driver.client("--pod-uid", "earlier", "--shutdown").stderr
    assert driver.client("--pod-uid", "this", "--get-status").returncode == 0


def test_sidecars_read_the_status_on_the_port_but_cannot_lose_the_results(driver):
    port = free_port()
    outcome = driver.start("--listen-port", port).outcome()
    assert json.loads(http(port, "//GetStatus")[1]) == outcome
    assert http(port, "/Shutdown", "POST") == (200, b'{"msg": "ok"}')
    assert http(port, "/Read/0/0/10")[0] == 404
    with pytest.raises(subprocess.TimeoutExpired):
        driver.process.wait(1)


def test_the_probe_waits_for_the_end_and_then_fails(driver):
    port = free_port()
    driver.start("--probe-port", port, gate=driver.gate).halfway()
    assert http(port, "/GetStatus")[0] == 404
    assert http(port, "/running")[0] == 200
    with ThreadPoolExecutor() as pool:
        held = pool.submit(http, port, "/running")
        assert driver.status()["state"] == "Running"
        assert not held.done()
        driver.gate.touch()
        assert held.result()[0] == 503


def test_the_probe_flips_even_for_a_program_that_ended_before_the_first(driver):
    port = free_port()
    driver.start("--probe-port", port).outcome()
    assert [http(port, "/running")[0] for _ in range(2)] == [200, 503]


def test_a_port_that_is_taken_fails_the_run_at_once(driver):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert driver.start("--listen-port", taken.getsockname()[1]).process.wait(30) == 1
    assert "cannot listen" in answers.parse(driver.last_words()).message
    assert not driver.written("results*")


@pytest.mark.parametrize(("flags", "answer"), [([], ""), (["--allow-code-execution"], "y\n")])
def test_consent_to_run_code_is_given_only_when_allowed(driver, flags, answer):
    results = json.loads(driver.start(*flags).outcome()["results"])
    assert results["stdin"] == answer
    assert "UNITXT_ALLOW_UNVERIFIED_CODE" not in results["env"]


def test_an_offline_failure_names_the_model_that_the_storage_lacks(driver):
    (driver.directory / "hf/hub/models--org--words").mkdir(parents=True)
    env = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(driver.directory / "hf")}
    outcome = driver.start(env=env, exit=1, pretrained="org/model", tokenizer="org/words").outcome()
    assert outcome["message"] == "exit status 1 (the job ran offline, and its storage lacks model org/model)"


def test_an_offline_failure_names_a_metric_that_was_missed_long_before(driver):
    program = (
        "import sys\n"
        "print('ERROR    [api.registry:1] rouge not found in the evaluate library! See', file=sys.stderr)\n"
        "sys.exit('later line\\n' * 99)"
    )
    outcome = driver.start(program=program, env={"HF_HUB_OFFLINE": "1"}).outcome()
    assert outcome["message"].startswith(
        "exit status 1 (the job ran offline, and its storage lacks metric rouge)"
    )


def test_both_kinds_of_client_trust_the_bundle_and_the_public_roots(driver):
    program = (
        "import json, os, pathlib, ssl, sys, certifi\n"
        "def names(context): return {str(c['subject']) for c in context.get_ca_certs()}\n"
        "public = names(ssl.create_default_context(cafile=certifi.where()))\n"
        "contexts = [ssl.create_default_context(cafile=os.environ['REQUESTS_CA_BUNDLE'])]\n"
        "contexts.append(ssl.create_default_context())\n"
        "own = names(ssl.create_default_context(cafile=os.environ['OWN']))\n"
        "found = [bool(own) and len(public) > 50 and public | own <= names(c) for c in contexts]\n"
        "pathlib.Path(sys.argv[2], 'results.json').write_text(json.dumps(found))"
    )
    bundle = str(Authority(driver.directory / "pki").certificate)
    env = {"OWN": bundle, "SSL_CERT_FILE": bundle, "REQUESTS_CA_BUNDLE": bundle}
    assert (
        driver.start("--ca-bundle", bundle, program=program, env=env).outcome()["results"] == "[true, true]"
    )


def test_a_cut_off_answer_is_an_error_and_prints_nothing(driver):
    (driver.directory / "work").mkdir()
    with socket.socket(socket.AF_UNIX) as listener, ThreadPoolExecutor() as pool:
        listener.bind(str(driver.directory / "work" / layout.SOCKET))
        listener.listen()
        asking = pool.submit(driver.client, "--get-status")
        with listener.accept()[0] as connection:
            connection.recv(999)
            connection.sendall(b'HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n{"state": "Complete"}')
        assert (asking.result().returncode, asking.result().stdout) == (1, b"")


def test_without_a_program_it_says_so(driver):
    done = driver.client()
    assert (done.returncode, done.stderr) == (1, b"driver: name the program to run after --\n")


def test_it_runs_on_the_oldest_python_that_it_promises(driver):
    driver.interpreter = cluster.program("python", "python=3.9")
    flags = "--ca-bundle", "/dev/null", "--probe-port", free_port(), "--journal"
    outcome = driver.start(*flags, samples=90, requests=20).outcome()
    assert (outcome["journal"]["answered"], outcome["journal"]["remark"]) == (20, "")
    assert (outcome["reason"], len(outcome["files"])) == ("Succeeded", 3)
    assert driver.client("--shutdown").returncode == 0
    assert driver.process.wait(30) == 0
