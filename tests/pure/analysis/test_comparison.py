import base64
import json
import math
import shlex
import shutil
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml
from pytest import approx

import ebb
from ebb.client import runs
from ebb.client.analysis import sources, statistics
from ebb.client.analysis.questions import Question
from ebb.client.cluster import Cluster
from ebb.core.errors import EbbError
from ebb.driver import items
from tests.faults.scenarios import NAMESPACE
from tests.pure.core.test_keeping import as_user, finished
from tests.support import lmeval
from tests.support.cli import invoke
from tests.support.cluster import run
from tests.support.evaluations import DISTILGPT2, GPT2, evaluation, files, flipping, folder, sample, scored
from tests.support.lmeval_stage import Stage
from tests.support.memory import MemoryServer

BASE, NEW = flipping(lost=9, gained=1, right=20, wrong=10)


@pytest.fixture(autouse=True)
def _no_cluster(monkeypatch, tmp_path):
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "absent"))


@pytest.fixture(scope="module")
def real():
    return {(row.task, row.key.label): row for row in ebb.compare(GPT2, DISTILGPT2)}


@pytest.fixture
def worse(tmp_path):
    return [folder(tmp_path / name, *files({"t": each})) for name, each in (("base", BASE), ("new", NEW))]


def test_every_score_of_real_lm_eval_is_paired_and_tested(real):
    assert len(real) == 17
    for row in real.values():
        assert row.paired and not row.mismatches and row.low <= row.difference <= row.high, row
        assert row.difference == row.new - row.base and (row.p < 0.05) == (not row.low <= 0 <= row.high)
    assert [key[1] for key, row in real.items() if row.verdict == "worse"] == [
        "word_perplexity",
        "bits_per_byte",
    ]
    assert (real["everyday_facts", "acc_norm"].lost, real["everyday_facts", "acc_norm"].p) == (
        4,
        approx(0.125),
    )
    assert [real["next_word", f"exact_match ({name})"].lost for name in ("whole", "first-word")] == [0, 2]
    assert (real["choices", "acc"].test, real["words", "acc"].test) == ("exact McNemar", "paired t")


def test_bleu_has_the_jackknife_of_sacrebleus_own_score(real, monkeypatch):
    from sacrebleu import corpus_bleu
    from scipy.stats import t

    def without_each(path):
        pairs = [line["bleu"] for task, line in sources.find(None, path).samples() if task == "copying"]
        rests = (zip(*pairs[:at], *pairs[at + 1 :], strict=True) for at in range(len(pairs)))
        return np.array([corpus_bleu(said, [gold]).score for gold, said in rests])

    assert real["copying", "bleu"].p == approx(0.5)  # only two answers changed
    monkeypatch.setattr("ebb.client.analysis.estimates._FEW", 0)
    (row,) = (row for row in ebb.compare(GPT2, DISTILGPT2) if row.metric == "bleu")
    changes = without_each(DISTILGPT2) - without_each(GPT2)
    assert row.high - row.difference == approx(t.ppf(0.975, 21) * math.sqrt(21 * changes.var()))


def _stored(results, **offer):
    stage = Stage(MemoryServer())
    stage.submit(), stage.start()
    stage.driver_says(lmeval.answer("Succeeded", results=json.dumps(results), **offer))
    stage.settle()
    stage.client.delete(stage.ref)
    return sources.find(as_user(stage), "eval@1")


def test_a_deleted_jobs_stored_items_give_what_its_folder_gives(real):
    whole, rows = sources.find(None, DISTILGPT2), defaultdict(list)
    for task, line in whole.samples():
        rows[task].append(line)
    packed = items.pack(rows)
    stored = _stored(whole.results, items=base64.b64encode(packed).decode(), itemsSize=len(packed))
    # Items keep no text, so BLEU and its like need the samples.
    unpaired = {row.metric for row in ebb.compare(GPT2, stored) if not row.paired}
    assert unpaired == {"bleu", "chrf", "ter", "brier_score"}
    rows = ebb.compare(GPT2, replace(stored, samples=whole.samples))
    assert [row.p for row in rows] == approx([row.p for row in real.values()], rel=1e-5)
    assert {row.p for row in ebb.compare(DISTILGPT2, stored) if row.paired} == {1}


