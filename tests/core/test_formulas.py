"""Kernels and features that are typed."""

import pickle
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from representer import core
from representer.core import Features, Formula, Gaussian, HardMargin, InputError, Laplacian, Polynomial, fit
from representer.core.model.formulas import flaws

A, B = np.random.default_rng(0).normal(size=(2, 9, 2))
(x1, x2), (s1, s2) = A.T[:, :, None], B.T[:, None, :]
DOT, DISTANCE = x1 * s1 + x2 * s2, np.hypot(x1 - s1, x2 - s2)
MOONS = core.dataset("moons")
LINE = np.array([[1.0], [2], [3], [4]])
TYPED = {
    "x1*s1 + x2*s2": DOT,
    "x₁s₁ + x₂s₂": DOT,
    "X_1 S_1 + x_{2}·s_{2}": DOT,
    "K(x, s) = x·s": DOT,
    "xᵀs": DOT,
    "x^T s": DOT,
    "x.s": DOT,
    "<x, s>": DOT,
    "np.dot(x, s)": DOT,
    "(1 + ⟨x, s⟩)³": (1 + DOT) ** 3,
    "[1+xs] ** 2": (1 + DOT) ** 2,
    "2x1 s1": 2 * x1 * s1,
    "2(x1+1)(s1+1)": 2 * (x1 + 1) * (s1 + 1),
    "√2x₁x₂": 2**0.5 * x1 * x2,
    "x1^2x2": x1**2 * x2,
    "−x1^2": -(x1**2),
    "2^-x1^2": 2 ** -(x1**2),
    "x1 – 1e-1 - .5 - 007": x1 - 7.6,
    "x1⁻²": x1**-2.0,
    "exp(−‖x − s‖² / 2)": np.exp(-(DISTANCE**2) / 2),
    "e^(-||x-s||)": np.exp(-DISTANCE),
    "1/(1+(x-s)^2)": 1 / (1 + DISTANCE**2),
    "|x1||s1| + 2|x2|": abs(x1 * s1) + 2 * abs(x2),
    "1/2*x1": x1 / 2,
    "x1/2 + 3s1": x1 / 2 + 3 * s1,
    "min(x1, s1, 0) ln(2)": np.minimum(np.minimum(x1, s1), 0) * np.log(2),
    "cos(2πx1)sin(s1)": np.cos(2 * np.pi * x1) * np.sin(s1),
    "(x1 > 0)(s1 ≥ 0)": (x1 > 0) * (s1 >= 0),
    "3": 3,
}


@pytest.mark.parametrize("text", TYPED)
def test_a_formula_is_read_as_people_type_it_and_as_it_is_written_back(text):
    kernel = Formula(text)
    assert_allclose(kernel(A, B), np.broadcast_to(TYPED[text], (9, 9)), rtol=1e-12, atol=1e-14)
    assert_allclose(Formula(kernel.written)(A, B), kernel(A, B), rtol=1e-12, atol=1e-14)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "it is empty"),
        ("x1 +", "missing after “+”"),
        ("* x1", "missing before “*”"),
        ("exp(x1", "“(” is never closed"),
        ("x1)", "closes no bracket"),
        ("(x1]", "“)” is missing before “]”"),
        ("exp()", "missing between “(” and “)”"),
        ("sin x1", "sin needs brackets"),
        ("sin^2(x1)", "sin needs brackets"),
        ("x1 2", "missing between “x1” and “2”"),
        ("(1 x*s)^2", "write + as %2B"),
        ("x1*s1 x2*s2", "write + as %2B"),
        ("exp(-|x-s|^2/2x1)", "could mean a/(bc) or (a/b)c"),
        ("e^-2x1", "could mean e^(ab)"),
        ("x[0]*s[0]", "as x1 and x2"),
        ("x0", "numbered from 1"),
        ("x*y", "called x and s"),
        ("x*x'", "called x and s"),
        ("exp(-x/σ)", "“σ” has no value"),
        ("relu(x)", "The functions are exp, log"),
        ("0,5*x*s", "decimals with a point"),
        ("exp(0,5)", "exp takes one value"),
        ("min(x)", "two values or more"),
        ("x = s", "write =="),
        ("x % 2", "“%” has no meaning"),
        ("1e999", "too large"),
        ("__import__('os')", "has no meaning"),
        ("x" * 301, "at most 300"),
        ("x+" * 70 + "x*" * 40 + "x", "110 operations"),
        ("-" * 200 + "x", "deep"),
    ],
)
def test_a_text_that_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        Formula(text)


@given(st.lists(st.sampled_from([*"xs12.e+-*/^()|,<>=√²[] ", "exp", "min", "x1", "dot"]), max_size=12).map("".join))
def test_any_text_gives_values_or_a_message(text):
    for kind in (Formula, Features):
        try:
            assert kind(text)(A, B).shape == (9, 9) and kind(text).written
        except InputError as error:
            assert "not an expression" not in str(error)


def test_the_inputs_must_be_those_of_the_data():
    with pytest.raises(InputError, match="only one input, x, so there is no x2"):
        Formula("x2")(LINE, LINE)
    with pytest.raises(InputError, match=r"have 2 inputs.*“min\(x, s\)” is not a number"):
        Formula("min(x,s)")(A, B)
    with pytest.raises(InputError, match="cannot use s1"):
        Features("x1, s1")
    with pytest.raises(InputError, match="decimals with a point"):
        Features("0,5x")
    wide = np.random.default_rng(1).normal(size=(5, 7))
    assert_allclose(Formula("exp(-|x-s|) + x7 s7")(wide, wide), Laplacian(1)(wide, wide) + np.outer(*[wide[:, 6]] * 2))


