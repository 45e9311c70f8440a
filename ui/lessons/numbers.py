"""The numbers that a lesson can take from an Explore page's fit."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from ...core.evaluation import errors
from ...core.evaluation.grid import Best, parameter_of
from ...core.evaluation.left_out import leave_one_out
from ...core.evaluation.scores import Scores, scores
from ...core.explain import quantities, readout
from ...core.inputs import Array
from ...core.model.kernels import Features
from ...core.solver.solution import Solution
from ..explore import grid
from ..explore.fit import Fit

#: As a share of the largest of its kind, a value that is only the error of floating point.
ROUNDING = 1e-12
#: With more points, a number that takes many fits has no value: a step has no way to wait for one.
MOST_REFITTED = 150


class Measure(NamedTuple):
    meaning: str
    of: Callable[[Solution, Fit], Any]


def _count(state: str) -> Callable[[Solution, Fit], int]:
    return lambda s, fit: s.counts[state]


def _settled(values: Any, s: Solution, effect: Any = 1) -> Any:
    """0 for each value that moves g, at this `effect` a unit, by no more than g's own rounding error."""
    noise = s.problem.rounding(s.c, s.weights).max() + ROUNDING * np.abs(s.problem.g_at(s.u)).max()
    return None if values is None else np.where(np.abs(values) * effect <= noise, 0.0, values)[()]


def _alpha(s: Solution, fit: Fit) -> Array:
    """A loss that has no minimum, such as the logistic, has no α at 0, however small they get."""
    is_rounding = np.abs(s.alpha) <= ROUNDING * np.abs(s.alpha).max()
    return np.where(is_rounding, 0.0, s.alpha) if s.problem.loss.minimizers else s.alpha


def _total_loss(s: Solution, fit: Fit) -> float:
    return float(s.problem.loss.value(_settled(s.settled_u, s)).sum())


def _objective(s: Solution, fit: Fit) -> float:
    """It is the dual's value too: a fit is certified only if the two differ by no more than rounding."""
    return s.objective if quantities.norm(s) or _total_loss(s, fit) else 0.0


def _error(s: Solution, fit: Fit, error: float) -> float:
    return error if s.problem.classify else float(_settled(error, s, 1 / fit.experiment.plane.y.scale))


def _w(s: Solution, fit: Fit) -> Array | None:
    kernel, X = s.problem.kernel, s.problem.X
    if isinstance(kernel, Features):
        X = kernel.features(X)
    w: Array | None = _settled(s.c @ X if isinstance(kernel, Features) else s.w, s, np.abs(X).max(axis=0))
    return w


def _g(s: Solution, fit: Fit, *inputs: float) -> float:
    """At a place in the plot's own units, as the probe gives it."""
    if len(inputs) != s.problem.X.shape[1]:
        raise ValueError("g takes a number for each input")
    g = quantities.value_at(s, fit.experiment.plane, np.array([[*inputs, 0][:2]], float))[0]
    return float(_settled(g, s, 1 if s.problem.classify else 1 / fit.experiment.plane.y.scale))


def _box_end(s: Solution, pick: Callable[[float, float], float], end: float) -> float:
    """Of either class, if one has a weight."""
    return pick(end, end * s.problem.class_weight)


def _of_classes(read: Callable[[Scores], Any], held_out: bool = False) -> Callable[[Solution, Fit], Any]:
    """A regression has none of these, and nor has a set with no points."""

    def measure(s: Solution, fit: Fit) -> Any:
        points = fit.experiment.dataset.test if held_out else fit.experiment.points
        if not (s.problem.classify and len(points)):
            return None
        return read(scores(s, *fit.experiment.plane.arrays(points)) if held_out else scores(s))

    return measure


def _roc_area(found: Scores) -> float | None:
    roc = found.roc()
    return roc.area if roc else None


_left_out = lru_cache(maxsize=32)(leave_one_out)  # each frame of a step asks again


def _wrong_when_left_out(s: Solution, fit: Fit) -> int | None:
    return len(_left_out(s).wrong) if s.problem.classify else None


def _left_out_error(s: Solution, fit: Fit) -> float:
    return _left_out(s).error * (1 if s.problem.classify else fit.experiment.plane.y.scale)


def _of_best(read: Callable[[Best], Any]) -> Callable[[Solution, Fit], Any]:
    return lambda s, fit: read(best) if (best := grid.best(fit.experiment)) else None