def test_a_run_that_is_too_large_for_status_is_compared_whole(monkeypatch):
    def results(tokens):
        configs = {"t0": {"generation_kwargs": {"max_gen_toks": tokens}}}
        return files({f"t{at}": BASE for at in range(20)})[0] | {"configs": configs}

    monkeypatch.setattr("ebb.driver.layout.STATUS_CAP", 600)
    monkeypatch.setattr("ebb.records.storing.SUMMARY_LIMIT", 600)
    comparison = ebb.compare(evaluation(results(8)), _stored(results(9)))
    assert [row.verdict for row in comparison] == ["not comparable", *["no clear change"] * 19]


def test_a_training_is_reported_and_fails_the_gate(monkeypatch, tmp_path):
    cluster = finished("trainjob-native")
    monkeypatch.setattr(Cluster, "client", cluster.client)
    facts = runs.find(Cluster(chosen_namespace=NAMESPACE), "job").facts | {
        "scores": [["", "loss", "none", 0.25]]
    }
    monkeypatch.setattr(runs.Run, "facts", facts)
    assert "Untested: loss." in invoke("compare", "job", "job@1", "--gate", "-n", NAMESPACE, code=4).stdout
    invoke("report", "job", "-o", tmp_path / "page.html", "-n", NAMESPACE)
    assert "<b>0.2500</b>" in (tmp_path / "page.html").read_text()
    job = ebb.Client(NAMESPACE).job("job")
    assert ebb.compare(job, job)[0].new == 0.25
    with pytest.raises(ebb.EbbError, match="is not an evaluation"):
        job.save_samples(tmp_path)


def test_without_items_the_standard_errors_decide_and_the_rest_is_untested():
    comparison = ebb.compare(
        GPT2, replace(sources.find(None, DISTILGPT2), samples=tuple), ignore="word_perplexity"
    )
    tests = {f"{row.task}/{row.metric}": row.test or row.verdict for row in comparison}
    assert tests["everyday_facts/acc"] == tests["choices/acc"] == "Fisher's exact"
    assert tests["copying/bleu"] == tests["words/acc"] == "Welch's t"
    assert tests["last_word/perplexity"] == "Welch's t of logarithms"
    assert not any(row.paired for row in comparison)
    assert all("the new run has no scores of single items" in row.note for row in comparison)
    assert comparison.conclusion == ["Untested: two_choices/brier_score, sentences/bits_per_byte."]


def test_a_count_that_another_tool_saved_with_a_point_gives_the_same_test(worse):
    runs = [replace(sources.find(None, folder), samples=tuple) for folder in worse]
    saved = [replace(run, results=json.loads(json.dumps(run.results), parse_int=float)) for run in runs]
    assert ebb.compare(*saved)[0].test == ebb.compare(*runs)[0].test == "Fisher's exact"


def test_items_pair_by_their_hashes_in_any_order():
    results, samples = files({"t": NEW})
    samples["t"] = [line | {"doc_id": at} for at, line in enumerate(reversed(samples["t"]))]
    (row,) = ebb.compare(scored(BASE), evaluation(results, samples))
    assert (row.lost, row.gained, row.p) == (9, 1, approx(22 / 1024))


def _edited(edit):
    results, samples = files({"t": BASE})
    edit(results, samples["t"])
    return evaluation(results, samples)


