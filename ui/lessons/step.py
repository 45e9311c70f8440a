"""A step of a lesson: its words, its controls, its figure and its question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from representer.core.figures.panel import Panel
from representer.core.solver.solution import Solution

from ..jobs import Jobs
from ..protocol.blocks import Block
from ..state.fields import Field
from ..state.values import State
from ..view.screen import Cell

#: A step's controls as attributes, and `jobs` for long work.
Values = SimpleNamespace
Facts = Mapping[Any, Any]


@dataclass
class Figure:
    """A step's figure: up to three parts side by side, and the sentence under them."""

    parts: Sequence[Panel | Cell | list[Block]]
    summary: str
    #: The numbers behind the picture. Predictions are judged on them, and tests check the step's claims with them.
    facts: Facts
    #: The fit whose points explain themselves under the pointer.
    solution: Solution | None = None


@dataclass(frozen=True)
class Question:
    prompt: str
    #: Each choice, with why it is tempting or why it is so.
    choices: Mapping[str, str]
    #: The change of controls that shows the answer.
    reveal: State
    #: The place of the right choice, from the facts before and after that change.
    judge: Callable[[Facts, Facts], int]
    #: Whether the last panel would give the answer away, and so waits for a guess or for any control to move.
    spoiler: bool = False


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    text: str
    figure: Callable[[Values], Figure]
    controls: Sequence[Field] = ()
    question: Question | None = None
    #: Keys that, if the link does not give them, are taken from the visitor's experiment.
    borrows: Sequence[str] = ()

    @property
    def opening(self) -> dict[str, Any]:
        return {control.key: control.default for control in self.controls if control.key not in self.borrows}

    def show(self, state: State, jobs: Jobs | None = None) -> Figure:
        """With no `jobs`, long work is done at once."""
        defaults = {control.key: control.default for control in self.controls}
        return self.figure(Values(**{**defaults, **state}, jobs=jobs or Jobs()))

    @cached_property
    def answer(self) -> int:
        assert self.question
        return int(self.question.judge(self.show({}).facts, self.show(self.question.reveal).facts))


def trend(before: float, after: float) -> int:
    """0 if it rose, 1 if it stayed, 2 if it fell: for a question with its choices in that order."""
    return 1 if abs(after - before) <= 1e-6 * max(1.0, abs(before)) else 0 if after > before else 2
