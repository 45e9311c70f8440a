"""Hosts move requests and frames, serve the board's files, and say where long work runs."""
