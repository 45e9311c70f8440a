"""Opens a step's figure at the link and options that the lesson gives, and names the line of any mistake in them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...core import InputError
from ..explore import EXPLORE_PAGES
from ..explore.experiment import LARGE, Experiment
from ..page import Context, Page, Route
from ..state import links
from ..state.fields import Choice, Field, Names, Private, defaults_of
from ..state.packing import PackedPoints
from ..state.values import VIEW_KEYS, State
from ..view.screen import Screen
from .drawing import Drawing, Facts
from .model import FigureLink, Mistake, Text, unknown, words
from .step_figure import StepFigure, draw_explore

DEFAULT_PANELS = {"lab": ("surface", "bounds")}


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


def read_change(figure: StepFigure, link: Text, start: State) -> dict[str, Any]:
    """What a link, such as a `:reveal:`, changes in a figure that already has the changes `start`."""
    before = {**figure.opening, **start}
    given = read_link(figure.page, link, before)
    if figure.is_explore:
        _require_small(given, link.line)
    return {key: value for key, value in given.items() if value != before[key]}


def _require_small(state: Any, line: int) -> None:
    size = len(Experiment.of(state).points)
    if size > LARGE:
        raise Mistake(line, f"a lesson's figure has at most {LARGE} points, and this has {size:,}")


def _require_same_page(figure: FigureLink) -> None:
    path = figure.link.text.partition("?")[0].rstrip("/").rpartition("/")[2]
    if path in EXPLORE_PAGES and path != figure.page:
        raise Mistake(figure.link.line, f"this is a link to /{path}, so start the block with {{{path}}}")


def _listed(option: Text | None, what: str, valid: Iterable[str]) -> list[str] | None:
    if option is None:
        return None
    known = [name for name in valid if name]
    for name in words(option.text):
        if name not in known:
            raise Mistake(option.line, unknown(name, what, known))
    return list(dict.fromkeys(words(option.text)))


def open_figure(
    figure: FigureLink, routes: Mapping[str, Route], drawings: Mapping[str, Drawing], seed: int | None = None
) -> StepFigure:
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
        _require_same_page(figure)
        tells_errors = bool(_listed(options.get("sentence"), "what the sentence can give", ["errors"]))
        draw = partial(draw_explore, page, tells_errors)
    values = read_link(page, link, defaults_of(page.fields))
    zoom, hide = page.fields["zoom"], page.fields["hide"]
    assert isinstance(zoom, Choice) and isinstance(hide, Names)
    panels = _listed(options.get("panels"), "a panel of this figure", zoom.options)
    controls = _listed(options.get("controls"), "a control of this figure", [*hide.options, *page.actions])
    if figure.page != "figure":
        _require_small(values, link.line)
        if "vary" in options and not (page.fields["seed"].in_link(values) and values["points"] is None):
            raise Mistake(options["vary"].line, "these points are fixed, so a seed cannot vary them")
        values |= {} if seed is None else {"seed": seed}
        panels, controls = panels or list(DEFAULT_PANELS.get(figure.page, ())), controls or []
    fields = {key: _opening_at(field, values, figure.page != "figure") for key, field in page.fields.items()}
    return StepFigure(replace(page, fields=fields), draw, panels, controls)


@dataclass(frozen=True)
class _GivenPoints(PackedPoints):
    """Where the lesson gives edited points, going back to the dataset's own is a change too."""

    def read(self, text: str) -> Any:
        return super().read(text) if text else None

    def write(self, value: Any) -> str:
        return "" if value is None else super().write(value)


def _opening_at(field: Field, values: State, explore: bool) -> Field:
    """A lesson's link holds only what the student has changed."""
    if field.key not in values or isinstance(field, Private):
        return field
    if explore and isinstance(field, PackedPoints) and values[field.key] is not None:
        return _GivenPoints(field.key, values[field.key])
    return replace(field, default=values[field.key], applies=None if explore else field.applies)
