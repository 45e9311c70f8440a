"""How visitors share the processor: small work takes turns, and large work goes to another process.

Streamlit gives each visitor a thread. A fit is thousands of short numpy calls, and threads that pass the GIL around
between those take over twice as long as they do one after another.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from loky import cpu_count, get_reusable_executor
from threadpoolctl import threadpool_limits

Result = TypeVar("Result")
COSTLY = 0.06  # seconds of a turn; a frame of the opening experiment takes under half of that
RECENT = 3.0  # seconds for which a visitor counts as active

_lock = threading.Lock()
_thread = threading.local()
_last_visitor, _shared_until = "", 0.0


@contextmanager
def turn(visitor: str) -> Iterator[None]:
    global _last_visitor, _shared_until
    with _lock:
        if _last_visitor not in ("", visitor):
            _shared_until = time.monotonic() + RECENT
        _last_visitor, _thread.has_turn = visitor, True
        start = time.thread_time()
        try:
            yield
        finally:
            _thread.has_turn = False
    # The frame is on its way by now. Only this visitor's next one waits, so that large frames get a small share.
    spent = time.thread_time() - start
    if spent > COSTLY and time.monotonic() < _shared_until:
        time.sleep(min(8 * spent, 1.5))


def slice_seconds() -> float:
    """How long a frame may spend on work that can wait for the next."""
    return 0.01 if time.monotonic() < _shared_until else 0.15


def _on_one_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    with threadpool_limits(1, user_api="blas"):
        return function(*arguments)


def elsewhere(function: Callable[..., Result], *arguments: Any) -> Result:
    """The call's result, from a worker process, with the turn given up meanwhile. Outside a turn it is a plain call."""
    if not getattr(_thread, "has_turn", False):
        return function(*arguments)
    workers = get_reusable_executor(min(4, max(1, cpu_count() - 1)), timeout=60)
    future = workers.submit(_on_one_thread, function, *arguments)
    _lock.release()
    try:
        return future.result()
    finally:
        _lock.acquire()
