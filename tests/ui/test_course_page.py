"""The list of lessons, and the progress that a browser keeps."""

import json
from pathlib import Path

import pytest

from representer.pages import COURSE
from representer.pages.course import ROUTES, length_of

SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "progress-v1.json").read_text())


def links(user):
    return [block["label"] for block in user.blocks("link")]


def onward(user):
    return next(block["label"] for block in user.blocks("link") if "primary" in block["style"])


def finished(*paths):
    """Progress with every question of these lessons skipped."""
    steps = [(path, step) for path in paths for step in COURSE.open(path).lesson.steps]
    return {f"{path} {step.name}": "&".join(f"{q.key}=skipped" for q in step.questions) for path, step in steps}


def statuses(user):
    return [block["text"] for block in user.blocks("text") if block["style"] == "small"]


def answer(user):
    return user.set("guess", "2.5")


def is_answered(user):
    return any(block["style"] == "verdict" for block in user.blocks("typeset"))


def test_the_course_opens_on_its_shortest_route(visitor):
    user = visitor("course")
    assert links(user)[:4] == [*(route.title for route in ROUTES.values()), "Start with “The widest margin”"]
    assert user.query["route"] == "svm" and "Practice" not in links(user) and not user.progress


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_lists_its_lessons_with_their_pictures_and_its_length(visitor, name):
    route = ROUTES[name]
    user, entries = visitor("course").press(route.title), [COURSE.entries[path] for path in route.lessons]
    numbered = [label for label in links(user) if label[0].isdigit()]
    assert numbered == [f"{number}. {entry.title}" for number, entry in enumerate(entries, start=1)]
    assert all(entry.question.endswith("?") for entry in entries)
    assert [bool(block["strokes"]) for block in user.blocks("drawing")] == [True] * len(entries)
    assert f"{len(entries)} lessons, about {length_of(route)}" in statuses(user)


@pytest.mark.parametrize(
    ("times", "length"), [(2, "45 minutes"), (3, "1 hour"), (4, "1 hour 15 minutes"), (6, "2 hours")]
)
def test_a_length_is_the_sum_of_the_lessons(times, length):
    assert COURSE.entries["margin"].minutes == 20
    assert length_of(ROUTES["svm"]._replace(lessons=("margin",) * times)) == length


@pytest.mark.parametrize("name", ROUTES)
def test_next_lesson_follows_the_route_to_its_end(visitor, name):
    route = ROUTES[name]
    user = visitor("course", {"route": name}).press("Start with “The widest margin”")
    for number, path in enumerate(route.lessons, start=1):
        assert (user.view["page"], user.query["route"]) == (path, name) and not user.notices
        assert f"lesson {number} of {len(route.lessons)} in “{route.title}”" in user.view["headline"]
        user.press(str(len(COURSE.open(path).lesson.steps)))
        user.press("Next lesson" if number < len(route.lessons) else route.ending[0])
    assert user.view["page"] == route.ending[1].partition("?")[0] and not user.notices


def test_the_route_outlasts_the_menu_a_link_in_the_text_and_the_tab(visitor):
    user = visitor("kernels").go("lab").go("lift")
    assert user.query["route"] == user.go("margin", "step=slack").query["route"] == "papers"
    assert user.reload().back().query["route"] == visitor("margin", progress=user.progress).query["route"] == "papers"
    assert visitor("course", progress=user.progress).query["route"] == "papers"
    assert not any("route" in snapshot for snapshot in user.progress.values())


def test_a_link_decides_the_route_and_another_tab_does_not(visitor):
    user = visitor("margin", "route=sparsity", progress={"route": "papers"})
    assert user.sync(visitor("bias")).press("Next step").go("lift").query["route"] == "sparsity"


def test_a_lesson_that_is_off_the_route_opens_on_its_own(visitor):
    user = visitor("margin").go("dual")
    assert user.query["route"] == "papers" and not user.notices
    assert "“svm” is not one of papers" in user.go("dual", "route=svm").notices
    assert "“x” is not one of" in user.go("course", "route=x").notices
    assert visitor("margin", progress={"route": "gone"}).query["route"] == "svm"


