"""Recognizes a passage that is, or begins with, a heading."""

from ...grammar.cells import is_barred
from ...grammar.labels import label_at
from ...text.raw import lazy, word_set
from .captions import (
    LONGEST_CAPTION,
    LONGEST_TITLE,
    MOST_WORDS,
    ends_in_mid_phrase,
    is_tabular,
    title_of,
)
from .labelled import can_head, labelled_heading
from .nesting import CAPITALS, DIVISION, LAST_LEVEL, NUMBERED, STATEMENT, Heading
from .run_in import markdown_run_in

__all__ = ["Heading", "heading_of", "is_only_title", "styled_heading"]

# One word in capitals that is shorter than this is an abbreviation or a table's cell.
SHORTEST_CAPITALS = 5
# A bold sentence, such as a risk factor's caption, is no longer than this.
LONGEST_STATEMENT = 600

_LONGEST_LABEL = len("Section 100.100. **")

_CELL_WORDS = word_set("TOTAL TOTALS SUBTOTAL REDACTED CONFIDENTIAL AMOUNT NUMBER FALSE PERCENT")

_MARKDOWN = lazy(r"(#{1,6})[ \t\xa0]{1,3}+(?!of | )([^\n]*)")
_UNDERLINED = lazy(r"(?!Page \d)([^\n]{1,100}+)\n(?:(={3,})|-{3,})[ \t\r]*+(?:\n|\Z)")
_GERMAN_ORDINAL = lazy(r"[A-Z][a-zöü]{1,12}te[rs] (Buch|Teil|Titel|Kapitel|Abschnitt)\b")
_DIGIT_GROUP = lazy(r"\d[.,/:-]\d|\d{5}|[$%=@_]|\d, \d{4}")
_SENTENCES = lazy(r"(?<!\.[A-Z])\. |\?")
_LONG_WORD = lazy(r"[^\W\d_]{4}")


def heading_of(passage: str) -> Heading | None:
    text = passage.lstrip()
    if not text or text[0].islower() or text[0] == "(":
        return None
    if text[0] == "#":
        match = _MARKDOWN().match(text)
        title = match[2].strip("#*_ \t\r") if match else ""
        is_heading = match and title and not is_barred(match[0])
        return styled_heading(title, len(match[1])) if match and is_heading else None
    if underlined := _UNDERLINED().match(text):
        title = underlined[1]
        if title[0].isalnum() and "  " not in title.strip() and not is_tabular(title):
            return styled_heading(title, 1 if underlined[2] else 2)
    text = text[: 2 * LONGEST_CAPTION].rstrip()
    run_in = markdown_run_in(text) if text[0] in "*_" else None
    if "**" in text[:_LONGEST_LABEL]:
        text = text.replace("**", "").strip() or text
    label = label_at(text)
    if label and label.start == 0 and can_head(label):
        return labelled_heading(text, label)
    if (
        len(text) <= LONGEST_TITLE
        and text[-1] != "."
        and (ordinal := _GERMAN_ORDINAL().match(text))
    ):
        return Heading(ordinal[1].lower(), title_of(text), DIVISION)
    return run_in or _capitals_heading(text)


def styled_heading(passage: str, level: int, is_whole: bool = False) -> Heading:
    """A heading that its markup declares, at a level from 1 to 9.

    The last level is also that of a line that is merely bold, so there its own label counts first.
    `is_whole` says that the markup covers the whole passage, and not just its first line.
    """
    level = min(max(level, 1), LAST_LEVEL)
    if level == LAST_LEVEL:
        label = label_at(passage)
        if label and label.division and label.division.name == "note":
            return Heading("note", title_of(passage), NUMBERED, label.number)
        title = title_of(passage)
        is_sentence = title.endswith(("…", ".", "?")) and not title.isupper()
        if is_sentence and is_whole and len(passage.strip()) <= LONGEST_STATEMENT:
            return heading_of(passage) or Heading("statement", title, STATEMENT)
        return heading_of(passage) or Heading("capitals", title, CAPITALS)
    return Heading(f"level{level}", title_of(passage), level)


def is_only_title(passage: str, title: str) -> bool:
    """Whether a heading's passage says no more than its title, unless that is cut short."""
    text = passage.strip()
    if len(text) > LONGEST_STATEMENT:
        return False
    shown = title_of(text.replace("**", "").strip("#*_=- \t\r\n") or text)
    return shown.rstrip(".:") == title.rstrip(".:")


def _capitals_heading(text: str) -> Heading | None:
    if not text[:2].isupper():
        return None
    first_line, _, later_lines = text.partition("\n")
    if has_text := not text.isupper():
        if not first_line.isupper() or later_lines.lstrip()[:1].islower():
            return None
        if later_lines.lstrip().partition("\n")[0].isupper():
            return None
        text = first_line.rstrip()
    words = text.split()
    if len(words) > MOST_WORDS // 2 or ends_in_mid_phrase(words) or text[-1] in '.!)"”':
        return None
    if not _LONG_WORD().search(text):
        return None
    if not text[0].isalpha() or words[0] in ("Q.", "Q:", "A:", "Q") or words[0] in _CELL_WORDS:
        return None
    if max(map(len, words)) < SHORTEST_CAPITALS - (len(words) > 1) or is_tabular(text):
        return None
    if "    " in first_line.strip() or _DIGIT_GROUP().search(text) or _SENTENCES().search(text):
        return None
    return Heading("capitals", title_of(text).rstrip(":"), CAPITALS, has_text=has_text)