@pytest.mark.parametrize(
    ("new", "kind", "said", "is_paired"),
    [
        (_edited(lambda r, s: r["versions"].update(t=2)), "version", "version: 1 → 2", True),
        (_edited(lambda r, s: r["n-shot"].update(t=5)), "shots", "shots: 0 → 5", True),
        (_edited(lambda r, s: s[0].update(prompt_hash="other")), "prompt", "hash of prompts: ", True),
        (_edited(lambda r, s: s[0].update(doc_hash="other")), "items", "1 with another question", False),
        (_edited(lambda r, s: s[0].update(target_hash="other")), "items", "1 with another question", False),
        (scored(BASE[:30]), "items", "items: 40 → 30", False),
    ],
)
def test_runs_that_asked_something_else_fail_the_gate_unless_that_is_allowed(new, kind, said, is_paired):
    comparison = ebb.compare(scored(BASE), new)
    (row,) = comparison
    assert (row.verdict, row.paired, comparison.passed) == ("not comparable", is_paired, False)
    assert said in row.remarks and row.p is not None
    assert ebb.compare(scored(BASE), new, allow=[kind]).passed


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"gen_prefix": "So"}, 'gen_prefix: null → "So"'),
        ({"test_split": "train"}, 'test_split: "test" → "train"'),
        ({"metric_list": [{"metric": "acc", "ignore_case": True}]}, 'options: {} → {"ignore_case": true}'),
        ({"filter_list": [{"name": "none", "filter": ["regex"]}]}, 'filter: null → ["regex"]'),
        ({"metric_list": [{"metric": "f1", "k": 1}, {"metric": "acc", "aggregation": "mean"}]}, None),
    ],
)
def test_a_task_that_changed_under_one_version_is_noticed_without_items(change, said):
    results, config = files({"t": BASE})[0], {"test_split": "test", "metric_list": [{"metric": "acc"}]}
    (row,) = ebb.compare(*(evaluation(results | {"configs": {"t": c}}) for c in (config, config | change)))
    assert list(map(str, row.mismatches)) == [said] * bool(said)


def test_examples_in_other_turns_are_another_prompt_without_items():
    def verdict(shots):
        results = files({"t": BASE})[0] | {"n-shot": {"t": shots}}
        pair = (evaluation(results | {"fewshot_as_multiturn": turns}) for turns in (None, True))
        return ebb.compare(*pair)[0].verdict

    assert (verdict(0), verdict(5)) == ("no clear change", "not comparable")


def test_another_prompt_shows_both_templates_even_without_items():
    def asking(template):
        function = f"<function choices at 0x{len(template):x}>"
        configs = {"t": {"doc_to_text": template, "doc_to_choice": function}}
        return evaluation(files({"t": BASE})[0] | {"configs": configs})

    (row,) = ebb.compare(asking("Q: {{q}}"), asking("Question: {{q}}"))
    assert list(map(str, row.mismatches)) == ['doc_to_text: "Q: {{q}}" → "Question: {{q}}"']


@pytest.mark.parametrize(
    ("edit", "said"),
    [(lambda r, s: s.pop(), "39 of its 40 items"), (lambda r, s: s[0].update(acc=0), "cannot compute")],
)
def test_items_that_do_not_give_the_score_are_not_used(edit, said):
    (row,) = ebb.compare(scored(BASE), _edited(edit))
    assert (row.paired, row.test, row.difference) == (False, "Fisher's exact", 0) and said in row.note


def test_items_without_a_value_are_left_out_as_nanmean_does():
    def gapped(scores):
        results, samples = files({"t": scores})
        results["n-samples"]["t"]["effective"] += 1
        return evaluation(results, {"t": [*samples["t"], sample("t", 40, "acc", math.nan)]})

    assert ebb.compare(gapped(BASE), gapped(NEW))[0].p == approx(22 / 1024)


def test_a_model_does_not_pass_by_getting_no_score_where_it_is_wrong():
    results, samples = files({"t": BASE})
    results["results"]["t"]["acc,none"] = 1
    lines = [line | {"acc": line["acc"] or math.nan} for line in samples["t"]]
    (row,) = ebb.compare(scored(BASE), evaluation(results, {"t": lines}))
    assert (row.verdict, row.remarks) == ("not comparable", "items with this score: 40 → 29")


