"""The course: its routes, the lessons of one of them, and how far this browser has got."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple
from urllib.parse import parse_qsl

from ..core.explain.text import count
from ..core.figures.panel import Panel
from ..ui.lessons import progress_file, typesetting
from ..ui.lessons.course import CourseRoute
from ..ui.lessons.loaded import ROUTE
from ..ui.lessons.model import Step
from ..ui.lessons.step_page import link_to
from ..ui.page import Context, Export, Page, Stored, from_storage, view_fields
from ..ui.protocol.blocks import Block, Stroke
from ..ui.state.fields import Choice, Fault, by_key
from ..ui.state.values import ViewState
from ..ui.storage import LAST, Storage
from ..ui.view import blocks, miniature
from ..ui.view.buttons import file_button
from ..ui.view.screen import Cell, Screen
from . import COURSE

ROUTES = COURSE.course_routes
#: The tab's item that holds forgotten progress, as its file would.
FORGOTTEN = "forgotten progress"
KEEPING = (
    "This browser remembers your steps and answers. It may drop them, as Safari does after a week away. "
    "A file keeps them for good."
)


class CourseState(ViewState):
    route: str


class Done(NamedTuple):
    """How far a student is with one lesson."""

    seen: list[Step]
    #: The first step that is unseen or has a question open, if any.
    next: Step | None
    answered: int
    questions: int


def done_of(path: str, progress: Mapping[str, str]) -> Done:
    loaded = COURSE.open(path)
    steps = loaded.lesson.steps
    seen = [step for step in steps if loaded.store_of(step) in progress]
    keys = {step: dict(parse_qsl(progress.get(loaded.store_of(step), ""))) for step in steps}
    unanswered = [step for step, question in loaded.lesson.questions() if question.key not in keys[step]]
    questions = sum(len(step.questions) for step in steps)
    following = next((step for step in steps if step not in seen or step in unanswered), None)
    return Done(seen, following, questions - len(unanswered), questions)


@cache
def picture_of(path: str) -> list[Stroke]:
    """The first panel of the step that the lesson names, as that step opens."""
    loaded, name = COURSE.open(path), COURSE.entries[path].picture
    cells = loaded.figure(loaded.step(name) if name else loaded.lesson.steps[0]).first.screen.cells.values()
    return next((miniature.of_panel(cell.content) for cell in cells if isinstance(cell.content, Panel)), [])


def pictures(route: CourseRoute) -> Iterator[list[Stroke]]:
    return (picture_of(path) for path in route.lessons)


def length_of(route: CourseRoute) -> str:
    """To the nearest quarter of an hour, since each lesson's minutes are an estimate."""
    minutes = sum(COURSE.entries[path].minutes for path in route.lessons)
    hours, minutes = divmod(15 * round(minutes / 15), 60)
    return " ".join(count(size, unit) for size, unit in ((hours, "hour"), (minutes, "minute")) if size)


def route_in(progress: Mapping[str, str]) -> str:
    """The one last followed. Progress that names none is on the first route that has its last lesson."""
    last = progress.get(LAST, "").partition(" ")[0]
    return next(name for name in (progress.get(ROUTE, ""), *COURSE.routes_through(last), *ROUTES) if name in ROUTES)


def route_card(name: str, done: Mapping[str, Done], is_chosen: bool) -> Block:
    route = ROUTES[name]
    finished = sum(done[path].next is None for path in route.lessons)
    status = f"{count(len(route.lessons), 'lesson')}, about {length_of(route)}"
    if finished == len(route.lessons):
        status = f"✓ Finished. {status}"
    elif finished:
        status = f"{status}; {finished} finished"
    link = blocks.link(route.title, "course", {ROUTE: name}, "current" if is_chosen else "")
    words = link, blocks.text(route.about), blocks.text(status, "small")
    return blocks.group(blocks.group(*words, style="stack"), style="card route chosen" if is_chosen else "card route")


def card(name: str, path: str, done: Done, picture: list[Stroke]) -> Block:
    loaded, entry = COURSE.open(path), COURSE.entries[path]
    steps = len(loaded.lesson.steps)
    status = f"{count(steps, 'step')}, about {entry.minutes} minutes"
    if done.next is None:
        status = f"✓ Finished. {status}"
    elif done.seen:
        status = f"{len(done.seen)} of {status}; {done.answered} of {done.questions} answered"
    start = done.next or loaded.lesson.steps[0]
    link = loaded.link(f"{ROUTES[name].lessons.index(path) + 1}. {entry.title}", start.name, route=name)
    words = link, typesetting.block(blocks.text(entry.question)), blocks.text(status, "small")
    style = "card finished" if done.next is None else "card"
    return blocks.group({"kind": "drawing", "strokes": picture}, blocks.group(*words, style="stack"), style=style)


