"""The `phasekeeper` command, and `python -m phasekeeper` for when that isn't on the PATH."""


def run() -> None:
    # Imported here, where Ctrl+C is caught. Each worker process imports this file too, and needs none of it.
    try:
        from phasekeeper import ctrl_c

        with ctrl_c.ending_at_once():
            from phasekeeper.cli import main

        main(prog_name="phasekeeper")
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    run()
