"""Symbols that light what they stand for, and the theorem's line, which is made of them."""

import unicodedata

import pytest

from representer.core.figures.meanings import MEANINGS
from representer.core.model.losses import LOSSES
from representer.ui.view.typeset.mathml import formula
from representer.ui.view.typeset.plain import plain_text


def elements(nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield node
            yield from elements(node["children"])


def text_of(nodes):
    return unicodedata.normalize("NFKC", plain_text(nodes))


def symbols(nodes):
    return {e["attributes"]["data-means"]: text_of([e]) for e in elements(nodes) if "data-means" in e["attributes"]}


def theorem(user):
    (block,) = [block for block in user.blocks("typeset") if block["style"] == "theorem"]
    return block["nodes"]


@pytest.mark.parametrize("name", MEANINGS)
def test_a_symbol_carries_its_meaning_and_reads_as_it_would_without(name):
    typeset = formula(rf"2 \means{{{name}}}{{x_i}}^2 + 1", False)
    assert symbols([typeset]) == {name: "xi"} and text_of([typeset]) == "2xi2 + 1"


@pytest.mark.parametrize("latex", [r"\means{los}{V}", r"\means V", r"\means{}{V}", r"\means{loss onclick}{V}"])
def test_an_unknown_meaning_is_refused_with_the_known_ones(latex):
    assert "one of loss, slope, alpha" in formula(latex, False)["attributes"]["title"]


def test_a_meaning_needs_a_symbol_and_cannot_be_forged():
    assert formula(r"\means{loss}", False)["attributes"]["class"] == "math-error"
    assert not symbols([formula(r"\class{means-other}{V}", False)])


@pytest.mark.parametrize(
    ("link", "problem", "conclusion"),
    [
        ("", "over g = f + b, with the margin ui = yi g(xi).", "Then αi ∈ −C ∂V(ui)."),
        ("data=wave&bias=none", "over g = f, with the residual ui = yi − g(xi).", "Then αi ∈ C ∂V(ui)."),
        ("loss=hard-margin&bias=linear", "g = f + h, keeping every margin", "Then αi ≥ 0, and is 0 if ui > 1."),
    ],
)
def test_the_theorem_is_that_of_the_fit_on_screen(visitor, link, problem, conclusion):
    first, second = theorem(visitor("lab", link))
    assert problem in text_of([first]) and text_of([second]) == conclusion


@pytest.mark.parametrize("loss", LOSSES)
def test_each_symbol_of_the_theorem_has_marks_to_light(visitor, loss):
    user = visitor("lab", f"n=12&loss={loss}&data={'wave' if LOSSES[loss].task == 'regression' else 'moons'}")
    named = symbols(theorem(user))
    assert named["alpha"] == "αi"
    for name in named:
        panel = {"alpha": "bounds", "loss": "loss", "slope": "subgradient"}[name]
        assert any(trace.get("legendgroup") == name for trace in user.figure(panel)["data"])


@pytest.mark.parametrize(
    ("page", "step", "meanings"),
    [
        *(("coefficients", step, {"alpha", "slope"}) for step in ("derive", "theorem", "one-point", "all-points")),
        ("sparsity", "sparse", {"alpha"}),
    ],
)
def test_the_theorem_in_a_lesson_lights_that_steps_figure(visitor, page, step, meanings):
    user = visitor(page, f"step={step}")
    named = symbols(node for block in user.blocks("typeset") for node in block["nodes"])
    panels = [cell for cell in user.view["cells"] if cell["kind"] == "panel"]
    drawn = {trace.get("legendgroup") for panel in panels for trace in panel["figure"]["data"]}
    assert meanings <= set(named) <= drawn
