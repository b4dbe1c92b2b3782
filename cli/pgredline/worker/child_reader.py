"""Reads a file in a process of its own.

A file that crashes a reader must not end the worker, and a slow one must not hold up its stop.
"""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection

from pgredline.errors import UserError
from pgredline.failures import as_reason
from pgredline.readers import Reading, ReadOptions, read_bytes

_CHECK_SECONDS = 0.1

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([__name__])


def read_in_child(
    content: bytes,
    name: str,
    options: ReadOptions,
    media_type: str | None,
    should_stop: Callable[[], bool],
) -> Reading | None:
    """None if it was told to stop. Raises a UserError if the file cannot be read."""
    receiver, sender = _processes.Pipe(duplex=False)
    child = _processes.Process(target=_read, args=(sender, content, name, options, media_type))
    with receiver:
        with sender:
            child.start()
        try:
            while not receiver.poll(_CHECK_SECONDS):
                if should_stop():
                    return None
            result: Reading | str = receiver.recv()
        except (EOFError, OSError):
            if should_stop():  # The signal that stops the worker may reach its children first.
                return None
            result = f"The process that read {name} died. The file may be corrupt or too large."
        finally:
            child.kill()
            child.join()
    if isinstance(result, str):
        raise UserError(result)
    return result


def _read(
    sender: Connection, content: bytes, name: str, options: ReadOptions, media_type: str | None
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        sender.send(read_bytes(content, name, options, media_type))
    except Exception as error:
        sender.send(as_reason(error))
