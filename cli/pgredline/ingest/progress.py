"""What `ingest` prints: a line a file, a progress bar on a terminal, and a summary."""

from __future__ import annotations

import sys
from collections import Counter
from types import TracebackType

from psycopg.rows import DictRow
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Column

from pgredline.commands.shared.listing import one_line
from pgredline.commands.shared.outcome import outcome

_PAIR_STATES = {"done": "compared", "queued": "queued", "running": "queued"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class IngestProgress:
    def __init__(self, file_count: int) -> None:
        self._files: Counter[str] = Counter()
        self._pairs: dict[int, str] = {}
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True)),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            disable=not sys.stderr.isatty(),
        )
        self._task = self._bar.add_task("", total=file_count)

    def __enter__(self) -> IngestProgress:
        self._bar.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if not self._bar.disable:
            self._bar.stop()
        if error is None or self._files:
            print(self._summary())

    @property
    def is_complete(self) -> bool:
        return not self._files["refused"] and "NOT COMPARED" not in self._pairs.values()

    def begin(self, what: str) -> None:
        self._bar.update(self._task, description=one_line(what)[-40:])

    def stored(
        self,
        document: str,
        name: str,
        version: int,
        is_new: bool,
        pairs: list[DictRow],
        warnings: list[str],
    ) -> None:
        state = "stored" if is_new else "already stored"
        parts = [f"{document}: {name}: {state} as version {version}"]
        for pair in pairs:
            word = self._pairs[pair["pair_id"]] = _PAIR_STATES.get(pair["status"], "NOT COMPARED")
            versions = f"{pair['before_version']} to {pair['after_version']}"
            parts.append(f"{versions}: {word if word == 'queued' else outcome(pair)}")
        print(one_line("; ".join(parts)))
        for warning in warnings:
            print(one_line(f"warning: {document}: {name}: {warning}"), file=sys.stderr)
        self._count(state)

    def refused(self, document: str, name: str, reason: str) -> None:
        print(one_line(f"{document}: {name}: REFUSED: {reason}"), file=sys.stderr)
        self._count("refused")

    def _count(self, state: str) -> None:
        self._files[state] += 1
        self._bar.advance(self._task)

    def _summary(self) -> str:
        groups = ("file", +self._files), ("pair", Counter(self._pairs.values()))
        sentences = [
            f"{counted(states.total(), noun)}: "
            + ", ".join(f"{count:,} {state}" for state, count in states.items())
            + "."
            for noun, states in groups
            if states
        ]
        if "queued" in self._pairs.values():
            sentences.append("`pgredline worker --drain` compares what is queued.")
        if not self.is_complete:
            sentences.append("`pgredline status` lists what needs attention.")
        return " ".join(sentences)
