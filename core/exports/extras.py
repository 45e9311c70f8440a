"""What a page shows beside a fit, and so saves with it."""

from typing import NamedTuple

from ..data.datasets import Plane, Points
from ..evaluation.errors import error, training_error
from ..evaluation.left_out import LeaveOneOut
from ..evaluation.scores import scores_by_set
from ..explain.quantities import Quantity
from ..model.kernels import Formula
from ..solver.solution import Solution


class Extras(NamedTuple):
    #: The held-out points, if the errors are wanted. There may be none.
    test: Points | None = None
    threshold: float = 0
    #: Only for a loss that gives them.
    probabilities: bool = False
    left_out: LeaveOneOut | None = None
    #: Whether C and the kernel's parameter are being chosen on a grid.
    grid: bool = False


NO_EXTRAS = Extras()


def error_numbers(solution: Solution, plane: Plane, extras: Extras) -> list[Quantity]:
    """Shares that are misclassified, or RMSE in the target's own units."""
    test, classify = extras.test, solution.problem.classify
    if test is None:
        return []
    found, kind = [], "error" if classify else "RMSE"
    if classify:
        found.append(Quantity("threshold", "threshold", extras.threshold))
        for name, each in scores_by_set(solution, plane, test).items():
            found.append(Quantity(f"{name}_error", f"{name} error", each.confusion(extras.threshold).error))
            if roc := each.roc():
                found.append(Quantity(f"{name}_roc_area", f"{name} ROC area", roc.area))
    else:
        found.append(Quantity("training_error", "training RMSE", training_error(solution, plane)))
        if len(test):
            found.append(Quantity("test_error", "test RMSE", error(solution, plane, test)))
    if extras.left_out:
        size = extras.left_out.error * (1 if classify else plane.y.scale)
        found.append(Quantity("leave_one_out_error", f"leave-one-out {kind}", size))
    return found


def model_notes(solution: Solution, extras: Extras) -> list[str]:
    """What the numbers cannot be read without."""
    kernel, notes = solution.problem.kernel, []
    if isinstance(kernel, Formula):
        notes.append(f"K(x, s) = {kernel.written}.")
    if extras.threshold:
        notes.append("The training and test errors use the threshold. All else uses the fit's own boundary, g = 0.")
    return notes
