"""Finds the lines of furniture that the corresponding sheets of the other version lack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from ...grammar.pages import NUMBER_FIELD, page_label, without_guide
from ...model.versions import Cut
from ...text.tokens import bare_words
from ...work import Work
from .lines import NEAR, Line, Run
from .sheets import EXACT, SAME, Counterparts, has_sections

# A line is another one edited if they share this much of their words.
RELATED = 0.4
# Each line is tried against this many, so that a very long header stays linear.
MOST_TRIED = 20
# In so few pages, a left or right head may occur only once.
SHORT_DOCUMENT = 4


class Sheets:
    """One version's furniture."""

    def __init__(
        self,
        cut: Cut,
        starts: Sequence[int],
        lines: list[list[Line]],
        counterparts: Sequence[Counterparts],
    ) -> None:
        self.starts, self.lines, self.counterparts = starts, lines, counterparts
        self.are_pages, self._outline = not has_sections(cut), cut.outline
        self.wordings = [{line.wording for line in sheet} for sheet in lines]

    def has(self, wording: str, *sheets: int) -> bool:
        return any(0 <= n < len(self.lines) and wording in self.wordings[n] for n in sheets)

    def alternates(self, line: Line) -> bool:
        """Whether it is on left pages only, or on right ones."""
        wording, sheet = line.wording, line.sheet
        recurs = self.has(wording, sheet - 2, sheet + 2) or len(self.lines) <= SHORT_DOCUMENT
        return self.are_pages and recurs and not self.has(wording, sheet - 1, sheet + 1)

    def beyond(self, sheet: int, others: set[str]) -> list[Line]:
        """A sheet's lines that have none of some wordings."""
        return [line for line in self.lines[sheet][: 5 * MOST_TRIED] if line.wording not in others]

    def is_guide(self, line: Line, other: Sheets) -> bool:
        """Whether it only repeats a heading, to say what its page is about."""
        words = frozenset(bare_words(without_guide(line.wording))) - {NUMBER_FIELD, "-"}
        is_title = words in self._titles or words in other._titles
        return len(words) > 1 and (is_title or words <= self.section_words(line.sheet))

    @cached_property
    def _titles(self) -> set[frozenset[str]]:
        return {frozenset(bare_words(title)) - {"-"} for title in self._outline.titles}

    def section_words(self, sheet: int) -> set[str]:
        paths = map(self._outline.section_at, self.starts[sheet : sheet + 2])
        return set(bare_words(" ".join(filter(None, paths))))


def differences(own: Sheets, other: Sheets, work: Work) -> Iterator[tuple[Line, Line | None]]:
    """Each line that pagination does not explain, with the one that stands in its place."""
    anywhere = {without_guide(wording) for wording in set().union(*other.wordings)}
    for sheet, lines in enumerate(own.lines):
        sheets, share = own.counterparts[sheet]
        for line in work.each(lines, 5):
            if not line.text:
                continue
            if not sheets:
                if not page_label(line.wording) and without_guide(line.wording) not in anywhere:
                    yield line, None
            elif not other.has(line.wording, *sheets[: 1 if share >= SAME else None]):
                work.spend(100)
                yield from _missing(line, own, other)
            elif line.counts and (twin := _altered_twin(line, own, other)):
                yield line, twin


