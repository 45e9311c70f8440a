"""The formulas in a sentence that is written in Unicode, found and typeset.

For the app's own words alone: in a user's, a letter on its own need not be a symbol.
"""

import re

from ...protocol.blocks import Element, Node
from .markdown import attach_punctuation
from .mathml import formula
from .plain import as_latex
from .tree import element

_NUMBER = r"\d++(?:,\d{3}(?!\d))*+(?:\.\d++)?+(?:e−?\d++)?+"
#: Alone, and not one of the words a and I.
_LETTER = r"(?<![A-Za-z'’-])[b-zA-HJ-Z](?![A-Za-z\d])"
_SYMBOL = rf"[Α-ω]|{_LETTER}|⟨[^⟨⟩]+⟩"
_SIGNS = "=≠≈<>≤≥∈+−±×·/"
_FUNCTION = r"\b(?:max|min|hinge)(?=\()"
_ATOM = rf"(?>{_FUNCTION}|{_SYMBOL}|(?<![A-Za-z]){_NUMBER}|[{_SIGNS}|‖½∞∂′⊥ᵢⱼᵀ²₀-₉])"
_INNER = rf"[(\[](?:{_ATOM}|[, ])++[)\]]"
_TERM = rf"(?:{_ATOM}|[(\[](?:{_ATOM}|{_INNER}|[, ])++[)\]])"
#: The word A starts a sentence, and is followed by another word.
_ARTICLE = r"(?:^|(?<=[.?!] ))A (?=[a-z]{2}|\*\*)"
_PARTS = re.compile(rf"{_ARTICLE}|(?P<bold>\*\*)|(?P<run>{_TERM}(?: ?{_TERM})*+)")
#: Without one of these, a run is only a value, such as −1 or [0, 2], and stays in the face of the other values.
_IS_FORMULA = re.compile(rf"{_SYMBOL}|(?:^| )[{_SIGNS}](?: |$)")


def with_formulas(sentence: str, announced: bool = False) -> list[Node] | None:
    """None if it has no formula. **Two stars** make bold, and nothing else is markup.

    Screen readers do not all announce MathML when it changes, so with `announced` they get each formula as written.
    """
    stretches: list[list[Node]] = [[]]
    end, has_formula = 0, False
    for found in _PARTS.finditer(sentence):
        typeset = _typeset(found["run"], announced) if found["run"] else None
        if typeset or found["bold"]:
            stretches[-1].append(sentence[end : found.start()])
            end = found.end()
        if typeset:
            stretches[-1].append(typeset)
            has_formula = True
        elif found["bold"]:
            stretches.append([])
    stretches[-1].append(sentence[end:])
    nodes: list[Node] = []
    for k, stretch in enumerate(stretches):
        attach_punctuation(stretch)
        nodes += [element("strong", stretch)] if k % 2 else stretch
    return nodes if has_formula else None


def with_dollars(sentence: str) -> str:
    """The same formulas, only marked. The board can set a plain row of symbols itself."""

    def marked(found: re.Match[str]) -> str:
        return f"${found[0]}$" if found["run"] and _IS_FORMULA.search(found[0]) else found[0]

    return _PARTS.sub(marked, sentence)


def _typeset(run: str, announced: bool) -> Element | None:
    if not _IS_FORMULA.search(run):
        return None
    typeset = formula(_latex(run), False)
    if typeset["attributes"]["class"] == "math-error":
        return None
    if not announced:
        return typeset
    pieces = [piece for piece in typeset["children"] if not isinstance(piece, str)]
    silent = [element("math", piece["children"], {**piece["attributes"], "aria-hidden": "true"}) for piece in pieces]
    return element("span", [element("span", [run], {"class": "spoken"}), *silent], typeset["attributes"])


def _latex(run: str) -> str:
    run = re.sub(rf"(?<![{_SIGNS},Σ]) (?![{_SIGNS}Σ])", r"\\,", run)  # TeX would close the gap between two factors
    run = re.sub(" (?=[+−×]$)", r"\\;", run)  # and that before a sign which a word follows, as in C × loss
    run = re.sub(_NUMBER, lambda number: rf"\text{{{number[0]}}}" if re.search("[e,]", number[0]) else number[0], run)
    return as_latex(run).replace("hinge", r"\operatorname{hinge}")
