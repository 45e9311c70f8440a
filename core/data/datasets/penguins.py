"""The Palmer penguins; penguins.md credits them. The seed chooses the third that is held out."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from .generated import uniforms
from .points import Dataset, Points, plane_around

CREDIT = "Palmer penguins: Gorman, Palmer Station LTER; Horst, Hill and Gorman. CC0."


def _measured() -> list[dict[str, str]]:
    with Path(__file__).with_name("penguins.csv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row["body_mass_g"] != "NA"]


def _split(points: Points, seed: int, titles: tuple[str, str], decimals: tuple[int, int]) -> Dataset:
    order = np.argsort(uniforms(seed, len(points)), kind="stable")
    test, train = (points.take(np.sort(rows)) for rows in np.split(order, [len(points) // 3]))
    return Dataset(train, test, plane_around(train, titles, standardise=True, decimals=decimals))


def species(seed: int) -> Dataset:
    rows = [row for row in _measured() if row["species"] != "Gentoo"]
    xy = [(float(row["bill_length_mm"]), float(row["bill_depth_mm"])) for row in rows]
    points = Points(xy, [1 if row["species"] == "Adelie" else -1 for row in rows])
    dataset = _split(points, seed, ("Bill length (mm)", "Bill depth (mm)"), (2, 2))
    return replace(dataset, plane=replace(dataset.plane, classes=("Adelie (+1)", "Chinstrap (−1)")))


def mass(seed: int) -> Dataset:
    points = Points([(float(row["flipper_length_mm"]), float(row["body_mass_g"])) for row in _measured()])
    return _split(points, seed, ("Flipper length (mm)", "Body mass (g)"), (1, 0))
