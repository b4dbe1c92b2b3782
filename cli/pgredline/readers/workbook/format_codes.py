"""A number format's code, cut into its sections and their tokens."""

from __future__ import annotations

import re
from functools import lru_cache

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\[\]]*\]|[\\_*].|general|am/pm|a/p|e[+-]0+|y+|m+|d+|h+|s+|e+|g+|a{3,4}|.',
    re.I | re.S,
)
_LONGEST_CODE = 255  # the limit in Excel

Section = tuple[str, ...]


@lru_cache(maxsize=1024)
def sections(number_format: str) -> tuple[Section, ...]:
    found: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format[:_LONGEST_CODE]):
        if token == ";":
            found.append([])
        else:
            found[-1].append(token)
    return tuple(map(tuple, found))


def literal(token: str) -> str:
    if token.startswith("[$"):  # a currency sign and a locale
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":  # a colour, a condition or padding
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def literals(tokens: Section) -> str:
    return "".join(map(literal, tokens))
