"""The estimators beside SVC and SVR, on scikit-learn's bundled data, standardised.

Run with `python -m bench.estimators`. Times are CPU time on one BLAS thread, and ours include the certificates.
"""

import statistics
from functools import partial
from itertools import product

import numpy as np
from sklearn import datasets
from sklearn.preprocessing import scale
from sklearn.svm import SVC, SVR
from threadpoolctl import threadpool_limits

from representer.core.estimators import KernelClassifier, KernelRegressor

from .solver import header, in_turns, row, timed

DATA = ("iris", "wine", "breast_cancer", "digits", "diabetes")
SETTINGS = (("rbf", 1), ("rbf", 100), ("linear", 1), ("linear", 100))


def main() -> None:
    threadpool_limits(1)
    header("Data", "Kernel", "C", "Fit, ms", "Theirs", "Ratio", "Predict, ms", "Theirs", "Predictions differ")
    ratios = []
    for name, (kernel, C) in product(DATA, SETTINGS):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        regression = name == "diabetes"
        X, y = scale(X), scale(y) if regression else y
        kinds = (KernelRegressor, SVR) if regression else (KernelClassifier, SVC)
        (fit, ours), (their_fit, theirs) = in_turns(*(partial(kind(kernel=kernel, C=C).fit, X, y) for kind in kinds))
        (predict, a), (their_predict, b) = (timed(partial(model.predict, X)) for model in (ours, theirs))
        differ = f"by {np.abs(a - b).max():.0e}" if regression else f"at {(a != b).sum()} points"
        times = f"{fit:.1f}", f"{their_fit:.1f}", f"{fit / their_fit:.2f}", f"{predict:.1f}", f"{their_predict:.1f}"
        row(f"{name}, {len(X):,} × {X.shape[1]}", kernel, C, *times, differ)
        ratios += [] if regression else [fit / their_fit]
    mean = statistics.geometric_mean(ratios)
    print(f"\nAgainst SVC, the geometric mean is {mean:.1f}, and the worst {max(ratios):.1f}.")


if __name__ == "__main__":
    main()
