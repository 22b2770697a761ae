import os
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from nomic_ledger.demos.playing import play_demo
from nomic_ledger.operations.new_game import new_game
from support import missing_tool
from support.sites import NOW, REPOSITORY_URL, build

SUB_PATH = "/club/game/"


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    """The folder of a demo, or of an "empty" game, with its site built. Tests must not change it."""

    @cache
    def made(name):
        root = tmp_path_factory.mktemp(name) / "game"
        if name == "empty":
            new_game(root, "macronomic", NOW)
        else:
            play_demo(root, name, NOW)
            with (root / "mkdocs.yml").open("a") as settings:
                settings.write(f"repo_url: {REPOSITORY_URL}\n")
        build(root)
        return root

    return made


@pytest.fixture(scope="session")
def chromium():
    program = (
        os.environ.get("NOMIC_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    if not program:
        missing_tool("The browser tests need Chromium: put it on PATH, or run `. .ci/browser-tools`.")
    return program


# Playwright holds this thread's event loop, so it must be gone before other suites run.
@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def axe():
    if not os.environ.get("NOMIC_TEST_AXE"):
        missing_tool("The accessibility tests need axe-core: run `. .ci/browser-tools`.")
    return Path(os.environ["NOMIC_TEST_AXE"]).read_text(encoding="utf-8")


class UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "outside-the-site"
        return super().translate_path(f"/{inside}")

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        pass  # a browser hangs up when it leaves a page


@pytest.fixture
def serve():
    """Serve a game's built site under a sub-path, and give its address."""
    servers = []

    def served(root):
        server = Server(("127.0.0.1", 0), partial(UnderSubPath, directory=root / "site"))
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}{SUB_PATH}"

    yield served
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def visit(browser, serve):
    """Open a site at the time `now`. A console error, a dialog or a request elsewhere fails the test."""
    contexts, faults = [], []

    def opened(root, url="", width=360, now=NOW, **options):
        origin = serve(root).removesuffix(SUB_PATH)
        context = browser.new_context(
            **{"locale": "en-GB", "timezone_id": "UTC", **options},
            base_url=origin + SUB_PATH,
            viewport={"width": width, "height": 740},
            permissions=["clipboard-read", "clipboard-write"],
        )
        contexts.append(context)
        if now and options.get("java_script_enabled", True):
            context.clock.set_system_time(now)

        def refuse(route):
            faults.append(f"request to {route.request.url}")
            route.abort()

        context.route(lambda address: not address.startswith(f"{origin}/"), refuse)
        page = context.new_page()
        page.on("console", lambda note: note.type == "error" and faults.append((note.text, note.location)))
        page.on("pageerror", lambda error: faults.append((page.url, error.stack)))
        page.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.goto(url or "./")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults
