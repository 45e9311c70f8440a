"""The routines that scipy does faster than numpy. Where there is no scipy, as in a browser, numpy does them."""

from typing import TYPE_CHECKING

from .linalg_scipy import AVAILABLE

if TYPE_CHECKING or not AVAILABLE:
    from . import linalg_numpy as routines
else:
    from . import linalg_scipy as routines

__all__ = ["routines"]
