"""A dataset from a user's table: good first guesses at what to use, and the points that a choice gives."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...errors import InputError
from ...inputs import Array
from ...model.losses import Task
from ..tables.table import Table, cell_text
from .generated import uniforms
from .points import Dataset, Origin, Plane, Points, line_around, on_line, plane_around

MAX_POINTS = 2000
MAX_CLASSES = 50
#: Beyond these, squares overflow or a spread is lost in rounding.
LARGEST, FINEST = 1e60, 1e-60
#: A table of up to this many rows is a worked example, in which every point matters.
SMALL_TABLE = 20
#: The kernels' default widths suit an axis with values up to this size, and at least this spread.
PLAIN_SIZE, PLAIN_SPREAD = 10, 0.5
_TARGET_NAME = re.compile(r"y|yc|class(es)?|labels?|target|species|outcome|response|category|group", re.I)
#: Of those, the names that a regression's target has as often as labels do.
_ANY_TARGET = ("y", "target", "response", "outcome")
_IDENTIFIER_NAME = re.compile(r"(?i:row ?names?|name|index|#|(.*[ _.-])?(id|no\.?|nr\.?))|.*[a-z](ID|Id)")
#: Such a name can also be a measurement's, so the values decide.
_CASE_NAME = re.compile(
    r"(case|sample|patient|subject|participant|student|record|serial|obs|id)([ _.-]?(code|number|num))*|code|key", re.I
)
#: With no name to go by, case numbers are usually at least this large.
LONG_NUMBER = 10_000


@dataclass(frozen=True)
class Selection:
    task: Task
    #: One for a regression. One or two for classes.
    inputs: tuple[str, ...]
    target: str
    #: The labels of class +1 and class −1. With no second, all other labels are class −1.
    positive: str | None = None
    negative: str | None = None
    standardise: bool = True
    held_out: float = 0.25


@dataclass(frozen=True)
class _Column:
    """What a first guess goes by."""

    name: str
    distinct: int
    gaps: int
    numeric: bool
    #: Its values are the two that books give to classes.
    coded: bool
    first: bool
    last: bool
    #: The file says that this is the target.
    declared: bool
    #: Its name is usual for a target.
    named: bool
    #: By its name or its declared role, it tells rows apart and measures nothing.
    identifies: bool
    counts_rows: bool
    #: Even a count may, if it starts neither at 0 nor at 1, as ages and years do.
    may_measure: bool


def labels_in(table: Table, column: str) -> Array:
    """A column's values as text, with None for a gap."""
    numbers = table.numbers(column)
    if numbers is None:
        return table[column]
    return np.array([cell_text(value) or None for value in numbers.tolist()], object)


def _values(table: Table, column: str) -> list[float] | list[str]:
    """The different values: numbers from the largest, and words from the most common."""
    numbers = table.numbers(column)
    if numbers is None:
        return [label for label, _ in Counter(table[column]).most_common() if label is not None]
    return np.unique(numbers[~np.isnan(numbers)])[::-1].tolist()


def classes(table: Table, column: str) -> list[str]:
    """The labels, the likeliest class +1 first: the larger of two numbers, or else the most common."""
    found = _values(table, column)
    if len(found) > MAX_CLASSES:
        raise InputError(
            f"“{column}” has {len(found):,} different values, too many for classes. "
            "Choose regression, or another target."
        )
    return [cell_text(value) for value in found]


def _counts_rows(numbers: Array, first: bool) -> bool:
    """Whether these are whole numbers that give each row its own, with few left out."""
    numbers = numbers[np.isfinite(numbers)]
    if len(numbers) < 3 or np.abs(numbers).max() > LARGEST or (numbers % 1).any():
        return False
    unbroken = len(np.unique(numbers)) == len(numbers) >= 0.9 * (np.ptp(numbers) + 1)
    # A few measurements can be 2, 1, 3 by chance. Many are a counter whose rows were shuffled.
    deliberate = len(numbers) >= 10 or (np.diff(numbers) > 0).all()
    return bool(unbroken and deliberate and (first or numbers.min() in (0, 1)))


def _numbers_cases(name: str, numbers: Array) -> bool:
    """Whether these are serial numbers. Unlike a count of the rows, they can skip, and a few can come twice."""
    numbers = numbers[np.isfinite(numbers)]
    if len(numbers) < 3 or (numbers % 1).any() or len(np.unique(numbers)) < 0.8 * len(numbers):
        return False
    if name != "Column 1":
        return bool(_CASE_NAME.fullmatch(name))
    are_rounded = np.mean(numbers % 10 == 0) > 0.5  # As prices and salaries are.
    return bool(np.median(numbers) >= LONG_NUMBER and not are_rounded)


