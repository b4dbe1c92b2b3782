"""A day's number as a date, a time or a duration."""

from __future__ import annotations

import re
from datetime import datetime, time, timedelta

from pgredline.readers.workbook.format_codes import Section, literal

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY_ZERO = datetime(1899, 12, 30)
_LEAP_DAY_1900 = 60  # Excel counts a day that never was.
LAST_DAY = 2_958_465  # the end of the year 9999
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.I)
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY = timedelta(days=1)


def serial_number(iso: str) -> float:
    """A Strict workbook stores a date or a time as text."""
    if "-" not in iso[:5]:
        return (datetime.combine(_DAY_ZERO, time.fromisoformat(iso), None) - _DAY_ZERO) / _DAY
    days = (datetime.fromisoformat(iso).replace(tzinfo=None) - _DAY_ZERO) / _DAY
    return days - (1 <= days <= _LEAP_DAY_1900)


def is_date(tokens: Section) -> bool:
    return any(token[0] in "ymdhsYMDHS" or _ELAPSED.fullmatch(token) for token in tokens)


def display_date(days: float, tokens: Section, epoch: int) -> tuple[str, str]:
    """The text, and the whole moment if the text leaves part of it out."""
    codes = [token.lower() for token in tokens]
    decimals = min(codes.count("0"), 3)
    elapsed = timedelta(seconds=round(days * _DAY.total_seconds(), decimals))
    moment = _DAY_ZERO + elapsed + _DAY * (epoch or days < _LEAP_DAY_1900)
    units = _units(codes)
    parts, fraction = [], iter(f"{moment.microsecond:06}")
    named = _names(moment)
    hour = (moment.hour % 12 or 12) if {"am/pm", "a/p"} & set(codes) else moment.hour
    numbers = {"y": moment.year % 100, "M": moment.month, "d": moment.day}
    numbers |= {"h": hour, "m": moment.minute, "s": moment.second}
    for token, code, unit in zip(tokens, codes, units, strict=True):
        if total := _ELAPSED.fullmatch(code):
            parts.append(f"{int(elapsed.total_seconds()) // _SECONDS[code[1]]:0{len(total[1])}}")
        elif code in named:
            parts.append(named[code])
        elif unit:
            parts.append(f"{numbers[unit]:0{min(len(code), 2)}}")
        else:
            parts.append(next(fraction, "0") if code == "0" else literal(token))
    is_duration = any(map(_ELAPSED.fullmatch, codes))
    hides_day = days >= 1 and not is_duration and not {"y", "M", "d"} <= set(units)
    clock = {"h": moment.hour, "m": moment.minute, "s": moment.second}
    hides_time = any(number and unit not in units for unit, number in clock.items())
    whole = moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return "".join(parts).strip(), whole if hides_day or hides_time else ""


def _units(codes: list[str]) -> list[str]:
    """An "m" is minutes beside hours or seconds, and otherwise the month, "M"."""
    letters = (code[1] if _ELAPSED.fullmatch(code) else code[0] for code in codes)
    units = ["y" if letter == "e" else letter if letter in "ymdhs" else "" for letter in letters]
    for index, code in enumerate(codes):
        before, after = "".join(units[:index]), "".join(units[index + 1 :])
        is_minutes = len(code) < 3 and (before.endswith("h") or after.startswith("s"))
        if code[0] == "m" and not is_minutes:
            units[index] = "M"
    return units


def _names(moment: datetime) -> dict[str, str]:
    """A year of an era, as in Japan, is given as the common year."""
    month, day = _MONTHS[moment.month - 1], _DAYS[moment.weekday()]
    return {
        **{"mmm": month[:3], "mmmm": month, "mmmmm": month[0], "ddd": day[:3], "dddd": day},
        **{"am/pm": "AM" if moment.hour < 12 else "PM", "a/p": "A" if moment.hour < 12 else "P"},
        **dict.fromkeys(("yyy", "yyyy", "e", "ee"), str(moment.year)),
        **{"aaa": day[:3], "aaaa": day, "g": "", "gg": "", "ggg": ""},
    }
