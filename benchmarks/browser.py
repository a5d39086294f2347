"""Times real keys in real browsers, from each key until the frame that shows its chips."""

import json
import shutil
import time
from contextlib import closing

import numpy as np

from benchmarks.real_browser import Browser
from benchmarks.run import Run
from benchmarks.tables import table
from foretype.model import shipped_model

KEYS = 200
PACE = 150  # milliseconds between keys
BROWSERS = {"chromium": "chromium", "firefox": "firefox-esr"}  # and each one's command
FIELDS = {"area": "text area", "rich": "contenteditable"}
SIZES = 0, 20_000  # characters that are in the field already
WARMING = 8  # seconds, in which the host and its boost load

# A page cannot see the chips, so the extension is made to announce them.
ANNOUNCE = """
const show = Chips.prototype.show;
Chips.prototype.show = function (chips, field) {
  show.call(this, chips, field);
  if (chips.length) document.dispatchEvent(new Event("chips"));
};
"""
RECORD = """
var times = [], pressed;
addEventListener("keydown", (event) => { pressed = event.timeStamp; }, true);
document.addEventListener("chips", () => {
  const since = pressed;
  pressed = undefined;
  if (since) requestAnimationFrame(() => times.push(performance.now() - since));
});
"""


def measure(run: Run) -> str:
    text = " ".join(line for line in run.reported_lines("blogs.txt") if line.isascii())
    rows = []
    for name in (name for name, command in BROWSERS.items() if shutil.which(command)):
        with closing(Browser(name, run.folder(name), shipped_model())) as browser:
            if run.boost:
                shutil.copytree(run.boost, browser.home / "boost" / "small")
                (browser.home / "settings.json").write_text('{"boost": "small"}', "utf-8")
            browser.start(ANNOUNCE)
            browser.choose("space", "Tab", "space")
            for field, kind in FIELDS.items():
                for size in SIZES:
                    times = _times(browser, field, text[KEYS : KEYS + size], text[:KEYS])
                    cells = (f"{each:.0f} ms" for each in np.percentile(times, [50, 90]))
                    rows.append([f"{name.title()}, {kind}, {size:,} characters", *cells])
    boost = "small boost" if run.boost else "no boost"
    return table([f"Key to chips, {boost}", "Median", "90th percentile"], rows)


def _times(browser: Browser, field: str, present: str, typed: str) -> list[float]:
    browser.visit("on")
    browser.run(f"$('{field}').focus()")
    browser.run(f"document.execCommand('insertText', false, {json.dumps(present)})")
    browser.type(" So ")
    time.sleep(WARMING)
    browser.run(RECORD)
    browser.type(typed, PACE)
    return list(browser.run("times"))
