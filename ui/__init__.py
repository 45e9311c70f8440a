"""A visit: requests go in and frames come out, the same behind any host."""
