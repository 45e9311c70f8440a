"""Words and labels that must hold whatever the size of the screen."""

import re
from pathlib import Path

import numpy as np
import pytest

from representer.core import HardMargin, Linear, fit
from representer.core.data.datasets import typed
from representer.core.figures import geometry
from representer.ui.view.typeset.markdown import inline

ROOT = Path(__file__).parents[2]
BY_PLACE = re.compile(
    r"\b(left|right|middle|top|bottom|upper|lower)\s+(panel|picture|plot|curve)|\bOn\sthe\s(left|right)"
)


def test_no_lesson_names_a_panel_by_its_place():
    paths = [*ROOT.glob("pages/lessons/*/*.*"), *ROOT.glob("examples/*.*")]
    assert paths and not [path for path in paths if BY_PLACE.search(path.read_text(encoding="utf-8"))]


def test_an_inner_product_stays_on_one_line():
    assert inline("So ⟨f, g⟩, then") == ["So ⟨f,\u00a0g⟩, then"]


@pytest.mark.parametrize("mirror", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_the_width_is_measured_clear_of_the_points(mirror):
    X = np.array([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]]) * mirror
    y = [1, 1, 1, 1, -1, -1, -1]
    plane = typed.dataset(tuple(map(tuple, np.column_stack([X, y]))), "classification").plane
    measure = geometry.normal_and_width(fit(X, y, loss=HardMargin(), kernel=Linear()), plane)[0][-1]
    ends = np.column_stack([measure["x"], measure["y"]])
    assert measure["name"] == "width 0.707" and np.linalg.norm(ends[1] - ends[0]) == pytest.approx(0.5**0.5)
    size = [plane.x.high - plane.x.low, plane.y.high - plane.y.low]
    assert np.linalg.norm((np.linspace(*ends, 20)[:, None] - X) / size, axis=2).min() > 0.1
