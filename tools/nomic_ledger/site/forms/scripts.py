"""The scripts that a page with a form loads: the form's own spec, and the code that all forms share."""

from pathlib import Path
from urllib.parse import quote

import orjson

from nomic_ledger.site.forms.bundle import bundled
from nomic_ledger.site.forms.spec import Spec
from nomic_ledger.site.html.page import Attachment

MODULES = Path(__file__).parent / "modules"
CODE_URL = "assets/forms.js"


def scripts_for(move: str) -> tuple[str, ...]:
    return f"play/{quote(move)}/spec.js", "assets/verdict.js", CODE_URL


VOTE_SCRIPTS = scripts_for("vote")


def code_script() -> Attachment:
    return Attachment(CODE_URL, bundled(MODULES / "main.js"))


def spec_script(spec: Spec) -> Attachment:
    """A script and not plain JSON, which a page that was opened from a disk could not fetch."""
    text = orjson.dumps(orjson.dumps(spec).decode())
    return Attachment(f"play/{spec['move']}/spec.js", b"window.nomicForm = " + text + b";\n")
