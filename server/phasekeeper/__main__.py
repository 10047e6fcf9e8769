"""The `phasekeeper` command, and `python -m phasekeeper` for when that isn't on the PATH."""

from phasekeeper import ctrl_c


def run() -> None:
    # Imported here, since each worker process imports this file, and needs no command line.
    with ctrl_c.ending_at_once():
        from phasekeeper.cli import main

    main(prog_name="phasekeeper")


if __name__ == "__main__":
    run()
