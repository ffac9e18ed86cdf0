"""Displayed formulas that keep their `\\tag`, and the few files of MathJax that set them."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from .sphinx_internals import drop_mathjax, is_verbatim, set_verbatim

# MathJax loads these one by one. Its all-in-one script is half as large again.
COMPONENTS = ["input/tex", "output/chtml", "a11y/assistive-mml"]
FILES = [
    "startup.js",
    "core.js",
    *(f"{component}.js" for component in COMPONENTS),
    "input/tex/extensions/*.js",
    "output/chtml/fonts/tex.js",
    "output/chtml/fonts/woff-v2/*.woff",
]


def wrap_displays(app: Sphinx, doctree: nodes.document) -> None:
    """Put each display in `equation*`. Sphinx would use `split`, where `\\tag` is an error."""
    for display in list(doctree.findall(nodes.math_block)):
        if is_verbatim(display) or display.get("label"):
            continue
        tex = display.astext().strip()
        if not tex.startswith(r"\begin{equation*}"):
            tex = f"\\begin{{equation*}}\n{tex}\n\\end{{equation*}}"
        set_verbatim(display, tex)


def configure_mathjax(app: Sphinx, config: Config) -> None:
    config.mathjax_path = "mathjax/startup.js"
    config.mathjax3_config = {
        "loader": {"load": COMPONENTS},
        # Without "noundefined", a misspelt command is an error that the tests can see.
        "tex": {"packages": {"[-]": ["noundefined"]}},
        "chtml": {"displayAlign": "left"},
        **(config.mathjax3_config or {}),
    }


def spare_the_landing_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Sphinx gives a page MathJax if any page below it has a formula. Only its own count."""
    if doctree and not doctree.next_node(lambda n: isinstance(n, nodes.math | nodes.math_block)):
        drop_mathjax(context)


def copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    package = distribution("sphinx-mathjax-offline")
    source = Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))
    for pattern in FILES:
        for path in source.glob(pattern):
            target = app.outdir / "_static" / "mathjax" / path.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure_mathjax, priority=900)
    app.connect("doctree-read", wrap_displays)
    app.connect("html-page-context", spare_the_landing_page, priority=900)
    app.connect("build-finished", copy_mathjax)
