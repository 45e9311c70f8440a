"""What the shape of a loss decides about α, as questions: with choices, reasons, and a fit's evidence.

All their words are Markdown.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..model.losses import Loss, sparsity
from ..solver.solution import Solution
from ..theory import population
from .narration import flat_part
from .readout import in_units_of_C
from .text import count, number, percent

#: The share of the labels that are flipped, in the question about support vectors.
FLIP = 0.1
NO_FLAT_PART = "$V$ has no flat part, so no $α$ is forced to 0, and every point is a support vector."


class Choice(NamedTuple):
    label: str
    #: Why it holds, if it is the answer, or else why it fails.
    reason: str


class Prediction(NamedTuple):
    prompt: str
    choices: dict[str, Choice]
    answer: str
    evidence: Callable[[Solution], str]


def _sign(loss: Loss) -> int:
    """α is this times C times a slope."""
    return -1 if loss.task == "classification" else 1


def rule(loss: Loss) -> str:
    """In LaTeX."""
    return rf"α = {'−' if _sign(loss) < 0 else ''}C × \text{{slope}}"


def _times_C(value: float) -> str:
    return in_units_of_C(value, 1)


def _box(loss: Loss) -> tuple[float, float]:
    """In units of C."""
    low, high = sorted(_sign(loss) * limit + 0.0 for limit in loss.slope_limits)
    return low, high


def zeros(loss: Loss) -> Prediction:
    assert loss.minimizers
    if loss.flat:
        yes = f"$V$ is flat for ${flat_part(loss)}$. The slope there is 0, so a point inside that part has $α = 0$."
        no = "That would need a loss with no flat stretch. Look for where the slope's graph runs along 0."
    else:
        yes = "Zeros come from a flat stretch. A lowest point, even a sharp one, does not force any $α$ to 0."
        no = f"$V$ is lowest at $u = {number(loss.minimizers[0])}$ alone, so no stretch of $u$ has slope 0."
    return Prediction(
        "Can this loss force some $α$ to be exactly 0?",
        {"yes": Choice("Yes", yes), "no": Choice("No", no)},
        "yes" if loss.flat else "no",
        lambda solution: f"$α$ is exactly 0 at {solution.counts['zero']} of the {solution.problem.n} points.",
    )


def _places(places: tuple[float, ...]) -> str:
    *rest, last = map(number, places)
    return f"$u = {', '.join(rest)}$ and ${last}$" if rest else f"$u = {last}$"


def _pinning_reason(places: tuple[float, ...], kinks: tuple[float, ...]) -> str:
    if smooth := [u for u in places if u not in kinks]:
        return f"At $u = {number(smooth[0])}$ the slope does not jump, so $V$ has no kink there and holds no point."
    if missed := [u for u in kinks if u not in places]:
        return f"That misses $u = {number(missed[0])}$, where the slope jumps: $V$ has a kink there."
    if not kinks:
        return "The slope never jumps, so $V$ has no kink, and each $u$ goes with just one $α$."
    return f"The slope jumps at {_places(kinks)}. At such a kink, $α$ can take a whole interval while $u$ stays put."


def pinning(loss: Loss) -> Prediction:
    assert loss.minimizers
    corners, kinks = tuple(np.unique(loss.corners[:, 0]).tolist()), loss.kinks
    lowest = tuple(dict.fromkeys(u for u in loss.minimizers if math.isfinite(u)))
    tempting = {(), kinks, lowest, corners, corners[:1]}
    choices = {
        "_".join(map(str, places)) or "nowhere": Choice(
            f"At {_places(places)}" if places else "Nowhere", _pinning_reason(places, kinks)
        )
        for places in sorted(tempting, key=lambda places: (len(places), places))
    }

    def evidence(solution: Solution) -> str:
        pinned = int(np.isin(solution.settled_u, kinks).sum())
        if pinned:
            return f"{count(pinned, 'point')} pinned at a kink."
        return "No point is pinned, though one could be." if kinks else "No point is pinned."

    prompt = "A point is **pinned** when a **kink**, a sharp corner of $V$, holds it at one $u$. Where can that happen?"
    return Prediction(prompt, choices, "_".join(map(str, kinks)) or "nowhere", evidence)


def _reasons_with_flips(loss: Loss) -> tuple[float, dict[float, str]]:
    """The limiting share, and what to say of each share that is offered."""
    found, limit = sparsity.pulls(loss), float(loss.support_share(FLIP))
    offered = [FLIP, 2 * FLIP, 3 * FLIP, 1.0]
    if found is None:
        return limit, dict.fromkeys(offered, "Any share below 100% needs a flat part.") | {limit: NO_FLAT_PART}
    edge, s, t = found.edge, found.at_edge, found.opposite[0]
    if not s:
        wrong = "That needs a kink at the edge of the flat part, where a few points can pull back for all the others."
        right = (
            f"$V$ has no kink at the edge of its flat part, $u = {number(edge)}$, so a point there cannot pull back. "
            "The flipped points drag all the others off the flat part."
        )
        return limit, dict.fromkeys(offered, wrong) | {limit: right}
    reasons = {
        FLIP: "That counts only the flipped points. Others must pull back, or $g$ would move.",
        2 * FLIP: "That is the hinge's share. It needs one point to pull back exactly as hard as a flipped one pulls.",
        3 * FLIP: "That would need exactly two points to pull back against each flipped one.",
        1.0: "Points at the kink can pull back, and it does not take all of them.",
    }
    reasons.setdefault(FLIP * (1 + s / t), "That has the two slopes the wrong way round.")
    total = "is more than all of them" if FLIP * (1 + t / s) > 1 + 1e-9 else f"is {percent(limit)}"
    right = (
        f"A flipped point sits at $u = {number(-edge)}$, and pulls with $t = {number(t)}$. The others sit at the kink, "
        f"$u = {number(edge)}$, and each pulls back with at most $s = {number(s)}$. So the share is $1 + t/s$ times "
        f"{percent(FLIP)}, which {total}."
    )
    return limit, {size: why for size, why in reasons.items() if percent(size) != percent(limit)} | {limit: right}


def _reasons_with_noise(loss: Loss) -> tuple[float, dict[float, str]]:
    """The same in regression. The slopes balance only if residuals lie on both sides of the flat part."""
    if loss.flat is None:
        wrong = "Any share below 100% needs a flat part."
        return 1.0, dict.fromkeys([0.0, 0.25, 0.5, 0.75], wrong) | {1.0: NO_FLAT_PART}
    width = loss.flat[1] - loss.flat[0]
    inside = width / 2
    return 1 - inside, {
        0.0: "That needs a flat part as wide as the noise.",
        inside: "That is the share inside the flat part, where $α = 0$.",
        0.5: "That needs a flat part half as wide as the noise.",
        1.0: "Some residuals fall inside the flat part, where $α = 0$.",
        1 - inside: f"The residuals spread over a width of 2, and the flat part is {number(width)} wide. So it holds "
        f"{percent(inside)} of them, and the rest are support vectors.",
    }


def has_one_share(loss: Loss) -> bool:
    """A kink opposite the flat part's edge gives a range. In regression, an endless flat part lets g slide away."""
    if loss.task == "regression":
        return loss.flat is None or bool(np.isfinite(loss.flat).all())
    least, most = loss.support_share_range(FLIP)
    return bool(least == most)


