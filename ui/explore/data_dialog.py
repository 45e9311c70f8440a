"""The dialog that brings in a user's table, or an experiment file. Nothing changes until its last button."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import cached_property
from typing import TypeVar

from ...core import InputError
from ...core.data import tables
from ...core.data.datasets import Dataset, from_table, own_test
from ...core.data.datasets.from_table import Selection
from ...core.data.tables.grid import shown
from ...core.model.losses.base import TASKS, Task
from ..cache import Cache
from ..host import Host, WorkLost
from ..page import Navigation
from ..protocol.blocks import Block
from ..state.fields import Number, encodable
from ..view import blocks
from ..view.buttons import file_button
from . import data_report, experiment_file
from .keys import UPLOAD, ExperimentState, loss_for_task

PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 30
SMALL = 50_000  # bytes; reading more is long work
HELD_OUT = Number("held-out", 25, 0, 50, 5, "Held out for testing (%)", whole=True)
ABOUT = (
    f"{tables.LIMITS} At most {from_table.MAX_POINTS:,} points are fitted; above that, a seeded sample is. "
    "Your data is kept in this browser tab, shown to no one else, and never put in a link."
)
ASK_FOR_TEST = "Choose a file with the same columns as this one. All the rows above are then fitted."
ENCODING_MENUS = {
    "encoding": "If the letters look wrong, read as",
    "test-encoding": "If its letters look wrong, read the test file as",
}
ONE_INPUT = "None: one input only"
#: A choice is forgotten when one that it depends on changes.
DEPENDENTS = {
    "sheet": ("task", "first", "second", "target", "positive", "negative", "test", "held-out", "standardise"),
    "encoding": (),
    "task": ("first", "second", "target", "positive", "negative"),
    "first": (),
    "second": (),
    "target": ("positive", "negative"),
    "positive": ("negative",),
    "negative": (),
    "test": (),
    "test-sheet": (),
    "test-encoding": (),
    "held-out": (),
    "standardise": (),
}
Value = TypeVar("Value")


class Source(Enum):
    """Where the test points come from, if not from another sheet."""

    SHARE = "A share of these rows"
    FILE = "A second file"


class _File:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = encodable(name[:200]), data

    @cached_property
    def sheets(self) -> list[str]:
        return tables.sheet_names(self.data)


class DataDialog:
    """A file and the choices made about it. After each change, `blocks` is the form that shows them."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._file: _File | None = None
        #: The file of the test set.
        self._second: _File | None = None
        self._choices: dict[str, str] = {}
        self._cache = Cache()
        self._result: Dataset | Navigation | None = None
        self.blocks = [blocks.text(ABOUT, "small")]

    def read(self, name: str, content: bytes) -> None:
        self._file, self._second, self._choices, self._cache = _File(name, content), None, {}, Cache()
        self._update(self._file)

    def read_another(self, name: str, content: bytes) -> None:
        if self._file:
            self._second = _File(name or "Test file", content)
            self._forget("test-sheet", "test-encoding")
            self._update(self._file)

    def _forget(self, *names: str) -> None:
        self._choices = {name: text for name, text in self._choices.items() if name not in names}

    def choose(self, name: str, value: str) -> None:
        if name in DEPENDENTS and self._file:
            self._forget(*DEPENDENTS[name])
            self._choices[name] = value[:40]
            self._update(self._file)

    def navigation(self, page: str, state: ExperimentState) -> Navigation:
        """Where the last button leads."""
        if self._result is None:
            raise InputError("There is no data to use yet")
        if isinstance(self._result, Navigation):
            return self._result
        values = {"data": UPLOAD, "upload": self._result, "points": None}
        values |= loss_for_task(self._result.train.task, state)
        return Navigation(page, carry=True, values=values)

    def _update(self, file: _File) -> None:
        self._result, self.blocks = None, []
        try:
            if experiment_file.is_one(file.data):
                self._offer_experiment(file)
            else:
                self._offer_table(file)
        except (InputError, WorkLost) as error:  # a notice would be hidden behind the dialog
            self.blocks.append(blocks.plain(str(error), "problem"))

    def _offer_experiment(self, file: _File) -> None:
        self._result = experiment_file.read(file.data)
        self.blocks += [blocks.plain(f"{file.name} is a saved experiment."), _use("Open this experiment")]

    def _offer_table(self, file: _File) -> None:
        self.blocks.append(blocks.group())
        sheet = self._sheet(file, "sheet", "Sheet", file.sheets)
        table = self._read_table(file, sheet, "encoding")
        names = table.names[:PREVIEW_COLUMNS]
        rows = zip(table.rows.tolist(), table.head(PREVIEW_ROWS, PREVIEW_COLUMNS), strict=False)
        self.blocks += [
            blocks.table(["Row", *names], ([str(row), *cells] for row, cells in rows), label="Preview"),
            data_report.size(file.name, table),
        ]
        chosen = self._selection(table)
        source = self._test_source(file, sheet, table, chosen)
        chosen = self._preparation(chosen, source)
        if source is Source.SHARE:
            self._result = from_table.build(table, chosen, file.name)
            report = data_report.of_split(self._result)
        elif test := self._test_table(file, source):
            matched = own_test.build(table, test[1], chosen, file.name, test[0])
            self._result, report = matched.dataset, data_report.of_own_test(matched)
        else:
            return
        self.blocks += [*report, *data_report.remarks(table, chosen), _use("Use this data")]

    def _sheet(self, file: _File, name: str, label: str, likeliest: Sequence[str]) -> str | None:
        return self._pick(name, label, file.sheets, file.sheets, likeliest[0]) if len(file.sheets) > 1 else None

    def _read_table(self, file: _File, sheet: str | None, menu: str) -> tables.Table:
        """`menu` names the choice of its encoding."""
        if file.sheets or file.data.isascii():
            return self._parse(file, sheet, None, menu)
        labels = ["Best guess", *tables.ENCODINGS.values()]
        table = self._parse(
            file, sheet, self._pick(menu, ENCODING_MENUS[menu], [None, *tables.ENCODINGS], labels), menu
        )
        self.blocks.append(blocks.plain(self._cache.get(("words", menu), table, lambda: data_report.words(table))))
        return table

    def _parse(self, file: _File, sheet: str | None, encoding: str | None, slot: str) -> tables.Table:
        """Reading can take seconds, so the last table of each `slot` is kept."""
        run = (self._host if len(file.data) > SMALL else Host()).run_long
        return self._cache.get(slot, (file, sheet, encoding), lambda: run(tables.parse, file.data, sheet, encoding))

    def _test_source(self, file: _File, sheet: str | None, table: tables.Table, chosen: Selection) -> Source | str:
        """A `Source`, or another sheet. One that is called a test set is offered by itself, if it can be used."""

        def can_be_used(other: str) -> bool:
            try:
                own_test.build(table, self._parse(file, other, None, "test sheet"), chosen, "", "")
            except InputError:
                return False
            return True

        others = [other for other in file.sheets if other != sheet and sheet is not None]
        likely = own_test.likely_sheets(others)[:1] if "test" not in self._choices else []
        usual = likely[0] if likely and can_be_used(likely[0]) else Source.SHARE
        sources: list[Source | str] = [Source.SHARE, *others, Source.FILE]
        labels = [source.value if isinstance(source, Source) else shown(source) for source in sources]
        self.blocks.append(blocks.group())
        return self._pick("test", "Test on", sources, labels, usual)

    def _test_table(self, file: _File, source: Source | str) -> tuple[str, tables.Table] | None:
        """With its name. None until a second file is chosen."""
        second = self._second
        try:
            if isinstance(source, str):
                name, table = source, self._parse(file, source, None, "test sheet")
            elif second is None:
                self.blocks.append(blocks.text(ASK_FOR_TEST, "small"))
                return None
            elif len(file.data) + len(second.data) > tables.MAX_BYTES:
                raise InputError(f"The two files together are larger than {tables.MAX_BYTES >> 20} MB.")
            elif experiment_file.is_one(second.data):
                raise InputError("It is JSON, such as an experiment file, and not a table.")
            else:
                self.blocks.append(blocks.group())
                likeliest = [*own_test.likely_sheets(second.sheets), *second.sheets]
                sheet = self._sheet(second, "test-sheet", "Test file's sheet", likeliest)
                name, table = second.name, self._read_table(second, sheet, "test-encoding")
        except InputError as error:
            raise InputError(f"The test set could not be read. {error}") from None
        self.blocks.append(data_report.size(name, table))
        return name, table

    def _guess(self, table: tables.Table, task: Task | None = None) -> Selection:
        """A guess looks at every cell, so it is kept too."""
        return self._cache.get(("guess", task), table, lambda: from_table.guess(table, task))

    def _selection(self, table: tables.Table) -> Selection:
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
        return chosen

    def _classes(self, names: list[str], chosen: Selection) -> Selection:
        if len(names) < 2:
            return chosen
        positive = self._pick("positive", "Class +1", names, names, names[0])
        others: list[str | None] = [name for name in names if name != positive]
        if len(others) > 1:
            others.append(None)
        labels = ["All the rest" if name is None else name for name in others]
        negative = self._pick("negative", "Class −1", others, labels, others[0])
        return replace(chosen, positive=positive, negative=negative)

    def _preparation(self, chosen: Selection, source: Source | str) -> Selection:
        """Its first control goes beside the menu of the test set's source."""
        try:
            share = HELD_OUT.read(self._choices.get("held-out", ""))
        except InputError:
            share = round(100 * chosen.held_out)
        standardise = self._choices.get("standardise", str(int(chosen.standardise))) == "1"
        label = "Standardise: fit on (value − mean) / standard deviation. The axes keep your units"
        if source is Source.SHARE:
            self._add_to_row(blocks.slider(HELD_OUT, {"held-out": share}))
        if source is Source.FILE and self._file:
            # Both files are sent again in one message after a lost connection, so they share one limit.
            room = max(tables.MAX_BYTES - len(self._file.data), 0)
            self._add_to_row(file_button("test-file", "Choose the test file", "", room))
        self.blocks.append(blocks.group(blocks.toggle("standardise", label, standardise)))
        return replace(chosen, held_out=share / 100, standardise=standardise)

    def _pick(
        self, name: str, label: str, values: Sequence[Value], labels: Sequence[str], usual: Value | None = None
    ) -> Value:
        """Add a menu to the last row of the form, and give what is chosen in it. Options go by their place."""
        places = {str(k): value for k, value in enumerate(values)}
        place = self._choices.get(name, "")
        if place not in places:
            place = next(k for k, value in places.items() if value == usual)
        self._add_to_row(blocks.select(name, label, map(blocks.option, places, labels), place))
        return places[place]

    def _add_to_row(self, block: Block) -> None:
        row = self.blocks[-1]
        assert row["kind"] == "group"
        row["children"].append(block)


def _use(label: str) -> Block:
    return blocks.sends("", label, {"type": "use-data"}, style="primary")
