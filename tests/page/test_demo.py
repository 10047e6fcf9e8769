import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from phasekeeper.store.folder import DataFolder

pytest_plugins = ["tests.browser"]

KEY = "the-key-of-the-demo"
# The usual port is one that the test holds, and the browser only says what it was asked to open.
PROGRAM = """
import sys, webbrowser
from phasekeeper.store import folder
folder.DEFAULT_PORT = int(sys.argv.pop(1))
webbrowser.open = lambda url: print("Opened", url) or True
from phasekeeper.cli import main
main()
"""


@contextmanager
def demo(data, *flags):
    """Gives all that it printed, up to the page's address."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [
            sys.executable,
            "-uc",
            PROGRAM,
            str(taken.getsockname()[1]),
            "demo",
            "--data",
            data,
            *flags,
        ]
        environment = os.environ | {"PHASEKEEPER_KEY": KEY}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as process:
            try:
                printed = ""
                for line in process.stdout:
                    printed += line
                    if line.startswith("The street fight is at"):
                        break
                yield printed
            finally:
                process.kill()


@pytest.mark.browser
def test_the_demo_opens_the_street_fight_though_the_port_and_the_folder_are_in_use(tabs, tmp_path):
    with DataFolder(tmp_path).locked(), demo(tmp_path) as printed:
        assert str(tmp_path / "demo-1") in printed
        page = tabs.open(re.search(r"Opened (\S+)", printed)[1])
        expect(page.get_by_role("heading", level=1)).to_contain_text("Street fight")
        expect(page.get_by_role("button", name="Next step")).to_be_visible()
        assert KEY not in page.url
        page.close()


def test_without_a_browser_it_prints_the_address_but_puts_no_key_in_a_log(tmp_path):
    with demo(tmp_path, "--no-browser") as printed:
        assert re.search(r"The street fight is at http://127\.0\.0\.1:\d+/#fight=", printed)
        assert "Opened" not in printed
        assert f'phasekeeper key --data "{tmp_path}"' in printed
        assert "Foundry" not in printed
        assert KEY not in printed
