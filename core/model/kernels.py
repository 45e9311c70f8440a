"""Positive semidefinite kernels. A new one writes `matrix`, and gets sums and multiples for free."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import combinations_with_replacement
from math import comb
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..errors import InputError
from ..inputs import Array
from ..linalg import routines
from .formulas import flaws, reading
from .formulas.values import values
from .formulas.writing import COMPARISON, written
from .parameters import Parameter, Parametrised, registry

SIGMA = Parameter("σ", 0.5, 0.05, 10.0, least=0.001)
STRIP_ENTRIES = 16_000  # an array any larger leaves the cache, and takes fresh pages from the system each time
MIN_STRIP_ROWS = 32  # with fewer, a product of matrices is slow
DIAGONAL_BLOCK = 64  # points whose whole matrix is computed for the sake of its diagonal
MAX_MONOMIALS = 1000  # the most features of a polynomial kernel that are written out
MAX_CHECKED = 6000  # points on which a formula can be tested, which takes its whole matrix
MAX_FEATURES = 30
WIDTH_POINTS, WIDTH_STEPS = 8, np.geomspace(1 / 512, 1 / 8, 13)  # the steps are shares of the data's range


def strips(height: int, width: int) -> list[slice]:
    """The rows of a matrix of this shape, in strips that are quick to work on."""
    rows = max(STRIP_ENTRIES // max(width, 1), MIN_STRIP_ROWS)
    return [slice(start, start + rows) for start in range(0, height, rows)]


@dataclass(frozen=True)
class Kernel(Parametrised, ABC):
    __array_ufunc__ = None  # so that a numpy number times a kernel reaches __rmul__

    @abstractmethod
    def matrix(self, A: Array, B: Array) -> Array:
        """K(a, b) for each row a of A and b of B."""

    def diagonal(self, X: Array) -> Array:
        """K(x, x) for each row x of X."""
        blocks = (X[i : i + DIAGONAL_BLOCK] for i in range(0, len(X), DIAGONAL_BLOCK))
        return np.concatenate([self.matrix(block, block).diagonal() for block in blocks])

    @property
    def interpolates(self) -> bool:
        """Whether f can take any values at distinct points: the kernel is known to be strictly positive definite."""
        return False

    def span(self, X: Array) -> Array | None:
        """Columns whose combinations are the values that f can take on X, if a few such are known."""
        return None

    def require_valid_on(self, X: Array) -> None:
        """Raises an `InputError` if it is not a kernel on these points. Only one that was typed can fail."""
        return

    def width(self, X: Array) -> float:
        """Roughly the shortest distance over which K(·, x) bends, which a plot must resolve."""
        return float(getattr(self, "sigma", np.inf))

    @property
    def written(self) -> str:
        """K(x, s), to show."""
        return self.formula

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        first = inputs.points("A", A)
        second = inputs.points("B", B, first.shape[1], inputs.column_labels(A))
        return self.matrix(first, second)

    def __add__(self, other: "Kernel") -> "Kernel":
        if not isinstance(other, Kernel):
            raise InputError(f"Only a kernel can be added to a kernel, not {other!r}. For K + t, add Constant(t).")
        return Sum(self, other)

    def __mul__(self, factor: float) -> "Kernel":
        return Multiple(inputs.positive("A kernel's factor", factor), self)

    __rmul__ = __mul__

    def expand(self, centres: Array, c: Array, X: Array) -> Array:
        """Σ c_j K(x, centre_j) at each row x of X. Each column of c, if it has several, is one such sum."""
        result = np.empty((len(X), *c.shape[1:]), np.result_type(X, c, float))
        for strip in strips(len(X), len(centres)):
            result[strip] = self.matrix(X[strip], centres) @ c
        return result

    def expand_on_grid(self, centres: Array, c: Array, xs: Array, ys: Array) -> Array:
        """`expand` over a plane: one row for each of ys."""
        return self.expand(centres, c, grid_points(xs, ys)).reshape(len(ys), len(xs))


def grid_points(xs: Array, ys: Array) -> Array:
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


@dataclass(frozen=True)
class Linear(Kernel):
    """x · s."""

    label, formula = "Linear", "x · s"

    def matrix(self, A: Array, B: Array) -> Array:
        return A @ B.T

    def diagonal(self, X: Array) -> Array:
        return np.einsum("ij,ij->i", X, X)

    def span(self, X: Array) -> Array:
        return X


def _whole(name: str, value: object) -> int:
    result = inputs.number(name, value)
    if result < 1 or not result.is_integer():
        raise InputError(f"{name} must be a whole number, 1 or more, not {result:g}.")
    return int(result)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(x · s + offset)^degree."""

    label, formula = "Polynomial", "(x · s + offset)^degree"
    degree: int = Parameter("degree", 3, 1, 6, _whole, step=1).field()
    offset: float = Parameter("offset", 1.0, 0.0, 5.0, inputs.non_negative, step=0.05).field()

    def matrix(self, A: Array, B: Array) -> Array:
        result = base = A @ B.T + self.offset
        for bit in f"{self.degree:b}"[1:]:  # by squaring: numpy's power is many times slower
            result = result * result
            if bit == "1":
                result *= base
        return result

    def span(self, X: Array) -> Array | None:
        if self.offset:  # every polynomial up to the degree, about whichever origin and in whichever units
            centred = X - np.median(X, axis=0)
            spread = np.median(np.abs(centred), axis=0)
            X = np.column_stack([np.ones(len(X)), centred / np.where(spread > 0, spread, 1.0)])
        if comb(X.shape[1] + self.degree - 1, self.degree) > MAX_MONOMIALS:
            return None
        monomials = combinations_with_replacement(range(X.shape[1]), self.degree)
        return np.column_stack([X[:, monomial].prod(axis=1) for monomial in monomials])


