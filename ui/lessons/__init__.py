"""The mechanism behind every lesson."""
