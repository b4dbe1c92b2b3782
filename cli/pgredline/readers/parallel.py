"""Reads several files at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pgredline.errors import UserError
from pgredline.readers import Reading, ReadOptions, read_file
from pgredline.readers.processes import ProcessDied, in_processes

_WORTH_A_PROCESS = 100_000  # bytes
# Text needs no reading, and a PDF spreads its own pages over the cores.
_READ_HERE = (".txt", ".text", ".md", ".markdown", ".pdf", "")


def read_files(paths: Sequence[Path], options: ReadOptions) -> list[Reading]:
    """The same readings as one after another, and the same error: that of the first bad file."""
    apart = [path for path in dict.fromkeys(paths) if _is_slow(path)]
    try:
        found = dict(in_processes(partial(_each, replace(options, progress=None)), apart, 1))
    except ProcessDied as error:
        names = " or ".join(map(str, apart))
        raise UserError(f"{names} could not be read: {error}.", "Split the file.") from None
    readings = []
    for path in paths:
        reading = found[path] if path in found else read_file(path, options)
        if isinstance(reading, UserError):
            raise reading
        readings.append(reading)
    return readings


def _is_slow(path: Path) -> bool:
    try:
        return path.suffix.lower() not in _READ_HERE and path.stat().st_size > _WORTH_A_PROCESS
    except OSError:
        return False  # Reading it will say why.


def _each(options: ReadOptions, paths: list[Path]) -> Iterator[tuple[Path, Reading | UserError]]:
    for path in paths:
        try:
            yield path, read_file(path, options)
        except UserError as error:
            yield path, error