def test_progress_shows_by_route_and_each_resumes_at_its_own_place(visitor):
    progress = finished("margin", "lift") | {"last": "sparsity box", "sparsity box": "", "route": "sparsity"}
    user = visitor("course", progress=progress)
    assert onward(user) == "Continue: Shape and sparsity, step 4" and "2 of" in user.summary
    assert statuses(user)[2].endswith("; 2 finished")
    assert onward(user.press("The two papers in full")) == "Continue: The learning problem, step 1"
    assert user.press(onward(user)).query["route"] == "papers"


def test_a_finished_route_leads_to_the_next(visitor):
    user = visitor("course", progress=finished(*ROUTES["svm"].lessons))
    assert statuses(user)[0].startswith("✓ Finished") and user.press(onward(user)).query["route"] == "sparsity"


def test_another_day_continues_where_the_last_stopped_with_its_answers(visitor):
    yesterday = answer(visitor("bias")).press("Next step")
    user = visitor("course", progress=yesterday.progress)
    assert onward(user) == "Continue: The bias, step 2"
    assert is_answered(user.press(onward(user)).press("Back"))


def test_a_link_opens_its_step_afresh_without_wiping_the_answer(visitor):
    user = answer(visitor("bias"))
    assert not is_answered(user.go("bias", "step=1")) and is_answered(user.press("Next step").press("Back"))
    assert not is_answered(user.press("Start again").press("Next step").press("Back"))


def test_a_finished_lesson_leads_on_and_progress_can_be_forgotten(visitor):
    user = visitor("regression")
    while True:
        while any(block["label"] == "Skip, and show me" for block in user.blocks("button")):
            user.press("Skip, and show me")
        if "Next step" not in links(user):
            break
        user.press("Next step")
    following = COURSE.entries["l1"]
    assert "finished 1 of" in user.go("course").summary and onward(user) == f"Continue: {following.title}, step 1"
    assert "finished 0 of" in user.press("Forget my progress").summary and not user.progress


def test_stored_progress_of_version_1(visitor):
    """Never edit the sample: it stands for what students' browsers hold."""
    user = visitor("course", progress=SAMPLE)
    assert user.press("Continue: The bias, step 2").query["step"] == "parts"
    assert user.go("bias").query["guess"] == "orange" and user.go("practice").query["seed"] == "7"


def test_damaged_or_unknown_progress_stops_nothing(visitor):
    user = visitor("course", progress={"last": "gone step", "bias balance": "guess=%%&C=x", "other": "\ud800"})
    assert "finished 0 of" in user.summary and not is_answered(user.go("bias"))


def test_touching_the_figure_of_a_link_keeps_the_stored_answer(visitor):
    user = answer(visitor("bias"))
    mine = user.query["guess"]
    for link in ("step=1", "step=1&guess=skipped"):
        assert user.go("bias", link).set("bias", "none").go("bias").query["guess"] == mine
    assert user.back(len(user.entries) - 1).set("bias", "none").go("bias").query["guess"] == mine


def test_forgotten_progress_can_be_brought_back_and_leaves_homework_alone(visitor):
    others = {"draft/1": "Words", "answer/a/b": "{}"}
    user = visitor("course", progress=SAMPLE | others).press("Forget my progress")
    assert user.progress == others and user.reload().press("Bring my progress back").progress == SAMPLE | others


def test_progress_goes_into_a_file_and_adds_to_another_browsers(visitor):
    """Never edit the sample: it stands for files that students hold."""
    saved = visitor("course", progress=SAMPLE | {"draft/1": "Words"}).save("representer-progress.json")
    sample = (Path(__file__).parents[1] / "samples" / "progress-file-v1.json").read_text()
    assert json.loads(saved) == json.loads(sample)
    here = {"bias balance": "bias=none", "margin band": "guess=skipped"}
    user = visitor("course", progress=here)
    assert user.open_file("progress", sample).progress == here | SAMPLE
    assert "not a progress file" in user.open_file("progress", sample[:50]).notices and user.progress == here | SAMPLE
