"""Firefox for the tests. Run as a module, it installs one if need be.

Selenium drives it, as Playwright needs a build of its own.
"""

import shutil

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

from tests.browser import debian
from tests.support.club import eventually
from yonder.local import conda

NAMES = ("firefox-esr", "firefox")
PREFERENCES = {
    "network.dns.disabled": True,  # the club is at 127.0.0.1, and nothing else is to be fetched
    "ui.prefersReducedMotion": 1,
    # More processes only cost time.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
}


def system_firefox():
    return next(filter(None, map(shutil.which, NAMES)), None)


def programs():
    """Firefox and its driver. What the machine lacks comes from conda-forge."""
    browser = system_firefox() or conda.install("firefox") / "FirefoxApp/firefox"
    return str(browser), str(conda.install("geckodriver 0.*") / "geckodriver")


class FirefoxWindow:
    """Each step is tried until the page is ready for it."""

    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.binary_location, driver = programs()
        options.add_argument("-headless")
        options.enable_bidi = True
        for name, value in PREFERENCES.items():
            options.set_preference(name, value)
        self.driver = webdriver.Firefox(options, webdriver.FirefoxService(driver))
        self.errors = []
        self.driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=size)

    def until(self, step):
        failure = None

        def attempt():
            nonlocal failure
            try:
                return step()
            except WebDriverException as error:  # the element is not there yet, or was drawn again
                failure = error

        try:
            return eventually(attempt)
        except AssertionError as error:
            raise error from failure

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def has(self, selector):
        return self.until(lambda: self.find(selector))

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True)

    def press(self, label):
        """A button or a link, by its text or its label, once the page's scripts have run."""
        path = f'//*[self::button or self::a][normalize-space()="{label}" or @aria-label="{label}"]'

        def press():
            if self.driver.execute_script("return document.readyState") != "complete":
                return False
            shown = [one for one in self.driver.find_elements(By.XPATH, path) if one.is_displayed()]
            return shown and (shown[0].click() or True)

        self.until(press)

    def type(self, selector, text):
        self.has(selector).send_keys(text)

    def tap(self, *targets):
        """On the board, once it is this player's turn."""
        self.has(".board.playable")
        for name in targets:
            target = self.has(f'[data-target="{name}"]')
            webdriver.ActionChains(self.driver, duration=0).click(target).perform()

    def sees(self, text, where):
        self.until(lambda: text in self.find(where).text)

    def scrolls_sideways(self):
        return self.driver.execute_script(
            "const page = document.documentElement; return page.scrollWidth > page.clientWidth"
        )


if __name__ == "__main__":
    if not system_firefox():
        debian.install("firefox-esr")
    programs()
