"""Real lm-eval under the real driver, outside a cluster, with tasks and a model server of our own."""

import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections import Counter
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from examples import demo
from tests.support.lmeval_driver import driver_process

FORKING_PYTHON = Path(__file__).with_name("forking_python.py")
WORDS = ["the", "red", "old", "small", "river", "stone", "bird", "runs", "sees", "under", "quiet", "house"]
_MATCH = {"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}
_GENERATION = {"output_type": "generate_until", "doc_to_target": "word", "metric_list": [_MATCH]}
_UNTIL = {"until": ["\n"], "max_gen_toks": 2}
TASKS = {
    "choice": {
        "output_type": "multiple_choice",
        "doc_to_choice": "choices",
        "doc_to_target": "label",
        "num_fewshot": 1,
        "metric_list": [{"metric": "acc"}, {"metric": "acc_norm"}],
    },
    "rolling": {
        "output_type": "loglikelihood_rolling",
        "doc_to_target": "text",
        "metric_list": [{"metric": "word_perplexity"}, {"metric": "bits_per_byte"}],
    },
    "greedy": {**_GENERATION, "num_fewshot": 1, "generation_kwargs": _UNTIL},
    "sampled": {
        **_GENERATION,
        "repeats": 8,
        "generation_kwargs": {**_UNTIL, "do_sample": True, "temperature": 1.0},
    },
}

# The weights are wide enough that each answer depends on its prompt.
TINY_MODEL = """
import pathlib, sys, tokenizers, torch, transformers
model, commit = pathlib.Path(sys.argv[1]), "0" * 40
pieces = tokenizers.ByteLevelBPETokenizer()
pieces.train_from_iterator([" ".join(sys.argv[2:])], min_frequency=1, special_tokens=["<end>"])
tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, eos_token="<end>")
sizes = dict(hidden_size=32, intermediate_size=64, num_hidden_layers=1, num_attention_heads=2)
config = transformers.GPTNeoXConfig(vocab_size=len(tokenizer), eos_token_id=0, initializer_range=0.2, **sizes)
torch.manual_seed(0)
for part in (tokenizer, transformers.GPTNeoXForCausalLM(config)):
    part.save_pretrained(model / "snapshots" / commit)
(model / "refs").mkdir()
(model / "refs/main").write_text(commit)
"""


class Lab:
    """`python` starts lm-eval. With EBB_TEST_LM_EVAL, a folder, it is the release installed there.

    The model is the demo's, or a tiny one of the same architecture. Either is in a hub's cache.
    """

    def __init__(self, stack, tiny):
        self._stack = stack
        self.directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lab")))
        self.tasks = self.directory / "tasks"
        self.tasks.mkdir()
        self.model = "lab/tiny" if tiny else demo.MODEL
        model = self.directory / "hub/models--lab--tiny" if tiny else demo.download_model()
        socket_path = self.directory / "fork.sock"
        self.python = self.directory / "python"
        client = shlex.join([sys.executable, "-IS", str(FORKING_PYTHON)])
        self.python.write_text(f'#!/bin/sh\nFORK_SOCKET={socket_path} exec {client} "$@"\n')
        self.python.chmod(0o755)
        env = {
            **dict.fromkeys(
                ("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "OMP_NUM_THREADS", "PYTHONUNBUFFERED"), "1"
            ),
            "HF_HUB_CACHE": str(model.parent),
            "HOME": str(self.directory),
            "PATH": os.environ["PATH"],
            "PYTHONPATH": os.environ.get("EBB_TEST_LM_EVAL", ""),
        }
        command = [sys.executable, "-P", FORKING_PYTHON, "--serve", socket_path]
        server = stack.enter_context(
            subprocess.Popen(command, env=env, cwd=self.directory, stdout=subprocess.PIPE)
        )
        stack.callback(server.kill)
        assert b"ready\n" in server.stdout
        if tiny:
            subprocess.run([self.python, "-c", TINY_MODEL, model, *WORDS], check=True)
        (self.snapshot,) = (model / "snapshots").iterdir()

    def task(self, name, documents, like=None, longest=8):
        """Write a task like one of `TASKS`, on made-up sentences that all differ."""
        chance = random.Random(name)

        def words(most):
            return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))

        def row(number):
            choices = [f"{word} {words(3)}" for word in chance.sample(WORDS, 3)]
            return {
                "text": f"{number} {words(longest)}",
                "choices": choices,
                "label": number % 3,
                "word": " the",
            }

        data = self.tasks / f"{name}.jsonl"
        data.write_text("".join(json.dumps(row(number)) + "\n" for number in range(documents)))
        source = {"dataset_path": "json", "dataset_kwargs": {"data_files": {"test": str(data)}}}
        splits = {"test_split": "test", "fewshot_split": "test"}
        whole = {"task": name, **source, **splits, "doc_to_text": "text", **TASKS[like or name]}
        (self.tasks / f"{name}.yaml").write_text(json.dumps(whole))

    def command(self, output, tasks, server=None, batch_size=1, more=(), samples=True, **arguments):
        """For the lab's model, or for the one behind `server`."""
        if server:
            kind, given = "local-completions", {"model": self.model, "base_url": server.url, "max_retries": 1}
        else:
            kind, given = "hf", {"pretrained": self.model, "dtype": "float32"}
        model_args = ",".join(f"{name}={value}" for name, value in (given | arguments).items())
        words = ["--model", kind, "--model_args", model_args, "--tasks", tasks, "--include_path", self.tasks]
        words += [
            "--batch_size",
            batch_size,
            "--device",
            "cpu",
            *["--log_samples"] * samples,
            "--output_path",
            output,
            *more,
        ]
        return [str(word) for word in (self.python, "-m", "lm_eval", *words)]

    def plain(self, tasks, **options):
        """The `scores` of lm-eval without the driver."""
        output = Path(tempfile.mkdtemp(dir=self.directory))
        done = subprocess.run(self.command(output, tasks, **options), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return _scores(output)

    def pod(self, tasks, *flags, mounted=(), **options):
        driver = self._stack.enter_context(driver_process()).mount(*mounted)
        return driver.run(self.command(driver.output, tasks, **options), *flags)

    def shards(self, count, tasks, **options):
        return [self.pod(tasks, "--shard", f"{index}/{count}", **options) for index in range(count)]


@contextmanager
def lab(tiny=False):
    with ExitStack() as stack:
        yield Lab(stack, tiny)


def finished(driver):
    outcome = driver.ended()
    assert outcome["reason"] == "Succeeded", outcome["message"]
    return driver


def scores(driver):
    """The figures, and the sample rows by task."""
    return _scores(finished(driver).output)


def _scores(output):
    (results,) = output.rglob("results_*.json")
    samples = {path.name.split("_")[1]: path.read_text().splitlines() for path in output.rglob("samples_*")}
    return json.loads(results.read_text())["results"], samples


def stopped(driver):
    """Stop it as a kubelet would, and store its journal as `poll` would."""
    driver.process.terminate()
    driver.until(lambda status: status["journal"]["stopping"])
    journal = driver.journal()
    driver.client("--shutdown")
    driver.process.wait(10)
    return journal


class _Completions(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompts = request["prompt"] if isinstance(request["prompt"], list) else [request["prompt"]]
        with self.server.lock:
            self.server.asked.update(map(str, prompts))
            self.server.count = count = self.server.count + 1
        code = self.server.before(count) or 200
        body = json.dumps({"choices": [_choice(index, prompt) for index, prompt in enumerate(prompts)]})
        self.send_response(code)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())
        self.server.last_answer = time.perf_counter()

    def log_message(self, *arguments):
        pass


def _choice(index, prompt):
    number = zlib.crc32(str(prompt).encode())
    chances = [-1 - number % (7 + place) / 7 for place in range(len(prompt) + 1)]
    logprobs = {"token_logprobs": chances, "top_logprobs": [{"": -1.5}] * len(chances)}
    return {"index": index, "text": f" {WORDS[number % 3]}", "logprobs": logprobs}


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *arguments):
        """A client was stopped."""


@contextmanager
def counting_server(before=lambda count: None):
    """`asked` counts each prompt. `before` gets each request's number, and may wait or give a status code."""
    with _Server(("127.0.0.1", 0), _Completions) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1/completions"
        server.lock, server.asked, server.count, server.before = threading.Lock(), Counter(), 0, before
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
