"""A line search on the derivative of a convex function."""

from collections.abc import Callable

MAX_TRIALS = 100
LEVEL = 0.01  # the share of the first derivative that counts as level


def search(derivative: Callable[[float], float], start: float, end: float, may_lengthen: bool) -> float:
    """A step length at which `derivative` has about vanished, given its values at 0 and 1."""
    near = -LEVEL * start
    low, high, below, above = 0.0, 1.0, start, end
    while above < -near:
        if not may_lengthen or high > 1e30:
            return high
        low, high, below, above = high, 4 * high, above, derivative(4 * high)
    if above <= near:
        return high
    for _ in range(MAX_TRIALS):
        # The secant, kept off the ends of the bracket so that it shrinks however the derivative bends or overflows.
        share = below / (below - above) if above < 1e300 else 0.0
        length = low + (high - low) * min(max(share, 0.1), 0.9)
        value = derivative(length)
        if abs(value) <= near:
            return length
        # The end that stays counts for half, or it would hold the secant back.
        if value < 0:
            low, below, above = length, value, above / 2
        else:
            high, below, above = length, below / 2, value
    return low
