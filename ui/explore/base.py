"""The page that every Explore page starts from: the experiment's keys, and the ways to change them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from ...core.data.datasets import Line, typed
from ..editing import apply
from ..lessons import adding
from ..page import EXPERIMENT, Context, Page, WithNotice, view_fields
from ..protocol.events import Edit
from ..state.fields import Fault, Field, Flag, Number, by_key, require_distinct
from ..state.values import VIEW_KEYS, updated
from ..view.screen import Screen
from . import EXPLORE_PAGES, help, keys, saving, sliders, typing_table
from .data_dialog import DataDialog
from .experiment import Experiment
from .fit import POINTS
from .keys import E

USUAL_CAPS = {"classification": 1.5, "regression": 0.5}


def replacing_points(before: E, after: E) -> E | WithNotice[E]:
    """`after`, with a word if it has lost the visitor's edits."""
    if before["points"] is None or not len(before["points"]):
        return after
    return WithNotice(after, "New points have replaced the ones that you edited. Undo brings yours back.")


def _resample(key: str, state: E, text: str) -> E | WithNotice[E]:
    change = {key: keys.FIELDS[key].read(text)}
    if updated(state, **change) == state:
        return state
    return replacing_points(state, keys.with_data(state, **change, points=None))


def _next_seed(state: E) -> E | WithNotice[E]:
    return _resample("seed", state, str((state["seed"] + 1) % 2**32))


def switch_cap(state: E, text: str) -> E:
    is_on = Flag("capped", False).read(text)
    return updated(state, cap=(state["cap"] or USUAL_CAPS[keys.task_of(state)]) if is_on else None, start=0)


def _edit(state: E, edit: Edit) -> E:
    experiment = Experiment.of(state)
    if isinstance(experiment.plane, Line) and edit["type"] != "add" and edit["type"] != "spray":
        edit = edit.copy()
        edit["start"] = experiment.plane.marker_place(*edit["start"])
    if experiment.dataset.typed:
        spacing = typing_table.grid(state)
        points = apply(experiment.points, experiment.plane, edit, typed.MAX_ROWS, typed.LARGEST, spacing)
        return typing_table.with_points(state, points)
    points = apply(experiment.points, experiment.plane, edit)
    return updated(state, points=None if points == experiment.dataset.train else points)


def _clear(state: E) -> E:
    if state["data"] == keys.TYPED:
        return keys.with_data(state, rows=(), table_text="", labelled_text="")
    return updated(state, points=Experiment.of(state).points.take(slice(0)))


def _reset(state: E) -> E:
    return updated(state, points=None)


def _with_shared_parts(draw: Callable[[Context[E]], Screen], context: Context[E]) -> Screen:
    share = [] if context.state["lecture"] else [adding.BUTTON]
    return replace(draw(context), share=share, present=[help.KEYBOARD], below=[help.GLOSSARY])


def page(
    name: str,
    draw: Callable[[Context[E]], Screen],
    panels: Sequence[str],
    fields: Sequence[Field] = (),
    reconcile: Callable[[E], tuple[E, list[Fault]]] = keys.reconcile,
    other_losses: Callable[[E], Iterable[str]] = lambda state: (),
    controls: Sequence[str] = (),
) -> Page[E]:
    """`fields` are the page's own keys, and `controls` further names that can be hidden."""
    if name not in EXPLORE_PAGES:
        raise ValueError(f"Add {name!r} to EXPLORE_PAGES.")
    shared, own = keys.fields(other_losses), by_key(*fields)
    require_distinct(*shared, *(field.key for field in fields), *VIEW_KEYS, *controls)
    numbers = (key for key, field in shared.items() if isinstance(field, Number))
    hideable = ["data", "loss", "kernel", "bias", *numbers, *own, "test", "truth", "capped", *controls]
    made: Page[E] = Page(
        name,
        shared | own | view_fields(hideable, panels),
        partial(_with_shared_parts, draw),
        setters={
            **{key: partial(_resample, key) for key in keys.SAMPLE_KEYS},
            **sliders.SETTERS,
            "capped": switch_cap,
            "rows": typing_table.on_rows,
            "task": typing_table.on_task,
        },
        actions={"clear": _clear, "reset": _reset, "seed": _next_seed},
        editors={POINTS: _edit},
        dialog=DataDialog,
        reconcile=reconcile,
        store=EXPERIMENT,
        exports=saving.EXPERIMENT | saving.FIT,
    )
    return adding.addable(made)
