import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tools.driver import Board
from tools.proxy import behind_nginx, find_nginx
from tools.student import Student


def test_students_at_once_each_get_their_own_fit(server):
    async def one(n):
        student = await Student(f"n={n}").join(server.port)
        await student.set("loss", "logistic" if n % 2 else "hinge")
        await student.socket.close()
        return f"of {n} " in student.summary and ("logistic" in student.summary) == n % 2 and f"n={n}&" in student.query

    async def together():
        return await asyncio.wait_for(asyncio.gather(*map(one, range(20, 30))), 60)

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        assert all(thread.submit(asyncio.run, together()).result())


def test_the_board_and_uploads_work_behind_nginx(browser):
    if not find_nginx():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("NO NGINX: deploy/nginx.conf WAS NOT TESTED.")
    table = "\n".join(["a,b", *(f"{i},{i * i % 13}.5" for i in range(40))]).encode()
    with behind_nginx() as (server, log):
        for _ in range(3):
            board = Board.open(browser, f"{server.url}/?n=1000", plotly=False, reduced_motion="reduce")
            board.press("Add").click("surface", (1, 1)).page.reload()  # a link of nearly full length
            assert "of 1001" in board.rest().summary
            board.upload(table).use_data()
            expect(board.root.get_by_test_id("summary")).to_contain_text("of 30")
            assert not board.errors and not board.page.locator("iframe").count()  # on the socket, not on reruns
            board.close()
        routes = {
            tuple(line.split()[:2]) for line in log.read_text().splitlines() if "/assets/" in line or "/socket" in line
        }
    assert len(routes) == len({browser for browser, _ in routes}) == 3
