import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect

from representer import core

ROWS = [(40 + i * 1.5, 10 + (i * 7 % 11) / 4, "<b>groß</b>" if i % 3 else "**klein**") for i in range(24)]
TEXT = (
    "Länge <i>;Tiefe;Art\r\n"
    + "".join(f"{x};{y};{kind}\r\n".replace(".", ",") for x, y, kind in ROWS)
    + "1,5;;**klein**\r\n"
)


def offer(board, content):
    return board.upload(content, "data.txt").page.get_by_role("dialog")


def download(board, button, path):
    with board.page.expect_download() as started:
        board.button(button).click()
    started.value.save_as(path)
    return path


def test_upload_fit_save_and_open_again(visit, tmp_path):
    board = visit("?C=3")
    dialog = offer(board, TEXT.encode("cp1252"))
    expect(dialog).to_contain_text("1 row left out")
    dialog.get_by_role("slider").press("Home")
    expect(dialog).to_contain_text("24 points to fit, and 0 held out")
    dialog.get_by_role("button", name="Use this data").click()
    expect(board.root.get_by_test_id("summary")).to_contain_text("of 24")
    expect(dialog).to_have_count(0)

    xy, y = np.array([row[:2] for row in ROWS]), [1 if i % 3 else -1 for i in range(24)]
    assert_allclose(board.settle().marks("surface"), xy, atol=1e-3)
    assert_allclose(board.marks("bounds")[:, 0], core.fit((xy - xy.mean(0)) / xy.std(0), y, C=3).alpha, atol=1e-4)
    for name in ("Länge <i>", "<b>groß</b> (+1)", "**klein** (−1)"):
        expect(board.panel("surface")).to_contain_text(name)
    board.page.mouse.move(*board.pixel("surface", xy[3]))
    assert board.caption.startswith("Row 5, class **klein** (−1)")

    file = download(board, "Experiment file, to open here again", tmp_path / "saved.json")
    other = visit(board.page.url)
    assert "needs that file" in other.notices
    offer(other, file.read_bytes()).get_by_role("button", name="Open this experiment").click()
    expect(other.root.get_by_test_id("summary")).to_have_text(board.summary)
    assert (other.rest().marks("subgradient") == board.marks("subgradient")).all() and not other.notices


def test_a_bad_upload_leaves_the_experiment_and_pasted_cells_work(visit):
    board = visit("studio?n=30")
    dialog = offer(board, b"a,b,c\n1,2,3\n4,5\n6,7,8\n")
    expect(dialog.get_by_role("alert")).to_contain_text("3")
    board.page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    assert "of 30" in board.press("Square").summary
    board.button("Your own data").click()
    dialog.get_by_text("Paste cells").click()
    dialog.get_by_role("textbox").fill("t\tv\n" + "\n".join(f"{i}\t{i * i % 17}.5" for i in range(20)))
    dialog.get_by_role("button", name="Read these cells").click()
    dialog.get_by_role("button", name="Use this data").click()
    expect(board.root.get_by_test_id("summary")).to_contain_text("of 20")
    assert board.query["loss"] == "epsilon-insensitive" and not board.notices


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pictures_are_made_in_the_browser(visit, tmp_path, theme):
    board = visit(color_scheme=theme, plotly=True)
    words = " ".join(ElementTree.parse(download(board, "Save as SVG", tmp_path / "all.svg")).getroot().itertext())
    assert all(text in words for text in ("Decision surface", "α bounds", "box [0, C]", "margin u = y g(x)"))
    board.root.get_by_label("Picture of").select_option("surface")
    pixels = np.asarray(Image.open(download(board, "Save as PNG", tmp_path / "one.png")).convert("RGB"), int)
    assert pixels.shape[1] == 2400 and (pixels[0, 0].mean() > 128) == (theme == "light")
    assert (np.abs(pixels - (0x2F, 0x80, 0xED)).sum(axis=2) < 10).sum() > 5000


def test_the_saved_page_works_offline(visit, browser, tmp_path):
    file = download(visit("?data=penguins", plotly=True), "Web page that works offline", tmp_path / "fit.html")
    context = browser.new_context(offline=True)
    page = context.new_page()
    page.goto(file.as_uri())
    expect(page.locator(".js-plotly-plot")).to_contain_text("Bill length (mm)")
    assert page.locator(".scatterlayer .point").count() >= 4 * 146
    context.close()


def test_a_second_file_is_the_test_set_of_classes_on_a_line(visit):
    board = visit("?kernel=linear")
    dialog = offer(board, b"hours,passed\n1,0\n2,0\n4,1\n5,1\n")
    dialog.get_by_role("combobox", name="Test on").select_option(label="A second file")
    with board.page.expect_file_chooser() as asked:
        dialog.get_by_role("button", name="Choose the test file").click()
    asked.value.set_files({"name": "later.csv", "mimeType": "text/csv", "buffer": b"0.5,0\n2.5,1\n3.5,1\n6,1\n"})
    expect(dialog).to_contain_text("4 points to fit, and 4 to test on")
    test_error = board.use_data().reload().root.locator(".fact", has_text="test error")
    expect(board.root).to_contain_text("from “later.csv”")
    expect(test_error).to_contain_text("25%")
    assert_allclose(board.drag_in("surface", (4, 0), (2.6, 2)).marks("surface")[2], (2.6, 0), atol=0.03)
    expect(test_error).to_contain_text("0%")
