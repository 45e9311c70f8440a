"""The dialog that brings in a user's table, or an experiment file. Nothing changes until its last button."""

import base64
import binascii
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from ...core import InputError
from ...core.data import tables
from ...core.data.datasets import Dataset, from_table
from ...core.data.tables.grid import listed, shown
from ...core.explain.text import count
from ...core.model.losses.base import TASKS, Task
from ..cache import Cache
from ..host import Host
from ..page import Navigation
from ..protocol.blocks import Block
from ..state.fields import Number, encodable
from ..view import blocks
from . import experiment_file
from .keys import UPLOAD, ExperimentState, loss_for_task

PREVIEW_ROWS, PREVIEW_COLUMNS, LISTED_ROWS = 100, 30, 2000
LABEL_LISTS = 4  # the column names, then the labels of three columns
SMALL = 50_000  # bytes; reading more is long work
HELD_OUT = Number("held-out", 25, 0, 50, 5, "Held out for testing (%)", whole=True)
ABOUT = (
    f"{tables.LIMITS} At most {from_table.MAX_POINTS:,} points are fitted; above that, a seeded sample is. "
    "Your data is kept in this browser tab, shown to no one else, and never put in a link."
)
ONE_INPUT = "None: one input only"
#: A choice is forgotten when one that it depends on changes.
DEPENDENTS = {
    "sheet": ("task", "first", "second", "target", "positive", "negative", "held-out", "standardise"),
    "encoding": (),
    "task": ("first", "second", "target", "positive", "negative"),
    "first": (),
    "second": (),
    "target": ("positive", "negative"),
    "positive": ("negative",),
    "negative": (),
    "held-out": (),
    "standardise": (),
}
Value = TypeVar("Value")


class DataDialog:
    """A file and the choices made about it. After each change, `blocks` is the form that shows them."""

    def __init__(self, host: Host) -> None:
        self._host, self._name, self._data = host, "", b""
        self._choices: dict[str, str] = {}
        self._sheets: list[str] = []
        self._cache = Cache()
        self._result: Dataset | Navigation | None = None
        self.blocks = [blocks.text(ABOUT, "small")]

    def read(self, name: str, content: str) -> None:
        try:
            self._data = base64.b64decode(content, validate=True)
        except (binascii.Error, ValueError):
            return
        self._name = encodable(name[:200])
        self._choices, self._cache = {}, Cache()
        self._sheets = tables.sheet_names(self._data)
        self._update()

    def choose(self, name: str, value: str) -> None:
        if name in DEPENDENTS and self._name:
            self._choices = {key: text for key, text in self._choices.items() if key not in DEPENDENTS[name]}
            self._choices[name] = value[:40]
            self._update()

    def navigation(self, page: str, state: ExperimentState) -> Navigation:
        """Where the last button leads."""
        if self._result is None:
            raise InputError("There is no data to use yet")
        if isinstance(self._result, Navigation):
            return self._result
        values = {"data": UPLOAD, "upload": self._result, "points": None}
        values |= loss_for_task(self._result.train.task, state)
        return Navigation(page, carry=True, values=values)

    def _update(self) -> None:
        self._result, self.blocks = None, []
        try:
            if experiment_file.is_one(self._data):
                self._offer_experiment()
            else:
                self._offer_table()
        except InputError as error:
            self.blocks.append(blocks.plain(str(error), "problem"))

    def _offer_experiment(self) -> None:
        self._result = experiment_file.read(self._data)
        self.blocks += [blocks.plain(f"{self._name} is a saved experiment."), _use("Open this experiment")]

    def _offer_table(self) -> None:
        table = self._read_table()
        names = table.names[:PREVIEW_COLUMNS]
        rows = zip(table.rows.tolist(), table.head(PREVIEW_ROWS, PREVIEW_COLUMNS), strict=False)
        size = f"{self._name}: {count(len(table), 'row')}, {count(len(table.names), 'column')}."
        self.blocks += [
            blocks.table(["Row", *names], ([str(row), *cells] for row, cells in rows), label="Preview"),
            blocks.plain(" ".join([size, *table.notes]), "small"),
        ]
        chosen = self._selection(table)
        self._result = from_table.build(table, chosen, self._name)
        self.blocks += [*_report(self._result), *_remarks(table, chosen), _use("Use this data")]

    def _read_table(self) -> tables.Table:
        """Reading can take seconds, so the last table is kept."""
        sheet = encoding = None
        self.blocks.append(blocks.group())
        if len(self._sheets) > 1:
            sheet = self._pick("sheet", "Sheet", self._sheets, self._sheets, self._sheets[0])
        has_encoding = not self._sheets and not self._data.isascii()
        if has_encoding:
            labels = ["Best guess", *tables.ENCODINGS.values()]
            encoding = self._pick("encoding", "If the letters look wrong, read as", [None, *tables.ENCODINGS], labels)
        table = self._cache.get("table", (sheet, encoding), lambda: self._parse(sheet, encoding))
        if has_encoding:
            self.blocks.append(blocks.plain(self._cache.get("labels", table, lambda: _labels(table))))
        return table

    def _parse(self, sheet: str | None, encoding: str | None) -> tables.Table:
        if len(self._data) > SMALL:
            return self._host.run_long(tables.parse, self._data, sheet, encoding)
        return tables.parse(self._data, sheet, encoding)

    def _guess(self, table: tables.Table, task: Task | None = None) -> from_table.Selection:
        """A guess looks at every cell, so it is kept too."""
        return self._cache.get(("guess", task), table, lambda: from_table.guess(table, task))

    def _selection(self, table: tables.Table) -> from_table.Selection:
        def column(name: str, label: str, usual: str) -> str:
            return self._pick(name, label, table.names, table.names, usual)

        self.blocks.append(blocks.group(style="form"))
        chosen = self._guess(table)
        task = self._pick("task", "Task", TASKS, [task.capitalize() for task in TASKS], chosen.task)
        if task != chosen.task:
            chosen = self._guess(table, task)
        if task == "classification":
            inputs = [column("first", "First input", chosen.inputs[0])]
            usual = chosen.inputs[1] if len(chosen.inputs) > 1 else None
            second = self._pick("second", "Second input", [*table.names, None], [*table.names, ONE_INPUT], usual)
            inputs += [] if second is None else [second]
        else:
            inputs = [column("first", "Input", chosen.inputs[0])]
        chosen = replace(chosen, inputs=tuple(inputs), target=column("target", "Target", chosen.target))
        if task == "classification":
            chosen = self._classes(from_table.classes(table, chosen.target), chosen)
        return self._preparation(chosen)

    def _classes(self, names: list[str], chosen: from_table.Selection) -> from_table.Selection:
        if len(names) < 2:
            return chosen
        positive = self._pick("positive", "Class +1", names, names, names[0])
        others: list[str | None] = [name for name in names if name != positive]
        if len(others) > 1:
            others.append(None)
        labels = ["All the rest" if name is None else name for name in others]
        negative = self._pick("negative", "Class −1", others, labels, others[0])
        return replace(chosen, positive=positive, negative=negative)

    def _preparation(self, chosen: from_table.Selection) -> from_table.Selection:
        try:
            share = HELD_OUT.read(self._choices.get("held-out", ""))
        except InputError:
            share = round(100 * chosen.held_out)
        standardise = self._choices.get("standardise", str(int(chosen.standardise))) == "1"
        label = "Standardise: fit on (value − mean) / standard deviation. The axes keep your units"
        self.blocks.append(
            blocks.group(blocks.slider(HELD_OUT, {"held-out": share}), blocks.toggle("standardise", label, standardise))
        )
        return replace(chosen, held_out=share / 100, standardise=standardise)

    def _pick(
        self, name: str, label: str, values: Sequence[Value], labels: Sequence[str], usual: Value | None = None
    ) -> Value:
        """Add a menu to the last row of the form, and give what is chosen in it. Options go by their place."""
        places = {str(k): value for k, value in enumerate(values)}
        place = self._choices.get(name, "")
        if place not in places:
            place = next(k for k, value in places.items() if value == usual)
        row = self.blocks[-1]
        assert row["kind"] == "group"
        row["children"].append(blocks.select(name, label, map(blocks.option, places, labels), place))
        return places[place]


