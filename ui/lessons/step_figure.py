"""A step's figure, ready to draw: an Explore page or a drawing, cut down to the panels and controls asked for."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..explore import truth, weight
from ..explore.controls import sampling_keys
from ..explore.display import POINT_HINT
from ..explore.fit import POINTS, Fit
from ..page import Context, Page, view_fields
from ..protocol.blocks import Block
from ..protocol.frames import Toolbar
from ..state.fields import Choice, defaults_of
from ..state.snapshots import write_changes
from ..state.values import VIEW_KEYS, State
from ..view import blocks
from ..view.screen import Screen
from . import error_sentence, typesetting
from .drawing import Facts
from .expressions import Numbers
from .numbers import FitNumbers

#: In `:controls:`, the tools that edit the points.
TOOLS = "tools"


class DrawnFigure(NamedTuple):
    screen: Screen
    facts: Facts
    #: The facts, and behind them the values of the controls.
    numbers: Numbers

    @property
    def is_pending(self) -> bool:
        """Whether its fit is still being made, so that it has no numbers yet."""
        return isinstance(self.facts, FitNumbers) and self.facts.fit.pending


@dataclass(frozen=True, eq=False)
class StepFigure:
    #: Its fields have the link's values as their defaults.
    page: Page[Any]
    draw: Callable[[Context[Any]], tuple[Screen, Facts]]
    #: None for all that the page shows.
    panels: Sequence[str] | None = None
    controls: Sequence[str] | None = None

    @property
    def opening(self) -> dict[str, Any]:
        return defaults_of(self.page.fields)

    @property
    def resettable(self) -> dict[str, Any]:
        """What starting again brings back."""
        return {key: value for key, value in self.opening.items() if key not in (*VIEW_KEYS, *self.page.borrows)}

    @property
    def panel_names(self) -> list[str]:
        """Of all that the page has, whether they are shown or not."""
        zoom = self.page.fields["zoom"]
        assert isinstance(zoom, Choice)
        return [name for name in zoom.options if name]

    @property
    def control_names(self) -> list[str]:
        """Of those that stand above the figure, or in the prose."""
        if self.is_explore:
            return [name for name in self.controls or () if name != TOOLS]
        return list(_by_name(self.first.screen.top))

    def written(self, state: State) -> str:
        """What a student has changed. It is never empty, so a figure left as it opened can be an answer too."""
        return "v=1&" + write_changes({key: self.page.fields[key] for key in self.resettable}, state)

    def state_at(self, changes: State) -> Any:
        return self.page.reconcile({**self.opening, **changes})[0]

    @cached_property
    def first(self) -> DrawnFigure:
        return self.measured({})

    def at(self, changes: State) -> DrawnFigure:
        """With any long work done at once."""
        state = self.state_at(changes)
        return self.show(Context(state, state))

    def measured(self, changes: State) -> DrawnFigure:
        """For its numbers alone. An Explore page is not drawn, which on the path would take hundreds of fits."""
        if not self.is_explore:
            return self.at(changes)
        state = self.state_at(changes)
        context = Context(state, state)
        return self._shown(context, Screen({}, []), FitNumbers(Fit.current(context)))

    @property
    def is_explore(self) -> bool:
        return bool(self.page.name)

    def show(self, context: Context[Any]) -> DrawnFigure:
        return self._shown(context, *self.draw(context))

    def _shown(self, context: Context[Any], screen: Screen, facts: Facts) -> DrawnFigure:
        plain = {
            k: v for k, v in context.state.items() if isinstance(v, str | int | float | tuple) and k not in VIEW_KEYS
        }
        screen = replace(screen, notes=typesetting.notes(screen.notes))
        return DrawnFigure(self._cut(screen), facts, ChainMap(facts, plain))  # type: ignore[arg-type]

    def _cut(self, screen: Screen) -> Screen:
        cells = {name: screen.cells[name] for name in self.panels or () if name in screen.cells}
        if cells:
            screen = replace(screen, cells=cells, areas=_areas(list(cells), screen.areas), columns=(), rows=())
        if self.controls is None:
            return screen
        offered = _by_name([*screen.top, *screen.side, *screen.settings, *screen.buttons, *screen.bottom])
        top = [offered[name] for name in self.controls if name in offered]
        if TOOLS not in self.controls:
            kept = {n: replace(c, toolbar=None) if _edits_points(c.toolbar) else c for n, c in screen.cells.items()}
            screen = replace(screen, cells=kept)
        return replace(screen, top=top, settings=[])


def _areas(names: list[str], whole: Sequence[str]) -> list[str]:
    """Rows of panels. Of three, two that the `whole` page stacks stay stacked, since they share an axis."""
    columns = zip(*(row.split() for row in whole[:2]), strict=True)
    stacked = next((pair for pair in columns if len(set(pair) & set(names)) == 2), None)
    if len(names) == 3 and stacked:
        (other,) = set(names) - set(stacked)
        return [f"{other} {name}" if other == names[0] else f"{name} {other}" for name in stacked]
    names = names + names[-1:] if len(names) > 3 and len(names) % 2 else names
    half = len(names) if len(names) <= 3 else len(names) // 2
    return [" ".join(row) for row in (names[:half], names[half:]) if row]


def _edits_points(toolbar: Toolbar | None) -> bool:
    return toolbar is not None and toolbar["target"] == POINTS


def _by_name(parts: Iterable[Block]) -> dict[str, Block]:
    """The first control of each name. A section of the side gives its controls, not itself."""
    found: dict[str, Block] = {}
    for block in blocks.walk(parts):
        name = block.get("name")
        if isinstance(name, str) and name and not (block["kind"] == "group" and block["style"] == "section"):
            found.setdefault(name, block)
    return found


def draw_explore(page: Page[Any], tells_errors: bool, context: Context[Any]) -> tuple[Screen, Facts]:
    """In lecture mode, which has small menus in place of tiles. It lacks the settings, so they are added."""
    state, fields = context.state, page.fields
    screen = page.draw(replace(context, state={**state, "lecture": True}))
    settings = [*(blocks.slider(fields[key], state) for key in sampling_keys(state)), truth.switch(state)[0]]
    settings += [blocks.entry(fields["seed"], state), blocks.toggle("test", "Test points", state["test"])]
    settings += weight.section(state)
    sentence: list[Block] = [block for block in screen.bottom if block["kind"] == "text"]
    hint = POINT_HINT if screen.notes else ""
    shown = replace(screen, side=[*settings, *screen.bottom], statement=[], present=[], bottom=sentence, hint=hint)
    if tells_errors:
        shown = error_sentence.retold(shown, context)
    return shown, FitNumbers(Fit.current(context))


_EMPTY = Screen({}, [])
NO_FIGURE = StepFigure(Page("", view_fields([], []), lambda context: _EMPTY), lambda context: (_EMPTY, {}))
