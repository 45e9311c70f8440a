"""The lab in someone's Streamlit script: the widget's session and board, joined by a relay."""

import base64
import hashlib
import inspect
import re
from functools import cache
from pathlib import Path
from typing import Any

import orjson
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitDuplicateElementKey

from ...core.solver.solution import Solution
from ..notebook import arguments
from .relay import Relay
from .rerun_session import RerunSession

_IMPORT = re.compile(r'^(import .* from) "(\..*)";', re.MULTILINE)


@cache
def _script(path: Path) -> str:
    """A module with those that it imports written into it, since a plain Streamlit server serves none of our files."""

    def inline(found: re.Match[str]) -> str:
        content = base64.b64encode(_script(path.parent / found[2]).encode()).decode()
        return f'{found[1]} "data:text/javascript;base64,{content}";'

    return _IMPORT.sub(inline, path.read_text(encoding="utf-8"))


class _Lab:
    """What one lab keeps from run to run."""

    def __init__(self, key: str) -> None:
        self._session = RerunSession()
        self._relay = Relay(f"{key}-relay", lambda text: self._session.answer(orjson.loads(text)))
        self._returned: Solution | None = None

    def run(self, given: dict[str, Any]) -> Solution | None:
        with self._relay.lock:
            self._relay.receive()  # first, since the user made it on the board of the old arguments
            self._session.follow(given)
            solution = self._returned = self._session.solution()
        st.fragment(self._show)()
        return solution

    def _show(self) -> None:
        """The board's requests rerun only this. The whole script reruns when it would get another solution."""
        with self._relay.lock:
            self._relay.receive()
            is_new = self._session.solution() is not self._returned
        self._relay.show("lab", _script(Path(__file__).with_name("component.js")), revision=self._session.revision)
        if is_new:
            st.rerun()


def _key(*identity: object) -> str:
    """A key goes to the browser, so it must not tell a file's path."""
    return f"representer-{hashlib.sha256(repr(identity).encode()).hexdigest()[:16]}"


def _container(place: object) -> tuple[DeltaGenerator, str]:
    """A container and its key, for the next lab from this place in the script. A loop makes several from one."""
    turn = 0
    while True:
        key = _key(place, turn)
        try:
            return st.container(key=key), key
        except StreamlitDuplicateElementKey:
            turn += 1


def lab(X: Any = None, y: Any = None, *, key: str | int | None = None, **settings: Any) -> Solution | None:
    """Show the live lab, and return the fit that it shows, or None if there is none.

    It takes what the widget takes: `lab(X, y)`, `lab(solution)`, `lab(link)` or `lab()`, and the keywords `loss`,
    `kernel`, `C`, `bias`, `weight` and `page`. An argument takes effect when it changes, so the user's own changes
    outlast other reruns. A lab is known by the line that calls it, or by `key`.
    """
    given = arguments.named(X, y, settings)
    if key is None:
        caller = inspect.stack(context=0)[1]
        container, own_key = _container((caller.filename, caller.lineno))
    else:
        container, own_key = st.container(key=key), _key(str(key))
    state_key = f"{own_key}-state"
    if state_key not in st.session_state:
        st.session_state[state_key] = _Lab(own_key)
    state: _Lab = st.session_state[state_key]
    with container:
        return state.run(given)
