"""In print, the hints and the solutions go to two chapters of their own."""

from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from .cards import FOLDS
from .markup import is_card, latex


class HelpAtTheBack(SphinxPostTransform):
    """Move them there, and leave their page numbers with the exercise."""

    formats = ("latex",)
    default_priority = 5  # Before references are resolved and `only` nodes are removed.

    def run(self, **kwargs: Any) -> None:
        cards = list(self.document.findall(is_card))
        if not cards:
            return
        for fold, title in FOLDS.items():
            self.document += latex(
                rf"\chapter*{{{title}}}\markboth{{{title}}}{{{title}}}"
                rf"\phantomsection\addcontentsline{{toc}}{{chapter}}{{{title}}}"
            )
            for card in cards:
                (text,) = (
                    child
                    for child in card.children
                    if isinstance(child, nodes.container) and f"exercise-{fold}" in child["classes"]
                )
                card.remove(text)
                heading = next(text.findall(nodes.paragraph))
                heading += latex(rf"\phantomsection\label{{{fold}:{card['label']}}}")
                self.document += text
        for card in cards:
            hint, solution = (rf"page~\pageref{{{fold}:{card['label']}}}" for fold in FOLDS)
            card += latex(rf"\par{{\small\itshape Hint on {hint}, solution on {solution}.}}\par")
