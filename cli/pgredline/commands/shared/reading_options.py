"""Options of the commands that read files."""

from typing import Annotated, Literal

import typer

from pgredline.errors import UserError
from pgredline.readers.page_ranges import parse_pages


def _known(encoding: str | None) -> str | None:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise UserError(f"{encoding!r} is not a known encoding.", "Try cp1252 or utf-16.") from None
    return encoding


def _pages(pages: str | None) -> str | None:
    if pages is not None:
        parse_pages(pages)
    return pages


Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        callback=_known,
        help="The encoding of text files, such as cp1252.",
    ),
]

AllowEmpty = Annotated[
    bool, typer.Option("--allow-empty", help="Accept a file with no words as a blank version.")
]

Markup = Annotated[
    Literal["accept", "reject"],
    typer.Option(
        "--markup",
        help="Read tracked, struck and underlined text as amended, or as it stood.",
    ),
]

Ocr = Annotated[
    Literal["auto", "never", "always"],
    typer.Option("--ocr", help="When to recognize the text of a PDF's pages from their pictures."),
]

Pages = Annotated[
    str | None,
    typer.Option(
        "--pages",
        metavar="RANGE",
        callback=_pages,
        help="Read only these pages of a PDF, such as 1-5,9.",
    ),
]

KeepFile = Annotated[
    bool, typer.Option("--keep-file/--no-keep-file", help="Keep each file in the database.")
]