def _parameter(best: Best) -> float | None:
    name = parameter_of(best.kernel)
    return getattr(best.kernel, name) if name else None


#: Each takes many fits, and is the same whichever optimum is shown.
REFITTED = {
    "leave_one_out": Measure("how many points are misclassified when left out", _wrong_when_left_out),
    "leave_one_out_error": Measure("their share, or the leave-one-out RMSE", _left_out_error),
    "cv_error": Measure("the 5-fold cross-validated error", lambda s, fit: grid.cross_validated(fit.experiment)),
    "best_C": Measure("the C of the map's best square", _of_best(lambda best: best.C)),
    "best_parameter": Measure("that square's σ, or degree", _of_best(_parameter)),
    "best_cv_error": Measure("that square's cross-validated error", _of_best(lambda best: best.error)),
}
MEASURES = {
    "n": Measure("the number of points", lambda s, fit: s.problem.n),
    "zeros": Measure("how many α are exactly 0", _count("zero")),
    "support_vectors": Measure("how many points are support vectors", lambda s, fit: len(s.support)),
    "at_bound": Measure("how many α are at an end of their box", _count("bound")),
    "at_kink": Measure("how many other points are pinned at a kink", _count("kink")),
    "negative_alphas": Measure("how many α are below 0", lambda s, fit: int((s.alpha < 0).sum())),
    "largest_alpha": Measure("the largest |α|", lambda s, fit: readout.largest(s)),
    "alpha": Measure("every α; alpha[0] is the first point's", _alpha),
    "u": Measure("every point's y g(x), or its residual; u[0] is the first", lambda s, fit: _settled(s.settled_u, s)),
    "b": Measure("the constant bias", lambda s, fit: s.bias_interval and _settled(s.beta[0], s)),
    "b_low": Measure("the least b that is optimal", lambda s, fit: s.bias_interval and _settled(s.bias_interval[0], s)),
    "b_high": Measure(
        "the greatest b that is optimal", lambda s, fit: s.bias_interval and _settled(s.bias_interval[1], s)
    ),
    "w": Measure("with a linear kernel or typed features, the weights w[0], w[1], …", _w),
    "g": Measure("g at a place: g(1, 2), or g(1) with one input", lambda s, fit: partial(_g, s, fit)),
    "norm": Measure("‖f‖", lambda s, fit: quantities.norm(s)),
    "margin_width": Measure("2/‖f‖", lambda s, fit: 2 / s.norm if quantities.norm(s) else np.inf),
    "total_loss": Measure("Σ V(u)", _total_loss),
    "objective": Measure("C Σ V(u) + ½‖f‖²", _objective),
    "dual_objective": Measure("the value of the dual problem", _objective),
    "training_error": Measure(
        "the share misclassified, or the RMSE",
        lambda s, fit: _error(s, fit, errors.training_error(s, fit.experiment.plane)),
    ),
    "test_error": Measure(
        "the same, on the held-out points",
        lambda s, fit: _error(s, fit, errors.error(s, fit.experiment.plane, fit.experiment.dataset.test)),
    ),
    "missed": Measure(
        "how many points of class +1 are misclassified", _of_classes(lambda g: g.confusion().false_negatives)
    ),
    "false_alarms": Measure(
        "how many points of class −1 are misclassified", _of_classes(lambda g: g.confusion().false_positives)
    ),
    "test_missed": Measure(
        "missed, of the held-out points", _of_classes(lambda g: g.confusion().false_negatives, held_out=True)
    ),
    "test_false_alarms": Measure(
        "false_alarms, of the held-out points", _of_classes(lambda g: g.confusion().false_positives, held_out=True)
    ),
    "positive_test_error": Measure(
        "the test error of class +1", _of_classes(lambda g: g.confusion().positive_error, held_out=True)
    ),
    "negative_test_error": Measure(
        "the test error of class −1", _of_classes(lambda g: g.confusion().negative_error, held_out=True)
    ),
    "roc_area": Measure("the area under the held-out points' ROC curve", _of_classes(_roc_area, held_out=True)),
    **REFITTED,
    "has_flat": Measure("whether the loss has a flat part", lambda s, fit: s.problem.loss.flat is not None),
    "has_kink": Measure("whether the loss has a kink", lambda s, fit: bool(s.problem.loss.kinks)),
    "has_box": Measure("whether the loss's slope is bounded", lambda s, fit: readout.has_box(s.problem.loss)),
    "box_low": Measure("the least α that the loss allows", lambda s, fit: _box_end(s, min, s.problem.box[0])),
    "box_high": Measure("the greatest α that the loss allows", lambda s, fit: _box_end(s, max, s.problem.box[1])),
}
SOLVED = "solved"
MEANINGS = {name: m.meaning for name, m in MEASURES.items()} | {SOLVED: "whether there is a certified fit"}
#: By name, the state of the points that it counts, or leaves out.
COUNTS = {"zeros": "zero", "support_vectors": "zero", "at_bound": "bound", "at_kink": "kink"}
#: f is unique, but α and b need not be, nor then these.
FROM_ALPHA = {*COUNTS, "alpha", "largest_alpha", "negative_alphas"}
FROM_B = {"b", "u", "g", "training_error", "test_error", "positive_test_error", "negative_test_error"}
FROM_B |= {"missed", "false_alarms", "test_missed", "test_false_alarms"}


