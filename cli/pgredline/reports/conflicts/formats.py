"""The three-way report as lines of text, as a page and as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from pgredline.reports.conflicts import TITLES, ThreeWays, readings
from pgredline.reports.text_lines import Line
from pgredline.reports.typesetting import one_line
from pgredline.reports.wording import plural

_FOLDER = Path(__file__).parent


def lines(report: ThreeWays, *, unfold: bool) -> Iterator[Line]:
    base, ours, theirs = map(one_line, report.names)
    yield Line([("heading", f"{base} → ours: {ours}, theirs: {theirs}")])
    yield from (Line([("notice", str(notice))]) for notice in report.notices)
    yield Line([("heading", report.headline)])
    for verdict, title in TITLES.items():
        shown, folded = (report.listed(verdict, folded=is_folded) for is_folded in (False, True))
        if shown or folded:
            yield from (Line(), Line([("section", title)]))
        for place in sorted(shown + folded * unfold, key=lambda place: place.ordinal):
            ids = ", ".join([*place.ours_change_ids[:1], *place.theirs_change_ids[:1]])
            yield Line([("quiet", f"{report.where(place)} ({ids})")], 2)
            for side, kind, pieces in readings(place):
                label = side if kind == "edited" else f"{side}, {kind}"
                yield Line([("quiet", f"{label}: "), *pieces], 4)
        if folded and not unfold:
            text = f"{plural(len(folded), 'minor place')} folded; --all lists them."
            yield Line([("quiet", text)], 2)


def page(report: ThreeWays) -> bytes:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup

    from pgredline.reports.html_marks import direction, marked

    environment = Environment(
        loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined
    )
    environment.filters |= {"line": one_line, "marked": marked, "direction": direction}
    sheets = _FOLDER.with_name("page") / "summary.css", _FOLDER / "page.css"
    style = Markup("\n".join(sheet.read_text("utf-8") for sheet in sheets))
    template = environment.get_template("page.html")
    return template.render(report=report, titles=TITLES, readings=readings, style=style).encode()


def as_json(report: ThreeWays) -> bytes:
    content = {
        **dict(zip(("base", "ours", "theirs"), report.names, strict=True)),
        "notices": list(map(str, report.notices)),
        "places": list(map(asdict, report.places)),
    }
    return (json.dumps(content, indent=2) + "\n").encode()
