"""The Gram matrix and its eigenvalues, in the lab's numbers."""

import numpy as np

from ...core.explain import quantities
from ...core.explain.text import count, number
from ...core.inputs import Array
from ...core.solver.solution import Solution
from ..protocol.blocks import Block
from ..view import blocks
from .fit import Fit
from .keys import ExperimentState

MAX_GRAM = 30
MAX_EIGENVALUES = 400  # more would hold up a drag
LISTED_AT_EACH_END = 6
ROUNDING = 1e-13  # in an eigenvalue, as a share of the largest


def _eigenvalues(K: Array, is_kernel: bool) -> str:
    values = np.linalg.eigvalsh(K)[::-1]
    rounding = max(ROUNDING * np.abs(values).max(), -values[-1] if is_kernel else 0)
    values[np.abs(values) <= rounding] = 0
    listed = [f"**{number(value, 4)}**" if value < 0 else number(value, 4) for value in values]
    if len(values) > MAX_GRAM:
        listed[LISTED_AT_EACH_END:-LISTED_AT_EACH_END] = ["…"]
    counts = {"positive": values > 0, "zero to within rounding": values == 0, "negative": values < 0}
    tally = ", ".join(f"{which.sum()} {kind}" for kind, which in counts.items() if which.any())
    return f"**Eigenvalues:** {', '.join(listed)} ({tally})."


def shown(K: Array | None, names: list[str], is_kernel: bool = True) -> list[Block]:
    """K is None if it has more than `MAX_EIGENVALUES` rows. One that is not symmetric is given no eigenvalues."""
    told = []
    if K is not None and (is_kernel or np.allclose(K, K.T, rtol=1e-9, atol=1e-9 * np.abs(K).max())):
        told.append(blocks.text(_eigenvalues(K, is_kernel), "eigenvalues"))
    if K is None or len(K) > MAX_GRAM:
        limits = f"The Gram matrix is shown for up to {MAX_GRAM} points, and its eigenvalues for {MAX_EIGENVALUES}."
        advice = f"These data have {count(len(names), 'point')}. Lower n, or type a few points."
        return [*told, blocks.text(f"{limits} {advice}", "about")]
    rows = [[name, *(number(k, 4) for k in row)] for name, row in zip(names, K.tolist(), strict=True)]
    return [blocks.linked_table("Gram matrix", ["K", *names], rows), *told]


def part(state: ExperimentState, solution: Solution, fit: Fit) -> list[Block]:
    K = solution.problem.gram() if solution.problem.n <= MAX_EIGENVALUES else None
    return shown(K, quantities.point_names(fit.experiment.points))
