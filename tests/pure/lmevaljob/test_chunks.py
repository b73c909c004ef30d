"""The parts of the hook that need no process: the cuts, the seeds, and the digest of the weights."""

import os
import random
import sys
from types import SimpleNamespace

import pytest

from ebb.driver import chunks, hook
from ebb.driver.answering import Answering
from ebb.driver.asking import Asker
from ebb.driver.journal import CannotResume, Orders, Report
from ebb.driver.weights import Weights

SERVED = SimpleNamespace()


def requests(documents, choices=1, kind="loglikelihood", task="quiz", repeats=1):
    same = {"request_type": kind, "task_name": task, "repeats": repeats}
    return [
        SimpleNamespace(doc_id=n, args=("x" * (n + 1), str(choice)), **same)
        for n in range(documents)
        for choice in range(choices)
    ]


def plan(given, width=1, shares_contexts=False):
    return chunks.cut(chunks.items(given, SERVED), width, shares_contexts)


@pytest.mark.parametrize(
    ("lm", "batch_size", "width"),
    [
        ({}, 1, 1),
        ({}, "8", 32),
        ({"_detect_batch_size": None, "max_batch_size": None}, "auto:4", 128),
        ({}, "auto", 2048),
        ({"_concurrent": 1, "_batch_size": 1}, "auto", 1),
        ({"_concurrent": 64, "_batch_size": 2}, "2", 4096),
    ],
)
def test_a_chunk_suits_the_batch_size_and_the_concurrency(lm, batch_size, width):
    assert chunks.width_for(SimpleNamespace(**lm), batch_size) == width


@pytest.mark.parametrize(
    ("given", "width", "shares_contexts", "sizes"),
    [
        (requests(40), 1, False, [16, 16, 8]),
        (requests(7, choices=3), 1, False, [18, 3]),
        (requests(10, choices=4), 32, False, [32, 8]),
        (requests(40, choices=4), 32, True, [128, 32]),
        (requests(2, kind="generate_until", repeats=20), 1, False, [20, 20]),
        (requests(2) + requests(3, kind="loglikelihood_rolling"), 1, False, [2, 3]),
    ],
)
def test_a_chunk_has_whole_documents_of_one_request_type(given, width, shares_contexts, sizes):
    assert [len(chunk.requests) for chunk in plan(given, width, shares_contexts)] == sizes


def test_the_order_of_tasks_changes_nothing_and_the_longest_requests_come_first():
    quiz, riddle = requests(20), requests(20, task="riddle")
    assert plan(quiz + riddle) == plan(riddle + quiz)
    assert [chunk.length for chunk in plan(quiz + riddle)] == [21, 13, 5]


def test_requests_with_more_than_text_have_no_digest():
    (request,) = requests(1)
    request.args += ({"visual": object()},)
    with pytest.raises(CannotResume):
        chunks.digest(chunks.items([request], SERVED))


def test_each_chunk_draws_its_own_numbers_whatever_came_before_and_scoring_is_unaffected():
    lm, cuts = SimpleNamespace(loglikelihood=lambda _: [random.random()]), plan(requests(32))
    before = random.getstate()
    with (asker := Asker(lm, {"random_seed": 0}, cuts)).session():
        assert asker.ask(1) != asker.ask(0) == asker.ask(0) != Asker(lm, {"random_seed": 1}, cuts).ask(0)
        unseeded = Asker(lm, {"random_seed": None}, cuts)
        assert unseeded.ask(0) != unseeded.ask(0)
    assert random.getstate() == before


def test_auto_tries_batch_sizes_once_in_each_stage_on_its_longest_request_even_in_another_shard():
    tried = []
    lm = SimpleNamespace(
        batch_schedule=2.0, _detect_batch_size=lambda given, _: tried.append(len(given[0][1]))
    )
    lm.loglikelihood = lambda given: [lm._detect_batch_size(given, 0)]
    with (asker := Asker(lm, {}, plan(requests(96)))).session():
        for index in (1, 2, 4, 5):
            asker.ask(index)
    assert tried == [97, 49]


def test_a_chunks_own_bar_is_not_shown_but_keeps_time(capsys):
    tqdm = pytest.importorskip("tqdm")
    with Asker(SERVED, {}, []).session(), tqdm.tqdm(total=1) as bar:
        bar.update()
        assert bar.format_dict["elapsed"] > 0  # vLLM divides by it
    assert not capsys.readouterr().err


def generated(tmp_path, generate, **arguments):
    """What lm-eval gets for 40 requests through the hook, and the hook's remark."""
    orders = Orders(*(str(tmp_path / name) for name in ("segments", "journal", "report")), limit=9999)
    given = requests(40, kind="generate_until")
    settings = {"model_args": arguments, "batch_size": 1}
    weights = SimpleNamespace(digest=lambda _: "", check=lambda: None)
    lm, task = SimpleNamespace(generate_until=generate), SimpleNamespace(instances=given)
    answers = hook._Model(lm, task, settings, weights, Answering(orders), orders).generate_until(given)
    return answers, Report.read(orders.report).remark


