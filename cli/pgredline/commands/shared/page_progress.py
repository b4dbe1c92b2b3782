"""A progress bar for pages, which appears on a terminal once reading proves slow."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 1


@contextmanager
def page_progress() -> Iterator[Callable[[int, int], None] | None]:
    due = time.monotonic() + _PATIENCE_SECONDS
    bar: Progress | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() > due:
            bar = stack.enter_context(_bar())
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)

    with ExitStack() as stack:
        yield show if sys.stderr.isatty() else None


def _bar() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    bar = Progress(
        "Reading pages",
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # Its thread would rule out forking the readers.
        redirect_stdout=False,
    )
    bar.add_task("")
    return bar
