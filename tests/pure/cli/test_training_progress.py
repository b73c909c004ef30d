"""A training's progress: from real tqdm, from the output of Transformers 5.27, and from pods."""

import io
from types import SimpleNamespace

import pytest

from ebb.cli.jobs import displays, get
from ebb.client import live_progress
from ebb.client.jobs import Job, Progress
from ebb.client.live_progress import LiveProgress
from ebb.client.training_log import TrainingLog
from ebb.client.watching import Change
from ebb.core import apis, objects
from ebb.kube.client import Client
from tests.faults.scenarios import SHAPES
from tests.support.one_pod import Cluster

BLANK = f"\r{' ' * 45}\r"
# In pieces, each with what should be shown after it. The bars of 3 steps are evaluations.
TRAINER = [
    ("\r  0%|          | 0/6 [00:00<?, ?it/s]\r 17%|█▋        | 1/6 [00:00<00:01,  3.28it/s]", "1/6", ""),
    (
        f"{BLANK}{{'loss': '39.97', 'grad_norm': '51.01', 'learning_rate': '4.167e-05', 'epoch': '0.6667'}}\n"
        "\r 33%|███▎      | 2/6 [00:00<00:00,  4.90it/s]\n",
        "2/6",
        "39.97",
    ),
    ("\r  0%|          | 0/3 [00:00<?, ?it/s]\x1b[A\n", "2/6", "39.97"),
    (f"\r 67%|██████▋   | 2/3 [00:00<00:00, 16.19it/s]\x1b[A{BLANK}\n", "2/6", "39.97"),
    (f"{BLANK}\x1b[A{{'eval_loss': '51.45', 'eval_runtime': '0.3836', 'epoch': '1'}}\n", "2/6", "39.97"),
    (
        f"{BLANK}{{'loss': '54.43', 'grad_norm': '34.03', 'learning_rate': '8.333e-06', 'epoch': '2'}}\n"
        "\r100%|██████████| 6/6 [00:01<00:00,  4.26it/s]\n\r  0%|          | 0/3 [00:00<?, ?it/s]\x1b[A\n",
        "6/6",
        "54.43",
    ),
    (f"{BLANK}{{'train_runtime': '1.623', 'train_loss': '51.45', 'epoch': '2'}}\n", "6/6", "54.43"),
]
HALF = b"\r 50%|#####     | 5/10 [00:05<00:05,  1.00it/s, loss=0.25]"


def after(*pieces):
    log = TrainingLog()
    for piece in pieces:
        log.feed(piece.encode())
    return log.progress


def test_the_trainers_evaluations_move_neither_the_bar_nor_the_loss():
    for count, (_, steps, loss) in enumerate(TRAINER, 1):
        pieces = [piece for piece, *_ in TRAINER[:count]]
        assert after(*pieces) == after("".join(pieces))
        assert (after(*pieces).steps, after(*pieces).loss) == (steps, loss)


@pytest.mark.parametrize(
    ("given", "shown"),
    [("'0.5'", "0.5"), ("0.693147", "0.6931"), ("1e-05", "1e-05"), ("'nan'", "nan"), ("-2", "-2")],
)
def test_the_trainer_has_a_loss_before_its_bar_reaches_the_log(given, shown):
    loading = "\rLoading weights: 100%|##########| 2/2 [00:01<00:00,  2.00it/s]\n"
    line = f"{{'loss': {given}, 'learning_rate': 5e-05, 'epoch': 1.5}}\n"
    assert after(loading, line) == Progress(None, "epoch 1.5", loss=shown)


@pytest.fixture
def drawn():
    """Makes real bars, and reads what they have drawn."""
    tqdm, screen = pytest.importorskip("tqdm").tqdm, io.StringIO()
    bars = []

    def bar(total, done, title=None, **options):
        bars.append(tqdm(total=total, desc=title, file=screen, mininterval=0, miniters=1, **options))
        bars[-1].update(done)
        return bars[-1]

    yield SimpleNamespace(bar=bar, progress=lambda: after(screen.getvalue()))
    for each in bars:
        each.close()


