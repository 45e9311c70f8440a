"""A fit as a Python script that makes it again. The script uses only the public API.

A user's names and formulas enter it only by their repr, so they stay text.
"""

import textwrap

import numpy as np

from ..data.datasets import Dimension, Line, Plane, Points
from ..explain import quantities
from ..explain.equation import equation
from ..figures.surface import caveats_of
from ..inputs import Array
from ..model.kernels import Features, Gaussian, Linear, Polynomial
from ..model.losses import Capped
from ..model.losses.named import EpsilonInsensitive, Hinge, Logistic, Square, SquaredError
from ..model.problem import Problem
from ..solver.capping import LocalMinimum
from ..solver.solution import Solution
from .extras import NO_EXTRAS, Extras

IMPORTS = '''"""A fit saved from Representer."""

import sys
from itertools import count
from pathlib import Path

try:
    import numpy as np
    from representer.core import {names}
except ImportError as error:
    sys.exit(
        f"This script needs Representer ({{error}}), which is not on PyPI. Run `pip install .` in a clone of its "
        "repository. Or, if you have used `make run`, run this script with the clone's `.venv/bin/python`."
    )

if hasattr(sys.stdout, "reconfigure"):  # not every terminal can show every name
    sys.stdout.reconfigure(errors="backslashreplace")
'''

CLASSIFICATION = '''def predict({inputs}):
    """The class of each point, from inputs in the data's own units."""
    g = solution.decision_function((np.column_stack([{inputs}]) - centre) / scale)
    return np.where(g > {threshold!r}, *classes)


for name, label in zip(classes, (1, -1)):
    right = (solution.u[y == label] > 0).sum()
    print(f"Class {{name}}: {{right}} of {{(y == label).sum()}} training points {right}")
'''

REGRESSION = '''def predict(first):
    """The fitted curve, with the input and the result in the data's own units."""
    g = solution.decision_function((np.reshape(first, (-1, 1)) - centre[0]) / scale[0])
    return g * scale[1] + centre[1]


rms_error = np.sqrt(np.mean((predict(first) - second) ** 2))
print(f"Root mean square training error in {titles[1]}: {rms_error:.4g}")
'''

TEST_RMSE = """test_error = np.sqrt(np.mean((predict(test_first) - test_second) ** 2))
print(f"Root mean square test error: {test_error:.4g}")
"""

CONFUSION = """for name, found in sets.items():
    confusion, roc = found.confusion(threshold), found.roc()
    print(f"{name} error at threshold {threshold:g}: {confusion.error:.2%}", confusion)
    print(f"{name} ROC area:", roc.area if roc else None)
"""

GRID = """try:
    best = grid_search(X, y, {arguments})
    print("The least 5-fold cross-validated error on the map:", best)
except InputError as error:
    print(error)
"""

SAVING = """if __name__ == "__main__":
    # The first name that is free, so that nothing is overwritten.
    paths = (Path(f"representer-figure-{k}.html") for k in count(1))
    path = next(path for path in paths if not path.exists())
    with path.open("x", encoding="utf-8") as file:
        file.write(figure.to_html(config={"displaylogo": False, "showSendToCloud": False}))
    print(f"The four panels are in {path}. In a notebook, use figure.show().")
"""


def _literal(values: Array) -> str:
    numbers = textwrap.fill(", ".join(map(repr, values.tolist())), 116, initial_indent="    ", subsequent_indent="    ")
    return f"np.array([\n{numbers}\n])"


def _weights(problem: Problem) -> str:
    """The last argument of a fit, if a class has a weight."""
    return ", sample_weight=weights" if problem.class_weight != 1 else ""


def _columns(plane: Plane) -> list[str]:
    """The script's names for the coordinates of a point."""
    return ["first"] if isinstance(plane, Line) else ["first", "second"]


def _arrays(points: Points, plane: Plane, prefix: str = "") -> list[str]:
    lines = [f"{prefix}{name} = {_literal(points.xy[:, k])}" for k, name in enumerate(_columns(plane))]
    return lines if points.labels is None else [*lines, f"{prefix}y = {_literal(points.labels.astype(int))}"]


