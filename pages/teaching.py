"""The lecture plan: docs/teaching.md, with a tab for each of its parts."""

import re
from pathlib import Path

from ..ui.page import Context, Page, view_fields
from ..ui.state.fields import Choice, always, by_key
from ..ui.state.values import ViewState
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

SOURCE = Path(__file__).parents[1] / "docs" / "teaching.md"
#: The file's links lead to `make run`. Here they lead to wherever the app is.
LOCAL_LINK = re.compile(r"\]\(http://localhost:8501/")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)

_text = COMMENT.sub("", LOCAL_LINK.sub("](", SOURCE.read_text(encoding="utf-8")))
_opening, *_parts = _text.split("\n## ")
TITLE, INTRODUCTION = _opening.removeprefix("# ").split("\n", 1)
#: The exercises come last, and keep the number that links already give them.
EXERCISES = 7
_numbers = [*(number for number in range(1, len(_parts) + 1) if number != EXERCISES), EXERCISES]
#: A heading and its text, by number.
PARTS = {str(number): part.split("\n", 1) for number, part in zip(_numbers, _parts, strict=True)}


class PlanState(ViewState):
    part: str


def draw(context: Context[PlanState]) -> Screen:
    part = context.state["part"]
    tabs = blocks.choice("part", "Part", [blocks.option(key, heading) for key, (heading, _) in PARTS.items()], part)
    text = [INTRODUCTION, PARTS[part][1]] if part == "1" else [PARTS[part][1]]
    cells = {"a": Cell([blocks.markdown("\n".join(text))])}
    return Screen(cells, ["a"], headline=f"**{TITLE}**", top=[tabs], layout="reference")


PAGE = Page(
    "teaching", {**by_key(Choice("part", "1", PARTS, applies=always, view=True)), **view_fields(["part"], [])}, draw
)
