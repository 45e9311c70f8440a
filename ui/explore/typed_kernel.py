"""The box in which a kernel or its features are typed, with examples to start from."""

from ..page import Context
from ..protocol.blocks import Block
from ..state.values import State, updated
from ..view import blocks
from . import verdict
from .experiment import Experiment
from .keys import E, input_count
from .typed_keys import TYPED_KERNELS

LABELS = {"formula": "K(x, s) =", "features": "φ(x) ="}
#: Each has a text for one input and a text for two. An empty one is not offered.
EXAMPLES = {
    "formula": {
        "Cauchy": ("1 / (1 + (x - s)^2)", "1 / (1 + |x - s|^2)"),
        "Periodic": ("exp(cos(3(x - s)))", "exp(cos(3(x1 - s1)) + cos(3(x2 - s2)))"),
        "Min": ("min(x, s)", "min(x1, s1) * min(x2, s2)"),
        "Min, moved by 5": ("min(x + 5, s + 5)", "min(x1 + 5, s1 + 5) * min(x2 + 5, s2 + 5)"),
        "Sum: linear and Gaussian": ("x*s + exp(-2(x - s)^2)", "x1*s1 + x2*s2 + exp(-2|x - s|^2)"),
        "Sigmoid": ("tanh(x*s + 1)", "tanh(x1*s1 + x2*s2 + 1)"),
    },
    "features": {
        "Squares": ("x, x^2", "x1^2, x2^2"),
        "An input and the squared radius": ("", "x1, x1^2 + x2^2"),
        "Product, for XOR": ("", "x1, x1*x2"),
        "Cubic": ("x, x^2, x^3", "x1, x2, x1^3"),
        "Waves": ("sin(2x), cos(2x)", "sin(3x1), x2"),
        "The kernel (x · s)²": ("x^2", "x1^2, sqrt(2)*x1*x2, x2^2"),
    },
}


def examples(name: str, inputs: int) -> dict[str, str]:
    """Each text, and what it is called."""
    return {texts[inputs > 1]: label for label, texts in EXAMPLES[name].items() if texts[inputs > 1]}


def row(context: Context[E], name: str, explained: bool = False) -> list[Block]:
    """For the kernel `name`, if it is a typed one. With `explained`, the page shows the verdict's lesson itself."""
    if name not in TYPED_KERNELS:
        return []
    state: State = context.state
    text, offered = state[name], examples(name, input_count(context.state))
    options = [blocks.option(value, label) for value, label in ({text: "Examples…"} | offered).items()]
    experiment = Experiment.of(updated(context.state, kernel=name))
    badge = verdict.badge(verdict.of(context, experiment), experiment)
    parts = (
        blocks.form(name, LABELS[name], text, "Use", draft=name),
        blocks.select(name, "Examples", options, text),
        blocks.group(*badge, style="row" if explained else "kernel-verdict"),
    )
    return [blocks.group(*parts, style="row typed-kernel", name="kernel")]