@pytest.mark.parametrize("position", [None, -1])
def test_a_bar_stays_while_an_evaluation_runs_inside_it(drawn, position):
    drawn.bar(4, 4, position=position).close()
    drawn.bar(10, 3, position=position).set_postfix(loss=0.5, val_loss=9)
    drawn.bar(4, 2, position=position)
    drawn.bar(10, 9, "Validation", position=position).set_postfix(loss=7)
    assert drawn.progress()._replace(remaining="") == Progress(30, "3/10", loss="0.5")


def test_the_loss_may_be_on_an_inner_bar(drawn):
    drawn.bar(4, 1, "Epochs")
    drawn.bar(100, 99).set_postfix(val_loss=9, train_loss=1e-5)
    assert drawn.progress()._replace(remaining="") == Progress(25, "1/4", title="Epochs", loss="1e-05")


def test_each_epochs_bar_replaces_the_last_even_if_that_never_got_to_its_end(drawn):
    drawn.bar(10, 9, "Epoch 1", leave=False).close()
    drawn.bar(10, 2, "Epoch 2")
    assert (drawn.progress().title, drawn.progress().percent) == ("Epoch 2", 20)


def placed(steps, elapsed, title=""):
    """A redraw under TQDM_POSITION=-1."""
    done, total = map(int, steps.split("/"))
    return f"\r{title}{100 * done // total:3}%|## | {steps} [{elapsed}<00:09,  1.00it/s]\x1b[A\n"


@pytest.mark.parametrize("title", ["", "Evaluating: "])
def test_a_reader_that_starts_in_an_evaluation_follows_it_and_then_the_training(title):
    evaluation = placed("1/4", "00:01", title), placed("3/4", "00:03", title)
    assert after(*evaluation).steps == "3/4"
    training = "{'eval_loss': '2', 'epoch': '1'}\n", placed("51/100", "1:00:00")
    assert after(*evaluation, *training, *evaluation).steps == "51/100"


@pytest.mark.parametrize("position", [None, -1])
def test_saving_a_checkpoint_does_not_move_the_bar(drawn, position):
    training = drawn.bar(100, 50, position=position)
    drawn.bar(1, 1, "Writing model shards", position=position).close()
    assert drawn.progress().steps == "50/100"
    training.update()
    assert drawn.progress().steps == "51/100"


def test_a_line_that_is_cut_anywhere_gives_no_wrong_loss():
    redraw = HALF.decode().replace("0.25", "1.25e-3")
    losses = {after(HALF.decode() + redraw[:end]).loss for end in range(len(redraw) + 1)}
    assert losses == {"0.25", "0.00125"}


def test_other_output_is_no_progress():
    assert (
        after("Test set: Average loss: 0.1, Accuracy: 98/100 (98%)\n{'loss': 3}\n\xff" + "9" * 2**20) is None
    )


@pytest.fixture
def time(monkeypatch):
    """Each reading is made at once, and the test moves the clock."""
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(live_progress, "time", clock)

    def thread(target, args, daemon):
        return SimpleNamespace(start=lambda: target(*args))

    monkeypatch.setattr(live_progress, "threading", SimpleNamespace(Thread=thread))
    return clock


class Training(Cluster):
    def __init__(self, shape, output=HALF):
        super().__init__(shape)
        self.play("Running", {"running": {}})
        self.let_controllers_follow()
        self.running = Job(self.settle(self.job))
        self.answer, self.asked = (200, [output]), []
        self.log_handler = lambda _, pod, query: self.asked.append((pod, query)) or self.answer
        self.live = LiveProgress(Client(self))

    def read(self, time):
        time.now += 60
        self.live.refresh([self.running])
        return self.live.of(self.running)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if not shape.startswith("lmeval")])
