"""One learning problem, checked: minimise C Σ weight_i V(u_i) + ½‖f‖² over g = f + h, where u is affine in g."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..errors import InputError
from ..inputs import Array
from .bias import Bias, BiasSpace
from .kernels import Kernel, strips
from .losses import Loss

EPS = float(np.finfo(float).eps)
MAX_POINTS = 20_000  # the solver may refuse fewer, if the kernel's rank is high
U_TOLERANCE = 1e-8  # in units of u, before rounding is allowed for
MAX_U_ROUNDING = 1e-4  # the most rounding that is allowed for, as a share of the size of u
NEGLIGIBLE = 1e-11  # as a share of a typical coefficient
CONSTRAINT_COST = 1e4  # a typical Σα, times the largest K(x, x)


def training_inputs(X: ArrayLike) -> Array:
    result = inputs.points("X", X)
    if not len(result):
        raise InputError("X holds no points.")
    if len(result) > MAX_POINTS:
        raise InputError(f"X has {len(result):,} points, and at most {MAX_POINTS:,} can be fitted. Fit a sample.")
    return inputs.frozen(result)


def _targets(y: ArrayLike, n: int, loss: Loss) -> Array:
    classify = loss.task == "classification"
    result = inputs.array("y (labels, −1 or +1)" if classify else "y", y)
    if result.shape not in ((n,), (n, 1)):
        raise InputError(f"y must hold one value for each of the {n} points, but has shape {result.shape}.")
    if classify and (np.abs(result) != 1).any():
        found = np.unique(result)
        shown = ", ".join(f"{label:g}" for label in found[:5]) + (", …" if len(found) > 5 else "")
        raise InputError(f"{loss!r} is a classification loss, so labels must be −1 or +1, but y holds {shown}.")
    return inputs.frozen(result.ravel())


def sample_weights(values: ArrayLike | None, n: int) -> Array:
    result = np.ones(n) if values is None else inputs.array("sample_weight", values)
    if result.shape not in ((n,), (n, 1)):
        raise InputError(f"sample_weight must hold one value for each of the {n} points, but has shape {result.shape}.")
    result = result.ravel()
    if (result < 0).any():
        row = int((result < 0).argmax())
        raise InputError(f"sample_weight must be 0 or more, but is {result[row]:g} in row {row} (counting from 0).")
    if not result.any():
        raise InputError("sample_weight is zero for every point, which leaves nothing to fit.")
    return inputs.frozen(result)


def class_weights(y: Array, weight: float) -> Array:
    """The sample weights that give the +1 class this weight."""
    return np.where(y > 0, weight, 1.0)


class Problem:
    """`total` is what Σ c_i φ(x_i) must come to: 0 in the theorem, 1 for the one-class problem.

    A point of weight 0 takes no part. The solver and the certificate are given `counted`, which has no such point.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        loss: Loss,
        kernel: Kernel,
        C: float,
        bias: Bias,
        total: float = 0.0,
        sample_weight: ArrayLike | None = None,
    ) -> None:
        if not isinstance(loss, Loss):
            raise InputError(f"loss must be a loss such as Hinge(), with its brackets, not {loss!r}.")
        if not isinstance(kernel, Kernel):
            raise InputError(f"kernel must be a kernel such as Gaussian(sigma=0.5), not {kernel!r}.")
        self.loss, self.kernel, self.bias, self.total = loss, kernel, bias, total
        self.C = inputs.positive("C", C)
        self.X = training_inputs(X)
        self.n = len(self.X)
        self.columns = inputs.column_labels(X)
        self.y = _targets(y, self.n, loss)
        inputs.require_same_rows(X, y)
        self.sample_weight = sample_weights(sample_weight, self.n)
        inputs.require_same_rows(X, sample_weight, "sample_weight")
        self.has_weight: Array = self.sample_weight > 0
        self._counted: Problem | None = None
        if not self.has_weight.all():
            X, y, weight = self.X[self.has_weight], self.y[self.has_weight], self.sample_weight[self.has_weight]
            self._counted = Problem(X, y, loss, kernel, C, bias, total, weight)
        self.space: BiasSpace = self._counted.space.on(self.X) if self._counted else BiasSpace(bias, self.X)
        self.classify = loss.task == "classification"
        #: u = `u_offset` + `u_sign` g: the margin y g, or the residual y − g.
        self.u_offset: Array = np.zeros(self.n) if self.classify else self.y
        self.u_sign: Array = self.y if self.classify else -np.ones(self.n)
        #: At weight 1, α is `signed_C` times a slope, and c = `sign` α.
        self.signed_C = -self.C if self.classify else self.C
        self.sign: Array = self.y if self.classify else np.ones(self.n)
        kernel.require_valid_on(self.X)
        #: The length of each point's feature vector, √K(x, x).
        self.length = np.sqrt(kernel.diagonal(self.X))
        if not np.isfinite(self.length).all():
            raise InputError(f"{kernel!r} overflows on these inputs. Standardise X, or lower the kernel's degree.")
        #: Typical sizes of u and of a slope, so that tolerances follow the units of the problem.
        self.unit: float = self._counted.unit if self._counted else self._unit()
        slopes = np.abs(loss.subgradient([-self.unit, 0, self.unit]))
        self.slope_unit = float(slopes[np.isfinite(slopes)].max(initial=0)) or 1.0
        #: What multiplies each point's loss, and what turns its slope into its α.
        self.costs = self._costs()
        self.alpha_per_slope: Array = -self.costs if self.classify else self.costs

    @property
    def counted(self) -> "Problem":
        """The problem on the points whose weight is not 0."""
        return self._counted or self

    @cached_property
    def class_weight(self) -> float:
        """The weight of the +1 class, if that is all that the weights say and it can change the fit. Otherwise 1."""
        if not self.classify or self.loss.is_constraint:
            return 1.0
        weight = float(self.sample_weight[self.y.argmax()])
        return weight if weight and np.array_equal(self.sample_weight, class_weights(self.y, weight)) else 1.0

    def _costs(self) -> Array:
        if self.loss.is_constraint:  # any costs give the same fit, so they are put on the scale of α
            return np.where(self.has_weight, CONSTRAINT_COST * self.unit / self._largest_diagonal, 0.0)
        costs = self.C * self.sample_weight
        if not np.isfinite(costs).all() or not costs[self.has_weight].all():
            raise InputError("C times sample_weight is too large or too small for floating point. Rescale the weights.")
        return costs

    @cached_property
    def _largest_diagonal(self) -> float:
        return float(self.length[self.has_weight].max()) ** 2 or EPS

    def _unit(self) -> float:
        if self.total:
            return float(self.length.max()) ** 2 or 1.0
        if self.classify:
            return float(np.abs(self.loss.corners[:, 0]).max(initial=0)) or 1.0
        # A median, so that one wild target does not loosen every other point's tolerance.
        spread = np.abs(self.y - np.sort(self.y)[self.n // 2])
        spread = np.sort(spread[spread > 0])
        if not len(spread):
            return abs(float(self.y[0])) or 1.0
        return float(spread[(len(spread) - 1) // 2] + spread[len(spread) // 2]) / 2  # np.median is ten times slower

    def gram(self) -> Array:
        """Not kept: solutions are cached, and a Gram matrix for each would fill the memory."""
        K = np.empty((self.n, self.n))
        for strip in strips(self.n, self.n):  # the upper triangle, and its mirror image
            block = self.kernel.matrix(self.X[strip], self.X[strip.start :])
            K[strip, strip.start :] = block
            K[strip.stop :, strip] = block[:, len(block) :].T
        return K

    def rounding(self, c: Array, weights: Array) -> Array:
        """For each point, how far floating point alone can move u."""
        terms = self.length * (self.length @ np.abs(c)) + np.abs(self.space.on_data) @ np.abs(weights)
        return EPS * (terms + np.abs(self.u_offset))

    def tolerance(self, rounding: Array, u: Array) -> Array:
        """For each point, how far u may be from where its α says it is, given its `rounding`.

        Rounding is allowed for only up to a cap. Past it, a fit is not certified, however well it was solved.
        """
        cap = MAX_U_ROUNDING * (self.unit + np.abs(u))
        return U_TOLERANCE * self.unit + np.minimum(4 * rounding, cap)

    @cached_property
    def negligible(self) -> float:
        """A coefficient this small is nothing, both beside the loss's slopes and in its effect on g."""
        return NEGLIGIBLE * min(float(self.costs.min()) * self.slope_unit, self.unit / self._largest_diagonal)

    def slopes(self, alpha: Array) -> Array:
        """The slope of the loss that each α stands for, kept within the slopes that the loss has."""
        return (alpha / self.alpha_per_slope).clip(*self.loss.slope_limits)

    def distance_to_slope(self, u: Array, alpha: Array) -> Array:
        """How far each u is from where the loss has the slope that its α stands for."""
        return np.abs(u - u.clip(*self.loss.where_slope(self.slopes(alpha))))

    def in_box(self, alpha: Array) -> Array:
        low, high = self.boxes
        return (low <= alpha) & (alpha <= high)

    def u_at(self, g: Array) -> Array:
        return self.u_offset + self.u_sign * g

    def g_at(self, u: Array) -> Array:
        """The value of g that gives each point this u."""
        return (u - self.u_offset) * self.u_sign

    def alpha_ranges(self, left: Array | float, right: Array | float) -> tuple[Array, Array]:
        """For each point, with its own weight, the interval of α that an interval of slopes allows."""
        if self._counted:  # 0 times an infinite slope is 0 here
            left, right = np.where(self.has_weight, left, 0.0), np.where(self.has_weight, right, 0.0)
        ends = self.alpha_per_slope * left + 0.0, self.alpha_per_slope * right + 0.0  # adding 0.0 turns −0.0 into 0.0
        return (ends[1], ends[0]) if self.classify else ends

    def allowed(self, u: Array, radius: Array) -> tuple[Array, Array]:
        """The interval of α that the theorem allows somewhere within `radius` of u."""
        return self.alpha_ranges(self.loss.subgradient(u - radius)[0], self.loss.subgradient(u + radius)[1])

    @cached_property
    def box(self) -> tuple[float, float]:
        """The interval that holds the α of a point of weight 1, wherever it lies."""
        low, high = sorted(self.signed_C * limit + 0.0 for limit in self.loss.slope_limits)
        return low, high

    @cached_property
    def boxes(self) -> tuple[Array, Array]:
        """The ends of each point's own box: `box` times its weight."""
        return self.alpha_ranges(*self.loss.slope_limits)
