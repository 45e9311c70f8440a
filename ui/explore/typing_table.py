"""The table in which points are typed, and the controls beside it.

The points are the key `rows`, which edits on the plot change too. The table shows them as they were typed, with the
rows that could not be used still among them.
"""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest
from typing import cast

from ...core.data.datasets import Points, typed
from ...core.data.datasets.typed import Kind
from ...core.explain.text import number
from ..page import WithNotice
from ..protocol.blocks import Block
from ..state.fields import Choice, write_number
from ..state.values import updated
from ..view import blocks
from . import keys, typed_rows
from .keys import E, ExperimentState
from .typed_rows import Cells, Reading, Table, is_filled

#: Each kind's name beside the table, and what it means.
KINDS: dict[Kind, tuple[str, str]] = {
    "classification": ("Classes", "Two inputs and a label"),
    "line": ("Classes on a line", "One input and a label"),
    "regression": ("Regression", "One input, and a number to predict"),
}
KIND = Choice("task", "classification", KINDS)
#: Which of x₁, x₂ and the label a kind of two columns hides, and what a new row has there.
HIDDEN: dict[Kind, tuple[int, str]] = {"line": (1, "0"), "regression": (2, "1")}


def _split(text: str) -> Table:
    """The table sends a line a row, with tabs between the cells."""
    return [tuple(line.split("\t")) for line in text.split("\n")] if text else []


def _joined(table: Table) -> str:
    return "\n".join("\t".join(cells) for cells in table)


def _cells(row: tuple[float, ...], kind: Kind, negative: float = -1) -> Cells:
    is_negative = kind != "regression" and row[-1] == -1
    return tuple(map(write_number, (*row[:-1], negative) if is_negative else row))


def _aligned(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int | None, int | None]]:
    """Each row's index before and after some edits, in order. It has None where it was added or removed."""
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        yield from zip_longest(range(old_start, old_end), range(new_start, new_end))


@lru_cache(maxsize=32)
def _edited(text: str, rows: typed.Rows, kind: Kind) -> Reading:
    """The typed `text`, brought up to date with `rows`."""
    was = typed_rows.read(_split(text), kind)
    places, table, points, left_out = list(was.points), list[Cells](), {}, {}
    unused = [place for place in range(len(was.table)) if place not in was.points]

    def keep_unused(until: int) -> None:
        while unused and unused[0] < until:
            place = unused.pop(0)
            if place in was.left_out:
                left_out[len(table)] = was.left_out[place]
            table.append(was.table[place])

    for old, new in _aligned(list(was.points.values()), rows):
        if old is not None:
            keep_unused(places[old])
        if new is not None:
            points[len(table)] = rows[new]
            if old is not None and was.points[places[old]] == rows[new]:
                table.append(was.table[places[old]])
            else:
                table.append(_cells(rows[new], kind, was.negative))
    keep_unused(len(was.table))
    return was._replace(table=table, kind=kind, points=points, left_out=left_out)


def _shown(state: ExperimentState) -> Reading:
    return _edited(state["table_text"], state["rows"], keys.typed_kind(state))


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _narrowed(whole: Table, kind: Kind) -> Table:
    """Rows of all three columns, less the one that this kind hides."""
    if kind not in HIDDEN:
        return whole
    column = HIDDEN[kind][0]
    return [cells[:column] + cells[column + 1 :] for cells in whole]


def _widened(table: Table, kind: Kind, earlier: Table) -> Table:
    """Each row with all three columns. The hidden one is as it was in `earlier`, unless the row is new."""
    if kind not in HIDDEN:
        return table
    column, usual = HIDDEN[kind]
    pairs = _aligned(_narrowed(earlier, kind), table)
    known = {new: earlier[old][column : column + 1] for old, new in pairs if old is not None}
    return [
        (*cells[:column], *(known.get(k) or [usual]), *cells[column:]) if is_filled(cells) else cells
        for k, cells in enumerate(table)
    ]


