"""Homework from the lecturer's editor to the gradebook, through all that a class does to it."""

import csv
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.authoring.grading import zipped
from tests.browser.test_authoring import ROOT, saved
from tools.driver import Board

CLIPBOARD = ["clipboard-read", "clipboard-write"]
SIZE = "```{number} How many points are ther?\n:answer: n\n```\n"
TREND = "```{question} C falls to 0.01. The zeros?\n:reveal: C=0.01\n:watch: zeros\n- rises: Up\n- falls: Down\n```\n"
NEW = "```{number} What is C?\n:answer: C\n```\n"
SET = f"---\ntitle: Week 1\nhomework: true\n---\n## Zeros\n```{{lab}} n=30\n```\n{SIZE}{TREND}"
MENDED = SET.replace("Week 1", "Week one").replace(SIZE, NEW + SIZE.replace("ther?", "there?"))
NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); }"


def link_to(author, text):
    author.root.get_by_label("Markdown").fill(text)
    expect(author.root.get_by_text("No mistakes.")).to_be_visible()
    author.button("Copy the lesson's link").click()  # with no wait for the checks, which "Copied" does not outlast
    expect(author.root.get_by_text("Copied")).to_be_visible()
    return author.page.evaluate("navigator.clipboard.readText()")


def new_tab(board, link, close=True):
    other = Board(board.page.context.new_page())
    if close:
        board.page.close()
    other.page.goto(link)
    return other.rest()


def begin(board, name):
    board.root.get_by_label("Your name or student number").fill(name)
    return board.press("Start")


def boxes(board):
    return board.root.get_by_label("Your answer")


def type_answer(board, place, text):
    """With no Enter and no Save."""
    boxes(board).nth(place).fill(text)
    expect(board.root.locator("form").nth(place)).to_contain_text("Saved")


def handed_in(board, folder):
    board.root.get_by_role("link", name="Hand in").click()
    return saved(board.rest(), "Save the hand-in file", folder).read_bytes()


def asks_before_closing(board):
    return board.page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


@pytest.mark.hosts("server", "site")
def test_a_closed_tab_a_mended_lesson_and_two_namesakes_end_in_the_right_marks(visit, home, tmp_path):
    author = visit("write", permissions=CLIPBOARD)
    first_link = link_to(author, SET)
    kim = begin(visit(first_link), "Kim Park").press("Down")
    type_answer(kim, 0, "30")
    namesake = begin(visit(first_link), "Kim Park").press("Up")
    type_answer(namesake, 0, "30")
    files = {"Kim Park_4277_assignsubmission_file_/hand-in-Kim-Park.json": handed_in(namesake, tmp_path)}

    author = new_tab(author, f"{home}/write")
    expect(author.root.get_by_label("Markdown")).to_have_value(SET)
    kim = new_tab(kim, link_to(author, MENDED))
    assert "Kim" not in kim.root.inner_text()
    expect(boxes(begin(kim, "Bo")).nth(1)).to_have_value("")
    begin(kim.press("Not “Bo”?"), "kim park")
    expect(boxes(kim).nth(0)).to_have_value("")
    expect(boxes(kim).nth(1)).to_have_value("30")
    expect(kim.button("Down")).to_have_attribute("aria-pressed", "true")
    type_answer(kim, 0, "10")
    files["Kim Park_4101_assignsubmission_file_/hand-in-Kim-Park.json"] = handed_in(kim, tmp_path)

    (tmp_path / "download.zip").write_bytes(zipped(files))
    lesson = saved(author, "Save file", tmp_path)
    subprocess.run([sys.executable, ROOT / "launch.py", "grade", lesson, "download.zip"], cwd=tmp_path, check=True)
    rows = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["site id"]: (row["mark"], row["out of"]) for row in rows} == {"4101": ("3", "3"), "4277": ("1", "2")}


@pytest.mark.hosts("server")
def test_a_second_tab_follows_and_a_box_never_calls_other_text_saved(visit):
    link = link_to(visit("write", permissions=CLIPBOARD), SET)
    one = begin(visit(link), "Ada")
    two = begin(new_tab(one, link, close=False), "Ada")
    type_answer(two, 0, "30")
    expect(boxes(one)).to_have_value("30")
    assert not asks_before_closing(one.rest())
    boxes(one).fill("thirty")
    boxes(one).press("Enter")
    expect(one.rest().root.locator("form")).to_contain_text("Your answer is still “30”")
    assert "Saved" not in one.root.locator("form").inner_text() and asks_before_closing(one)


@pytest.mark.hosts("server")
def test_a_browser_that_stores_nothing_says_so_and_asks_before_closing(visit):
    link = link_to(visit("write", permissions=CLIPBOARD), SET)
    board = begin(visit(link, prepare=lambda context: context.add_init_script(NO_STORAGE)), "Ada").press("Up")
    assert "storage is full or blocked" in board.notices and asks_before_closing(board)


@pytest.mark.hosts("server")
def test_the_tab_asks_before_it_loses_an_upload(visit):
    board = visit()
    assert not asks_before_closing(board)
    assert asks_before_closing(board.upload(b"a,b,y\n0,0,1\n1,1,1\n2,0,0\n3,1,0\n").use_data())
