"""The widget: a session's values as traits, and its requests and frames as messages."""

import warnings
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np
from anywidget import AnyWidget
from threadpoolctl import ThreadpoolController
from traitlets import TraitType
from traitlets.utils.bunch import Bunch

from . import arguments
from .session import Session

_thread_pools = cache(ThreadpoolController)


class _Shown(TraitType):  # not generic in traitlets 5.7, which Colab has
    """A trait whose value is the session's. It never goes to the browser, so a saved notebook does not hold it."""

    def get(self, lab: Any, cls: Any = None) -> Any:
        return lab._shown.get(self.name)

    def set(self, lab: Any, value: Any) -> None:
        lab.update(**{str(self.name): value})


def _same(old: Any, new: Any) -> bool:
    return old is new or (np.array_equal(old, new) if isinstance(new, np.ndarray) else old == new)


def _is_a_change(request: dict[str, Any]) -> bool:
    return any(event["type"] != "continue" and not event.get("live") for event in request["events"])


class Lab(AnyWidget):
    """The live lab: `Lab(X, y)`, `Lab(solution)`, `Lab(link)`, or `Lab()` for the app's own data.

    `page="studio"` opens the page for drawing a loss. `loss`, `kernel`, `C` and `bias` are as in `fit`, and
    `weight` is that of class +1. Each of these, and `X`, `y`, `solution` and `link`, can be read, set and observed.
    """

    _esm = Path(__file__).with_name("widget.js").read_text(encoding="utf-8")

    X = _Shown()
    y = _Shown()
    loss = _Shown()
    kernel = _Shown()
    C = _Shown()
    bias = _Shown()
    weight = _Shown()
    solution = _Shown()
    page = _Shown()
    link = _Shown()

    def __init__(self, X: Any = None, y: Any = None, **settings: Any) -> None:
        self._session = Session()
        self._shown: dict[str, Any] = {}
        self._lock = RLock()  # a kernel can take the board's messages on one thread while a cell runs on another
        self._session.update(*arguments.expanded(arguments.named(X, y, settings)))
        self._shown = self._session.values()
        super().__init__()
        self.on_msg(self._receive)

    def update(self, **changes: Any) -> None:
        """Set several attributes at once, with one fit and one step of undo."""
        with self._lock:
            changes, columns = arguments.expanded(changes)
            if "link" in changes and len(changes) > 1:
                with warnings.catch_warnings(action="ignore"):  # a trial, so that a refusal leaves the link unopened
                    Session().update(changes, columns)
            self._session.update(changes, columns)
            self.send({"type": "changed"})
            self._publish()

    def _publish(self) -> None:
        """Every value is in place before any observer hears of one."""
        old, self._shown = self._shown, self._session.values()
        for name, new in self._shown.items():
            # An observer may have set it again, and the later value has then been announced already.
            if not _same(old[name], new) and _same(self._shown[name], new):
                self.notify_change(Bunch(name=name, old=old[name], new=new, owner=self, type="change"))

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        # On matrices this small, the threads of the linear algebra only get in each other's way.
        with self._lock, _thread_pools().limit(limits=1):
            self.send(*self._session.answer(message))
            if message["type"] == "request" and _is_a_change(message["request"]):
                self.send({"type": "changed", "board": message["board"]})
            if not self._session.in_gesture:
                self._publish()
