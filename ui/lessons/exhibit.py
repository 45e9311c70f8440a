"""A step's figure, ready to draw: an Explore page or a drawing, opened at the lesson's link and cut down."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from representer.core import InputError

from ..explore.fit import Fit
from ..page import Context, Page, Route, view_fields
from ..protocol.blocks import Block
from ..state import links
from ..state.fields import Choice, Field, Names, Private
from ..state.values import State
from ..view.screen import Screen
from .drawing import Drawing, Facts
from .expressions import Numbers
from .model import FigureLink, Mistake, Text, unknown, words
from .numbers import FitNumbers

VIEW_KEYS = ("lecture", "zoom", "hide")
#: In `:controls:`, the tools that edit the points.
TOOLS = "tools"
DEFAULT_PANELS = {"lab": ("surface", "bounds")}


class Shown(NamedTuple):
    screen: Screen
    facts: Facts
    #: The facts, and behind them the values of the controls.
    numbers: Numbers


@dataclass(frozen=True, eq=False)
class Exhibit:
    #: Its fields have the link's values as their defaults.
    page: Page[Any]
    draw: Callable[[Context[Any]], tuple[Screen, Facts]]
    #: None for all that the page shows.
    panels: Sequence[str] | None = None
    controls: Sequence[str] | None = None

    @property
    def opening(self) -> dict[str, Any]:
        return {key: field.default for key, field in self.page.fields.items()}

    @property
    def resettable(self) -> dict[str, Any]:
        """What starting again brings back."""
        return {key: value for key, value in self.opening.items() if key not in (*VIEW_KEYS, *self.page.borrows)}

    @cached_property
    def first(self) -> Shown:
        return self.at({})

    def at(self, changes: State) -> Shown:
        """With any long work done at once."""
        state = self.page.reconcile({**self.opening, **changes})[0]
        return self.show(Context(state, state))

    def show(self, context: Context[Any]) -> Shown:
        screen, facts = self.draw(context)
        plain = {
            k: v for k, v in context.state.items() if isinstance(v, str | int | float | tuple) and k not in VIEW_KEYS
        }
        named = facts if isinstance(facts, FitNumbers) else {k: v for k, v in facts.items() if isinstance(k, str)}
        return Shown(self._cut(screen), facts, ChainMap(named, plain))  # type: ignore[arg-type]

    def changes(self, query: Text) -> dict[str, Any]:
        """What a question's `:reveal:` sets."""
        given = read_link(self.page, query, self.opening)
        return {key: value for key, value in given.items() if value != self.opening[key]}

    def _cut(self, screen: Screen) -> Screen:
        cells = {name: screen.cells[name] for name in self.panels or () if name in screen.cells}
        if cells:
            names = list(cells)
            names += names[-1:] if len(names) > 3 and len(names) % 2 else []
            half = len(names) if len(names) <= 3 else len(names) // 2
            areas = [" ".join(row) for row in (names[:half], names[half:]) if row]
            screen = replace(screen, cells=cells, areas=areas, columns=(), rows=())
        if self.controls is None:
            return screen
        offered = _by_name([*screen.top, *screen.side, *screen.buttons, *screen.bottom])
        top = [offered[name] for name in self.controls if name in offered]
        if TOOLS not in self.controls:
            kept = {n: replace(c, toolbar=None) if _edits_points(c.toolbar) else c for n, c in screen.cells.items()}
            screen = replace(screen, cells=kept)
        return replace(screen, top=top)


def _edits_points(toolbar: Any) -> bool:
    return bool(toolbar) and toolbar["target"] == "edit"


def _walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if block["kind"] == "group":
            yield from _walk(block["children"])


def _by_name(blocks: Iterable[Block]) -> dict[str, Block]:
    """The first control of each name. A section of the side gives its controls, not itself."""
    found: dict[str, Block] = {}
    for block in _walk(blocks):
        name = block.get("name")
        if isinstance(name, str) and name and not (block["kind"] == "group" and block["style"] == "section"):
            found.setdefault(name, block)
    return found


