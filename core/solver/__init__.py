"""One solver for every loss: an augmented Lagrangian with semismooth Newton steps. See docs/solver.md."""
