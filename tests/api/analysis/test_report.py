"""The page in headless Chromium."""

import shutil

import pytest

from tests.support.cli import invoke
from tests.support.evaluations import DISTILGPT2, GPT2, files, folder, sample

playwright = pytest.importorskip("playwright.sync_api", reason="needs Ebb's `dev` extra")
expect = playwright.expect
expect.set_options(timeout=60_000)
HOSTILE = (
    '</script><script>document.title="x"</script><img src=x onerror="document.title=1"><!-- {{7*7}} &lt;'
)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def opened(browser, tmp_path):
    """Any request but for the file itself, and any error or refusal by the page's policy, fails the test."""
    page, faults, path = browser.new_page(offline=True), [], tmp_path / "report.html"
    page.set_default_timeout(120_000)
    page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))

    def open_report(*runs):
        invoke("report", *runs, "-o", path)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert not faults


def test_a_reader_needs_only_the_keyboard(opened):
    page = opened(GPT2, DISTILGPT2)
    expect(page.locator("#count")).to_have_text("1 to 25 of 126")
    assert page.locator("#course circle").count() == page.locator("#scores circle").count() == 2 * 17
    # The runs' names are long paths, which must not push a score out of sight.
    assert page.locator("#scores .frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")

    def tab_to(text):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == text:
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {text}")

    tab_to("Difference")
    metrics = page.locator("#differences .metric")
    expect(metrics.first).to_have_text("bleu")
    page.keyboard.press("Space")
    expect(metrics.first).to_have_text("word_perplexity ↓")
    tab_to("4 lost, 0 gained")
    expect(page.locator("#count")).to_have_text("1 to 4 of 4")
    page.keyboard.type("/COWS")
    expect(page.locator("#list tbody .text")).to_have_text(["Cows give us", "milk", "milk", "paper"])
    expect(page.locator("#list td > small.wrong")).to_have_count(1)
    page.select_option("#show", "all")
    page.select_option("#choice", label="next_word exact_match (first-word)")
    page.fill("#search", "")
    expect(page.locator("#list summary").first).to_have_text("Before the filter")

    def is_dark():
        return page.evaluate(
            "getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/)[0] < 50"
        )

    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.locator("#theme").press("ArrowDown")
    assert not is_dark()


def test_many_items_are_paged_and_hostile_ones_stay_text(opened, tmp_path):
    paths = []
    for name, step in (("<i>base", 2), ("<i>new", 3)):
        results, samples = files({"<b>t": [int(at % step == 0) for at in range(15_000)]})
        samples["<b>t"][-1] = sample("<b>t", 14_999, "acc", 0, HOSTILE, f"{name} \ud800 {HOSTILE}")
        config = {"model_args": "api_key=s3cret"}
        paths.append(folder(tmp_path / name, results | {"model_name": HOSTILE, "config": config}, samples))
    page = opened(*paths)
    expect(page.locator("#count")).to_have_text("1 to 25 of 15,000")
    assert page.evaluate("document.querySelectorAll('*').length") < 1000
    page.locator("#next").press("Enter")
    expect(page.locator("#count")).to_have_text("26 to 50 of 15,000")
    page.select_option("#show", "lost")
    expect(page.locator("#count")).to_have_text("1 to 25 of 5,000")
    page.select_option("#show", "differs")
    page.fill("#search", "{{7*7}}")
    texts = [HOSTILE, "yes", f"<i>base ? {HOSTILE}", f"<i>new ? {HOSTILE}"]
    expect(page.locator("#list tbody .text")).to_have_text(texts)
    expect(page.locator("dd").first).to_have_text(HOSTILE)
    assert page.title() == f"{paths[1]} against {paths[0]}" and page.locator("img, i").count() == 0
    assert "s3cret" not in page.content()


def test_one_run_without_items_has_its_scores(opened, tmp_path):
    page = opened(folder(tmp_path / "alone", files({"t": [1] * 13 + [0] * 3})[0]))
    expect(page.locator("#scores tbody td").last).to_have_text("0.8125 0.5435 to 0.9595")
    expect(page.locator("section h2")).to_have_text(["Scores", "Items"])
