import contextlib
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from representer.core import InputError
from representer.core.data.datasets import DATASETS, Points, load
from representer.pages.lab import PAGE
from representer.ui.explore.experiment import Experiment
from representer.ui.explore.typed_rows import TypedRows
from representer.ui.state import links
from representer.ui.state.fields import Choice, Flag, Names, Number, Pairs, Private, TextField, read_number
from representer.ui.state.packing import pack, unpack


def numbers(low, high):
    return st.floats(low, high).map(lambda value: read_number(repr(value)))


def values(field):
    if isinstance(field, Number):
        return st.integers(field.low, min(field.high, 60)) if field.whole else numbers(field.low, field.high)
    if isinstance(field, Choice):
        return st.sampled_from(list(field.options))
    if isinstance(field, Private):
        return st.none()
    if isinstance(field, TextField):
        return st.sampled_from([field.default, "", "x₁ + 1, 2x1", "exp(−|x − s|) + x·s", "max(x1, s1)", "1 & ("])
    if isinstance(field, Flag):
        return st.booleans()
    if isinstance(field, Names):
        return st.lists(st.sampled_from(list(field.options)), unique=True).map(tuple)
    if isinstance(field, TypedRows):
        typed = st.lists(st.tuples(numbers(-5, 5), numbers(-5, 5), st.sampled_from([-1.0, 1.0])), max_size=5)
        return st.builds(lambda rows, width: tuple(row[:width] for row in rows), typed, st.sampled_from([2, 3]))
    if isinstance(field, Pairs):
        pairs = st.lists(st.tuples(*[numbers(-5, 5)] * 2), min_size=1, max_size=min(5, field.most))
        return st.none() | pairs.map(lambda rows: tuple(map(tuple, np.sort(rows, axis=0).tolist())))
    return st.none() | points


rows = st.lists(st.tuples(*[st.integers(-32767, 32767)] * 2, st.sampled_from([-1, 1])), max_size=30)
points = st.builds(
    lambda rows, labelled, grid: Points(
        [(x / grid, y / 10) for x, y, _ in rows], [r[2] for r in rows] if labelled else None
    ),
    rows,
    st.booleans(),
    st.sampled_from([1, 100, 1000]),
)
states = st.fixed_dictionaries({key: values(field) for key, field in PAGE.fields.items()})


@given(states)
def test_every_state_survives_its_link(state):
    state, _ = PAGE.reconcile(state)
    query = links.encode(PAGE.fields, state)
    given, faults = links.decode(PAGE.fields, links.parse(links.written(query))[0])
    read = {key: field.default for key, field in PAGE.fields.items()} | given
    # These two are not in the link where the loss or the rows tell them.
    opened = read | {"task": state["task"], "one_input": state["one_input"] and state["data"] == "typed"}
    assert not faults and PAGE.reconcile(read) == (opened, [])
    assert links.encode(PAGE.fields, opened) == query
    ours, theirs = Experiment.of(state), Experiment.of(opened)
    assert replace(theirs, dataset=ours.dataset) == ours and theirs.dataset.test == ours.dataset.test


@settings(max_examples=60)
@given(states)
def test_every_state_can_be_drawn(visitor, state):
    query = links.encode(PAGE.fields, PAGE.reconcile(state)[0])
    assert visitor("lab", query).summary


junk = st.text(max_size=12) | st.sampled_from(
    ["nan", "inf", "-1", "1e999", "1e-999", "0", "١", "1_0", "", "drawn", "0_1_1_0"]
)


@given(st.dictionaries(st.sampled_from([*PAGE.fields, "v", "x"]), junk, max_size=6))
def test_junk_opens_to_a_state_whose_own_link_is_clean(visitor, query):
    assert not visitor("lab", visitor("lab", query).query).notices


