"""The MkDocs plugin `nomic`, which a game's mkdocs.yml inherits.

MkDocs builds the theme's files and the game's own pages. The pages that come from the ledger are written
after those, by the fast path that frames.py describes.
"""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader
from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.report.templating import compiled_templates
from nomic_ledger.site.building.writer import write_site
from nomic_ledger.site.folder import Digests, Folder, digests_in, paths_in
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.theme.frames import Frames
from nomic_ledger.site.theme.own_pages import DOCS, OutwardLinks, findable_in, own_files, title_of

OVERRIDES = Path(__file__).parent / "overrides"
UNUSED = re.compile(r"/lunr/|\.map$")  # the theme's search in other languages, and its source maps


class _ThemeFiles(FileSystemLoader):
    """Lists no hidden file. MkDocs copies none, but would spend a fifth of a build on Material's icons."""

    def list_templates(self) -> list[str]:
        return sorted({path for folder in self.searchpath for path in paths_in(Path(folder))})


def _environment_of(theme: Theme) -> Environment:
    environment = Theme.get_env(theme)
    environment.loader, environment.bytecode_cache = _ThemeFiles(theme.dirs), compiled_templates()
    return environment


class NomicPlugin(BasePlugin):  # type: ignore[type-arg,no-untyped-call]
    """MkDocs makes a new one for each build. It is `config.plugins.nomic` in the theme."""

    # A site to bring up to date, and a way to get its files. MkDocs alone would start from nothing.
    published: tuple[Path, Callable[[], Digests]] | None = None

    def on_config(self, config: MkDocsConfig) -> None:
        try:
            ledger = Ledger.open(Path(config.docs_dir).parent)
            self.site = Site(
                ledger, config.site_url or "", config.repo_url, os.environ.get("NOMIC_TALLIED_AT")
            )
        except Unusable as error:
            raise PluginError(str(error)) from None
        self._own_pages: list[Page] = []
        self._links = OutwardLinks()
        self._links.site = self.site
        config.site_name = escape(self.site.name)  # the theme escapes nothing
        config.use_directory_urls = True
        config.markdown_extensions.append(self._links)  # type: ignore[arg-type]
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(OVERRIDES))
        config.theme.static_templates.discard("sitemap.xml")  # MkDocs would list only its own pages
        config.theme.static_templates.add("assets/frame.js")
        config.theme.get_env = partial(_environment_of, config.theme)  # type: ignore[method-assign]
        if (ledger.root / DOCS).is_dir():
            config.watch.append(str(ledger.root / DOCS))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        themes = [
            file for file in files if file.src_dir != config.docs_dir and not UNUSED.search(file.src_uri)
        ]
        # A `nav` may name the home page. This holds its place until the real one is written.
        home = File.generated(config, "index.md", content="", inclusion=InclusionLevel.NOT_IN_NAV)
        return Files([home, *themes, *own_files(self.site, config)])

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self._links.page = page.file
        if page.file.src_uri.startswith(f"{DOCS}/"):
            page.meta["section"] = DOCS
            self._own_pages.append(page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._environment = env
        titles = {unquote(page.url): title_of(page) for page in self._own_pages}
        self.site.own_pages = dict(sorted(titles.items(), key=lambda item: item[1]))

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        draft = Path(config.site_dir)
        published, digests = self.published or (draft, partial(digests_in, draft))
        self.folder = Folder(published, draft, digests())
        findable = [each for page in self._own_pages for each in findable_in(page)]
        write_site(self.site, self.folder, Frames(self._environment, config), findable)
