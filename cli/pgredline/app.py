"""The command line: its commands, and the one place where errors become messages."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from typing import Annotated, TextIO

import typer

from pgredline.failures import describe
from pgredline.usage import PlainCommand

EXIT_ERROR = 2

# Each is the name of a module in `commands`, and of the function or group in it.
COMMANDS = (
    *("diff", "show", "review", "conflicts", "search", "ingest", "log", "blame", "withdraw"),
    *("status", "worker", "verify", "rediff", "reread", "purge", "install", "uninstall"),
    *("source", "db"),
)


def build_app(names: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(pgredline)
    for name in names:
        command = getattr(import_module(f"pgredline.commands.{name}"), name)
        if isinstance(command, typer.Typer):
            for subcommand in command.registered_commands:
                subcommand.cls = PlainCommand
            app.add_typer(command, name=name)
        else:
            app.command(cls=PlainCommand)(command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pgredline {metadata.version('pgredline')}")
        raise typer.Exit


def pgredline(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Compare versions of long documents, inside PostgreSQL.

    \b
    Examples:
      pgredline diff tariff-2030.md tariff-2031.md
      pgredline db psql -c "SELECT change_id, kind, section FROM redline.changes"
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may hold what the locale cannot write.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()  # So that a full disk or a closed pipe is reported here, not at exit.
    except (Exception, KeyboardInterrupt) as error:
        if os.environ.get("PGREDLINE_DEBUG"):
            raise
        _settle(sys.stdout)
        _settle(sys.stderr, describe(error) + "\n")
        status = EXIT_ERROR
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    """Calling `app()` would end a closed pipe with status 1, which here means "they differ"."""
    if arguments in ([], ["source"], ["db"]):
        arguments.append("--help")
    # Building every command would take longer than a small diff does.
    app = build_app(arguments[:1] if arguments[0] in COMMANDS else COMMANDS)
    command = typer.main.get_command(app)
    try:
        with command.make_context("pgredline", arguments) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    return 0


def _settle(stream: TextIO, last_words: str = "") -> None:
    """Writes what is buffered, or drops it so that Python does not fail on it again at exit."""
    try:
        print(last_words, end="", file=stream, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
