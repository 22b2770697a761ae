"""The site's styles and scripts, each joined into the few files that a page loads.

A browser loads no module from a page that was opened from a disk, and building a site needs no Node.js. So
our modules keep to two forms, which are simple to rewrite: `import { a, b } from "./file.js";` and `export`
at the start of a function, class or constant.
"""

import re
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

FOLDER = Path(__file__).parent
STYLES = ("frame.css", "pages.css", "prose.css", "forms.css", "engine.css")
PAGE_SCRIPTS = ("site.js", "list.js", "past.js", "search-worker.js")
IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def assets() -> Iterator[tuple[str, bytes]]:
    """Yields the address and the contents of each file that is the same in every game."""
    yield "assets/site.css", b"\n".join((FOLDER / "styles" / name).read_bytes() for name in STYLES)
    yield "assets/icon.svg", (FOLDER / "icon.svg").read_bytes()
    yield "assets/forms.js", bundled("forms/main.js")
    for name in PAGE_SCRIPTS:
        yield f"assets/{name}", bundled(f"scripts/{name}")


def bundled(module: str) -> bytes:
    """Returns one plain script that runs a module, after those in its folder that it imports."""
    entry = FOLDER / module
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = [entry.name]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name] = entry.with_name(name).read_text(encoding="utf-8")
            imports[name] = [found[2] for found in IMPORT.finditer(sources[name])]
            waiting += imports[name]
    modules = "".join(_scoped(name, sources[name]) for name in TopologicalSorter(imports).static_order())
    return f'"use strict";\n{{\nconst $modules = {{}};\n{modules}}}\n'.encode()


def _scoped(name: str, source: str) -> str:
    exported = ", ".join(found[2] for found in EXPORT.finditer(source))
    body = EXPORT.sub(r"\1", IMPORT.sub(r'const \1 = $modules["\2"];', source))
    return f'$modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'
