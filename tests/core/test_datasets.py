import hashlib

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from representer.core import Linear, fit
from representer.core.data.datasets import DATASETS, load

# Links name these datasets for good. If one of these fails, restore the points: never update the digest.
PINNED = {
    "blobs": "cd9fe73b4db34bc8",
    "overlap": "052886bec931ae7a",
    "moons": "9555d3b3d7a49a0b",
    "circles": "0d25d89da9f2f40b",
    "xor": "b659f18e8a49b197",
    "spirals": "2ede8856fc36db84",
    "outlier": "c2a42bc7a6f714e2",
    "lopsided": "6bc66dee056598d0",
    "penguins": "6a4704c34a90f328",
    "wave": "9ecd98c7b5e56f7d",
    "wave-outliers": "07ff6d44186ae66f",
    "step": "f38a59098bcb16c8",
    "growing-noise": "6d0cf985701fb892",
    "penguin-mass": "669c4010073ca787",
}


@pytest.mark.parametrize("name", DATASETS)
def test_points_never_change(name):
    digest = hashlib.sha256()
    for dataset in (load(name, 80, 0.2, 0), load(name, 2000, 1, 7)):
        for points in (dataset.train, dataset.test):
            digest.update(
                repr((points.xy.tolist(), None if points.labels is None else points.labels.tolist())).encode()
            )
    assert digest.hexdigest()[:16] == PINNED.get(name)


@pytest.mark.parametrize("name", DATASETS)
@pytest.mark.parametrize("settings", [(1, 0, 0), (80, 0.2, 0), (2000, 1, 2**32 - 1)])
def test_every_point_is_in_view_and_on_the_grid_of_edits(name, settings):
    dataset = load(name, *settings)
    assert_array_equal(dataset.plane.snap(dataset.train.xy), dataset.train.xy)
    assert len(dataset.test) > 50


def test_a_larger_n_only_adds_points():
    assert load("moons", 200).train.take(slice(80)) == load("moons", 80).train


def test_separable_blobs_stay_separable_at_any_noise():
    dataset = load("blobs", 500, 1, 3)
    assert fit(*dataset.plane.arrays(dataset.train), kernel=Linear(), C=1e4).u.min() > 0.999


@pytest.mark.parametrize(("name", "rows"), [("penguins", 219), ("penguin-mass", 342)])
def test_penguins_are_standardised_and_keep_their_units(name, rows):
    dataset = load(name)
    X, y = dataset.plane.arrays(dataset.train)
    columns = X if name == "penguins" else np.column_stack([X, y])
    assert_allclose([columns.mean(axis=0), columns.std(axis=0)], [[0, 0], [1, 1]], atol=1e-12)
    assert len(dataset.train) + len(dataset.test) == rows and dataset.train.xy.min() > 10
