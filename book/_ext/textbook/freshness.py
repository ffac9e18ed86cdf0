"""Decide which pages run again. Sphinx by itself looks only at each page's own file."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .sphinx_internals import PagesWithWarnings, swap_stored


def digest(*folders: Path) -> str:
    """A fingerprint of the names and contents of all files under the folders."""
    fingerprint = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                fingerprint.update(path.relative_to(folder).as_posix().encode())
                fingerprint.update(path.read_bytes())
    return fingerprint.hexdigest()


def outdated_by_format(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    """Pages that were run for the site must be run again for print, and the other way round."""
    previous = swap_stored(env, "textbook_format", app.builder.format)
    return set() if previous == app.builder.format else env.found_docs


def setup(app: Sphinx) -> None:
    packages = [find_spec(name) for name in ("fisherlib", "fisherbook")]
    if not all(package and package.origin for package in packages):
        raise ModuleNotFoundError("The book needs its packages: pip install -r requirements.txt")
    # Sphinx reads, and so runs, every page again when an "env" setting changes.
    code = digest(*(Path(package.origin).parent for package in packages), Path(__file__).parents[1])
    app.add_config_value("textbook_code_digest", code, "env")

    app.connect("env-get-outdated", PagesWithWarnings(app).outdated)
    app.connect("env-get-outdated", outdated_by_format)
