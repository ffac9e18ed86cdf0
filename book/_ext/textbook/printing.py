"""The PDF: ask the figures for stills, arrange the book, add page references, and run LaTeX."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import matplotlib
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from .print_layout import ancestors, latex

logger = logging.getLogger(__name__)

STYLE = Path(__file__).parents[2] / "_theme" / "textbook.sty"
TEX_FILES = ["tcolorbox.sty", "mathpazo.sty", "texgyrepagella-regular.otf"]
INSTALL_TEX = """
The PDF needs TeX, and {missing} was not found. To install it:

  Debian, Ubuntu  sudo apt-get install --no-install-recommends latexmk lmodern fonts-texgyre \\
                      texlive-xetex texlive-latex-extra texlive-fonts-recommended
  macOS           MacTeX, from https://tug.org/mactex
  Windows         TeX Live, from https://tug.org/texlive

The site (`make book`) needs none of this.
"""
NUMBERED = re.compile(r"\b(chapters?|figure|table|equation|exercise) (?=\(?\d)", re.IGNORECASE)


def configure_latex(app: Sphinx, config: Config) -> None:
    # Matplotlib's copy of DejaVu Sans Mono has the Greek letters that the code prints.
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVuSansMono*.ttf")
    config.latex_additional_files = [str(file) for file in (STYLE, *sorted(fonts))]
    config.latex_domain_indices = False
    config.latex_show_urls = "footnote"
    config.latex_table_style = ["booktabs"]
    config.latex_elements = {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "oneside,openany",
        "passoptionstopackages": r"\PassOptionsToPackage{no-math}{fontspec}",
        "babel": r"\usepackage[british]{babel}",
        "sphinxsetup": "hmargin=2.7cm, vmargin={2.8cm,2.8cm}",
        "preamble": r"\usepackage{textbook}",
        "maketitle": rf"\booktitlepage{{{config.textbook_subtitle}}}",
        **dict.fromkeys(["fontpkg", "fncychap", "makeindex", "printindex"], ""),
    }


def prepare(app: Sphinx) -> None:
    """Tell the notebooks' kernels which form of figure is wanted, and check for TeX first."""
    if app.builder.format != "latex":
        os.environ.pop("FISHERLIB_PRINT", None)
        return
    os.environ["FISHERLIB_PRINT"] = "1"
    for program in ("xelatex", "latexmk", "kpsewhich"):
        if not shutil.which(program):
            raise SystemExit(INSTALL_TEX.format(missing=program))
    for file in TEX_FILES:
        if subprocess.run(["kpsewhich", file], capture_output=True).returncode:
            raise SystemExit(INSTALL_TEX.format(missing=file))


def arrange_parts(app: Sphinx, doctree: nodes.document) -> None:
    """In print, the landing page gives way to the title page and only its contents remain."""
    if app.builder.format != "latex" or app.env.docname != app.config.root_doc:
        return
    book = doctree.next_node(nodes.section)
    parts = list(doctree.findall(addnodes.toctree))
    del book[1:]
    for part in parts:
        if part["caption"]:
            label, _, title = part["caption"].rpartition(" · ")
            book += latex(rf"\bookpart{{{label}}}{{{title}}}")
        if part["style"] == "alphaupper":
            book += latex(r"\appendix")
        book += latex(rf"\setcounter{{secnumdepth}}{{{part['numbered'] - 1}}}")
        book += part


def add_page_number(link: nodes.reference, here: str) -> None:
    """Follow a link within the book by its page, unless its words give the chapter's number."""
    in_entry = any(isinstance(node, addnodes.desc) for node in ancestors(link))
    address = link.get("refuri", f"#{link.get('refid')}")
    if in_entry or not address.startswith(("%", "#")):
        return
    file, _, anchor = address.removeprefix("%").partition("#")
    if not anchor and re.search(r"\d", link.astext()):
        return
    page = nodes.raw("", rf"\bookpage{{{file or here}:{anchor or ':doc'}}}", format="latex")
    link.parent.insert(link.parent.index(link) + 1, page)


class OnPaper(SphinxPostTransform):
    """Make up for what paper cannot do: follow a link, or move a figure."""

    default_priority = 710
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        if opening := self.document.next_node(addnodes.start_of_file):
            opening.next_node(nodes.section).insert(1, latex(r"\bookstillsnote"))
        here = self.config.root_doc
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, addnodes.start_of_file):
                here = node["docname"]
            elif isinstance(node, nodes.reference):
                add_page_number(node, here)
        for text in list(self.document.findall(nodes.Text)):
            if isinstance(text.parent, nodes.math | nodes.math_block):  # TeX has its own minus.
                text.parent.replace(text, nodes.Text(text.replace("−", "-")))
            elif isinstance(text.parent, nodes.paragraph | nodes.inline) and NUMBERED.search(text):
                text.parent.replace(text, nodes.Text(NUMBERED.sub("\\1\N{NO-BREAK SPACE}", text)))


def run_latex(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "latex":
        return
    source = app.outdir / app.config.latex_documents[0][1]
    command = ["latexmk", "-norc", "-xelatex", "-g", "-interaction=nonstopmode", "-halt-on-error"]
    logger.info("running LaTeX...")
    run = subprocess.run([*command, source.name], cwd=app.outdir, capture_output=True)
    log = source.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    if run.returncode:
        cause = log[log.find("\n!") :][:800] if "\n!" in log else run.stderr.decode()
        raise SystemExit(f"LaTeX failed; see {source.with_suffix('.log')}\n{cause}")
    for lost in sorted(set(re.findall(r"Missing character: There is no (.*?) in font", log))):
        logger.warning("the PDF's fonts have no %s: give it a form in %s", lost, STYLE.name)
    logger.info("The PDF is %s", source.with_suffix(".pdf"))


def setup(app: Sphinx) -> None:
    app.add_post_transform(OnPaper)
    app.connect("config-inited", configure_latex)
    app.connect("builder-inited", prepare)
    app.connect("doctree-read", arrange_parts, priority=400)  # before the contents are collected
    app.connect("build-finished", run_latex, priority=900)
