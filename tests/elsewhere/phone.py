"""Someone with a phone, who finds things by their role and their words, and waits for them."""

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.elsewhere.supplies import picture

WIDTH, HEIGHT, PATIENCE_SECONDS = 390, 900, 30
REDRAWN = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
ROLES = {
    "button": "button, [role=button]",
    "field": "input, select",
    "group": "fieldset, [role=group]",
    "heading": "h1, h2, h3",
    "image": "[role=img]",
    "link": "a[href]",
    "row": "li",
}
# Asking the driver for the name of each of 121 holes would take seconds.
FIND = """
const [selector, pattern, within] = arguments;
const name = (it) =>
  it.getAttribute("aria-label") ??
  (it.labels?.[0] ?? it.querySelector(":scope > legend") ?? it).textContent;
const scope = within ?? document.querySelector("dialog[open]") ?? document;
return [...scope.querySelectorAll(selector)].find(
  (it) => it.getClientRects().length && new RegExp(pattern).test(name(it).trim()),
);
"""
WATCH = """
window.faults = [];
addEventListener("error", (it) => faults.push(it.message ?? `no ${it.target.outerHTML}`), true);
addEventListener("unhandledrejection", (it) => faults.push(String(it.reason)));
addEventListener("securitypolicyviolation", (it) => faults.push(`refused ${it.blockedURI}`));
"""


class Phone:
    def __init__(self, browser, name, url):
        self._browser, self._name = browser, name
        browser.set_window_size(WIDTH, HEIGHT)
        browser.get(url)
        # WebKit's driver cannot run a script any earlier. A fault before this leaves no page.
        browser.execute_script(WATCH)

    def until(self, condition, what):
        waiting = WebDriverWait(self._browser, PATIENCE_SECONDS, 0.1, REDRAWN)
        return waiting.until(lambda _: condition(), f"waited in vain for {what}")

    def _look_for(self, role, pattern, within):
        scope = within and self.find(*within)
        return self._browser.execute_script(FIND, ROLES[role], pattern, scope)

    def find(self, role, pattern, within=None):
        """The first thing in that role whose name matches. `within` is another role and pattern."""
        return self.until(lambda: self._look_for(role, pattern, within), f"the {role} {pattern}")

    def press(self, role, pattern, within=None):
        def pressed():
            found = self.find(role, pattern, within)
            self._browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
            found.click()
            return True

        self.until(pressed, f"the {role} {pattern} to take a press")

    def tap(self, *holes):
        for hole in holes:
            self.press("button", f"^{hole}(,|$)")

    def open(self, tab):
        self.press("link", f"^{tab}$")
        self.until(lambda: self._browser.title.startswith(tab), f"the tab {tab}")

    def says(self, words):
        return words in self._browser.execute_script("return document.body.innerText")

    def read(self, words):
        self.until(lambda: self.says(words), f"the words {words}")

    def look(self, name):
        """Take a picture, and see that nothing has gone wrong or is too wide."""
        self._browser.save_screenshot(picture(f"{self._name}-{name}"))
        faults = self._browser.execute_script("return faults")
        assert not faults, f"the page's script failed: {faults}"
        page = self._browser.find_element(By.TAG_NAME, "html")
        assert page.get_property("scrollWidth") <= page.get_property("clientWidth"), name
