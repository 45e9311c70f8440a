"""The `representer` command: run the app on loopback, passing any of Streamlit's flags through."""

import os
import sys
from pathlib import Path


def arguments(flags: list[str]) -> list[str]:
    """Streamlit's own default is to listen on every interface."""
    chosen = "STREAMLIT_SERVER_ADDRESS" in os.environ or any(flag.startswith("--server.address") for flag in flags)
    return [
        "run",
        str(Path(__file__).with_name("app.py")),
        *([] if chosen else ["--server.address", "127.0.0.1"]),
        *flags,
    ]


def main() -> None:
    from streamlit.web.cli import main as streamlit

    streamlit(arguments(sys.argv[1:]), prog_name="streamlit")


if __name__ == "__main__":
    main()
