"""The course's mathematics is all typeset."""

import base64
import re
import zlib

import pytest

from representer.core.explain.predictions import predictions
from representer.core.model.losses.base import TASKS
from representer.core.studio.random_losses import random_loss
from representer.pages import COURSE
from representer.ui.explore.help import lesson_glossary
from representer.ui.lessons import hiding, parsing
from representer.ui.lessons.model import Text
from representer.ui.view import blocks
from representer.ui.view.typeset.markdown import inline, typeset
from representer.ui.view.typeset.sentences import with_formulas
from tests.authoring.texts import ROOT
from tests.lessons.claims import step_names
from tests.lessons.formulas import check_figure_is_typeset, check_typeset, heard, seen, untypeset

FILES = [*ROOT.glob("pages/lessons/*/lesson.md"), ROOT / "pages/first_lesson.md", *ROOT.glob("examples/*.md")]


def texts_of(lesson):
    yield from [*(lesson.proof or ()), *filter(None, [lesson.learned])]
    for step in lesson.steps:
        yield step.title
        yield from (part for part in step.parts if isinstance(part, Text))
        yield from (text for foldout in step.foldouts for text in foldout)
    for _, question in lesson.questions():
        yield from (question.prompt, question.explanation)
        yield from (text for item in question.items for text in (item.label, item.reason))


@pytest.mark.parametrize("written", ["its α", "so u = 1", "weight C.", "| x₁ |\n|---|", "**‖f‖**", "−1", r"$\alpah$"])
def test_mathematics_in_plain_text_is_found(written):
    assert list(untypeset(typeset(written)))


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_a_lessons_mathematics_is_typeset(file):
    texts = [re.sub(r"\{\{ .*? \}\}", "{1}", text.text) for text in texts_of(parsing.parse(file.read_text("utf-8")))]
    assert texts and not [found for text in texts for found in untypeset(typeset(text))]


@pytest.mark.parametrize("task", TASKS)
def test_that_of_practice_is(task):
    asked = [prediction for seed in range(40) for prediction in predictions(random_loss(seed, task)).values()]
    texts = {prediction.prompt for prediction in asked}
    texts |= {text for prediction in asked for choice in prediction.choices.values() for text in choice}
    assert not [found for text in texts for found in untypeset(inline(text))]


@pytest.mark.parametrize("part", ["notation", "losses"])
def test_that_of_the_references_tables_is(visitor, part):
    (table,) = visitor("reference", {"part": part}).blocks("table")
    assert not [found for row in [table["head"], *table["rows"]] for cell in row for found in untypeset(cell)]


def test_that_of_a_lessons_definitions_is():
    terms = lesson_glossary()["terms"]
    assert terms and not [found for term in terms for found in untypeset([*term["name"], *term["meaning"]])]


@pytest.mark.parametrize(
    ("path", "step", "name", "choice"),
    [("lift", "rings", "x₁² + x₂²", "squares"), ("dual", "dual", "It drops to −∞", "falls")],
)
def test_a_choices_name_reads_as_its_formula(visitor, path, step, name, choice):
    assert visitor(path, {"step": step}).press(name).query["guess"] == choice


@pytest.mark.parametrize("path", COURSE.lessons)
def test_that_around_each_figure_is(visitor, path):
    """`check_claim` asks the same at each corner of the controls, with the questions answered."""
    for step in step_names(path):
        check_figure_is_typeset(visitor(path, {"step": step}))


def test_that_of_the_courses_cards_is(visitor):
    user = visitor("course", "route=papers")
    check_figure_is_typeset(user)
    assert any("nodes" in block for block in user.blocks("text"))


@pytest.mark.parametrize(
    "block", [blocks.summary("Its α is **2**."), blocks.fact("dual D", "1"), blocks.table(["point"], [["3 − 1"]])]
)
def test_plain_mathematics_beside_a_figure_is_found(block):
    with pytest.raises(AssertionError):
        check_typeset([block])


def formulas_in(nodes):
    for node in nodes:
        if not isinstance(node, str):
            is_formula = node["attributes"].get("class") == "spoken"
            yield from node["children"] if is_formula else formulas_in(node["children"])


@pytest.mark.parametrize(
    ("sentence", "formulas"),
    [
        ("**21 points** with u > 1 and **α = 0**; 6 with 0 ≤ α ≤ C.", ["u > 1", "α = 0", "0 ≤ α ≤ C"]),
        ("At x = 4, w = (0.3, −0.4), and K(·, x) = **0.6**.", ["x = 4", "w = (0.3, −0.4)", "K(·, x) ="]),
        ("A cubic is a fit. A line joins A and B, and it's Blue's L1 fit.", ["A", "B"]),
        ("So C = 10,000 and λ = 2.5e−7 (at most).", ["C = 10,000", "λ = 2.5e−7"]),
        ("Every b in (−∞, 0] gives −1, or ⟨x, A*y⟩ + ‖f⊥‖².", ["b", "⟨x, A*y⟩ + ‖f⊥‖²"]),
        ("It costs $5, or \\alpha$ for _one_ α.", ["α"]),
    ],
)
def test_a_sentences_formulas_are_found_and_nothing_else_changes(sentence, formulas):
    nodes, written = with_formulas(sentence, announced=True), sentence.replace("**", "")
    assert list(formulas_in(nodes)) == formulas
    assert heard(nodes) == written and seen(nodes) == seen([written])


def test_a_sentence_with_only_values_stays_plain():
    assert with_formulas("The slopes fill [−1, 0] for **3 of 1,600** points (25%).") is None


def test_a_hidden_result_is_not_sent_typeset(visitor, monkeypatch):
    assert "nodes" in visitor("dual", "step=lagrangian").view["bottom"][0]
    monkeypatch.setattr(hiding, "hidden", lambda question, panels: ["summary"])
    hidden = blocks.summary("The result is hidden until you answer the question, or skip it.")
    assert visitor("dual", "step=lagrangian").view["bottom"] == [hidden]


def test_an_explore_pages_sentence_is_not_searched_for_formulas(visitor):
    text = "---\ntitle: T\n---\n## A\n```{lab} loss=logistic\n```\n"
    link = {"text": base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()}
    for user in (visitor("shared", link), visitor("lab", "loss=logistic")):
        assert "0 of 80" in user.summary and not any("nodes" in block for block in user.blocks("text", "fact"))
