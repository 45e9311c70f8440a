"""Which answers are right, and on which figure."""

import json
import math

import pytest

from representer.core.studio.challenges import CHALLENGES
from representer.pages import COURSE
from representer.ui.lessons import checking, expressions, hiding, students_copy
from representer.ui.lessons.marking import NotUnique, read_answer
from representer.ui.lessons.model import Text
from tests.authoring.texts import ROOT, lesson, mistakes, student
from tests.lessons.claims import words_on

TEXTBOOK = "data=typed&rows=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&kernel=linear&loss=hard-margin"
SYMMETRIC = "data=typed&rows=0.3,0.7,1;0.3,-0.7,1;-0.3,0.7,-1;-0.3,-0.7,-1&kernel=linear&loss=hinge&C=100"
LINEAR = "data=blobs&n=20&noise=0.1&kernel=linear&loss=hard-margin"


def lab(link, options="", page="lab"):
    return f"```{{{page}}} {link}\n{options}```\n"


def number(answer, options=""):
    return f"```{{number}} What is it?\n:answer: {answer}\n{options}```\n"


def homework(body, more=""):
    return lesson(body).replace("title: T", "title: T\nhomework: true" + more)


def markers(text):
    loaded = COURSE.open_text("shared", "", text)
    return [loaded.marker(*pair) for pair in loaded.lesson.questions()]


def value(formula):
    return expressions.evaluate(Text(formula, 1), {}, dict)


@pytest.mark.parametrize(
    ("formula", "told"),
    [
        ("round(10 / 80, 2)", "0.13"),
        ("round(2.5)", "3"),
        ("round(-2.5)", "−3"),
        ("round(2.675, 2)", "2.68"),
        ("round(1.005, 2)", "1.01"),
        ("round(2.67499, 2)", "2.67"),
        ("round(250, -2)", "300"),
        ("digits(0.125, 2)", "0.13"),
        ("percent(1 / 16)", "6.3%"),
        ("1.125", "1.13"),
        ("count(2.5, 'zero')", "3 zeros"),
        ("exp(-21) == 0", "no"),
        ("exp(-30) == 2 * exp(-30)", "no"),
        ("0.1 + 0.2 == 0.3", "yes"),
        ("0.1 + 0.2 - 0.3 == 0", "yes"),
        ("1 - 1 / (1 + exp(-21))", "7.58e−10"),
    ],
)
def test_halves_round_up_and_small_numbers_are_not_0(formula, told):
    assert expressions.shown(value(formula)) == told


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong"),
    [
        ("exp(-21)", "2%", "7.58e-10", "0"),
        ("exp(-21)", "", "7.58e-10", "1e-9"),
        ("exp(-40)", "", "4.25e-18", "0"),
        ("exp(-40)", "1e-19", "4.3e-18", "4.4e-18"),
        ("0", "", "0", "1e-13"),
        ("4e9", "", "4000000000", "4000000001"),
        ("100", "0.05", "100.05", "100.0501"),
        ("digits(-1234.5, 4)", "", "-1235", "-1234"),
    ],
)
def test_a_tolerance_has_no_floor(answer, tolerance, right, wrong):
    text = lesson(number(answer, f":tolerance: {tolerance}\n" if tolerance else ""))
    assert "Right." in words_on(student(text).set("guess", right))
    assert "which is too" in words_on(student(text).set("guess", wrong))


@pytest.mark.parametrize("name", ["b", "w[1]", "total_loss", "objective - dual_objective", "u[0] - u[3]"])
def test_a_true_0_of_a_fit_is_0(name):
    (marker,) = markers(lesson(lab(SYMMETRIC) + number(name)))
    assert marker.number == 0 and marker.is_near(0)


def test_numbers_of_a_fit_that_cancel_leave_0():
    numbers = {"u": [0.7 + 6e-12, -0.7], "b": 21}
    assert expressions.evaluate(Text("u[0] + u[1]", 1), numbers, dict) == 0
    assert expressions.evaluate(Text("1 - 1 / (1 + exp(-b))", 1), numbers, dict) == pytest.approx(7.58e-10, 1e-3, 0)


def test_a_tiny_number_that_is_watched_does_not_stay():
    body = lab("n=10") + "```{question} Q\n:reveal: C=30\n:watch: exp(-2 * C)\n- stays: S\n- falls: F\n```"
    assert markers(lesson(body))[0].choice.name == "falls"


@pytest.mark.parametrize("typed", ["0,5/2", "０．２５", "１／４", "0,25", "−1/−4", "٠.٢٥", "2,5e-1", "１　/　４"])
def test_a_number_as_students_type_it(typed):
    assert read_answer(typed) == 0.25


