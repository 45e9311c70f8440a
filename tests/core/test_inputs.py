"""Data frames, flat arrays and sparse matrices, at every way in."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

from representer.core import InputError, Linear, SquaredError, fit, fit_one_class

FRAME = pd.DataFrame({"mass": [0, 1, 2, 3.0], "age": [0, 0, 1, 0.5]}, index=[10, 11, 12, 13])
X, Y = FRAME.to_numpy(), np.array([0, 1, 2, 3.0])


class Frame:
    """As in polars: a list of names, and no index."""

    def __init__(self, frame):
        self.columns, self._values = list(frame.columns), frame.to_numpy()

    def __array__(self, dtype=None, copy=None):
        return self._values


class Table(Frame):
    """As in pyarrow, whose `columns` are the data."""

    column_names = ()

    def __init__(self, frame):
        super().__init__(frame)
        self.column_names, self.columns = self.columns, list(self._values.T)


def regress(X, y=Y):
    return fit(X, y, SquaredError(), Linear())


@pytest.fixture(params=["fit", "one class", "kernel"])
def predict(request):
    """A function of the training points and of new points."""
    return {
        "fit": lambda X, new: regress(X).decision_function(new),
        "one class": lambda X, new: fit_one_class(X).decision_function(new),
        "kernel": Linear(),
    }[request.param]


@pytest.mark.parametrize("kind", [pd.DataFrame, Frame, Table])
@pytest.mark.parametrize("frame", [FRAME, pd.DataFrame(X)], ids=["named", "numbered"])
def test_columns_are_matched_by_name(predict, kind, frame):
    assert_allclose(predict(kind(frame), kind(frame.iloc[:, ::-1])), predict(X, X), atol=1e-12)


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (FRAME.rename(columns={"age": "height"}), "lacks 'age'.*has 'height'"),
        (FRAME.assign(kind="ash"), "has 'kind'"),
        (FRAME[["mass"]], "lacks 'age'"),
        (FRAME[["age", "mass", "age"]], "repeated"),
    ],
)
def test_other_columns_are_refused(predict, new, cause):
    with pytest.raises(InputError, match=cause):
        predict(FRAME, new)


@pytest.mark.parametrize("plain", [X, X.tolist(), pd.DataFrame(X)], ids=["array", "list", "numbered"])
def test_columns_with_no_names_go_by_position(predict, plain):
    assert_array_equal(predict(FRAME, plain), predict(X, X))
    assert_array_equal(predict(plain, FRAME), predict(X, X))


@pytest.mark.parametrize("y", [FRAME["mass"][::-1], FRAME[["mass"]][::-1], pd.Series(Y, index=[10, 11, 13, 14])])
def test_targets_of_other_rows_are_refused(y):
    with pytest.raises(InputError, match="index"):
        regress(FRAME, y)


def test_shuffled_rows_are_refused_beside_a_default_index():
    with pytest.raises(InputError, match="index"):
        regress(pd.DataFrame(X)[::-1], pd.Series(Y))


@pytest.mark.parametrize("y", [FRAME["mass"], pd.Series(Y), list(Y)])
def test_targets_of_the_same_rows_or_with_no_labels(y):
    assert_array_equal(regress(FRAME, y).alpha, regress(X).alpha)


@pytest.mark.parametrize(
    ("columns", "new", "hint"),
    [
        (2, np.ones(2), r"reshape\(1, -1\)\.$"),
        (1, np.ones(3), r"reshape\(-1, 1\)\.$"),
        (2, np.ones(3), "needs 2 values"),
        (2, FRAME.iloc[0], r"to_frame\(\)\.T\.$"),
        (1, FRAME["mass"], r"to_frame\(\)\.$"),
    ],
)
def test_a_flat_array_gets_the_hint_that_works(predict, columns, new, hint):
    with pytest.raises(InputError, match=hint):
        predict(X[:, :columns], new)


def test_a_flat_first_argument_of_a_kernel():
    with pytest.raises(InputError, match=r"A\.reshape\(1, -1\)"):
        Linear()(np.ones(2), X)


@pytest.mark.parametrize("kind", [scipy.sparse.csr_matrix, scipy.sparse.coo_array, scipy.sparse.dok_matrix])
def test_sparse_input(predict, kind):
    assert_array_equal(predict(kind(X), kind(X)), predict(X, X))


def test_a_sparse_matrix_too_large_to_fill_in():
    with pytest.raises(InputError, match="sparse"):
        regress(scipy.sparse.csr_matrix((4, 10**9)))
