"""Each thing that the build assumes of myst-nb and Sphinx, tried on a book of one chapter.

A failure here names the assumption that a new version has ended. Those about stale pages are
tried in test_build.py.
"""

import pickle
import sys

import harness
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

TOC = """{format: jb-book, root: book/index,
parts: [{caption: Part, numbered: true, chapters: [file: book/one, file: book/running]}]}"""
TRANSPORT = "from ipykernel import get_connection_info\nhow = get_connection_info(unpack=True)"
CELLS = [
    new_markdown_cell("# One"),
    new_code_cell(TRANSPORT, metadata={"tags": ["remove-cell"]}),
    new_markdown_cell("By {eval}`how['transport']`, {eval}`'0.50'`. See equation (1.1)."),
    new_markdown_cell("$$\na = b \\tag{1.1}\n$$"),
    new_code_cell("print('folded')", metadata={"tags": ["hide-input"]}),
    new_code_cell("import ipywidgets\nipywidgets.IntSlider()"),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("internals")
    harness.small_book(folder, TOC, new_notebook(cells=CELLS, metadata=harness.METADATA))
    result = harness.build(folder, "--warningiserror")
    assert result.returncode == 0, result.stderr
    return folder / "_build"


def page(built, name):
    return BeautifulSoup((built / "html" / "book" / f"{name}.html").read_bytes(), "html.parser")


def test_myst_nb_runs_a_removed_cell_before_an_eval_in_a_kernel_of_our_settings(built):
    transport = "tcp" if sys.platform == "win32" else "ipc"
    assert f"By {transport}, 0.50. See" in page(built, "one").article.text


def test_myst_nb_adds_no_widget_state_and_no_script_from_another_host(built):
    assert page(built, "one").select("script[type*=widget-state], script[src^=http]") == []


def test_myst_nb_marks_cells_and_folded_code(built, monkeypatch):
    monkeypatch.syspath_prepend(harness.ROOT / "book" / "_ext")
    from textbook.myst_nb_internals import drop_folded_source, is_cell

    doctree = pickle.loads((built / ".doctrees" / "book" / "one.doctree").read_bytes())
    folded, shown = doctree.findall(is_cell)
    assert "print(" in folded.astext()
    for cell in (folded, shown):
        drop_folded_source(cell)
    assert folded.astext().strip() == "folded"
    assert "import ipywidgets" in shown.astext()


def test_sphinx_numbers_the_pages(built):
    chapter = page(built, "one")
    assert "Chapter 1" in chapter.main.text
    assert chapter.select_one("a.mention")["href"] == "#equation-1-1"


def test_sphinx_writes_the_contents_as_we_mark_them(built):
    chapter = page(built, "one")
    assert chapter.select_one("nav a[aria-current=page] .number").text.strip() == "1"
    assert chapter.select_one("nav p.caption").get("role") is None


def test_sphinx_leaves_a_verbatim_formula_alone(built):
    formula = page(built, "one").select_one("div.math").text
    assert formula.split() == [
        r"\begin{equation*}",
        "a",
        "=",
        "b",
        r"\tag{1.1}",
        r"\end{equation*}",
    ]


def test_sphinx_lets_us_take_mathjax_off_a_page(built):
    assert "mathjax" in str(page(built, "one").head).lower()
    assert "mathjax" not in str(page(built, "index").head).lower()
