"""Drawing a loss: edits to the graph of its slope, and challenges for the result."""