def test_items_pair_where_lm_eval_counts_only_those_of_its_largest_metric():
    def split(scores):
        results, samples = files({"t": scores})
        return evaluation(results, {"t": [*samples["t"], sample("t", 40, "other", 1)]})

    assert ebb.compare(split(BASE), split(NEW))[0].p == approx(22 / 1024)


def _aggregated(metric, logged, score, how=None):
    results = files({"t": [0] * len(logged)}, metric)[0]
    results["results"]["t"] = {f"{metric},none": score}
    results["configs"] = {"t": {"metric_list": [{"metric": metric, "aggregation": how}]}}
    return evaluation(results, {"t": [sample("t", at, metric, each) for at, each in enumerate(logged)]})


def test_a_share_of_instructions_is_paired_by_prompt_as_in_ifeval():
    pair = (
        _aggregated("inst", [[bool(s)] * 3 for s in each], np.mean(each), "def f") for each in (BASE, NEW)
    )
    assert ebb.compare(*pair)[0].p == approx(statistics.paired(np.array(BASE), np.array(NEW)).p)


def test_a_median_is_not_taken_for_the_mean_that_it_happens_to_equal():
    pair = (_aggregated("grade", each, each[1], "median") for each in ([1, 2, 3], [2, 4, 6]))
    assert ebb.compare(*pair)[0].verdict == "untested"


@pytest.mark.parametrize(("found", "verdict"), [(2, "no clear change"), (6, "worse")])
def test_f1_is_no_surer_than_the_few_items_that_changed(found, verdict):
    base, new = (_aggregated("f1", [[1, said]] * found + [[0, 0]] * 98, said) for said in (1, 0))
    (row,) = ebb.compare(base, new)
    assert (row.verdict, row.p) == (verdict, approx(2 / 2**found)) and (row.high < 0) == (row.p < 0.05)


@pytest.mark.parametrize(
    ("higher", "tolerance", "verdict"),
    [
        (True, 0, "worse"),
        (True, 0.02, "worse"),
        (True, 0.03, "tolerated"),
        (False, 0, "better"),
        (None, 0, "untested"),
    ],
)
def test_the_verdict_follows_direction_and_tolerance(higher, tolerance, verdict):
    comparison = ebb.compare(scored(BASE, higher=higher), scored(NEW, higher=higher), tolerance=tolerance)
    assert 0.02 < -comparison[0].high < 0.03
    assert (comparison[0].verdict, comparison.passed) == (verdict, verdict in ("tolerated", "better"))


def test_the_gate_is_corrected_for_all_metrics_and_runs_and_says_what_it_could_have_missed():
    base, new = scored({"t": BASE, "u": BASE, "v": BASE}), scored({"t": NEW, "u": BASE, "v": BASE})
    comparison = ebb.compare(base, new)
    assert comparison.passed and comparison[0].p < 0.05 and comparison[0].unseen_loss > -comparison[0].low
    assert comparison[1].unseen_loss == approx(1 - (0.025 / 3) ** (1 / 40))
    assert f"{comparison[0].unseen_loss:.4f} in t/acc" in comparison.conclusion[1]
    assert not ebb.compare(base, new, ignore=["u", "v/acc"]).passed
    assert ebb.compare(scored(BASE), scored(NEW), scored(BASE), scored(BASE)).passed


@pytest.mark.parametrize(
    ("base", "new", "verdicts"),
    [
        (scored({"t": BASE, "u": BASE}), scored(BASE), ["no clear change", "missing"]),
        (scored({"u": BASE}), scored(BASE), ["missing", "only in new"]),
        (scored([1]), scored([1]), ["untested"]),
        (scored(BASE), _edited(lambda r, s: r["results"]["t"].update({"acc,none": math.nan})), ["untested"]),
        (evaluation(files({"t": [0.5] * 9})[0]), evaluation(files({"t": [0.4] * 9})[0]), ["untested"]),
        (evaluation({}), evaluation({}), []),
        (scored(BASE), evaluation({"results": {"t": {"acc,none": -1e308}}}), ["untested"]),
    ],
)
def test_what_cannot_be_judged_fails_the_gate(base, new, verdicts):
    comparison = ebb.compare(base, new)
    assert [row.verdict for row in comparison] == verdicts and not comparison.passed
    assert json.dumps(comparison.as_data(), allow_nan=False) and comparison.conclusion[0] in repr(comparison)