def _hidden_following(state: E) -> E:
    """A hidden column follows each edit as it is made. After several, the rows could not be told apart."""
    kind = keys.typed_kind(state)
    whole = _split(state["labelled_text"]) if kind in HIDDEN else []
    return updated(state, labelled_text=_joined(_widened(_shown(state).table, kind, whole)) if whole else "")


def _with_table(state: E, table: Table, chosen: Kind) -> E | WithNotice[E]:
    reading = typed_rows.read(table, chosen)
    rows, kind = tuple(reading.points.values()), reading.kind if reading.points else chosen
    text = "" if table == [_cells(row, kind) for row in rows] else _joined(table)
    task = "regression" if kind == "regression" else "classification"
    state = _hidden_following(keys.with_data(state, rows=rows, task=task, one_input=kind == "line", table_text=text))
    if not reading.left_out:
        return state
    return WithNotice(state, f"{_sentence(typed_rows.faults(reading.left_out))} The other rows are kept.", refused=True)


def with_points(state: E, points: Points) -> E:
    """After an edit on the plot."""
    state = updated(state, rows=typed.rows_of(points, keys.typed_kind(state)), task=points.task)
    return _hidden_following(updated(state, table_text=state["table_text"] and _joined(_shown(state).table)))


def on_rows(state: E, text: str) -> E | WithNotice[E]:
    return _with_table(state, _split(text), keys.typed_kind(state))


def on_task(state: E, text: str) -> E | WithNotice[E]:
    """A column that the new kind has no use for is put aside, and comes back with a kind that has."""
    kind, was = cast(Kind, KIND.read(text)), keys.typed_kind(state)
    if state["data"] != keys.TYPED or kind == was:
        return state
    table, earlier = _shown(state).table, _split(state["labelled_text"])
    labels_to_targets = (was, kind) == ("line", "regression") and not earlier
    targets_to_labels = (was, kind) == ("regression", "line") and typed_rows.ends_in_labels(table)
    if labels_to_targets or targets_to_labels:
        return _with_table(updated(state, labelled_text=""), table, kind)
    whole = _widened(table, was, earlier)
    return _with_table(updated(state, labelled_text=_joined(whole)), _narrowed(whole, kind), kind)


def grid(state: ExperimentState) -> float | None:
    """The spacing that edits snap to, if any."""
    return float(state["snap"]) if state["data"] == keys.TYPED and state["snap"] else None


def _remarks(shown: Reading) -> Iterator[str]:
    """How the table was read, where that is not plain to see."""
    rows = list(shown.points.values())
    if shown.left_out:
        yield _sentence(typed_rows.faults(shown.left_out))
    if shown.negative != -1:
        yield f"Label 1 is class +1, and label {number(shown.negative)} is class −1."
    if shown.kind == "regression" and typed_rows.ends_in_labels(shown.table):
        yield f"y looks like labels, but is fitted as a number. To classify, choose “{KINDS['line'][0]}”."
    if shown.was_numbered:
        yield "Your first column only numbered the rows, so it is not fitted."
    elif len(rows) > 2 and len(rows[0]) == 3 and rows[0][0] == 1 and typed_rows.counts_up([row[0] for row in rows]):
        yield "The column 1, 2, 3, … is fitted as x₁. If it only numbers the rows, leave it out."


def section(state: ExperimentState) -> list[Block]:
    shown = _shown(state)
    head, cells = list(typed.COLUMNS[shown.kind]), [list(row) for row in shown.table]
    kinds = [blocks.option(kind, *words) for kind, words in KINDS.items()]
    spacings = [blocks.option(spacing, spacing or "off") for spacing in keys.SPACINGS]
    return [
        {"kind": "sheet", "name": "rows", "label": "Typed points", "head": head, "rows": cells},
        *(blocks.plain(remark, "small") for remark in _remarks(shown)),
        blocks.group(
            blocks.choice("task", "Task", kinds, shown.kind),
            blocks.select("snap", "Snap", spacings, state["snap"]),
            style="row spread",
        ),
    ]
