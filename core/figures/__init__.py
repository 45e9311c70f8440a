"""Figures of a fit. Only `plot` is public."""

from .notebook import plot

__all__ = ["plot"]