def test_every_kind_has_a_leader_whose_log_is_read_without_a_write(shape, time):
    job = Training(shape)
    writes = len(job.writes)
    assert job.read(time) == Progress(50, "5/10", "0:00:05", loss="0.25")
    job.answer = 200, []
    assert job.read(time).percent == 50
    assert [(pod, query.get("sinceSeconds")) for pod, query in job.asked] == [
        (objects.name(job.pod), since) for since in (None, "61")
    ]
    assert len(job.writes) == writes


def test_a_container_that_starts_again_starts_without_a_bar(time):
    job = Training("pytorchjob")
    assert job.read(time)
    job.play("Running", {"running": {}}, last={"terminated": {"exitCode": 1}})
    job.answer = 200, [b"loading\n"]
    assert job.read(time) is None


def test_a_user_who_may_not_read_logs_has_no_bar(time):
    job = Training("pytorchjob")
    job.answer = 403, [b"forbidden"]
    assert job.read(time) is None and len(job.asked) == 1


def test_steps_with_names_of_their_own_and_elastic_workers_are_tried_in_turn():
    def pod(name, index):
        labels = {"jobset.sigs.k8s.io/replicatedjob-name": name}
        labels["batch.kubernetes.io/job-completion-index"] = str(index)
        return apis.POD.new("", metadata={"name": f"{name}-{index}", "labels": labels})

    def leaders(*names, **spec):
        view = SimpleNamespace(pods=[pod(name, index) for name in names for index in (10, 1, 0)], spec=spec)
        return list(map(objects.name, live_progress.leaders(view)))

    assert leaders("head", "hands") == ["hands-0", "head-0"]
    assert leaders("hands", "launcher", "node") == ["launcher-0"]
    assert leaders("worker", elasticPolicy={}) == ["worker-0", "worker-10", "worker-0", "worker-1"]


def test_a_rank_that_has_only_loaded_the_model_does_not_keep_the_turn(time):
    job = Training("pytorchjob", b"Loading weights: 100%|##########| 2/2 [00:01<00:00,  2.00it/s]\n")
    assert job.read(time).title == job.read(time).title == "Loading weights"
    assert not any("sinceSeconds" in query for _, query in job.asked), "each reading chose its pod anew"


def test_many_jobs_share_four_readings_a_second_and_each_gets_its_turn(time, monkeypatch):
    job, asked = Training("pytorchjob").running.obj, []
    monkeypatch.setattr(live_progress._Training, "__call__", lambda _, job: asked.append(job.ref.name))
    many = [Job(job | {"metadata": job["metadata"] | {"name": n, "uid": n}}) for n in map(str, range(40))]
    live = LiveProgress(None)
    for _ in range(80):
        time.now += 0.125
        live.refresh(many)
    assert asked == [job.ref.name for job in many]


def test_a_watch_shows_the_bar_and_a_title_cannot_steer_the_terminal(time, capsys):
    job = Training("mpijob", "\x1b]0;x\x07\x9b2J\u202e: 20%|## | 2/10 [00:01<00:04]".encode())
    answers = iter([HALF, HALF])

    def changes(timeout):
        if timeout:
            time.now += 60
            job.answer = 200, [next(answers)]
        return [] if timeout else [Change(job.running)]

    with pytest.raises(StopIteration):
        get._Printer(None, False, job.live).follow(SimpleNamespace(next=changes))
    heading, _, first, second = capsys.readouterr().out.splitlines()
    assert "[##--------] 20%" in first and first.isprintable()
    assert "[#####-----] 50% loss 0.25" in second and second.rindex(" - ") + 1 == heading.index("QUEUE")


def test_a_pipe_gets_a_line_for_each_epoch_while_the_total_is_unknown(capsys):
    job, display = Training("mpijob").running, displays.Display()
    for epoch in ("0.1", "0.9", "1", "1.5"):
        status = job.state, Progress(None, f"epoch {epoch}", loss="2")
        display.show([SimpleNamespace(job=job, status=lambda status=status: status)])
    lines = capsys.readouterr().err.splitlines()
    assert [line.split("  ")[1] for line in lines] == ["epoch 0.1 loss 2", "epoch 1 loss 2"]
