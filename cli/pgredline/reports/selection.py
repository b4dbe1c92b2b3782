"""Narrows a report to what its reader asked for."""

from __future__ import annotations

from dataclasses import replace

from pgredline.reports.model import Change, Report
from pgredline.reports.request import Filter
from pgredline.reports.typesetting import one_line


def filtered(report: Report, wanted: Filter) -> Report:
    """A change must pass every kind of filter. A summary's row stays if one of its changes does."""
    if not (selection := _in_words(wanted)):
        return report
    section = one_line(wanted.section).casefold()

    def is_in_section(path: str | None) -> bool:
        return not section or section in one_line(path).casefold()

    def passes(change: Change) -> bool:
        return (
            (not wanted.categories or change.category in wanted.categories)
            and (not wanted.kinds or change.kind in wanted.kinds)
            and (not wanted.statuses or change.review_status in wanted.statuses)
            and is_in_section(change.section)
        )

    changes = list(filter(passes, report.changes))
    ids = {change.change_id for change in changes}
    # Markup and table changes have a section, but no category, kind or review.
    has_events = not (wanted.categories or wanted.kinds or wanted.statuses)
    return replace(
        report,
        selection=selection,
        changes=changes,
        key_changes=[key for key in report.key_changes if ids.intersection(key.change_ids)],
        provision_changes=[p for p in report.provision_changes if ids.intersection(p.change_ids)],
        definition_changes=[term for term in report.definition_changes if term.change_id in ids],
        markup_changes=[
            m for m in report.markup_changes if has_events and is_in_section(m.section)
        ],
        table_changes=[t for t in report.table_changes if has_events and is_in_section(t.section)],
    )


def _in_words(wanted: Filter) -> str:
    named = {"category": wanted.categories, "kind": wanted.kinds, "review status": wanted.statuses}
    terms = [f"{name} {' or '.join(values)}" for name, values in named.items() if values]
    if wanted.section is not None:
        terms.append(f'"{wanted.section}" in the section')
    return " and ".join(terms)


def without_internal_notes(report: Report) -> Report:
    """For a reader outside the team. The rows are changed in place."""
    for change in report.all_changes:
        change.review_status = "unreviewed"
        change.review_note = change.reviewed_by = change.reviewed_at = None
    selection = report.selection and "the sender's filter"
    return replace(report, for_sending=True, attention=[], selection=selection)
