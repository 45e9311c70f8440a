"""Markdown with LaTeX, as a tree of HTML and MathML elements.

The text may be a stranger's, so only the tags and attributes named in this package ever enter the tree.
"""