@dataclass(frozen=True)
class Gaussian(Kernel):
    """exp(−‖x − s‖² / 2σ²)."""

    label, formula = "Gaussian", "exp(−‖x − s‖² / 2σ²)"
    interpolates = True
    sigma: float = SIGMA.field()

    def matrix(self, A: Array, B: Array) -> Array:
        distances = routines.squared_distances(A, B)
        distances /= self.sigma
        return _decay(distances, 2 * self.sigma)

    def diagonal(self, X: Array) -> Array:
        return np.ones(len(X))

    def expand_on_grid(self, centres: Array, c: Array, xs: Array, ys: Array) -> Array:
        # The Gaussian factorises by axis, so the whole plane is one small product.
        return (self.matrix(ys[:, None], centres[:, 1:]) * c) @ self.matrix(centres[:, :1], xs[:, None])


@dataclass(frozen=True)
class Laplacian(Kernel):
    """exp(−‖x − s‖ / σ)."""

    label, formula = "Laplacian", "exp(−‖x − s‖ / σ)"
    interpolates = True
    sigma: float = SIGMA.field()

    def matrix(self, A: Array, B: Array) -> Array:
        return _decay(np.sqrt(routines.squared_distances(A, B)), self.sigma)

    def diagonal(self, X: Array) -> Array:
        return np.ones(len(X))


def _decay(distance: Array, scale: float) -> Array:
    """exp(−distance / scale), in place."""
    distance /= -scale
    return np.exp(distance, out=distance)


@dataclass(frozen=True)
class Constant(Kernel):
    """The same value for every pair: added to a kernel, it is a penalised bias."""

    label, formula = "Constant", "value"
    value: float = Parameter("value", 1.0, 0.01, 100.0, inputs.non_negative).field()

    def matrix(self, A: Array, B: Array) -> Array:
        return np.full((len(A), len(B)), self.value)

    def span(self, X: Array) -> Array:
        return self.matrix(X, X[:1])


