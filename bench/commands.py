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
# A pair has three turns, or as many as fit in this time. A peer that needs it all runs only once.
_ENOUGH_SECONDS, _LEAST_TURNS = 5, 3
_MANY_CHANGES = 100_000
# The peak of the command alone: the server is no child of it.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    " print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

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


def _run(env: dict[str, str], commands: Sequence[Command]) -> bytes:
    """Gives the last one's output."""
    for command in commands:
        done = subprocess.run(command, env=env, cwd=env["PGREDLINE_HOME"], capture_output=True)
        if done.returncode > (command[0] == "git"):  # git exits with 1 if the files differ.
            raise RuntimeError(done.stderr.decode(errors="replace"))
    return done.stdout


def _row(env: dict[str, str], name: str, files: Sequence[Path], rival: Rival) -> list[str]:
    """The two take turns. Each run has a new tenant, so that it really stores and compares."""
    run, ours, theirs = partial(timed, _run, env), list[float](), list[float]()
    while len(ours) < _LEAST_TURNS or sum(ours) < _ENOUGH_SECONDS:
        options = "--tenant", uuid.uuid4().hex, "--output", rival.output
        ours.append(run([[_PROGRAMS / "pgredline", "diff", *files, *options]])[0])
        if not theirs or theirs[0] < _ENOUGH_SECONDS:
            theirs.append(run(rival.commands)[0])
    a, b = min(ours), min(theirs)
    return [name, f"{a:.2f}", rival.name, f"{b:.2f}", f"{a / b:.2f}"]


def _memory_rows(env: dict[str, str], count: int) -> Iterator[list[str]]:
    """Of a table in which each row has a changed rate."""
    for name, rise in (("old.csv", 0), ("new.csv", 17)):
        rows = (f"Meter {n},Zone {n % 97},{1000 + n % 8191 + rise}.50\n" for n in range(count))
        Path(env["PGREDLINE_HOME"], name).write_text("".join(["Meter,Zone,Rate\n", *rows]))
    diff: Command = _PROGRAMS / "pgredline", "diff", "old.csv", "new.csv", "--output"
    _run(env, [[*diff, "out.txt", "--stat"]])
    for suffix in ("xlsx", "csv", "json"):
        command = sys.executable, "-c", _PEAK, *diff, f"out.{suffix}"
        seconds, peak = timed(_run, env, [command])
        megabytes = int(peak) / (1e6 if sys.platform == "darwin" else 1e3)
        yield [suffix, f"{seconds:.1f}", f"{megabytes:,.0f}"]


def report_commands(folders: Sequence[Path], scale: float) -> None:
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
        count = int(_MANY_CHANGES * scale)
        title = f"Writing {count:,} stored changes"
        print_table(title, ["Format", "seconds", "peak MB"], _memory_rows(env, count))
