"""What a worker's threads share: their orders, their output, and the word to stop."""

from __future__ import annotations

import select
import socket
import sys
import threading
from dataclasses import dataclass, field

from psycopg.rows import DictRow

from pgredline.commands.shared.listing import one_line
from pgredline.commands.shared.outcome import outcome
from pgredline.worker.files import file_outcome


@dataclass
class WorkerState:
    dsn: str
    tenant: str | None
    drain: bool
    run: str | None
    limit: int | None
    compared: int = 0
    refused_files: int = 0
    unacknowledged: set[int] = field(default_factory=set)  # pairs lost with a connection
    is_over: bool = False  # no more claims
    is_interrupted: bool = False  # and what is claimed goes back
    _printing: threading.Lock = field(default_factory=threading.Lock)
    _wake_up: tuple[socket.socket, socket.socket] = field(default_factory=socket.socketpair)

    def end(self, *, interrupt: bool = False) -> None:
        """Takes no lock, so a signal handler may call it."""
        if interrupt:
            self.is_interrupted = True
        self.is_over = True
        self._wake_up[1].close()

    def wait(self, seconds: float, *descriptors: int) -> None:
        """Returns early when the work ends or a descriptor has something to read."""
        poll = select.poll()
        for descriptor in (self._wake_up[0].fileno(), *descriptors):
            poll.register(descriptor, select.POLLIN)
        poll.poll(seconds * 1000)

    def report_pair(self, pair_id: int, pair: DictRow) -> None:
        if pair["pair_id"] is None:
            line = f"pair {pair_id}: not finished; cancelled, taken over or put back"
        else:
            versions = f"{pair['before_version']} to {pair['after_version']}"
            state = outcome(pair)
            if pair["status"] == "queued":
                state = ": ".join(filter(None, ("back in the queue", pair["reason"])))
            line = f"pair {pair_id}: {pair['document']}, {versions}: {state}"
        with self._printing:
            self.compared += pair["status"] == "done"
            self.unacknowledged.discard(pair_id)
            print(one_line(line), flush=True)

    def report_file(self, claim: DictRow, result: int | str | None) -> None:
        with self._printing:
            self.refused_files += isinstance(result, str)
            print(file_outcome(claim, result), flush=True)

    def warn(self, message: str) -> None:
        with self._printing:
            print(one_line(message), file=sys.stderr)
