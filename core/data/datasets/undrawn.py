"""Data that no plane can show: a classifier's inputs if they are not two, or a regression's if they are not one."""

from dataclasses import dataclass, field

from ...inputs import Array
from .points import Plane, Points


@dataclass(frozen=True, eq=False)
class Undrawn(Plane):
    """It holds all the inputs. A point's row, from 1, says which are its own, and its position is only a preview."""

    inputs: Array = field(kw_only=True)

    def arrays(self, points: Points) -> tuple[Array, Array]:
        assert points.rows is not None
        return self.inputs[points.rows - 1], points.xy[:, 1] if points.labels is None else points.labels