def test_ignoring_everything_or_nothing_does_not_pass():
    comparison = ebb.compare(scored(BASE), scored(BASE), ignore="*")
    assert not comparison.passed and comparison.conclusion == ["No metric was compared."]
    with pytest.raises(EbbError, match="'ac' names no score"):
        ebb.compare(scored(BASE), scored(BASE), ignore="ac")


def _grouped(tasks, weights):
    results, samples = files(tasks)
    means = [results["results"][task]["acc,none"] for task in tasks]
    results["results"]["g"] = {"acc,none": float(np.average(means, weights=weights))}
    return evaluation(results | {"group_subtasks": {"g": ["inner", "b"], "inner": ["a"], "b": []}}, samples)


def test_a_group_weighs_its_items_as_its_score_does():
    small, large = flipping(6, 0, right=4), flipping(20, 30, right=50, wrong=100)
    base, new = ({"a": a, "b": b} for a, b in zip(small, large, strict=True))

    def row(first, second):
        return ebb.compare(_grouped(base, first), _grouped(new, second))[-1]

    # Both new tasks score 0.4, so only the base shows the weights.
    by_size, equal = row([10, 200], [10, 200]), row([1, 1], [1, 1])
    assert (by_size.lost, by_size.gained, by_size.test) == (26, 30, "exact McNemar")
    assert equal.difference == approx(-0.275) and equal.high < 0 and equal.low + equal.high == approx(-0.55)
    assert row([1, 2], [1, 2]).verdict == "untested"
    reweighed = ebb.compare(_grouped(base, [10, 200]), _grouped(base, [1, 1]))[-1]
    assert reweighed.remarks == "weights of tasks: by size → equal"


def test_a_question_counts_once_in_a_group_whose_tasks_all_ask_it():
    def prompted_twice(scores):
        run = _grouped({"a": scores, "b": scores}, [1, 1])
        return evaluation(run.results, dict.fromkeys("ab", files({"a": scores})[1]["a"]))

    group = ebb.compare(prompted_twice(BASE), prompted_twice(NEW))[-1]
    once = statistics.paired(np.array(BASE), np.array(NEW))
    assert (group.task, group.p, (group.low, group.high)) == ("g", approx(once.p), approx(once.interval()))


def test_a_notebook_gets_a_table_in_which_names_stay_text():
    html = ebb.compare(scored({"<b>": BASE}), scored({"<b>": NEW}))._repr_html_()
    assert "<td>&lt;b&gt;</td>" in html and "<td>-0.2000</td>" in html and "<b>" not in html


def test_importing_ebb_imports_nothing_else():
    code = "import sys, ebb; print([m for m in sys.modules if m.startswith(('ebb.', 'numpy', 'scipy'))])"
    assert run([sys.executable, "-c", code]).stdout.strip() == "[]"


def test_a_missing_extra_is_named(monkeypatch, worse):
    monkeypatch.setitem(sys.modules, "ebb.client.analysis.comparison", None)
    assert "pip install '.[compare]'" in invoke("compare", *worse, code=1).stderr