def query_of(link: str) -> str:
    """A whole address may be pasted in place of its query."""
    return link.partition("?")[2] if "?" in link or "://" in link else link


def read_link(page: Page[Any], link: Text, start: State) -> dict[str, Any]:
    """The state that a link gives, laid over `start`."""
    query, faults = links.parse(query_of(link.text))
    given = {}
    for key, text in query.items():
        if key in page.fields:
            given[key] = _read(page.fields[key], text, link.line)
        elif key != "v":
            raise Mistake(link.line, unknown(key, "a key of this figure", page.fields))
    state, conflicts = page.reconcile({**start, **given})
    if faults or conflicts:
        raise Mistake(link.line, str([*faults, *conflicts][0]))
    return {key: value for key, value in state.items() if key not in VIEW_KEYS}


def _read(field: Field, text: str, line: int) -> Any:
    if isinstance(field, Choice) and text not in field.options:
        raise Mistake(line, unknown(text, f"a value of {field.key}", field.options))
    try:
        return field.read(text)
    except InputError as error:
        raise Mistake(line, f"{field.key}: {error}") from None


def _draw_explore(page: Page[Any], context: Context[Any]) -> tuple[Screen, Facts]:
    screen = page.draw(context)
    # The pickers are too wide for a row. Lecture mode has menus for them.
    menus = page.draw(replace(context, state={**context.state, "lecture": True})).top
    sentence = [block for block in screen.bottom if block["kind"] == "text"]
    hint = "Point at a marker to see why its α is what it is." if screen.notes else ""
    side = [*screen.side, *screen.bottom]
    return replace(screen, top=menus, side=side, bottom=sentence, hint=hint), FitNumbers(Fit.current(context))


def _listed(option: Text | None, what: str, valid: Iterable[str]) -> list[str] | None:
    if option is None:
        return None
    known = [name for name in valid if name]
    for name in words(option.text):
        if name not in known:
            raise Mistake(option.line, unknown(name, what, known))
    return list(dict.fromkeys(words(option.text)))


def _no_figure(context: Context[Any]) -> tuple[Screen, Facts]:
    return Screen({}, []), {}


NO_FIGURE = Exhibit(Page("", view_fields([], []), lambda context: _no_figure(context)[0]), _no_figure)


def open_figure(figure: FigureLink, routes: Mapping[str, Route], drawings: Mapping[str, Drawing]) -> Exhibit:
    link, options = figure.link, figure.options
    if figure.page == "figure":
        name, _, query = link.text.partition("?")
        if not drawings:
            raise Mistake(link.line, "only the app's own lessons have a figures.py, so use {lab} and a link")
        if name not in drawings:
            raise Mistake(link.line, unknown(name, "a figure of figures.py", drawings))
        page, link = drawings[name].page(), Text(query, link.line)
        draw: Callable[[Context[Any]], tuple[Screen, Facts]] = drawings[name].show
    else:
        page = routes[figure.page].load({})
        draw = partial(_draw_explore, page)
    values = read_link(page, link, {key: field.default for key, field in page.fields.items()})
    zoom, hide = page.fields["zoom"], page.fields["hide"]
    assert isinstance(zoom, Choice) and isinstance(hide, Names)
    panels = _listed(options.get("panels"), "a panel of this figure", zoom.options)
    controls = _listed(options.get("controls"), "a control of this figure", [*hide.options, *page.actions])
    if figure.page != "figure":
        panels, controls = panels or list(DEFAULT_PANELS.get(figure.page, ())), controls or []
    fields = {key: _opening_at(field, values, figure.page != "figure") for key, field in page.fields.items()}
    return Exhibit(replace(page, fields=fields), draw, panels, controls)


def _opening_at(field: Field, values: State, explore: bool) -> Field:
    """A lesson's link holds only what the student has changed."""
    if field.key not in values or isinstance(field, Private):
        return field
    return replace(field, default=values[field.key], applies=None if explore else field.applies)