class FitNumbers(Mapping[str, Any]):
    """Each is computed when it is asked for. With no certified fit, each is None."""

    def __init__(self, fit: Fit, solution: Solution | None = None) -> None:
        """`solution` is another optimum, to take in place of the fit's own."""
        self.fit, self._solution = fit, solution or fit.certified
        self._known: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        solution = self._solution
        if name == SOLVED:
            return solution is not None
        if name not in self._known:
            measure = MEASURES[name]
            if name in REFITTED:
                solution = self.fit.certified if len(self.fit.experiment.points) <= MOST_REFITTED else None
            self._known[name] = measure.of(solution, self.fit) if solution else None
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        return name in MEANINGS

    def __iter__(self) -> Iterator[str]:
        return iter(MEANINGS)

    def __len__(self) -> int:
        return len(MEANINGS)

    def other_optima(self, names: Collection[str]) -> Iterator[tuple[str, Mapping[str, Any]]]:
        """The numbers of other fits that are just as optimal, if they can differ in these. Each is after "α" or "b"."""
        solution = self._solution
        if solution and FROM_ALPHA.intersection(names) and not solution.alpha_is_unique:
            yield from (("α", numbers) for numbers in self._other_alphas)
        if solution and FROM_B.intersection(names):
            yield from (("b", FitNumbers(self.fit, _with_bias(solution, b))) for b in _other_biases(solution))

    @cached_property
    def _other_alphas(self) -> list[Mapping[str, Any]]:
        """A few corners of the optimal set, and its middle, where the fewest α are 0 or at a bound."""
        solution = self._solution
        assert solution
        corners, problem = solution.other_optima, solution.problem
        alphas = np.array([optimum.alpha for optimum in (solution, *corners)])
        alpha = np.where(np.ptp(alphas, axis=0) > 0, alphas.mean(axis=0), solution.alpha)
        middle = Solution(problem, alpha, solution.weights, problem.g_at(solution.u))
        others: list[Mapping[str, Any]] = [FitNumbers(self.fit, other) for other in (*corners, middle)]
        for name, state in COUNTS.items():
            if all(other[name] == self[name] for other in others) and not solution.count_is_unique(state):
                # Only at a corner that was not visited does one more α reach 0, or a bound.
                count = {name: self[name] + (1 if name in ("zeros", "at_bound") else -1)}
                others.append(ChainMap(count, self))  # type: ignore[arg-type]  # it is only read
        return others


def _other_biases(solution: Solution) -> list[float]:
    """Spread over the interval of optimal b. An end at infinity is taken to be far away."""
    low, high = solution.bias_interval or (0.0, 0.0)
    far = 1e3 * (solution.problem.unit + np.abs(solution.weights).sum())
    return np.linspace(max(low, -far), min(high, far), 4).tolist() if low < high else []


def _with_bias(solution: Solution, b: float) -> Solution:
    """A new `Solution` would move b back to the middle of its interval."""
    moved, problem = copy(solution), solution.problem
    shift = (problem.y if problem.classify else -1) * (b - solution.beta[0])
    moved.weights = moved.beta = np.array([b])
    moved.u, moved.settled_u = solution.u + shift, solution.settled_u + shift
    for kink in problem.loss.kinks:
        moved.settled_u[np.abs(moved.u - kink) <= solution.tolerance] = kink
    return moved
