"""A visitor with no browser, who speaks Streamlit's websocket protocol as the board does."""

import json
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


class Student:
    socket: ClientConnection
    frame: dict[str, Any]

    def __init__(self, query: str, page: str = "") -> None:
        self.query, self.page, self.seq = query, page, 0
        self._widget = self._fragment = self._script = ""

    async def join(self, port: int) -> "Student":
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        self.socket = await connect(
            address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None, open_timeout=60
        )
        await self._run(None)
        return self

    async def send(self, name: str, value: Any = None) -> dict[str, Any]:
        """The frame that answers one event."""
        self.seq += 1
        event = {"seq": self.seq, "name": name, "value": value, "live": False}
        await self._run({"visit": self.frame["visit"], "client": "student", "events": [event]})
        return self.frame

    @property
    def summary(self) -> str:
        return str(self.frame["bottom"][0]["text"])

    async def _run(self, request: dict[str, Any] | None) -> None:
        message = BackMsg()
        rerun = message.rerun_script
        rerun.query_string, rerun.page_name = self.query, self.page
        rerun.page_script_hash, rerun.fragment_id = self._script, self._fragment
        if request:
            rerun.widget_states.widgets.add(id=self._widget, json_value=json.dumps({"request": request}))
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = reply.delta.new_element
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            elif reply.HasField("navigation"):
                self._script = reply.navigation.page_script_hash
            elif element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            elif element.HasField("bidi_component"):
                self._widget, self._fragment = element.bidi_component.id, reply.delta.fragment_id
                self.frame = json.loads(json.loads(element.bidi_component.json)["frame"])
                if self.frame["acknowledged"] == self.seq:
                    return
