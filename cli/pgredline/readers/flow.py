"""Collects inline text into paragraphs, with white space as a reader sees it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pgredline.readers.blocks import DEEPEST_HEADING, Block, Paragraph, on_one_line
from pgredline.readers.markers import DENOMINATOR, superscript
from pgredline.readers.runs import (
    HIDDEN,
    LIST_LEVEL,
    PLAIN,
    POSITION,
    RAISED,
    SPACE,
    Look,
    Run,
    one_line,
    plain,
    point,
    switched,
)

_SPACED_SINGLY = re.compile(r"\S+(?:\s\S+)*|\s+")


class Flow:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.level = 0
        self.list_level = 1  # of the current paragraph, if it is a bulleted item
        self.has_text = False  # in the current paragraph
        self._runs: list[Run] = []
        self._gap: Run | None = None  # written only if more text follows
        self._has_raised = False
        self._label: list[Run] = []
        self._label_needs_text = False
        self._hidden: list[str] = []
        self._notes: list[Block] = []

    def write(
        self, text: str | None, look: Look = PLAIN, origin: object = None, role: str = ""
    ) -> None:
        if not text:
            return
        words = " ".join(text.split())
        if origin is not None and len(words) < len(text.strip()):
            # Each run must match its origin character for character.
            for part in _SPACED_SINGLY.finditer(text):
                self._write(part[0], one_line(part[0]), look, role, origin, part.start())
        else:
            self._write(text, words, look, role, origin, 0)

    def _write(
        self, text: str, words: str, look: Look, role: str, origin: object, offset: int
    ) -> None:
        indent = len(text) - len(text.lstrip())
        if indent and self._gap is None:
            self._gap = SPACE if origin is None else Run(" ", None, "", origin, offset)
        if not words:
            return
        if self._hidden:
            self._end_hidden()
        if self._gap is not None and self.has_text:
            self._runs.append(self._gap)
        self._runs.append(Run(words, look, role, origin, offset + indent))
        self.has_text = True
        self._has_raised |= POSITION in look
        if not text[-1].isspace():
            self._gap = None
        elif origin is None:
            self._gap = SPACE
        else:
            self._gap = Run(" ", None, "", origin, offset + indent + len(words))

    def break_line(self, origin: object = None) -> None:
        earlier = self._gap.text.strip(" ") if self._gap else ""
        self._gap = Run(earlier + "\n", None, "", origin)

    def put(self, run: Run) -> None:
        """Add a run that has no text."""
        self._runs.append(run)

    def hide(self, text: str) -> None:
        """Keep text that is not shown as markup, at the place where it would stand."""
        self._hidden.append(text)

    def _end_hidden(self) -> None:
        if hidden := one_line("".join(self._hidden)):
            self._runs.append(point(HIDDEN, hidden))
        self._hidden = []

    def label(self, text: str, role: str = "", separator: str = " ") -> None:
        """Put a number or a bullet in front of the next text, however deeply that is nested."""
        self.end_paragraph()
        self.number(text, role, separator)

    def number(self, text: str, role: str, separator: str = " ") -> None:
        """Put a number or a bullet in front of the current paragraph."""
        if text:
            self.lead([Run(text, PLAIN, role), Run(separator, None)])

    def lead(self, runs: Iterable[Run]) -> None:
        self._label += runs
        self._label_needs_text = False

    def drop_label_if_alone(self) -> None:
        """Text was left out, and a number with nothing else after it goes too."""
        self._label_needs_text = True

    def note(self, blocks: Iterable[Block]) -> None:
        """Place a footnote or a text box after the current paragraph, not in mid-sentence."""
        self._notes.extend(blocks)

    def end_paragraph(self, *, with_label: bool = False) -> None:
        """`with_label` writes a waiting label even if no text has followed it."""
        if self._hidden:
            self._end_hidden()
        runs = _with_raised_digits(self._runs) if self._has_raised else self._runs
        if self.list_level > 1:
            runs = [_at_level(run, self.list_level) for run in runs]
        if self._label and (self.has_text or with_label):
            if self.has_text or not self._label_needs_text:
                runs = _labelled(self._label, runs)
            self._label = []
        if runs:
            level = min(self.level, DEEPEST_HEADING)
            self.blocks.append(Paragraph(on_one_line(runs) if level else runs, level))
            self._runs = []
        self._gap, self.has_text, self._has_raised = None, False, False
        if self._notes:
            self.blocks += self._notes
            self._notes = []

    def add(self, blocks: Iterable[Block]) -> None:
        self.end_paragraph(with_label=True)
        self.blocks.extend(blocks)

    def finish(self) -> list[Block]:
        self.end_paragraph(with_label=True)
        return self.blocks


def _at_level(run: Run, level: int) -> Run:
    if not run.text or run.look is None:
        return run
    return run._replace(look=switched(run.look, LIST_LEVEL, str(level)))


def _labelled(label: list[Run], runs: Sequence[Run]) -> list[Run]:
    """A label looks like the text that it leads, as it would if it had been typed."""
    look = next((run.look for run in runs if run.text), None)
    if look is None:
        return [*(label[:-1] if label[-1].text.isspace() else label), *runs]
    look = switched(look, POSITION, None) if POSITION in look else look
    return [*(Run(run.text, look, run.role) if run.look is PLAIN else run for run in label), *runs]


def _with_raised_digits(runs: list[Run]) -> list[Run]:
    """Each raised stretch is judged whole, however its runs are split."""
    result: list[Run] = []
    groups = groupby(_with_height(runs), lambda pair: pair[1])
    stretches = [(raised, [run for run, _ in group]) for raised, group in groups]
    for index, (raised, stretch) in enumerate(stretches):
        shown, start = superscript(text := plain(stretch)), 0
        following = plain(stretches[index + 1][1]) if index + 1 < len(stretches) else ""
        if raised and text.isdecimal() and DENOMINATOR.match(following):
            shown = text
            if result and result[-1].text[-1:].isdecimal():
                result.append(SPACE)  # 5 and a half is not 51/2.
        for run in stretch:
            if raised and shown != text and run.text and run.look:
                look = switched(run.look, POSITION, None)
                run = run._replace(text=shown[start : start + len(run.text)], look=look)
            result.append(run)
            start += len(run.text)
    return result


def _with_height(runs: list[Run]) -> Iterator[tuple[Run, bool]]:
    """Each run and whether it is raised. A gap between words goes with the run before it."""
    raised = False
    for run in runs:
        if run.text and run.look is not None:
            raised = run.look.get(POSITION) == RAISED
        yield run, raised
