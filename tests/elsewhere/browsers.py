"""Firefox and WebKit under Selenium, with nothing to say to any other machine."""

import os
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver

from tests.elsewhere.supplies import MissingToolError, from_conda_forge, screen, tool

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # the page is at a number, so whatever else remains gets nowhere
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
PATIENCE_SECONDS = 60  # for one command; WebKit's driver would be waited for without end
OFFLINE = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "localhost,127.0.0.1"}


@contextmanager
def firefox(_folder):
    os.environ.update(OFFLINE)
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr", "Debian's firefox-esr")
    options.add_argument("--headless")
    for name, value in (QUIET_FIREFOX | {"intl.accept_languages": "en"}).items():
        options.set_preference(name, value)
    driver = from_conda_forge("geckodriver", "linux-64", "geckodriver") / "bin/geckodriver"
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver))) as browser:
        browser.command_executor.client_config.timeout = PATIENCE_SECONDS
        yield browser


def grab(browser, display, path):
    """Picture the window from outside, since WebKit's driver may never answer when asked to."""
    time.sleep(0.5)  # for the page to be painted
    size = browser.get_window_size()
    ImageGrab.grab((0, 0, size["width"], size["height"]), xdisplay=display).save(path)


@contextmanager
def webkit(folder):
    """WebKitGTK's bare browser, which has no updates or telemetry to turn off."""
    os.environ.update(OFFLINE)
    driver = tool("WebKitWebDriver", "Debian's webkit2gtk-driver")
    if not (found := sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))):
        raise MissingToolError("MiniBrowser is not installed; it comes with Debian's WebKitGTK")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(found[-1])
    options.add_argument("--automation")
    with screen() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(options, service) as browser:
            browser.command_executor.client_config.timeout = PATIENCE_SECONDS
            browser.save_screenshot = partial(grab, browser, display)
            yield browser
