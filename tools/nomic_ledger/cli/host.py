"""The command that referees a game and serves its site, on a forge that runs no workflows."""

import io
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import click

from nomic_ledger.cli.common import Failure, say
from nomic_ledger.cli.referee import run
from nomic_ledger.cli.site import build
from nomic_ledger.forge.hosts.transport import TOKEN_VARIABLE
from nomic_ledger.forge.referee.alarms import watching
from nomic_ledger.forge.referee.referee import open_referee
from nomic_ledger.forge.settings.attachment import attachment, token
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.unforeseen import report_caught


class SiteHandler(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader has gone
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, so that readers' addresses are not kept."""


class Publisher:
    """Keeps the clone at the forge's branch, and site/ built from it."""

    def __init__(self, root: Path) -> None:
        self.root, self._built = root, ("", "")

    def update(self) -> None:
        with open_referee(self.root) as referee:
            referee.refresh()
            hour = referee.now[: len("2025-01-08T00")]  # the site says when the tally last ran
            version = referee.tip, hour
            if version == self._built:
                return
            with watching(referee, "publish"):
                referee.git.call("merge", "--quiet", "--ff-only", referee.tip)
                os.environ["NOMIC_TALLIED_AT"] = referee.now
                _build()
            self._built = version


def _build() -> None:
    try:
        with redirect_stdout(io.StringIO()):  # its advice is for a local game
            click.get_current_context().invoke(build)
    except click.ClickException as error:
        raise Unusable(error.format_message()) from None


def _run_referee() -> None:
    with suppress(click.exceptions.Exit):
        click.get_current_context().invoke(run)


def _report_of(*duties: Callable[[], None]) -> str:
    """Do each whatever becomes of the others. Returns what they said."""
    with redirect_stdout(io.StringIO()) as said:
        for duty in duties:
            try:
                duty()
            except (click.ClickException, Unusable, OSError) as error:
                say(f"Error: {error}")
            except Exception as error:
                report_caught(error, "A round of the referee")
    return said.getvalue()


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--bind", default="127.0.0.1", show_default=True, help="The address to serve the site on.")
@click.option(
    "--every", type=click.IntRange(1), default=30, show_default=True, help="Seconds between rounds."
)
def host(port: int, bind: str, every: int) -> None:
    """Keep the referee running on Gitea, and serve the site. Ctrl-C or SIGTERM stops it."""
    root = Path.cwd()
    if attachment(root).get("kind") != "gitea":
        raise Failure("This is for a game on Gitea: see `nomic launch --help`. On GitHub, workflows do this.")
    if not token():
        raise Failure(f"Set {TOKEN_VARIABLE} to the token of an account that can push to the repository.")
    try:
        server = ThreadingHTTPServer((bind, port), partial(SiteHandler, directory=root / "site"))
    except OSError as error:
        raise Failure(
            f"Cannot serve on {bind}:{port}: {error.strerror}. Try another --port or --bind."
        ) from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a service manager's Ctrl-C
    with server, suppress(KeyboardInterrupt):
        # From the clone as it is, since the forge may be down.
        last_report = _report_of(_build)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        say(f"{last_report}Serving the site at http://{bind}:{port}/", bold=True)
        publisher = Publisher(root)
        while True:
            report = _report_of(_run_referee, publisher.update)
            if report != last_report:  # most rounds find nothing to do
                say(report.rstrip())
            last_report = report
            time.sleep(every)
