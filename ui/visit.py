"""One visitor's whole session. `Visit.receive` is the board's only way in, behind every host."""

import base64
import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..core import InputError
from .cache import Cache
from .history import History, Position
from .host import Host, WorkLost
from .inbox import Inbox
from .jobs import Jobs
from .page import Context, Dialog, Navigation, Outcome, Page, Route, Stored, WithNotice, view_fields
from .protocol import events
from .protocol.frames import Frame
from .state import links
from .state.fields import quoted
from .state.values import State
from .storage import Changes
from .view import blocks
from .view.frame import FrameWriter
from .view.screen import Cell, Screen

UNEXPECTED = "Something went wrong in the app, so that was not done. Your work is as it was before."
_NOTHING = Screen({"a": Cell([blocks.text("This could not be shown. Choose a page from the menu.", "empty")])}, ["a"])
#: What a visit shows until a page has opened.
BLANK: Page[Any] = Page("", view_fields([], []), lambda context: _NOTHING)

log = logging.getLogger(__name__)


class Gesture(NamedTuple):
    """A change that is still under way: the control or target, and the state that letting go would give."""

    name: str
    state: State


def _decoded(content: str) -> bytes:
    try:
        return base64.b64decode(content, validate=True)
    except ValueError:
        raise InputError("The file did not arrive whole, so open it again") from None