def _use(label: str) -> Block:
    return blocks.sends("", label, {"type": "use-data"}, style="primary")


def _labels(table: tables.Table) -> str:
    """The words that a wrong encoding would garble, which the preview's corner of the table may not reach."""
    found = {"Column names": table.names}
    for name, values in table.columns.items():
        words = [word for word in dict.fromkeys(values) if word] if values.dtype == object else []
        if not all(map(str.isascii, words)):
            found[f"Labels in {shown(name)}"] = words
    return " ".join(
        f"{what}: {listed([shown(word) for word in sorted(words, key=str.isascii)])}."
        for what, words in islice(found.items(), LABEL_LISTS)
    )


def _remarks(table: tables.Table, chosen: from_table.Selection) -> list[Block]:
    """What else was done to the rows, which the count of points alone would leave a puzzle."""
    remarks = []
    if any(name in table.salvaged for name in (*chosen.inputs, chosen.target)):
        remarks.append("A chosen column has words among its numbers. Its numbers are used, and those rows are not.")
    if chosen.negative is not None and len(from_table.classes(table, chosen.target)) > 2:
        remarks.append("Rows of the other classes are not used. To use them, choose “All the rest” for class −1.")
    return [blocks.plain(remark, "small") for remark in remarks]


def _report(dataset: Dataset) -> list[Block]:
    assert dataset.origin
    gaps, available = dataset.origin.gaps, dataset.origin.available
    sample = f", a seeded sample of {available:,}" if available > len(dataset.train) else ""
    scaled = "standardised" if dataset.standardised else "as they are"
    told = f"{count(len(dataset.train), 'point')} to fit{sample}, and {len(dataset.test):,} held out"
    report = [blocks.text(f"**{told}.** The values are fitted {scaled}.")]
    if gaps:
        rows = ", ".join(map(str, gaps[:LISTED_ROWS])) + (", …" if len(gaps) > LISTED_ROWS else "")
        label = f"{count(len(gaps), 'row')} left out, where a chosen column has a gap or is not a finite number"
        report.append(blocks.popover(label, blocks.text(f"Rows {rows}", "small"), icon="next", style="foldout"))
    return report
