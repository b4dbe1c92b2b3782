"""The entry point. A short command spends most of its time on imports and on exiting."""

import gc
import os
import sys

_COMPARING_COMMANDS = (["diff"], ["conflicts"], ["ingest"])


def main() -> None:
    gc.set_threshold(200_000)  # Imports make many objects, and none of them is garbage.
    names_a_server = os.environ.get("PGREDLINE_DSN") or "--dsn" in " ".join(sys.argv)
    try:
        if sys.argv[1:2] in _COMPARING_COMMANDS and not names_a_server:
            from pgredline.connection import connect_ahead

            connect_ahead()  # First, since typer takes as long to start as the engine to load.
        from pgredline import app

        app.main()
    except KeyboardInterrupt:  # It came before `app` could take it.
        if os.environ.get("PGREDLINE_DEBUG"):
            raise
        print("error: Interrupted.", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # Spares the collections at exit.


if __name__ == "__main__":
    main()
