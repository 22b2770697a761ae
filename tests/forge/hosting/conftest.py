import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from forge.conftest import _apart_from_any_real_forge, empty, game, hub, voting  # noqa: F401
from forge.hosting.steps import PASSWORD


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
