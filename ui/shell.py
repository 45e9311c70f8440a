"""The Streamlit side of every page: navigation, the address bar, and the run that answers the board."""

from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from . import board, course, frame, turns, upload
from .experiment_file import Opened
from .lesson import Lesson
from .page import EXPERIMENT, Page
from .visit import Visit

ROOT = Path(__file__).resolve().parent.parent
HOME = "lab"
#: Each page's file name, which is also its URL path, and its title.
PAGES = {
    "Explore": {"lab": "Lab", "studio": "Draw a loss", "compare": "Compare losses", "path": "Path along C"},
    "Learn": {name: course.numbered(name) for name in course.LESSONS} | {"reference": "Reference"},
}

# Small problems are slower on several BLAS threads, and visitors would fight over them.
threadpool_limits(1, user_api="blas")


def _page(name: str) -> st.Page:
    title = next(section[name] for section in PAGES.values() if name in section)
    # The home page is served at the root whatever its path; giving it another leaves /lab free to lead there.
    path = "home" if name == HOME else name
    return st.Page(ROOT / "pages" / f"{name}.py", title=title, url_path=path, default=name == HOME)


def _go_home() -> None:
    st.switch_page(_page(HOME), query_params=st.query_params.to_dict())


def _navigation() -> st.Page:
    pages = {section: [_page(name) for name in names] for section, names in PAGES.items()}
    pages["Explore"].append(st.Page(_go_home, title="Lab", url_path=HOME, visibility="hidden"))
    return st.navigation(pages, position="top")


def navigate() -> None:
    st.set_page_config(page_icon=str(ROOT / "ui" / "icon.svg"), layout="wide")
    st.logo(str(ROOT / "ui" / "logo.svg"), size="large")
    st.html(ROOT / "ui" / "shell.css")
    page = _navigation()
    st.set_page_config(page_title=f"{page.title} · Representer")
    st.session_state["navigated"] = True
    page.run()


def show(page: Page) -> None:
    if not st.session_state.get("navigated"):
        # On a cold server, a link straight to a page skips app.py until st.navigation has been called once.
        _navigation()
        st.rerun()
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    visit.arrive(page, st.query_params.to_dict())
    _answer()
    if st.session_state.get(upload.OPEN) and page.store == EXPERIMENT:
        upload.dialog(page.name, visit.address(), visit.store.state, _open)


def _open(opened: Opened) -> None:
    st.session_state["visit"].carried = opened.private
    st.switch_page(_page(opened.page), query_params=opened.query)


def teach(lesson: Lesson) -> None:
    show(lesson.page(st.query_params.to_dict()))
    st.expander("The formal statement and its proof").markdown(lesson.formal)


@st.fragment
def _answer() -> None:
    visit: Visit = st.session_state["visit"]
    with turns.turn(visit.token):
        for event in visit.new_events(board.request()):
            if event["name"] == "open":
                st.switch_page(_page(event["value"]["page"]), query_params=event["value"]["query"])
            if event["name"] == "upload":
                st.session_state[upload.OPEN] = True
                st.rerun()  # a dialog drawn inside this fragment would close with its next frame
            visit.handle(event["name"], event.get("value"), event["live"])
        query = visit.address()
        if query != st.query_params.to_dict():
            st.query_params.from_dict(query)
        board.mount(frame.build(visit, query), path="" if visit.page.name == HOME else visit.page.name)
