"""A path along C, and a cross-validated grid of C and σ, each beside scikit-learn.

Run with `python -m bench.sweep`. Times are CPU time on one thread. The runs take turns, and each has its least of nine.
"""

import time
import timeit
from collections.abc import Callable

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from representer.core import Gaussian, Hinge, dataset, fit
from representer.core.evaluation.grid import CS, SIGMAS, Grid, grid_search, into_folds, usual_kernels
from representer.core.evaluation.paths import Path, folds

REPEATS = 9


def compare(title: str, runs: dict[str, Callable[[], object]]) -> None:
    """The last run is the peer."""
    rounds = [[timeit.timeit(run, number=1, timer=time.process_time) for run in runs.values()] for _ in range(REPEATS)]
    least = np.min(rounds, axis=0)
    print(title)
    for name, seconds in zip(runs, least, strict=True):
        print(f"  {name}: {seconds:.2f} s, {seconds / least[-1]:.2f} of the peer")


def along_C() -> None:
    data = dataset("moons", 200)
    X, y = data.X, data.y
    path = Path(Hinge(), Gaussian(0.5), 1, "constant", "C", tuple(np.geomspace(1e-3, 1e4, 60)))
    assert all(path.fits(X, y))
    runs: dict[str, Callable[[], object]] = {
        "warm, each certified": lambda: list(path.fits(X, y)),
        "cold, each certified": lambda: [fit(X, y, C=C) for C in path.values],
        "SVC, default tolerance": lambda: [SVC(C=C, gamma=2).fit(X, y) for C in path.values],
    }
    compare("60 values of C on 200 points", runs)


def over_the_grid(name: str) -> None:
    data = dataset(name, 80)
    X, y = data.X, data.y

    errors = Grid(into_folds(X, y, np.ones(len(y))), Hinge(), usual_kernels(Gaussian()), CS, "constant").finish().errors
    assert errors.shape == (12, 12) and np.isfinite(errors).all()
    search = GridSearchCV(SVC(), {"C": CS, "gamma": [0.5 / s**2 for s in SIGMAS]}, cv=PredefinedSplit(folds(y)))
    runs: dict[str, Callable[[], object]] = {
        "grid_search, each fit certified": lambda: grid_search(X, y),
        "GridSearchCV(SVC()), default tolerance": lambda: search.fit(X, y),
    }
    compare(f"A grid of 12 × 12 with 5 folds, on 80 points of {name}", runs)


def main() -> None:
    with threadpool_limits(1):
        along_C()
        over_the_grid("moons")
        over_the_grid("overlap")


if __name__ == "__main__":
    main()
