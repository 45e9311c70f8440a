"""Reading a lesson's file, and naming its mistakes."""

import json
import re
import zlib
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from representer.core import Gaussian, Hinge, fit
from representer.core.data.datasets import load
from representer.pages import COURSE
from representer.ui.lessons import expressions, parsing
from representer.ui.lessons.model import Mistake, Text
from representer.ui.lessons.numbers import MEANINGS
from tests.authoring.texts import ROOT, SAMPLE, lesson, mistakes, student
from tests.lessons.claims import words_on

LAB = "```{lab} n=10\n```\n"
CHOICES = "- rises: Up\n- falls: Down\n"


def test_the_sample_of_format_1_opens_whole():
    loaded = COURSE.open_text("shared", "", SAMPLE)
    answers = {step.id_of(q): loaded.marker(step, q).answer_text for step, q in loaded.lesson.questions()}
    assert not mistakes(SAMPLE) and answers == {
        "zeros": "falls",
        "count": "3",
        "draw": "any figure that meets the goals",
        "everything-else/stated": "yes",
        "everything-else": "0.025 ± 0.0005",
    }
    assert "Right. You chose “Yes”" in words_on(student(SAMPLE, step=4).set("guess-stated", 2))
    assert not mistakes("\ufeff" + SAMPLE.replace("\n", "\r\n"))


def test_the_examples_and_the_manual_have_no_mistakes():
    manual = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    whole = [text for text in re.findall(r"````markdown\n(.*?)````", manual, re.S) if text.startswith("---")]
    texts = [*whole, *(file.read_text(encoding="utf-8") for file in ROOT.glob("examples/*.md"))]
    assert len(texts) >= 3 and not [found for text in texts for found in mistakes(text)]
    assert all(f"| `{name}` |" in manual for name in MEANINGS)