@pytest.mark.parametrize(("typed", "told"), [("1,500/2", "could mean"), ("10²", "not a"), ("1½", "not a")])
def test_what_is_unclear_is_not_guessed(typed, told):
    with pytest.raises(ValueError, match=told):
        read_answer(typed)


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        *((TEXTBOOK, name) for name in ("alpha[1]", "support_vectors", "zeros / n", "largest_alpha", "at_kink")),
        *(("loss=hinge&C=0.01", name) for name in ("b", "u[0]", "training_error")),
    ],
)
def test_an_answer_that_is_not_unique_is_a_mistake_and_is_not_marked(link, answer):
    text = lesson(lab(link) + number(answer))
    (found,) = checking.mistakes(COURSE.open_text("shared", "", text))
    assert isinstance(found, NotUnique) and found.line == 8 and "unique" in found.reason
    assert "not marked" in words_on(student(text).set("guess", 1))


@pytest.mark.parametrize(
    ("link", "answer", "right"),
    [
        (TEXTBOOK, "alpha[1] + alpha[2]", 4),
        (TEXTBOOK, "alpha[0]", 0),
        (TEXTBOOK, "margin_width", 1 / math.sqrt(2)),
        ("loss=hinge&C=0.01", "support_vectors", 80),
    ],
)
def test_what_all_the_optima_share_is_an_answer(link, answer, right):
    assert markers(lesson(lab(link) + number(answer)))[0].number == pytest.approx(right)


def test_a_choice_must_be_the_same_at_every_optimum():
    ask = "```{{question}} Q\n- a: A\n  :when: support_vectors > {}\n- b: B\n  :when: otherwise\n```"
    assert "unique" in mistakes(lesson(lab(TEXTBOOK) + ask.format(3)))[0]
    assert not mistakes(lesson(lab(TEXTBOOK) + ask.format(2)))


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ('```{question} Q\n- a: A\n  :when: loss == "logistc"\n- b: B\n  :when: otherwise\n```', "is “logistic”"),
        ('{{ 1 if "gausian" != before(kernel) else 2 }}', "is “gaussian”"),
        ('```{task} Q\n- a\n  :when: C == "10"\n```', "not a word"),
        ("```{task} Q\n:solution: C=2\n- Large\n  :when: C > 20\n```", "does not meet the goal “Large”"),
        (number("zeros", ":hide: zeroes\n"), "nearest is “zeros”"),
    ],
)
def test_what_would_quietly_go_wrong_is_a_mistake(body, told):
    (found,) = mistakes(lesson(lab("n=10") + body))
    assert told in found


REVEAL = "```{question} Q\n:reveal: C=0.1\n:watch: %s\n- rises: R\n- falls: F\n```\n"


def test_a_question_is_about_the_figure_that_the_reveal_before_it_leaves():
    body = (
        lab("C=10")
        + REVEAL % "zeros"
        + REVEAL % "support_vectors"
        + number("C")
        + number("C * sigma", ":reveal: sigma=2\n")
    )
    assert [marker.answer_text for marker in markers(lesson(body))] == ["falls", "rises", "0.1 ± 0.001", "0.2 ± 0.002"]
    assert [marker.number for marker in markers(homework(body))[2:]] == [10, 20]
    user = student(lesson(body)).set("guess", "falls").set("guess-2", "rises").set("guess-3", 0.1)
    assert "Right. You answered 0.1" in words_on(user)


def test_a_question_is_marked_on_the_figure_as_the_student_has_it(visitor):
    user = visitor("bias", "step=split").set("kernel", "apart")
    assert "as it is now" in json.dumps(user.view)
    assert "Right. You answered 5" in words_on(user.set("guess-norm", 5)) and user.state["kernel"] == "apart"
    assert "Right. You answered 5" in words_on(visitor("bias", user.set("kernel", "overlap").query))
    assert "The answer is 5" in words_on(visitor("bias", "step=split&kernel=apart").set("guess-norm", 3))
    assert "Right. You answered 3" in words_on(visitor("bias", "step=split&kernel=apart&guess-norm=3"))


def test_a_prediction_that_fits_a_changed_figure_is_asked_again(visitor):
    user = visitor("kernels", "step=sums").set("c1", 0)
    assert "answering puts it back" in json.dumps(user.view)
    assert "answer again" in user.set("guess", 1).notices and not user.state["guess"] and user.state["c1"] == 2


def test_a_changed_figure_that_has_no_answer_is_put_back():
    user = student(lesson(lab("n=10", ":controls: bias\n") + number("b"))).set("bias", "none")
    assert "no single answer" in user.set("guess", 1).notices and "changed" not in json.dumps(user.view)


def test_a_mistake_of_some_samples_names_no_student():
    ask = "```{question} Q\n- a: A\n  :when: seed == 0\n- b: B\n  :when: seed == 1\n```\n"
    text = homework(lab("n=10", ":vary: seed\n") + ask + "{{ zeroes }}")
    loaded = COURSE.open_text("shared", "", text)
    trial, typo = checking.mistakes(loaded)
    assert isinstance(trial, checking.TrialMistake) and "10 of the 11" in trial.reason and "student" not in trial.reason
    assert not isinstance(typo, checking.TOLERATED) and len([*checking.checks(loaded)]) == checking.count_checks(loaded)
    assert [*map(str, checking.mistakes(COURSE.open_text("write", "", text, "A student")))] == mistakes(text)


