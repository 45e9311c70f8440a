"""A fit as a CSV table of its points."""

import csv
import io
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..data.datasets import Plane, Points
from ..explain import quantities
from ..explain.equation import equation
from ..solver.solution import Solution


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") or cell[:1] in ("\t", "\r") else cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    safe = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(safe)
    return "\ufeff" + text.getvalue()  # the mark tells Excel that this is UTF-8


def table(solution: Solution, points: Points, plane: Plane) -> str:
    """A row for each point. Inputs, y and g are in the data's own units; u, slack and α are in the fit's.

    The numbers of the whole fit follow, the same in every row, and the first row ends with the fitted function.
    """
    problem = solution.problem
    g = problem.g_at(solution.u)
    rows = range(1, len(points) + 1) if points.rows is None else [row or "" for row in points.rows.tolist()]
    columns: list[tuple[str, Any]] = [("row", rows), (plane.x.title, points.xy[:, 0]), (plane.y.title, points.xy[:, 1])]
    if problem.classify:
        columns.append(("y", problem.y.astype(int)))
        if plane.classes != Plane.classes:
            columns.append(("class", [plane.name(y) for y in problem.y]))
    columns += [("g", g if problem.classify else plane.y.own(g)), ("u", solution.u), ("alpha", solution.alpha)]
    columns += [*zip(("alpha_low", "alpha_high"), solution.alpha_bounds, strict=True), ("state", solution.state)]
    columns.append(("slack", quantities.slack(solution)))
    columns += [(number.key, [float(number.value)] * len(points)) for number in quantities.of_fit(solution, plane)]
    columns.append(("function", [equation(solution, plane), *[""] * (len(points) - 1)]))
    cells = (values.tolist() if isinstance(values, np.ndarray) else values for _, values in columns)
    return as_csv([[name for name, _ in columns], *zip(*cells, strict=True)])
