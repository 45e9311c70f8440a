"""A fit, written out: as a table of its points, and as a script that makes it again."""

import csv
import io
import textwrap
from typing import Any

import numpy as np

from ..data.datasets import Plane, Points
from ..inputs import Array
from ..model.kernels import Gaussian, Linear, Polynomial
from ..model.losses.named import EpsilonInsensitive, Hinge, Logistic, Square, SquaredError
from ..model.problem import Problem
from ..solver.solution import Solution


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") or cell[:1] in ("\t", "\r") else cell


def table(solution: Solution, points: Points, plane: Plane) -> str:
    """A row for each point. Inputs, y and g are in the data's own units; u and α are in the fit's."""
    problem = solution.problem
    g = (solution.u - problem.t) * problem.s
    rows = range(1, len(points) + 1) if points.rows is None else [row or "" for row in points.rows.tolist()]
    columns: list[tuple[str, Any]] = [("row", rows), (plane.x.title, points.xy[:, 0]), (plane.y.title, points.xy[:, 1])]
    if problem.classify:
        columns.append(("y", problem.y.astype(int)))
        columns += [("class", [_as_text(plane.name(y)) for y in problem.y])] * (plane.classes != Plane.classes)
    columns += [("g", g if problem.classify else plane.y.own(g)), ("u", solution.u), ("alpha", solution.alpha)]
    columns += [*zip(("alpha_low", "alpha_high"), solution.alpha_bounds, strict=True), ("state", solution.state)]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_as_text(name) for name, _ in columns)
    writer.writerows(zip(*(v.tolist() if isinstance(v, np.ndarray) else v for _, v in columns), strict=True))
    return "\ufeff" + text.getvalue()  # the mark tells Excel that this is UTF-8


def _literal(values: Array) -> str:
    numbers = textwrap.fill(", ".join(map(repr, values.tolist())), 116, initial_indent="    ", subsequent_indent="    ")
    return f"np.array([\n{numbers}\n])"


def _scikit_learn(problem: Problem) -> str:
    """Lines that fit the same model and set `theirs` to its g on the data, or nothing if there is no such model."""
    loss, kernel, C, free = problem.loss, problem.kernel, problem.C, problem.bias == "constant"
    inputs, options = "X", "kernel='linear'"
    if isinstance(kernel, Gaussian):
        options = f"kernel='rbf', gamma={1 / (2 * kernel.sigma**2)!r}"
    elif isinstance(kernel, Polynomial):
        options = f"kernel='poly', degree={kernel.degree}, gamma=1, coef0={kernel.offset!r}"
    elif not isinstance(kernel, Linear):
        inputs, options = "kernel(X, X)", "kernel='precomputed'"
    if isinstance(loss, Hinge) and free:
        module, model = "svm", f"SVC(C={C!r}, {options}, tol=1e-6)"
    elif isinstance(loss, EpsilonInsensitive) and free:
        module, model = "svm", f"SVR(C={C!r}, epsilon={loss.epsilon!r}, {options}, tol=1e-6)"
    elif isinstance(loss, Square | SquaredError) and problem.bias == "none":
        module, model = "kernel_ridge", f"KernelRidge(alpha={1 / (2 * C)!r}, {options})"
    elif isinstance(loss, Logistic) and isinstance(kernel, Linear) and problem.bias in ("none", "constant"):
        module, model = "linear_model", f"LogisticRegression(C={C!r} / np.log(2), fit_intercept={free}, tol=1e-10)"
    else:
        return ""
    if problem.classify and np.ptp(problem.y) == 0:
        return ""
    method = "decision_function" if isinstance(loss, Hinge | Logistic) else "predict"
    return f"""
# The same model in scikit-learn.
try:
    from sklearn.{module} import {model.partition("(")[0]}
except ImportError:
    print("Install scikit-learn to compare with it.")
else:
    theirs = {model}.fit({inputs}, y).{method}({inputs})
    print("Largest difference from scikit-learn:", abs(theirs - solution.decision_function(X)).max())
"""


def script(solution: Solution, points: Points, plane: Plane) -> str:
    """A user's names enter only by their repr, which has no line break, and in comments."""
    problem = solution.problem
    columns = [
        f"# {axis.title!r}\n{name} = {_literal(values)}\n"
        + (
            f"{name} = ({name} - {axis.centre!r}) / {axis.scale!r}  # standardised\n"
            * ((axis.centre, axis.scale) != (0, 1))
        )
        for name, axis, values in zip(("first", "second"), (plane.x, plane.y), points.xy.T, strict=True)
    ]
    arrays = f"X = np.column_stack([first, second])\ny = {_literal(problem.y.astype(int))}"
    names = ", ".join(sorted([type(problem.loss).__name__, type(problem.kernel).__name__]))
    return f'''"""A fit saved from Representer."""

import numpy as np
from representer.core import {names}, figures, fit

{"".join(columns)}{arrays if problem.classify else "X, y = first[:, None], second"}

kernel = {problem.kernel!r}
solution = fit(X, y, loss={problem.loss!r}, kernel=kernel, C={problem.C!r}, bias={problem.bias!r})
print(solution)
figure = figures.plot(solution)
{_scikit_learn(problem)}
if __name__ == "__main__":
    figure.write_html("representer-fit.html")
    print("The four panels are in representer-fit.html. In a notebook, use figure.show().")
'''
