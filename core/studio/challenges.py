"""Challenges for a drawn loss. Each asks something of the shape, and something of the fit that it gives."""

from collections.abc import Callable
from dataclasses import dataclass

from ..explain.readout import has_box, largest
from ..model.losses import SlopeGraph
from ..model.losses.named import Absolute, SmoothHinge, SquaredHinge
from ..solver.solution import Solution

Goal = tuple[str, Callable[[Solution], bool]]

FLAT: Goal = "a flat part", lambda s: s.problem.loss.flat is not None
KINK: Goal = "a kink", lambda s: bool(s.problem.loss.kinks)
SMOOTH: Goal = "no kink", lambda s: not s.problem.loss.kinks
BOXED: Goal = "a bounded slope", lambda s: has_box(s.problem.loss)
UNBOXED: Goal = "an unbounded slope", lambda s: not has_box(s.problem.loss)
SPARSE: Goal = "half the α or more exactly 0", lambda s: 2 * s.counts["zero"] >= s.problem.n
DENSE: Goal = "no α exactly 0", lambda s: s.counts["zero"] == 0
PINNED: Goal = "a point pinned at the kink", lambda s: s.counts["kink"] > 0
AT_BOUND: Goal = "an α at the bound", lambda s: s.counts["bound"] > 0
PAST_C: Goal = "an |α| above C", lambda s: largest(s) > s.problem.C
# f = 0 has every α at 0 and gets half the points wrong, so this keeps it from winning anything.
USEFUL: Goal = "training error of 10% or less", lambda s: s.certificate.ok and (s.u <= s.tolerance).mean() <= 0.1


@dataclass(frozen=True)
class Challenge:
    title: str
    goals: tuple[Goal, ...]
    #: A drawing that wins on the lab's opening experiment.
    solution: SlopeGraph

    def judge(self, solution: Solution) -> list[tuple[str, bool]]:
        return [(text, bool(met(solution))) for text, met in (*self.goals, USEFUL)]


CHALLENGES = {
    "sparse-no-box": Challenge("Sparse, but with no box", (UNBOXED, SPARSE, PAST_C), SquaredHinge().graph),
    "box-no-zeros": Challenge("A box, but no zeros", (BOXED, AT_BOUND, DENSE), Absolute().graph),
    "smooth-sparse": Challenge("Smooth and sparse", (SMOOTH, SPARSE), SmoothHinge().graph),
    "kink-dense": Challenge("A kink, but dense", (KINK, PINNED, DENSE), Absolute().graph),
    "flat-dense": Challenge(
        "A flat part that no point reaches", (FLAT, DENSE), SlopeGraph([(1, -1), (1, -0.02), (3.7, 0)])
    ),
}
