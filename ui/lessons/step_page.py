"""The page that a step becomes: its words and questions beside its figure."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from ...core import InputError
from ..explore.help import lesson_glossary
from ..page import Context, Navigation, Page, WithNotice
from ..protocol.blocks import Block
from ..state import links
from ..state.fields import Choice, Fault, Field, Names, TextField, always, by_key
from ..state.values import State
from ..view import blocks
from ..view.screen import Cell, Screen
from . import hiding, questions, typesetting
from .figure_links import query_of
from .loaded import ROUTE, LoadedLesson, split_address
from .marking import Marker
from .model import SKIPPED, Controls, Question, Step, Text
from .numbers import MEANINGS
from .prose import Writer, label, led
from .step_figure import DrawnFigure, StepFigure


def step_asked_for(loaded: LoadedLesson, query: Mapping[str, str]) -> Step:
    try:
        return loaded.step(query.get(loaded.step_field.key, loaded.lesson.steps[0].name))
    except InputError:
        return loaded.lesson.steps[0]  # the link's own notice names the fault


def of_step(loaded: LoadedLesson, step: Step) -> Page[Any]:
    return (ReferencePart if loaded.is_reference else StepPage)(loaded, step).page()


def text_screen(headline: str, *parts: Block) -> Screen:
    prose = blocks.group(blocks.group(*parts, style="words"), style="prose")
    return Screen({"a": Cell([prose])}, ["a"], headline=headline, layout="text")


def link_to(label: str, address: str) -> Block:
    """The button that leads on from a lesson."""
    path, query = split_address(address)
    return blocks.link(label, path, links.parse(query)[0], "button primary", carry=True)


def prose_block(part: Text | Controls, shown: DrawnFigure, writer: Writer) -> Block:
    if isinstance(part, Text):
        return writer.block(part)
    offered = {block.get("name"): block for block in shown.screen.top}
    return blocks.group(*(offered[name] for name in part.names if name in offered), style="in-text")


@lru_cache(maxsize=64)  # its fit would otherwise be made again for each frame
def _as_seen(marker: Marker, link: str) -> Marker:
    return replace(marker, seen=link)


@dataclass(frozen=True)
class StepPage:
    loaded: LoadedLesson
    step: Step
    #: How long an answer stays hidden.
    until = "until you answer the question, or skip it"

    @property
    def figure(self) -> StepFigure:
        return self.loaded.figure(self.step)

    def page(self) -> Page[Any]:
        inner, asked, counter = self.figure.page, self.step.questions, self.loaded.step_field
        hide = inner.fields["hide"]
        assert isinstance(hide, Names)
        answers = [field for question in asked for field in self.fields_of(question)]
        own = by_key(*answers, replace(hide, options=[*hide.options, "text", counter.key]))
        stops = self.loaded.stops
        route = by_key(Choice(ROUTE, next(iter(stops)), stops, applies=always, view=True)) if stops else {}
        unanswered = {field.key: "" for field in answers}
        # A link to #name sets `step`, even where the page's own key is `part`.
        setters = {**inner.setters, "step": self.go, counter.key: self.go}
        return Page(
            self.loaded.path,
            {counter.key: counter, **route, **inner.fields, **own},
            self.draw,
            setters=setters | {q.key: partial(self.answer, q) for q in asked},
            actions={**inner.actions, "again": lambda state: {**state, **self.figure.resettable, **unanswered}},
            editors=inner.editors,
            reconcile=self.reconcile,
            store=self.loaded.store_of(self.step),
            borrows=inner.borrows,
            travels=list(route),
        )

    def fields_of(self, question: Question) -> list[Field]:
        typed = [TextField(questions.typed_key(question), "")] if question.kind == "number" else []
        return [questions.kept_field_of(question), TextField(questions.seen_key(question), ""), *typed]

    def go(self, state: State, name: str) -> Navigation:
        return Navigation(self.loaded.path, {self.loaded.step_field.key: name}, carry=True)

    def reconcile(self, state: State) -> tuple[Any, list[Fault]]:
        return self.figure.page.reconcile({**state, self.loaded.step_field.key: self.step.name})

    def answer(self, question: Question, state: State, text: str) -> Any:
        marker, answer = self.loaded.marker(self.step, question), questions.field_of(question).read(text)
        if not answer:
            return WithNotice(state, "Type a number first.")
        answer = questions.as_kept(question, answer)
        if question.kind == "task":
            return self._answer_task(marker, state, answer)
        if not marker.is_prediction and marker.changes_in(state):
            return self._answer_as_seen(marker, state, answer)
        if marker.is_prediction and answer != SKIPPED and not marker.is_right(answer):
            changed = {key: state[key] for key in marker.changes_in(state)}
            if changed and replace(marker, start={**marker.start, **changed}).is_right(answer):
                return self._ask_again(marker, state, "That answer fits your changed figure.")
        return {**self._at(state, marker.end), question.key: answer, questions.seen_key(question): ""}

    def _at(self, state: State, changes: State) -> State:
        return {**state, **self.figure.resettable, **changes}

    def _answer_task(self, marker: Marker, state: State, answer: str) -> Any:
        if answer == SKIPPED and marker.solution is not None:
            state = self._at(state, marker.solution)
        elif answer != SKIPPED and not marker.is_solved(self.figure.measured(state)):
            return WithNotice(state, "Not yet: each goal without a ✓ is still to be met.")
        return {**state, marker.question.key: answer}

    def _answer_as_seen(self, marker: Marker, state: State, answer: str) -> Any:
        """The figure is kept with the answer, so that the verdict stands when the student moves on."""
        link, question = self.figure.written(state), marker.question
        if _as_seen(marker, link).has_answer:
            return {**state, question.key: answer, questions.seen_key(question): link}
        if answer == SKIPPED:
            return {**self._at(state, marker.start), question.key: answer}
        return self._ask_again(marker, state, "With your changes, this question has no single answer.")

    def _ask_again(self, marker: Marker, state: State, why: str) -> WithNotice[Any]:
        return WithNotice(self._at(state, marker.start), f"{why} The figure is now back as it was, so answer again.")

    def marker(self, question: Question, state: State) -> Marker:
        """For the figure that the answer was given on."""
        marker, link = self.loaded.marker(self.step, question), state[questions.seen_key(question)]
        return _as_seen(marker, link) if link and state[question.key] and _as_seen(marker, link).has_answer else marker

    def waiting(self, state: State) -> list[Question]:
        """The questions whose results are still hidden."""
        return [question for question in self.step.questions if not state[question.key]]

    def without_answers(self, state: State, shown: DrawnFigure) -> tuple[Screen, Writer]:
        """The figure, and a writer of its numbers, that both leave out what the waiting questions ask for."""
        waiting, panels = self.waiting(state), self.figure.panel_names
        withheld = {name for question in waiting for name in hiding.withheld(question, panels)} - state.keys()
        withheld |= MEANINGS.keys() if shown.is_pending else set()
        hidden = {name for question in waiting for name in hiding.hidden(question, panels)}
        writer = Writer(lambda: shown.numbers, lambda: self.figure.first.numbers, self.loaded.link_label, withheld)
        return hiding.covered(shown.screen, hidden, self.until), writer

    def figure_and_text(self, state: State, shown: DrawnFigure) -> tuple[Screen, Writer, list[Block]]:
        """A control stands above the figure, unless its place in the text is on screen."""
        screen, writer = self.without_answers(state, shown)
        if not self.figure.is_explore:  # whose sentences can hold a user's words
            screen = typesetting.screen(screen)
        text = self.body(state, shown._replace(screen=screen), writer)
        in_text = [] if "text" in state["hide"] else list(blocks.walk(text))
        return replace(screen, top=[block for block in screen.top if block not in in_text]), writer, text

    def draw(self, context: Context[Any]) -> Screen:
        state, shown = context.state, self.figure.show(context)
        screen, writer, text = self.figure_and_text(state, shown)
        title = writer.block(Text(f"### {self.step.title.text}", self.step.title.line), "title")
        body = [title, *text, *self.ending(state, writer)]
        # Named by its step, so that each step's text starts at its top.
        column = blocks.group(*body, style="words", name=f"step {self.step.name}")
        prose = blocks.group(self.dots(state), column, self.onward(state), style="prose", name="text")
        proof = [self.loaded.lesson.proof] if self.loaded.lesson.proof else []
        foldouts = [blocks.foldout(title.text, writer.block(text)) for title, text in [*self.step.foldouts, *proof]]
        again = blocks.button("again", "Start again", icon="reset")
        screen = replace(
            screen,
            headline=self.loaded.stop(state).headline,
            side=[prose],
            buttons=[again],
            below=[*foldouts, lesson_glossary(self.loaded.uses_alpha)],
            layout="lesson",
        )
        if screen.cells:
            return screen
        return replace(screen, cells={"a": Cell([prose])}, areas=["a"], side=[], layout="text")

    def body(self, state: State, shown: DrawnFigure, writer: Writer) -> list[Block]:
        """Whatever follows a question waits for its answer."""
        parts: list[Block] = []
        answered = [question for question in self.step.questions if state[question.key]]
        for part in self.step.parts:
            if not isinstance(part, Question):
                parts.append(prose_block(part, shown, writer))
                continue
            parts.append(questions.asked(self.marker(part, state), shown, writer, state))
            if part in answered:
                answered.remove(part)
            elif not answered:
                break
        return parts

    def ending(self, state: State, writer: Writer) -> list[Block]:
        lesson = self.loaded.lesson
        if self.step is not lesson.steps[-1] or not lesson.learned or self.waiting(state):
            return []
        return [blocks.markdown(led("**What you learned.**", writer.fill(lesson.learned)), "learned")]

    def link(self, words: str, step: Step, style: str, state: State) -> Block:
        keep = {ROUTE: state[ROUTE]} if self.loaded.stops else {}
        keep |= {"lecture": "1"} if state["lecture"] else {}
        return self.loaded.link(words, step.name, f"button {style}", **keep)

    def dots(self, state: State) -> Block:
        steps = enumerate(self.loaded.lesson.steps, start=1)
        dots = [self.link(str(k), step, "dot current" if step is self.step else "dot", state) for k, step in steps]
        return blocks.group(blocks.text("Step", "small"), *dots, style="row dots")

    def onward(self, state: State) -> Block:
        """Back and Next are in groups of their own, so that each keeps the focus from step to step."""
        steps = self.loaded.lesson.steps
        place = steps.index(self.step)
        back = [self.link("Back", steps[place - 1], "", state)] if place else []
        last = place + 1 == len(steps)
        ahead = self.exits(state) if last else [self.link("Next step", steps[place + 1], "primary", state)]
        return blocks.group(blocks.group(*back, name="back"), blocks.group(*ahead, name="next"), style="row onward")

    def exits(self, state: State) -> list[Block]:
        exits: list[Block] = []
        if lab := self.loaded.lesson.setting("lab"):
            keep = {"lecture": "1"} if state["lecture"] else {}
            exits.append(blocks.link("Open in the lab", "lab", {**links.parse(query_of(lab))[0], **keep}, "button"))
        if following := self.loaded.stop(state).following:
            exits.append(link_to(*following))
        return exits


class ReferencePart(StepPage):
    """A step as a tab, with its text and tables at the page's full width."""

    def draw(self, context: Context[Any]) -> Screen:
        state, shown = context.state, self.figure.show(context)
        screen, _, text = self.figure_and_text(state, shown)
        cells = ({"text": Cell(text)} if text else {}) | screen.cells or {"text": Cell([])}
        options = [blocks.option(step.name, label(step.title.text)) for step in self.loaded.lesson.steps]
        top = [blocks.choice("part", "Part", options, self.step.name), *screen.top]
        return Screen(cells, [" ".join(cells)], headline=self.loaded.headline, top=top, layout="reference")
