"""Long work, done a slice a frame, so that it shows progress and gives way."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from .host import Host, Wait, WorkLost

Step = TypeVar("Step")
#: Seconds by which a slice may overrun before its frame goes out without it.
OVERRUN = 0.2
FAILED = "Something went wrong in the app, so the work has stopped."

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job(Generic[Step]):
    key: object
    steps: Iterator[Step]
    total: int
    #: What a step is called in the progress bar, in the plural. With none, there is no bar.
    unit: str
    #: What the steps have yielded. Whoever needs each only once may take them out.
    results: list[Step] = field(default_factory=list)
    done: int = 0
    #: How many frames have asked for it.
    frames: int = 0
    paused: bool = False
    failure: str = ""

    @property
    def finished(self) -> bool:
        return self.done == self.total

    @property
    def running(self) -> bool:
        return not (self.finished or self.paused or self.failure)

    def advance(self, seconds: float) -> None:
        """One step at least, so that even a busy host gets there."""
        deadline = time.monotonic() + seconds
        while self.running:
            try:
                self.results.append(next(self.steps))
            except Exception as error:
                log.exception("A job failed")
                self.failure = str(error) if isinstance(error, WorkLost) else FAILED
                return
            self.done += 1
            if time.monotonic() > deadline:
                return


class Jobs:
    """A page asks for its jobs each time that it draws. One that is asked for with a new key starts again."""

    def __init__(self, host: Host) -> None:
        self._host = host
        #: The slice under way. There is one at most, so that changes in quick succession do not pile up work.
        self._slice: Wait | None = None
        self._jobs: dict[str, Job[Any]] = {}
        self._asked: set[str] = set()
        self._seconds, self._stopped = math.inf, False

    def __iter__(self) -> Iterator[Job[Any]]:
        return iter(self._jobs.values())

    def begin_frame(self, seconds: float, stopped: bool = False) -> None:
        """If `stopped`, a job that this frame starts waits for Resume."""
        self._asked, self._seconds, self._stopped = set(), seconds, stopped

    def get(self, name: str, key: object, start: Callable[[], Iterator[Step]], total: int, unit: str = "") -> Job[Step]:
        if name not in self._jobs or self._jobs[name].key != key:
            self._jobs[name] = Job(key, start(), total, unit, paused=self._stopped)
        self._asked.add(name)
        self._jobs[name].frames += 1
        return self._jobs[name]

    def run(self, name: str, key: object, start: Callable[[], Iterator[Step]], total: int, unit: str = "") -> Job[Step]:
        """The job, taken a slice further."""
        job = self.get(name, key, start, total, unit)
        self.advance(job, self._seconds)
        return job

    def advance(self, job: Job[Any], seconds: float) -> None:
        if self._slice and job.running:
            self._wait(self._slice, OVERRUN)
        if not self._slice and job.running:
            self._wait(self._host.start(partial(job.advance, seconds)), seconds + OVERRUN)

    def _wait(self, wait: Wait, seconds: float) -> None:
        self._slice = None if wait(seconds) else wait

    def cancel(self) -> None:
        self._jobs = {}

    def end_frame(self) -> None:
        """Cancel what this frame did not ask for."""
        self._jobs = {name: job for name, job in self._jobs.items() if name in self._asked}

    def pause(self) -> None:
        for job in self:
            job.paused = True

    def resume(self) -> None:
        """A job that failed starts again."""
        self._jobs = {name: job for name, job in self._jobs.items() if not job.failure}
        for job in self:
            job.paused = False