@given(points, st.data())
def test_damaged_points_are_refused(original, data):
    text = pack(original)
    assert unpack(text) == original
    cut = data.draw(st.integers(0, len(text) - 1))
    with pytest.raises(InputError):
        unpack(text[:cut])
    with contextlib.suppress(InputError):  # the last character has spare bits
        assert unpack(text[:cut] + data.draw(st.characters()) + text[cut + 1 :]) == original


@pytest.mark.parametrize("name", DATASETS)
def test_every_dataset_packs_exactly(name):
    assert unpack(pack(load(name).train)) == load(name).train


def test_a_link_spells_out_what_applies_and_absent_keys_keep_their_meaning(visitor):
    expected = "v=1&data=moons&n=80&noise=0.2&seed=0&loss=hinge&kernel=gaussian&sigma=0.5&C=10&bias=constant"
    assert urlencode(visitor().query) == expected
    assert urlencode(visitor("lab", "data=penguin-mass&kernel=polynomial").query) == (
        "v=1&data=penguin-mass&seed=0&loss=epsilon-insensitive&epsilon=0.2&kernel=polynomial&degree=3&offset=1"
        "&C=10&bias=constant"
    )
    defaults = {"width": 0.5, "delta": 0.3, "quantile": 0.8, "value": 1, "left_curvature": 0, "right_curvature": 0}
    assert defaults.items() <= visitor().state.items()


def test_a_stored_link_of_version_1(visitor):
    """Never edit this link: it stands for those on people's slides."""
    user = visitor(
        "lab",
        "v=1&data=xor&n=40&noise=0.1&seed=3&loss=drawn&slopes=0.5_-1_1_0&left_curvature=0.5&right_curvature=0"
        "&kernel=laplacian&sigma=2&C=3.5&bias=none&points=WQAD-x4ABQAB_-wD6AAKoDzncpA&test=1&lecture=1&zoom=bounds&hide=sigma%2Ctools",
    )
    experiment = user.experiment
    assert not user.notices and experiment.points == Points([(-1.25, 0.5), (0.001, -2), (1, 1)], [1, -1, 1])
    assert repr(experiment.loss).startswith("PiecewiseLoss(points=((0.5, -1.0), (1.0, 0.0)), left_curvature=0.5")
    assert (repr(experiment.kernel), experiment.C, experiment.bias) == ("Laplacian(sigma=2.0)", 3.5, "none")
    assert user.view["lecture"] and [cell["name"] for cell in user.view["cells"]] == ["bounds"]
    assert [slider["name"] for slider in user.blocks("slider")] == ["C"]


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("loss=hindge", "loss: “hindge” is not one of"),
        ("loss=huber", "huber is not for classification"),
        ("loss=drawn&slopes=0_1_1_0", "not convex"),
        ("C=nan", "C: “nan” is not a number"),
        ("n=2001", "outside the range 1 to 2000"),
        ("n=2.5", "whole number"),
        ("points=AAAA", "damaged"),
        (f"points={pack(Points([(0, 0)]))}", "they are for regression"),
        ("v=2", "format “2”"),
        ("hide=C,everything", "“everything”"),
        ("c=5", "“c” is not a key"),
    ],
)
def test_what_is_not_valid_is_named_and_the_rest_opens(visitor, query, named):
    user = visitor("lab", f"{query}&sigma=0.7")
    assert named in user.notices and user.state["sigma"] == 0.7 and "of 80" in user.summary


@pytest.mark.parametrize(("n", "fits"), [(1000, True), (1100, False)])
def test_a_state_too_large_for_a_link_says_so(visitor, n, fits):
    user = visitor("lab", f"n={n}").add([0, 0])
    assert len(urlencode(user.query)) <= 5800 and bool(user.frame["warning"]) != fits
    opened = visitor("lab", user.query)
    assert opened.state["points"] == user.state["points"] if fits else "too many for a link" in opened.notices


def test_a_key_with_no_possible_value_is_named_as_such(visitor):
    assert "zoom: this page has no use for it" in " ".join(visitor("course", "zoom=a").frame["notices"])
