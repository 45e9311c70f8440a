"""A figure of a lesson's own: a function of figures.py, and its controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from ...core import InputError, NoMinimizerError
from ...core.figures.panel import Panel
from ...core.inputs import Array
from ...core.solver.solution import Solution
from ..explore.display import numbered_notes
from ..page import Context, Page, view_fields
from ..protocol.blocks import Block
from ..protocol.events import Edit
from ..state.fields import Field, by_key
from ..state.values import State
from ..view import blocks
from ..view.screen import Cell, Screen
from ..view.typeset.sentences import with_formulas
from ..view.typeset.tree import element
from . import controls
from .controls import Button, Playable
from .model import unknown

Fact = float | str | np.generic | Array | Sequence["Fact"] | Mapping[str, "Fact"] | None
Facts = Mapping[str, Fact]
#: What a figure's function can name besides its controls: these parts of the `Context`.
FROM_CONTEXT = ("jobs", "cache", "gesture")
PLACES = "abcd"
#: The `columns` of a panel and its readout.
BESIDE_READOUT = (3.6, 1)
#: With no symbol, since a hint is not typeset.
POINT_HINT = "Point at a marker to see why it has its coefficient."


@dataclass
class Figure:
    """Up to four parts, named a to d, and the sentence under them."""

    parts: Sequence[Panel | Cell | list[Block]]
    summary: str
    #: The numbers behind the picture: for `{{ }}`, for the questions, and for the tests of the step's claims.
    facts: Facts
    #: The fit whose points explain themselves under the pointer.
    solution: Solution | None = None
    #: As in `Screen`. By default the parts stand side by side.
    areas: Sequence[str] = ()
    columns: Sequence[float] = ()
    rows: Sequence[float | str] = ()


def readout(title: str, values: Mapping[str, str]) -> list[Block]:
    """A part that is only a few numbers, by their labels."""
    heading: Block = {"kind": "typeset", "nodes": [element("h2", with_formulas(title) or [title])], "style": ""}
    tally = blocks.group(*(blocks.fact(label, value) for label, value in values.items()), style="tally")
    return [blocks.group(heading, tally, style="tallied")]


@dataclass(frozen=True, eq=False)
class Drawing:
    function: Callable[..., Figure]
    controls: Sequence[Field | Button] = ()
    #: Keys that, if the link does not give them, are taken from the visitor's experiment.
    borrows: Sequence[str] = ()
    #: By target: the keys that a gesture changes, where a control's own handles are not enough. It is the `edit`.
    editors: Mapping[str, Callable[..., State]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """A misspelt argument fails on import, and not when a student first presses its button."""
        keys = {control.key for control in self.controls if isinstance(control, Field)}
        buttons = [control for control in self.controls if isinstance(control, Button)]
        offered: dict[Callable[..., object], set[str]] = {self.function: {*keys, *FROM_CONTEXT}}
        offered |= {editor: {*keys, "edit"} for editor in self.editors.values()}
        offered |= {function: keys for button in buttons for function in (button.change, button.enabled)}
        offered |= {control.through: keys for control in self.controls if isinstance(control, Playable)}
        for function, names in offered.items():
            if strays := [name for name in controls.arguments(function) if name not in names]:
                raise TypeError(unknown(strays[0], f"a control of the figure {self.function.__name__}", sorted(names)))

    def page(self) -> Page[Any]:
        fields = [control for control in self.controls if isinstance(control, Field)]
        editors = {name: edit for control in fields for name, edit in controls.editors(control).items()}
        return Page(
            "",
            by_key(*fields) | view_fields([control.key for control in self.controls], PLACES),
            lambda context: self.show(context)[0],
            actions={name: act for control in self.controls for name, act in controls.actions(control).items()},
            editors=editors | {name: partial(_changed, edit) for name, edit in self.editors.items()},
            borrows=self.borrows,
        )

    def show(self, context: Context[Any]) -> tuple[Screen, Facts]:
        state = context.state
        try:
            shown = controls.call(self.function, {**state, **{name: getattr(context, name) for name in FROM_CONTEXT}})
        except (InputError, NoMinimizerError) as error:
            shown = Figure([[blocks.plain("Undo, or start the step again.", "empty")]], str(error), {})
        parts = (part if isinstance(part, Cell) else Cell(part) for part in shown.parts)
        cells, solution = dict(zip(PLACES, parts, strict=False)), shown.solution
        notes = numbered_notes(solution) if solution else []
        offered = (control for control in self.controls if control.key not in self.borrows)
        screen = Screen(
            cells,
            shown.areas or [" ".join(cells)],
            shown.columns,
            shown.rows,
            top=[block for control in offered for block in controls.block(control, state)],
            bottom=[blocks.summary(shown.summary)],
            hint=POINT_HINT if notes else "",
            notes=notes,
            points=solution,
        )
        return screen, shown.facts


def _changed(change: Callable[..., State], state: State, edit: Edit) -> State:
    return {**state, **controls.call(change, {**state, "edit": edit})}


def figure(
    *controls: Field | Button,
    borrows: Sequence[str] = (),
    editors: Mapping[str, Callable[..., State]] | None = None,
) -> Callable[[Callable[..., Figure]], Drawing]:
    """Makes a function of figures.py a figure that lesson.md can name. Its arguments name the controls."""
    return lambda function: Drawing(function, controls, borrows, editors or {})
