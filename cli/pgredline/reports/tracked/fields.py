"""Finds the codes of fields that were inserted with their results."""

from __future__ import annotations

from collections.abc import Iterator

from lxml.etree import _Element

from pgredline.readers.word.tags import W, child
from pgredline.reports.tracked.elements import RUN, new, own, parent_of, set_text, unwrap


def codes_of_new_fields(paragraph: _Element) -> Iterator[_Element]:
    """Left untracked, a field whose whole result is new would fill itself in after a rejection."""
    for simple in list(own(paragraph, f"{W}fldSimple")):
        if {content.tag for content in simple} == {f"{W}ins"}:
            spell_out(simple)
    fields: list[tuple[list[_Element], set[object]]] = []  # the open ones: codes, and revisions
    for run in list(own(paragraph, RUN)):
        mark = child(run, "fldChar")
        kind = None if mark is None else mark.get(f"{W}fldCharType")
        if kind == "begin":
            fields.append(([], set()))
        if fields and (kind or child(run, "instrText") is not None):
            fields[-1][0].append(run)
        elif child(run, "t") is not None or child(run, "delText") is not None:
            for _, revisions in fields:
                revisions.add(parent_of(run).tag)
        if fields and kind == "end":
            codes, revisions = fields.pop()
            yield from codes if revisions == {f"{W}ins"} else ()


def spell_out(field: _Element) -> None:
    """The short form of a field cannot be tracked."""
    begin, separate, end = (
        new("r", new("fldChar", fldCharType=kind)) for kind in ("begin", "separate", "end")
    )
    set_text(code := new("instrText"), field.get(f"{W}instr", ""))
    field[:] = [begin, new("r", code), separate, *field, end]
    unwrap(field)
