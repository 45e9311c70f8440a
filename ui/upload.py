"""The dialog that brings in a user's table, or an experiment file. Nothing changes until its last button."""

import hashlib
import html
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from representer.core import InputError, read_table
from representer.core.data.datasets import Dataset, own
from representer.core.data.tables import LIMITS, sheet_names
from representer.core.explain.text import count
from representer.core.model.losses import Task

from . import experiment_file, turns
from .experiment import UPLOAD, task_of
from .experiment_file import Opened
from .fields import State

if TYPE_CHECKING:
    from pandas import DataFrame

OPEN = "upload dialog is open"
PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 30
TASKS: tuple[Task, Task] = ("classification", "regression")


def _say(text: str, style: str = "note") -> None:
    """Escaped HTML, because Markdown would act on the names from a file."""
    st.html(f'<p class="upload-{style}" role="{"alert" if style == "problem" else "note"}">{html.escape(text)}</p>')


def _source() -> tuple[str, bytes] | None:
    if (
        st.radio("Source", ["Upload a file", "Paste cells"], horizontal=True, label_visibility="collapsed")
        == "Paste cells"
    ):
        text = st.text_area("Cells from a spreadsheet, with or without their names", height=110)
        st.button("Read these cells")  # leaving the box is what sends its text
        return ("Pasted cells", text.encode(errors="replace")) if text.strip() else None
    file = st.file_uploader("A table (CSV or other text, xlsx, ARFF, KEEL, LIBSVM), or an experiment file")
    return (file.name, file.getvalue()) if file else None


def _table(data: bytes) -> tuple[str, "DataFrame"]:
    """A key for this table's pickers, and the table. Reading can take seconds, so the last one is kept."""
    sheets = sheet_names(data)
    sheet = st.selectbox("Sheet", sheets) if len(sheets) > 1 else None
    key = hashlib.sha256(data + repr(sheet).encode()).hexdigest()[:16]
    if st.session_state.get("upload table", ("",))[0] != key:
        with turns.turn(key):
            read = partial(read_table, io.BytesIO(data), sheet)
            st.session_state["upload table"] = key, turns.elsewhere(read) if len(data) > 50_000 else read()
    return st.session_state["upload table"]


def _selection(table: "DataFrame", key: str) -> own.Selection:
    def choose(place: Any, label: str, options: list[Any], first: Any, scope: object, **more: Any) -> Any:
        return place.selectbox(
            label, options, options.index(first), key=f"{key} {label} {scope}".encode().hex(), **more
        )

    columns, places = list(table.columns), st.columns(4)
    task = choose(places[0], "Task", list(TASKS), own.guess(table).task, "", format_func=str.capitalize)
    first = own.guess(table, task)
    labels = ("First input", "Second input") if task == "classification" else ("Input",)
    inputs = tuple(choose(*row, task) for row in zip(places[1:], labels, [columns] * 2, first.inputs, strict=False))
    chosen = replace(
        first, inputs=inputs, target=choose(places[1 + len(inputs)], "Target", columns, first.target, task)
    )
    places = st.columns(4, vertical_alignment="bottom")
    share = places[2].slider("Held out for testing", 0, 50, 25, 5, "%d%%")
    standardise = places[3].checkbox(
        "Standardise", True, help="Fit on (value − mean) / standard deviation. The axes keep your units."
    )
    chosen = replace(chosen, held_out=share / 100, standardise=standardise)
    names = own.classes(table, chosen.target) if task == "classification" else []
    if len(names) > 1:
        positive = choose(places[0], "Class +1", names, names[0], chosen.target)
        others = [name for name in names if name != positive]
        # By position, since a label could itself read "All the rest".
        options = [*others, *["All the rest"] * (len(others) > 1)]
        k = choose(
            places[1],
            "Class −1",
            list(range(len(options))),
            0,
            (chosen.target, positive),
            format_func=options.__getitem__,
        )
        chosen = replace(chosen, positive=positive, negative=others[k] if k < len(others) else None)
    return chosen


def _report(dataset: Dataset) -> None:
    assert dataset.origin
    gaps, available = dataset.origin.gaps, dataset.origin.available
    sample = f", a seeded sample of {available:,}" if available > len(dataset.train) else ""
    _say(f"{count(len(dataset.train), 'point')} to fit{sample}, and {len(dataset.test):,} held out.")
    if gaps:
        with st.expander(f"{count(len(gaps), 'row')} left out for a gap or an infinite value"):
            st.container(height=100, border=False).text("Rows " + ", ".join(map(str, gaps)))


def _body(page: str, query: dict[str, str], state: State) -> Opened | None:
    source = _source()
    if source is None:
        _say(
            f"{LIMITS} At most {own.MAX_POINTS:,} points are fitted; above that, a seeded sample is. "
            "Your data is kept only for this visit, shown to no one else, and never put in a link."
        )
        return None
    name, data = source
    if experiment_file.is_one(data):
        opened = experiment_file.read(data)
        return opened if st.button("Open this experiment", type="primary") else None
    key, table = _table(data)
    st.dataframe(table.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS].rename_axis("Row"), height=150, row_height=24)
    _say(" ".join([f"{count(len(table), 'row')}, {count(len(table.columns), 'column')}.", *table.attrs["notes"]]))
    dataset = own.build(table, _selection(table, key), name)
    _report(dataset)
    if not st.button("Use this data", type="primary"):
        return None
    dropped = ("points", "challenge", *(("loss", "losses") if dataset.train.task != task_of(state) else ()))
    kept = {key: text for key, text in query.items() if key not in dropped}
    return Opened(page, kept | {"data": UPLOAD}, {"upload": dataset, "points": None})


def _close() -> None:
    st.session_state.pop(OPEN, None)
    st.session_state.pop("upload table", None)


@st.dialog("Your own data", width="large", on_dismiss=_close)
def dialog(page: str, query: dict[str, str], state: State, then: Callable[[Opened], None]) -> None:
    try:
        opened = _body(page, query, state)
    except InputError as error:
        _say(str(error), "problem")
        return
    if opened:
        _close()
        then(opened)
