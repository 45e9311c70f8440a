"""Write a lesson: its Markdown beside the step that it makes."""

import os.path
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from ..core import InputError
from ..core.explain.text import count
from ..ui.lessons import adding, checking, expressions, packing, parsing, students_copy
from ..ui.lessons.drafts import Drafts
from ..ui.lessons.loaded import LoadedLesson
from ..ui.lessons.model import Mistake
from ..ui.lessons.numbers import MEANINGS, REFITTED
from ..ui.lessons.reader import PREVIEW_STUDENT, Reader, with_place
from ..ui.page import Context, Export, Outcome, Page, from_storage
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Names
from ..ui.state.values import State
from ..ui.storage import Storage
from ..ui.view import blocks
from ..ui.view.buttons import file_button
from ..ui.view.screen import Cell, Screen
from . import COURSE

EXAMPLE = Path(__file__).with_name("first_lesson.md").read_text(encoding="utf-8")
READER = Reader(lru_cache(maxsize=32)(partial(COURSE.open_text, "write", "Preview of ")), preview=True)
#: The page's own address does not hold the draft, so it is not offered for copying.
HIDE = Names("hide", ("link",), ["link", "tools"], view=True)
HELP = """
| Write | For |
|---|---|
| `## A title {#name}` | a step |
| ```` ```{lab} LINK ```` | its figure; also `{studio}`, `{how-sparse}`, `{compare}` and `{path}` |
| `:panels: surface bounds` | which panels it shows |
| `:controls: C loss tools` | which controls it offers |
| ```` ```{controls} C ```` | a place in the text for one of them |
| `$x^2$`, `{{ zeros }}` | a formula, and a number of the fit |
| ```` ```{question} ````, `{number}`, `{task}` | a choice, a number, and goals to meet |
| `:reveal: C=100` | the change that shows the answer |
| `:watch: zeros` | the right choice is `rises`, `stays` or `falls` |
| `:when: zeros > 0` | under a choice: it is right if this holds |
| `:answer: …` | the right choice's name, or the number |
| `:solution: C=0.1` | under a task: what “Skip, and show me” shows |
| `:tolerance: 2%` | how near a number must be |
| `homework: true` | under the title: hide the answers, and add a hand-in file |
| `:vary: seed` | under a figure: each student gets other points |
"""


def mistakes(context: Context[Any], loaded: LoadedLesson) -> tuple[list[Mistake], bool]:
    """Those found so far, and whether every step has been looked at."""
    job = context.jobs.run("check", loaded, partial(checking.checks, loaded), checking.count_checks(loaded))
    return checking.in_order([*loaded.lesson.mistakes, *(m for found in job.results for m in found)]), job.finished


def help_popovers(loaded: LoadedLesson, name: str) -> list[Block]:
    """The numbers of the step on screen, and the answers to its questions."""
    try:
        step = loaded.step(name) if loaded.lesson.steps else None
        numbers = loaded.figure(step).first.numbers if step else {}
        answers = [(step.id_of(q), loaded.marker(step, q).answer_text) for q in step.questions] if step else []
    except InputError:
        numbers, answers = {}, []
    names = [*MEANINGS, *(key for key in numbers if key not in MEANINGS)]
    listed = set(names) - {"g", *REFITTED} if numbers else ()  # g needs a place, and the others take many fits
    rows = [
        (name, MEANINGS.get(name, "a key of the link"), expressions.shown(numbers[name])[:24] if name in listed else "")
        for name in names
    ]
    told = blocks.plain("Write {{ zeros }} in a sentence. Questions use the same names.")
    table = blocks.table(["Name", "Meaning", "In this step"], rows, label="Numbers")
    right = [blocks.table(["Question", "Right answer"], answers, label="Answers")] if answers else []
    return [
        blocks.popover("Numbers", *right, told, table, style="at-hand"),
        blocks.popover("How to write", blocks.markdown(HELP), style="at-hand"),
    ]


def sharing(text: str, homework: bool, found: list[Mistake], checked: bool) -> list[Block]:
    if found:
        return [blocks.text(f"**{count(len(found), 'mistake')}.** A link is offered once there is none.", "small")]
    copy = students_copy.of(text)
    packed = packing.pack(copy)
    help = "It holds no answers. Keep your own from Save file: marking needs it"
    save = blocks.sends("", "Save the students' file", {"type": "save", "name": "students"}, help=help)
    if not packing.fits_a_link(copy):
        told = (
            f"**Too long for a link:** packed, it has {len(packed):,} characters, and many servers refuse more than "
            f"{packing.MAX_PACKED:,}. Give students their file, which they open under Open a lesson."
        )
        return [blocks.text(told, "small"), save]
    query = f"text={packed}"
    return [
        blocks.text("No mistakes." if checked else "Checking…", "small"),
        {"kind": "copy", "name": "share", "label": "Copy the lesson's link", "icon": "link", "to": ("shared", query)},
        *([save] if homework else []),
        blocks.link("Open as a student", "shared", {"text": packed}),
    ]


