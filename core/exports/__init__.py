"""A fit, written out as a file to take away. Each writer takes (solution, points, plane) and returns the text."""

from .script import script
from .table import table
from .web_page import web_page

__all__ = ["script", "table", "web_page"]
