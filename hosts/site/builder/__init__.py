"""Writes the site. None of this reaches the browser."""
