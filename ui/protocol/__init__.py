"""What passes between the board and a visit. `python -m tools.protocol` writes the same types for the JavaScript."""
