"""What holds of every lesson of the app's own."""

import json
import subprocess
from pathlib import Path
from typing import get_type_hints

import pytest

from representer.core.data.datasets import Points
from representer.pages import COURSE, ROUTES
from representer.ui.lessons import checking
from representer.ui.lessons.controls import Spots, slider
from representer.ui.lessons.drawing import figure
from representer.ui.state.fields import Choice, Flag, Number, Pairs
from representer.ui.state.packing import PackedPoints
from tests.lessons.claims import every_stop, figure_of, step_names, words_on

ROOT = Path(__file__).parents[2]
RELEASED = json.loads((ROOT / "tests/samples/lesson-links-v1.json").read_text())
LESSONS = COURSE.lessons
TRACKS = """import { track } from "./board/controls/slider.js";
const stops = JSON.parse(process.argv[1]).map(([low, high, whole]) => {
    const { position, valueAt } = track({ low, high, whole, stops: [] });
    return [...new Set(Array.from({ length: position(high) + 1 }, (_, k) => valueAt(k)))];
});
console.log(JSON.stringify(stops));"""


@pytest.mark.parametrize("path", COURSE.entries)
def test_a_lesson_has_no_mistake(path):
    assert not [str(mistake) for mistake in checking.mistakes(COURSE.open(path))]


@pytest.mark.parametrize("path", LESSONS)
def test_the_form_of_a_lesson(visitor, path):
    entry, lesson = COURSE.entries[path], COURSE.open(path).lesson
    assert entry.group and entry.question and entry.minutes and lesson.learned and lesson.setting("format")
    assert len(lesson.steps) >= 3 and list(lesson.questions()) and (ROOT / f"tests/lessons/test_{path}.py").exists()
    assert "outside the range" in visitor(path, "step=99").notices


@pytest.mark.parametrize("path", LESSONS)
def test_each_choice_is_told_its_own_reason(visitor, path):
    loaded = COURSE.open(path)
    for step, question in loaded.lesson.questions():
        for item in question.items if question.kind == "question" else ():
            told = words_on(visitor(path, {"step": step.name}).set(question.key, item.name))
            right = item is loaded.marker(step, question).choice
            assert item.reason.text and "You chose “" in told and ("The answer is “" in told) != right


@pytest.mark.parametrize("path", LESSONS)
def test_each_control_that_a_step_names_is_on_screen(path):
    for step in step_names(path):
        if (shown := figure_of(path, step)).controls:
            assert [block["name"] for block in shown.at({}).screen.top] == shown.controls, step


@pytest.mark.parametrize("path", RELEASED)
def test_released_links_keep_their_meaning(visitor, path):
    for number, released in enumerate(RELEASED[path], start=1):
        user = visitor(path, {"step": number} | released["keys"])
        assert not user.notices and user.query["step"] == released["step"]
        guesses = dict(enumerate(released["guesses"], start=1)) | {"skipped": "skipped"}
        for guess, name in guesses.items() if released["guesses"] else ():
            for written in (guess, name):
                assert user.go(path, {"step": number, "guess": written}).query["guess"] == name and not user.notices


def test_claims_are_checked_at_the_stops_that_the_boards_log_sliders_have():
    pages = [figure_of(path, step).page for path in LESSONS for step in step_names(path)]
    numbers = {field for page in pages for field in page.fields.values() if isinstance(field, Number)}
    fields = [field for field in numbers if not field.step and field.low > 0]  # one that can be negative is only typed
    ranges = json.dumps([[field.low, field.high, field.whole] for field in fields])
    theirs = subprocess.check_output(["node", "--input-type=module", "--eval", TRACKS, ranges], cwd=ROOT)
    assert fields and json.loads(theirs) == [every_stop(field) for field in fields]


def test_every_lesson_is_in_the_menu():
    assert {file.parent.name for file in ROOT.glob("pages/lessons/*/lesson.md")} == set(COURSE.entries) < set(ROUTES)


@pytest.mark.parametrize("path", LESSONS)
def test_a_figures_arguments_have_the_types_of_its_controls(path):
    types = {Choice: str, Flag: bool, Pairs: Spots, PackedPoints: Points}
    for drawing in COURSE.drawings(path).values():
        fields = drawing.page().fields
        for name, hint in get_type_hints(drawing.function).items():
            if isinstance(field := fields.get(name), Number):
                assert hint is (int if field.whole else float), (drawing.function, name)
            elif field:
                (wanted,) = (types[kind] for kind in types if isinstance(field, kind))
                assert hint == (wanted | None if field.default is None else wanted), (drawing.function, name)


def test_an_argument_that_names_no_control_fails_on_import():
    with pytest.raises(TypeError, match="nearest is “sigma”"):
        figure(slider("sigma", 1, 0.1, 10))(lambda sigam: None)
