"""The page of `ebb report` in headless Chromium, with many items against few."""

import random
import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.report import Row, Samples, Target
from ebb.client.analysis import report
from tests.support.evaluations import evaluation, files, sample

FEW, MANY = 150, 15_000


def _page(count: int) -> str:
    """Two runs whose prompts have 2,500 characters: shared examples, then a question."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghijklmnop", k=4)) for _ in range(5000)]
    examples = " ".join(chance.choices(words, k=420))
    prompts = [f"{examples} {' '.join(chance.choices(words, k=80))}" for _ in range(count)]
    runs = []
    for name in ("base", "new"):
        scores = chance.choices((0, 1), k=count)
        lines = [sample("task", at, "acc", scores[at], prompts[at]) for at in range(count)]
        runs.append(evaluation(files({"task": scores})[0], {"task": lines}, name))
    return report.page(runs)


def measure(_sizes: object) -> list[Row]:
    opening, sizes = [], []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for count in (FEW, MANY):
            path = Path(folder, f"{count}.html")
            sizes.append(Samples(f"{count} items", [path.write_text(_page(count)) / 2**20], "MiB"))
            seconds = []
            for _ in range(3):
                page = browser.new_page(offline=True)
                start = time.perf_counter()
                page.goto(path.as_uri())
                page.locator("#list tbody tr").first.wait_for()
                seconds.append(time.perf_counter() - start)
                page.close()
            opening.append(Samples(f"{count} items", seconds, "s"))
    target = Target("a hundred times the items", opening[1].median / opening[0].median, 10)
    return [Row("Report, until its items show", opening, [target]), Row("Report's size", sizes)]
