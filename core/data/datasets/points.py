"""Points on a plane, the plane's axes, and a dataset made of both."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ...inputs import Array, frozen
from ...model.losses import Task

if TYPE_CHECKING:
    from .truth import Truth


class Points:
    """Positions in the plane's own units. With labels they are two inputs; without, an input and its target.

    On a `Line` they have labels, one input, and 0 for the second coordinate.

    `rows` gives each point's row in a user's file, and 0 for one added since.
    """

    def __init__(self, xy: ArrayLike, labels: ArrayLike | None = None, rows: ArrayLike | None = None) -> None:
        self.xy = frozen(np.array(xy, float).reshape(-1, 2) + 0.0)
        self.labels = None if labels is None else frozen(np.array(labels, float))
        self.rows = None if rows is None else frozen(np.array(rows, int))
        self._key = tuple(None if part is None else part.tobytes() for part in (self.xy, self.labels, self.rows))

    @property
    def task(self) -> Task:
        return "regression" if self.labels is None else "classification"

    def __len__(self) -> int:
        return len(self.xy)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def take(self, which: Array | slice) -> "Points":
        return Points(self.xy[which], *(None if part is None else part[which] for part in (self.labels, self.rows)))

    def moved(self, row: int, to: Array) -> "Points":
        xy = self.xy.copy()
        xy[row] = to
        return Points(xy, self.labels, self.rows)

    def added(self, xy: Array, label: float) -> "Points":
        labels = None if self.labels is None else np.r_[self.labels, [label] * len(xy)]
        rows = None if self.rows is None else np.r_[self.rows, [0] * len(xy)]
        return Points(np.vstack([self.xy, xy]), labels, rows)

    def removed(self, row: int) -> "Points":
        return self.take(np.arange(len(self)) != row)

    def flipped(self, row: int) -> "Points":
        if self.labels is None:
            return self
        return Points(self.xy, np.where(np.arange(len(self)) == row, -self.labels, self.labels), self.rows)


@dataclass(frozen=True)
class Dimension:
    """One axis of the plane. The fit sees (value − centre) / scale; edits are rounded to `decimals` places."""

    title: str
    low: float
    high: float
    centre: float = 0.0
    scale: float = 1.0
    decimals: int = 3

    def standard(self, values: Array) -> Array:
        return (values - self.centre) / self.scale

    def own(self, values: Array) -> Array:
        """The inverse of `standard`: back to the axis's own units."""
        return values * self.scale + self.centre

    def holding(self, values: Array) -> "Dimension":
        """The same, widened if any of `values` would be out of sight."""
        low, high = float(values.min(initial=self.low)), float(values.max(initial=self.high))
        pad = (high - low) / 20
        if low < self.low:
            low -= pad
        if high > self.high:
            high += pad
        return replace(self, low=low, high=high)


@dataclass(frozen=True)
class Plane:
    x: Dimension
    y: Dimension
    classes: tuple[str, str] = ("+1", "−1")

    @property
    def standardised(self) -> bool:
        return any((axis.centre, axis.scale) != (0, 1) for axis in (self.x, self.y))

    def drawn(self, points: Points, held_out: bool = False) -> Points:
        """The points, where their markers go."""
        return points

    def showing(self, g: Array) -> "Plane":
        """For a fit that has these values at its points."""
        return self

    def arrays(self, points: Points) -> tuple[Array, Array]:
        """X and y as `fit` takes them."""
        first, second = self.x.standard(points.xy[:, 0]), self.y.standard(points.xy[:, 1])
        return (first[:, None], second) if points.labels is None else (np.column_stack([first, second]), points.labels)

    def snap(self, xy: ArrayLike, spacing: float | None = None, coarser: int = 0) -> Array:
        """The nearest positions in view that a link can hold exactly.

        They are multiples of `spacing` along an axis that shows some, and else have `coarser` fewer decimal places.
        """
        columns = zip((self.x, self.y), np.reshape(xy, (-1, 2)).T, strict=True)
        snapped = []
        for axis, values in columns:
            on_grid = spacing and spacing <= axis.high - axis.low
            grid = 1 / spacing if spacing and on_grid else 10.0 ** (axis.decimals - coarser)
            snapped.append(np.clip(np.rint(values * grid), np.ceil(axis.low * grid), np.floor(axis.high * grid)) / grid)
        return np.column_stack(snapped)

    def holding(self, points: Points) -> "Plane":
        return replace(self, x=self.x.holding(points.xy[:, 0]), y=self.y.holding(points.xy[:, 1]))

    def name(self, label: float) -> str:
        return self.classes[int(label < 0)]