def share(loss: Loss) -> Prediction:
    if loss.task == "classification":
        data = f"Two separate classes have {percent(FLIP)} of their labels flipped."
        (limit, reasons), help_link = _reasons_with_flips(loss), " [How to count them](probabilities?step=law)"
    else:
        data = "Points scatter evenly from 1 below a curve to 1 above it."
        (limit, reasons), help_link = _reasons_with_noise(loss), ""

    def name(size: float) -> str:
        return percent(size).removesuffix("%")

    def evidence(_: Solution) -> str:
        measured = population.measured_share(loss, FLIP)
        found = "was not certified" if measured is None else f"has {percent(measured)}"
        return f"Another fit, to {population.TRIAL_SIZE} points as in the question, {found}."

    prompt = f"{data} With ever more points, what share are **support vectors**, with $α ≠ 0$?{help_link}"
    choices = {name(size): Choice(percent(size), reasons[size]) for size in sorted(reasons)}
    return Prediction(prompt, choices, name(limit), evidence)


def sign(loss: Loss) -> Prediction:
    low, high = _box(loss)
    answer = "positive" if low == 0 else "negative" if high == 0 else "either"
    # The kind of slope that gives a positive α, and the kind that gives a negative one.
    plus, minus = ("falls", "rises") if _sign(loss) < 0 else ("rises", "falls")
    right = {
        "positive": f"${rule(loss)}$, and $V$ never {minus}, so no $α$ is below 0.",
        "negative": f"${rule(loss)}$, and $V$ never {plus}, so no $α$ is above 0.",
        "either": f"${rule(loss)}$, so $α$ is positive where $V$ {plus}, and negative where it {minus}.",
    }
    wrong = {
        "positive": f"${rule(loss)}$, so $α$ is negative wherever $V$ {minus}, and this $V$ does.",
        "negative": f"${rule(loss)}$, so $α$ is positive wherever $V$ {plus}, and this $V$ does.",
        "either": "Both signs need a $V$ that falls somewhere and rises somewhere else.",
    }
    labels = {"positive": "Only $α ≥ 0$", "negative": "Only $α ≤ 0$", "either": "Either sign"}
    choices = {name: Choice(label, (right if name == answer else wrong)[name]) for name, label in labels.items()}
    return Prediction(
        "What sign can $α$ have?",
        choices,
        answer,
        lambda solution: f"{(solution.alpha > 0).sum()} positive, and {(solution.alpha < 0).sum()} negative.",
    )


