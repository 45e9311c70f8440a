"""The Gram matrix, in the lab's numbers."""

from ...core.explain import quantities
from ...core.explain.text import number
from ...core.solver.solution import Solution
from ..protocol.blocks import Block
from ..view import blocks
from .fit import Fit
from .keys import ExperimentState

MAX_GRAM = 30


def part(state: ExperimentState, solution: Solution, fit: Fit) -> list[Block]:
    problem = solution.problem
    if problem.n > MAX_GRAM:
        told = f"The Gram matrix is shown for up to {MAX_GRAM} points, and this fit has {problem.n:,}."
        return [blocks.text(f"{told} Lower n, or type a few points.", "about")]
    names = quantities.point_names(fit.experiment.points)
    matrix = zip(names, problem.gram().tolist(), strict=True)
    return [
        blocks.linked_table(
            "Gram matrix", ["K", *names], [[name, *(number(k, 4) for k in row)] for name, row in matrix]
        )
    ]
