from .base import Loss, Task
from .named import LOSSES
from .piecewise import PiecewiseLoss, SlopeGraph, TableLoss

__all__ = ["LOSSES", "Loss", "PiecewiseLoss", "SlopeGraph", "TableLoss", "Task"]
