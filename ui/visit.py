"""One visitor's state: what each page shows, how events change it, and undo. Knows nothing of Streamlit."""

import secrets
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from representer.core import InputError

from . import links
from .fields import Private, State
from .page import EXPERIMENT, Moment, Page

UNDO_DEPTH = 100


@dataclass
class Store:
    state: State
    before: State
    past: deque[State] = field(default_factory=lambda: deque(maxlen=UNDO_DEPTH))
    future: list[State] = field(default_factory=list)


class Visit:
    page: Page

    def __init__(self) -> None:
        #: Marks this visit's frames, so that a request replayed to a restarted server is not applied twice.
        self.token = secrets.token_hex(8)
        self.client, self.acknowledged, self.frame = "", 0, 0
        self.notices: list[str] = []
        #: Values to lay over the next link that is opened: those that a link cannot hold.
        self.carried: State = {}
        #: A file's name and text, for the next frame to hand to the browser.
        self.download: tuple[str, str] | None = None
        self._stores: dict[str, Store] = {}
        self._memo: dict[Any, Any] = {}
        self._lit: int | None = None
        self._live: tuple[str, State] | None = None
        self._address: tuple[str, dict[str, str]] | None = None

    @property
    def store(self) -> Store:
        return self._stores[self.page.store or self.page.name]

    def arrive(self, page: Page, query: Mapping[str, str]) -> None:
        """Open a page. A link says everything; with none, the page takes up what this visitor last had."""
        if self._address == (page.name, dict(query)) and not self.carried:
            self.page = page
            return
        state, faults = links.decode(page.fields, query)
        lecture = bool(self._stores) and self.store.state["lecture"]
        self.page, self._live, self._memo = page, None, {}
        store = self._stores.get(page.store or page.name)
        if store and not query:
            state |= {key: value for key, value in store.state.items() if key not in ("zoom", "hide")}
        if EXPERIMENT in self._stores and not set(page.borrows) & set(query):
            state |= {key: self._stores[EXPERIMENT].state[key] for key in page.borrows}
        if not query:
            state["lecture"] = lecture
        if store:
            state |= {key: store.state[key] for key, field in page.fields.items() if isinstance(field, Private)}
        (state, conflicts), self.carried = page.settle(state | self.carried), {}
        if store:
            self._commit(state)
        else:
            self._stores[page.store or page.name] = Store(state, state)
        self.store.before = state
        faults += conflicts if query else []
        self.notices = [links.notice(faults)] if faults else []

    def address(self) -> dict[str, str]:
        """The query for the state at rest."""
        self._address = self.page.name, links.encode(self.page.fields, self.store.state)
        return self._address[1]

    def moment(self) -> Moment:
        if self._live:
            return Moment(self._live[1], self.store.state, self._live[0], self._memo, self._lit)
        return Moment(self.store.state, self.store.before, None, self._memo)

    def new_events(self, request: Mapping[str, Any] | None) -> list[dict[str, Any]]:
        """The events of a request that have not been seen. The board repeats each until it is acknowledged."""
        if not request or request["visit"] != self.token:
            return []
        if request["client"] != self.client:
            self.client, self.acknowledged = request["client"], 0
        self._lit = request.get("lit")
        events = [event for event in request["events"] if event["seq"] > self.acknowledged]
        self.acknowledged = max([self.acknowledged, *(event["seq"] for event in events)])
        return events

    def handle(self, name: str, value: Any = None, live: bool = False) -> None:
        if name == "continue":
            return
        self._live, self.notices = None, []
        if name in ("undo", "redo"):
            self._travel(name)
        elif name not in ("cancel", "dismiss"):
            try:
                state = self.page.settle(self._changed(name, value))[0]
            except InputError as error:
                subject = f"{name} was not changed: " if name in self.page.fields else ""
                self.notices = [f"{subject}{str(error).rstrip('.')}."]
                return
            if live:
                self._live = name, state
            else:
                self._commit(state)

    def _changed(self, name: str, value: Any) -> State:
        if name == "save":
            self.download = value, self.page.downloads[value].write(self.page.name, self.address(), self.store.state)
        if name in self.page.handlers:
            return self.page.handlers[name](self.store.state, value)
        if name in self.page.fields:
            return self.store.state | {name: self.page.fields[name].read(str(value))}
        return self.store.state  # from a page that has just been left

    def _substance(self, state: State) -> State:
        return {key: state[key] for key, f in self.page.fields.items() if not f.view and key in state}

    def _commit(self, state: State) -> None:
        store = self.store
        if any(state[key] != value for key, value in self._substance(store.state).items()):
            store.past.append(store.state)
            store.future.clear()
            store.before = store.state
        store.state = state

    def _travel(self, direction: str) -> None:
        store = self.store
        source, target = (store.past, store.future) if direction == "undo" else (store.future, store.past)
        if source:
            target.append(store.state)
            store.before, store.state = store.state, self.page.settle(store.state | self._substance(source.pop()))[0]
