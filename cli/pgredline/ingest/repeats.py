"""Recognizes the files that an earlier run stored, so that repeating a command adds nothing."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

from psycopg.rows import DictRow

from pgredline.ingest.filings import Filing


def match_by_name(filings: list[Filing], history: list[DictRow]) -> None:
    """For a folder, which may be ingested again long after the history has moved on."""
    stored = {(version["file_name"], version["body_sha256"]): version for version in history}
    previous = None
    for filing in _readable(filings):
        filing.stored_as = stored.get((filing.name, filing.digest))
        if not filing.stored_as and previous and previous.digest == filing.digest:
            filing.stored_as = previous.stored_as
        previous = filing
    _mark_late(filings)


def match_by_date(filings: list[Filing], history: list[DictRow]) -> None:
    stored = {(v["filed_on"], v["body_sha256"]): v for v in history if v["position"]}
    for filing in filings:
        filing.stored_as = stored.get((filing.filed_on, filing.digest))


def match_the_end(filings: list[Filing], history: list[DictRow], refused: Collection[str]) -> None:
    """The longest run of leading files that is, in order, the end of the history.

    A file with new text may stand among them: it was refused then, and has been mended since.
    """
    current = [version for version in history if version["position"]]
    versions = [list(run)[-1] for _, run in groupby(current, lambda v: v["body_sha256"])]
    texts = [version["body_sha256"] for version in versions]
    known = set(texts)
    runs: list[list[Filing]] = []  # neighbours with one text make one version
    for digest, same in groupby(_readable(filings), lambda filing: filing.digest):
        run = list(same)
        if digest in known:
            runs.append(run)
        elif not runs and run[0].name not in refused:
            return
    given = [run[0].digest for run in runs]
    for count in range(min(len(given), len(texts)), 0, -1):
        if given[:count] == texts[-count:]:
            for run, version in zip(runs, versions[-count:], strict=False):
                for filing in run:
                    filing.stored_as = version
            break
    _mark_late(filings)


def leave_markup_to_the_database(filings: list[Filing], history: list[DictRow]) -> None:
    """Other bytes with the same text can differ in a link or a picture, which `ingest` can tell.

    It is asked wherever a new version would be in its place: by its date, or after the latest.
    """
    latest = next((version for version in reversed(history) if version["position"]), None)
    for filing in reversed(_readable(filings)):
        if not (match := filing.stored_as):
            continue
        is_another_file = filing.file_sha256 != match["file_sha256"]
        if is_another_file and (filing.filed_on or match is latest):
            filing.stored_as = None
        else:
            latest = None


def _readable(filings: list[Filing]) -> list[Filing]:
    return [filing for filing in filings if filing.digest]


def _mark_late(filings: list[Filing]) -> None:
    """Stored now, such a file would pose as the latest version."""
    is_overtaken = False
    for filing in reversed(_readable(filings)):
        if filing.stored_as:
            is_overtaken |= filing.stored_as["position"] is not None
        else:
            filing.is_late = is_overtaken
