"""What a page is: its keys, what events do to them, and a function from the state to a screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias

from .cache import Cache
from .host import Host
from .jobs import Jobs
from .protocol.blocks import Block
from .protocol.events import Edit
from .state.fields import Choice, Fault, Field, Flag, Names, by_key
from .state.links import MAX_READ
from .state.values import S, State
from .storage import Changes, Storage
from .view.screen import Screen

#: The store of the Explore pages.
EXPERIMENT = "experiment"


@dataclass(frozen=True)
class Context(Generic[S]):
    """What a page draws from."""

    state: S
    #: The state before the gesture under way, or else before the last change.
    before: S
    #: The control or target of the gesture under way.
    gesture: str | None = None
    lit: int | None = None
    host: Host = Host()
    cache: Cache = field(default_factory=Cache)
    jobs: Jobs = field(default_factory=lambda: Jobs(Host()))


@dataclass(frozen=True)
class WithNotice(Generic[S]):
    """A handler's new state, with a notice of what it cost the visitor."""

    state: S
    notice: str
    #: Whether part of what was typed was left out.
    refused: bool = False


@dataclass(frozen=True)
class Navigation:
    """A page to open. With `carry`, keys that the query does not give stay as the visitor left them."""

    page: str
    query: Mapping[str, str] = field(default_factory=dict)
    carry: bool = False
    #: Values to lay over the query: those that a link cannot hold.
    values: State = field(default_factory=dict)
    #: Controls to set once it is open.
    sets: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Stored:
    """A handler's changes to the `Storage`."""

    browser: Changes = field(default_factory=dict)
    tab: Changes = field(default_factory=dict)
    then: Navigation | None = None
    notice: str = ""


#: What a handler gives.
Outcome: TypeAlias = WithNotice[S] | Navigation | Stored | S


class Dialog(Protocol):
    """A form over the page that reads a file. Nothing changes until its last button."""

    blocks: list[Block]

    def read(self, name: str, content: bytes) -> None: ...

    def read_another(self, name: str, content: bytes) -> None:
        """A file that a button of the form has asked for."""

    def choose(self, name: str, value: str) -> None: ...

    def navigation(self, page: str, state: Any) -> Navigation: ...


class Export(NamedTuple):
    label: str
    #: The file's text, from the page's name, its link and its state.
    write: Callable[[str, Mapping[str, str], Context[Any]], str]
    #: The file's name, if it depends on the state.
    name: Callable[[State], str] | None = None
    #: Whether the app can open the file again, so that closing the tab then loses nothing.
    reopens: bool = False


def _as_it_is(state: S) -> tuple[S, list[Fault]]:
    return state, []


@dataclass(frozen=True)
class Page(Generic[S]):
    name: str
    fields: Mapping[str, Field]
    draw: Callable[[Context[S]], Screen]
    #: By control. A control with no setter sets the field of its name.
    setters: Mapping[str, Callable[[S, str], Outcome[S]]] = field(default_factory=dict)
    #: By button.
    actions: Mapping[str, Callable[[S], Outcome[S]]] = field(default_factory=dict)
    #: By the target that a panel's marks name.
    editors: Mapping[str, Callable[[S, Edit], Outcome[S]]] = field(default_factory=dict)
    #: By button: what to do with the content of the file that it opens.
    readers: Mapping[str, Callable[[S, bytes], Outcome[S]]] = field(default_factory=dict)
    dialog: Callable[[Host], Dialog] | None = None
    #: Makes keys that are each valid agree with one another, and says what had to go.
    reconcile: Callable[[S], tuple[S, list[Fault]]] = _as_it_is
    #: Pages with the same store share their state and its undo history. By default a page has its own.
    store: str = ""
    #: Whether its state outlasts the tab, as a student's progress.
    lasting: bool = False
    #: Keys whose lasting values change only when the visitor changes them, whatever a link has shown.
    answers: Sequence[str] = ()
    #: Whether its state stays out of the browser's history, which the next person at the computer can go Back through.
    private: bool = False
    #: Keys that say what the page is of, such as a lesson and its step. A link that carries on keeps them.
    place: Sequence[str] = ()
    #: For a page that depends on what is stored. `from_storage` makes one.
    with_storage: "Callable[[Storage], Page[S]] | None" = None
    #: Whether it promises that the browser keeps the visitor's work, so that the board must say if that fails.
    needs_storage: bool = False
    #: Keys that, if the link does not give them, are taken from the visitor's experiment.
    borrows: Sequence[str] = ()
    #: Keys that, if the link does not give them, stay as on the last page that had them, today or another day.
    travels: Sequence[str] = ()
    #: What can be saved, besides pictures, by file name.
    exports: Mapping[str, Export] = field(default_factory=dict)
    #: The most characters that a control can be set to.
    longest: int = MAX_READ

    @property
    def store_name(self) -> str:
        return self.store or self.name

    def handling(
        self,
        setters: Mapping[str, Callable[[S, str], Outcome[S]]] | None = None,
        actions: Mapping[str, Callable[[S], Outcome[S]]] | None = None,
        editors: Mapping[str, Callable[[S, Edit], Outcome[S]]] | None = None,
    ) -> "Page[S]":
        """The same page with more handlers."""
        return replace(
            self,
            setters={**self.setters, **(setters or {})},
            actions={**self.actions, **(actions or {})},
            editors={**self.editors, **(editors or {})},
        )


def from_storage(make: Callable[[Storage], Page[S]]) -> Page[S]:
    """A page that a visit makes again whenever the storage changes, in this tab or another."""

    def with_storage(storage: Storage) -> Page[S]:
        return replace(make(storage), with_storage=with_storage)

    return with_storage(Storage())


class Route(NamedTuple):
    """A page's place in the menu, and how to get it for a link. The first route of an app is its home."""

    section: str
    title: str
    load: Callable[[Mapping[str, str]], Page[Any]]


def view_fields(controls: Sequence[str], panels: Sequence[str]) -> dict[str, Field]:
    """The keys of `ViewState`."""
    return by_key(
        Flag("lecture", False, view=True),
        Choice("zoom", "", ["", *panels], view=True),
        Names("hide", (), [*controls, "tools", "buttons"], view=True),
    )
