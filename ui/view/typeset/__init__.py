"""Markdown with LaTeX, as a tree of HTML and MathML elements.

The text may be a stranger's, so only the tags and attributes named in this package ever enter the tree.
"""

from .markdown import inline, is_formula, tokens, typeset
from .mathml import formula
from .plain import plain_text, with_latex
from .sentences import with_dollars, with_formulas
from .sized_cache import sized_cache
from .tree import WEB_LINK, TooLarge, element

__all__ = [
    "WEB_LINK",
    "TooLarge",
    "element",
    "formula",
    "inline",
    "is_formula",
    "plain_text",
    "sized_cache",
    "tokens",
    "typeset",
    "with_dollars",
    "with_formulas",
    "with_latex",
]
