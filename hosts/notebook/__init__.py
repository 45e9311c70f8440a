"""The notebook host: a visit in the kernel, and its board in each cell that shows it."""
