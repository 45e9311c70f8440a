"""The commands that work on a lecturer's files."""
