"""Hands the site's pages to MkDocs, which frames each in the theme and writes it."""

import os
import re
from copy import copy
from functools import partial
from pathlib import Path

from jinja2 import Environment, pass_context
from jinja2.runtime import Context
from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page as MkDocsPage

from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.site.page import Page
from nomic_ledger.site.view import Site
from nomic_ledger.site.writer import write_site

OVERRIDES = Path(__file__).parent / "overrides"
UNUSED = re.compile(r"/lunr/|\.map$")  # the theme's search in other languages, and its source maps
TITLE, ADDRESS, CONTENT = "\x03", "\x04", "\x05"  # their places in a frame


class WrittenPage(MkDocsPage):
    """Already HTML, so no Markdown extension ever sees a player's text."""

    def __init__(self, page: Page, config: MkDocsConfig) -> None:
        file = File.generated(config, f"{page.url}index.md", content="", inclusion=InclusionLevel.NOT_IN_NAV)
        super().__init__(escape(page.title), file, config)  # the theme escapes nothing
        self.meta = {
            "template": "framed.html",
            "section": page.url.partition("/")[0],
            "scripts": page.scripts,
        }
        # MkDocs holds every page at once, and as text one curly quote would double a page's size.
        self.html = page.html.encode()

    def read_source(self, config: MkDocsConfig) -> None:
        self.markdown = ""

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = ""


def on_config(config: MkDocsConfig) -> None:
    config.use_directory_urls = True
    config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(OVERRIDES))


def on_files(files: Files, config: MkDocsConfig) -> Files:
    kept = [file for file in files if file.src_dir != config.docs_dir and not UNUSED.search(file.src_uri)]
    try:
        ledger = Ledger.open(Path(config.docs_dir).parent)
        site = Site(ledger, config.site_url or "", config.repo_url, os.environ.get("NOMIC_TALLIED_AT"))
        for item in write_site(site):
            if isinstance(item, Page):
                kept.append(WrittenPage(item, config).file)
            else:
                kept.append(File.generated(config, item.url, content=item.data))
    except Unusable as error:
        raise PluginError(str(error)) from None
    config.site_name = escape(site.name)
    config.extra["nomic"] = site.frame()
    return Files(kept)


def on_env(env: Environment, **_: object) -> None:
    env.globals["framed"] = pass_context(partial(_framed, {}))


def _framed(frames: dict[object, str], context: Context, page: WrittenPage) -> str:
    """The theme's frame takes longer to draw than most pages, so those that can share one do."""
    key = (context["base_url"], page.meta["section"], page.meta["scripts"])
    if key not in frames:
        blank = copy(page)
        blank.title, blank.canonical_url = TITLE, page.canonical_url and ADDRESS
        frame = context.environment.get_template("main.html").render(
            context.get_all(), page=blank, html=CONTENT
        )
        frames[key] = re.sub(r"\n\s+", "\n", frame).lstrip()
    frame = frames[key].replace(ADDRESS, page.canonical_url or "").replace(TITLE, page.title or "")
    return frame.replace(CONTENT, page.html.decode())
