import numpy as np
import pytest


@pytest.fixture(scope="session")
def data_for(data):
    """X and y that a loss can fit. For the hard margin, the classes are moved apart to either side of an axis."""

    def make(loss, n=40):
        X, y = data(loss.task, n)
        if loss.is_constraint:
            X = np.column_stack([X[:, 0], y * (abs(X[:, 1]) + 0.1)])
        return X, y

    return make
