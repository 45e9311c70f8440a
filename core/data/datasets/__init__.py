"""The datasets that the app offers, by the names that links use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from . import generated, penguins
from .points import Dataset, Dimension, Origin, Plane, Points, plane_around

__all__ = [
    "DATASETS",
    "Dataset",
    "Dimension",
    "Generated",
    "Measured",
    "Origin",
    "Plane",
    "Points",
    "load",
    "plane_around",
]


@dataclass(frozen=True)
class Generated:
    label: str
    description: str
    shape: Callable[[generated.Draws], Points]


@dataclass(frozen=True)
class Measured:
    label: str
    description: str
    split: Callable[[int], Dataset]
    credit: str


DATASETS: dict[str, Generated | Measured] = {
    "blobs": Generated("Apart", "Separable blobs", generated.blobs),
    "overlap": Generated("Overlap", "Overlapping blobs", generated.overlap),
    "moons": Generated("Moons", "Two moons", generated.moons),
    "circles": Generated("Circles", "Two circles", generated.circles),
    "xor": Generated("XOR", "XOR", generated.xor),
    "spirals": Generated("Spirals", "Two spirals", generated.spirals),
    "outlier": Generated("Outlier", "One far outlier", generated.outlier),
    "lopsided": Generated("Lopsided", "Lopsided classes", generated.lopsided),
    "penguins": Measured("Penguins", "Penguins: Adelie or Chinstrap", penguins.species, penguins.CREDIT),
    "wave": Generated("Wave", "A wave", generated.wave),
    "wave-outliers": Generated("Outliers", "A wave with outliers", generated.wave_outliers),
    "step": Generated("Step", "A step", generated.step),
    "growing-noise": Generated("Growing", "Noise that grows", generated.growing_noise),
    "penguin-mass": Measured("Mass", "Penguin mass by flipper", penguins.mass, penguins.CREDIT),
}


@lru_cache(maxsize=128)
def load(name: str, n: int = 80, noise: float = 0.2, seed: int = 0) -> Dataset:
    """A measured dataset has its own size and noise, and ignores those arguments."""
    source = DATASETS[name]
    return generated.generate(source.shape, n, noise, seed) if isinstance(source, Generated) else source.split(seed)
