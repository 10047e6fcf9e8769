"""`python -m phasekeeper`, for when the `phasekeeper` command isn't on the PATH."""

from phasekeeper.cli import main

if __name__ == "__main__":
    main(prog_name="phasekeeper")
