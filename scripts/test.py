"""Sets up whatever is missing and runs all the tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from environment import ROOT, prepared_python

#: The shell is Chromium without its window, and takes a fifth less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
FIREFOXES = ("firefox-esr", "firefox")


def missing_programs() -> list[str]:
    browsers = [os.environ["PHASEKEEPER_CHROMIUM"]] if "PHASEKEEPER_CHROMIUM" in os.environ else BROWSERS
    missing = []
    if not shutil.which("npm"):
        missing.append("Node.js 20 or later, from nodejs.org")
    if not any(map(shutil.which, browsers)):
        missing.append("Chromium or Chrome, on the PATH or named by PHASEKEEPER_CHROMIUM")
    return missing


def has_firefox() -> bool:
    setting = os.environ.get("PHASEKEEPER_FIREFOX")
    return any(map(shutil.which, [setting] if setting else FIREFOXES))


def main() -> int:
    python = prepared_python(".[dev]")
    missing = missing_programs()
    if not missing and not (ROOT / "node_modules").is_dir():
        subprocess.run([shutil.which("npm") or "npm", "ci"], cwd=ROOT, check=True)
    left_out = ["not browser"] if missing else []
    if not has_firefox():
        left_out.append("not firefox")
        missing.append("Firefox, on the PATH or named by PHASEKEEPER_FIREFOX")
    selection = ["-m", " and ".join(left_out)] if left_out else []
    sharing = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    pytest = [str(python), "-m", "pytest", *sharing, *selection, *sys.argv[1:]]
    status = subprocess.run(pytest, cwd=ROOT).returncode
    if missing:
        print("Some browser tests did not run. They need:", *missing, sep="\n  ", file=sys.stderr)
    return status or int(bool(missing))


if __name__ == "__main__":
    sys.exit(main())
