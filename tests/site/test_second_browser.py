"""Many phones run WebKit, so one short pass reads the site and votes in WebKitGTK, through WebDriver."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from datetime import UTC, datetime

import httpx
import pytest

from nomic_ledger.ledger.ledger import Ledger
from support import FOUNDED, Table, missing_tool
from support.sites import build

pytestmark = pytest.mark.slow

PATIENCE = 30  # seconds


class Browser:
    """The few WebDriver commands that this test needs.

    WebKit's driver may answer a command before the page has acted on it, and fails a question that meets a
    page on its way out. So each look at the page is repeated until it sees what it expects.
    """

    def __init__(self, client):
        self.client, self.session = client, "/session"
        capabilities = {"alwaysMatch": {"timeouts": {"implicit": PATIENCE * 1000}}}
        self.session += "/" + self.ask("", capabilities=capabilities)["sessionId"]

    def ask(self, command, **body):
        response = self.client.post(self.session + command, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def expect(self, expression, text, *arguments):
        """Wait until a JavaScript expression gives a string that holds `text`, and give that string."""
        question = {"script": f"return String({expression})", "args": arguments}
        deadline = time.monotonic() + PATIENCE
        while True:
            response = self.client.post(f"{self.session}/execute/sync", json=question)
            if response.is_success and text in response.json()["value"]:
                return response.json()["value"]
            assert time.monotonic() < deadline, f"{expression} {arguments} lacks {text!r}: {response.text}"
            time.sleep(0.1)

    def shows(self, selector, text, part="innerText"):
        return self.expect(f"document.querySelector(arguments[0]).{part}", text, selector)

    def arrives_at(self, url):
        self.expect("location.href + ' ' + document.readyState", f"{url} complete")

    def open(self, url):
        self.ask("/url", url=url)
        self.arrives_at(url)

    def find(self, selector):
        (element,) = self.ask("/element", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        self.ask(f"/element/{self.find(selector)}/click")

    def type(self, selector, text):
        self.ask(f"/element/{self.find(selector)}/value", text=text)
        self.shows(selector, text, "value")


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing_tool("This test needs WebKitGTK's WebDriver and Xvfb: run `. .ci/browser-tools`.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env=os.environ | {"HOME": str(tmp_path)},
        start_new_session=True,
    )
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as client:
            for _ in range(300):
                with suppress(httpx.ConnectError):
                    client.get("/status")
                    break
                time.sleep(0.1)
            browser = Browser(client)
            yield browser
            client.delete(browser.session)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def test_a_player_reads_a_rule_and_a_proposal_and_votes(tmp_path, serve, webkit):
    table = Table(tmp_path / "game", players=["ada", "bo"])
    # The form dates its file by the browser's clock, which WebDriver cannot set. So the vote is open today.
    today = (datetime.now(UTC) - datetime.fromisoformat(FOUNDED)).days
    table.propose("tea", "ada", [{"amend": 3, "replace": "announces", "with": "proclaims"}], day=today - 8)
    table.tally(today)
    build(table.root)
    site = serve(table.root)

    webkit.open(f"{site}rules/")
    webkit.shows("#content", "It is then open for 7 days")
    webkit.expect("document.documentElement.scrollWidth <= innerWidth", "true")
    webkit.open(site)
    webkit.click('#content a[href$="proposals/tea/"]')
    webkit.arrives_at(f"{site}proposals/tea/")
    assert webkit.shows("#content ins", "proclaims").strip() == "proclaims"

    webkit.click('[name="fields.vote"][value=FOR]')
    webkit.shows("[data-part=text]", "vote: FOR", "value")
    webkit.type("[name=player]", "bo")
    webkit.type("[name=body]", "Louder is better.")
    webkit.open(f"{site}proposals/tea/?vote=AGAINST")
    webkit.shows('[name="fields.vote"]:checked', "AGAINST", "value")
    webkit.ask("/back")
    webkit.arrives_at(f"{site}proposals/tea/")
    assert webkit.shows('[name="fields.vote"]:checked', "FOR", "value") == "FOR"
    assert webkit.shows("[name=body]", "Louder", "value") == "Louder is better."
    webkit.click(".file button")
    webkit.shows(".file .notice", "You have sent or copied this.")

    path = webkit.shows("[data-part=path]", "votes/bo")
    table.write_raw(path, webkit.shows("[data-part=text]", "Louder", "value"))
    table.run("tally")
    assert table.state()["proposals"]["tea"]["votes"] == {"bo": "FOR"}
    assert list(Ledger.open(table.root).entries())[-1]["body"] == "Louder is better."
