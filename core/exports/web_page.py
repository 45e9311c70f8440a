"""A fit as one web page that contacts no other host. Writing it needs no plotly package."""

import html
import json

from ..data.datasets import Plane, Points
from ..explain import narration
from ..figures.notebook import four_panels
from ..solver.solution import Solution

#: The browser puts plotly.js in place of this tag before it saves the page.
PLOTLY_TAG = '<script src="plotly.min.js"></script>'

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="connect-src 'none'; form-action 'none'">
<title>{title}</title>
<link rel="icon" href="data:,">
</head>
<body>
<div id="panels" style="width: fit-content; margin: 1em auto"></div>
<noscript>This page draws its figure with JavaScript, which is turned off.</noscript>
{plotly}
<script id="figure" type="application/json">{figure}</script>
<script>Plotly.newPlot("panels", JSON.parse(document.getElementById("figure").textContent));</script>
</body>
</html>
"""


def web_page(solution: Solution, points: Points, plane: Plane) -> str:
    names = [narration.point_name(points, plane, i) for i in range(len(points))]
    figure = four_panels(solution, plane, names)
    figure["config"] = {"displaylogo": False, "showSendToCloud": False}
    # With no "<" left in it, no name can end the script or start a tag.
    as_json = json.dumps(figure, ensure_ascii=False).replace("<", "\\u003c")
    title = html.escape(f"Representer: {narration.model(solution.problem)}")
    return PAGE.format(title=title, plotly=PLOTLY_TAG, figure=as_json)
