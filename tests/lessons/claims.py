"""Checks what a step claims of its figure, at the stops of its controls."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np

from representer.pages import COURSE
from representer.ui.lessons import controls
from representer.ui.state.fields import Choice, Flag, Number, Pairs
from representer.ui.view.typeset.plain import plain_text
from tests.lessons.formulas import check_figure_is_typeset
from tests.ui.conftest import Visitor


def near(a, b, tolerance=1e-6):
    return np.allclose(a, b, rtol=0, atol=tolerance)


def step_names(lesson):
    return [step.name for step in COURSE.open(lesson).lesson.steps]


def figure_of(lesson, step):
    loaded = COURSE.open(lesson)
    return loaded.figure(loaded.step(step))


def facts(lesson, step, **values):
    """The figure's facts with these controls moved."""
    return figure_of(lesson, step).at(values).facts


def right_answers(lesson):
    """By question: the name of the right choice, or the number."""
    loaded = COURSE.open(lesson)
    markers = {step.id_of(q): loaded.marker(step, q) for step, q in loaded.lesson.questions() if q.kind != "task"}
    return {name: m.number if m.question.kind == "number" else m.choice.name for name, m in markers.items()}


def check_number(lesson, step, right, wrong, key="guess"):
    """Typed as a student would, each answer gets its own verdict, which a reload keeps."""
    for typed, verdict in ((right, "Right."), (wrong, "which is too")):
        user = Visitor(lesson, {"step": step})
        _skip_to(user, lesson, step, key)
        assert verdict in words_on(user.set(key, typed)) and not user.notices
        assert verdict in words_on(user.reload())


def check_task(lesson, step, right, wrong, key="guess"):
    """`right` and `wrong` set the figure's controls. The task must not be solved as it opens, either."""
    for changes in ({}, wrong, right):
        user = Visitor(lesson, {"step": step})
        _skip_to(user, lesson, step, key)
        for name, value in changes.items():
            assert not user.set(name, value).notices
        user.set(key, "done")
        assert (user.query.get(key) == "done") == (changes is right), changes
        assert user.notices.startswith("Not yet") == (changes is not right)


def _skip_to(user, lesson, step, key):
    for question in itertools.takewhile(lambda q: q.key != key, COURSE.open(lesson).step(step).questions):
        user.set(question.key, "skipped")


def ends(field):
    if isinstance(field, Number):
        return sorted({field.low, field.default, field.high})
    if isinstance(field, Pairs):
        reach, size = field.reach, len(field.default)
        return [field.default, ((reach, reach),) * size, tuple((-reach * (-1) ** k, -reach) for k in range(size))]
    if isinstance(field, Choice):
        return [option for option in field.options if option != "drawn"]
    return [False, True] if isinstance(field, Flag) else [field.default]


def every_stop(field):
    """Each value that a slider can give. A test holds this to `track` in board/controls/slider.js."""
    if field.step:
        return field.stops(round((field.high - field.low) / field.step) + 1)
    ratio = field.high / field.low
    last = round(math.log10(ratio) / (0.05 if ratio > 1e4 else 0.02))
    stops = [replace(field, whole=False).nearest(field.low * ratio ** (position / last)) for position in range(last)]
    return sorted({*(math.floor(stop + 0.5) if field.whole else stop for stop in stops), field.high})


def stops_of(figure, key):
    """Those of a slider, and of any cursor that moves it."""
    cursors = [cell.cursor for cell in figure.at({}).screen.cells.values() if cell.cursor and cell.cursor.key == key]
    return sorted({*every_stop(figure.page.fields[key]), *(value for cursor in cursors for _, value in cursor.stops)})


def _states(values):
    return [dict(zip(values, chosen, strict=True)) for chosen in itertools.product(*values.values())]


def words_on(user):
    return " ".join(plain_text(block["nodes"]) for block in user.blocks("typeset"))


def check_claim(lesson, step, claim, only_at_ends=()):
    """`claim` gets the facts `f` and the controls that it names. It must hold at each corner, and at each reveal.

    It must also hold at every stop of each slider in turn, under each choice and switch, but for `only_at_ends`.
    """
    loaded, figure = COURSE.open(lesson), figure_of(lesson, step)
    keys = [key for key in figure.resettable if not figure.page.name or key in figure.controls]
    fields, asked = {key: figure.page.fields[key] for key in keys}, loaded.step(step).questions
    reveals = [loaded.marker(loaded.step(step), question).end for question in asked]

    def check(changes):
        shown = figure.at(changes)
        assert controls.call(claim, figure.opening | changes | {"f": shown.facts}), (changes, dict(shown.facts))
        summary = " ".join(block["text"] for block in shown.screen.bottom).replace("**", "")
        assert not re.search(r"\bnan\b|\binf\b|[$\\{]", summary), changes
        return summary

    for changes in [*_states({key: ends(field) for key, field in fields.items()}), *reveals]:
        summary = check(changes)
        link = {key: figure.page.fields[key].write(value) for key, value in changes.items()}
        user = Visitor(lesson, {"step": step} | link | {question.key: "skipped" for question in asked})
        assert not user.notices and (not summary or user.summary == summary)
        check_figure_is_typeset(user)
    choices = {key: ends(field) for key, field in fields.items() if isinstance(field, Choice | Flag)}
    for key, field in fields.items():
        if isinstance(field, Number) and key not in only_at_ends:
            for changes in _states(choices | {key: stops_of(figure, key)}):
                check(changes)
