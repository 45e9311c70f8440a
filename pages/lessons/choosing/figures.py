"""Figures: cross-validation, a fold at a time."""

import numpy as np

from ....core import Gaussian, fit
from ....core.data.datasets import load
from ....core.evaluation.errors import is_wrong
from ....core.evaluation.paths import FOLDS, folds
from ....core.figures import points, scores, sketch, surface
from ....core.figures.panel import Axis, Panel
from ....core.figures.style import MUTED, WRONG
from ....ui.lessons import controls
from ....ui.lessons.drawing import Facts, Figure, figure

MOONS = load("moons", noise=0.35)
X, Y = MOONS.plane.arrays(MOONS.train)
#: A row for each fold, which says which points are in it.
IN_FOLD = np.equal.outer(np.arange(FOLDS), folds(Y))
SIZE = len(Y) // FOLDS


@figure(controls.slider("fold", 1, 1, FOLDS, 1), controls.slider("sigma", 0.3, 0.1, 3))
def held_out(fold: int, sigma: float) -> Figure:
    fits = [fit(X[~out], Y[~out], kernel=Gaussian(sigma), C=10) for out in IN_FOLD]
    wrong = [is_wrong(each, Y * each.decision_function(X))[IN_FOLD[k]] for k, each in enumerate(fits)]
    mistakes, k = [int(each.sum()) for each in wrong], fold - 1

    drawn = surface.backdrop(fits[k], MOONS.plane)
    fitted, held = points.held_out(MOONS.train.take(~IN_FOLD[k])), points.plain(MOONS.train.take(IN_FOLD[k]), 13)
    keys = [*points.class_keys(MOONS.plane), *(key for key in drawn.keys if key.text == "boundary")]
    title, traces = f"The large points, fold {fold}, are held out", [*fitted, *held, *drawn.over]
    panel = Panel(title, *surface.axes(MOONS.plane), traces, keys, drawn.picture, square=True)

    bars = sketch.named_bars(
        "Mistakes in each fold",
        {str(j + 1): count for j, count in enumerate(mistakes)},
        [WRONG if j == k else MUTED for j in range(FOLDS)],
        Axis("", 0, 1.15 * max(SIZE // 2, *mistakes)),
    )
    summary = f"Fitted to the other {len(Y) - SIZE} points, it gets **{mistakes[k]}** of these {SIZE} wrong."
    facts: Facts = {"mistakes": mistakes, "total": sum(mistakes), "n": len(Y)}
    return Figure([scores.ringed(panel, np.flatnonzero(wrong[k]), "wrong"), bars], summary, facts, columns=(3, 2))
