"""Refuses bad text and options before anything is stored."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any

from .database import Database

# Names and labels are indexed, and an index entry holds at most 2,700 bytes.
MAX_NAME_CHARACTERS = 500

_WORD = re.compile(r"[^\W_]")
# As a cast writes bytes, or as encode() does, if that is too long to be a hash.
_HEX = re.compile(r"(?:\\x[0-9a-fA-F]++|[0-9a-fA-F]{130,}+)\s*+")


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_heading(value: Any) -> bool:
    is_pair = isinstance(value, list) and list(map(type, value)) == [int, int]
    return is_pair and value[0] >= 0 and 1 <= value[1] <= 9


def _list_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(is_item, value))


_OPTION_TYPES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "allow_empty": (lambda value: isinstance(value, bool), "true or false"),
    "file_name": (_is_text, "a string"),
    "file_sha256": (_is_text, "a string"),
    "headings": (_list_of(_is_heading), "an array of [offset, level] pairs, level from 1 to 9"),
    "reader": (_is_text, "a string"),
    "reader_edition": (lambda value: type(value) is int and 0 < value < 2**31, "a number from 1"),
    "read_options": (lambda value: isinstance(value, dict), "an object"),
    "replaces": (lambda value: type(value) is int and 0 < value < 2**63, "the id of a version"),
    "structure": (lambda value: isinstance(value, dict), "an object"),
    "warnings": (_list_of(_is_text), "an array of strings"),
}


def parse_options(db: Database, options: str | None) -> dict[str, Any]:
    parsed = {key: value for key, value in json.loads(options or "{}").items() if value is not None}
    for key, value in parsed.items():
        is_valid, wanted = _OPTION_TYPES[key]
        if not is_valid(value):
            db.fail("RL002", f'option "{key}" has the wrong type', f"Pass {wanted}.")
    return parsed


def require_words(db: Database, what: str, body: str, options: dict[str, Any]) -> None:
    if not options.get("allow_empty") and not _WORD.search(body):
        db.fail(
            "RL003",
            f"{what} has no words",
            "A scanned file needs OCR first. If the text really is blank, pass"
            """ options => '{"allow_empty": true}'.""",
        )


def text_warnings(db: Database, body: str) -> list[str]:
    if not _HEX.fullmatch(body):
        return []
    cause = "The text looks like hex-encoded bytes."
    hint = "Pass a file to redline.submit_file, or text through convert_from(content, 'UTF8')."
    db.warn(cause, hint)
    return [f"{cause} {hint}"]


def require_name(db: Database, what: str, name: str | None) -> None:
    if name is not None and not (name.strip() and len(name) <= MAX_NAME_CHARACTERS):
        problem = "too long" if name.strip() else "blank"
        db.fail("RL001", f"the {what} is {problem}", f"Use 1 to {MAX_NAME_CHARACTERS} characters.")
