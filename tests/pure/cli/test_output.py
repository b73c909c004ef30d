import csv
import io
import json
import re
from datetime import timedelta

import pytest

from ebb.cli import terminal
from ebb.cli.jobs import logs
from ebb.cli.scores import formats
from ebb.client import outputs
from ebb.client.durations import brief
from ebb.client.jobs import Job
from ebb.client.outputs import Artifact, Outputs, latest
from ebb.core import apis
from ebb.records.scores import Score, scores_in

SMALL = Outputs("small", [Score("quiz", "acc", "none", 0.75, 0.25), Score("sums", "em", "strict", -0.00001)])
LARGE = Outputs("large", [Score("quiz", "acc", "none", 0.875, 0.125), Score("評価", "f1", "none", None)])


def test_scores_are_read_from_lm_evals_results():
    results = {
        "quiz": {"alias": "quiz", "sample_len": 4, "acc,none": 0.75, "acc_stderr,none": 0.25},
        "sums": {"em,strict": 0.5, "em_stderr,strict": "N/A", "em,loose": float("nan"), " ": " "},
    }
    assert list(scores_in(json.dumps({"results": results}))) == [
        Score("quiz", "acc", "none", 0.75, 0.25),
        Score("sums", "em", "strict", 0.5, None),
        Score("sums", "em", "loose", None, None),
    ]


def test_a_trainers_metrics_are_scores_too():
    job = apis.TRAINJOB.new("a", status={"trainerStatus": {"metrics": [{"name": "loss", "value": "0.25"}]}})
    assert latest(Job(job).alone, "a").scores == [Score("", "loss", "none", 0.25)]


def test_a_score_of_some_items_says_so_in_every_format_and_so_does_its_group(capsys):
    document = {
        "results": {task: {"acc,none": 1} for task in ("all", "inner", "quiz", "sums")},
        "group_subtasks": {"all": ["inner", "sums"], "inner": ["quiz"], "quiz": []},
        "n-samples": {"quiz": {"original": 40, "effective": 5}, "sums": {"original": 3, "effective": 3}},
    }
    made = [Outputs("a", list(scores_in(json.dumps(document))))]
    formats.print_tables(made)
    for text in (capsys.readouterr().out, formats.as_markdown(made)):
        assert re.findall(r"1\.0000(?: \((.*)\))?", text) == ["8 of 43", "5 of 40", "5 of 40", ""]
    rows = formats.as_csv(made).splitlines()
    assert rows[0] == "job,task,metric,filter,value,stderr,items,scored,total"
    assert rows[3:] == ["a,quiz,acc,none,1.0,,5 of 40,5,40", "a,sums,acc,none,1.0,,,,"]
    *_, quiz, sums = outputs.as_data(made)[0]["scores"]
    assert sums == {"task": "sums", "metric": "acc", "filter": "none", "value": 1, "stderr": None}
    assert quiz == sums | {"task": "quiz", "items": "5 of 40", "scored": 5, "total": 40}


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"results": []}', '{"results": {"a": 1}}', "[" * 10**5], ids=len
)
def test_other_results_hold_no_scores(text):
    assert list(scores_in(text)) == []


def test_jobs_stand_side_by_side(capsys):
    formats.print_tables([SMALL, LARGE])
    assert capsys.readouterr().out.splitlines() == [
        "TASK   METRIC        small             large",
        "quiz   acc           0.7500 ± 0.2500   0.8750 ± 0.1250",
        "sums   em (strict)   -1.000e-05        -",
        "評価   f1            -                 n/a",
    ]


def test_a_table_shortens_the_commit(capsys):
    formats.print_tables([Outputs("wine", artifacts=[Artifact("s3://b/wine.zip", "", "c" * 40)])])
    assert capsys.readouterr().out.splitlines()[1].split() == ["wine", "s3://b/wine.zip", "-", "c" * 12]


def test_csv_has_numbers_in_full_and_artifacts_beside_them():
    model = Outputs("wine", artifacts=[Artifact("s3://b/wine.zip", "run-7", "abc")])
    assert formats.as_csv([SMALL, model]).splitlines() == [
        "job,task,metric,filter,value,stderr,artifact,run_id,commit",
        "small,quiz,acc,none,0.75,0.25,,,",
        "small,sums,em,strict,-1e-05,,,,",
        "wine,,,,,,s3://b/wine.zip,run-7,abc",
    ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+a", "-a", "@a", "\t=a", "\r=a", "007", "1e5", "2026-01-02", "TRUE"]
)
def test_text_in_a_csv_stays_text(text):
    (row,) = csv.DictReader(io.StringIO(formats.as_csv([Outputs("a", [Score(text, "m", "f", 1.0)])])))
    assert row["task"].lstrip("'") == terminal.one_line(text)
    assert row["task"][0] in "'\\"


def test_a_semicolon_starts_no_formula():
    assert "a;'=1" in formats.as_csv([Outputs("a", [Score("a;=1", "m", "f", 1.0)])])


def test_markdown_takes_no_markup_from_names():
    result = Outputs("a", [Score("<b>|[x](http://y)\n_z_", "acc_norm", "none", 1.0)])
    assert formats.as_markdown([result]).splitlines()[2] == (
        r"| \<b\>\|\[x\](http\://y) \_z\_ | acc_norm | 1.0000 |"
    )


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("\x1b[31mred\x1b[0m\tand naïve", "red\tand naïve"),
        ("\x1b]52;c;aGk=\x07", r"\x1b]52;c;aGk=\x07"),
        ("\x1b\x1b[0m[2J", r"\x1b[2J"),
        ("\x9b2J\x08\u202e", r"\x9b2J\x08\u202e"),
        ("\r 10%\r 90%\r  \r", " 90%"),
    ],
)
def test_a_log_line_cannot_control_the_terminal(line, shown):
    assert logs.as_shown(line) == shown


def test_no_color_is_honoured(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    assert terminal.paint("a", "red") == "\x1b[31ma\x1b[0m"
    monkeypatch.setenv("NO_COLOR", "1")
    assert terminal.paint("a", "red") == "a"


def test_ages_read_as_kubectls():
    ages = {-5: "0s", 119: "119s", 120: "2m", 200: "3m20s", 1020: "17m", 18720: "5h12m", 10**6: "11d"}
    assert {seconds: brief(timedelta(seconds=seconds)) for seconds in ages} == ages
