"""The board: one component that draws linked panels and controls, and reports edits. It knows nothing of SVMs."""

import hashlib
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson
import streamlit as st
from streamlit.components.v1 import declare_component

KEY = "board"
STATIC = Path(__file__).with_name("static")
_component = st.components.v2.component(
    "representer.board", js=Path(__file__).with_name("loader.js").read_text(encoding="utf-8"), isolate_styles=False
)


@cache
def _folders() -> dict[str, tuple[str, Path]]:
    """What to serve. Each name carries a version, so that no browser mixes old files with new."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(STATIC.iterdir()))).hexdigest()[:10]
    plotly = find_spec("plotly")
    assert plotly and plotly.origin
    return {
        "board": (f"static-{digest}", STATIC),
        "plotly": (f"plotly-{version('plotly')}", Path(plotly.origin).with_name("package_data")),
    }


def _routes() -> dict[str, str]:
    """Declaring a v1 component is how Streamlit is made to serve a folder. Nothing comes from another host."""
    return {key: f"component/{declare_component(name, path=path).name}/" for key, (name, path) in _folders().items()}


def request() -> Mapping[str, Any] | None:
    """The board's latest request."""
    return st.session_state.get(KEY, {}).get("request")


def mount(frame: dict[str, Any], path: str) -> None:
    """`path` is the page's own part of the address, for the link that the board copies."""
    if "routes" not in st.session_state:
        st.session_state["routes"] = _routes()
    # Streamlit would serialise a dict twice more, once sorted, just to identify it.
    text = orjson.dumps(frame | {"path": path}, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    data = {"frame": text, "routes": st.session_state["routes"], "page": frame["page"]}
    _component(key=KEY, data=data, on_request_change=lambda: None)
