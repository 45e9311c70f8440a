"""Somebody's own lesson, from a link or a file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from ..core import InputError
from ..ui.lessons import handin, packing, students_copy
from ..ui.lessons.reader import Reader, with_place
from ..ui.lessons.step_page import text_screen
from ..ui.page import Context, Navigation, Outcome, Page, Stored, from_storage, view_fields
from ..ui.state.fields import Field, TextField, by_key, never
from ..ui.state.values import State
from ..ui.storage import Storage
from ..ui.view import blocks
from ..ui.view.buttons import file_button
from ..ui.view.screen import Screen
from . import COURSE

LEAD = "Not part of the course. Someone has shared "
OPEN = file_button("file", "Open a file", packing.ENDINGS, packing.MAX_BYTES)
READER = Reader(lru_cache(maxsize=64)(partial(COURSE.open_text, "shared", LEAD)))
#: Starts the name of a tab's item that holds a lesson too long for a link. Its digest follows.
LONG = "long lesson/"
TOO_LONG = "This lesson is too long for a link, so the address does not hold it. Share its file."
GONE = "That lesson is too long for a link, and was opened from a file. Open the file again: your answers are kept."


@dataclass(frozen=True)
class _Packed(Field):
    """It only says why a link's text cannot be read."""

    def read(self, text: str) -> str:
        return packing.unpack(text)


def _open_file(state: State, content: bytes) -> Outcome[Any]:
    if handin.KIND.encode() in content[:200] and content.lstrip().startswith(b"{"):
        raise InputError("That is a hand-in. Open its homework first, and then press “Open a saved hand-in”")
    text = packing.text_in(content) or "\n"
    # With mistakes it stays as it is, so that they can be named.
    text = text if READER.open_text(text, "").lesson.mistakes else students_copy.of(text)
    if packing.fits_a_link(text):
        return Navigation("shared", {"text": packing.pack(text)})
    name = packing.digest(text)
    return Stored(tab={LONG + name: text}, then=Navigation("shared", {"file": name}))


def _invitation(context: Context[Any]) -> Screen:
    told = "Has your lecturer given you a lesson or a homework as a file ending in .md? Open it here."
    ways = blocks.group(OPEN, blocks.link("Write a lesson of your own", "write"))
    screen = text_screen("", blocks.text("Open a lesson", "title"), blocks.text(told), ways)
    return replace(screen, warning=GONE if context.state["file"] else "")


_KEYS = by_key(_Packed("text", "", applies=never), TextField("file", ""), TextField("step", ""), TextField("state", ""))
EMPTY: Page[Any] = Page("shared", _KEYS | view_fields([], []), _invitation, readers={"file": _open_file})


def _lesson(query: Mapping[str, str], storage: Storage) -> Page[Any]:
    key = "text" if "text" in query else "file"
    try:
        text = packing.unpack(query[key]) if key == "text" else storage.tab[LONG + query[key]]
    except (InputError, KeyError):
        return EMPTY
    page = with_place(READER.page(text, query, storage), **{key: query[key]})

    def draw(context: Context[Any]) -> Screen:
        screen = page.draw(context)
        warning = screen.warning if key == "text" else TOO_LONG
        return replace(screen, buttons=[*screen.buttons, OPEN], warning=warning)

    return replace(page, draw=draw, readers={**page.readers, "file": _open_file})


def page(query: Mapping[str, str]) -> Page[Any]:
    return from_storage(partial(_lesson, query))
