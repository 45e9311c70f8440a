"""A class on one server: each student changes something every two seconds, over a real websocket on loopback.

Run with `python -m bench.classroom [class] [heavy] [limit] [nginx] [slow] [soak]`. The default is all but the soak.
"""

import asyncio
import http.client
import random
import re
import sys
import time
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, cast
from urllib.parse import parse_qsl

import numpy as np

from representer.core.explain import narration
from representer.ui.explore.experiment import Experiment
from representer.ui.explore.keys import FIELDS, ExperimentState, defaults, losses_for, reconcile
from representer.ui.host import Host
from representer.ui.state import links
from tools.proxy import behind_nginx, find_nginx
from tools.server import Server, serve
from tools.student import Student

PERIOD, SECONDS, SOAK_SECONDS, CHECKED = 2.0, 20, 600, 150
SLOW = "data=spirals&n=2000&noise=0.5&loss=exponential&sigma=0.2&bias=quadratic"
Answer = tuple[float, str, str]  # seconds, the link that the student expects, and the sentence that they got
Load = Callable[[int], Coroutine[Any, Any, None]]  # other work for the server on this port, until it is cancelled


def a_change(chance: random.Random) -> tuple[str, str]:
    """Seldom a state that any cache has seen."""
    key = chance.choice(["C", "C", "sigma", "loss", "noise"])
    if key == "loss":
        return key, chance.choice(losses_for("classification"))
    values = {"C": 10 ** chance.uniform(-1, 3), "sigma": chance.uniform(0.2, 1.5), "noise": chance.uniform(0.1, 0.4)}
    return key, f"{values[key]:.3g}"


async def study(port: int, seed: int, seconds: float, stay: float) -> list[Answer]:
    """After `stay` seconds a student leaves, and comes back as a new visit."""
    chance, answers, end = random.Random(seed), [], time.monotonic() + seconds
    await asyncio.sleep(chance.uniform(0, PERIOD))
    while time.monotonic() < end:
        expected = f"seed={seed}"
        student = await Student(expected).join(port)
        due = time.monotonic() + chance.uniform(0, PERIOD)
        leave = min(end, due + stay)
        while due < leave:
            await asyncio.sleep(due - time.monotonic())
            key, text = a_change(chance)
            expected += f"&{key}={text}"
            await student.set(key, text)
            # Timed from when the change was due, so that a server that falls behind cannot hide it.
            answers.append((time.monotonic() - due, expected, student.summary))
            due += PERIOD
        await student.socket.close()
        await asyncio.sleep(max(0.0, leave - time.monotonic()))
    return answers


async def hog(page: str, port: int, query: str = "n=2000") -> None:
    """2,000 points with no pause: one refit after another, or a sweep."""
    student = await Student(query, page).join(port)
    for seed in range(1, 2000):
        await student.rest()
        await student.set("seed", str(seed))


async def beside_slow_fits(port: int) -> None:
    """A refit of 500 points, which needs a worker too, as more and more visitors make one slow fit after another."""
    student, others = await (await Student("n=500").join(port)).rest(), []
    for count in range(3):
        times = []
        for k in range(10):
            await asyncio.sleep(PERIOD / 2)
            start = time.monotonic()
            await student.set("C", f"{count + 1}.{k}")
            await student.rest()
            times.append(time.monotonic() - start)
        print(f"500 points, beside {count} with slow fits: median {np.median(times):.2f} s, most {max(times):.2f} s")
        others.append(asyncio.create_task(hog("", port, f"{SLOW}&C={1_000_000 - count}")))
    for other in others:
        other.cancel()


def fetch_files(port: int) -> None:
    """As a browser does that has never seen the app."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def get(path: str, encoding: str = "gzip") -> bytes:
        connection.request("GET", path, headers={"Accept-Encoding": encoding})
        return connection.getresponse().read()

    linked = re.findall(r'(?:href|src)="\.(/assets/[^"]+)"', get("/", "identity").decode())
    board = linked[0].partition("/board/")[0]
    for path in (*linked, f"{board}/board/vendor/plotly.min.js"):
        get(path)
    connection.close()


async def arrive(port: int) -> None:
    """Three new browsers a second."""
    for _ in range(3 * 2 * SECONDS):
        await asyncio.gather(asyncio.to_thread(fetch_files, port), asyncio.sleep(1 / 3))


def is_own(answer: Answer) -> bool:
    given, _ = links.decode(FIELDS, dict(parse_qsl(answer[1])))
    state, _ = reconcile(cast(ExperimentState, defaults(*FIELDS) | given))
    solution = Experiment.of(state).fit(Host()).solution
    return solution is not None and answer[2].startswith(narration.summary(solution))


async def lesson(server: Server, label: str, size: int, load: Load | None = None, seconds: float = SECONDS) -> None:
    await (await Student("").join(server.port)).socket.close()  # the first visit pays for the imports
    other = asyncio.create_task(load(server.port)) if load else None
    students = asyncio.gather(*(study(server.port, seed, seconds, stay=90) for seed in range(size)))
    answers = [answer for part in await asyncio.wait_for(students, seconds + 120) for answer in part]
    if other and not other.cancel():
        other.result()
    checked = random.Random(0).sample(answers, min(CHECKED, len(answers)))
    median, high = 1000 * np.percentile([answer[0] for answer in answers], [50, 95])
    own = f"{sum(map(is_own, checked))} of {len(checked)} checked are their own fit"
    print(
        f"{label}: {size} students, {len(answers)} changes, median {median:.0f} ms, p95 {high:.0f} ms, no error; {own}",
        flush=True,
    )


async def soak(server: Server) -> None:
    run, sizes = asyncio.create_task(lesson(server, "soak", 30, seconds=SOAK_SECONDS)), []
    while not (await asyncio.wait([run], timeout=60))[0]:
        sizes.append(int(Path(f"/proc/{server.pid}/statm").read_text().split()[1]) // 256)
    run.result()
    print("resident MB, each minute:", *sizes)


def main() -> None:
    parts = sys.argv[1:] or ["class", "heavy", "limit", "nginx", "slow"]
    runs: list[tuple[str, str, int, Load | None]] = [
        ("class", "alone", 1, None),
        ("class", "a class", 30, None),
        ("class", "as 60 more load the app's files", 30, arrive),
        ("heavy", "beside refits of 2,000 points", 30, partial(hog, "")),
        ("heavy", "beside a sweep of 2,000 points", 30, partial(hog, "path")),
        *(("limit", "a larger class", size, None) for size in (60, 80, 100)),
    ]
    for part, label, size, load in runs:
        if part in parts:
            with serve() as server:
                asyncio.run(lesson(server, label, size, load))
    if "nginx" in parts and find_nginx():
        with behind_nginx() as (server, _):
            asyncio.run(lesson(server, "warming both processes", 10, seconds=6))
            asyncio.run(lesson(server, "two processes behind nginx", 100))
    if "slow" in parts:
        with serve() as server:
            asyncio.run(beside_slow_fits(server.port))
    if "soak" in parts:
        with serve() as server:
            asyncio.run(soak(server))


if __name__ == "__main__":
    main()
