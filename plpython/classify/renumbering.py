"""Edits of a passage's own label, of a note's mark, and of a cross-reference."""

from __future__ import annotations

from ..grammar.divisions import DIVISIONS
from ..grammar.labels import DECIMAL, Head, head_of, label_at
from ..grammar.names import cites_source
from ..grammar.references import AFTER_A_FIGURE, citation_around, word_after
from ..grammar.vocabulary import MONTHS
from ..model.changes import Change, Edit
from ..model.regions import Region
from ..text.raw import LONGEST_GAP, lazy, look_back, word_set
from .quoting import new_span, new_text, old_span, old_text

LONGEST_LABEL = 40

# As plain text has them: "energy.8" and "energy[8]". In "within [30] days" it is a figure.
_NOTE_MARK = lazy(
    r"(?:(?<=[a-z\d.,;:)\]”\"])|(?<=[.;”] ))\[\d{1,3}\](?!%)"
    r"|(?<=[a-z]\[)\d{1,3}(?=\])|(?<=[a-z)”]{2}[.,;”])\d{1,3}(?![\d.,%])"
)
_SOURCE_NUMBER = lazy(r"[\d.,()a-z–-]{1,24}")
_PLAIN_DECIMAL = lazy(r"\d{1,2}\.\d{1,4}")
# No quantity comes before these, nor before a quoted term.
_OPENERS = word_set(
    "The A An Each Any All No If In On For This Either Neither Where When Unless Subject Except"
    " Der Die Das Le La Les El Los Las"
) | {""}
_CITED_SUBJECT = lazy(r"(?:[A-Z]\w*[A-Z]|\([A-Z][^()]{2,60}\)) [a-z]")
_ABBREVIATIONS = word_set("no nos max min approx pp vol").union(
    (month for month in MONTHS if len(month) <= len("sept")),
    (word for word, division in DIVISIONS.items() if division.is_abbreviated),
)
_ITEM_ENDS = (".", ";", ":", "; and", "; or", "—", "--", "。", "；", "：")


def relabelling(before: str, after: str, edit: Region) -> tuple[Head | None, Head | None] | None:
    """The two labels, if the edit is of a label alone. One may be given or taken away."""
    old = _head_around(before, edit.old_start, edit.old_end)
    if not old and edit.old_start < edit.old_end:
        return None
    new = _head_around(after, edit.new_start, edit.new_end)
    is_given = new and edit.old_start == edit.old_end
    is_taken = old and edit.new_start == edit.new_end
    return (old, new) if (old and new) or is_given or is_taken else None


def relabelled(change: Change, edit: Edit) -> tuple[Head, Head] | None:
    """The same for an edit of a finished change, if both sides have a label."""
    span = Region(*old_span(change, edit), *new_span(change, edit))
    old, new = relabelling(old_text(change), new_text(change), span) or (None, None)
    return (old, new) if old and new else None


def may_be_figure(head: Head, text: str) -> bool:
    """Whether a label could as well be the number of "2.5 Million Dollars" or "1.5 FTE"."""
    return (
        _PLAIN_DECIMAL().fullmatch(head.label) is not None
        and look_back(text, head.end, LONGEST_GAP).rstrip().endswith(head.label)
        and word_after(text, head.end) not in _OPENERS
    )


def changes_note_mark(before: str, after: str, edit: Region) -> bool:
    old = _NOTE_MARK().match(before, edit.old_start)
    new = old and _NOTE_MARK().match(after, edit.new_start)
    if not (old and new and (old.end(), new.end()) == (edit.old_end, edit.new_end)):
        return False
    word = look_back(after, edit.new_start, LONGEST_LABEL).rpartition(" ")[2]
    is_abbreviated = word.endswith(".") and word[:-1].lower() in _ABBREVIATIONS
    following = word_after(after, edit.new_end)
    return not is_abbreviated and (following.istitle() or following.lower() not in AFTER_A_FIGURE)


def changes_reference(before: str, after: str, edit: Region) -> bool:
    """Whether both sides cite something, and not the same thing."""
    words = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    was, now = (DIVISIONS.get(word.lower()) for word in words)
    if was and now and was.kind == now.kind:
        return False  # "Rule" to "Rules"
    new = _cited(after, edit.new_start, edit.new_end)
    return bool(new) and _cited(before, edit.old_start, edit.old_end) not in (None, new)


def _cited(text: str, start: int, end: int) -> object:
    if citation := citation_around(text, start, end):
        return [(cited.kind, cited.number, cited.items) for cited in citation.references]
    is_source = _SOURCE_NUMBER().fullmatch(text, start, end) and cites_source(text, start)
    return text[start:end] if is_source else None


def _head_around(text: str, start: int, end: int) -> Head | None:
    lead = look_back(text, start, LONGEST_GAP)
    line = lead.rpartition("\n")[2]
    if len(line.lstrip()) > LONGEST_LABEL or end - start > LONGEST_LABEL:
        return None
    position, above = start - len(line), lead[: len(lead) - len(line)]
    if above.strip() and not (above.rstrip().endswith(_ITEM_ENDS) or above.count("\n", -4) > 1):
        return None  # The line continues a sentence.
    is_second = False
    while (head := head_of(text, position)) and head.end <= start and head.end < len(text):
        position, is_second = head.end, True  # The second label of "SEC. 5. (a)".
    if not head or end > head.end or _is_figure(text, position):
        return None
    # In "(1) Section 101." and "Article 101 TFEU applies" it names another provision.
    is_named = head.kind is not None and not head.label[0].isdigit()
    is_cited = is_second or (not head.is_set_off and _CITED_SUBJECT().match(text, head.end))
    return None if is_named and is_cited else head


def _is_figure(text: str, start: int) -> bool:
    """The number of "1. March" or "2.5 MW"."""
    label = label_at(text, start)
    if not label or label.form != DECIMAL:
        return False
    word = word_after(text, label.text_start)
    return word.lower() in AFTER_A_FIGURE and (word.lower() in MONTHS or not word.istitle())
