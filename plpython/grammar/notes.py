"""How a footnote opens, and how the text refers to it."""

from __future__ import annotations

from ..text.raw import lazy

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(RAISED, "0123456789")

_OPENING = lazy(
    rf"\s*+(?:\[\^?(?:note )?([^\]\s]{{1,8}})\]:?|([{RAISED}]{{1,4}}+|[*†‡]{{1,3}}+)"
    r"|([0-9]{1,4}+)(?:[/.)]?(?=\s)|(?=[A-Z“\"])))"
)
# A number that clings to a word or follows punctuation, as a raised one does once it is plain text.
_MARK = lazy(
    rf"([{RAISED}]++|[0-9](?:(?<=[a-z]{{2}}.)|(?<=[0-9]%.)|(?<=[^\s0-9][.,;:?!)\]”’\"].)|(?<=[0-9]{{4}}[.,;].)"
    r"|(?<=[0-9%][)”\"].)|(?<=[.,;:?)”\"] .)|(?<=[.,;:?)”\"]  .))[0-9]{0,2}+(?![\w%]|[.,:-][0-9]))"
)


def opening_label(text: str) -> tuple[str, int] | None:
    """The label that a note's text opens with, in plain digits, and where that ends."""
    found = _OPENING().match(text)
    return (found[found.lastindex or 0].translate(_LOWERED), found.end()) if found else None


def marks_in(text: str) -> set[str]:
    """The labels that the text may refer to."""
    return {mark.translate(_LOWERED) for mark in _MARK().findall(text)}