def _describe(table: Table) -> list[_Column]:
    columns = []
    for position, name in enumerate(table.names):
        numbers, role, values = table.numbers(name), table.roles.get(name), _values(table, name)
        is_run = numbers is not None and _counts_rows(numbers, position == 0)
        is_serial = numbers is not None and (_counts_rows(numbers, False) or _numbers_cases(name, numbers))
        column = _Column(
            name=name,
            distinct=len(values),
            gaps=int(np.isnan(numbers).sum()) if numbers is not None else table[name].tolist().count(None),
            numeric=numbers is not None,
            coded=values in ([1, -1], [1, 0], [2, 1]),
            first=position == 0,
            last=name == table.names[-1],
            declared=role == "target",
            named=bool(_TARGET_NAME.fullmatch(name)),
            identifies=role == "aside" or (role is None and bool(_IDENTIFIER_NAME.fullmatch(name))),
            counts_rows=is_run or is_serial,
            may_measure=not is_serial,
        )
        columns.append(column)
    return columns


def _could_be_labels(column: _Column, rows: int) -> bool:
    """Labels take few values. The likelier the column's name or place, the less its values have to show it."""
    marked = column.declared or column.named
    if column.identifies or column.distinct == 0 or (column.gaps > rows / 2 and not marked):
        return False
    if column.distinct == 1:
        return marked or column.last
    if not column.numeric and marked:
        return column.distinct <= MAX_CLASSES
    if not column.numeric and column.last:
        return column.distinct <= 10
    repeats = column.distinct <= min(10, max(2, rows // 2))
    return repeats and (marked or not column.numeric or column.distinct == 2 or column.first or column.last)


def _is_plainly_labels(column: _Column, rows: int) -> bool:
    is_called_so = column.named and column.name.lower() not in _ANY_TARGET
    return is_called_so or column.coded or (column.distinct == 2 and rows >= 10)


def _label_merit(column: _Column) -> tuple[bool, ...]:
    evident = not column.numeric or column.distinct == 2
    return (
        column.declared,
        column.named,
        column.distinct > 1,
        column.last and evident,
        not column.numeric,
        column.distinct == 2,
    )


def _response_merit(column: _Column) -> tuple[bool, ...]:
    return (
        column.numeric,
        column.distinct > 1,
        column.declared,
        not column.identifies,
        column.named,
        not column.counts_rows,
        column.distinct > 10,
    )


def _input_merit(column: _Column) -> tuple[bool, ...]:
    return (
        column.numeric,
        column.distinct > 1,
        not column.identifies,
        not column.counts_rows,
        not (column.counts_rows and column.first),
        column.distinct > 2,
    )


def _measures(column: _Column, rows: int) -> bool:
    """Whether it is worth having as a second input. In a worked example, 1, 2, 3 can be meant as one."""
    is_counter = column.identifies or (not column.may_measure and rows > SMALL_TABLE)
    return column.numeric and column.distinct > 1 and not is_counter


def _task_and_target(columns: list[_Column], rows: int, task: Task | None) -> tuple[Task, str]:
    measured = {c.name for c in columns if c.numeric and c.distinct > 1 and not c.identifies}
    labels = [c for c in columns if _could_be_labels(c, rows)]
    if len(measured) >= 2:  # A regression is possible, so labels count only if they leave two inputs or are plain.
        labels = [c for c in labels if len(measured - {c.name}) >= 2 or _is_plainly_labels(c, rows)]
    # After x, y is the second coordinate of whatever another column labels.
    coordinates = {y.name for x, y in pairwise(columns) if (x.name + y.name).lower() == "xy" and not y.declared}
    labels = [c for c in labels if c.name not in coordinates] or labels
    # Of equals, the last column is the likeliest target.
    label = max(reversed(labels or columns), key=_label_merit)
    response = max(reversed(columns), key=_response_merit)
    if task is None:
        named = response.name.lower() in ("y", "target") and response.name not in coordinates
        continuous = response not in labels and response.numeric and (response.declared or (named and not label.named))
        task = "classification" if labels and (label.declared or not continuous) else "regression"
    return task, label.name if task == "classification" else response.name


def _is_plain(table: Table, column: str) -> bool:
    """Whether a column can be fitted in its own units."""
    numbers = table.numbers(column)
    if numbers is None:
        return False
    numbers = numbers[np.isfinite(numbers)]
    return bool(len(numbers) and np.abs(numbers).max() <= PLAIN_SIZE and np.ptp(numbers) >= PLAIN_SPREAD)


def guess(table: Table, task: Task | None = None) -> Selection:
    """The likeliest choice. It may be one that `build` refuses, if the refusal is what the user needs to hear."""
    columns = _describe(table)
    task, target = _task_and_target(columns, len(table), task)
    ranked = sorted((c for c in columns if c.name != target), key=_input_merit, reverse=True)
    best = ranked[:1] + [c for c in ranked[1:2] if task == "classification" and _measures(c, len(table))]
    inputs = [c.name for c in columns if c in best] or [target]  # `build` says that the table has too few columns.
    chosen = Selection(task, tuple(inputs), target)
    if len(table) > SMALL_TABLE:
        return chosen
    axes = inputs if task == "classification" else [*inputs, target]
    return replace(chosen, held_out=0, standardise=not all(_is_plain(table, axis) for axis in axes))


def _numbers(table: Table, column: str, role: str) -> Array:
    numbers = table.numbers(column)
    if numbers is None:
        raise InputError(
            f"“{column}” holds text, so it cannot be {role}. Choose a column of numbers, or mend its cells."
        )
    return numbers


def two_classes(table: Table, chosen: Selection) -> tuple[str, str | None]:
    """The labels of class +1 and class −1. With no second, all other labels are class −1."""
    names = classes(table, chosen.target)
    if len(names) < 2:
        raise InputError(
            f"“{chosen.target}” has only one class. Choose a target with two or more, or add rows of another class."
        )
    positive = names[0] if chosen.positive is None else chosen.positive
    others = [name for name in names if name != positive]
    negative = others[0] if len(others) == 1 else chosen.negative
    if positive == negative:
        raise InputError("The two classes are the same. Choose another for class −1.")
    return positive, negative


def signs(labels: Array, positive: str, negative: str | None) -> Array:
    """+1, −1, 0 for another class, or NaN for a gap."""
    is_negative = labels != positive if negative is None else labels == negative
    result = np.select([labels == positive, is_negative], [1.0, -1.0], 0.0)
    result[np.array([label is None for label in labels])] = np.nan
    return result


def usable(inputs: list[Array], target: Array, rows: Array, task: Task) -> tuple[Points, list[int]]:
    """The points of the rows that can be used, and the rows that a gap keeps out. For classes, `target` is `signs`."""
    classify, whole = task == "classification", np.column_stack([*inputs, target])
    wanted = target != 0 if classify else np.ones(len(rows), bool)
    complete = np.isfinite(whole).all(axis=1)
    places = on_line(inputs[0]) if classify and len(inputs) == 1 else whole[:, :2]
    points = Points(places, target if classify else None, rows)
    return points.take(wanted & complete), rows[wanted & ~complete].tolist()


def shuffled(points: Points) -> Array:
    """An order in which every leading part holds each class in its share, and the first of each comes early."""
    groups = np.zeros(len(points)) if points.labels is None else points.labels
    order, place = np.argsort(uniforms(0, len(points)), kind="stable"), np.empty(len(points))
    for group in np.unique(groups):
        members = order[groups[order] == group]
        place[members] = np.arange(len(members)) / len(members)
    return order[np.argsort(place[order], kind="stable")]


def build(table: Table, chosen: Selection, name: str) -> Dataset:
    classify, columns = chosen.task == "classification", (*chosen.inputs, chosen.target)
    if len(table.names) < len(columns):
        raise InputError(
            f"{chosen.task.capitalize()} needs {len(columns)} columns, and this table has {len(table.names)}."
        )
    if len(set(columns)) < len(columns):
        raise InputError("The same column is chosen twice. Choose a different one for each input and for the target.")
    values = [_numbers(table, column, "an input") for column in chosen.inputs]
    if classify:
        positive, negative = two_classes(table, chosen)
        target = signs(labels_in(table, chosen.target), positive, negative)
        names = f"{positive} (+1)", f"{'the rest' if negative is None else negative} (−1)"
    else:
        target, names = _numbers(table, chosen.target, "a regression target"), Plane.classes
    points, gaps = usable(values, target, table.rows, chosen.task)
    if not len(points):
        raise InputError("Every row has a gap in one of these columns. Choose other columns.")
    if points.labels is not None and np.ptp(points.labels) == 0:
        raise InputError("Only one class is left once rows with gaps are out. Choose other classes, or other inputs.")

    axes = chosen.inputs if classify else columns
    order, fitted = shuffled(points), max(2, round(len(points) * (1 - chosen.held_out)))
    train, test = (points.take(np.sort(part[:MAX_POINTS])) for part in np.split(order, [fitted]))
    for column, spread in zip(axes, np.ptp(train.xy, axis=0), strict=False):
        if spread == 0:
            raise InputError(
                f"“{column}” is the same in every training row, so it tells nothing. Choose another column."
            )
        if spread < FINEST or np.abs(points.xy).max() > LARGEST:
            raise InputError("Some values are too large or too small to compute with. Give them in other units.")
    if len(axes) == 1:
        plane: Plane = line_around(train, axes[0], chosen.standardise)
    else:
        plane = plane_around(train, (axes[0], axes[1]), chosen.standardise)
    origin = Origin(name, tuple(gaps), min(fitted, len(points)))
    return Dataset(train, test, replace(plane, classes=names), origin)
