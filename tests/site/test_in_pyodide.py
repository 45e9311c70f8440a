"""The mathematics and the readers inside Pyodide, with the packages that the site has, against this Python."""

import json
import runpy
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

from representer.hosts.site.builder.runtime import Runtime

SAMPLE = Path(__file__).with_name("sample.py")


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    theirs = Runtime(tmp_path_factory.mktemp("pyodide")).run("run the sample", SAMPLE)
    return json.loads(theirs), json.loads(json.dumps(runpy.run_path(str(SAMPLE))["results"]()))


def test_it_is_the_numpy_route_in_webassembly(both):
    assert both[0]["where"] == ["emscripten", "representer.core.linalg_numpy"]


@pytest.mark.parametrize("part", ["digests", "tables"])
def test_data_is_the_same_to_the_bit(both, part):
    assert both[0][part] and both[0][part] == both[1][part]


def test_every_fit_is_certified_and_the_same(both):
    for theirs, ours in zip(both[0]["fits"], both[1]["fits"], strict=True):
        assert theirs["certified"] and theirs["support"] == ours["support"], theirs["name"]
        assert theirs["objective"] == pytest.approx(ours["objective"], rel=1e-8), theirs["name"]


def test_a_known_answer(both):
    assert_allclose(both[0]["one place with both labels"], [1, 1, 1 / 8, 1 / 8], atol=1e-8)
