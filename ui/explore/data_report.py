"""What is said about a user's data: how its rows were read, and which of them are used."""

from collections.abc import Sequence
from itertools import islice

from ...core.data.datasets import Dataset, from_table
from ...core.data.datasets.own_test import Matched
from ...core.data.tables import Table
from ...core.data.tables.grid import listed, shown
from ...core.explain.text import count
from ..protocol.blocks import Block
from ..view import blocks

LISTED_ROWS = 2000
LABEL_LISTS = 4  # the column names, then the labels of three columns
GAP = "a chosen column has a gap or is not a finite number"


def words(table: Table) -> str:
    """Those that a wrong encoding would garble, which the preview's corner of the table may not reach."""
    found = {"Column names": table.names}
    for name, values in table.columns.items():
        labels = [word for word in dict.fromkeys(values) if word] if values.dtype == object else []
        if not all(map(str.isascii, labels)):
            found[f"Labels in {shown(name)}"] = labels
    return " ".join(
        f"{what}: {listed([shown(word) for word in sorted(names, key=str.isascii)])}."
        for what, names in islice(found.items(), LABEL_LISTS)
    )


def size(name: str, table: Table) -> Block:
    told = f"{name}: {count(len(table), 'row')}, {count(len(table.names), 'column')}."
    return blocks.plain(" ".join([told, *table.notes]), "small")


def _left_out(rows: Sequence[int], noun: str, where: str) -> list[Block]:
    if not rows:
        return []
    numbers = ", ".join(map(str, rows[:LISTED_ROWS])) + (", …" if len(rows) > LISTED_ROWS else "")
    label = f"{count(len(rows), noun)} left out, where {where}"
    return [blocks.popover(label, blocks.text(f"Rows {numbers}", "small"), icon="next", style="foldout")]


def _sample(used: int, available: int) -> str:
    return f", a seeded sample of {available:,}" if available > used else ""


def _counts(dataset: Dataset, test: str) -> list[Block]:
    assert dataset.origin
    train = f"{count(len(dataset.train), 'point')} to fit{_sample(len(dataset.train), dataset.origin.available)}"
    scaled = "standardised" if dataset.standardised else "as they are"
    told = blocks.text(f"**{train}, and {test}.** The values are fitted {scaled}.")
    return [told, *_left_out(dataset.origin.gaps, "row", GAP)]


def of_split(dataset: Dataset) -> list[Block]:
    return _counts(dataset, f"{len(dataset.test):,} held out")


def of_own_test(matched: Matched) -> list[Block]:
    dataset, test = matched.dataset, matched.dataset.test
    report = _counts(dataset, f"{len(test):,} to test on{_sample(len(test), matched.available)}")
    report += _left_out(matched.gaps, "test row", GAP)
    report += _left_out(matched.unseen_rows, "test row", "the label is new")
    if matched.unseen:
        labels = listed([shown(label) for label in matched.unseen])
        told = f"Some test labels are not in the training set: {labels}. The test error leaves those rows out."
        report.append(blocks.plain(told, "problem"))
    elif test.labels is not None and len(set(test.labels)) == 1:
        report.append(blocks.plain(f"Every test point is of class {dataset.plane.name(test.labels[0])}.", "small"))
    pairs = [f"{shown(own)} for {shown(name)}" for name, own in matched.columns.items() if own.lower() != name.lower()]
    if pairs:
        report.append(blocks.plain(f"Test columns matched by their place: {', '.join(pairs)}.", "small"))
    if dataset.standardised:
        report.append(blocks.plain("The test set is scaled with the training set's means and deviations.", "small"))
    return report


def remarks(table: Table, chosen: from_table.Selection) -> list[Block]:
    """What else was done to the rows, which the count of points alone would leave a puzzle."""
    told = []
    if any(name in table.salvaged for name in (*chosen.inputs, chosen.target)):
        told.append("A chosen column has words among its numbers. Its numbers are used, and those rows are not.")
    if chosen.negative is not None and len(from_table.classes(table, chosen.target)) > 2:
        told.append("Rows of the other classes are not used. To use them, choose “All the rest” for class −1.")
    return [blocks.plain(remark, "small") for remark in told]


def in_use(dataset: Dataset) -> str:
    """Beside the plots, once the dialog is closed."""
    origin = dataset.origin
    assert origin
    test = f"to test on, from {shown(origin.test_name)}" if origin.test_name else "held out"
    sentences = [
        f"{count(len(dataset.train), 'point')} to fit, {len(dataset.test):,} {test}.",
        f"{'Standardised' if dataset.standardised else 'Not standardised'} for the fit.",
    ]
    left_out = {"row": len(origin.gaps), "test row": origin.test_left_out}
    sentences += [f"{count(rows, noun)} left out." for noun, rows in left_out.items() if rows]
    return " ".join([*sentences, "A link does not hold this data."])
