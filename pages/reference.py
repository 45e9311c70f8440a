"""The reference: notation, every loss, where each part of the two sources is shown, and common questions."""

from urllib.parse import parse_qsl

from representer.core.explain import narration, readout
from representer.core.model.losses import LOSSES
from representer.ui.lessons import course
from representer.ui.page import Context, Page, view_fields
from representer.ui.protocol.blocks import Block
from representer.ui.state.fields import Choice, always, by_key
from representer.ui.state.values import ViewState
from representer.ui.view import blocks
from representer.ui.view.screen import Cell, Screen

NOTATION = {
    "n, xᵢ, yᵢ": "The number of points, the inputs, and their labels (±1) or targets. The paper writes ℓ for n",
    "K(x, s)": "The kernel. K(·, x) is the bump at x",
    "g = f + h": "The fit: f is in the kernel's space and is penalised; the bias h is free. A constant bias is b",
    "φ": "A basis function of the bias space, with coefficient β",
    "uᵢ": "The margin yᵢ g(xᵢ) in classification; the residual yᵢ − g(xᵢ) in regression",
    "V, ∂V": "The loss, and its subgradient: the interval from its left slope to its right slope",
    "C, λ": "We minimise C Σ V(uᵢ) + ½‖f‖². With the mean loss and λ‖f‖² instead, C = 1/(2λn)",
    "αᵢ": "A point's coefficient: in −C ∂V(uᵢ) for classification, and in C ∂V(uᵢ) for regression",
    "cᵢ": "Its weight in f = Σ cᵢ K(·, xᵢ): αᵢ yᵢ for classification, αᵢ for regression",
    "zero, bound": "α is exactly 0 and V is minimal there; α has reached an end of the loss's box",
    "kink, slope": "u is at a kink; any other point. Every point that is not zero is a support vector",
    "σ, ε, δ, q, ν, η": "Kernel width, tube half-width, Huber's threshold, quantile, share left outside, P(y = +1 | x)",
}
PAPER = [
    ("§1, Eqs. 1 and 3: the regularised problem", "problem?step=4"),
    ("§1: the problem is ill posed", "problem?step=2"),
    ("Eq. 2: the form of the minimizer", "projection?step=1"),
    ("§2, Eq. 4, Remark 1: subgradients", "subgradients?step=1"),
    ("§2: the plane under the graph", "subgradients?step=2"),
    ("Proposition 2: the sum and chain rules", "subgradients?step=3"),
    ("Proposition 2b, Remark 3: minimizers", "subgradients?step=4"),
    ("§3.1, Eq. 5: the reproducing property", "kernels?step=3"),
    ("§3.1: the margin, the residual and the losses", "problem?step=3"),
    ("Eq. 6: C and λ", "coefficients?step=4"),
    ("§3.2, Theorem 4, Eqs. 7 to 10", "coefficients?step=1"),
    ("Theorem 4 for regression", "regression?step=1"),
    ("Theorem 4: what is unique", "coefficients?step=5"),
    ("§3.3, Eq. 11: the bias space", "bias?step=2"),
    ("Eqs. 12 to 15, Remark 5, Lemma 6", "bias?step=5"),
    ("Theorem 7, Eqs. 16 to 20", "bias?step=1"),
    ("§3.3: K against K + 1", "bias?step=3"),
    ("Eq. 21: the spectral decomposition", "operators?step=5"),
    ("§4.1, Eqs. 22 and 23: the square loss", "coefficients?step=3"),
    ("Remark 8: no sparsity", "sparsity?step=3"),
    ("§4.2, Eqs. 24 and 25: Kuhn-Tucker", "coefficients?step=2"),
    ("§4.2, §5: zeros and the box", "sparsity?step=1"),
    ("§4.2: removing points", "sparsity?step=4"),
    ("§4.2: rescaling by C", "coefficients?step=4"),
]
NOTES = [
    ("§1: lengths and angles of bumps", "kernels?step=1"),
    ("§1, Figure 1: one-class SVM", "one_class?step=2"),
    ("§2: the proof by projection", "projection?step=3"),
    ("§2: its conditions on the loss and on Ω", "projection?step=4"),
    ("§3: basis pursuit denoising", "l1?step=1"),
    ("§3: Girosi's problem", "l1?step=3"),
    ("§4.1: matrices and integral operators", "operators?step=1"),
    ("§4.1: linearity, and differential operators", "operators?step=2"),
    ("§4.2: the adjoint of a matrix", "operators?step=3"),
    ("§4.2: the adjoint of d/dx", "operators?step=4"),
]
QUESTIONS = [
    (
        "How can a derivative force α to 0?",
        "At the optimum, α is −C times the loss's slope at that point. Where the loss is flat, that slope is 0.",
        "coefficients?step=1&given=2",
    ),
    (
        "What is the hinge's gradient at the kink?",
        "It has none, but every slope from −1 to 0 is a subgradient. That is why α can be anything from 0 to C there.",
        "coefficients?step=1&given=0.4",
    ),
    (
        "Why are some support vectors off the margin, or misclassified?",
        "A support vector is any point with α ≠ 0. That includes all on the hinge's steep side, where α = C.",
        "sparsity?step=5",
    ),
    (
        "Why does a larger C give fewer of them?",
        "It pushes more points past u = 1, onto the flat part. This is usual, but not a law.",
        "sparsity?step=5&C=100",
    ),
    (
        "How do C and λ relate?",
        "C = 1/(2λn). A large C is a small λ, and so weak regularisation.",
        "coefficients?step=4",
    ),
    (
        "Every α is 0 or C, so what is b?",
        "No point is pinned, so a whole interval of b can be optimal. We show its midpoint.",
        "bias?step=4",
    ),
    (
        "Why is my α negative?",
        "scikit-learn stores α y, which is negative for class −1. "
        "α itself is negative only where the loss rises, as the square loss does past u = 1.",
        "coefficients?step=3&C=10",
    ),
    (
        "Where does Σ α y = 0 come from?",
        "It says that the slope of the objective along b is 0. With no bias, it does not hold.",
        "bias?step=1&bias=constant",
    ),
    (
        "Can b go into the kernel?",
        "K + t gives a bias that is penalised, and so another fit. It tends to the fit with a free bias as t grows.",
        "bias?step=3",
    ),
    (
        "Is the Gaussian feature space infinite, or one dimension a point?",
        "It is infinite. But n points span only n of its dimensions, and the fit lies in those.",
        "kernels?step=2",
    ),
    (
        "Do many support vectors mean overfitting?",
        "Not by themselves: a small C, or noisy labels, also give many. "
        "Their number is only a ceiling on the leave-one-out error.",
        "probabilities?step=4&sigma=0.15",
    ),
    (
        "Why does a narrow kernel wiggle?",
        "No point then resembles another, so each is fitted by its own spike. Between them, f falls back to 0.",
        "kernels?step=4&sigma=0.04",
    ),
    (
        "Why does one-class separate from the origin?",
        "A point unlike all the data has inner product near 0 with each of them. "
        "So the origin stands in for everything novel.",
        "one_class?step=2",
    ),
]
PARTS = {"questions": "Questions", "notation": "Notation", "losses": "Losses", "sources": "The two sources"}


