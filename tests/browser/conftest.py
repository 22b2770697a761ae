"""The site's own fixtures, loaded by path because the package `site` of the standard library hides them."""

import runpy
from pathlib import Path

import pytest

from support import Table
from support.sites import build

_fixtures = runpy.run_path(str(Path(__file__).parent.parent / "site" / "conftest.py"))
game, chromium, browser, axe, serve, visit = (
    _fixtures[name] for name in ("game", "chromium", "browser", "axe", "serve", "visit")
)


@pytest.fixture(scope="session")
def young(tmp_path_factory):
    """The folder of a new game of Macronomic, which is far quicker to make and build than a demo."""
    table = Table(tmp_path_factory.mktemp("young") / "game", players=["ada", "bo", "cy", "di", "ed"])
    build(table.root)
    return table.root
