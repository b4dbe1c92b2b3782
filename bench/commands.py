"""Whole commands, from two files to a redline, beside the tool that one would otherwise use."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .product import timed
from .tables import print_table

_EXAMPLES = Path(__file__).parent.parent / "examples"
_PROGRAMS = Path(sys.executable).parent
_DOCXODUS = (
    "import sys, pathlib, python_redlines;"
    " engine, (old, new) = python_redlines.DocxodusEngine(), map(pathlib.Path, sys.argv[1:]);"
    " pathlib.Path('peer.docx').write_bytes(engine.run_redline('peer', old, new)[0])"
)
# A peer that takes longer than this is run only once.
_SLOW_SECONDS = 5

Command = Sequence[str | Path]


class Rival(NamedTuple):
    name: str
    output: str
    commands: list[Command]


def _rival(before: Path, after: Path) -> Rival | None:
    match before.suffix:
        case ".pdf":
            texts: list[Command] = [["pdftotext", before, "a"], ["pdftotext", after, "b"]]
            git = ["git", "diff", "--no-index", "--word-diff", "a", "b"]
            return Rival("pdftotext and git", "out.txt", [*texts, git])
        case ".docx":
            command = sys.executable, "-c", _DOCXODUS, before, after
            return Rival("python-redlines", "out.docx", [command])
        case ".csv":
            return Rival("daff", "out.txt", [[_PROGRAMS / "daff", "diff", before, after]])
    return None


@contextmanager
def _home() -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory(prefix="pgredline-bench-") as home:
        env = {**os.environ, "PGREDLINE_HOME": home, "PGREDLINE_DSN": ""}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
        _run(env, [[_PROGRAMS / "pgredline", "db", "url"]])
        try:
            yield env
        finally:
            _run(env, [[_PROGRAMS / "pgredline", "db", "stop"]])


def _run(env: dict[str, str], commands: Sequence[Command]) -> None:
    for command in commands:
        done = subprocess.run(command, env=env, cwd=env["PGREDLINE_HOME"], capture_output=True)
        if done.returncode > (command[0] == "git"):  # git exits with 1 if the files differ.
            raise RuntimeError(done.stderr.decode(errors="replace"))


def _row(env: dict[str, str], name: str, files: Sequence[Path], rival: Rival) -> list[str]:
    """The two take turns. Each run has a new tenant, so that it really stores and compares."""
    run, ours, theirs = partial(timed, _run, env), list[float](), list[float]()
    for _ in range(3):
        options = "--tenant", uuid.uuid4().hex, "--output", rival.output
        ours.append(run([[_PROGRAMS / "pgredline", "diff", *files, *options]])[0])
        if not theirs or theirs[0] < _SLOW_SECONDS:
            theirs.append(run(rival.commands)[0])
    a, b = min(ours), min(theirs)
    return [name, f"{a:.2f}", rival.name, f"{b:.2f}", f"{a / b:.2f}"]


def report_commands(folders: Sequence[Path]) -> None:
    def rows(env: dict[str, str]) -> Iterator[list[str]]:
        imports = Rival(
            "importing typer and psycopg",
            "out.txt",
            [[sys.executable, "-c", "import typer, psycopg"]],
        )
        yield _row(env, "The example", sorted(_EXAMPLES.glob("tariff-*.md")), imports)
        for folder in folders:
            before, after = (next(folder.resolve().glob(f"{s}.*")) for s in ("before", "after"))
            if rival := _rival(before, after):
                yield _row(env, folder.name, (before, after), rival)

    with _home() as env:
        header = ["Files", "pgredline", "Peer", "its time", "ratio"]
        print_table("From files to a redline (seconds)", header, rows(env))