class Visit:
    def __init__(self, routes: Mapping[str, Route], host: Host) -> None:
        self._routes, self._host = routes, host
        self._inbox = Inbox()
        self._history = History(BLANK)
        self._dialog: Dialog | None = None
        self._writer = FrameWriter(routes, self._history)
        self._cache, self._jobs = Cache(), Jobs(host)
        self._gesture: Gesture | None = None
        self._notices: list[str] = []
        #: The notices of what this request set and was refused. Its later events do not clear them.
        self._refusals: list[str] = []
        self._last_good = self._position, _NOTHING

    def receive(self, request: object) -> Frame:
        """The frame that answers a `Request`, both as plain JSON values. It never raises."""
        received = self._inbox.events(request)
        self._refusals = []
        for event in received:
            if event["type"] == "restore" or event["type"] == "sync":
                self._take_in(event.get("progress", {}))
            self._try(event)
        self._notices = list(dict.fromkeys([*self._refusals, *self._notices]))
        seconds = self._host.slice_seconds()
        # Stop can arrive together with a change, and so before the job that the change starts.
        stopped = bool(received) and received[-1]["type"] == "pause"
        self._jobs.begin_frame(seconds / 5 if self._gesture else seconds, stopped)
        try:
            screen = self._position.page.draw(self._context())
            frame = self._frame(screen)
        except Exception as error:
            self._fail(error)
            self._history.position, screen = self._last_good
            self._writer.take_back_history()
            frame = self._frame(screen)
        if not self._gesture:
            self._last_good = self._position, screen
            self._history.drop_unused_files()
        return frame

    # For a host whose own code reads and sets the visit, as a notebook's does.

    def at_rest(self) -> tuple[Page[Any], Context[Any]]:
        """The open page and what it draws from, leaving out any gesture that is under way."""
        position = self._position
        return position.page, replace(self._context(), state=position.state, before=position.before, gesture=None)

    def open(self, to: Navigation, faults: list[links.Fault]) -> list[str]:
        """Go there, as the next frame will show. Gives that frame's notices."""
        self._open(to, faults)
        self._writer.add_history(replace=True)
        self._last_good = self._position, _NOTHING
        self._history.drop_unused_files()
        return self._notices

    def change_board(self) -> None:
        """The next request is from another board, which has had no frame and has no gesture under way."""
        self._inbox, self._gesture = Inbox(), None
        self._writer.start_again()

    @property
    def _position(self) -> Position:
        return self._history.position

    def _context(self) -> Context[Any]:
        position, gesture = self._position, self._gesture
        state, before = (gesture.state, position.state) if gesture else (position.state, position.before)
        name = gesture.name if gesture else None
        return Context[Any](state, before, name, self._inbox.lit, self._host, self._cache, self._jobs)

    def _frame(self, screen: Screen) -> Frame:
        dialog = self._dialog.blocks if self._dialog else []
        return self._writer.frame(
            self._inbox.acknowledged, self._context(), screen, self._notices, bool(self._refusals), dialog
        )

    def _fail(self, error: Exception) -> None:
        log.exception("A request on the page %r failed", self._position.page.name)
        self._gesture = None
        self._notices = [str(error) if isinstance(error, WorkLost) else UNEXPECTED]

    def _take_in(self, progress: Changes) -> None:
        """What the browser has stored is so, whatever goes wrong next: going back on it would delete it."""
        self._history.store(progress)
        self._writer.note_stored(progress)
        position, screen = self._last_good
        self._last_good = replace(position, storage=position.storage.changed(progress)), screen

    def _try(self, event: events.Event) -> None:
        position = self._position
        try:
            self._handle(event)
        except InputError as error:
            # A notice in the middle of a gesture would shift the panels under the pointer. Letting go brings it.
            if not event.get("live"):
                subject = f"{event['name']} was not changed: " if event["type"] == "set" else ""
                self._gesture, self._notices = None, [f"{subject}{str(error).rstrip('.')}."]
                self._refusals += self._notices if event["type"] == "set" else []
        except Exception as error:
            self._fail(error)
            self._history.position = position
        if self._position is not position and self._position.page is not BLANK:
            self._writer.add_history(replace=event["type"] in ("restore", "sync"))

    def _handle(self, event: events.Event) -> None:
        page, state = self._position.page, self._position.state
        match event["type"]:
            case "restore":
                self._restore(event)
            case "sync":
                self._follow_storage()
            case "open":
                query, faults = links.parse(event["query"])
                self._open(Navigation(event["page"], query, event["carry"]), faults)
            case "set":
                self._set(event["name"], event["value"], event["live"])
            case "press" if event["name"] in page.actions:
                self._change(page.actions[event["name"]](state))
            case "move" | "add" | "spray" | "remove" | "flip" | "kink" if event["target"] in page.editors:
                outcome = page.editors[event["target"]](state, event)
                self._change(outcome, event["target"] if event.get("live") else None)
            case "save" if event["name"] in page.exports:
                export = page.exports[event["name"]]
                text = export.write(page.name, links.encode(page.fields, state), self._context())
                self._writer.add_download(export.name(state) if export.name else event["name"], text)
                if export.reopens:
                    self._history.note_saved()
            case "open-file" if event["name"] in page.readers:
                self._change(page.readers[event["name"]](state, _decoded(event["content"])))
            case "open-file" if self._dialog:
                self._dialog.read_another(event.get("file", ""), _decoded(event["content"]))
            case "read-file" if self._dialog:
                self._dialog.read(event["name"], _decoded(event["content"]))
            case "choose-data" if self._dialog:
                self._dialog.choose(event["name"], event["value"])
            case "use-data" if self._dialog and page.dialog:
                self._open(self._dialog.navigation(page.name, state), [])
            case "undo" | "redo":
                self._gesture, self._notices = None, []
                self._history.travel(event["type"])
            case "cancel":
                self._gesture = None
            case "dismiss":
                self._notices = []
            case "pause":
                self._jobs.pause()
            case "resume":
                self._jobs.resume()

    def _set(self, name: str, value: str, live: bool = False) -> None:
        page, state = self._position.page, self._position.state
        text, gesture = links.bounded(value, page.longest), name if live else None
        if name in page.setters:
            self._change(page.setters[name](state, text), gesture)
        elif name in page.fields:
            self._change({**state, name: page.fields[name].read(text)}, gesture)

    def _change(self, outcome: Outcome[Any], gesture: str | None = None) -> None:
        if isinstance(outcome, Navigation):
            return self._open(outcome, [])
        if isinstance(outcome, Stored):
            return self._store(outcome)
        state, notices = (outcome.state, [outcome.notice]) if isinstance(outcome, WithNotice) else (outcome, [])
        state = self._position.page.reconcile(state)[0]
        if gesture:
            self._gesture = Gesture(gesture, state)
        else:
            self._gesture, self._notices = None, notices
            self._refusals += notices if isinstance(outcome, WithNotice) and outcome.refused else []
            self._history.commit(state)
        return None

    def _store(self, change: Stored) -> None:
        self._history.store(change.browser, change.tab)
        self._notices = []
        if change.then:
            self._open(change.then, [])
        else:
            self._follow_storage()
        self._notices += [change.notice] if change.notice else []

    def _follow_storage(self) -> None:
        old, state = self._position.page, self._position.state
        if not old.with_storage:
            return
        self._gesture = None
        place = {key: state[key] for key in old.place if state[key]}
        page = self._load(old.name, place)
        if page.store_name == old.store_name:
            self._history.restore(page, self._position.store.now)
        else:
            self._history.open(page, Navigation(page.name, place, carry=True))

    def _load(self, name: str, query: Mapping[str, str]) -> Page[Any]:
        page = self._routes[name].load(query)
        return page.with_storage(self._position.storage) if page.with_storage else page

    def _find(self, name: str, query: Mapping[str, str]) -> Page[Any]:
        """Leave the open page for the one that a link names, or for home."""
        self._gesture, self._notices = None, []
        home = next(iter(self._routes))
        if name and name not in self._routes:
            self._notices = [f"There is no page {quoted(name)}, so this is the {self._routes[home].title.lower()}."]
        page = self._load(name if name in self._routes else home, query)
        if page.name != self._position.page.name:
            self._cache = Cache()
            self._jobs.cancel()
        if page.dialog and not self._dialog:
            self._dialog = page.dialog(self._host)
        return page

    def _open(self, to: Navigation, faults: list[links.Fault]) -> None:
        to = self._history.completed(to)
        page = self._find(to.page, to.query)
        self._notices += links.notices(faults + self._history.open(page, to))
        for name, value in to.sets.items():
            self._set(name, value)

    def _restore(self, event: events.Restore) -> None:
        self._history.load(event["stores"], event["files"])
        query, faults = links.parse(event["query"])
        page = self._find(event["page"], query)
        snapshot = self._history.snapshot_behind(page, query) if event["snapshot"] is None else event["snapshot"]
        if snapshot is None or page.private:
            self._notices += links.notices(faults + self._history.open(page, Navigation(page.name, query)))
        else:
            self._notices += links.notices(self._history.restore(page, snapshot), "Part of this page")
