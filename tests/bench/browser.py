"""What the engine in a browser costs: its download, its start, and a verdict after the last keystroke.

    python tests/bench/browser.py PROPOSALS [FOLDER]

FOLDER is a game of that size from generate.py that has been tallied. Without it, one is made.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

from generate import FOUNDED, generate
from playwright.sync_api import sync_playwright

from nomic_ledger.demos.scripts import day_of

MAX_STATE_BYTES = 2_000_000
MAX_VERDICT_SECONDS = 1.0
DRAFT = {
    "player": "player01",
    "title": "A",
    "changes": '[{"amend": "3", "settings": {"author_reward": "7"}}]',
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def nomic(root, *words):
    subprocess.run([sys.executable, "-m", "nomic_ledger", *words], cwd=root, check=True, capture_output=True)


def seconds_until(page, words):
    start = time.perf_counter()
    page.wait_for_function(f"{words}.test(document.querySelector('.verdict').textContent)", polling=10)
    return time.perf_counter() - start


def measure(root):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root / "site"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        chromium = os.environ.get("NOMIC_TEST_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(300_000)
        page.goto(f"http://127.0.0.1:{server.server_port}/play/propose/?{urlencode(DRAFT)}")
        page.get_by_role("button", name="Check this move").click()
        start, verdicts, reviews = seconds_until(page, "/Accepted/"), [], []
        for length in range(2, 8):
            page.get_by_label("Title").first.press_sequentially("A")
            verdicts.append(seconds_until(page, f"/“A{{{length}}}”/"))
            reviews.append(seconds_until(page, "/^(?!.*Now playing)/"))
    server.shutdown()
    return start, verdicts, reviews[1:]  # the first review also starts its own engine


def main(proposals, folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(folder or Path(scratch, "game"))
        if not folder:
            nomic(root, "tally", "--now", day_of(FOUNDED, generate(root, "macronomic", int(proposals))))
        nomic(root, "build")
        sizes = {path.name: path.stat().st_size for path in (root / "site/engine").iterdir()}
        start, verdicts, reviews = measure(root)
    print(f"Download: {sum(sizes.values()):,} bytes, of which the state is {sizes['state.bin']:,}")
    print(f"From the click to the first verdict: {start:.1f} s")
    print(f"Keystroke to verdict: median {statistics.median(verdicts):.2f} s, worst {max(verdicts):.2f} s")
    print(f"From there to the review: median {statistics.median(reviews):.1f} s")
    if sizes["state.bin"] > MAX_STATE_BYTES or max(verdicts) > MAX_VERDICT_SECONDS:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