def with_words_in_grid(screen: Screen) -> Screen:
    """The step's words go into the grid, since the side holds the editor."""
    if not screen.side:
        return screen
    names = list(screen.cells)
    if len(names) < 3:
        columns, areas = [42, 58], [f"words {name}" for name in names]
    else:
        pairs = (names[k : k + 2] for k in range(0, len(names), 2))  # an odd one out takes both columns
        columns, areas = [36, 32, 32], [f"words {pair[0]} {pair[-1]}" for pair in pairs]
    return replace(screen, cells={"words": Cell(screen.side), **screen.cells}, areas=areas, columns=columns, rows=())


def title_of(text: str) -> str:
    return parsing.front_matter(parsing.lines_of(text))[0].title


def file_name(text: str, ending: str) -> str:
    return ("-".join(re.findall(r"[^\W_]+", title_of(text).lower()))[:60] or "lesson") + ending


@dataclass(frozen=True)
class Editor:
    """One draft, and the ways to change it."""

    drafts: Drafts
    number: str

    @property
    def text(self) -> str:
        return self.drafts.texts.get(self.number, EXAMPLE)

    @cached_property
    def loaded(self) -> LoadedLesson:
        return READER.open_text(self.text, PREVIEW_STUDENT)

    def page(self, preview: Page[Any]) -> Page[Any]:
        drafts, text = self.drafts, self.text
        handled = preview.handling(
            setters={"draft": self.on_text, "add": self.on_link},
            actions={
                "new-draft": lambda state: drafts.write(drafts.unused, EXAMPLE),
                "delete-draft": lambda state: drafts.delete(self.number),
                "bring-back": lambda state: drafts.add(drafts.removed) if drafts.removed else state,
            },
        )
        files = {
            "lesson": Export("", lambda *_: text, lambda state: file_name(text, ".md")),
            "students": Export(
                "", lambda *_: students_copy.of(text), lambda state: file_name(text, "-for-students.md")
            ),
        }
        placed = with_place(handled, id=self.number)
        return replace(
            placed,
            fields={**placed.fields, "hide": HIDE},
            draw=partial(self.draw, preview),
            readers={**preview.readers, "file": self.on_file},
            exports={**preview.exports, **files},
            needs_storage=True,
            longest=2 * parsing.MAX_LENGTH,
        )

    def on_text(self, state: State, text: str) -> Outcome[Any]:
        """The preview moves to the step in which the text first differs."""
        text = packing.cleaned(text)
        if text == self.text:
            return state
        line = os.path.commonprefix([text, self.text]).count("\n") + 1
        above = [step.name for step in READER.open_text(text, "").lesson.steps if step.title.line <= line]
        return self.drafts.write(self.number, text, above[-1] if above else "")

    def on_file(self, state: State, content: bytes) -> Outcome[Any]:
        told = "The file is open as a draft of its own. Your others are under Drafts." if self.drafts.texts else ""
        return self.drafts.add(packing.text_in(content), told)

    def on_link(self, state: State, link: str) -> Outcome[Any]:
        """Make a step of a link to an Explore page. The first replaces the example."""
        draft = adding.FRONT_MATTER if self.text in (EXAMPLE, "") else self.text.rstrip("\n") + "\n"
        taken = [step.name for step in parsing.parse(draft).steps]
        name = parsing.slug("step", ["step", *taken]) if taken else "step-1"
        return self.drafts.write(
            self.number, packing.cleaned(draft + adding.step_text(link, len(taken) + 1, name)), name
        )

    def drafts_menu(self) -> Block:
        drafts = self.drafts
        others = [blocks.link(f"{k}. {title_of(text)}", "write", {"id": k}) for k, text in drafts.texts.items()]
        back = f"Bring back “{title_of(drafts.removed)}” as it was"
        return blocks.popover(
            "Drafts",
            blocks.text("This browser keeps your drafts, and shows them to whoever uses it next.", "small"),
            *others,
            blocks.button("new-draft", "Start another", icon="add"),
            blocks.button("delete-draft", "Delete this draft", icon="remove", disabled=self.number not in drafts.texts),
            *([blocks.button("bring-back", back, icon="undo")] if drafts.removed else []),
            style="at-hand",
        )

    def draw(self, preview: Page[Any], context: Context[Any]) -> Screen:
        loaded, step = self.loaded, context.state["step"] or context.state.get("part", "")
        found, checked = mistakes(context, loaded)
        tools = blocks.group(
            self.drafts_menu(),
            file_button("file", "Open", packing.ENDINGS, packing.MAX_BYTES),
            blocks.sends("save-draft", "Save file", {"type": "save", "name": "lesson"}, icon="download"),
            *help_popovers(loaded, step),
        )
        editor: Block = {
            "kind": "editor",
            "name": "draft",
            "label": "Markdown",
            "value": self.text,
            "marks": [(mistake.line, mistake.reason) for mistake in found[: parsing.MAX_MISTAKES]],
            "line": next((later.title.line for later in loaded.lesson.steps[1:] if later.name == step), 1),
        }
        ways = sharing(self.text, loaded.lesson.homework, found, checked)
        side = [tools, editor, blocks.group(*ways, style="row sharing")]
        return replace(with_words_in_grid(preview.draw(context)), side=side, layout="write")


def _with_drafts(query: Mapping[str, str], storage: Storage) -> Page[Any]:
    drafts = Drafts(storage)
    editor = Editor(drafts, drafts.chosen(query.get("id", "")))
    return editor.page(READER.page(editor.text, query, storage))


def page(query: Mapping[str, str]) -> Page[Any]:
    return from_storage(partial(_with_drafts, query))