def test_a_students_copy_is_checked_without_its_answers():
    body = "```{number} N\n:hide: labels zeros\n```\n```{question} Q\n- a: A\n- b: B\n```\n```{task} T\n- A goal\n```"
    text = homework(lab("n=10") + body, "\ncopy: students")
    assert not mistakes(text) and "A goal" in words_on(student(text).set("student", "Ada"))


def test_skipping_a_task_of_the_course_shows_a_solution(visitor):
    tasks = [(path, *pair) for path in COURSE.entries for pair in COURSE.open(path).lesson.questions()]
    for path, step, task in (found for found in tasks if found[2].kind == "task"):
        user = visitor(path, {"step": step.name})
        for _ in range(step.questions.index(task) + 1):
            user.press("Skip, and show me")
        assert "solution" in task.options and "now shows a solution" in words_on(user)
    example = student((ROOT / "examples/lecture.md").read_text(encoding="utf-8"), step="draw")
    assert "now shows a solution" in words_on(example.press("Skip, and show me"))
    assert "now shows" not in words_on(example.set("loss", "hinge"))
    assert "now shows a solution" in words_on(example.press("Show a solution"))


@pytest.mark.parametrize("name", CHALLENGES)
def test_skipping_a_challenge_shows_a_solution(name):
    user = student(lesson(lab("", page="studio") + f"```{{task}} Q\n:challenge: {name}\n```"))
    assert "now shows a solution" in words_on(user.press("Skip, and show me"))


def test_a_solution_is_looked_for_among_the_controls_and_else_not_promised():
    task = "```{task} Q\n- No zeros\n  :when: zeros == 0\n```"
    user = student(lesson(lab("n=20", ":controls: loss\n") + task))
    assert "now shows a solution" in words_on(user.press("Skip, and show me"))
    assert words_on(student(lesson(lab("n=20") + task)).press("Skip")).strip().endswith("Skipped.")


@pytest.mark.parametrize("hide", ["", ":hide: summary\n"])
def test_a_waiting_answer_is_nowhere_in_the_frame(hide):
    text = lesson(lab(LINEAR, ":controls: equation\n") + "It is {{ margin_width }}.\n" + number("margin_width", hide))
    user, width = student(text, numbers="points"), expressions.shown(markers(text)[0].number)
    written = [trace.get("text") for cell in user.view["cells"] for trace in cell["figure"]["data"]]
    assert not any(written) and not user.view["notes"] and not user.view["top"] and "It is ?." in words_on(user)
    assert '"meta": "label"' not in json.dumps(user.view)
    assert f"width {width}" in json.dumps(user.press("Skip, and show me").view)


@pytest.mark.parametrize("page", ["compare", "studio"])
def test_a_count_is_in_no_title_or_table(page):
    text = lesson(lab("loss=hinge&n=97", page=page) + number("zeros"))
    user, zeros = student(text), f"{markers(text)[0].number:.0f}"
    assert not user.blocks("table") and not any(zeros in cell.get("title", "") for cell in user.view["cells"])
    assert zeros in json.dumps(user.press("Skip, and show me").blocks("table"))


@pytest.mark.parametrize("answer", ["margin_width", "b", "zeros / n", "1 / (2 * C * n)"])
def test_a_copy_hides_the_same_without_the_answer(answer):
    original = markers(homework(lab(LINEAR) + number(answer)))[0].question
    parts, numbers = hiding.hidden(original), hiding.withheld(original)
    body = lab(LINEAR) + f"```{{number}} Q\n:hide: {' '.join([*parts, *numbers])}\n```"
    copy = markers(homework(body, "\ncopy: students"))[0].question
    assert "labels" in parts and (hiding.hidden(copy), hiding.withheld(copy)) == (parts, numbers)


def test_homework_has_its_answer_neither_on_screen_nor_named_in_the_copy():
    text = homework(lab(LINEAR) + "It is {{ margin_width }}, or ${{ 2 * margin_width }}$.\n" + number("margin_width"))
    user, width = student(text).set("student", "Ada"), expressions.shown(markers(text)[0].number)
    assert "margin_width" not in students_copy.of(text) and "It is ?, or ?." in words_on(user)
    assert f"width {width}" not in json.dumps(user.view)


def test_an_answer_to_homework_brings_back_the_figure_that_it_is_marked_on():
    user = student(homework(lab("n=10", ":controls: C\n") + number("zeros"))).set("student", "Ada").set("C", 1)
    assert "as it was at first" in json.dumps(user.view)
    assert "check your answer" in user.set("guess", 3).notices and user.state["C"] == 10
    assert user.blocks("form")[0]["value"] == "3"


def test_homework_whose_formulas_cannot_be_read_is_told_so():
    text = homework(lab("n=10") + "{{ 1 + }}\n" + number("2 *"))
    assert "cannot be read" in json.dumps(student(text).set("student", "Ada").view) and len(mistakes(text)) == 2
