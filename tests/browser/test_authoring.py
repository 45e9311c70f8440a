import csv
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.server import LAUNCH, serve

ROOT = Path(__file__).parents[2]
QUESTIONS = """
```{question} C falls to 0.01. What do the zeros do?
:reveal: C=0.01
:watch: zeros
- rises: They rise
- falls: They fall
```

```{number} How many points are there?
:name: size
:answer: n
```

```{number} And twice that?
:name: twice
:answer: 2 * n
```
"""


def saved(board, label, folder):
    with board.page.expect_download() as download:
        board.press(label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_from_the_lab_to_a_marked_homework(visit, tmp_path):
    author = visit("?n=30", permissions=["clipboard-read", "clipboard-write"]).press("Add to a lesson")
    box = author.root.get_by_label("Markdown")
    draft = box.input_value().replace("title: My lesson", "title: Week 1\nhomework: true") + QUESTIONS
    box.fill(draft.replace(":watch: zeros", ":watch: zeroes"))
    author.root.get_by_role("button", name="The nearest is “zeros”").click()
    author.page.keyboard.type(":watch: zeros")
    expect(author.root.get_by_text("No mistakes.")).to_be_visible()
    author.rest().page.reload()
    expect(box).to_have_value(draft)
    link = author.rest().press("Copy the lesson's link").page.evaluate("navigator.clipboard.readText()")
    lesson = saved(author, "Save file", tmp_path)

    student = visit(link)
    expect(student.root).to_contain_text("Not part of the course")
    student.root.get_by_label("Your name or student number").fill("Zoë Ng")
    student.press("Start").press("They fall")
    for place, answer in enumerate(("30", "61")):
        student.root.get_by_label("Your answer").nth(place).fill(answer)
        student.page.keyboard.press("Enter")
    student.rest().page.reload()
    expect(student.rest().button("They fall")).to_have_attribute("aria-pressed", "true")
    student.root.get_by_role("link", name="Hand in").click()
    assert "3 of 3" in student.rest().summary
    saved(student, "Save the hand-in file", tmp_path / "class")

    subprocess.run([sys.executable, ROOT / "launch.py", "grade", lesson, "class"], cwd=tmp_path, check=True)
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["student"], row["mark"], row["out of"], row["step-1/twice"]) == ("Zoë Ng", "2", "3", "0")


def test_a_lesson_opens_from_a_file_and_takes_a_typed_number(visit):
    board = visit("shared")
    board.root.locator("input[type=file]").set_input_files(ROOT / "pages/first_lesson.md")
    board.root.get_by_role("link", name="Next step").click()
    board.root.get_by_label("Your answer").fill("3")
    board.page.keyboard.press("Enter")
    expect(board.root.locator(".verdict")).to_contain_text("Right")
    expect(board.root.locator(".verdict")).to_be_focused()


@pytest.mark.hosts("server")
def test_the_server_adds_a_folder_to_its_menu(visit):
    with serve([*LAUNCH, "--lessons", str(ROOT / "examples")]) as server:
        board = visit(f"{server.url}/lecture")
        expect(board.root).to_have_attribute("data-page", "lecture")
        assert "of 20" in board.summary and board.page.locator("nav a[data-to=homework]").count() == 1


def test_leaving_a_box_in_the_preview_does_not_answer_once_the_draft_is_no_longer_homework(visit):
    board = visit("write")
    draft = "---\ntitle: T\nhomework: true\n---\n## A step\n```{number} What is 1 + 1?\n:answer: 2\n```\n"
    board.root.get_by_label("Markdown").fill(draft)
    expect(board.button("Save")).to_be_visible()
    board.root.get_by_label("Markdown").fill(draft.replace("homework: true\n", ""))
    expect(board.button("Check")).to_be_visible()
    board.root.get_by_label("Your answer").fill("2")
    board.page.keyboard.press("Tab")
    assert "Right." in board.rest().press("Check").root.inner_text()


def test_a_number_may_be_answered_with_a_decimal_comma(visit):
    board = visit("write")
    board.root.get_by_label("Markdown").fill("---\ntitle: T\n---\n## A step\n```{number} Half?\n:answer: +1 / 2\n```\n")
    expect(board.root.locator(".words").get_by_text("Half?")).to_be_visible()
    board.root.get_by_label("Your answer").fill("0,5")
    assert "Right." in board.press("Check").root.inner_text()
