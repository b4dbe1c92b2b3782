"""The entry point. A short command spends most of its time on imports and on exiting."""

import gc


def main() -> None:
    gc.set_threshold(200_000)  # Imports make many objects, and none of them is garbage.
    from pgredline import app

    try:
        app.main()
    finally:
        gc.freeze()  # Spares the collections at exit.


if __name__ == "__main__":
    main()
