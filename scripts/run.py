"""Runs `phasekeeper` from a checkout, setting it up first if need be: `python scripts/run.py demo`."""

import os
import subprocess
import sys
from contextlib import suppress

from environment import prepared_python

if __name__ == "__main__":
    typed = subprocess.list2cmdline(["py" if os.name == "nt" else "python3", sys.argv[0]])
    command = [str(prepared_python(".")), "-m", "phasekeeper", *sys.argv[1:]]
    with subprocess.Popen(command, env=os.environ | {"PHASEKEEPER_PROGRAM": typed}) as process:
        # Ctrl-C reaches the program too, and it needs time to close its database.
        while process.returncode is None:
            with suppress(KeyboardInterrupt):
                process.wait()
    sys.exit(process.returncode)
