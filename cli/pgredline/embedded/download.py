"""Fetches programs from conda-forge, once per user: PostgreSQL with PL/Python, and Tesseract."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from pgredline.embedded.locations import cache_folder
from pgredline.embedded.locks import exclusive
from pgredline.errors import UserError

# The build string rules out free-threaded Python, which is slower on one thread.
PYTHON = "python 3.13.* *_cp313"


def ensure_programs(major: int) -> Path:
    """The prefix that holds this major's programs, downloaded if need be."""
    return _ensure(
        f"PostgreSQL {major}",
        [f"postgresql {major}.*", f"postgresql-plpython {major}.*", PYTHON],
        "Check the network and try again, or use a PostgreSQL server of your own that has"
        " plpython3u:\n"
        "  export PGREDLINE_DSN=postgresql://user@host/database\n"
        "  pgredline install",
        _compile_standard_library,
    )


def ensure_tesseract() -> Path:
    hint = "Check the network and try again, install Tesseract yourself, or pass --ocr never."
    return _ensure("Tesseract 5", ["tesseract 5.*"], hint) / "bin/tesseract"


def _ensure(
    name: str, packages: Sequence[str], hint: str, finish: Callable[[Path], None] | None = None
) -> Path:
    prefix = cache_folder() / name.lower().replace(" ", "-")
    # Paths are written into the programs, so the prefix cannot be built aside and renamed.
    complete = prefix / ".complete"
    if complete.exists():
        return prefix
    umask = os.umask(0o022)  # Root's server runs as another user, who must read these.
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with exclusive(prefix.parent / "download.lock") as lock:
            if not complete.exists():
                shutil.rmtree(prefix, ignore_errors=True)
                _download(name, packages, prefix, hint, lock)
                if finish:
                    finish(prefix)
                complete.touch()
    finally:
        os.umask(umask)
    return prefix


def _download(name: str, packages: Sequence[str], prefix: Path, hint: str, lock: int) -> None:
    """In a child process, since rattler's threads can abort an interpreter that is exiting."""
    print(f"Looking up {name} on conda-forge (first use only)...", file=sys.stderr, flush=True)
    finished = subprocess.run(
        [sys.executable, "-P", "-m", "pgredline.embedded.conda", prefix, *packages],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        pass_fds=[lock],  # If this process is killed, the next one waits for the child.
        text=True,
        check=False,
    )
    if finished.returncode:
        cause = finished.stdout.strip() or f"the download ended with status {finished.returncode}"
        raise UserError(f"Could not get {name} from conda-forge: {cause}", hint)


def _compile_standard_library(prefix: Path) -> None:
    """Root's server cannot write bytecode here, and would compile modules at each connection."""
    skipped = "site-packages|idlelib|tkinter|turtledemo|ensurepip|pydoc_data|/test/"
    library = next(prefix.glob("lib/python3.*/os.py")).parent
    subprocess.run(
        [prefix / "bin/python", "-I", "-m", "compileall", "-qq", "-x", skipped, library], check=True
    )
