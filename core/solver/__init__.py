"""One solver for every loss: an augmented Lagrangian with semismooth Newton steps. See docs/solver.md."""

from .lagrangian import Guess, solve

__all__ = ["Guess", "solve"]