#: There are few, so that the axis mostly holds still. On a longer one, the margin would be too thin to read.
G_AXES = tuple(Dimension("g(x)", -reach, reach) for reach in (3.2, 5.5, 9.5))
#: On a line, markers that are nearer than this share of its length would cover each other.
TOUCHING = 0.012
#: How far a marker goes toward its class's side, as a share of the way from the line to the frame: to be seen beside
#: another, or as a held-out point.
ASIDE, HELD_OUT_ASIDE = 1 / 32, 7 / 64


@dataclass(frozen=True)
class Line(Plane):
    """For classes with one input. The points lie along the first axis, and the second shows g."""

    y: Dimension = G_AXES[0]

    def drawn(self, points: Points, held_out: bool = False) -> Points:
        assert points.labels is not None
        x, labels = points.xy[:, 0], points.labels
        aside = np.full(len(x), HELD_OUT_ASIDE) if held_out else ASIDE * self._touches_other_class(x, labels)
        return Points(np.column_stack([x, labels * aside * self.y.high]), labels, points.rows)

    def marker_place(self, x: float, height: float) -> tuple[float, float]:
        """Where this plane draws a point that was seen at this place, perhaps along another axis of g."""
        return x, float(np.sign(height)) * ASIDE * self.y.high

    def showing(self, g: Array) -> "Line":
        """With the shortest axis of g that has room for these values, or else the longest."""
        needed = 1.05 * np.abs(g).max()
        return replace(self, y=next((axis for axis in G_AXES if needed <= axis.high), G_AXES[-1]))

    def _touches_other_class(self, x: Array, labels: Array) -> Array:
        reach, touches = TOUCHING * (self.x.high - self.x.low), np.zeros(len(x), bool)
        for members in (labels > 0, labels < 0):
            own, others = x[members], np.sort(x[~members])
            touches[members] = np.searchsorted(others, own - reach) < np.searchsorted(others, own + reach)
        return touches

    def arrays(self, points: Points) -> tuple[Array, Array]:
        X, y = super().arrays(points)
        return X[:, :1].copy(), y

    def snap(self, xy: ArrayLike, spacing: float | None = None, coarser: int = 0) -> Array:
        return on_line(super().snap(xy, spacing, coarser)[:, 0])


def on_line(x: Array) -> Array:
    """The positions on a `Line` of these inputs."""
    return np.column_stack([x, np.zeros(len(x))])


@dataclass(frozen=True)
class Origin:
    """The file behind a dataset: its name, the rows left out for a gap, and how many could have been fitted."""

    name: str
    gaps: tuple[int, ...]
    available: int
    #: If the test points are a set of the user's own: its file or sheet, and how many of its rows could not be used.
    test_name: str = ""
    test_left_out: int = 0


@dataclass(frozen=True, eq=False)
class Dataset:
    train: Points
    test: Points
    plane: Plane
    origin: Origin | None = None
    #: Whether the user typed it, so that an edit makes a new dataset.
    typed: bool = False
    #: What the points were drawn from. Only generated data know that.
    truth: "Truth | None" = None

    @property
    def standardised(self) -> bool:
        return self.plane.standardised


def plane_around(
    points: Points, titles: tuple[str, str], standardise: bool, decimals: tuple[int, int] | None = None
) -> Plane:
    """A view of `points`. For classification it is square as the kernel sees it, unless that would flatten them."""
    xy = points.xy
    centre = xy.mean(axis=0) if standardise else np.zeros(2)
    scale = xy.std(axis=0) if standardise else np.ones(2)
    scale[scale == 0] = 1
    middle, reach = (xy.max(axis=0) + xy.min(axis=0)) / 2, 0.58 * np.ptp(xy, axis=0) / scale
    if points.labels is not None and reach.max() <= 5 * reach.min():
        reach[:] = reach.max()
    reach = np.where(reach > 0, reach, 1) * scale
    columns = np.column_stack([middle - reach, middle + reach, centre, scale]).tolist()
    places = decimals or (3 - np.floor(np.log10(reach))).astype(int).tolist()
    x, y = (Dimension(titles[k], low, high, mean, std, places[k]) for k, (low, high, mean, std) in enumerate(columns))
    return Plane(x, y)


def line_around(points: Points, title: str, standardise: bool) -> Line:
    return Line(plane_around(points, (title, ""), standardise).x)