def onward(name: str, progress: Mapping[str, str], done: Mapping[str, Done]) -> Block:
    """Back to the step last seen on this route, or else to the route's first gap."""
    lessons = ROUTES[name].lessons
    unfinished = {path: step for path in lessons if (step := done[path].next)}
    if not unfinished:
        return link_to(*ROUTES[name].ending)
    last_path, _, last_step = progress.get(LAST, "").partition(" ")
    # A lesson that was reached by another route may need some that the student has not had.
    was_here = last_path in lessons and route_in(progress) == name
    ahead = lessons[lessons.index(last_path) :] if was_here else ()
    path = next(path for path in (*ahead, *lessons) if path in unfinished)
    loaded, title = COURSE.open(path), COURSE.entries[path].title
    step = next((s for s in loaded.lesson.steps if (path, s.name) == (last_path, last_step)), unfinished[path])
    is_begun = any(done[path].seen for path in lessons)
    label = f"Continue: {title}, step {loaded.lesson.steps.index(step) + 1}" if is_begun else f"Start with “{title}”"
    return loaded.link(label, step.name, "button primary", route=name)


def keeping(progress: Mapping[str, str], forgotten: bool) -> list[Block]:
    save = blocks.sends("", "Save my progress to a file", {"type": "save", "name": progress_file.NAME}, icon="download")
    menu = blocks.popover(
        "Your progress",
        blocks.text(KEEPING),
        *([save] if progress else []),
        file_button("progress", "Open a progress file", ".json", progress_file.MAX_BYTES),
        *([blocks.button("forget", "Forget my progress", icon="remove")] if progress else []),
        icon="down",
    )
    return [menu, *([blocks.button("remember", "Bring my progress back", icon="undo")] if forgotten else [])]


def draw(progress: Mapping[str, str], forgotten: bool, context: Context[CourseState]) -> Screen:
    name = context.state["route"]
    route, done = ROUTES[name], {path: done_of(path, progress) for path in COURSE.lessons}
    # Each picture takes a fit, so the words come first.
    job = context.jobs.run("pictures", name, partial(pictures, route), len(route.lessons))
    drawn = dict(zip(route.lessons, job.results, strict=False))
    offered = (route_card(other, done, other == name) for other in ROUTES)
    finished = sum(done[path].next is None for path in route.lessons)
    told = f"You have finished {finished} of {len(route.lessons)} lessons in “{route.title}”."
    sections = [
        blocks.group(
            *offered,
            style="cards routes",
            title="Choose a route",
            note="They share lessons, so you never do one twice.",
        ),
        blocks.group(
            onward(name, progress, done), *keeping(progress, forgotten), blocks.summary(told), style="row resume"
        ),
    ]
    for title, paths in groupby(route.lessons, lambda path: COURSE.entries[path].group):
        cards = (card(name, path, done[path], drawn.get(path, [])) for path in paths)
        sections.append(blocks.group(*cards, style="cards", title=title))
    if "sparsity" in route.lessons:  # which teaches what Practice asks
        test = blocks.text("Meet a loss that you have never seen, and predict what it does to the coefficients.")
        practice = blocks.group(blocks.link("Practice", "practice", style="button"), test)
        sections.append(blocks.group(practice, style="stack", title="Test yourself"))
    return Screen(
        {"a": Cell(sections)},
        ["a"],
        headline="**A course on support vector machines** For anyone who has had calculus and linear algebra.",
        layout="course",
    )


def with_progress(storage: Storage) -> Page[CourseState]:
    progress, forgotten = progress_file.progress_in(storage.browser), storage.tab.get(FORGOTTEN, "")

    def on_a_route(state: CourseState) -> tuple[CourseState, list[Fault]]:
        return {**state, "route": state["route"] or route_in(progress)}, []

    def earlier() -> dict[str, str]:
        return progress_file.read(forgotten.encode()) if forgotten else {}

    def forget(state: CourseState) -> Stored:
        kept = progress_file.write(earlier() | progress_file.merged(earlier(), progress))
        told = "Your progress is forgotten. Until you close this tab, you can bring it back."
        return Stored(dict.fromkeys(progress), {FORGOTTEN: kept}, notice=told)

    def remember(state: CourseState) -> Stored:
        return Stored(progress_file.merged(progress, earlier()), {FORGOTTEN: None})

    def open_file(state: CourseState, content: bytes) -> Stored:
        added = progress_file.merged(progress, progress_file.read(content))
        return Stored(added, notice="The file's progress is added to what this browser had.")

    return Page(
        "course",
        by_key(Choice(ROUTE, "", ROUTES, view=True)) | view_fields([], []),
        partial(draw, progress, bool(forgotten)),
        actions={"forget": forget, "remember": remember},
        readers={"progress": open_file},
        reconcile=on_a_route,
        travels=[ROUTE],
        exports={progress_file.NAME: Export("", lambda *_: progress_file.write(progress))},
    )


PAGE = from_storage(with_progress)
