"""A fit, written out as a file. Each writer takes (solution, points, plane, extras), and returns the text."""

from .extras import Extras
from .script import script
from .table import table
from .web_page import web_page

__all__ = ["Extras", "script", "table", "web_page"]
