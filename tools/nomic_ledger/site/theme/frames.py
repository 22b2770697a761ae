"""The fast path: generated pages are put in the theme's frame here, and never pass through MkDocs.

MkDocs holds every page in memory, and takes longer to draw the theme around one than the engine takes to
write it. So the frame is drawn once for all the pages that can share it, with marks where they differ.
A generated page is already HTML, so no Markdown extension ever sees a player's text.
"""

import re
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import escape
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage

from nomic_ledger.site.html.page import WebPage

TITLE, ADDRESS, CONTENT = "\x03", "\x04", "\x05"
# Every byte of the frame is on every page, so these parts of the theme are taken out.
UNNEEDED = re.compile(
    r'<div data-md-component="(?:skip|announce)">\s*</div>\n'  # empty places
    r'|<input class="md-toggle"[^>]*>\n'  # switches for its script, which frame.js puts back
    r'|<label class="md-overlay" for="__drawer"></label>'  # the shade behind a drawer that we do not have
    r"|(?<=>)\n(?=</?div)"
)


class Frames:
    def __init__(self, environment: Environment, config: MkDocsConfig) -> None:
        self.environment, self.config = environment, config
        self._drawn: dict[tuple[int, str, tuple[str, ...]], str] = {}

    def __call__(self, page: WebPage) -> str:
        """Returns the whole of a page's file."""
        key = (page.url.count("/"), page.url.partition("/")[0], page.scripts)
        if key not in self._drawn:
            self._drawn[key] = self._draw(*key)
        address = f"{self.config.site_url or ''}{quote(page.url)}"
        frame = self._drawn[key].replace(ADDRESS, escape(address)).replace(TITLE, escape(page.title))
        return frame.replace(CONTENT, page.html)

    def _draw(self, depth: int, section: str, scripts: tuple[str, ...]) -> str:
        config, nav = self.config, Navigation([], [])
        blank = MkDocsPage(TITLE, File.generated(config, f"{'any/' * depth}index.md", content=""), config)
        blank.content, blank.canonical_url = CONTENT, ADDRESS if config.site_url else None
        blank.meta = {"section": section, "scripts": scripts}
        context = get_context(nav, [], config, blank)
        context = config.plugins.on_page_context(context, page=blank, config=config, nav=nav)
        frame = self.environment.get_template("main.html").render(context)
        frame = UNNEEDED.sub("", re.sub(r"\n\s+", "\n", frame)).lstrip()
        return config.plugins.on_post_page(frame, page=blank, config=config)
