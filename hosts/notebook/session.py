"""The visit of one widget or Streamlit component. Python reads and sets it, and any number of boards show it."""

import warnings
from typing import Any
from urllib.parse import urlsplit

import orjson

from ...core import InputError
from ...core.data.datasets import Line
from ...core.inputs import Labels, frozen
from ...core.model.losses import Task
from ...ui.explore import EXPLORE_PAGES, keys
from ...ui.explore.experiment import Experiment, cold_fit
from ...ui.host import Host
from ...ui.page import Navigation
from ...ui.state import links
from ...ui.state.fields import quoted
from ...ui.visit import Visit
from . import data, settings
from .files import bundle
from .routes import Routes

#: Where `make run` serves the app.
LOCAL_APP = "http://localhost:8501/"


class Session:
    def __init__(self, root: str = LOCAL_APP) -> None:
        self._routes = Routes()
        self._visit = Visit(self._routes, Host())
        self._last_board = ""
        #: The address of the app that links lead to. Empty if there is none.
        self.root = root
        self.in_gesture = False
        #: As an Explore page last showed it. A lesson has none of its own.
        self._experiment: Experiment | None = None
        self._fit: dict[str, Any] = dict.fromkeys(("X", "y", "solution", *settings.READERS))

    def answer(self, message: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
        """A reply and its buffers. Every board hears every reply, so it names the one that asked."""
        board = message["board"]
        if message["type"] == "files":
            version, contents, styles = bundle()
            reply = {"type": "files", "board": board, "version": version, "names": list(contents), "styles": styles}
            return reply, [] if version in message["known"] else list(contents.values())
        if board != self._last_board:
            self._last_board = board
            self._visit.change_board()
        frame = self._visit.receive(message["request"])
        frame["stores"], frame["files"] = {}, {}  # Python keeps the state, so the browser need not
        self.in_gesture = frame["live"]
        content = orjson.dumps(frame, option=orjson.OPT_SERIALIZE_NUMPY)
        return {"type": "frame", "board": board, "root": self.root}, [content]

    def values(self) -> dict[str, Any]:
        """What is shown, leaving out any gesture that is under way."""
        page, context = self._visit.at_rest()
        if page.name in EXPLORE_PAGES and (experiment := Experiment.of(context.state)) != self._experiment:
            X, y = map(frozen, experiment.plane.arrays(experiment.points))
            self._fit = {name: getattr(experiment, name) for name in settings.READERS}
            self._fit |= {"X": X, "y": y, "solution": cold_fit(context, experiment).solution}
            self._experiment = experiment
        query = links.written(links.encode(page.fields, context.state))
        link = f"{self.root}{'' if page.name == 'lab' else page.name}?{query}"
        return self._fit | {"page": page.name, "link": link}

    def update(self, changes: dict[str, Any], columns: Labels | None) -> None:
        """A link goes first, and the other changes are laid over it. `columns` names the inputs if X does not."""
        others = {name: value for name, value in changes.items() if name != "link"}
        if "link" in changes:
            for notice in self._follow(changes["link"]):
                warnings.warn(notice, stacklevel=3)
        if others or "link" not in changes:
            self._change(others, columns)

    def _follow(self, link: object) -> list[str]:
        """Open a whole address, or only its page and query. Gives a notice if any key could not be used."""
        if not isinstance(link, str):
            raise InputError(f"link must be text, such as 'studio?data=xor', not {type(link).__name__}.")
        link = link.strip()
        try:
            parts = urlsplit(f"?{link}" if "=" in link and "?" not in link else link)
        except ValueError as error:
            raise InputError(f"{quoted(link)} is not a link: {error}.") from None
        path = parts.path.removesuffix("index.html").rstrip("/")
        folder, _, page = path.rpartition("/")
        is_whole = parts.scheme in ("http", "https")
        query, faults = links.parse(parts.query)
        if is_whole and not self._is_for(page, query):  # the app's home can be in a folder
            folder, page = path, ""
        notices = self._visit.open(Navigation(self._checked(page or "lab"), query), faults)
        if is_whole:
            self.root = f"{parts.scheme}://{parts.netloc}{folder}/"
        return notices

    def _is_for(self, page: str, query: dict[str, str]) -> bool:
        """A folder can have a page's name, as "course" has. A query with none of that page's keys tells them apart."""
        if page not in self._routes:
            return False
        given = query.keys() - {"v"}
        return not given or not given.isdisjoint(self._routes[page].load(query).fields)

    def _change(self, changes: dict[str, Any], columns: Labels | None) -> None:
        """Make all of the changes as one step of undo, or else none."""
        self.values()  # the changes are checked against the data that is shown now
        chosen = {name: value for name, value in changes.items() if name in settings.READERS}
        values = settings.keys_of(chosen)
        task = chosen["loss"].task if "loss" in chosen else None
        points = self._points(changes, task, columns)
        page, context = self._visit.at_rest()
        if self._task_after(points, task) == "regression" and values.get("weight", 1) != 1:
            raise InputError("weight is that of class +1, and a regression has no classes.")
        name = self._checked(changes.get("page", page.name if page.name in EXPLORE_PAGES else "lab"))
        if name not in EXPLORE_PAGES and (values or points):
            pages = ", ".join(EXPLORE_PAGES)
            raise InputError(f"That page has its own data and settings. Yours can be shown in {pages}.")
        self._routes.make_room(values)
        if name == page.name:
            values |= {key: context.state[key] for key in ("zoom", "hide")}
        if name == page.name and context.state.get("challenge"):
            raise InputError("A challenge has its own data and settings. Set Challenge to None in the widget first.")
        self._visit.open(Navigation(name, carry=True, values=points | values), [])

    def _task_after(self, points: dict[str, Any], task: Task | None) -> Task | None:
        if "upload" in points:
            new: Task = points["upload"].train.task
            return new
        return self._experiment.points.task if self._experiment else task

    def _checked(self, page: object) -> str:
        if not isinstance(page, str) or page not in self._routes:
            raise InputError(f"There is no page {quoted(str(page))}. The pages are {', '.join(self._routes)}.")
        return page

    def _points(self, changes: dict[str, Any], task: Task | None, columns: Labels | None) -> dict[str, Any]:
        """The keys that give the data asked for, with a loss of its task."""
        now = self._experiment
        task_now = now.points.task if now else None
        if not changes.keys() & {"X", "y"}:
            if task and now and task != task_now:
                raise InputError(f"{changes['loss']!r} is a {task} loss, and the data shown is for {task_now}.")
            return {"data": "wave"} if task == "regression" and not now else {}
        X, y = (changes.get(name, self._fit[name]) for name in ("X", "y"))
        if X is None or y is None:
            raise InputError("X and y are both needed.")
        if "y" not in changes:
            task = task or task_now
        # Where only one is new, the other keeps its names.
        kept = now.plane if now and not changes.keys() >= {"X", "y"} else None
        if kept and not columns and now and not now.dataset.standardised:
            columns = (kept.x.title,) if isinstance(kept, Line) else (kept.x.title, kept.y.title)
        dataset = data.dataset(X, y, task, columns, kept)
        points = {"data": keys.UPLOAD, "upload": dataset, "points": None}
        return points if dataset.train.task == task_now else points | {"loss": ""}
