"""The commands that build and serve a game's site."""

import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast
from urllib.parse import urlsplit

import click
import orjson

from nomic_ledger.cli.common import Failure, say
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.ledger.disk import cache_folder, lock_on
from nomic_ledger.ledger.ledger import is_long_game
from nomic_ledger.ledger.parallel import run_forked
from nomic_ledger.site.folder import digests_in

if TYPE_CHECKING:  # MkDocs is slow to import
    from mkdocs.config.defaults import MkDocsConfig

    from nomic_ledger.site.theme.plugin import NomicPlugin

BASE_SETTINGS = Path(__file__).parent.parent / "site" / "theme" / "base.yml"
INHERIT = re.compile(rb"\bINHERIT: *\S*nomic_ledger/site/theme/base\.yml\S*")


@contextmanager
def _running_mkdocs(root: Path) -> Iterator[None]:
    """Shows MkDocs' warnings while it runs, and turns its errors into ours."""
    if is_long_game(root):
        click.echo("Writing the site of a long game…", err=True)
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from mkdocs.exceptions import MkDocsException

    log, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    log.addHandler(handler)
    try:
        yield
    except MkDocsException as error:
        raise Failure(f"The site was not built. {error.message}") from None
    finally:
        log.removeHandler(handler)


def _settings(root: Path) -> "MkDocsConfig":
    """Returns the game's mkdocs.yml, if it has one, over the settings of the engine that is running."""
    from mkdocs.config import load_config

    path, inherit = root.resolve() / "mkdocs.yml", b"INHERIT: " + orjson.dumps(str(BASE_SETTINGS))
    file = BytesIO(INHERIT.sub(lambda _: inherit, path.read_bytes()) if path.exists() else inherit)
    file.name = str(path)
    config = load_config(file)
    if "nomic" not in config.plugins:
        raise Failure("The site was not built. Add `nomic` to the `plugins` in mkdocs.yml.")
    return config


def _plugin(config: "MkDocsConfig") -> "NomicPlugin":
    return cast("NomicPlugin", config.plugins["nomic"])


def _update(root: Path, config: "MkDocsConfig", published: Path) -> tuple[int, int]:
    """Brings a folder up to date. Returns how many pages it has, and how many of them were written."""
    from mkdocs.commands.build import build as run_mkdocs

    # MkDocs empties its folder first, so it is given a scratch one. The next build clears a killed one's.
    draft = cache_folder(root).resolve() / "site-draft"
    plugin, read_published = _plugin(config), partial(digests_in, published)
    with lock_on(draft.with_suffix(".lock")), run_forked(read_published, is_long_game(root)) as digests:
        config.site_dir, plugin.published = str(draft), (published, digests)
        try:
            run_mkdocs(config)
            changed = plugin.folder.publish()
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    pages = {path for path in plugin.folder.paths if path.endswith("index.html")}
    return len(pages), len(pages.intersection(changed))


@click.command()
def build() -> None:
    """Bring the site in site/ up to date with the ledger as it stands."""
    root = Path.cwd()
    with _running_mkdocs(root):
        config = _settings(root)
        config.plugins.on_startup(command="build", dirty=False)
        folder = Path(config.site_dir)
        pages, written = _update(root, config, folder)
    unchanged = f", and left {pages - written:,} as they were" if pages > written else ""
    say(f"Wrote {counted(written, 'page')} to {folder}{unchanged}.", bold=True)
    say(f"Open {(folder / 'index.html').as_uri()}, or run `nomic serve` to have search as well.")
    _require_sealing(config, folder)


def _require_sealing(config: "MkDocsConfig", folder: Path) -> None:
    """Fails the build if the game has sealed moves and the forms cannot seal. The site is left whole."""
    from nomic_ledger.site.forms.sealing import LIBRARY_URL

    if _plugin(config).site.state["_boxes"] and not (folder / LIBRARY_URL).exists():
        if output := os.environ.get("GITHUB_OUTPUT"):
            with open(output, "a", encoding="utf-8") as file:
                file.write("cannot_seal=true\n")
        raise click.ClickException("This game has sealed moves, and the site's forms cannot seal them.")


def serve_site(root: Path, port: int) -> None:
    """Serves until interrupted, and brings the site up to date whenever the ledger or docs/ changes."""
    with _running_mkdocs(root), TemporaryDirectory(prefix="nomic-site-") as folder:
        from mkdocs.livereload import LiveReloadServer

        config = _settings(root)
        config.plugins.on_startup(command="serve", dirty=False)
        mount_path = urlsplit(config.site_url or "/").path

        def update() -> None:
            current = _settings(root)
            current.site_url = server.url
            _update(root, current, Path(folder))

        def not_found(code: int) -> bytes | None:
            return Path(folder, "404.html").read_bytes() if code == 404 else None

        say(f"Serving the site at http://127.0.0.1:{port}/ once it is built. Ctrl-C stops it.", bold=True)
        server = LiveReloadServer(update, "127.0.0.1", port, folder, mount_path)
        server.error_handler = not_found
        update()
        for path in [root / "ledger", root / "mkdocs.yml", root / "docs", *map(Path, config.watch)]:
            if path.exists():
                server.watch(str(path))
        try:
            with suppress(KeyboardInterrupt):
                server.serve()  # type: ignore[no-untyped-call]
        except OSError as error:
            raise Failure(f"Cannot serve on port {port}: {error.strerror}. Try another --port.") from None
        finally:
            server.shutdown()


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def serve(port: int) -> None:
    """Serve the site on this machine, and refresh it after each tally."""
    serve_site(Path.cwd(), port)
