"""Edits that only renumber a passage or a cross-reference."""

import re

from ..grammar.references import (
    AFTER_A_FIGURE,
    CHUNK,
    LONGEST_LABEL,
    NEXT_WORD,
    ROMAN,
    is_reference,
)
from ..grammar.vocabulary import CJK_NUMERALS, MONTHS
from ..model.regions import Region
from ..text.raw import LONGEST_GAP, lazy, look_back

# An edit longer than a short list of references is more than a renumbering.
LONGEST_RENUMBERING = 80

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_ITEM = rf"(?:\d{{1,2}}[a-z]?|[A-Za-z]|aa|bb|cc|dd|{ROMAN})"
_HEAD_LABEL = lazy(
    rf"(?:\({_ITEM}\))+|(?:{_ITEM}|\d{{3}})[.)°]|\[\d{{1,3}}\]"
    r"|(?P<decimal>(?:[1-9]\d{0,2}|[A-Z])(?:\.\d{1,4}){1,6}(?:-\d{1,3})?)[.)]?"
)
_COUNTER = lazy(
    rf"(?<![a-z])[{_RAISED}]++|"
    r"\[\d{1,3}\]|(?<=\[)\d{1,3}(?=\])|(?<=[a-z)”]{2}[.,;”])\d{1,3}(?![\d.,%])"
    r"|(?<![^\n])\d{1,3}(?= \| (?:[^\s|]++ ){5})"
)
_LETTERED = lazy(r"(?:\((?:[a-z]|[ivx]{2,4})\))+[,;.]?")
_SPACED_FIGURE = lazy(r"(?:  |\t)[$€£(-]?\d[\d.,]*+[%)]?(?:  |\s*$)")
_CJK_NUMBER = rf"[\d{CJK_NUMERALS}]"
_CJK_LABEL = lazy(
    rf"第 ?{_CJK_NUMBER}{{1,8}} ?[条條章节節款项項编編号號](?:[之の]{_CJK_NUMBER}{{1,3}})?"
    rf"|(?<![^\s。；：])(?:[（(][{CJK_NUMERALS}]{{1,3}}[）)]|（\d\d?）|{_CJK_NUMBER}{{1,3}}、)"
)


def is_renumbering(before: str, after: str, edit: Region) -> bool:
    if max(edit.old_end - edit.old_start, edit.new_end - edit.new_start) > LONGEST_RENUMBERING:
        return False
    if _is_counter(before, edit.old_start, edit.old_end) and _is_counter(
        after, edit.new_start, edit.new_end
    ):
        return True
    old, new = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    if old.rstrip(_RAISED) == new.rstrip(_RAISED) and len(old.rstrip(_RAISED)) > 2:
        return old[-1] in _RAISED and new[-1] in _RAISED  # A note's mark, and not m² to m³.
    olds, news = (
        _chunks(before, edit.old_start, edit.old_end),
        _chunks(after, edit.new_start, edit.new_end),
    )
    if len(olds) != len(news):
        # A label was given to a passage, or taken from it.
        text, longer, shorter = (
            (before, olds, news) if len(olds) > len(news) else (after, news, olds)
        )
        rest_is_same = [chunk[0] for chunk in longer[1:]] == [chunk[0] for chunk in shorter]
        return rest_is_same and _is_head_label(text, longer[0])
    changed = [(old, new) for old, new in zip(olds, news, strict=True) if old[0] != new[0]]
    return bool(changed) and all(_relabels(before, old, after, new) for old, new in changed)


def is_cjk_renumbering(before: str, after: str, edit: Region) -> bool:
    return _in_cjk_label(before, edit.old_start, edit.old_end) and _in_cjk_label(
        after, edit.new_start, edit.new_end
    )


def _is_counter(text: str, start: int, end: int) -> bool:
    """A footnote's mark, or the number of a table row that holds a sentence."""
    counter = _COUNTER().match(text, start)
    return counter is not None and counter.end() == end


def _chunks(text: str, start: int, end: int) -> list[re.Match[str]]:
    """The runs of non-space characters that the span covers or adjoins."""
    lead = look_back(text, start, LONGEST_LABEL)
    if lead and not lead[-1].isspace():
        start -= len(lead.rsplit(None, 1)[-1])
    if tail := CHUNK().match(text, end, end + LONGEST_LABEL):
        end = tail.end()
    return list(CHUNK().finditer(text, start, end))


def _relabels(before: str, old: re.Match[str], after: str, new: re.Match[str]) -> bool:
    if _is_head_label(before, old):
        return _is_head_label(after, new)
    if _LETTERED().fullmatch(old[0]) and _LETTERED().fullmatch(new[0]):
        return True
    return is_reference(before, old) and is_reference(after, new)


def _is_head_label(text: str, chunk: re.Match[str]) -> bool:
    label = _HEAD_LABEL().fullmatch(chunk[0].strip("*"))
    following = label and NEXT_WORD().match(text, chunk.end())
    if not label or not following or not _starts_item(text, chunk.start()):
        return False
    word = following[2]
    if not any(map(str.isdigit, chunk[0])):
        return True
    if word.lower() in AFTER_A_FIGURE and (word.lower() in MONTHS or not word.istitle()):
        return False
    if label["decimal"] and label["decimal"] == chunk[0] and chunk[0].count(".") == 1:
        # "4.2" is a value unless a caption or a sentence follows, with no columns of figures.
        line = text[chunk.end() : chunk.end() + LONGEST_GAP].partition("\n")[0]
        is_row = " | " in line or _SPACED_FIGURE().search(line)
        return (word[:1].isupper() or word in ("[", "“", '"')) and not is_row
    if word == "|":
        return chunk[0].endswith(".")
    return word.isalpha() or word in ("[", "(", "“", '"', "*", "§")


def _starts_item(text: str, start: int) -> bool:
    """At the head of the text, or of a line that does not continue a sentence."""
    window = look_back(text, start, LONGEST_GAP)
    lead = window.rstrip().rstrip("#*•>").rstrip()
    if not lead:
        return True
    breaks = window.count("\n", len(lead))
    return breaks > 0 and lead.endswith((".", ";", ":", "; and", "; or", "—", "--"))


def _in_cjk_label(text: str, start: int, end: int) -> bool:
    if text[start:end].strip(CJK_NUMERALS + "0123456789０１２３４５６７８９之の"):
        return False
    labels = _CJK_LABEL().finditer(text, max(0, start - 16), end + 16)
    return any(label.start() <= start and end <= label.end() for label in labels)