def test_the_command_exits_with_4_only_under_gate(worse):
    assert "-0.2000" in invoke("compare", *worse).stdout
    assert (
        "Gate failed.\nWorse, with 95% confidence: t/acc."
        in invoke("compare", *worse, "--gate", code=4).stdout
    )
    passed = invoke("compare", *worse, "--gate", "--tolerance", "acc=0.1", "--tolerance", "0").stdout
    assert "Gate passed.\nNo metric was shown to be worse" in passed and "could have gone unseen" in passed
    (row,) = json.loads(invoke("compare", *worse, "--gate", "--items", "-o", "json", code=4).stdout)
    wanted = {"task": "t", "metric": "acc", "base": 0.725, "new": 0.525, "paired": True, "verdict": "worse"}
    assert wanted.items() <= row.items() and row["low"] < row["difference"] < row["high"] < 0 < row["p"]
    assert [(flip["doc_id"], flip["change"]) for flip in row["items"]][-2:] == [(8, "lost"), (9, "gained")]


def test_a_gate_that_cannot_judge_names_the_options_that_let_it(worse):
    folder(worse[1], *files({"t": NEW[:30], "u": NEW}))
    assert "`--allow items`" in invoke("compare", *worse, "--gate", code=4).stderr
    assert "`--ignore NAME`" in invoke("compare", *worse[::-1], "--gate", "--allow=items", code=4).stderr


@pytest.mark.parametrize(
    ("amounts", "code"),
    [(["0.1", "0.2"], 2), (["1%"], 2), (["-1"], 1), (["nan"], 1), (["inf"], 1), (["x=1"], 1)],
)
def test_a_bad_tolerance_is_refused(worse, amounts, code):
    invoke("compare", *worse, *(f"--tolerance={amount}" for amount in amounts), code=code)


def test_items_show_the_choice_that_the_metric_scored():
    lines = [line.split() for line in invoke("compare", GPT2, DISTILGPT2, "--items").stdout.splitlines()]
    assert "everyday_facts/acc_norm 1 lost Cows give us milk milk paper" in map(" ".join, lines)


def test_right_or_wrong_that_was_logged_as_text_gives_the_same_test_and_flips(worse):
    base, new = worse
    plain = ebb.compare(base, new)
    expected = plain[0], plain.flips(plain[0])
    (path,) = new.glob("*/samples_*")
    lines = map(json.loads, path.read_text().splitlines())
    path.write_text("\n".join(json.dumps(line | {"acc": str(line["acc"])}) for line in lines))
    as_text = ebb.compare(base, new)
    assert (as_text[0], as_text.flips(as_text[0])) == expected


def test_choices_keep_their_replies_when_a_tool_has_sorted_the_keys():
    line = {
        "arguments": {f"gen_args_{at}": {"arg_0": "Q", "arg_1": f"c{at}"} for at in range(11)},
        "filtered_resps": [[-abs(at - 2)] for at in range(11)],
        "target": "3",
        "doc": {},
    }
    assert Question.of(json.loads(json.dumps(line, sort_keys=True))) == Question("Q", "c3", "c2")


def test_where_the_choices_are_contexts_the_target_is_no_answer():
    asked = {
        str(at): {"arg_0": f"Example.\nHe met {name}", "arg_1": " today."} for at, name in enumerate("AB")
    }
    line = {
        "arguments": asked,
        "filtered_resps": [["-1", "False"], ["-2", "False"]],
        "target": "today.",
        "doc": {},
    }
    assert Question.of(line) == Question("... today.", "", "He met A")
    assert Question.of(line | {"filtered_resps": [[10**400]]}) == Question()


def test_an_answer_is_kept_as_it_was_before_the_filter():
    line = sample("t", 0, "acc", 0, answer="[invalid]")
    assert Question.of(line | {"resps": [["It is 18."]]}).unfiltered == "It is 18."
    assert Question.of(line | {"resps": [["[invalid]"]]}).unfiltered == ""