def _missing(line: Line, own: Sheets, other: Sheets) -> Iterator[tuple[Line, Line | None]]:
    sheets, share = own.counterparts[line.sheet]
    sheet = sheets[0]
    if own.alternates(line) and (sheet - line.sheet) % 2 and len(other.lines) > 2:
        sheet += 1 if sheet < 2 or sheet + 1 in sheets else -1
    rivals = other.beyond(sheet, own.wordings[line.sheet])
    if f" {line.wording} " in f" {' '.join(rival.wording for rival in rivals)} ":
        return  # It is set in other lines there. Those are checked in their turn.
    rivals = [rival for rival in rivals if rival.text][:MOST_TRIED]
    rival = max(rivals, key=lambda rival: _likeness(line, rival), default=None)
    if rival and _likeness(line, rival) < RELATED:
        left = own.beyond(line.sheet, other.wordings[sheet])
        alone = [[one for one in side if _stands_like(one, line)] for side in (left, rivals)]
        rival = alone[1][0] if len(alone[0]) == 1 == len(alone[1]) else None
    if share < EXACT and (own.is_guide(line, other) or page_label(line.wording)):
        rival = None if own.are_pages and line.wording != NUMBER_FIELD else rival
    if rival is None and page_label(line.wording):
        is_left_out = all(other.has(line.wording, sheet + step) for step in (-1, 1))
        if not (is_left_out and share >= EXACT and sheet == line.sheet):
            return
    if not (own.are_pages and other.are_pages and _is_pagination(line, rival, own, other)):
        yield line, rival


def _stands_like(line: Line, other: Line) -> bool:
    has_words = [any(map(str.isalpha, each.wording)) for each in (line, other)]
    return line.role == other.role and (has_words[0] == has_words[1] or line.role == "page_number")


@lru_cache(maxsize=256)  # The same lines differ on page after page.
def _words(wording: str) -> set[str]:
    return set(bare_words(wording)) - {NUMBER_FIELD}


def _likeness(line: Line, rival: Line) -> float:
    own, others = _words(line.wording), _words(rival.wording)
    return 2 * len(own & others) / max(1, len(own) + len(others))


def _is_pagination(line: Line, rival: Line | None, own: Sheets, other: Sheets) -> bool:
    """Whether a page lacks the line only because of where its text fell."""
    wording, sheet = line.wording, line.sheet
    sheets, share = own.counterparts[sheet]
    keeps_side = (sheet - sheets[0]) % 2 == 0  # as a left or right page
    if share >= EXACT and keeps_side:
        return False
    near = [n + step for n in sheets for step in (-1, 0, 1) if 0 <= n + step < len(other.lines)]
    if (guided := without_guide(wording)) != wording:
        return any(guided == without_guide(each) for n in near for each in other.wordings[n])
    if rival:
        words = _words(line.wording) - _words(rival.wording)
        if words and words <= own.section_words(sheet):
            return True
    if not other.has(wording, *near):
        return False
    alternates = own.alternates(line)
    return alternates and not keeps_side if share >= SAME else alternates or rival is None


def _altered_twin(line: Line, own: Sheets, other: Sheets) -> Line | None:
    """The line with its wording there, if it counts from another start or in another form."""
    sheets, share = own.counterparts[line.sheet]
    if share < SAME and all(count.run.first_sheet != line.sheet for count in line.counts):
        return None
    twins = [
        twin
        for twin in other.lines[sheets[0]][: 5 * MOST_TRIED]
        if twin.wording == line.wording and len(twin.counts) == len(line.counts)
    ]
    for twin in twins:
        pairs = zip(line.counts, twin.counts, strict=True)
        counts_alike = all(a.value == b.value or _count_alike(a.run, b.run, own) for a, b in pairs)
        if counts_alike and (share < EXACT or twin.form == line.form):
            return None
    return twins[0] if twins else None


def _count_alike(run: Run, other: Run, own: Sheets) -> bool:
    """Both count all pages alike, or start alike at the same place in the text."""
    if run.offset == other.offset:
        return True
    # A first page often shows no number.
    starts_there = run.first_sheet == other.first_sheet
    if run.first != other.first and (starts_there or max(run.first, other.first) > 2):
        return False
    sheets = own.counterparts[run.first_sheet].sheets
    lengths = sorted(each.last_sheet - each.first_sheet for each in (run, other))
    is_stray = not lengths[0] and lengths[1] > NEAR
    return not is_stray and (not sheets or min(abs(n - other.first_sheet) for n in sheets) <= NEAR)
