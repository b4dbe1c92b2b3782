"""The entry point. A short command spends most of its time on imports and on exiting."""

import gc
import os
import sys

_COMPARING_COMMANDS = (["diff"], ["conflicts"], ["ingest"])


def main() -> None:
    gc.set_threshold(200_000)  # Imports make many objects, and none of them is garbage.
    names_a_server = os.environ.get("PGREDLINE_DSN") or "--dsn" in " ".join(sys.argv)
    if sys.argv[1:2] in _COMPARING_COMMANDS and not names_a_server:
        from pgredline.connection import connect_ahead

        connect_ahead()  # Before the arguments are parsed, which takes as long as it does.
    from pgredline import app

    try:
        app.main()
    finally:
        gc.freeze()  # Spares the collections at exit.


if __name__ == "__main__":
    main()
