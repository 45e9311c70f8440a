"""Dates, times and durations in a workbook. Each is stored as a number of days, and only its format tells."""

import re
from datetime import date, timedelta
from typing import Literal

Kind = Literal["date", "time", "duration"]
BUILT_IN: dict[str, Kind | None] = {str(i): "date" for i in (*range(14, 18), 22, *range(27, 37), *range(50, 59))}
BUILT_IN |= {str(i): "time" for i in (*range(18, 22), 32, 33, 45, 47)}
BUILT_IN["46"] = "duration"
MILLISECONDS_A_DAY = 86_400_000
# Excel counts a 29 February 1900, which never was, so the days before it are one off.
FALSE_LEAP_DAY = 60


def kind_of(code: str) -> Kind | None:
    """What a format such as yyyy-mm-dd or [h]:mm shows. None for a plain number."""
    code = re.sub(r'"[^"]*"|[\\_*].', "", code[:255]).lower()
    if re.search(r"\[(h+|m+|s+)\]", code):
        return "duration"
    code = re.sub(r"\[[^\]]*\]", "", code)  # Colours, conditions and locales.
    if not re.search("[dmyhs]", code) or re.search(r"#|(?<![.0])0|standard", code):
        return None
    return "time" if re.search("[hs]", code) and not re.search("[dy]", code) else "date"


def written(days: float, kind: Kind, from_1904: bool) -> str | None:
    """The text for a stored number. None if it is outside the calendar."""
    try:
        milliseconds = round(days * MILLISECONDS_A_DAY)
        day, rest = divmod(milliseconds, MILLISECONDS_A_DAY)
        # In the 1900 system, day 0 is no date.
        if kind == "duration" or (kind == "time" and day <= 0) or (day == 0 and not from_1904):
            return _clock(milliseconds)
        return f"{_date(day, from_1904)} {_clock(rest)}".removesuffix(" 00:00:00")
    except OverflowError:
        return None


def _date(day: int, from_1904: bool) -> str:
    if from_1904:
        return str(date(1904, 1, 1) + timedelta(day))
    if day == FALSE_LEAP_DAY:
        return "1900-02-29"
    # Negative days come from LibreOffice, which counts truly.
    epoch = date(1899, 12, 31) if 0 < day < FALSE_LEAP_DAY else date(1899, 12, 30)
    return str(epoch + timedelta(day))


def _clock(milliseconds: int) -> str:
    sign = "-" if milliseconds < 0 else ""
    seconds, fraction = divmod(abs(milliseconds), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{sign}{hours:02}:{minutes:02}:{seconds:02}.{fraction:03}".removesuffix(".000")
