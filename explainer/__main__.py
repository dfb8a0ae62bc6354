"""The `explainer` program."""

import gc


def run() -> None:
    # Imports make many objects and no garbage, so the collector's usual pace wastes a tenth of a short command.
    gc.set_threshold(200_000)
    from explainer.cli import main

    try:
        main(prog_name="explainer")
    finally:
        gc.freeze()  # This spares the collector a last search of those objects at exit.


if __name__ == "__main__":
    run()