def _standardised(plane: Plane, prefix: str = "") -> str:
    return f"{prefix}X = (np.column_stack([{', '.join(prefix + name for name in _columns(plane))}]) - centre) / scale"


def _scikit_learn(problem: Problem, target: Dimension) -> str:
    """Lines that fit the same model and set `theirs` to its g on the data, or nothing if there is no such model."""
    loss, kernel, C, free = problem.loss, problem.kernel, problem.C, problem.bias == "constant"
    inputs, options = "X", "kernel='linear'"
    if isinstance(kernel, Gaussian):
        options = f"kernel='rbf', gamma={quantities.gamma(kernel)!r}"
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
    difference = "abs(theirs - solution.decision_function(X)).max()"
    if not problem.classify and target.scale != 1:
        difference += " * scale[1]"
    return f"""# The same model in scikit-learn.
try:
    from sklearn.{module} import {model.partition("(")[0]}
except ImportError:
    print("Install scikit-learn to compare with it.")
else:
    theirs = {model}.fit({inputs}, y{_weights(problem)}).{method}({inputs})
    print("Largest difference from scikit-learn:", {difference})
"""


def _data(points: Points, plane: Plane) -> str:
    """Lines that set X and y, and the names and units that go with them."""
    lines = [
        "# The data, in their own units.",
        f"titles = {(plane.x.title, plane.y.title)!r}",
        *_arrays(points, plane),
    ]
    if points.labels is not None:
        lines.append(f"classes = {plane.classes!r}  # the names of y = +1 and y = -1")
    if points.rows is not None:
        lines.append("# Each point's row in the data file, or 0 for a point that was added.")
        lines.append(f"rows = {_literal(points.rows)}")
    axes = (plane.x, plane.y)[: len(_columns(plane))]
    lines += [
        "",
        "# The fit sees each column as (value - centre) / scale.",
        f"centre = {[float(axis.centre) for axis in axes]!r}",
        f"scale = {[float(axis.scale) for axis in axes]!r}",
        _standardised(plane),
    ]
    if points.labels is None:
        lines.append("X, y = X[:, :1], X[:, 1]")
    return "\n".join(lines) + "\n"


def _fit(solution: Solution, points: Points, plane: Plane) -> str:
    """Lines that set `solution` and `figure`."""
    problem = solution.problem
    other = ""
    if solution.optimum:
        other = f"solution = solution.other_optima[{solution.optimum[0] - 1}]  # the optimal alpha that was shown\n"
    units = "[(centre[0], scale[0]), (0, 1)]" if isinstance(plane, Line) else "list(zip(centre, scale))"
    naming = f"titles=titles, units={units}"
    if problem.classify:
        naming += ", classes=classes"
    if points.rows is not None:
        naming += ", rows=rows"
    settings, start = f"kernel=kernel, C={problem.C!r}, bias={problem.bias!r}", ""
    if isinstance(solution, LocalMinimum) and solution.start_rows:
        start = f"""few = {list(solution.start_rows)}  # the descent starts from a fit to these points
start = fit(X[few], y[few], loss={solution.convex.problem.loss!r}, {settings})
"""
        settings += ", start=start"
    weights = ""
    if problem.class_weight != 1:
        weights = f"weights = np.where(y > 0, {problem.class_weight!r}, 1.0)  # each point has C times its weight\n"
    return f"""loss = {problem.loss!r}
kernel = {problem.kernel!r}
{weights}{start}solution = fit(X, y, loss=loss, {settings}{_weights(problem)})
{other}print(solution)
figure = figures.plot(solution, {naming})
"""


