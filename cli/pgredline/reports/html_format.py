"""One self-contained page. Its style and script are the files in `page`."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pgredline.reports import html_marks, wording
from pgredline.reports.flow import Block, Changed, Flow, flow
from pgredline.reports.html_outline import outline
from pgredline.reports.html_parts import Arranger
from pgredline.reports.marking import Marker
from pgredline.reports.model import Change, Report
from pgredline.reports.overview import memo_listings, overview
from pgredline.reports.summary import Summary
from pgredline.reports.typesetting import one_line, shorten

PageImages = Mapping[tuple[str, int], bytes]  # by side and page

_PAGE = Path(__file__).with_name("page")
_STYLES = ("summary.css", "toolbar.css", "redline.css", "tables.css", "print.css")
_SCRIPTS = (
    "page.js",
    "search.js",
    "filters.js",
    "navigation.js",
    "tables.js",
    "review.js",
    "start.js",
)
_IMAGE_TYPES = {b"\x89P": "png", b"\xff\xd8": "jpeg", b"RI": "webp"}


def render_html(report: Report, *, brief: bool = False, images: PageImages | None = None) -> bytes:
    summary, images = Summary(report), images or {}
    has_redline = bool(report.changes) and not brief
    blocks, notes, margins = flow(report) if has_redline else Flow([], [], [])
    arranger = Arranger(report, summary.folds)
    heads = [Changed(c.after_start or c.before_start or 0, c, "change") for c in margins]
    streams: dict[str, Sequence[Block]]
    streams = {"": blocks, "Notes": notes, "Running heads and feet": heads}
    style, script = _asset(*_STYLES), _asset(*_SCRIPTS) if has_redline else Markup()
    page = (
        _environment(report)
        .get_template("report.html")
        .render(
            report=report,
            summary=summary,
            listings=memo_listings(report) if brief else overview(report),
            brief=brief,
            has_redline=has_redline,
            streams=[(title, arranger.chunks(found)) for title, found in streams.items() if found],
            outline=outline(report.changes),
            images={f"{side}-{page}": _address(image) for (side, page), image in images.items()},
            pages_of=partial(_pages_of, images),
            style=style,
            script=script,
            # The page can load nothing and run nothing but these two.
            policy=f"default-src 'none'; img-src data:; style-src {_source(style)};"
            f" script-src {_source(script)}",
        )
    )
    return page.encode()


def _environment(report: Report) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "line": one_line,
        "shorten": shorten,
        "number": "{:,}".format,
        "plural": wording.plural,
        "review": wording.review_of,
        "place": partial(wording.place_of, report),
        "origin": partial(wording.origin_of, report),
        "pieces": lambda change: Marker(report, change).pieces(),
        "old_text": lambda change: Marker(report, change).before(),
        "marked": html_marks.marked,
        "direction": html_marks.direction,
        "cells": html_marks.row_cells,
    }
    return environment


def _pages_of(images: PageImages, change: Change) -> str:
    place = change.edits[0] if change.edits else change
    pages = ("before", place.before_page), ("after", place.after_page)
    return " ".join(f"{side}-{page}" for side, page in pages if (side, page) in images)


def _address(image: bytes) -> str:
    return f"data:image/{_IMAGE_TYPES[image[:2]]};base64,{b64encode(image).decode()}"


def _asset(*names: str) -> Markup:
    return Markup("\n".join((_PAGE / name).read_text("utf-8") for name in names))


def _source(asset: str) -> str:
    return f"'sha256-{b64encode(sha256(asset.encode()).digest()).decode()}'"
