"""Draws the app's icons from yonder/static/icon.svg. `make icons` runs it."""

import re

from playwright.sync_api import sync_playwright

from tests.browser.chromium import system_chromium
from tests.support.shared import ROOT

STATIC = ROOT / "yonder/static"
SOURCE = (STATIC / "icon.svg").read_text()
GROUND = re.search(r'<rect [^>]*fill="(#\w+)"/>', SOURCE)
MARK = SOURCE.replace(GROUND[0], "")
# The size, the drawing, its share of the width, and what lies behind it. A launcher cuts its own shape from
# the maskable one, and iOS from Apple's. Android's status bar uses only the outline of the last.
ICONS = {
    "192": (192, SOURCE, 100, "none"),
    "512": (512, SOURCE, 100, "none"),
    "maskable": (512, MARK, 76, GROUND[1]),
    "apple": (180, MARK, 92, GROUND[1]),
    "monochrome": (96, re.sub(r"#\w{6}", "#fff", MARK), 100, "none"),
}


def draw():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=system_chromium()).new_page()
        for name, (size, drawing, share, ground) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            style = f"margin: 0; height: 100vh; display: grid; place-items: center; background: {ground}"
            page.set_content(f'<style>svg {{ width: {share}vw }}</style><body style="{style}">{drawing}')
            page.screenshot(path=STATIC / f"icons/{name}.png", omit_background=True)


if __name__ == "__main__":
    draw()
