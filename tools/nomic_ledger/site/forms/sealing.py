"""What a form needs in order to seal a move: its boxes, and libsodium from its makers' npm packages."""

from nomic_ledger.game.model.state import Box, State
from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.state.boxes import takes_no_more
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.sealing import CONTENTS_BYTES
from nomic_ledger.site.forms.spec import OpenBox, Sealing
from nomic_ledger.site.html.page import Attachment
from nomic_ledger.site.packages import Package, files_in, obtain

VERSION = "0.8.4"
CHECKSUMS = {
    "libsodium": "ff817a39d4664e2aef5b15fcbe729e9a4060d931929b03af624cc8a5588625eb",
    "libsodium-wrappers": "858ad2910255d9b6c3527d6b7e8bcfcd98917a495ad2c97775bf2bfede13dfaf",
}
LIBRARY_URL = f"assets/libsodium-{VERSION}.js"


def library() -> Attachment | None:
    """Returns one script that defines `sodium`, with its licence. If npm fails, it warns and gives None."""
    parts = []
    for name, checksum in CHECKSUMS.items():
        if not (archive := obtain(Package(name, VERSION, checksum, "Sealing in the forms"))):
            return None
        script = f"dist/modules/{name}.js"
        files = files_in(archive, ("LICENSE", script))
        parts += [b"/*\n" + files["LICENSE"].replace(b"*/", b"") + b"*/", files[script], b";"]
    return Attachment(LIBRARY_URL, b"\n".join(parts))


def sealing_spec(state: State, form: Form, has_library: bool) -> Sealing | None:
    boxes = [_open_box(box, form) for box in state["_boxes"].values() if box["move"] == form.name]
    if not boxes:
        return None
    return {"boxes": boxes, "size": CONTENTS_BYTES, "library": LIBRARY_URL if has_library else None}


def _open_box(box: Box, form: Form) -> OpenBox:
    problem = ""
    if takes_no_more(box):
        problem = "The time for it is over, and its box takes no more."
    elif "public_key" not in box:
        problem = "Its box has no key yet. Ask a maintainer to run a tally with the game's secret."
    defaults = {name: to_raw(kind.default) for name, kind in form.inputs.items()}
    return {
        "inputs": box["inputs"],
        "byDefault": [name for name, raw in box["inputs"].items() if defaults.get(name) == raw],
        "sealed": box["sealed"],
        "id": box.get("id", ""),
        "publicKey": box.get("public_key", ""),
        "problem": problem,
    }
