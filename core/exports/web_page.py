"""A fit as one web page that contacts no other host. Writing it needs no plotly package."""

import html
import json
from collections.abc import Iterable, Sequence

from ..data.datasets import Plane, Points
from ..evaluation.scores import Confusion, scores_by_set
from ..explain import narration, quantities
from ..explain.equation import equation
from ..explain.text import percent
from ..figures.notebook import four_panels
from ..solver.solution import Solution
from .extras import NO_EXTRAS, Extras, error_numbers, model_notes

#: The browser puts plotly.js in place of this tag before it saves the page.
PLOTLY_TAG = '<script src="plotly.min.js"></script>'

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="connect-src 'none'; form-action 'none'">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
main {{ max-width: 1100px; margin: auto; font-family: sans-serif; line-height: 1.4 }}
table {{ margin-block: 1em }}
th, td {{ padding: 0 0.7em; text-align: right }}
</style>
</head>
<body>
<div id="panels" style="width: fit-content; margin: 1em auto"></div>
<noscript>This page draws its figure with JavaScript, which is turned off.</noscript>
<main>
{numbers}
</main>
{plotly}
<script id="figure" type="application/json">{figure}</script>
<script>Plotly.newPlot("panels", JSON.parse(document.getElementById("figure").textContent));</script>
</body>
</html>
"""


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    return "\n".join(["<table>", row("th", head), *(row("td", cells) for cells in rows), "</table>"])


def _confusion(name: str, found: Confusion, plane: Plane) -> str:
    head = [name.capitalize(), *(f"predicted {each}" for each in plane.classes)]
    counts = (found.true_positives, found.false_negatives), (found.false_positives, found.true_negatives)
    return _table(head, [[f"class {each}", *map(str, row)] for each, row in zip(plane.classes, counts, strict=True)])


def _errors(solution: Solution, points: Points, plane: Plane, extras: Extras) -> list[str]:
    if extras.test is None:
        return []
    found = error_numbers(solution, plane, extras)
    shown = [percent(number.value) if number.label.endswith("error") else number.text for number in found]
    parts = ["<h2>The errors</h2>", _table([number.label for number in found], [shown])]
    if solution.problem.classify:
        sets = scores_by_set(solution, plane, extras.test)
        parts += [_confusion(name, each.confusion(extras.threshold), plane) for name, each in sets.items()]
    if extras.left_out and len(extras.left_out.wrong):
        names = quantities.point_names(points)
        parts.append(
            f"<p>The points that are wrong when left out: {', '.join(names[i] for i in extras.left_out.wrong)}.</p>"
        )
    return parts


def _numbers(solution: Solution, points: Points, plane: Plane, extras: Extras) -> str:
    found = quantities.of_fit(solution, plane)
    parts = [
        "<h2>The fitted function</h2>",
        f"<p>{html.escape(equation(solution, plane))}</p>",
        f"<p>{html.escape(quantities.units(solution, plane))}</p>",
        *(f"<p>{html.escape(note)}</p>" for note in model_notes(solution, extras)),
        _table([number.label for number in found], [[number.text for number in found]]),
        *_errors(solution, points, plane, extras),
        "<h2>The points</h2>",
        _table(*quantities.point_table(solution, points, plane, range(len(points)))),
    ]
    return "\n".join(parts)


def web_page(solution: Solution, points: Points, plane: Plane, extras: Extras = NO_EXTRAS) -> str:
    names = [narration.point_name(points, plane, i) for i in range(len(points))]
    figure = four_panels(solution, plane, names)
    figure["config"] = {"displaylogo": False, "showSendToCloud": False}
    # With no "<" left in it, no name can end the script or start a tag.
    as_json = json.dumps(figure, ensure_ascii=False).replace("<", "\\u003c")
    title = html.escape(f"Representer: {narration.model(solution.problem)}")
    return PAGE.format(
        title=title, plotly=PLOTLY_TAG, figure=as_json, numbers=_numbers(solution, points, plane, extras)
    )
