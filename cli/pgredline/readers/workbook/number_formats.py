"""A cell's value as its number format displays it, in US conventions."""

from __future__ import annotations

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from pgredline.readers.workbook.dates import LAST_DAY, display_date, is_date
from pgredline.readers.workbook.format_codes import Section, literal, literals, sections

_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_DIGITS = ("0", "#", "?")
_STEADY_DIGITS = 12  # Later ones differ between the programs that calculate a workbook.
_ROUNDING = Context(prec=1200, rounding=ROUND_HALF_UP)
_FIGURE_SIGNS = str.maketrans("", "", "0#?,. ")
_DENOMINATOR = re.compile(r"/([1-9]\d{0,5}|[0#?]{1,6})")


def display(number: float, number_format: str, epoch: int = 0) -> tuple[str, str]:
    """The text, and the value if the text does not give all of it. Day 0 is `epoch`."""
    if not math.isfinite(number):
        return str(number), ""
    value = Decimal(f"{number:.15g}")  # Excel's precision
    tokens, minus = _choose(value, sections(number_format))
    if is_date(tokens):
        if 0 <= number < LAST_DAY - epoch:
            return display_date(number, tokens, epoch)
        tokens, minus = ("General",), value < 0
    text, is_exact = _number(abs(value), tokens)
    if not is_exact:
        value = Decimal(f"{number:.{max(_STEADY_DIGITS, min(value.adjusted() + 5, 15))}g}")
        is_exact = _number(abs(value), tokens)[1]
    return "-" * minus + text.strip(), "" if is_exact else f"{value.normalize():f}"


def display_text(number_format: str) -> tuple[str, str]:
    """What the format puts before and after a text."""
    tokens = sections(number_format)[-1]
    if "@" not in tokens:
        return "", ""
    return literals(tokens[: tokens.index("@")]), literals(tokens[tokens.index("@") + 1 :])


def _choose(value: Decimal, choices: tuple[Section, ...]) -> tuple[Section, bool]:
    """The section for the value, and whether a minus sign must be added to it."""
    if len(choices) > 1 and "@" in choices[-1]:
        choices = choices[:-1]
    conditions = [_CONDITION.search("".join(section)) for section in choices]
    if any(conditions):
        for section, condition in zip(choices, conditions, strict=True):
            if (
                not condition
                or "<=>"[int(value.compare(Decimal(condition[2]))) + 1] in condition[1]
            ):
                return section, value < 0 and not {"-", "("} & set(literals(section))
        return ("General",), value < 0
    index = 1 if value < 0 else 2 if value == 0 else 0
    if index >= len(choices):
        return choices[0], value < 0
    # Where only a colour tells a negative value from a positive one, a minus sign stands for it.
    positive, chosen = (literals(choices[i]).translate(_FIGURE_SIGNS) for i in (0, index))
    return choices[index], value < 0 and chosen == positive and bool(choices[index])


def _number(value: Decimal, tokens: Section) -> tuple[str, bool]:
    value *= 100 ** tokens.count("%")
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        whole = [token.lower() in ("general", "@") for token in tokens]
        parts = zip(tokens, whole, strict=True)
        text = "".join(f"{value.normalize():f}" if own else literal(token) for token, own in parts)
        return text, any(whole) or not value
    start, end = places[0], places[-1] + 1
    start -= tokens[start - 1 : start] == (".",)
    while tokens[end : end + 1] == (",",):  # each trailing comma means thousands
        value, tokens = value / 1000, tokens[:end] + tokens[end + 1 :]
    pattern, after = tokens[start:end], tokens[end:]
    if after and after[0][:2].lower() in ("e+", "e-"):
        exponent = value.adjusted() if value else 0
        figure, is_exact = _digits(value.scaleb(-exponent), pattern)
        figure, after = f"{figure}E{exponent:+03}", after[1:]
    elif "/" in tokens[start : end + 1]:
        figure, is_exact = _fraction(value, "".join(tokens[start:]))
        after = tuple(token for token in after if not token.isdigit() and token != "/")
    else:
        figure, is_exact = _digits(value, pattern)
    return literals(tokens[:start]) + figure + literals(after), is_exact


def _digits(value: Decimal, pattern: Section) -> tuple[str, bool]:
    point = pattern.index(".") if "." in pattern else len(pattern)
    whole_pattern, decimals = pattern[:point], [t for t in pattern[point:] if t in _DIGITS]
    rounded = _ROUNDING.quantize(value, Decimal(1).scaleb(-len(decimals)))
    whole, _, fraction = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(whole_pattern.count("0"))
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    if "," in whole_pattern:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    else:  # literals may stand between digits, as in 000-0000
        tail = ""
        for token in reversed(whole_pattern):
            if token in _DIGITS:
                whole, tail = whole[:-1], whole[-1:] + tail
            else:
                tail = literal(token) + tail
        whole += tail
    return f"{whole}.{fraction}" if fraction else whole, rounded == value


def _fraction(value: Decimal, code: str) -> tuple[str, bool]:
    """The code gives the denominator, or how many digits it may have."""
    given = found[1] if (found := _DENOMINATOR.search(code)) else "???"
    exact = Fraction(value)
    if given[0] in _DIGITS:
        numerator, denominator = exact.limit_denominator(10 ** len(given) - 1).as_integer_ratio()
    else:
        numerator, denominator = round(exact * int(given)), int(given)
    whole, rest = divmod(numerator, denominator)
    parts = (str(whole) if whole else "", f"{rest}/{denominator}" if rest else "")
    return " ".join(filter(None, parts)) or "0", Fraction(numerator, denominator) == exact
