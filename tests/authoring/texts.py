from pathlib import Path

from representer.pages import COURSE
from representer.ui.lessons import checking, packing
from tests.ui.conftest import Visitor

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "tests/samples/lesson-v1.md").read_text(encoding="utf-8")
HOMEWORK = SAMPLE.replace("format: 1", "format: 1\nhomework: true")


def lesson(body):
    """Its body starts on line 5."""
    return f"---\ntitle: T\n---\n## A step\n{body}\n"


def mistakes(text):
    return [str(mistake) for mistake in checking.mistakes(COURSE.open_text("shared", "", text))]


def student(text, **keys):
    return Visitor("shared", {"text": packing.pack(text), **keys})


def hand_in(user):
    return user.send({"type": "save", "name": "hand-in"}).downloads[-1]["text"]
