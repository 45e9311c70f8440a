import numpy as np
import pytest

from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names

# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "similarity": lambda f, s, sigma: near(f["similarity"], np.exp(-(s**2) / 2 / sigma**2)),
    "bump": lambda f: near(f["lengths"], 1) and near(np.cos(np.radians(f["angle"])), f["cosine"]),
    "directions": lambda f, at: (
        all(0 <= angle <= 90 + 1e-6 for angle in f["angles"]) and f["dimensions"] == len({x for x, _ in at})
    ),
    "sums": lambda f, c1, c2: near([f["norm"], f["length"] ** 2], c1**2 + c2**2 + c1 * c2),
    "functions": lambda f: near(f["value"], f["inner"], 1e-10) and near(f["norm"], f["sum"], 1e-10),
    "gram": lambda f, sigma: near(f["neighbours"], np.exp(-((4 / 19) ** 2) / 2 / sigma**2), 0.01),
}


@pytest.mark.parametrize("step", step_names("kernels"))
def test_claims(step):
    check_claim("kernels", step, CLAIMS[step])


def test_answers():
    assert right_answers("kernels") == {"sums": 3, "gram": "diagonal"}


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("kernels", "sums", "3", "5")
    check_task("kernels", "bump", {"at": "-1.2_0_1.2_0"}, {"at": "-0.8_0_0.8_0"})
    check_task("kernels", "functions", {"bumps": "1_1.5_0_0.3_1.2_-1.5"}, {"bumps": "-1.2_0.2_0_0.3_1.2_-0.2"})


def test_worked_examples():
    assert [round(facts("kernels", "similarity", s=s)["similarity"], 2) for s in (0, 1, 2)] == [1, 0.61, 0.14]
    assert facts("kernels", "sums")["norm"] == 7


def test_a_narrower_kernel_opens_every_angle():
    angles = [facts("kernels", "directions", sigma=sigma)["angles"] for sigma in (3, 1, 0.6, 0.3, 0.1)]
    assert (np.diff(angles, axis=0) > 0).all() and near(angles[-1], 90)


def test_positive_bumps_are_coordinates_of_the_kernel():
    t, step = np.linspace(-8, 8, 1601, retstep=True)
    first, second = ((2 / np.pi) ** 0.25 * np.exp(-((t - x) ** 2)) for x in (0, 1))
    assert near(first @ second * step, facts("kernels", "similarity")["similarity"])
