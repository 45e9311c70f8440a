"""The datasets that the app offers, by the names that links use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from . import generated, penguins, truth
from .points import Dataset, Dimension, Line, Origin, Plane, Points, line_around, on_line, plane_around

__all__ = [
    "DATASETS",
    "Dataset",
    "Dimension",
    "Generated",
    "Line",
    "Measured",
    "Origin",
    "Plane",
    "Points",
    "line_around",
    "load",
    "on_line",
    "plane_around",
]


@dataclass(frozen=True)
class Generated:
    label: str
    description: str
    shape: Callable[[generated.Draws], Points]
    #: The distribution that `shape` draws from, if it has been worked out.
    model: truth.LogOdds | truth.Curve | None = None

    def truth_at(self, noise: float, flip: float) -> truth.Truth | None:
        if isinstance(self.model, truth.Curve):
            return truth.CurveTruth(self.model, noise)
        return truth.LabelTruth(self.shape, self.model, noise, flip) if self.model else None


@dataclass(frozen=True)
class Measured:
    label: str
    description: str
    split: Callable[[int], Dataset]
    credit: str


DATASETS: dict[str, Generated | Measured] = {
    "blobs": Generated("Apart", "Separable blobs", generated.blobs, truth.blobs),
    "overlap": Generated("Overlap", "Overlapping blobs", generated.overlap, truth.overlap),
    "moons": Generated("Moons", "Two moons", generated.moons, truth.moons),
    "circles": Generated("Circles", "Two circles", generated.circles, truth.circles),
    "xor": Generated("XOR", "XOR", generated.xor, truth.xor),
    "spirals": Generated("Spirals", "Two spirals", generated.spirals, truth.spirals),
    "outlier": Generated("Outlier", "One far outlier", generated.outlier, truth.outlier),
    "lopsided": Generated("Lopsided", "Lopsided classes", generated.lopsided, truth.lopsided),
    "penguins": Measured("Penguins", "Penguins: Adelie or Chinstrap", penguins.species, penguins.CREDIT),
    "wave": Generated("Wave", "A wave", generated.wave, truth.WAVE),
    "wave-outliers": Generated("Outliers", "A wave with outliers", generated.wave_outliers, truth.WAVE_OUTLIERS),
    "step": Generated("Step", "A step", generated.step, truth.STEP),
    "growing-noise": Generated("Growing", "Noise that grows", generated.growing_noise, truth.GROWING_NOISE),
    "penguin-mass": Measured("Mass", "Penguin mass by flipper", penguins.mass, penguins.CREDIT),
}


@lru_cache(maxsize=128)
def load(name: str, n: int = 80, noise: float = 0.2, seed: int = 0, flip: float = 0.0) -> Dataset:
    """A measured dataset has its own size and noise, and one for regression has no labels to flip."""
    source = DATASETS[name]
    if isinstance(source, Generated):
        data = replace(generated.generate(source.shape, n, noise, seed), truth=source.truth_at(noise, flip))
    else:
        data = source.split(seed)
    train, test = generated.flipped(data.train, flip, 2 * seed), generated.flipped(data.test, flip, 2 * seed + 1)
    return replace(data, train=train, test=test)
