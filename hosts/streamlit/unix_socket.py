"""`--server.address unix://PATH`, which Streamlit takes for a script but refuses for an `st.App`."""

import os
from typing import Any

import uvicorn
from streamlit import config
from streamlit.web.server.starlette.starlette_server import UvicornRunner

PREFIX = "unix://"


def allow() -> None:
    usual = UvicornRunner.run

    def run(runner: Any) -> None:
        address = config.get_option("server.address") or ""
        if not address.startswith(PREFIX):
            return usual(runner)
        path, size = os.path.expanduser(address.removeprefix(PREFIX)), config.get_option("server.maxMessageSize")
        return uvicorn.run("app:app", uds=path, ws_max_size=size * 10**6, access_log=False)

    UvicornRunner.run = run  # type: ignore[method-assign, assignment]
