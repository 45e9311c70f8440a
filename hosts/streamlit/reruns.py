"""Requests and frames carried by Streamlit's reruns, for networks that let only Streamlit's own socket through.

The board keeps Streamlit's page in a hidden frame. That page holds one component, which passes messages both ways.
"""

import asyncio
import secrets
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .visits import VISITS, Refused, Session

#: The key of the query that asks for Streamlit's own page.
RELAY = "_relay"
_JS = """export default ({ data, setTriggerValue }) =>
  window.frameElement?.relay?.(data, (request) => setTriggerValue("request", request));"""
#: The server's event loop, once it runs.
loops: list[asyncio.AbstractEventLoop] = []


@dataclass
class _Relay:
    session: Session
    streamlit_session: str
    #: Tells the board when it has reached another visit, as after a restart.
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    answers: int = 0
    frame: str = ""


def _release(relay: _Relay) -> None:
    """Streamlit would keep a disconnected session, with its last message, until another one needs the room."""
    VISITS.end(relay.session)
    for loop in loops:
        loop.call_soon_threadsafe(Runtime.instance().close_session, relay.streamlit_session)


@st.cache_resource(scope="session", on_release=_release, show_spinner=False)
def _relay() -> _Relay:
    context = get_script_run_ctx()
    return _Relay(VISITS.begin(), context.session_id if context else "")


def script() -> None:
    if RELAY not in st.query_params:
        st.markdown(f"There is no page at this address. [Open the lab]({_home()}).")
        return
    try:
        relay = _relay()
        if isinstance(request := st.session_state.get(RELAY, {}).get("request"), str):
            relay.frame = relay.session.answer(request).decode()
            relay.answers += 1
        data = {"visit": relay.name, "answers": relay.answers, "frame": relay.frame}
    except Refused as refusal:
        data = {"refused": refusal.code}
    st.components.v2.component("representer.relay", js=_JS)(key=RELAY, data=data, on_request_change=lambda: None)


def _home() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}"