def test_markdown_keeps_prompts_as_text_and_fits_a_comment(tmp_path):
    paths = []
    for name, scores in zip("ab", flipping(400, 0), strict=True):
        hostile = "| <img src=x> @all [a](b)\n</details>"
        lines = [sample("t", at, "acc", score, hostile * 9, hostile) for at, score in enumerate(scores)]
        paths.append(folder(tmp_path / name, files({"t": scores})[0], {"t": lines}))
    text = invoke("compare", *paths, "--gate", "--items", "-o", "markdown", code=4).stdout
    assert text.startswith("### Gate failed: ") and "100 of 400" in text and len(text) < 65536
    assert r"\| \<img src=x\> \@all \[a\](b)" in text and text.count("</details>") == 1


def test_markdown_keeps_the_failing_rows_of_a_long_table(worse, monkeypatch):
    monkeypatch.setattr("ebb.cli.scores.compare._ROWS_IN_MARKDOWN", 2)
    folder(worse[0], *files({"a": BASE, "b": BASE, "t": BASE, "z": BASE}))
    folder(worse[1], *files({"a": BASE, "b": BASE, "t": BASE}))
    lines = invoke("compare", *worse, "-o", "markdown").stdout.splitlines()
    assert [line[:5] for line in lines[-4:-2]] == ["| a |", "| z |"] and "2 of 4 scores" in lines[-1]


def test_a_folder_with_several_runs_is_not_guessed(worse):
    base, new = worse
    folder(new, *files({"t": BASE}), date="2026-02-02T00-00-00")
    assert "holds 2 of lm-eval's result files" in invoke("compare", base, new, code=1).stderr
    rows = ebb.compare(base, *sorted(new.glob("*/results_*")))
    assert [(row.paired, row.lost) for row in rows] == [(True, 9), (True, 0)]


def test_files_that_were_renamed_or_saved_on_windows_or_by_an_earlier_release_still_pair(worse):
    base, new = worse
    next(new.glob("*/results_*")).rename(new / "model" / "results.json")
    (path,) = new.glob("*/samples_*")
    lines = (json.loads(line) for line in path.read_text().splitlines())
    older = (json.dumps({k: v for k, v in line.items() if k not in ("filter", "metrics")}) for line in lines)
    path.write_text("\r\n".join(older) + "\r\n\r\n", encoding="utf-8-sig")
    assert ebb.compare(base, new)[0].lost == 9


@pytest.mark.parametrize(
    ("pattern", "content", "said"),
    [
        ("results", "{", "is not JSON"),
        ("results", "[]", "has no scores"),
        ("results", '{"ebb_summary": {"omitted_tasks": 1}, "results": {"t": {"a,b": 1}}}', "only a part"),
        ("samples", '{"doc_id": 0', "line 1, is no sample"),
        ("samples", "\n{}", "line 2, is no sample of lm-eval: it lacks 'doc_hash'"),
    ],
)
def test_a_damaged_file_is_named(worse, pattern, content, said):
    (path,) = worse[1].glob(f"*/{pattern}_*")
    path.write_text(content)
    error = invoke("compare", *worse, code=1).stderr
    assert said in error and str(path) in error


def test_a_wrong_path_is_not_taken_for_a_job(worse):
    shutil.rmtree(worse[1] / "model")
    assert "holds no result file" in invoke("compare", *worse, code=1).stderr
    assert "does not exist" in invoke("compare", worse[0], worse[1] / "x", code=1).stderr
    assert "nwe is no folder of results" in invoke("compare", worse[0], "nwe", code=1).stderr


def test_the_ci_example_fails_on_a_worse_model(tmp_path, monkeypatch):
    workflow = yaml.safe_load((Path(__file__).parents[3] / "examples/ci/github-actions.yaml").read_text())
    (script,) = (step["run"] for step in workflow["jobs"]["gate"]["steps"] if step.get("name") == "Compare")
    report, gate = (shlex.split(line.partition(">")[0])[1:] for line in script.splitlines())
    monkeypatch.chdir(tmp_path)
    for name, scores in (("base", BASE), ("new", NEW)):
        folder(Path("scores", name), *files({"t": scores}))
    invoke(*report)
    assert Path("report.html").exists() and "Gate failed" in invoke(*gate, code=4).stdout
