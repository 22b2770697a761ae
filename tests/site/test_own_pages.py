"""A game's own pages, from its docs/ folder."""

import json
import shutil
import subprocess
import sys

import pytest

from nomic_ledger.operations.new_game import new_game
from support import REPOSITORY, run, snapshot
from support.sites import NOW, REPOSITORY_URL, broken_links, build, html_of, read

# The whole of the file that every game has been given since the first release, comments aside.
RELEASED_SETTINGS = "INHERIT: tools/nomic_ledger/site/theme/base.yml\n"
WELCOME = """# Welcome to the club

See [the customs](more/customs.md#tea), [Rule 3](../rules/3.md), [the players](../players/README.md)
and [the read-me](../README.md). ![Our flag](flag.svg)

| Day | Drink |
| --- | --- |
| Monday | Oolong |
"""


@pytest.fixture
def root(tmp_path):
    new_game(tmp_path / "game", "macronomic", NOW)
    (tmp_path / "game/mkdocs.yml").write_text(RELEASED_SETTINGS)
    docs = tmp_path / "game/docs"
    (docs / "more").mkdir(parents=True)
    (docs / "welcome.md").write_text(WELCOME)
    (docs / "more/customs.md").write_text("Some customs.\n\n## Tea\n\nThe samovar is lit at four.\n")
    (docs / "flag.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    return tmp_path / "game"


def test_a_page_is_published_linked_and_searched(root):
    site = build(root)
    page = read(site, "docs/welcome")
    assert "Monday Oolong" in page.text and "and the read-me." in page.text
    assert {"../more/customs/#tea", "../../rules/3/", "../../players/"} <= set(page.links)
    assert 'href="../../docs/"' in html_of(site, "rules/3")
    assert "Customs Welcome to the club" in read(site, "docs").text
    assert broken_links(site) == []
    documents = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    assert [each["location"] for each in documents if "samovar" in each["text"]] == ["docs/more/customs/#tea"]


def test_plain_mkdocs_builds_the_same_site(root):
    with (root / "mkdocs.yml").open("a") as settings:
        settings.write(f"repo_url: {REPOSITORY_URL}\nextra_css: [docs/club.css]\n")
    (root / "docs/club.css").write_text("h1 { color: teal; }")
    (root / "docs/index.md").write_text("# The handbook\n")
    ours = snapshot(build(root))
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], cwd=root, check=True)
    assert snapshot(root / "site") == ours
    assert f"{REPOSITORY_URL}/blob/main/README.md" in read(root / "site", "docs/welcome").links
    assert "The handbook All pages" in read(root / "site", "docs").text
    assert 'href="../../docs/club.css"' in html_of(root / "site", "rules/3")


def test_a_page_that_is_deleted_leaves_the_site(root):
    build(root)
    shutil.rmtree(root / "docs")
    site = build(root)
    assert not (site / "docs").exists() and "docs/" not in html_of(site, "rules/3")


def test_a_broken_link_is_reported_and_the_game_is_still_published(root):
    (root / "docs/welcome.md").write_text("[Gone](gone.md)\n")
    assert "gone.md" in run(root, "build")
    assert "Be the first to join" in read(root / "site").text


def test_a_game_with_another_releases_copy_of_the_engine_is_built_by_this_one(root):
    (root / "tools/nomic_ledger/site/theme/base.yml").write_text("hooks: [long_gone.py]\n")
    assert "Oolong" in read(build(root), "docs/welcome").text


def test_settings_that_leave_the_plugin_out_are_refused(root):
    (root / "mkdocs.yml").write_text(f"{RELEASED_SETTINGS}plugins: [offline]\n")
    assert "Add `nomic` to the `plugins`" in run(root, "build", code=2)


@pytest.mark.slow
def test_this_repositorys_site_carries_the_manual(tmp_path):
    for folder in ("ledger", "docs"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    assert "docs/" not in run(tmp_path, "build")  # MkDocs names any page that it warns of
    links = read(tmp_path / "site", "docs").links
    assert sorted(links) == sorted(f"../docs/{path.stem}/" for path in (REPOSITORY / "docs").glob("*.md"))
    assert broken_links(tmp_path / "site") == []
