"""Takes in requests: checks them, and acknowledges each once."""

import logging
from typing import Any, TypedDict

from .protocol.checking import matches
from .protocol.events import Event

MAX_EVENTS = 200  # in one request; the board sends no more

log = logging.getLogger(__name__)


class _Envelope(TypedDict):
    """A `Request` whose events are still to be checked, so that a bad one does not take the good ones with it."""

    seq: int
    events: list[Any]
    lit: int | None


class Inbox:
    def __init__(self) -> None:
        self.acknowledged = 0
        self.lit: int | None = None

    def events(self, request: Any) -> list[Event]:
        """The request's valid events, or none if it is malformed or has been seen."""
        if not matches(request, _Envelope) or not self.acknowledged < request["seq"] < 2**53:
            return []
        self.acknowledged, self.lit = request["seq"], request["lit"]
        events = [event for event in request["events"][:MAX_EVENTS] if matches(event, Event)]
        if len(events) < len(request["events"]):
            log.warning("Ignored %d malformed events", len(request["events"]) - len(events))
        return events
