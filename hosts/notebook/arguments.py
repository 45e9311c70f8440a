"""What Python passes to the widget or to the Streamlit component, as changes by name."""

from typing import Any

from ...core import InputError
from ...core.inputs import Labels
from ...core.model.problem import class_weights
from ...core.solver.solution import Solution
from .settings import READERS, STILL_PICTURE

SETTABLE = ("X", "y", *READERS, "solution", "page", "link")


def named(X: Any, y: Any, settings: dict[str, Any]) -> dict[str, Any]:
    """The first argument can also be a link or a solution. None means that an argument was not given."""
    if hasattr(X, "fit"):
        raise InputError("For a fitted estimator, pass one of its solutions, such as model.solutions_[0].")
    first = "link" if isinstance(X, str) else "solution" if isinstance(X, Solution) else "X"
    return {name: value for name, value in {first: X, "y": y, **settings}.items() if value is not None}


def expanded(changes: dict[str, Any]) -> tuple[dict[str, Any], Labels | None]:
    """The changes laid over the problem of their solution, if they have one; and the names of that problem's inputs."""
    if unknown := changes.keys() - set(SETTABLE):
        raise InputError(f"The lab has no setting {', '.join(sorted(unknown))}. It has {', '.join(SETTABLE)}.")
    if "solution" not in changes:
        return changes, None
    others = changes.copy()
    solution = others.pop("solution")
    if not isinstance(solution, Solution):
        raise InputError(f"solution must be one that fit returned, not {type(solution).__name__}.")
    problem = solution.problem
    weight = float(problem.sample_weight[problem.y.argmax()]) if problem.classify else 1.0
    if not weight or (problem.sample_weight != class_weights(problem.y, weight)).any():
        raise InputError(
            f"The lab has a weight only for class +1, and this solution has other weights. {STILL_PICTURE}"
        )
    given = {name: getattr(problem, name) for name in ("X", "y", "loss", "kernel", "C", "bias")}
    return given | {"weight": weight} | others, problem.columns
