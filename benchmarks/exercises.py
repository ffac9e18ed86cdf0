"""Time what students and lecturers wait for: a verdict on code, new numbers, and a quiz."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fisherlib.exercises import Function, chapter, chapters, check

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "site"))
import harness

# From the click to the end of the frame in which the new formulas are set.
NEW_NUMBERS = """async (button) => {
    const start = performance.now();
    button.click();
    const card = button.closest(".exercise");
    do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    while (card.querySelector(".math:not(:has(mjx-container))"));
    return performance.now() - start;
}"""


def verdicts() -> list[float]:
    """The first check of each right function, which also makes its trials."""
    times = []
    for number in chapters():
        for label, exercise in chapter(number).items():
            if isinstance(exercise.answer, Function):
                start = time.perf_counter()
                assert check(label, exercise.answer.solution).passed
                times.append(1000 * (time.perf_counter() - start))
    return times


def new_numbers() -> list[float]:
    times = []
    with harness.chromium() as browser, harness.serve(harness.SITE) as url:
        page = browser.new_page()
        for name in (name for name in harness.NOTEBOOKS if name[:2].isdigit()):
            page.goto(f"{url}book/{name}.html")
            harness.settle(page)
            for button in page.get_by_role("button", name="New numbers").all():
                times += [button.evaluate(NEW_NUMBERS) for _ in range(3)]
    return times


def quiz(numbers: list[int]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "fisherlib.exercises", "quiz", *map(str, numbers)]
        start = time.perf_counter()
        options = ["--variants", "120", "--seed", "4711", "--to", folder]
        subprocess.run(command + options, check=True, capture_output=True)
        return time.perf_counter() - start


if __name__ == "__main__":
    print("| Wait | Median, ms | Slowest, ms |\n| --- | --: | --: |")
    for name, times in [
        ("First `check` of a function", verdicts()),
        ("*New numbers*", new_numbers()),
    ]:
        print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |")
    print("\n| Quiz for 120 students | Seconds |\n| --- | --: |")
    print(f"| Chapters 3 and 8 | {quiz([3, 8]):.1f} |\n| All chapters | {quiz(chapters()):.1f} |")
