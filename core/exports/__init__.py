"""A fit, written out as a file to take away."""
