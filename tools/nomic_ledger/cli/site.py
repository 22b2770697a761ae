"""The commands that build and serve a game's site."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from nomic_ledger.cli.common import Failure, counted, say
from nomic_ledger.ledger.disk import cache_folder
from nomic_ledger.ledger.ledger import open_journal

THEME = Path(__file__).parent.parent / "site" / "theme"
LONG_LEDGER = 10  # segments


@contextmanager
def _mkdocs(root: Path) -> Iterator[dict[str, Any]]:
    """The options for MkDocs in a game's folder. Its warnings are shown, and its errors are ours."""
    if len(open_journal(root).firsts) > LONG_LEDGER:
        click.echo("Writing the site of a long game…", err=True)
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from mkdocs.exceptions import MkDocsException

    root = root.resolve()
    options: dict[str, Any] = {"config_file": str(root / "mkdocs.yml")}
    if not (root / "mkdocs.yml").exists():
        options = {"config_file": str(THEME / "base.yml"), "hooks": [str(THEME / "hook.py")]}
        options |= {"docs_dir": str(root / "ledger"), "site_dir": str(root / "site")}
    log, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    log.addHandler(handler)
    try:
        yield options
    except MkDocsException as error:
        raise Failure(f"The site was not built. {error.message}") from None
    finally:
        log.removeHandler(handler)


@click.command()
def build() -> None:
    """Write the site to site/, from the ledger as it stands."""
    with _mkdocs(Path.cwd()) as options:
        from mkdocs.commands.build import build as build_site
        from mkdocs.config import load_config
        from mkdocs.utils import clean_directory

        config = load_config(strict=True, **options)
        config.plugins.on_startup(command="build", dirty=False)
        folder = Path(config.site_dir)
        # MkDocs empties its folder first, so a failed build would take the published site with it.
        with TemporaryDirectory(prefix="site-", dir=cache_folder(Path.cwd())) as draft:
            config.site_dir = draft
            build_site(config)
            folder.mkdir(parents=True, exist_ok=True)
            clean_directory(str(folder))
            for path in list(Path(draft).iterdir()):
                shutil.move(path, folder / path.name)
    say(f"Wrote {counted(sum(1 for _ in folder.rglob('index.html')), 'page')} to {folder}.", bold=True)
    say(f"Open {(folder / 'index.html').as_uri()}, or run `nomic serve` to have search as well.")


def serve_site(root: Path, port: int) -> None:
    """Serve until interrupted, and build again whenever the ledger changes."""
    with _mkdocs(root) as options:
        from mkdocs.commands.serve import serve as serve_forever

        say(f"Serving the site at http://127.0.0.1:{port}/ once it is built. Ctrl-C stops it.", bold=True)
        try:
            options.pop("site_dir", None)  # it builds in a temporary folder
            serve_forever(dev_addr=f"127.0.0.1:{port}", **options)
        except OSError as error:
            if error.filename:
                raise
            raise Failure(f"Cannot serve on port {port}: {error.strerror}. Try another --port.") from None


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def serve(port: int) -> None:
    """Serve the site on this machine, and refresh it after each tally."""
    serve_site(Path.cwd(), port)
