"""Options of the commands that read files."""

from typing import Annotated, Literal

import typer

from pgredline.errors import UserError


def _known(encoding: str | None) -> str | None:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise UserError(f"{encoding!r} is not a known encoding.", "Try cp1252 or utf-16.") from None
    return encoding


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
    typer.Option("--pages", metavar="RANGE", help="Read only these pages, such as 1-5,9."),
]
