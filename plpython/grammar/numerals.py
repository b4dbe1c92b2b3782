"""The value of a numeral: digits with separators, number words, or Chinese and Japanese."""

from decimal import Context, Decimal

from ..text.raw import LONGEST_GAP, lazy
from .conventions import Conventions
from .vocabulary import CJK_DIGITS, CJK_SCALES, FRACTION_WORDS, NUMBER_WORDS, ORDINALS, SCALES

# A longer run of digits is an identifier or noise, not a quantity.
LONGEST_NUMERAL = 40

# Wide enough that nothing rounds, and independent of the thread's decimal context.
EXACT = Context(prec=4 * LONGEST_NUMERAL)

# The second form of grouping is Indian: 12,34,567.
_POINT_DECIMAL = lazy(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
# Six digits after a comma are more likely the next field of a comma-separated row.
_COMMA_DECIMAL = lazy(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d{1,5})?")
_NEXT_WORD = lazy(rf"(?:-\s{{0,{LONGEST_GAP}}}+|\s{{0,{LONGEST_GAP}}}+)([^\W\d_]{{1,30}})")
_GROUP_MARKS = dict.fromkeys(map(ord, " \u00a0\u2009\u202f'’")) | {ord("．"): "."}


def digits_value(digits: str, conventions: Conventions, unit: str | None) -> Decimal | None:
    """None where the separators are malformed, or can be read two ways."""
    if len(digits) > LONGEST_NUMERAL:
        return None
    if digits.isdecimal():
        return Decimal(digits)
    whole, _, fraction = digits.partition(".")
    if len(fraction) != 3 and whole.isdecimal() and fraction.isdecimal():
        return Decimal(digits)
    digits = digits.translate(_GROUP_MARKS)
    by_point = _POINT_DECIMAL().fullmatch(digits) is not None
    by_comma = _COMMA_DECIMAL().fullmatch(digits) is not None
    if by_point and by_comma and not digits.isdecimal():
        decimal_mark = conventions.decimal_mark(separator=digits[-4], unit=unit)
        by_point, by_comma = decimal_mark == ".", decimal_mark == ","
    if by_point:
        return Decimal(digits.replace(",", ""))
    # In English, "$1,50" and "15.000,000" are slips of typing or OCR.
    is_slip = (unit == "$" or digits[-4:-3] == ",") and conventions.language() == "english"
    is_slip |= digits[-4:-3] == "," and "." in digits and not conventions.language()
    if not by_comma or (is_slip and unit != "EUR" and not digits.startswith("0,")):
        return None
    return Decimal(digits.replace(".", "").replace(",", "."))


def scaled(value: Decimal, power: int) -> Decimal:
    """1.5 million is 1500000, never 1.5E+6."""
    value = value.scaleb(power, EXACT)
    return Decimal(int(value)) if value == int(value) else value


def read_words(text: str, start: int) -> tuple[Decimal | None, int]:
    """The value and end of the number words at `start`. A fraction has no value here."""
    total = group = 0  # The finished thousands and millions, and what has been read since.
    room = last_power = 10**6  # What is added next is less than `room`: "twenty five".
    end = position = start
    before_and: tuple[Decimal, int] | None = None
    while match := _NEXT_WORD().match(text, position):
        word = match[1].lower()
        value, power = NUMBER_WORDS.get(word), SCALES.get(word)
        if word == "cent" and end > start and text[end] == "-":
            power = 2
        if word in FRACTION_WORDS or (word in ORDINALS and 0 < group % 10 == group and end > start):
            return None, match.end()
        if value is not None:
            if value == 20 and group % 100 == 4 and word.startswith("vingt"):
                group, room = group + 76, 20
            elif value < room or (value == 1 and word == "one" and position > end):
                if value >= room:  # Only "two and one-half" goes on from here.
                    fraction = read_words(text, match.start(1))
                    return fraction if fraction[0] is None else (Decimal(total + group), end)
                group += value
                room = 20 if word == "soixante" else _room_after(value, word)
            else:
                break
        elif power == 2 and group < 100:
            group, room = (group or 1) * 100, 100
        elif power is not None and 2 < power < last_power:
            total, group = total + (group or 1) * 10**power, 0
            room, last_power = 1000, power
        elif power is not None:
            if before_and is not None:
                return before_and  # "between one hundred and two hundred"
            if group == 0 and power > last_power and total < 10**power:  # "dos mil millones"
                total, room, last_power = total * 10**power, 1000, power
            else:
                break
        elif word in ("and", "et", "y") and position == end > start:
            before_and, position = (Decimal(total + group), end), match.end()
            if word == "and" and room < 100:
                room = 0
            continue
        else:
            break
        end = position = match.end()
    return Decimal(total + group), end


def _room_after(value: int, word: str) -> int:
    if value == 0 or value % 10 or word in ORDINALS or (value == 10 and word != "dix"):
        return 0
    return 100 if value >= 100 else 10


def cjk_value(numeral: str) -> Decimal | None:
    if len(numeral) > LONGEST_NUMERAL:
        return None
    if CJK_SCALES.keys().isdisjoint(numeral):  # Digit by digit, as years are written.
        return Decimal("".join(str(CJK_DIGITS[character]) for character in numeral))
    total = group = digit = 0
    for character in numeral:
        power = CJK_SCALES.get(character)
        if power is None:
            if digit:
                return None
            digit = CJK_DIGITS[character]
        elif power < 4:
            group, digit = group + (digit or 1) * 10**power, 0
        elif total >= 10**power:
            total, group, digit = total + (group + digit) * 10**power, 0, 0
        else:
            total, group, digit = (total + group + digit or 1) * 10**power, 0, 0
    value = total + group + digit
    return Decimal(value) if value < 10**LONGEST_NUMERAL else None
