"""Whether a formula is a kernel on some points, and if not, evidence that is small enough to check by hand.

A kernel is finite and symmetric, and f = Σ c_i K(·, x_i) has the squared length cᵀKc ≥ 0 for every c.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ...inputs import Array
from ...linalg import routines

Matrix = Callable[[Array, Array], Array]
ROUNDING = 1e-12  # in an entry, as a share of the diagonal, for a formula whose terms do not cancel
MAX_ROUNDING = 1e-6  # for any formula. A larger change is a jump, as in x > 1
NUDGE = 1 + 2.0**-50  # moves an input by a few units in its last place, and so draws the rounding errors afresh
FEW = 12  # points: a set this small is improved by trying other points in it
MAX_TRIED = 300  # other points
POOL = 100  # points, from which a larger set is chosen afresh
LARGEST_COEFFICIENTS = (*range(1, 11), 20, 50, *(10**power for power in range(2, 10)))
DIGITS = range(3, 18)
SHOWN_INPUTS = 4


def figure(value: float | Decimal) -> str:
    """Every digit of a number that has been rounded already."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def _rounded(values: Array, digits: int) -> Array:
    return np.reshape([float(f"{value:.{digits}g}") for value in values.ravel()], values.shape)


def place(x: Array, digits: int = 6) -> str:
    shown = [*map(figure, _rounded(x[:SHOWN_INPUTS], digits)), *(["…"] if len(x) > SHOWN_INPUTS else [])]
    return shown[0] if len(x) == 1 else f"({', '.join(shown)})"


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


@dataclass(frozen=True, eq=False)
class Flaw:
    """Why there can be no fit on some points."""

    #: The points that show it, and where they are.
    rows: tuple[int, ...]
    places: Array

    @property
    def shown_places(self) -> list[str]:
        return [place(x, DIGITS[-1]) for x in self.places]


@dataclass(frozen=True, eq=False)
class NotFinite(Flaw):
    #: What has no value: "The formula", or one of the features.
    subject: str

    def __str__(self) -> str:
        at = listed(f"{letter} = {place(x)}" for letter, x in zip("xs", self.places, strict=False))
        return (
            f"{self.subject} has no finite value at {at}. "
            "Look for a division by 0, a root or a logarithm of a negative number, or a value that is too large."
        )


@dataclass(frozen=True, eq=False)
class Asymmetric(Flaw):
    #: The formula at the two places, rounded.
    K: Array

    def __str__(self) -> str:
        x, s = self.shown_places
        return (
            f"This is not a kernel: it is not symmetric. With x = {x} and s = {s}, "
            f"K(x, s) = {figure(self.K[0, 1])} but K(s, x) = {figure(self.K[1, 0])}."
        )


@dataclass(frozen=True, eq=False)
class Negative(Flaw):
    """The places and K are rounded, and it is of the rounded numbers that cᵀKc is negative."""

    K: Array
    c: tuple[int, ...]

    @property
    def squared_length(self) -> Decimal:
        pairs = ((a * b, self.K[i, j]) for i, a in enumerate(self.c) for j, b in enumerate(self.c))
        return sum((factor * Decimal(repr(float(entry))) for factor, entry in pairs), Decimal())

    def __str__(self) -> str:
        if len(self.c) > FEW:
            terms = f"{len(self.c)} of the points"
        else:
            terms = f"c = {listed(map(figure, self.c))} at x = {listed(self.shown_places)}"
        return (
            f"This is not a kernel: with {terms}, the squared length Σ cᵢ cⱼ K(xᵢ, xⱼ) is "
            f"{figure(self.squared_length)}, and no squared length is negative."
        )


def find(matrix: Matrix, X: Array) -> Flaw | None:
    """None if the formula passes on X."""
    K = matrix(X, X)
    if np.isnan(K).any():
        alone = np.flatnonzero(np.isnan(K.diagonal()))  # such a point spoils its whole row, and is the one to blame
        rows = [int(alone[0])] * 2 if len(alone) else list(divmod(int(np.isnan(K).argmax()), len(K)))
        return NotFinite(tuple(dict.fromkeys(rows)), X[rows], "The formula")
    lengths = _lengths(K)
    S = K / lengths / lengths[:, None]
    if _is_symmetric(S, ROUNDING) and _is_semidefinite(S, ROUNDING * len(S)):
        return None
    change = np.abs(matrix(X * NUDGE, X * NUDGE) - K) / lengths / lengths[:, None]
    rounding = ROUNDING + 4 * change[change < MAX_ROUNDING].max(initial=0)
    if not _is_symmetric(S, rounding):
        return _asymmetric(matrix, X, sorted(divmod(int(np.abs(S - S.T).argmax()), len(S))))
    tolerance = rounding * len(S)
    if _is_semidefinite(S, tolerance):
        return None
    few = np.sort(_one_or_two(K, S, tolerance) or _several(S, tolerance))
    value, vector = _lowest(S, few)
    return _negative(matrix, X, few, vector / lengths[few]) if value < -tolerance / 2 else None


def _lengths(K: Array) -> Array:
    """Divided by these, a small point's flaw is not lost in a large one's rounding. None is itself only rounding."""
    sizes = np.abs(K.diagonal())
    usual = float(np.median(sizes))
    largest = float(np.abs(K).max())
    floor = usual / 100 if sizes.max() > ROUNDING * largest and usual else largest
    return np.sqrt(np.maximum(sizes, floor or 1.0))


def _is_symmetric(S: Array, rounding: float) -> bool:
    return bool((np.abs(S - S.T) <= 4 * rounding * (1 + np.abs(S))).all())


