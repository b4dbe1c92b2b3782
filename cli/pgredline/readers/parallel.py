"""Reads several files at once."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from pgredline.readers import Reading, ReadOptions, read_file


def read_files(paths: Sequence[Path], options: ReadOptions) -> list[Reading]:
    return [read_file(path, options) for path in paths]
