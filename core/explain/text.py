"""Numbers as they are shown."""

import math
from collections.abc import Iterable


def number(value: float, digits: int = 3, apart_from: Iterable[float] = ()) -> str:
    """`value` to `digits` significant figures, or to more if it would otherwise read as one of `apart_from`."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    reach = 2 * abs(value) / 10 ** (digits - 1)  # anything farther has other digits
    near = [other for other in apart_from if 0 < abs(other - value) <= reach]
    while near and digits < 15 and f"{value:.{digits}g}" in [f"{other:.{digits}g}" for other in near]:
        digits += 1
    text = f"{value + 0.0:.{digits}g}"
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{float(text):,.0f}" if 0 < int(exponent) < 7 else f"{mantissa}e{int(exponent)}"
    return text.replace("-", "−")


def interval(low: float, high: float) -> str:
    ends = number(low, apart_from=[high]), number(high, apart_from=[low])
    return f"{'(' if math.isinf(low) else '['}{ends[0]}, {ends[1]}{')' if math.isinf(high) else ']'}"


def percent(share: float) -> str:
    text = f"{100 * share:.1f}".removesuffix(".0")
    return "<0.1%" if share > 0 and text == "0" else f"{text}%"


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
