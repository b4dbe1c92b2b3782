"""Hands the three-way report over."""

from __future__ import annotations

import sys

from pgredline.reports.conflicts import ThreeWays
from pgredline.reports.conflicts.formats import as_json, lines, page
from pgredline.reports.output import replacing, standard_output
from pgredline.reports.request import Format, Request
from pgredline.reports.text_lines import plain, safe


def deliver(report: ThreeWays, request: Request) -> None:
    text = lines(report, unfold=request.unfold)
    if request.format == Format.TEXT and not request.output and sys.stdout.isatty():
        from pgredline.reports.terminal import Terminal

        terminal = Terminal()
        terminal.show(terminal.draw(text), paged=True)
        return
    with replacing(request.output) if request.output else standard_output() as stream:
        if request.format == Format.TEXT:
            stream.writelines(f"{' ' * line.indent}{plain(line.spans)}\n".encode() for line in text)
        else:
            stream.write(page(report) if request.format == Format.HTML else as_json(report))
    if request.output:
        print(safe(f"Wrote {request.output}. {report.headline}."), file=sys.stderr)