def _is_semidefinite(S: Array, tolerance: float) -> bool:
    shifted = S.copy()
    shifted.flat[:: len(S) + 1] += tolerance
    return not np.isnan(routines.cholesky(shifted).diagonal()).any()


def _lowest(S: Array, rows: Array) -> tuple[float, Array]:
    """The least eigenvalue on these points, and its eigenvector."""
    values, vectors = np.linalg.eigh(S[np.ix_(rows, rows)])
    return float(values[0]), vectors[:, 0]


def _lowest_of_pairs(S: Array) -> Array:
    half = S.diagonal() / 2
    return half + half[:, None] - np.sqrt((half - half[:, None]) ** 2 + S**2)


def _one_or_two(K: Array, S: Array, tolerance: float) -> list[int]:
    """The point or else the pair with the most negative eigenvalue, if any has one beyond rounding."""
    if S.diagonal().min() < -tolerance:
        return [int(S.diagonal().argmin())]
    fails = _lowest_of_pairs(S) < -tolerance
    np.fill_diagonal(fails, False)
    if not fails.any():
        return []
    return list(divmod(int(np.where(fails, _lowest_of_pairs(K / np.abs(K).max()), np.inf).argmin()), len(S)))


def _several(S: Array, tolerance: float) -> Array:
    """As few points with a negative eigenvalue as a search finds: those that count most, or one and its neighbours."""
    rows = _improved(S, _until_negative(S, tolerance))
    while len(rows) > 3:
        ranked = rows[np.argsort(-np.abs(_lowest(S, rows)[1]))]
        near = np.argsort(-np.abs(S[ranked[0]]))
        sizes = dict.fromkeys([3, max(len(rows) // 2, 3), len(rows) - 1 - len(rows) // 20])
        smaller = (_improved(S, order[:size]) for size in sizes for order in (ranked, near))
        enough = next((some for some in smaller if _lowest(S, some)[0] < -tolerance), None)
        if enough is None:
            break
        rows = enough
    if FEW < len(rows) < POOL:
        nearest = np.argsort(-np.abs(S[rows]).sum(axis=0))
        pool = np.r_[rows, nearest[~np.isin(nearest, rows)]][:POOL]
        return min(rows, _whittled(S, pool, tolerance), key=len)
    return rows


def _whittled(S: Array, rows: Array, tolerance: float) -> Array:
    """While the least eigenvalue stays negative, drops the point without which it rises least, to first order."""
    kept = rows
    while True:
        values, vectors = np.linalg.eigh(S[np.ix_(rows, rows)])
        if values[0] >= -tolerance:
            return kept
        rises = vectors[:, 0] ** 2 / (vectors[:, 1:] ** 2 @ (1 / (values[1:] - values[0] + tolerance)))
        kept, rows = rows, np.delete(rows, rises.argmin())


def _until_negative(S: Array, tolerance: float) -> Array:
    """The pivots of Cholesky's method, and then the first point that they leave with a negative squared length."""
    left = S.diagonal() + tolerance
    factor = np.empty(S.shape)
    pivots: list[int] = []
    while left.min() >= 0 and left.max() > 0:
        pivot, k = int(left.argmax()), len(pivots)
        factor[k] = (S[pivot] - factor[:k, pivot] @ factor[:k]) / np.sqrt(left[pivot])
        pivots.append(pivot)
        left -= factor[k] ** 2
        left[pivots] = 0
    return np.unique([*pivots, left.argmin()])


def _improved(S: Array, rows: Array) -> Array:
    """Each point in turn gives way to the one that makes the least eigenvalue lowest."""
    if len(rows) > FEW:
        return rows
    tried = np.arange(0, len(S), 1 + len(S) // MAX_TRIED)
    for slot in [*range(len(rows))] * 2:
        others = [rows[slot], *np.setdiff1d(tried, rows)]
        sets = np.tile(rows, (len(others), 1))
        sets[:, slot] = others
        rows = sets[np.linalg.eigvalsh(S[sets[:, :, None], sets[:, None, :]])[:, 0].argmin()]
    return rows


def _as_shown(matrix: Matrix, X: Array, digits: int) -> tuple[Array, Array]:
    """Rounded places, and the formula at those very places, rounded."""
    places = _rounded(X, digits + 1)
    return places, _rounded(matrix(places, places), digits)


def _asymmetric(matrix: Matrix, X: Array, rows: list[int]) -> Asymmetric:
    exact = matrix(X[rows], X[rows])
    gap = exact[0, 1] - exact[1, 0]
    for digits in DIGITS:
        places, K = _as_shown(matrix, X[rows], digits)
        if abs(K[0, 1] - K[1, 0] - gap) <= abs(gap) / 10:
            break
    return Asymmetric(tuple(rows), places, K)


def _negative(matrix: Matrix, X: Array, rows: Array, direction: Array) -> Negative:
    """The smallest whole coefficients near `direction`, and the fewest digits, that keep the length negative."""
    exact = matrix(X[rows], X[rows])
    direction = direction / np.abs(direction).max()
    least = direction @ exact @ direction
    for c in (np.sign(direction), *(np.rint(largest * direction) for largest in LARGEST_COEFFICIENTS)):
        if c @ exact @ c <= least * np.abs(c).max() ** 2 / 4:
            break
    rows, length = rows[c != 0], c @ exact @ c
    c = c[c != 0] * np.sign(c[c != 0][0])
    for digits in DIGITS:
        places, K = _as_shown(matrix, X[rows], digits)
        if (K == K.T).all() and abs(c @ K @ c - length) <= abs(length) / 10:
            break
    return Negative(tuple(rows.tolist()), places, K, tuple(map(int, c)))