def _numbers(solution: Solution, plane: Plane) -> str:
    """Lines that print what textbooks ask for, worked out again from the script's own fit."""
    problem = solution.problem
    saved = f"As it was saved, in the data's own units: {equation(solution, plane)}"
    lines = textwrap.wrap(saved, 118, initial_indent="# ", subsequent_indent="# ")
    notes = [*caveats_of(solution, plane), quantities.units(solution, plane)]
    lines += [f"print({note.replace('**', '')!r})" for note in notes if note]
    if quantities.is_straight(solution):
        if problem.classify:
            lines += ["w = solution.w / scale", "b = solution.beta.sum() - w @ centre"]
        else:
            lines += [
                "w = solution.w * scale[1] / scale[0]",
                "b = solution.beta.sum() * scale[1] + centre[1] - w[0] * centre[0]",
            ]
        lines.append('print("g(x) = w . x + b, with w =", w, "and b =", b)')
    elif isinstance(problem.kernel, Features):
        lines.append(f"w = solution.c @ kernel.features(X){'' if problem.classify else ' * scale[1]'}")
        lines.append('print("The weight of each feature:", w)')
    lines.append('print("Norm of f:", solution.norm)')
    if problem.classify and quantities.norm(solution):
        across = 2 * quantities.band_edge(problem.loss)
        lines.append(f'print("Margin width{quantities.width_unit(solution, plane)}:", {across:g} / solution.norm)')
    dual = "" if isinstance(solution, LocalMinimum) else ', " Dual value:", solution.dual_objective'
    lines.append(f'print("Primal value:", solution.objective{dual})')
    if quantities.gamma(problem.kernel):
        rate = "1 / (2 * kernel.sigma**2)" if isinstance(problem.kernel, Gaussian) else "1 / kernel.sigma"
        lines.append(f'print("sigma:", kernel.sigma, " gamma:", {rate})')
    return "\n".join(lines) + "\n\n"


def _errors(problem: Problem, plane: Plane, extras: Extras) -> str:
    """Lines that work out the errors that the page showed."""
    test, lines = extras.test, []
    if test is None:
        return ""
    if len(test):
        lines += ["# The held-out points.", *_arrays(test, plane, "test_")]
    if not problem.classify:
        lines += [TEST_RMSE] if len(test) else []
    else:
        lines += [f"threshold = {extras.threshold!r}", 'sets = {"Training": scores(solution)}']
        if len(test):
            lines += [_standardised(plane, "test_"), 'sets["Test"] = scores(solution, test_X, test_y)']
        lines.append(CONFUSION)
    if extras.probabilities:
        lines.append(f"eta = probability(loss, solution.decision_function(X), weight={problem.class_weight!r})")
        lines.append('print("P(y = +1) at the first training points:", eta[:5])')
    if extras.left_out:
        lines.append("left_out = leave_one_out(solution)")
        result = 'len(left_out.wrong), "of", len(y)' if problem.classify else '"RMSE", left_out.error * scale[1]'
        lines.append(f'print("Leave-one-out:", {result})')
    return "\n".join(lines) + "\n"


def _imported(problem: Problem, extras: Extras) -> list[str]:
    parts = [problem.loss, problem.kernel, *([problem.loss.loss] if isinstance(problem.loss, Capped) else [])]
    needed = {
        "InputError": extras.grid,
        "grid_search": extras.grid,
        "leave_one_out": extras.left_out is not None,
        "probability": extras.probabilities,
        "scores": problem.classify and extras.test is not None,
    }
    return sorted([*(type(part).__name__ for part in parts), "figures", "fit", *filter(needed.get, needed)])


def script(solution: Solution, points: Points, plane: Plane, extras: Extras = NO_EXTRAS) -> str:
    problem = solution.problem
    right = "on the right side of g = 0" if extras.threshold else "classified correctly"
    classification = CLASSIFICATION.format(inputs=", ".join(_columns(plane)), threshold=extras.threshold, right=right)
    parts = [
        IMPORTS.format(names=", ".join(_imported(problem, extras))),
        _data(points, plane),
        _fit(solution, points, plane),
        _numbers(solution, plane),
        classification if problem.classify else REGRESSION,
        _errors(problem, plane, extras),
        GRID.format(arguments=f"loss, kernel, {problem.bias!r}{_weights(problem)}") if extras.grid else "",
        _scikit_learn(problem, plane.y),
        SAVING,
    ]
    return "\n".join(part for part in parts if part)
