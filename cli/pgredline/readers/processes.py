"""Spreads reading over the processor's cores."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_MOST_PROCESSES = 8


class ProcessDied(Exception):
    def __str__(self) -> str:
        return "the process that read it crashed or ran out of memory"


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_processes(
    work: Callable[[list[_Task]], Iterator[_Result]], tasks: list[_Task], fewest_each: int
) -> Generator[_Result]:
    """Gives each process a share of the tasks, and yields the results as they come.

    An error in one is raised here. No process outlives the generator.
    """
    count = min(core_count(), _MOST_PROCESSES, len(tasks) // fewest_each)
    if count < 2:
        yield from work(tasks)
        return
    import multiprocessing
    from multiprocessing.connection import wait

    # Forking saves the imports, but would copy the locks that other threads hold.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = (
        multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
    )
    processes = []
    pipes: list[Connection] = []
    try:
        for share in range(count):
            receiving, sending = context.Pipe(duplex=False)
            pipes.append(receiving)
            arguments = work, tasks[share::count], sending, pipes if can_fork else []
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            processes.append(process)
            sending.close()
        busy = list(pipes)
        while busy:
            ready = wait(busy)
            for pipe in [pipe for pipe in busy if pipe in ready]:
                try:
                    message = pipe.recv()
                except (EOFError, OSError):
                    raise ProcessDied from None
                if isinstance(message, Exception):
                    raise message
                if message is None:
                    busy.remove(pipe)
                else:
                    yield message
    finally:
        for process in processes:
            process.kill()
            assert process.pid
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # the programs that it ran
            process.join()
        for pipe in pipes:
            pipe.close()


def _serve(
    work: Callable[[list[_Task]], Iterator[_Result]],
    tasks: list[_Task],
    results: Connection,
    inherited: list[Connection],
) -> None:
    os.setpgid(0, 0)  # Ctrl-C reaches the parent alone, which then ends this group.
    for pipe in inherited:
        pipe.close()  # So that sending fails if the parent is killed.
    with suppress(BrokenPipeError):
        try:
            for result in work(tasks):
                results.send(result)
            results.send(None)
        except Exception as error:
            results.send(error)