def test_a_reply_without_content_reaches_lm_eval_as_in_a_plain_run_and_is_not_kept(tmp_path):
    answers, remark = generated(tmp_path, lambda given: [None if r.doc_id == 20 else "a" for r in given])
    assert answers == ["a"] * 20 + [None] + ["a"] * 19 and "cannot resume" in remark
    assert (tmp_path / "journal").read_text().count("\n") == 1


@pytest.mark.parametrize(("replicas", "calls"), [(1, {"16", "8"}), (2, {"40"})])
def test_vllm_with_replicas_loads_the_model_for_each_call_so_it_gets_one(tmp_path, replicas, calls):
    answers, remark = generated(
        tmp_path, lambda given: [str(len(given))] * len(given), data_parallel_size=replicas
    )
    assert set(answers) == calls and ("data_parallel_size" in remark) == (replicas > 1)


def folder(path, **files):
    path.mkdir(parents=True, exist_ok=True)
    for name, text in {"config.json": "{}", "model.safetensors": "weights", **files}.items():
        (path / name).write_text(text)
    return path


@pytest.fixture(scope="module", autouse=True)
def removable_audit_hooks():
    """Python removes none, and each would slow down every later test of this process."""
    hooks = []

    def audit(event, details):
        for each in hooks:
            each(event, details)

    sys.addaudithook(audit)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "addaudithook", hooks.append)
        yield
    hooks.clear()


def digest(*loaded, meanwhile=lambda: None, **arguments):
    weights = Weights({name: str(value) for name, value in arguments.items()})
    for path in loaded:
        (path / "config.json").read_text()
    meanwhile()
    return weights.digest(is_local="base_url" not in arguments)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("model.safetensors", True),
        ("tokenizer.json", True),
        ("modeling.py", True),
        ("model.onnx", True),
        ("README.md", False),
        ("optimizer.pt", False),
        ("pytorch_model.bin", False),
        ("checkpoint-9/model.safetensors", False),
    ],
)
def test_the_digest_follows_the_content_of_what_is_loaded(tmp_path, name, counts):
    model = folder(tmp_path / "base", **{"tokenizer.json": "old", "modeling.py": "old"})
    before = digest(model, pretrained="hub/name", eos_string="/")
    os.utime(model / "config.json", (0, 0))
    (model / name).parent.mkdir(exist_ok=True)
    (model / name).write_text("changed")
    assert (digest(model, pretrained="hub/name", eos_string="/") != before) == counts


@pytest.mark.parametrize("choice", ["use_safetensors", "variant", "load_format"])
def test_another_format_counts_when_an_argument_may_choose_it(tmp_path, choice):
    before, after = (
        digest(folder(tmp_path, **{"pytorch_model.bin": text}), **{choice: "x"}) for text in ("old", "new")
    )
    assert before != after


def test_code_that_a_model_takes_from_another_repository_counts(tmp_path):
    model, code = folder(tmp_path / "model"), tmp_path / "models--a--b/snapshots/main/modeling.py"
    code.parent.mkdir(parents=True)
    code.write_text("old")
    before = digest(model, meanwhile=code.read_text)
    code.write_text("new")
    assert digest(model, meanwhile=code.read_text) != before


def test_a_snapshot_may_fill_while_it_is_loaded_and_its_commit_does_not_count(tmp_path):
    old, new = (folder(tmp_path / "snapshots" / (digit * 40)) for digit in "01")
    (new / "model.safetensors").unlink()
    assert digest(new, meanwhile=lambda: (new / "model.safetensors").write_text("weights")) == digest(old)


def test_a_folder_that_is_swapped_during_the_load_or_has_no_weights_has_no_digest(tmp_path):
    (link := tmp_path / "latest").symlink_to(folder(tmp_path / "old"))
    (other := tmp_path / "link").symlink_to(folder(tmp_path / "new"))
    with pytest.raises(CannotResume, match="changed while"):
        digest(pretrained=link, meanwhile=lambda: other.replace(link))
    served = digest(tokenizer=link, base_url="http://model")
    (link / "model.safetensors").unlink()
    assert digest(tokenizer=link, base_url="http://model") == served
    with pytest.raises(CannotResume, match="not found"):
        digest(pretrained=link)


def test_other_cuts_of_the_same_requests_have_another_digest(monkeypatch):
    items = chunks.items(requests(40), SERVED)
    before = chunks.digest(items)
    monkeypatch.setattr(chunks, "_FEWEST", 17)
    assert chunks.digest(items) != before