class ReferenceState(ViewState):
    part: str


def item(text: str, address: str) -> Block:
    page, query = address.split("?")
    keys = dict(parse_qsl(query))
    return blocks.group(
        blocks.text(text), blocks.link(f"{course.numbered(page)}, step {keys['step']}", page, keys), style="item"
    )


def source(title: str, rows: list[tuple[str, str]]) -> Cell:
    return Cell([blocks.text(title), blocks.group(*(item(*row) for row in rows), style="entries")])


def losses() -> Block:
    rows = []
    for loss in (kind() for kind in LOSSES.values()):
        settings = "".join(f", {p.symbol} = {p.default:g}" for p in loss.parameters().values())
        gives = [
            word
            for word, has in (("zeros", loss.flat), ("a box", readout.has_box(loss)), ("pinned points", loss.kinks))
            if has
        ]
        shape = [narration.flat_part(loss), readout.kinks(loss), readout.slope_bound(loss)]
        rows.append([loss.label, loss.task, loss.formula + settings, *shape, ", ".join(gives) or "none of these"])
    return blocks.table(
        ["Loss", "Task", "V(u)", "Flat part", "Kink", "Slope bound", "So it can give"], rows, label="Losses"
    )


def draw(context: Context[ReferenceState]) -> Screen:
    part = context.state["part"]
    if part == "sources":
        cells = {
            "a": source(
                "**The paper:** Caponnetto, De Vito, Piana, Rosasco and Verri, “Representer Theorem for Convex "
                "Loss Function”",
                PAPER,
            ),
            "b": source("**The notes:** Jordan, “The Representer Theorem”, scribed by Ren", NOTES),
        }
    else:
        answers = blocks.group(
            *(item(f"**{question}** {answer}", address) for question, answer, address in QUESTIONS), style="entries"
        )
        notation = blocks.table(["Symbol", "Meaning"], NOTATION.items(), label="Notation")
        cells = {"a": Cell([{"questions": answers, "notation": notation, "losses": losses()}[part]])}
    tabs = blocks.choice("part", "Part", [blocks.option(*pair) for pair in PARTS.items()], part)
    return Screen(cells, [" ".join(cells)], headline="**Reference**", top=[tabs], layout="reference")


PAGE = Page(
    "reference",
    {**by_key(Choice("part", "questions", PARTS, applies=always, view=True)), **view_fields(["part"], [])},
    draw,
)
