"""The checkout's own Python environment, `.venv`, made on first use."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)


def prepared_python(requirement: str) -> Path:
    """Installs `requirement` unless it has been installed since `pyproject.toml` last changed."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Phasekeeper needs Python 3.11 or later, from python.org.")
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = hashlib.sha256(f"{ROOT} {requirement}".encode() + (ROOT / "pyproject.toml").read_bytes())
    done = folder / f"installed-{wanted.hexdigest()[:16]}"
    if not (python.exists() and done.exists()):
        print("Setting Phasekeeper up. This happens once, and takes a minute.", flush=True)
        # A shell that has it activated runs this with its own Python, which can't be replaced.
        if Path(sys.prefix).resolve() != folder.resolve():
            # Linked, as `python -m venv` does it: copying onto the links of one made that way fails.
            venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        install = [str(python), "-m", "pip", "install", "--quiet", "--editable", requirement]
        if subprocess.run(install, cwd=ROOT).returncode:
            sys.exit("The set-up failed, for the reason above. Check the connection and try again.")
        done.touch()
    return python
