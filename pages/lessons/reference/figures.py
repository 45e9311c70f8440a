"""The reference's tables."""

from representer.core.explain import narration, readout
from representer.core.model.losses import LOSSES
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view import blocks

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


@figure()
def notation(v: Values) -> Figure:
    return Figure([[blocks.table(["Symbol", "Meaning"], NOTATION.items(), label="Notation")]], "", {})


@figure()
def losses(v: Values) -> Figure:
    rows = []
    for loss in (kind() for kind in LOSSES.values()):
        settings = "".join(f", {p.symbol} = {p.default:g}" for p in loss.parameters().values())
        gives = [
            word
            for word, has in (
                ("α = 0", loss.flat),
                ("limits on α (a box)", readout.has_box(loss)),
                ("points held at a kink", loss.kinks),
            )
            if has
        ]
        shape = [narration.flat_part(loss), readout.kinks(loss), readout.slope_bound(loss)]
        rows.append([loss.label, loss.task, loss.formula + settings, *shape, ", ".join(gives) or "none of these"])
    head = ["Loss", "Task", "V(u)", "Flat part", "Kink (corner)", "Limits on the slope", "So it can give"]
    return Figure([[blocks.table(head, rows, label="Losses")]], "", {})
