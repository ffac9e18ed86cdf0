"""How soon a slider answers and an explorer appears, on the site and in JupyterLab.

Latency runs from a real key press on the slider to the end of the frame that shows the new figure.
That includes a wait of up to 17 ms for the screen's next refresh, so it is also given without.
The rival is `ipywidgets.interact`, redrawing the same Matplotlib figure. Run `make book` first.
"""

import re
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "site"))
import harness

import fisherbook

PRESSES = 30
EXPLORERS = {
    name: f"fisherbook.{path.parent.name}.figures"
    for path in sorted(Path(fisherbook.__path__[0]).glob("*/figures.py"))
    for name in re.findall(r"^def (\w+_explorer)\(", path.read_text(encoding="utf-8"), re.M)
}
INTERACT = """
%matplotlib inline
import ipywidgets, matplotlib.pyplot as plt
plt.close(plt.figure())  # starts the inline backend

@ipywidgets.interact(angle=(0, 180))
def redraw(angle=20):
    explorer.readout(angle=angle)
    display(explorer.figure)
"""

# A message posted from an animation frame arrives once that frame has been laid out and painted.
STOPWATCH = """(root) => {
    const painted = (ready) => new Promise((done) => requestAnimationFrame(() => {
        const channel = new MessageChannel(), wait = performance.now() - ready;
        channel.port1.onmessage = () => done([performance.now(), performance.now() - wait]);
        channel.port2.postMessage(0);
    }));
    const changed = () => new Promise((done, fail) => {
        const old = root.querySelector("img");
        new MutationObserver((_, watch) => {
            const image = root.querySelector("img");
            if (old && (!image || image === old)) return;
            watch.disconnect();
            done(image?.decode());
        }).observe(root.querySelector("output, .widget-output"), {childList: true, subtree: true});
        setTimeout(() => fail(new Error("the figure did not answer the key")), 10000);
    });
    root.addEventListener("keydown", (key) => {
        window.lap = changed()
            .then(() => painted(performance.now()))
            .then((ends) => ends.map((end) => end - key.timeStamp));
    }, true);
}"""
APPEARANCE = """
new MutationObserver(() => {
    if (document.querySelector(".explorer:not([data-ready])")) window.appeared = null;
    else if (document.querySelector(".explorer") && window.appeared == null) {
        window.appeared = 0;
        requestAnimationFrame(() => setTimeout(() => (window.appeared = performance.now())));
    }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready"] });
"""


def latencies(page, slider, presses=PRESSES):
    """Milliseconds for each key press, with and without the wait, going back and forth."""
    slider.scroll_into_view_if_needed()
    slider.focus()
    page.wait_for_timeout(100)
    at_end = slider.evaluate("(slider) => slider.max && slider.value === slider.max")
    keys = ["ArrowLeft", "ArrowRight"] if at_end else ["ArrowRight", "ArrowLeft"]
    times = []
    for press in range(presses):
        page.keyboard.press(keys[press % 2])
        times.append(page.evaluate("window.lap"))
        page.wait_for_timeout(20)
    return times


def on_site(browser, url):
    """Each slider's latencies, and the seconds until all the explorers of each page are live."""
    sliders, appear = {}, {}
    for name in harness.NOTEBOOKS:
        page = browser.new_page()
        page.add_init_script(APPEARANCE)
        page.goto(f"{url}book/{name}.html")
        harness.settle(page)
        for explorer in page.locator(".explorer").all():
            appear[name] = page.wait_for_function("window.appeared").json_value() / 1000
            explorer.evaluate(STOPWATCH)
            for slider in explorer.get_by_role("slider").all():
                label = f"{name}: {slider.get_attribute('aria-label')}"
                sliders[label] = sliders.get(label, []) + latencies(page, slider, 12)
        page.close()
    return sliders, appear


def run_cell(page, index, shown):
    """Seconds from running a cell until one more element matches the selector `shown`."""
    return page.evaluate(
        """async ([index, shown]) => {
            const before = document.querySelectorAll(shown).length, start = performance.now();
            jupyterapp.shell.currentWidget.content.activeCellIndex = index;
            jupyterapp.commands.execute("notebook:run-cell");
            while (document.querySelectorAll(shown).length === before) {
                if (performance.now() - start > 30000) throw new Error(`no new ${shown}`);
                await new Promise(requestAnimationFrame);
            }
            return (performance.now() - start) / 1000;
        }""",
        [index, shown],
    )


def in_lab(lab):
    """Latencies of the angle explorer and of interact, and each explorer's seconds to appear."""
    ready, image = ".explorer[data-ready]", ".widget-interact img"
    start = "from fisherlib import figures\nprint('imported')"
    lab.write("a.ipynb", start, "explorer = figures.angle_explorer()\nexplorer", INTERACT)
    imports = [f"from {module} import {name}" for name, module in EXPLORERS.items()]
    lab.write("b.ipynb", "\n".join([*imports, start]), *(f"{name}()" for name in EXPLORERS))
    results = []
    with lab.open("a.ipynb") as page:
        run_cell(page, 0, ".jp-OutputArea-output")
        for index, shown, box in [(1, ready, ".fl-widget"), (2, image, ".widget-interact")]:
            run_cell(page, index, shown)
            page.locator(box).evaluate(STOPWATCH)
            results.append(latencies(page, page.locator(box).get_by_role("slider")))
    with lab.open("b.ipynb") as page:
        run_cell(page, 0, ".jp-OutputArea-output")
        return *results, {name: run_cell(page, i, ready) for i, name in enumerate(EXPLORERS, 1)}


def main():
    with harness.chromium() as browser:
        with harness.serve(harness.SITE) as url:
            sliders, pages = on_site(browser, url)
        with harness.jupyterlab(browser) as lab:
            ours, rival, cells = in_lab(lab)

    slowest = max(sliders, key=lambda label: np.median(sliders[label], axis=0)[1])
    print("| Key press to painted frame, ms | Median | 95th percentile |", end=" ")
    print("Median without the wait | 95th percentile | Medians of `interact` / these |")
    print("| --- | --: | --: | --: | --: | --: |")
    for label, times in {
        f"Site, all {len(sliders)} sliders": np.concatenate(list(sliders.values())),
        f"Site, the slowest ({slowest})": sliders[slowest],
        "JupyterLab, the angle explorer": ours,
        "JupyterLab, `interact` with the same figure": rival,
    }.items():
        median, high = np.percentile(times, [50, 95], axis=0)
        cells_ms = " | ".join(f"{m:.1f} | {h:.1f}" for m, h in zip(median, high, strict=True))
        ratios = " and ".join(f"{ratio:.0f}" for ratio in np.median(rival, axis=0) / median)
        print(f"| {label} | {cells_ms} | {ratios} |")

    print("\n| Time to appear | Median, s | Slowest, s | Which |\n| --- | --: | --: | --- |")
    for label, times in {
        "Site, from asking for the page": pages,
        "JupyterLab, from running the cell": cells,
    }.items():
        median, slowest = np.median(list(times.values())), max(times, key=times.get)
        print(f"| {label} | {median:.2f} | {times[slowest]:.2f} | {slowest} |")


if __name__ == "__main__":
    main()
