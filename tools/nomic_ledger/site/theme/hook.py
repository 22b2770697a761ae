"""Hands the site's pages to MkDocs, which frames each in the theme and writes it."""

import os
import zlib
from pathlib import Path

from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils.templates import TemplateContext

from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.site.page import Page
from nomic_ledger.site.view import Site
from nomic_ledger.site.writer import write_site

OVERRIDES = Path(__file__).parent / "overrides"


class WrittenPage(MkDocsPage):
    """Already HTML, so no Markdown extension ever sees a player's text."""

    def __init__(self, page: Page, config: MkDocsConfig) -> None:
        file = File.generated(config, f"{page.url}index.md", content="", inclusion=InclusionLevel.NOT_IN_NAV)
        super().__init__(escape(page.title), file, config)  # the theme escapes nothing
        self.meta = {"section": page.url.partition("/")[0], "scripts": page.scripts}
        # MkDocs holds every page at once, and an old game has hundreds of megabytes of them.
        self.packed = zlib.compress(page.html.encode(), 1)

    def read_source(self, config: MkDocsConfig) -> None:
        self.markdown = ""

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = ""


def on_config(config: MkDocsConfig) -> None:
    config.use_directory_urls = True
    config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(OVERRIDES))


def on_files(files: Files, config: MkDocsConfig) -> Files:
    kept = [file for file in files if file.src_dir != config.docs_dir and "/lunr/" not in file.src_uri]
    try:
        ledger = Ledger.open(Path(config.config_file_path).parent)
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


def on_page_context(context: TemplateContext, page: MkDocsPage, **_: object) -> None:
    if isinstance(page, WrittenPage):
        context["html"] = zlib.decompress(page.packed).decode()  # type: ignore[typeddict-unknown-key]
