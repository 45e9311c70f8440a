"""What explains an Explore page in place: the glossary, and the keyboard's keys."""

from representer.core.explain.glossary import TERMS

from ..protocol.blocks import Block
from ..view import blocks

GLOSSARY: Block = {
    "kind": "glossary",
    "terms": [{"name": t.name, "meaning": t.meaning, "spellings": t.written.split("|")} for t in TERMS if t.written],
}
_KEYS = {
    "Tab": "Go to the next control, panel or explained word",
    "N, P": "In a panel, choose the next or the previous point",
    "Arrows": "Move the chosen point, or else a crosshair",
    "Shift + arrows": "Move further",
    "Enter": "Use the tool at the crosshair",
    "Escape": "Let go of the point, or abandon a drag",
    "Ctrl + Z": "Undo. With Shift, redo. On a Mac, ⌘ for Ctrl",
}
KEYBOARD = blocks.popover(
    "Keyboard keys",
    blocks.table(["Key", "What it does"], _KEYS.items(), label="Keys"),
    icon="keyboard",
    style="icon keys",
)
