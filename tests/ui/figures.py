"""A wide sample of what the app draws: the Explore pages in many states, and every step of every lesson."""

from functools import cache
from itertools import product

from representer.pages import COURSE, ROUTES
from tests.ui.conftest import Visitor

CLASSIFYING = product(
    ["moons", "blobs", "overlap", "lopsided", "penguins"],
    ["loss=hinge", "loss=logistic", "loss=squared-hinge&kernel=linear", "kernel=linear", "kernel=polynomial"],
    ["C=0.01", "C=10"],
)
REGRESSING = product(["wave", "step"], ["loss=epsilon-insensitive", "loss=huber", "loss=pinball"], ["C=1"])
LINKS = [
    *(("lab", "data=" + "&".join(parts)) for parts in (*CLASSIFYING, *REGRESSING)),
    ("lab", "data=spirals&n=400&sigma=0.2"),
    ("lab", "data=xor&kernel=linear&loss=hard-margin"),
    ("lab", "data=overlap&kernel=linear&numbers=points"),
    ("lab", "data=blobs&kernel=linear&loss=hard-margin&numbers=function"),
    *product(["studio", "compare", "path"], ["n=30", "n=30&data=wave"]),
    ("compare", "n=30&overlay=1"),
]
#: The pages that are neither Explore pages nor lessons, some of which have figures.
OTHERS = [(name, "") for name in ROUTES if name not in COURSE.entries and name not in dict(LINKS)]


def _steps():
    for path in COURSE.entries:
        for step in COURSE.open(path).lesson.steps:
            yield path, "&".join([f"step={step.name}", *(f"{question.key}=skipped" for question in step.questions)])


@cache
def every_panel():
    """Each panel as the board gets it, by where it is from."""
    views = {f"{page}?{query}": Visitor(page, query).view for page, query in [*LINKS, *OTHERS, *_steps()]}
    return {
        f"{link} {cell['name']}": cell for link, view in views.items() for cell in view["cells"] if "figure" in cell
    }
