"""The journal with real lm-eval and transformers: interruptions and shards change no figure and no row."""

import base64
import gzip
import json
import shutil
import threading
from importlib.util import find_spec

import pytest

from ebb.driver import items
from tests.support import lmeval_real
from tests.support.lmeval_real import counting_server, finished, scores, stopped
from tests.support.wait import eventually

pytestmark = pytest.mark.skipif(not find_spec("lm_eval"), reason="Needs the examples extra")

ALL = "choice,rolling,greedy"
REQUESTS = 12 * 3 + 18 + 18


@pytest.fixture(scope="module")
def lab():
    with lmeval_real.lab(tiny=True) as made:
        for name, documents in {"choice": 12, "rolling": 18, "greedy": 18, "sampled": 4}.items():
            made.task(name, documents, longest=4)
        yield made


def journals(drivers):
    return [finished(driver).journal() for driver in drivers]


def test_plain_lm_eval_one_pod_and_interrupted_shards_give_equal_figures_and_rows(lab):
    plain = lab.plain(ALL)
    assert [len(plain[1][task]) for task in ALL.split(",")] == [12, 18, 18]
    assert all(len({str(json.loads(row)["resps"]) for row in rows}) > 4 for rows in plain[1].values())
    pod = lab.pod(ALL, "--journal")
    assert scores(pod) == plain
    status = pod.status()
    assert (status["journal"]["answered"], status["journal"]["remark"]) == (REQUESTS, "")
    titles = [bar["message"] for bar in status["progressBars"]]
    assert titles[-1] == "Running requests" and sum("requests" in title for title in titles) == 1

    shards = lab.shards(
        3, ALL, more=["--wandb_args", "project=none"]
    )  # without W&B, as only the scorer needs it
    eventually(
        lambda: shards[0].own_journal.exists() and shards[0].own_journal.stat().st_size, 300, interval=0.01
    )
    first = stopped(shards[0])
    second, third = journals(shards[1:])
    kept = [first, second[:-5], third]  # as if the second had died in mid-write
    again = [lab.pod(ALL, "--shard", f"{index}/3", mounted=kept) for index in (0, 1)]
    kept += journals(again)
    assert b"".join(kept).count(b"\n") == pod.journal().count(b"\n") == 6
    assert scores(lab.pod(ALL, "--score-only", mounted=kept)) == plain
    scorer = lab.pod(ALL, "--score-only", mounted=kept, samples=False)
    assert scores(scorer) == (plain[0], {})
    logged = {task: list(map(json.loads, rows)) for task, rows in plain[1].items()}
    expected = sorted(items.unpack(gzip.decompress(items.pack(logged))))
    assert len(expected) == 12 + 18 + 18 and all(item[-1] for item in expected)
    for driver in (pod, scorer):
        assert sorted(items.unpack(gzip.decompress(base64.b64decode(driver.status()["items"])))) == expected
        assert driver.status()["model"]["revision"] == lab.snapshot.name


def test_a_sampled_task_with_repeats_is_the_same_for_any_number_of_shards(lab):
    alone = scores(lab.pod("sampled", "--journal", batch_size=2))
    shared = journals(lab.shards(2, "sampled", batch_size=2))
    assert all(shared) and scores(lab.pod("sampled", "--score-only", mounted=shared)) == alone
    draws = [json.loads(row)["resps"][0] for row in alone[1]["sampled"]]
    assert all(len(set(repeats)) > 4 for repeats in draws)


def test_a_changed_weight_starts_clean_though_size_and_time_are_the_same(lab, tmp_path):
    model = shutil.copytree(lab.snapshot, tmp_path / "model")
    options = {"pretrained": model, "batch_size": "auto", "more": ["--max_batch_size", 1]}
    (before,) = journals([lab.pod("choice", "--journal", **options)])
    weights = model / "model.safetensors"
    with weights.open("r+b") as file:
        file.seek(weights.stat().st_size // 2)
        file.write(b"\0\0")
    shutil.copystat(lab.snapshot / weights.name, weights)
    pod = lab.pod("choice", "--journal", mounted=[before], **options)
    assert "started clean, since the model's files changed" in pod.ended()["journal"]["remark"]
    assert pod.journal().count(b"\n") == 2


def test_a_model_server_is_asked_twice_only_for_the_chunks_in_hand(lab):
    reached, released = threading.Event(), threading.Event()

    def before(count):
        if count == 25:
            reached.set()
            released.wait(60)
        return 500 if count == 50 else None

    with counting_server(before) as server:
        first = lab.pod(ALL, "--journal", server=server)
        assert reached.wait(120)
        kept = [stopped(first)]
        released.set()
        second = lab.pod(ALL, "--journal", server=server, mounted=kept)
        assert "500" in second.ended()["message"]
        third = lab.pod(ALL, "--journal", server=server, mounted=[*kept, second.journal()])
        resumed = scores(third)
        assert (len(server.asked), server.asked.total()) == (REQUESTS, REQUESTS + 9 + 5)
        assert resumed == lab.plain(ALL, server=server)
        assert scores(lab.pod(ALL, "--journal", server=server, num_concurrent=2)) == resumed
