"""Where a visitor is and has been: the open page, each store's state, and undo."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

from .page import EXPERIMENT, Navigation, Page
from .protocol.checking import matches, parsed
from .state import links
from .state.fields import Fault, Private, defaults_of
from .state.packing import LEFT_OUT
from .state.snapshots import Snapshots, files_named, write_changes
from .state.values import State
from .storage import LAST, Changes, Storage, under

UNDO_DEPTH = 100
MAX_STORES = 500  # more than the app has pages and steps
#: Among a tab's stores, what the name of an item of `Storage.tab` starts with.
ITEM = "item "
#: Items by store: the files of its state that no link holds, and those that were last saved to disk.
UNLINKED, SAVED = "unlinked/", "saved/"
#: Items by page: its `Page.place`, as a query.
PLACE = "place/"


class Store(NamedTuple):
    """Snapshots of a state that one or more pages share. The last of `past` and of `future` is the nearest."""

    now: str = ""
    past: tuple[str, ...] = ()
    future: tuple[str, ...] = ()


@dataclass(frozen=True)
class Position:
    """Never changed in place, so that going back to one after an error undoes everything since."""

    page: Page[Any]
    state: State
    #: The state before the last change.
    before: State
    stores: Mapping[str, Store]
    #: It has each lasting store as the visitor last left it. Opening a link to one, or going Back, does not wipe it.
    storage: Storage

    @property
    def store(self) -> Store:
        return self.stores.get(self.page.store_name, Store())

    @property
    def unsaved(self) -> bool:
        tab = self.storage.tab
        return any(tab.get(SAVED + store) != files for store, files in under(UNLINKED, tab).items())


def _fits_a_link(page: Page[Any], state: State) -> bool:
    has_private = any(state[key] != field.default for key, field in page.fields.items() if isinstance(field, Private))
    return not has_private and links.encode(page.fields, state).get("points") != LEFT_OUT


class History:
    def __init__(self, page: Page[Any]) -> None:
        self._snapshots = Snapshots()
        state = self._snapshots.read(page.fields, "")[0]
        self.position = Position(page, state, state, {}, Storage())

    def completed(self, to: Navigation) -> Navigation:
        """A link that carries on, with the `Page.place` that it leaves unsaid."""
        place = dict(parse_qsl(self.position.storage.tab.get(PLACE + to.page, "")))
        return replace(to, query={**place, **to.query}) if to.carry else to

    def open(self, page: Page[Any], to: Navigation) -> list[Fault]:
        """Show what a link asks for, and say what of it could not be used."""
        given, faults = links.decode(page.fields, to.query)
        state, conflicts = page.reconcile({**self._starting_point(page, to), **given, **to.values})
        self._arrive(page, state)
        return faults + [fault for fault in conflicts if fault.key in to.query or not to.carry]

    def restore(self, page: Page[Any], snapshot: str) -> list[Fault]:
        state, faults = self._snapshots.read(page.fields, snapshot)
        self._arrive(page, page.reconcile(state)[0])
        return faults

    def commit(self, state: State) -> None:
        """Change the open page's state. It is a step of undo unless only the view has changed."""
        before = self.position.state
        self._change(state)
        self._record(before)

    def store(self, browser: Changes | None = None, tab: Changes | None = None) -> None:
        self.position = replace(self.position, storage=self.position.storage.changed(browser, tab))

    def note_saved(self) -> None:
        """The open page's whole state has gone into a file."""
        name = self.position.page.store_name
        self.store(tab={SAVED + name: self.position.storage.tab.get(UNLINKED + name)})

    def _lasting(self, page: Page[Any]) -> dict[str, Any]:
        return self._snapshots.read(page.fields, self.position.storage.browser.get(page.store_name, ""))[0]

    def _record(self, before: State) -> None:
        """Keep a lasting page's state, after a change from `before`."""
        page, state = self.position.page, self.position.state
        if page.lasting:
            kept = self._lasting(page)
            untouched = {key: kept[key] for key in page.answers if state[key] == before[key] and kept[key]}
            self._keep(self._inline(page, {**state, **untouched}))

    def _inline(self, page: Page[Any], state: State) -> str:
        """A key that travels is of no one page, and is kept as an item of its own."""
        return write_changes({key: f for key, f in sorted(page.fields.items()) if key not in page.travels}, state)

    def _keep(self, snapshot: str) -> None:
        name = self.position.page.store_name
        of_the_course = "/" not in name
        self.store({name: snapshot, LAST: name} if of_the_course else {name: snapshot})

    def _change(self, state: State) -> None:
        position, store = self.position, self.position.store
        if self._without_view(state) != self._without_view(position.state):
            store = Store(store.now, (*store.past, store.now)[-UNDO_DEPTH:])
            position = replace(position, before=position.state)
        self._move(position, state, store)

    def travel(self, direction: Literal["undo", "redo"]) -> None:
        now, past, future = self.position.store
        if direction == "undo" and past:
            self._return_to(Store(past[-1], past[:-1], (*future, now)))
        elif direction == "redo" and future:
            self._return_to(Store(future[-1], (*past, now), future[:-1]))

    def file(self, name: str) -> str | None:
        return self._snapshots.files.get(name)

    def load(self, stores: Mapping[str, str], files: Mapping[str, str]) -> None:
        """Take in what the tab has kept. A store that is damaged, or a step whose files are gone, is left out."""
        self._snapshots.files = {**files, **self._snapshots.files}
        loaded = dict(self.position.stores)
        for name, text in stores.items():
            if len(loaded) < MAX_STORES and not name.startswith(ITEM) and (store := self._parse(text)):
                loaded[name] = store
        self.position = replace(self.position, stores=loaded)
        self.store(tab={name: text or None for name, text in under(ITEM, stores).items()})

    def drop_unused_files(self) -> None:
        stores = self.position.stores.values()
        self._snapshots.keep_only(snapshot for now, past, future in stores for snapshot in (now, *past, *future))

    def _parse(self, text: str) -> Store | None:
        plain = parsed(text)
        if not matches(plain, tuple[str, list[str], list[str]]):
            return None
        past, future = (tuple(filter(self._snapshots.is_whole, steps[-UNDO_DEPTH:])) for steps in plain[1:])
        return Store(plain[0], past, future)

    def _remembered(self, page: Page[Any], store: str) -> dict[str, Any]:
        return self._snapshots.read(page.fields, self.position.stores.get(store, Store()).now)[0]

    def _starting_point(self, page: Page[Any], to: Navigation) -> State:
        """The values that a link's own keys are laid over."""
        state = defaults_of(page.fields)
        remembered = self._lasting(page) if page.lasting else self._remembered(page, page.store_name)
        if to.carry or page.private:
            state |= {key: value for key, value in remembered.items() if key not in ("zoom", "hide")}
            state["lecture"] = self.position.state["lecture"]
        else:
            state |= {key: remembered[key] for key, field in page.fields.items() if isinstance(field, Private)}
        if page.borrows and not set(page.borrows) & set(to.query):
            experiment = self._remembered(page, EXPERIMENT)
            state |= {key: experiment[key] for key in page.borrows}
        # This tab's own value comes first. One that the page cannot take is left behind.
        last = {**self.position.storage.browser, **self.position.state}
        return state | links.decode(page.fields, {key: last[key] for key in page.travels if key in last})[0]

    def snapshot_behind(self, page: Page[Any], query: Mapping[str, str]) -> str | None:
        """The store's snapshot, if `query` is its link. It has what a link cannot hold, such as an upload's edits."""
        store = self.position.stores.get(page.store_name)
        if store and links.encode(page.fields, page.reconcile(self._remembered(page, page.store_name))[0]) == query:
            return store.now
        return None

    def _arrive(self, page: Page[Any], state: State) -> None:
        """Whatever the store held before is one step of undo away."""
        known = page.store_name in self.position.stores
        previous = page.reconcile(self._remembered(page, page.store_name))[0] if known else state
        self.position = replace(self.position, page=page, state=previous)
        self._change(state)
        self.position = replace(self.position, before=state)
        self.store(tab={PLACE + page.name: urlencode({key: state[key] for key in page.place if state[key]}) or None})
        if page.lasting:
            self.store({key: state[key] for key in page.travels})
            kept = self.position.storage.browser.get(page.store_name)
            self._keep(self._inline(page, state) if kept is None else kept)

    def _return_to(self, store: Store) -> None:
        position = self.position
        page, view = position.page, {key for key, field in position.page.fields.items() if field.view}
        state = self._snapshots.read(page.fields, store.now)[0] | {key: position.state[key] for key in view}
        self._move(replace(position, before=position.state), page.reconcile(state)[0], store)
        self._record(position.state)

    def _move(self, position: Position, state: State, store: Store) -> None:
        page = position.page
        store = store._replace(now=self._snapshots.write(page.fields, state, onto=store.now))
        self.position = replace(position, state=state, stores={**position.stores, page.store_name: store})
        files = " ".join(files_named(store.now))
        is_safe = not files or page.lasting or _fits_a_link(page, state)
        self.store(tab={UNLINKED + page.store_name: None if is_safe else files})

    def _without_view(self, state: State) -> State:
        return {key: state[key] for key, field in self.position.page.fields.items() if not field.view}
