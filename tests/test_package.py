"""The built wheel works on its own, outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel's contents. For pure Python, unpacking is all that an installer does to them."""
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def run(installed, code):
    start = "import sys, fisherlib as fl; assert fl.__file__.startswith(sys.argv[1])\n"
    subprocess.run(
        [sys.executable, "-c", start + code, str(installed)],
        cwd=installed.parent,
        env={**os.environ, "PYTHONPATH": str(installed)},
        check=True,
    )


def test_the_wheel_has_every_file_of_both_packages(installed):
    def files(root):
        paths = root.rglob("*")
        return {p.relative_to(root) for p in paths if p.is_file() and "__pycache__" not in p.parts}

    assert files(installed / "fisherlib") == files(ROOT / "fisherlib")
    assert files(installed / "fisherbook") == files(ROOT / "book" / "fisherbook")
    assert Path("datasets/CREDITS.md") in files(installed / "fisherlib")


def test_reading_a_table_loads_no_figures_and_no_book(installed):
    code = """
assert len(fl.read_table(fl.datasets.path("iris"))) == 150
heavy = {"scipy", "matplotlib", "ipywidgets", "fisherbook", "fisherlib.report"}
assert not heavy & set(sys.modules)
"""
    run(installed, code)


def test_the_checker_finds_the_wheels_exercises_with_numpy_alone(installed):
    code = """
assert fl.exercises.check("3.1", "24/11").passed
assert sys.modules["fisherbook"].__file__.startswith(sys.argv[1])
assert not {"scipy", "pandas", "matplotlib", "nbformat"} & set(sys.modules)
"""
    run(installed, code)


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "ascii"])
def test_every_result_prints_in_any_encoding(installed, encoding, monkeypatch, capfdbinary):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    code = """
data = fl.datasets.credit()
X, y, names = data.X, data.y, ["income", "\\u0141"]
model = fl.fit(X, y, feature_names=names)
print(model, [model], model.scatter, fl.fit_quadratic(X, y, feature_names=names))
print(fl.fit(X, y).equations(), fl.stepwise(X, y), fl.permutation_test(X, y, 9))
print(fl.analyze({"\\u0141": X[:, 0], "y": y}, "y"), fl.exercises.check("3.1", 0.46))
print(fl.figures.angle_explorer())
try:
    fl.stepwise(X, y, p_enter=2)
except fl.InputError as error:
    print(error)
"""
    run(installed, code)
    printed = capfdbinary.readouterr().out.decode(encoding)
    assert printed.startswith("d = -0.256 - 0.04825")
    assert "p_enter <= p_remove" in printed


def test_loading_and_fitting_need_only_numpy(installed):
    code = """
for name in ("iris", "wine", "penguins", "german_credit", "digits", "credit"):
    data = getattr(fl.datasets, name)()
model = fl.fit(data.X, data.y, feature_names=data.feature_names)
assert round(model.constants[0], 3) == -0.256
assert not {"scipy", "pandas", "matplotlib", "ipywidgets", "sklearn"} & set(sys.modules)
"""
    run(installed, code)


def test_it_shows_an_explorer_and_writes_a_report(installed):
    code = """
data = fl.datasets.credit()
bundle = fl.figures.angle_explorer(data.X, data.y)._repr_mimebundle_()
assert "<svg" in bundle["text/html"] and "application/vnd.jupyter.widget-view+json" in bundle
report = fl.analyze(fl.read_table(fl.datasets.path("iris")), group="species")
assert round(report.model.eigenvalues[0], 2) == 32.19
"""
    run(installed, code)
