"""Publish what a browser needs to run the engine: Python itself, the engine's code, and the game."""

import gzip
import io
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import frontmatter
import markupsafe
import orjson
import yaml

from nomic_ledger.browser.snapshot import snapshot_of
from nomic_ledger.ledger.disk import engine_fingerprint, package_files
from nomic_ledger.site.folder import digest_of
from nomic_ledger.site.html.page import Attachment, Item, SitePart
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.packages import Package
from nomic_ledger.site.pages.play import VERDICT_SCRIPT
from nomic_ledger.site.pages.prospects import Prospects
from nomic_ledger.site.static import bundled

PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "The engine in the browser",
)
PRACTICE_SCRIPT = "assets/practice.js"
# Some servers would unpack a file that ends in .gz on its way, and others would not.
RUNTIME = f"engine/pyodide-{PYODIDE.version}.bin"
STATE = "engine/state.bin"
# The browser has no use for these parts, which need a disk or a network.
_LEFT_OUT = ("cli/", "demos/", "forge/", "importing/", "ledger/", "operations/", "rulesets/", "scaffold/")
# Nor for these, which make pages.
_PAGES = ("markdown/", "site/building/", "site/pages/", "site/static/", "site/templates/", "site/theme/")
_LIBRARIES = {"PyYAML": yaml, "python-frontmatter": frontmatter, "MarkupSafe": markupsafe}
_CODE_BYTES = 600_000  # about


def engine_parts(site: Site, prospects: Prospects, runtime: bytes | None) -> Iterator[SitePart]:
    """Yields the engine's files and the practice table. With no runtime, the verdict's script is empty."""
    code = f"engine/code-{engine_fingerprint()[:16]}.zip"
    if runtime:
        yield SitePart("engine/", "The engine", lambda: _engine_files(runtime, code), stamp=code)
    yield SitePart("practice/", "Practice", lambda: _practice_files(site, prospects, runtime, code))


def _engine_files(runtime: bytes, code: str) -> Iterator[Item]:
    yield Attachment(RUNTIME, runtime)
    yield Attachment(code, _code_archive())
    yield Attachment("engine/worker.js", bundled("forms/engine-worker.js"))


def _practice_files(site: Site, prospects: Prospects, runtime: bytes | None, code: str) -> Iterator[Item]:
    scripts = (PRACTICE_SCRIPT,) if runtime else ()
    yield site.page("practice.html", "practice/", "Practice", scripts, words="try", has_engine=bool(runtime))
    if not runtime:
        yield Attachment(VERDICT_SCRIPT, b"")
        return
    at = max(site.tallied_at or "", site.ledger.index.at)
    snapshot = snapshot_of(site.game.state, site.ledger.journal.count, at, prospects.revisable)
    state = gzip.compress(orjson.dumps(snapshot), 4, mtime=0)
    yield Attachment(STATE, state)
    files = {"runtime": RUNTIME, "code": code, "state": f"{STATE}?{digest_of(state)}"}
    offer = orjson.dumps({"files": files, "bytes": len(runtime) + _CODE_BYTES + len(state)})
    for url, module in ((VERDICT_SCRIPT, "engine-verdict.js"), (PRACTICE_SCRIPT, "engine-practice.js")):
        yield Attachment(url, b"window.nomicEngine = " + offer + b";\n" + bundled(f"forms/{module}"))


def _code_archive() -> bytes:
    """Returns the engine, and the pure Python of the libraries that it uses in a browser."""
    files = {
        f"nomic_ledger/{name}": path.read_bytes()
        for name, path in package_files().items()
        if not name.startswith(_LEFT_OUT + _PAGES)
    }
    for name, library in _LIBRARIES.items():
        for path in Path(str(library.__file__)).parent.glob("*.py"):
            files[f"{library.__name__}/{path.name}"] = path.read_bytes()
        for licence in (each for each in metadata.files(name) or () if each.name.startswith("LICENSE")):
            files[f"{library.__name__}/{licence.name}"] = licence.read_binary()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # dated 1980, so always alike
    return packed.getvalue()
