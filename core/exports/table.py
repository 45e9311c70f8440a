"""A fit as a CSV table of its points."""

import csv
import io
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..data.datasets import Line, Plane, Points
from ..evaluation.probabilities import probability
from ..explain import quantities
from ..explain.equation import equation
from ..figures.surface import caveats_of
from ..solver.solution import Solution
from .extras import NO_EXTRAS, Extras, error_numbers, model_notes


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") or cell[:1] in ("\t", "\r") else cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    safe = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(safe)
    return "\ufeff" + text.getvalue()  # the mark tells Excel that this is UTF-8


def _apart(name: str, role: str, taken: Iterable[str]) -> str:
    """A user's name for a column, with its role added while another column has it. Spreadsheets ignore case."""
    known = {_as_text(other).strip().casefold() for other in taken}
    while _as_text(name).strip().casefold() in known:
        name = f"{name} ({role})"
    return name


def _extra_columns(solution: Solution, extras: Extras) -> list[tuple[str, Any]]:
    problem = solution.problem
    columns: list[tuple[str, Any]] = [("weight", problem.sample_weight)] if problem.class_weight != 1 else []
    if extras.probabilities:
        columns.append(("probability", probability(problem.loss, problem.g_at(solution.u), problem.class_weight)))
    if extras.left_out and problem.classify:
        columns.append(("wrong_when_left_out", np.isin(range(problem.n), extras.left_out.wrong).astype(int)))
    return columns


def table(solution: Solution, points: Points, plane: Plane, extras: Extras = NO_EXTRAS) -> str:
    """A row for each point, which ends with the numbers of the whole fit.

    The first row also has the fitted function, and notes: the units, and what else the lab says beside the result.
    """
    problem = solution.problem
    g = problem.g_at(solution.u)
    rows = range(1, len(points) + 1) if points.rows is None else [row or "" for row in points.rows.tolist()]
    columns: list[tuple[str, Any]] = [("row", rows)]
    if problem.classify:
        columns.append(("y", problem.y.astype(int)))
        if plane.classes != Plane.classes:
            columns.append(("class", [plane.name(y) for y in problem.y]))
    columns += [("g", g if problem.classify else plane.y.own(g)), ("u", solution.u), ("alpha", solution.alpha)]
    columns += [*zip(("alpha_low", "alpha_high"), solution.alpha_bounds, strict=True), ("state", solution.state)]
    columns.append(("slack", quantities.slack(solution)))
    columns += _extra_columns(solution, extras)
    numbers = [*quantities.of_fit(solution, plane), *error_numbers(solution, plane, extras)]
    columns += [(number.key, [float(number.value)] * len(points)) for number in numbers]
    told = [*caveats_of(solution, plane), quantities.units(solution, plane), *model_notes(solution, extras)]
    notes = " ".join(filter(None, told)).replace("**", "")
    blanks = [""] * (len(points) - 1)
    columns += [("notes", [notes, *blanks]), ("function", [equation(solution, plane), *blanks])]
    roles = ("input 1", "input 2") if problem.classify else ("input", "target")
    axes = {"input": plane.x} if isinstance(plane, Line) else dict(zip(roles, (plane.x, plane.y), strict=True))
    for place, (role, axis) in enumerate(axes.items()):
        columns.insert(1 + place, (_apart(axis.title, role, dict(columns)), points.xy[:, place]))
    cells = (values.tolist() if isinstance(values, np.ndarray) else values for _, values in columns)
    return as_csv([[name for name, _ in columns], *zip(*cells, strict=True)])
