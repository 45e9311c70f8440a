"""Finds mathematics that is not typeset, or is typeset as something else."""

import re
from itertools import chain

from representer.ui.view.blocks import walk
from representer.ui.view.typeset.plain import plain_text

#: Greek, scripts, signs and operators; and a letter alone, other than the words a, A and I.
MATHEMATICS = re.compile(r"[Α-ωᵢⱼᵀ⁰-ₜ²³¹¼-¾±×·‖′″ℓ←-⋿⟨⟩=<>+|]|(?<![\w'’])[b-zB-HJ-Z](?![\w'’])")
#: How a plot writes a small number, which one step explains.
QUOTED_FROM_A_PLOT = "1e−6"
#: Beside a figure, a value on its own is text. So is the word A.
VALUE = re.compile(r"[−+<](?=[\d∞])|[½∞]|(?:^|(?<=\. ))A (?=[a-z]{2})")


def untypeset(nodes, allowed=QUOTED_FROM_A_PLOT):
    """Each piece of mathematics that is outside a formula, and each formula that failed."""
    for node in nodes:
        if isinstance(node, str):
            words = re.sub(allowed, "", node)
            yield from (words[max(found.start() - 20, 0) : found.end() + 20] for found in MATHEMATICS.finditer(words))
        elif node["attributes"].get("class") == "math-error":
            yield node["children"][0]
        elif node["tag"] != "math" and node["attributes"].get("class") != "spoken":
            yield from untypeset(node["children"], allowed)


def without(nodes, attribute, value):
    return [
        node if isinstance(node, str) else {**node, "children": without(node["children"], attribute, value)}
        for node in nodes
        if isinstance(node, str) or node["attributes"].get(attribute) != value
    ]


def seen(nodes):
    """What the eye reads, but for the spaces."""
    return plain_text(without(nodes, "class", "spoken")).replace(" ", "")


def heard(nodes):
    return plain_text(without(nodes, "aria-hidden", "true"))


def check_typeset(blocks):
    """These sentences, readouts and tables have all their mathematics typeset, and say what was written."""
    for block in walk(blocks):
        if block["kind"] == "table":
            for cell in chain(block["head"], *block["rows"]):
                assert not list(untypeset([cell] if isinstance(cell, str) else cell, VALUE))
        elif block["kind"] in ("text", "fact"):
            written = block["text" if block["kind"] == "text" else "label"].replace("**", "")
            nodes = block.get("nodes", [written])
            assert not list(untypeset(nodes, VALUE)), written
            assert seen(nodes) == seen([written])
            assert block.get("style") != "summary" or heard(nodes) == written


def check_figure_is_typeset(user):
    cells = [block for cell in user.view["cells"] for block in cell.get("blocks", [])]
    check_typeset([*cells, *user.view["bottom"]])
    assert not list(untypeset([user.view["hint"]]))
    check_notes_are_typeset(user)
    for readout in (block for block in cells if block.get("style") == "tallied"):
        assert not list(untypeset(readout["children"][0]["nodes"], VALUE))


def check_notes_are_typeset(user):
    for _, sentence in filter(None, user.view["notes"]):
        pieces = sentence.split("$")
        assert len(pieces) % 2 and not list(untypeset(pieces[::2], VALUE)), sentence
        # The board sets a row of symbols, with no scripts.
        assert not re.search(r"[ᵢⱼᵀ⁰-ₜ²³¹*]|[A-Za-z]{2}", "|".join(pieces[1::2])), sentence
