"""An experiment on screen: its fit, and the one before it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...core.data.datasets import Plane
from ...core.figures.theorem import Scales
from ...core.solver.solution import Solution
from ..page import Context
from .experiment import LARGE, Attempt, Experiment, cold_fit
from .keys import E

#: The target of edits to the points.
POINTS = "edit"
#: Gestures during which every axis holds still.
DRAGS = (POINTS, "handle", "tail")


@dataclass(frozen=True)
class Fit:
    experiment: Experiment
    solution: Solution | None
    #: Why there is no solution.
    reason: str
    #: The experiment whose outline is drawn faintly, if it is another.
    earlier: Experiment
    #: The plane of the points: during a drag, the one from before it.
    points_plane: Plane
    #: The solution that sets the axes: during a drag, the one from before it.
    scaled_by: Solution | None
    #: Whether it has yet to be tried.
    pending: bool = False

    @classmethod
    def of(cls, context: Context[Any], experiment: Experiment, earlier: Experiment, slot: str = "") -> "Fit":
        """Cold at rest. During a gesture it starts from the last solution of the same `slot`."""
        fitted: list[Experiment] = context.cache.get(("fitted", slot), None, list)
        if len(experiment.points) > LARGE and earlier not in fitted:
            earlier = experiment  # its fit may be the very one that was too slow to wait for
        last: list[Solution] = context.cache.get(("warm start", slot), None, list)
        warm = context.gesture and last and experiment != earlier
        solution, reason = experiment.fit(context.host, last[0]) if warm else cold_fit(context, experiment)
        if solution:
            last[:] = [solution]
        if not context.gesture:
            fitted[:] = earlier, experiment
        if context.gesture in DRAGS:
            scaled_by = cold_fit(context, earlier).solution or solution
            return cls(experiment, solution, reason, earlier, earlier.plane, scaled_by)
        return cls(experiment, solution, reason, earlier, experiment.plane, solution)

    @classmethod
    def awaited(cls, experiment: Experiment, status: str) -> "Fit":
        return cls(experiment, None, status, experiment, experiment.plane, None, pending=True)

    @classmethod
    def current(cls, context: Context[E]) -> "Fit":
        """A large fit is a job, so that it can be stopped. Until that ends, it is `pending`."""
        experiment, earlier = Experiment.of(context.state), Experiment.of(context.before)
        if len(experiment.points) <= LARGE:
            return cls.of(context, experiment, earlier)
        job = context.jobs.call((experiment, context.gesture), lambda: cls.of(context, experiment, earlier), "fit")
        return job.results[0] if job.finished else cls.awaited(experiment, job.status)

    @cached_property
    def plane(self) -> Plane:
        """As it is drawn."""
        scaled_by = self.scaled_by
        return self.points_plane.showing(scaled_by.problem.g_at(scaled_by.u)) if scaled_by else self.points_plane

    @property
    def certified(self) -> Solution | None:
        return Attempt(self.solution).certified

    def scales(self) -> Scales:
        assert self.scaled_by
        return Scales.of(self.scaled_by).in_units_of(self.plane)
