import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ebb.driver import progress
from ebb.driver.progress import Progress, parse_bar

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
BAR = "Requesting API:  50%|█████     | 5/10 [09:27<134:30:31,  1.50it/s]"


def fed(*chunks):
    parser = Progress()
    for chunk in chunks:
        parser.feed(chunk if isinstance(chunk, bytes) else chunk.encode())
    return parser


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (BAR, ("Requesting API", "50%", "0:09:27", "134:30:31", "5/10")),
        ("slow:   1%|   | 1/99 [00:07<11:26,  7.00s/it]", ("slow", "1%", "0:00:07", "0:11:26", "1/99")),
        ("new:   0%|   | 0/4 [00:00<?, ?it/s]", ("new", "0%", "0:00:00", "?", "0/4")),
        ("100%|###| 4/4 [00:00<00:00, 99.1it/s]", ("progress", "100%", "0:00:00", "0:00:00", "4/4")),
        (
            "a.bin:  9%|▉ | 1.2M/13.4G [00:01<01:00, 3MB/s]",
            ("a.bin", "9%", "0:00:01", "0:01:00", "1.2M/13.4G"),
        ),
        (
            "top 5% a: b:  20%|# | 1/5 [00:01<00:04, 1it/s, x=1]",
            ("top 5% a: b", "20%", "0:00:01", "0:00:04", "1/5"),
        ),
        ("narrow:  20% 1/5 [00:01<00:04,  1.00it/s]", ("narrow", "20%", "0:00:01", "0:00:04", "1/5")),
    ],
)
def test_bars(line, fields):
    assert tuple(parse_bar(line).values()) == fields


@pytest.mark.parametrize("line", ["", "accuracy: 50% of 5/10", "7it [00:01, 6it/s]", BAR[:-25]])
def test_other_lines_are_no_bars(line):
    assert parse_bar(line) is None


def test_the_same_title_replaces_the_last_bar_and_only_ten_are_kept():
    lines = [f"\rstep {n}: {p:3d}%|| {p}/100 [00:01<00:01, 1it/s]" for n in range(12) for p in (10, 90)]
    bars = fed(*lines).bars()
    assert [(bar["message"], bar["percent"]) for bar in bars] == [(f"step {n}", "90%") for n in range(2, 12)]


def test_the_last_lines_leave_out_bars_and_terminal_codes():
    parser = fed("\x1b[31mwarning\x1b[0m\r\n", f"\r{BAR}\x1b[A\n", "\0ValueError: no")
    assert parser.last_lines() == ["warning", "ValueError: no"]
    assert len(parser.bars()) == 1


@seeded
@given(
    title=st.text(st.characters(categories=["L", "N"]), max_size=30),
    share=st.floats(0, 1),
    total=st.integers(1, 10**9),
    elapsed=st.floats(0, 10**6),
    style=st.fixed_dictionaries({"ascii": st.booleans(), "unit_scale": st.booleans()}),
)
def test_whatever_tqdm_draws_is_understood(title, share, total, elapsed, style):
    tqdm = pytest.importorskip("tqdm").tqdm
    done = int(total * share)
    line = tqdm.format_meter(done, total, round(elapsed, 2), prefix=title, **style)
    if ":" in line.partition("<")[2][:10] or "<?" in line:  # beyond 10^9 hours nobody is waiting
        (bar,) = fed("\r", line).bars()
        assert (bar["message"], bar["percent"]) == (title or "progress", f"{done / total * 100:.0f}%")


fragments = st.sampled_from([BAR.encode(), BAR.encode()[:30], b"\r", b"\n", b"\x1b[", b"9" * 3000, b"1%| "])
streams = st.lists(fragments | st.binary(max_size=20), max_size=30).map(b"".join)


@seeded
@given(data=streams, size=st.integers(1, 200))
def test_any_bytes_in_any_chunks_give_the_same_bounded_state(data, size):
    source = io.BytesIO(data)
    whole, chunked = fed(data), fed(*iter(lambda: source.read(size), b""))
    assert (whole.bars(), whole.last_lines()) == (chunked.bars(), chunked.last_lines())
    assert len(whole.bars()) <= progress.MAX_BARS
    assert all(len(line) <= progress.LINE_LIMIT for line in whole.last_lines())
    whole.feed(f"\r{BAR}".encode())
    assert whole.bars()[-1] == parse_bar(BAR)
