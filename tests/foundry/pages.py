"""Pages that go from test to test, since opening one costs more than loading the module into it."""

from tests.browser import Tabs


class Pages:
    """Each is in a browser context of its own, as each user is."""

    def __init__(self, browser):
        self.tabs = Tabs(browser)
        self.used = 0

    def take(self):
        self.used += 1
        if self.used > len(self.tabs.contexts):
            return self.tabs.open(viewport={"width": 400, "height": 300})
        context = self.tabs.contexts[self.used - 1]
        return context.pages[0] if context.pages else context.new_page()

    def clear(self):
        """Gives the console errors since the last clearing."""
        for context in self.tabs.contexts[: self.used]:
            for page in context.pages:
                page.evaluate("location.host && localStorage.clear()")
                page.goto("about:blank")
        errors, self.tabs.errors, self.used = self.tabs.errors, [], 0
        return errors