def _end_reason(loss: Loss, offered: float, end: float, outward: int) -> str:
    side = "left" if outward * _sign(loss) < 0 else "right"
    limit, needed = (number(_sign(loss) * value) for value in (end, offered))
    if offered == end and math.isinf(end):
        return f"To the {side}, $V$ gets steeper without limit, and ${rule(loss)}$ follows it."
    if offered == end:
        return f"Far to the {side} the slope stays at ${limit}$, and ${rule(loss)} = {_times_C(end)}$."
    if math.isinf(offered):
        return f"That needs a slope with no limit, but far to the {side} this one levels off."
    beyond = "never gets that far" if outward * offered > outward * end else f"goes past that, further to the {side}"
    return f"$α = {_times_C(offered)}$ needs a slope of ${needed}$. This loss's slope {beyond}."


def box_end(loss: Loss, outward: int) -> Prediction:
    """The lower end if `outward` is −1, and the upper if it is 1."""
    end, word = (_box(loss)[0], "least") if outward < 0 else (_box(loss)[1], "greatest")
    sizes = sorted({0.0, 1.0, *np.abs(loss.corners[:, 1]).tolist(), math.inf})
    choices = {
        str(size): Choice(
            f"There is no {word}" if math.isinf(size) else f"${_times_C(outward * size + 0.0)}$",
            _end_reason(loss, outward * size + 0.0, end, outward),
        )
        for size in sizes
    }

    def evidence(solution: Solution) -> str:
        seen = float(outward * (outward * solution.alpha).max()) / solution.problem.C
        return f"The {word} $α$ is ${_times_C(round(seen, 9) + 0.0)}$."

    lead = "The **box** is the interval that holds every $α$. " if outward < 0 else ""
    return Prediction(f"{lead}What is the {word} $α$ that this loss allows?", choices, str(abs(end)), evidence)


def predictions(loss: Loss) -> dict[str, Prediction]:
    return {
        "zeros": zeros(loss),
        "pinned": pinning(loss),
        **({"share": share(loss)} if has_one_share(loss) else {}),
        "sign": sign(loss),
        "least": box_end(loss, -1),
        "greatest": box_end(loss, 1),
    }