@pytest.mark.parametrize(
    ("body", "line", "told"),
    [
        (LAB + "One\ntwo {{ zeroes }}", 8, "nearest is “zeros”"),
        (LAB + "$x = {{ suport_vectors }}$", 7, "nearest is “support_vectors”"),
        (LAB + "{{ sqr(2) }}", 7, "nearest is “sqrt”"),
        (LAB + "{{ __import__('os').getcwd() }}", 7, "cannot be read"),
        (LAB + "{{ 9 ^ 9 ^ 9 ^ 9 }}", 7, "has no value"),
        ("```{lab} loss=hinj\n```", 5, "nearest is “hinge”"),
        ("```{lab} sigam=1\n```", 5, "nearest is “sigma”"),
        ("```{lab} C=0\n```", 5, "outside the range"),
        ("```{lab} n=2000\n```", 5, "at most 400 points"),
        ("```{lab} data=wave&loss=hinge\n```", 5, "not for regression"),
        ("```{lab} http://localhost/studio?n=9\n```", 5, "{studio}"),
        ("```{lab}\n:panels: surfase\n```", 6, "nearest is “surface”"),
        ("```{lab}\n\n:controls: nose\n```", 7, "nearest is “noise”"),
        ("```{lab}\n:panel: loss\n```", 6, "nearest is “panels”"),
        ("```{questoin} Why?\n```", 5, "nearest is “question”"),
        ("```{figure} mine\n```", 5, "only the app's own"),
        ("```{lab}\n\n## Next\n" + LAB, 5, "never closed"),
        ("## B {#a-step}", 5, "already taken"),
        ("A\n$\\frac{1$", 6, "cannot be typeset"),
        ("A\n[b](sparsty)", 6, "nearest is “sparsity”"),
        ("[b](#a-stp)", 5, "nearest is “a-step”"),
        (LAB + "```{question} Q\n" + CHOICES + "```", 7, "just one way"),
        (LAB + "```{question} Q\n:answer: rise\n" + CHOICES + "```", 8, "nearest is “rises”"),
        (LAB + "```{question} Q\n:watch: n\n:reveal: C=1\n" + CHOICES + "```", 8, "n stays"),
        (LAB + "```{question} Q\n- a: A\n  :when: n > 1\n- b: B\n  :when: n > 2\n```", 7, "it is a and b"),
        (LAB + "```{number} Q\n:answer: alpha\n```", 8, "not a single number"),
        (LAB + "```{number} Q\n:answer: n\n:tolerance: some\n```", 9, "not a tolerance"),
        (LAB + "```{task} Q\n- a\n  :when: has_bx\n```", 9, "nearest is “has_box”"),
        (LAB + "```{task} Q\n:challenge: sparse-nobox\n```", 8, "nearest is “sparse-no-box”"),
        ("## B\n" * 45, 44, "at most 40 steps"),
        ("word " * 5000, 5, "at most 20,000 characters"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_is_named_at_its_line(body, line, told):
    (found,) = mistakes(lesson(body))
    assert found.startswith(f"Line {line}:") and told in found


def test_a_later_format_is_refused():
    assert "only format" in mistakes(SAMPLE.replace("format: 1", "format: 2"))[0]


def test_numbers_come_from_the_fit_and_follow_the_controls():
    user, data = student(SAMPLE), load("moons")
    for C in (10, 0.5):
        zeros = (fit(*data.plane.arrays(data.train), Hinge(), Gaussian(0.5), C).alpha == 0).sum()
        assert f"{zeros} of the 80 are" in words_on(user.set("C", C))


def test_a_result_waits_for_its_answer():
    text = lesson(LAB + "There are {{ zeros }}.\n```{number} How many?\n:answer: zeros\n```\nAfterwards.")
    user = student(text)
    assert "hidden" in user.summary and "There are ?." in words_on(user) and "Afterwards" not in words_on(user)
    assert "not a number" in user.set("guess", "many").notices and "hidden" in user.summary
    assert "too high" in words_on(user.set("guess", "99/2")) and "Afterwards" in words_on(user)
    assert "of 10" in user.reload().summary


def test_a_task_is_checked_on_the_students_own_figure():
    user = student(SAMPLE, step="draw")
    assert "Not yet" in user.press("Check").notices and "○ The slope" in words_on(user)
    assert "Solved" in words_on(user.set("loss", "squared-hinge").press("Check"))


def test_a_strangers_lesson_is_marked_as_such_and_runs_nothing():
    user = student(lesson("<script>a</script> [b](javascript:alert(1)) ![c](https://example.org/c.png) <img src=d>"))
    shown = json.dumps(user.view)
    assert "Not part of the course" in user.view["headline"] and "<script>a</script>" in words_on(user)
    assert not re.search(r'"tag": "(script|img)"|"href": "javascript', shown)


@pytest.mark.parametrize(
    ("packed", "told"),
    [(urlsafe_b64encode(zlib.compress(b"a" * 10**7, 9)).decode(), "at most 100,000"), ("eNo", "cut short")],
    ids=["bomb", "cut"],
)
def test_a_link_that_is_too_large_or_damaged_is_refused(visitor, packed, told):
    assert told in visitor("shared", {"text": packed}).notices


PIECES = [
    *SAMPLE.split("\n"),
    "```",
    "````{task}",
    "{{",
    "}}",
    "$$",
    ">" * 200,
    "- " * 99,
    "\0",
    ":when: [",
    "{{ u[1e999] }}",
]
EDITS = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from(PIECES) | st.text(max_size=9), st.booleans()), max_size=5
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(EDITS, st.integers(1, 3))
def test_a_damaged_lesson_never_breaks_the_app(edits, step):
    lines = SAMPLE[: SAMPLE.index("## Everything")].split("\n")
    for place, piece, joined in edits:
        place %= len(lines)
        lines[place] = lines[place] + piece if joined else piece
    text = "\n".join(lines)
    size = len(parsing.lines_of(text))
    assert all(1 <= int(re.match(r"Line (\d+)", found)[1]) <= size for found in mistakes(text))
    assert "went wrong" not in student(text, step=step).set("guess", "skipped").notices


WORDS = (
    "x s v nothing 0 1e999 -1 'a' ( ) [ ] , + / ^ == < and not if else max( count( digits( round( percent( before( . *"
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_any_formula_gives_a_value_or_a_mistake(words):
    numbers = {"x": 2, "s": "text", "v": (1.0, 2.0), "nothing": None}
    try:
        assert isinstance(
            expressions.shown(expressions.evaluate(Text(" ".join(words), 7), numbers, lambda: numbers)), str
        )
    except Mistake as mistake:
        assert mistake.line == 7


@pytest.mark.parametrize(
    ("figure", "panels", "areas"),
    [
        ("studio", "loss slope surface", ["loss surface", "slope surface"]),
        ("lab", "surface subgradient loss", ["surface loss", "surface subgradient"]),
        ("lab", "surface loss bounds", ["surface loss bounds"]),
        ("lab", "loss subgradient", ["loss subgradient"]),
    ],
)
def test_of_three_panels_two_that_share_an_axis_are_stacked(figure, panels, areas):
    user = student(f"---\ntitle: T\n---\n## A\n```{{{figure}}} n=12\n:panels: {panels}\n```\n")
    assert user.view["grid"]["areas"] == areas
