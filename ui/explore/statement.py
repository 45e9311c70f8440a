"""The theorem's line: what is minimised, and where α must then lie."""

from functools import lru_cache

from ...core.explain import narration
from ..protocol.blocks import Block, Node
from ..view.typeset.mathml import formula
from ..view.typeset.tree import element
from .experiment import Experiment


def theorem(experiment: Experiment) -> Block:
    name = narration.model_name(experiment.loss, experiment.kernel)
    return _block(name, *narration.problem(experiment.loss, experiment.bias, experiment.class_weight))


@lru_cache(maxsize=64)  # every frame of a drag asks for the same one
def _block(name: str, problem: str, conclusion: str) -> Block:
    named: list[Node] = [element("strong", [f"{name}."], {"class": "model"}), " "] if name else []
    lines: list[Node] = [
        element("p", [*named, *_sentence(problem)], {"class": "premise"}),
        element("p", _sentence(conclusion), {"class": "conclusion"}),
    ]
    return {"kind": "typeset", "nodes": lines, "style": "theorem"}


def _sentence(text: str) -> list[Node]:
    """Words, with formulas between dollars. It needs no Markdown, whose parser the first fit should not wait for."""
    return [formula(part, False) if k % 2 else part for k, part in enumerate(text.split("$"))]
