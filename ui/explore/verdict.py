"""Whether a typed kernel is one on the experiment's points, and the lesson in it if it is not."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ...core import InputError
from ...core.data.datasets.undrawn import Undrawn
from ...core.explain import equation, quantities
from ...core.explain.text import count
from ...core.figures import marks
from ...core.figures.geometry import Layer
from ...core.figures.style import WRONG, tint
from ...core.inputs import Array
from ...core.model.formulas.flaws import FEW, Asymmetric, Flaw, Negative, NotFinite, figure
from ...core.model.formulas.values import FUNCTIONS
from ...core.model.kernels import Features, Kernel, Typed
from ..page import Context
from ..protocol.blocks import Block
from ..view import blocks
from . import gram
from .experiment import Experiment, host_for
from .typed_keys import Unreadable

MAX_WRITTEN_OUT = 4  # points whose sum is given term by term
RULE = (
    "With a kernel, every f = Σ cᵢ K(·, xᵢ) has the squared length ‖f‖² = Σ cᵢ cⱼ K(xᵢ, xⱼ), summed over all i and j. "
    "That can never be negative."
)
SYMMETRY = "A kernel is an inner product, φ(x) · φ(s), so swapping the two points cannot change it."
NO_FIT = "No features have such inner products, so there is no fit."
NOTATION = (
    "The inputs of the point x are x1 and x2, and those of s, a kernel's second point, are s1 and s2. With one input, "
    "write x and s. ^ is a power, |x − s| a distance and x·s a dot product. You can use pi, e, and the functions "
    f"{', '.join(FUNCTIONS)}."
)
NO_PROOF = "That is no proof: a kernel must pass on every set of points, and other points may still refute this one."


class Verdict(NamedTuple):
    flaw: Flaw | None = None
    #: Why the text cannot be read, or is not for these data.
    mistake: str = ""
    #: A held-out point at which it has no value, which does not stop the fit.
    at_test_point: NotFinite | None = None

    @property
    def fails(self) -> bool:
        return bool(self.flaw or self.mistake)


def _judged(kernel: Typed, X: Array, held_out: Array) -> Verdict:
    try:
        flaw = kernel.flaw(X)
    except InputError as error:
        return Verdict(mistake=str(error))
    return Verdict(flaw) if flaw else Verdict(at_test_point=kernel.undefined(held_out, X))


def _inputs(experiment: Experiment) -> Array:
    return experiment.plane.arrays(experiment.points)[0]


def of(context: Context[Any], experiment: Experiment) -> Verdict:
    """A kernel that was not typed passes, and so does any that has no points to be tested on."""
    kernel, points, test = experiment.kernel, experiment.points, experiment.dataset.test
    if isinstance(kernel, Unreadable):
        return Verdict(mistake=kernel.reason)
    if not isinstance(kernel, Typed) or not len(points):
        return Verdict()

    def make() -> Verdict:
        X = _inputs(experiment)
        held_out = experiment.plane.arrays(test)[0] if len(test) else X[:0]
        return host_for(context.host, len(X)).run_long(_judged, kernel, X, held_out)

    return context.cache.get(("verdict", type(kernel)), (kernel, points, experiment.dataset), make)


def _bracketed(value: float) -> str:
    return f"({figure(value)})" if value < 0 else figure(value)


def _sum(flaw: Negative) -> str:
    c, K, places = flaw.c, flaw.K, range(len(flaw.c))
    total = f"**{figure(flaw.squared_length)}**"
    if len(c) > MAX_WRITTEN_OUT:
        return f"‖f‖² = {total}"
    terms = [f"{_bracketed(c[i])}² × {_bracketed(K[i, i])}" for i in places]
    terms += [" × ".join(map(_bracketed, (2, c[i], c[j], K[i, j]))) for i, j in combinations(places, 2)]
    unbroken = (term.replace(" ", "\u202f") for term in terms)
    return f"‖f‖² = {' + '.join(unbroken)} = {total}"


def _evidence(flaw: Negative | Asymmetric, names: list[str]) -> Block:
    """A row for each point. K is left out where it has too many columns to check by hand."""
    columns = {"Point": names, "x": flaw.shown_places}
    if isinstance(flaw, Negative):
        columns["c"] = list(map(figure, flaw.c))
    head, cells = list(columns), list(columns.values())
    if len(names) <= FEW:
        head += [f"K(x, point {name})" for name in names]
        cells += [list(map(figure, column)) for column in flaw.K.T]
    return blocks.table(head, zip(*cells, strict=True), label="The points that show it")


def _refutation(flaw: Flaw, experiment: Experiment) -> list[Block]:
    everyone = quantities.point_names(experiment.points)
    names = [everyone[row] for row in flaw.rows]
    if isinstance(flaw, Negative):
        these = "this point, with its c" if len(names) == 1 else f"these {len(names)} points, each with its c"
        table = _evidence(flaw, names)
        return [
            blocks.text("**This is not a kernel: it gives a negative squared length.**", "heading"),
            blocks.text(f"{RULE} But take {these}:"),
            table if len(names) <= FEW else blocks.foldout(f"The {len(names)} points", table),
            blocks.text(_sum(flaw), "sum"),
            blocks.text(NO_FIT),
        ]
    if isinstance(flaw, Asymmetric):
        return [
            blocks.text("**This is not a kernel: it is not symmetric.**", "heading"),
            blocks.text(f"{SYMMETRY} But take these 2 points:"),
            _evidence(flaw, names),
            blocks.text(
                f"One order gives **{figure(flaw.K[0, 1])}**, and the other **{figure(flaw.K[1, 0])}**.", "sum"
            ),
            blocks.text(NO_FIT),
        ]
    return [blocks.text("**This is not a kernel on these points: it needs a value at each.**", "heading"), _said(flaw)]


def _said(words: object) -> Block:
    return blocks.plain(str(words))


def _context(experiment: Experiment) -> list[Block]:
    """How the text was read, and what it is given."""
    kernel, plane, told = experiment.kernel, experiment.plane, []
    if isinstance(kernel, Features):
        told.append(f"It was read as φ(x) = ({', '.join(kernel.names())}).")
    elif isinstance(kernel, Typed):
        told.append(f"It was read as K(x, s) = {kernel.written}.")
    if told and plane.standardised and not isinstance(plane, Undrawn):
        given = " and ".join(equation.standardised_inputs(plane, _inputs(experiment).shape[1]))
        told.append(f"It is given the standardised inputs, {given}, and any place named here is in those units.")
    return [blocks.plain(" ".join(told), "small")] if told else []


def lesson(verdict: Verdict, experiment: Experiment) -> list[Block]:
    """All that there is to say of the verdict."""
    if verdict.mistake:
        told = [blocks.plain(verdict.mistake, "heading"), _said(NOTATION)]
    elif verdict.flaw:
        told = _refutation(verdict.flaw, experiment)
    elif isinstance(experiment.kernel, Features):
        told = [
            _said("K(x, s) = φ(x) · φ(s) is a kernel for any features, since Σ cᵢ cⱼ K(xᵢ, xⱼ) = ‖Σ cᵢ φ(xᵢ)‖² ≥ 0.")
        ]
    else:
        matrix = f"Its Gram matrix on {count(len(experiment.points), 'point')}"
        told = [_said(f"{matrix} is symmetric, and has no negative eigenvalue beyond rounding. {NO_PROOF}")]
    if verdict.at_test_point:
        told.insert(0, _said(f"At a test point, g has no value. {verdict.at_test_point}"))
    return [*told, *_context(experiment)]


def _label(verdict: Verdict, kernel: Kernel) -> str:
    if verdict.mistake:
        return "It cannot be read" if isinstance(kernel, Unreadable) else "It is not for these data"
    if verdict.flaw:
        return "No value at a point" if isinstance(verdict.flaw, NotFinite) else "It is not a kernel"
    passes = "Always a kernel" if isinstance(kernel, Features) else "Passes on these points"
    return "No value at a test point" if verdict.at_test_point else passes


def badge(verdict: Verdict, experiment: Experiment) -> list[Block]:
    """The verdict in a few words, which open the lesson."""
    if not (verdict.fails or len(experiment.points)):
        return []
    is_good = verdict == Verdict()
    told = blocks.group(*lesson(verdict, experiment), style="stack refutation")
    icon, style = ("check", "good") if is_good else ("warning", "bad")
    return [blocks.popover(_label(verdict, experiment.kernel), told, icon=icon, style=style)]


def gram_matrix(verdict: Verdict, experiment: Experiment) -> list[Block]:
    """Of a formula that has a value at every pair, and is not a kernel."""
    if not isinstance(verdict.flaw, Negative | Asymmetric):
        return []
    X = _inputs(experiment)
    K = experiment.kernel.matrix(X, X) if len(X) <= gram.MAX_EIGENVALUES else None
    return gram.shown(K, quantities.point_names(experiment.points), is_kernel=False)


def layer(context: Context[Any], experiment: Experiment) -> Layer:
    """A ring around each point that shows the flaw."""
    if not (flaw := of(context, experiment).flaw):
        return [], []
    names, (x, y) = quantities.point_names(experiment.points), experiment.plane.drawn(experiment.points).xy.T
    rows = np.array(flaw.rows)
    labels = [marks.label(x[row], y[row], f"point {names[row]}", WRONG, "top center") for row in rows]
    rings = marks.markers(x[rows], y[rows], tint(WRONG, 0), 22, outline=(WRONG, 2.5))
    return [rings, *(labels if len(rows) <= FEW else [])], []
