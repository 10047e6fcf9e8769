"""Stock Firefox for tests, driven by Marionette. Playwright needs a patched build of its own."""

import gc
import os
import shutil
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

FIREFOXES = ("firefox-esr", "firefox")
PATIENCE = 30
#: Uncaught errors. One while the page loads would leave it blank, which a test notices anyway.
_COLLECT = """
  window.faults = [];
  addEventListener("error", (event) => window.faults.push(event.message));
  addEventListener("unhandledrejection", (event) => window.faults.push(String(event.reason)));
"""
_PASSING = (
    errors.NoSuchElementException,
    errors.StaleElementException,
    errors.ElementNotInteractableException,
    errors.ElementClickInterceptedException,
)


class Firefox:
    """Works one page by real clicks and keys. Places on it are XPath."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.navigate(url)
        self.run(_COLLECT)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def until(self, condition, what):
        wait = Wait(self.driver, PATIENCE, 0.05, ignored_exceptions=_PASSING)
        return wait.until(lambda _: condition(), message=what)

    def find(self, path):
        return self.until(lambda: self.driver.find_element(By.XPATH, path), path)

    def click(self, path):
        self.until(lambda: self.driver.find_element(By.XPATH, path).click() or True, path)

    def press(self, name, within=""):
        """A button, by its label or its own words."""
        self.click(
            f'{within}//*[self::button or @role="button"][@aria-label="{name}" or text()="{name}" or span="{name}"]'
        )

    def type(self, label, text, within=""):
        box = self.find(f'{within}//input[@aria-label="{label}"]')
        box.clear()
        box.send_keys(text)

    def _mouse_on(self, path):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        return mouse.pointer_move(0, 0, origin=self.find(path))

    def tap(self, path):
        """For a group in an SVG, which WebDriver's own click takes to be out of reach."""
        self._mouse_on(path).click().perform()

    def drag(self, path, pixel):
        self._mouse_on(path).pointer_down().pointer_move(
            *map(round, pixel), duration=100
        ).pointer_up().perform()


@contextmanager
def running_firefox(folder):
    """It fails at the end if the page has thrown an error."""
    setting = os.environ.get("PHASEKEEPER_FIREFOX")
    found = next(filter(None, map(shutil.which, [setting] if setting else FIREFOXES)), None)
    if not found:
        pytest.fail("Firefox was not found. Install it, or set PHASEKEEPER_FIREFOX.", pytrace=False)
    # Port 0 takes a free one, and so never another Firefox's.
    driver = Marionette(
        bin=found, headless=True, port=0, workspace=str(folder), gecko_log=str(folder / "log")
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1440, height=1000)
        firefox = Firefox(driver)
        yield firefox
        assert firefox.run("return window.faults") == []
    finally:
        driver.cleanup()
        # Its profile tidies up again when collected, and complains if that is left until Python exits.
        driver.instance = None
        gc.collect()
