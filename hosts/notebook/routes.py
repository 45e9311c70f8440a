"""The app's pages as one widget offers them, with room for whatever its user passes from Python."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ...core import InputError
from ...core.data.datasets import Dataset, Plane
from ...core.data.datasets.undrawn import Undrawn
from ...pages import ROUTES
from ...ui.explore import EXPLORE_PAGES, keys, stored_data
from ...ui.page import Context, Page, Route
from ...ui.protocol.blocks import Block
from ...ui.state.fields import Field, FileFormat, Number, Pairs
from ...ui.view.screen import Screen

MAX_CORNERS = 200  # of a drawn loss; many more would not fit in a snapshot
ROOM = 10  # a slider that had to grow reaches this factor past the value


def _write_dataset(dataset: Dataset) -> dict[str, Any]:
    """A snapshot names a dataset by this text. It stays in the kernel's memory, so the text is never read back."""
    plane = dataset.plane
    if not isinstance(plane, Undrawn):
        return stored_data.write_dataset(dataset)
    preview = stored_data.write_dataset(replace(dataset, plane=Plane(plane.x, plane.y, plane.classes)))
    return preview | {"inputs": hashlib.sha256(plane.inputs.tobytes()).hexdigest()}


def _holding(field: Field, value: Any) -> Field:
    """The field, with its range grown if `value` is outside it."""
    if isinstance(field, Pairs):
        reach = max(field.reach, *(abs(number) for pair in value for number in pair))
        return replace(field, reach=reach, most=MAX_CORNERS)
    if not isinstance(field, Number) or field.low <= value <= field.high:
        return field
    room = 1 if field.whole or field.key == "quantile" else ROOM  # past these, little or nothing is valid
    if value < field.low:
        return replace(field, low=value / room, least=min(value / room, field.least or value))
    return replace(field, high=value * room, most=max(value * room, field.most or 0))


class Routes(dict[str, Route]):
    def __init__(self) -> None:
        super().__init__(ROUTES)
        self.update({name: ROUTES[name]._replace(load=partial(self._load, name)) for name in EXPLORE_PAGES})
        upload = replace(keys.FIELDS["upload"], file=FileFormat(_write_dataset, stored_data.read_dataset))
        #: Those that differ from the app's.
        self._fields: dict[str, Field] = {"upload": upload}

    def make_room(self, values: Mapping[str, Any]) -> None:
        """Pages that are opened from now on can hold these values, by key."""
        grown = {}
        for key, value in values.items():
            if value is None:
                continue
            before = self._fields.get(key, keys.FIELDS[key])
            field = _holding(before, value)
            try:
                is_exact = field.read(field.write(value)) == value
            except InputError as error:
                raise InputError(f"The lab cannot show this {key}: {error}.") from None
            if not is_exact:
                raise InputError(f"The lab cannot show this {key}: it has a number between 0 and ±1e-12.")
            if field is not before:
                grown[key] = field
        self._fields |= grown

    def _load(self, name: str, query: Mapping[str, str]) -> Page[Any]:
        page = ROUTES[name].load(query)
        # A page has its own default for a key, and its own rule for when that is in its link.
        fields = {
            key: replace(field, default=page.fields[key].default, applies=page.fields[key].applies)
            for key, field in self._fields.items()
        }
        return replace(page, fields={**page.fields, **fields}, draw=partial(self._draw, page))

    def _draw(self, page: Page[Any], context: Context[Any]) -> Screen:
        screen = page.draw(context)
        top, settings = ([self._with_range(block) for block in part] for part in (screen.top, screen.settings))
        return replace(screen, top=top, settings=settings)

    def _with_range(self, block: Block) -> Block:
        if block["kind"] == "slider" and isinstance(field := self._fields.get(block["name"]), Number):
            block = block.copy()
            block["low"], block["high"] = field.low, field.high
        elif block["kind"] == "group":
            block = block.copy()
            block["children"] = [self._with_range(child) for child in block["children"]]
        return block
