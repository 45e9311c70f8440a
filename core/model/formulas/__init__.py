"""Kernels and features that a user types: reading them, their values, and the test of being a kernel."""
