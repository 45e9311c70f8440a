"""A kernel or its features, typed into an Explore page."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer.core import Formula, Gaussian, dataset
from representer.ui.explore import EXPLORE_PAGES, typed_kernel

LINE = {"data": "typed", "task": "classification", "rows": "1,-1;2,1;3,1;4,-1", "loss": "hard-margin"}
XOR = {"data": "typed", "rows": "1,1,-1;-1,-1,-1;1,-1,1;-1,1,1", "loss": "hard-margin"}
POSITIVE = {"data": "typed", "rows": "0.1,1,1;1,2,1;2,0.2,-1;3,1,-1;0.5,-1,-1"}


def formula(text, **more):
    return {"kernel": "formula", "formula": text, **more}


def features(text, **more):
    return {"kernel": "features", "features": text, **more}


def inside(block):
    yield block
    for child in block.get("children", ()):
        yield from inside(child)


def verdict(tab):
    (group,) = (block for block in tab.blocks("group") if block["style"] == "kernel-verdict")
    return " ".join(block.get("text") or block.get("label", "") for block in inside(group)).replace("**", "")


def text_of(tab, style):
    return next(block["text"] for block in tab.blocks("text") if block["style"] == style).replace("**", "")


def cells(tab):
    return [cell["name"] for cell in tab.view["cells"]]


def numbers(text):
    return [float(value) for value in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text.replace("−", "-"))]


def test_the_box_is_there_only_for_a_typed_kernel_and_its_text_travels_in_the_link(visitor):
    tab = visitor()
    assert not tab.blocks("form") and "formula" not in tab.query
    tab.set("kernel", "formula").set("formula", "(1 + x·s)²")
    assert tab.query["formula"] == "(1 + x·s)²" and "features" not in tab.query
    assert visitor("lab", tab.query).summary == tab.summary == visitor("lab", "kernel=polynomial&degree=2").summary
    assert "Passes on these points" in verdict(tab) and "no proof" in verdict(tab)
    assert tab.set("kernel", "linear").set("kernel", "formula").blocks("form")[0]["value"] == "(1 + x·s)²"


def test_a_text_that_cannot_be_read_is_kept_and_says_why(visitor):
    tab = visitor("lab", formula("x·s")).set("formula", "exp(-**x")
    for _ in range(2):
        assert tab.blocks("form")[0]["value"] == "exp(-**x" and not tab.notices
        assert "something is missing before “^”" in verdict(tab) and "cannot be read" in tab.summary
        tab.reload()
    assert "exactly 0" in tab.back().summary


def test_a_formula_outlasts_a_change_in_the_number_of_inputs(visitor):
    tab = visitor("lab", formula("x1*s1 + x2*s2")).set("data", "wave")
    assert "only one input" in verdict(tab)
    assert "min(x, s)" in [
        option["value"] for menu in tab.blocks("select") if menu["name"] == "formula" for option in menu["options"]
    ]
    assert "Passes" in verdict(tab.set("data", "moons"))
    for kernel in ("formula", "features"):
        assert all(visitor("lab", {"kernel": kernel, "data": data}).solution for data in ("moons", "wave"))


@pytest.mark.parametrize(("data", "inputs"), [("wave", 1), ("moons", 2)])
def test_every_example_fits_but_those_that_are_there_to_fail(visitor, data, inputs):
    tab, failed = visitor("lab", {"data": data, "n": 30}), set()
    for name in typed_kernel.EXAMPLES:
        tab.set("kernel", name)
        for text, label in typed_kernel.examples(name, inputs).items():
            if "not a kernel" in verdict(tab.set(name, text)):
                failed.add(label)
            else:
                assert tab.solution.certificate.ok
    assert failed == {"Min", "Sigmoid"}


def test_a_formula_that_is_no_kernel_is_a_lesson_that_can_be_checked_by_hand(visitor):
    tab = visitor("lab", formula("max(x,s)", **LINE, numbers="gram"))
    assert "not a kernel" in verdict(tab) and not tab.notices
    assert tab.blocks("table")[0]["rows"] == [["1", "1", "1", "1", "4"], ["4", "4", "−1", "4", "4"]]
    assert text_of(tab, "sum").replace("\u202f", "") == "‖f‖² = 1²×1 + (−1)²×4 + 2×1×(−1)×4 = −3"
    assert {"point 1", "point 4"} <= set(tab.words_in("surface"))
    assert "(1 positive, 3 negative)" in text_of(tab, "eigenvalues")
    assert tab.blocks("linked-table")[0]["rows"][1] == ["2", "2", "2", "3", "4"]
    assert "not symmetric" in verdict(tab.set("formula", "x^2 s")) and "Eigenvalues" not in verdict(tab)
    assert "no finite value at x = 2 and s = 2" in verdict(tab.set("formula", "1/(x-2)/(s-2)"))
    assert "point 2" in tab.words_in("surface")


def test_the_verdict_follows_a_drag(visitor):
    tab = visitor("lab", formula("min(x - 0.5, s - 0.5)", **LINE))
    assert "on these points" in verdict(tab)
    assert "not a kernel" in verdict(tab.move(0, (1, 0), (0.2, 0), live=True))


def test_the_eigenvalues_are_those_of_the_gram_matrix(visitor):
    tab = visitor("lab", {**XOR, "kernel": "polynomial", "degree": 2, "numbers": "gram"})
    assert text_of(tab, "eigenvalues") == "Eigenvalues: 12, 8, 8, 8 (4 positive)."
    assert "(2 positive, 78 zero to within rounding)" in text_of(
        visitor("lab", "kernel=linear&numbers=gram"), "eigenvalues"
    )


def test_two_features_have_a_plane_with_a_straight_boundary(visitor):
    tab = visitor("lab", features("x1^2, x2^2", data="circles", numbers="points"))
    w1, w2, b = (
        numbers(fact["value"])[0] for fact in tab.blocks("fact") if fact["label"] in ("w for x₁²", "w for x₂²", "b")
    )
    X = np.array([[0.3, -1.1], [2, 0.5]])
    assert_allclose(X**2 @ [w1, w2] + b, tab.solution.decision_function(X), atol=1e-3)
    boundary = tab.line("features", "boundary")
    places = np.array([boundary["x"], boundary["y"]], float).T
    assert np.nanmax(np.abs(places @ [w1, w2] + b)) < 0.02
    assert "No line: the bias uses x itself" in tab.set("bias", "linear").words_in("features")
    assert "features" not in cells(tab.set("features", "x1, x2, x1 x2"))


def test_the_equation_is_in_the_features(visitor):
    tab = visitor("lab", features("x1,x1*x2", **XOR))
    assert text_of(tab, "equation") == "g(x) = −x₁·x₂"
    assert "convex hull" in tab.set("features", "x1, x2").words_in("features")
    assert text_of(visitor("lab", features("x, x²", **LINE)), "equation") == "g(x) = 5 x − x² − 5"
    assert "g = 0" in visitor("lab", features("sin(2x), cos(2x)", data="wave")).words_in("features")


def test_standardised_inputs_are_said_to_be_so(visitor):
    tab = visitor("lab", features("x1, x1 x2", data="penguins", numbers="points", at="45_17"))
    equation = text_of(tab, "equation")
    assert re.fullmatch(r"g\(x\) = \S+ z₁ \+ \S+ z₁·z₂ \+ \S+, where z₁ = \(x₁ − .*", equation)
    w1, w2, b, mean1, scale1, mean2, scale2 = numbers(equation)
    z1, z2 = (45 - mean1) / scale1, (17 - mean2) / scale2
    assert_allclose(w1 * z1 + w2 * z1 * z2 + b, numbers(text_of(tab, "reading"))[-1], atol=5e-3)
    assert "standardised inputs" in verdict(tab.set("kernel", "formula").set("formula", "min(x1, s1)"))


@pytest.mark.parametrize("data", [POSITIVE, LINE, {"data": "typed", "rows": "0.6,1;1,2;2,0.2;3,1"}], ids=str)
def test_where_g_has_no_value_is_named_and_has_no_boundary(visitor, data):
    edge = 0 if data is POSITIVE else 0.55
    tab = visitor("lab", features(f"log(x1 - {edge}), x1, x1^2", **data, numbers="points", at="-0.1_1"))
    assert re.search(r"g has no value at x = .*, where the feature log\(x₁ − ", tab.summary)
    assert "g has no value" in tab.words_in("surface") and "nan" not in " ".join(tab.words_in("surface"))
    drawn = tab.line("surface", "boundary" if data is POSITIVE or data is LINE else "the fit g")
    assert min(x for x, y in zip(drawn["x"], drawn["y"], strict=True) if None not in (x, y)) >= edge
    assert "g has no value at x = " in text_of(tab, "reading")


def test_a_test_point_with_no_value_is_named(visitor):
    data = dataset("wave", n=5)
    assert data.X_test.min() < data.X.min() - 0.01
    tab = visitor("lab", features(f"sqrt(x + {0.01 - data.X.min()})", data="wave", n=5))
    assert "At a test point, g has no value" in verdict(tab)
    assert [fact["value"] for fact in tab.blocks("fact") if fact["label"] == "test RMSE"] == ["none"]


def test_a_narrow_formula_is_drawn_as_finely_as_the_gaussian():
    X = dataset("moons").X
    assert 0.7 < Formula("exp(-200|x-s|^2)").width(X) / Gaussian(0.05).width(X) < 1.5


@pytest.mark.parametrize("page", EXPLORE_PAGES)
@pytest.mark.parametrize(("text", "said"), [("|x - s|", "not a kernel"), ("x +", "cannot be read")])
def test_every_page_gives_the_verdict(visitor, page, text, said):
    tab = visitor(page, formula("x +"))
    tab.waits = False
    assert said in verdict(tab.set("formula", text)) and not tab.notices
    if page == "how-sparse" and said == "not a kernel":
        assert "No share is predicted" in tab.summary and "typed formula" in tab.summary


@pytest.mark.parametrize(
    ("key", "written", "meant"),
    [
        ("formula", "(1+x*s)^2", "(1+x*s)^2"),
        ("formula", "x1s1+x2s2+1e+3", "x1s1+x2s2+1e+3"),
        ("formula", "min(x1,s1)+|x||s|%20+%201", "min(x1,s1)+|x||s| + 1"),
        ("features", "x1,x1^2+x2^2", "x1,x1^2+x2^2"),
        ("features", "x1,x1%20x2", "x1,x1 x2"),
        # As a program writes them, with + for a space.
        ("features", "x1%2C+x1+x2", "x1, x1 x2"),
        ("features", "x1+-+x2", "x1 - x2"),
        ("formula", "2+x1+s1+%2B+1", "2 x1 s1 + 1"),
    ],
)
def test_a_plus_that_is_written_by_hand_in_a_link_is_a_sum(visitor, key, written, meant):
    user = visitor("lab", f"n=6&kernel={key}&{key}={written}")
    assert user.state[key] == meant and not user.notices
    assert visitor("lab", user.entries[user.place]["query"]).state[key] == meant


def test_a_slide_gives_the_numbers_the_room_of_the_small_plots(visitor):
    user = visitor("lab", XOR | features("x1, x1*x2", lecture=1, numbers="points"))
    assert [cell["name"] for cell in user.view["cells"]] == ["surface", "features", "numbers"]
