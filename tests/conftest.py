import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from representer.core.data.datasets import load

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")
threadpool_limits(1)


@pytest.fixture(scope="session")
def data():
    """X and y for a task."""

    def make(task="classification", n=40, seed=0):
        dataset = load("moons" if task == "classification" else "wave-outliers", n, 0.3, seed)
        return dataset.plane.arrays(dataset.train)

    return make