@pytest.mark.parametrize("kernel", [Formula("min(x1, s1)"), Features("φ(x) = (x₁², √2 x₁x₂)")], ids=repr)
def test_a_typed_kernel_is_a_plain_value(kernel):
    copy = pickle.loads(pickle.dumps(kernel))
    assert copy == kernel != type(kernel)() and hash(copy) == hash(kernel)


@pytest.mark.parametrize(
    ("typed", "built_in"),
    [
        (Formula("exp(-2|x-s|^2)"), Gaussian(0.5)),
        (Formula("exp(-|x-s|^2/50)"), Gaussian(5)),
        (Formula("(1+x·s)^3"), Polynomial(3)),
        (Features("x1^2, √2 x1 x2, x2^2"), Polynomial(2, 0)),
    ],
    ids=repr,
)
def test_it_gives_the_fit_of_the_kernel_that_it_spells(typed, built_in):
    ours, theirs = (fit(MOONS.X, MOONS.y, kernel=kernel) for kernel in (typed, built_in))
    assert ours.certificate.ok and ours.alpha_is_unique == theirs.alpha_is_unique
    assert_allclose(ours.decision_function(A), theirs.decision_function(A), atol=1e-6)


def test_min_draws_the_broken_line_and_two_features_solve_xor():
    assert_allclose(fit(LINE, [-1, 1, 1, -1], HardMargin(), Formula("min(x,s)")).decision_function([[1.75]]), 0.5)
    X, kernel = [[1, 1], [-1, -1], [1, -1], [-1, 1]], Features("x1, x1*x2")
    solution = fit(X, [-1, -1, 1, 1], HardMargin(), kernel)
    assert_allclose(solution.c @ kernel.features(X), [0, -1], atol=1e-9)
    assert not solution.alpha_is_unique


@pytest.mark.parametrize(
    ("text", "X"),
    [
        ("cos(x - s)", np.linspace(-50, 50, 200)[:, None]),
        ("cos(x - s) - cos(x)cos(s)", np.pi * np.arange(9)[:, None] / 4),
        ("exp(-(x^2 - 2xs + s^2))", 1000 + np.linspace(0, 1, 40)[:, None]),
        ("(1 + x·s)^6", 100 * MOONS.X),
        ("min(x, s)", np.array([[0.0], [0], [1], [1], [1e6]])),
        ("0", MOONS.X),
    ],
)
def test_rounding_does_not_refute_a_kernel(text, X):
    assert Formula(text).flaw(X) is None


@pytest.mark.parametrize(
    ("text", "X", "most"),
    [
        ("max(x, s)", LINE, 2),
        ("min(x, s)", LINE - 2, 1),
        ("max(x, s)", 2000 + LINE / 100, 2),
        ("(xs)^6 - 1", np.array([[0.5], [2], [3], [1000]]), 1),
        ("cos(x1 + s1)", MOONS.X, 1),
        ("|x - s|", MOONS.X, 2),
        ("tanh(x·s + 1)", MOONS.X, 2),
        ("tanh(0.01x·s)", MOONS.X, 2),
        ("exp(-|x - s|^3)", MOONS.X, 3),
        ("exp(-|x - s|^2.1)", MOONS.X, 3),
        ("|x - s| < 1", MOONS.X, 3),
        ("max(0, 1 - |x - s|)", MOONS.X, 21),
    ],
)
def test_a_few_points_refute_a_formula_in_the_very_digits_that_are_shown(text, X, most):
    flaw = Formula(text).flaw(X)
    assert isinstance(flaw, flaws.Negative) and len(flaw.rows) <= most
    shown = np.array([[Fraction(flaws.figure(k).replace("−", "-")) for k in row] for row in flaw.K])
    assert np.array(flaw.c) @ shown @ np.array(flaw.c) == Fraction(flaw.squared_length) < 0
    assert_allclose(flaw.places, X[list(flaw.rows)], rtol=1e-3)
    assert_allclose(flaw.K, Formula(text)(flaw.places, flaw.places), rtol=5e-3)


def test_a_fit_refuses_what_is_not_a_kernel_on_its_points():
    for kernel, cause in [
        (Formula("max(x,s)"), "not a kernel: with c = 1 and −1 at x = 1 and 4, the squared length .* is −3"),
        (2 * Formula("x s^2") + Gaussian(), r"not symmetric.* x = \d and s = \d"),
        (Formula("1/(x s - 6)"), "no finite value at x = 2 and s = 3"),
        (Features("x, log(3 - x)"), r"feature log\(3 − x\) has no finite value at x = 3\."),
    ]:
        with pytest.raises(InputError, match=cause):
            fit(LINE, [-1, 1, 1, -1], kernel=kernel)


def test_an_estimator_gives_no_class_where_g_has_no_value():
    model = core.estimators.KernelClassifier(kernel=Features("log(x)")).fit(LINE, [0, 0, 1, 1])
    assert list(model.predict([[0.5], [9]])) == [0, 1]
    with pytest.raises(InputError, match="no finite value at x = −1"):
        model.predict([[1], [-1]])
