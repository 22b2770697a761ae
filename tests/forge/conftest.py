import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

pytest.register_assert_rewrite("forge.games", "forge.script")

from forge.games import Hosted, proposal  # noqa: E402
from forge.going_live import PASSWORD  # noqa: E402
from forge.tools import GIT_ENVIRONMENT  # noqa: E402


@pytest.fixture(autouse=True)
def _apart_from_any_real_forge(monkeypatch):
    """These tests may themselves be run by a workflow, or by someone who has a token set."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GIT_")) or name in ("NOMIC_TOKEN", "NOMIC_SECRET", "NOMIC_SITE_URL"):
            monkeypatch.delenv(name)
    for name, value in {**GIT_ENVIRONMENT, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def empty(tmp_path):
    """The stand-in, with no game on it yet."""
    hosted = Hosted(tmp_path)
    yield hosted
    hosted.close()


@pytest.fixture
def game(empty):
    """Attached, with the players ada, bo and cy. The referee merges votes."""
    empty.found()
    empty.attach("--merge=votes")
    return empty


@pytest.fixture
def voting(game):
    """Ada's proposal `reward`, pull request 1, is open until 2025-01-09T00:00:10Z."""
    game.land("ada", proposal("reward"))
    game.referee("record")
    return game


@pytest.fixture
def hub(empty):
    return empty.hub


@pytest.fixture
def webhook():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            hook.messages += [sent["message"]] * (hook.status == 200)
            self.send_response(hook.status)
            self.end_headers()

        def log_message(self, *details):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        hook = SimpleNamespace(
            address=f"json://127.0.0.1:{server.server_port}/{PASSWORD}", messages=[], status=200
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield hook
        server.shutdown()
