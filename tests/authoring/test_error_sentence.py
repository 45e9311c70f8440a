"""`:sentence: errors` on an Explore figure."""

import base64
import zlib

import pytest

from representer.core.evaluation.errors import error
from representer.core.explain.text import percent


def opened(visitor, figure, option="errors"):
    text = f"---\ntitle: T\n---\n## A\n```{figure}\n:sentence: {option}\n```\n"
    return visitor("shared", {"text": base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()})


def errors_in_the_lab(visitor, link):
    lab = visitor("lab", link)
    experiment = lab.experiment
    return [
        percent(error(lab.solution, experiment.plane, part)) for part in (experiment.points, experiment.dataset.test)
    ]


def test_it_gives_the_errors_and_nothing_of_alpha(visitor):
    user = opened(visitor, "{lab} data=overlap&n=20")
    train, test = errors_in_the_lab(visitor, "data=overlap&n=20")
    assert user.summary == f"The training error is {train}, and the test error, on 400 new points, is {test}."
    assert not user.view["notes"] and "hollow" in user.view["hint"]


def test_a_legend_has_no_alpha(visitor):
    cells = str(opened(visitor, "{lab} data=overlap&n=20\n:panels: surface loss").view["cells"])
    assert "no pull" in cells and "α" not in cells


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("data=wave&n=20", "test RMSE"),
        ("n=20&cap=1.5", "The objective is"),
        ("data=typed&rows=0,0,1;1,1,-1", "The training error is 0%."),
        ("data=overlap&kernel=linear&loss=hard-margin", "separate"),
    ],
)
def test_it_suits_each_kind_of_fit(visitor, link, words):
    assert words in opened(visitor, f"{{lab}} {link}").summary


def test_another_word_is_a_mistake(visitor):
    user = opened(visitor, "{lab} n=20", "error")
    assert "The nearest is “errors”" in user.notices + str(user.view)


def test_on_compare_each_column_has_its_own_error(visitor):
    user = opened(visitor, "{compare} n=20&vary=C&values=0.1,10")
    low, high = (errors_in_the_lab(visitor, f"n=20&C={C}")[1] for C in (0.1, 10))
    assert low != high and user.summary == f"Each fit’s test error: C = 0.1 {low}, C = 10 {high}."
    assert user.view["cells"][0]["title"] == f"C = 0.1: {low} test error"
