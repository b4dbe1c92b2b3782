"""Edits of letter case that are typography: in a heading, or from one format to another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..grammar.duties import FORCES
from ..model.changes import Change
from ..model.outline import Outline
from ..model.structure import HEADING
from ..model.versions import Cut, Version
from ..text.normalize import fold
from ..text.unwrap import words
from ..work import Work
from .punctuation import is_same_wording
from .quoting import LONGEST_QUOTE, edit_words, new_text, old_text

# A title leaves out the mark before its heading, such as "# ".
_TITLE_SLACK = 1


def recapitalized(
    changes: Sequence[Change], before: Version, after: Version, work: Work
) -> Iterator[tuple[int, list[int]]]:
    across_formats = bool(before.reader and after.reader and before.reader != after.reader)
    cuts = before.cut, after.cut
    categories = ("wording", "punctuation") if across_formats else ("wording",)
    for index, change in enumerate(work.each(changes, 3)):
        numbers = [
            number
            for number, edit in enumerate(change.edits)
            if edit.category in categories
            and (across_formats or edit.removed[:1].lower() == edit.inserted[:1].lower())
            and _is_typography(
                edit_words(change, edit),
                (edit.before_start, edit.after_start),
                cuts,
                across_formats,
            )
        ]
        if numbers:
            yield index, numbers
        elif index and change.kind == "added" and changes[index - 1].kind == "removed":
            # In other capitals, a short passage may share no word with its counterpart.
            removed = changes[index - 1]
            texts = old_text(removed), new_text(change)
            offsets = removed.before_start or 0, change.after_start or 0
            is_short = max(map(len, texts)) <= LONGEST_QUOTE and texts[0] != texts[1]
            if is_short and _is_typography(
                (words(texts[0]), words(texts[1])), offsets, cuts, across_formats
            ):
                yield from ((index - 1, []), (index, []))


def respelled_sections(changes: list[Change], outline: Outline) -> list[Change]:
    """A removal is filed under its section as the new version capitalizes it."""
    sections = {change.section for change in changes if change.kind == "removed"}
    titles = {title for section in sections if section for title in section.split(" > ")}
    if not (lost := titles.difference(outline.titles) if titles else None):
        return changes
    spellings = {title.casefold(): title for title in outline.titles}
    renamed = {title: spellings.get(title.casefold(), title) for title in lost}
    paths = {
        section: path
        for section in filter(None, sections)
        if (path := " > ".join(renamed.get(part, part) for part in section.split(" > "))) != section
    }
    return [c._replace(section=paths[c.section]) if c.section in paths else c for c in changes]


def _is_typography(
    texts: tuple[str, str], offsets: tuple[int, int], cuts: tuple[Cut, Cut], across: bool
) -> bool:
    old, new = map(fold, texts)
    is_recased = old.casefold() == new.casefold()
    if not is_recased and not (across and is_same_wording(old, new)):
        return False
    if any(map(_in_heading, cuts, offsets)):
        return True
    # One format prints small capitals where the other has the letters as they were typed.
    is_capitals = any(len(side) > 1 and side.isupper() for side in (old, new))
    return across and is_capitals and old != new and old.lower() not in FORCES


def _in_heading(cut: Cut, offset: int) -> bool:
    if cut.blocks.overlapping(HEADING, offset - 1, offset + 1):
        return True
    heading = cut.outline.heading_at(offset)
    if heading < 0:
        return False
    return offset - cut.outline.starts[heading] < len(cut.outline.titles[heading]) + _TITLE_SLACK