@dataclass(frozen=True)
class Typed(Kernel):
    """A kernel that is given as text. Where it has no finite value, `matrix` holds NaN."""

    #: The letters of the points that the text may mention, and what a message calls it.
    points: ClassVar[str]
    noun: ClassVar[str]
    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"{self.noun} must be given as text, in quotes, not as {self.text!r}.")
        try:
            self._require_shape()
        except InputError as error:
            raise InputError(f"{self.noun} cannot be read: {error}.") from None

    @property
    def parts(self) -> reading.Reading:
        return reading.read(self.text, self.points)

    @abstractmethod
    def _require_shape(self) -> None: ...

    @abstractmethod
    def undefined(self, A: Array, B: Array) -> flaws.NotFinite | None:
        """The first row of A at which K(a, b) has no value for some row of B."""

    @abstractmethod
    def flaw(self, X: Array) -> flaws.Flaw | None:
        """Why it is not a kernel on these points. Raises an `InputError` if it is not for their number of inputs."""

    def require_valid_on(self, X: Array) -> None:
        if flaw := self.flaw(X):
            raise InputError(str(flaw))

    def width(self, X: Array) -> float:
        """The shortest step that takes a few of the points as far in feature space as σ does for the Gaussian."""
        some = X[:: 1 + len(X) // WIDTH_POINTS]
        steps = (np.ptp(X) or 1.0) * WIDTH_STEPS
        moved = some + steps[:, None, None] * np.cos(np.arange(X.shape[1]) * 0.7)  # along no axis or diagonal
        moved = moved.reshape(-1, X.shape[1])
        between = self.matrix(moved, some).reshape(len(steps), len(some), -1).diagonal(axis1=1, axis2=2)
        sizes = (self.diagonal(moved).reshape(between.shape) + self.diagonal(some)) / 2
        is_far = np.nansum(sizes - between, axis=1) > (1 - np.exp(-0.5)) * np.nansum(sizes, axis=1)
        return float(steps[is_far].min(initial=np.inf))


@dataclass(frozen=True)
class Formula(Typed):
    """K as a formula in x1, x2, s1 and s2, or in x and s. A fit first tests that it is a kernel on the points."""

    label, formula = "Formula", "your own K(x, s)"
    points, noun = "xs", "The formula"
    text: str = "1 / (1 + |x - s|^2)"

    def _require_shape(self) -> None:
        if len(self.parts.trees) > 1:
            raise InputError("a kernel is one formula, and a comma makes this a list. Write decimals with a point")

    @property
    def written(self) -> str:
        return written(self.parts.trees[0])

    def _at(self, x: Array, s: Array) -> Array:
        return values(self.parts.trees[0], self.parts.used, {"x": x, "s": s})

    def matrix(self, A: Array, B: Array) -> Array:
        result = np.empty((len(A), len(B)))
        x, s = np.ascontiguousarray(A.T)[:, :, None], np.ascontiguousarray(B.T)[:, None, :]
        rows = max(2 * STRIP_ENTRIES // max(B.size, 1), 1)  # x − s has an entry for each input too
        for start in range(0, len(A), rows):
            result[start : start + rows] = self._at(x[:, start : start + rows], s)
        return result

    def diagonal(self, X: Array) -> Array:
        x = X.T[:, :, None]
        return np.maximum(self._at(x, x), np.zeros((len(X), 1)))[:, 0]  # rounding can leave it just below 0

    def undefined(self, A: Array, B: Array) -> flaws.NotFinite | None:
        for strip in strips(len(A), len(B)):
            for i, j in np.argwhere(np.isnan(self.matrix(A[strip], B)))[:1].tolist():
                return flaws.NotFinite((strip.start + i,), np.array([A[strip][i], B[j]]), self.noun)
        return None

    def flaw(self, X: Array) -> flaws.Flaw | None:
        if len(X) > MAX_CHECKED:
            raise InputError(f"A formula is tested on at most {MAX_CHECKED:,} points, not {len(X):,}. Fit a sample.")
        passed = _passed(self, X.shape, blake2b(X.tobytes()).digest())
        if passed:
            return None
        with np.errstate(all="ignore"):
            flaw = flaws.find(self.matrix, X)
        passed[:] = [] if flaw else [True]
        return flaw


@lru_cache(maxsize=64)
def _passed(kernel: Formula, shape: tuple[int, ...], digest: bytes) -> list[bool]:
    """A place to note a pass, since a sweep fits the same points many times. It keeps none of a user's data."""
    return []


@dataclass(frozen=True)
class Features(Typed):
    """φ(x) · φ(s), for a feature map φ given as formulas in x1 and x2, or in x, with commas between them."""

    label, formula = "Features", "φ(x) · φ(s)"
    points, noun = "x", "The features"
    text: str = "x1, |x|^2"

    def _require_shape(self) -> None:
        names = self.names()
        if len(names) > MAX_FEATURES:
            raise InputError(f"there are {len(names)}, and at most {MAX_FEATURES} can be used")
        if "0" in names:
            raise InputError("one of them is just 0. Commas separate the features, so write decimals with a point")

    def names(self, point: str = "x", least: int = COMPARISON) -> list[str]:
        """Each feature, as `written` gives it."""
        return [written(tree, least, point) for tree in self.parts.trees]

    def features(self, X: ArrayLike) -> Array:
        """φ at each row of X. A fit has w = `solution.c @ kernel.features(X)`."""
        return self.span(inputs.points("X", X))

    def span(self, X: Array) -> Array:
        result = np.empty((len(X), len(self.parts.trees)))
        for k, tree in enumerate(self.parts.trees):
            result[:, k : k + 1] = values(tree, self.parts.used, {"x": X.T[:, :, None]})
        return result

    def matrix(self, A: Array, B: Array) -> Array:
        return self.span(A) @ self.span(B).T

    def diagonal(self, X: Array) -> Array:
        return (self.span(X) ** 2).sum(axis=1)

    def expand(self, centres: Array, c: Array, X: Array) -> Array:
        return self.span(X) @ (self.span(centres).T @ c)

    def undefined(self, A: Array, B: Array) -> flaws.NotFinite | None:
        for i, k in np.argwhere(np.isnan(self.span(A)))[:1].tolist():
            return flaws.NotFinite((i,), A[[i]], f"The feature {self.names()[k]}")
        return None

    def flaw(self, X: Array) -> flaws.Flaw | None:
        return self.undefined(X, X)


@dataclass(frozen=True, repr=False)
class Sum(Kernel):
    left: Kernel
    right: Kernel

    def matrix(self, A: Array, B: Array) -> Array:
        return self.left.matrix(A, B) + self.right.matrix(A, B)

    @property
    def interpolates(self) -> bool:
        return self.left.interpolates or self.right.interpolates

    def require_valid_on(self, X: Array) -> None:
        self.left.require_valid_on(X)
        self.right.require_valid_on(X)

    def span(self, X: Array) -> Array | None:
        left, right = self.left.span(X), self.right.span(X)
        return None if left is None or right is None else np.hstack([left, right])

    def __repr__(self) -> str:
        return f"{self.left!r} + ({self.right!r})" if isinstance(self.right, Sum) else f"{self.left!r} + {self.right!r}"


@dataclass(frozen=True, repr=False)
class Multiple(Kernel):
    factor: float
    kernel: Kernel

    def matrix(self, A: Array, B: Array) -> Array:
        return self.factor * self.kernel.matrix(A, B)

    @property
    def interpolates(self) -> bool:
        return self.kernel.interpolates

    def require_valid_on(self, X: Array) -> None:
        self.kernel.require_valid_on(X)

    def span(self, X: Array) -> Array | None:
        return self.kernel.span(X)

    def __repr__(self) -> str:
        compound = isinstance(self.kernel, Sum | Multiple)
        return f"{self.factor!r} * ({self.kernel!r})" if compound else f"{self.factor!r} * {self.kernel!r}"


KERNELS: dict[str, type[Kernel]] = registry(
    Gaussian,
    Laplacian,
    Linear,
    Polynomial,
    Constant,
    Formula,
    Features,
)
