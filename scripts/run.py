"""Runs `phasekeeper` from a checkout, setting it up first if need be: `python scripts/run.py demo`."""

import subprocess
import sys
from contextlib import suppress

from environment import prepared_python

if __name__ == "__main__":
    with subprocess.Popen([str(prepared_python(".")), "-m", "phasekeeper", *sys.argv[1:]]) as process:
        # Ctrl-C reaches the program too, and it needs time to close its database.
        while process.returncode is None:
            with suppress(KeyboardInterrupt):
                process.wait()
    sys.exit(process.returncode)
