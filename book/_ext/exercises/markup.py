"""Pieces of a document that only the site, or only the PDF, is to show."""

from collections.abc import Iterable

from docutils import nodes
from sphinx import addnodes


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def only(builder: str, *children: nodes.Node) -> addnodes.only:
    return addnodes.only("", *children, expr=builder)


def inside(tag: str, children: Iterable[nodes.Node]) -> list[nodes.Node]:
    """Put nodes inside an HTML element, given as its opening tag without the brackets."""
    return [html(f"<{tag}>"), *children, html(f"</{tag.split()[0]}>")]


def is_card(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and "exercise" in node["classes"]
