"""Read any file's front matter: find its fences, have its keys read, and gather its faults."""

import re

from frontmatter.default_handlers import YAMLHandler

from nomic_ledger.moves.characters import FENCE, hidden_character, reveal
from nomic_ledger.moves.faults import Faults
from nomic_ledger.moves.fields import Fields, read_fields
from nomic_ledger.moves.limits import MAX_PROBLEMS
from nomic_ledger.moves.model import Document, Problem
from nomic_ledger.moves.values import Rows, looks_like_a_key

# A YAML writer may end its document with `...`, in place of the fence or just before it.
_BOUNDARY = r"^(?:-{3,}|-*[\u2013\u2014][-\u2013\u2014]*|\.\.\.(?:[^\S\n]*\n---$)?)[^\S\n]*$"
_FENCES = YAMLHandler(re.compile(_BOUNDARY, re.MULTILINE))
_MAY_PRECEDE = re.compile(r"(?:#.*|<!--.*-->)?")
_MAIL_KEY = re.compile(
    r"""mail[\w -]{0,30}["'\u201d\u2019]?\s{0,30}[:=\uff1a]|^[ \t-]*(?:e[-_ ]?)?mail""",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_TAB_WIDTHS = (2, 4, 8)


def read_general(path: str, text: str) -> Document:
    """Reads the front matter and the body of any text, repairing slips and reporting what is unclear."""
    written = text.split("\n")
    opening = next((n for n, row in enumerate(written) if not _MAY_PRECEDE.fullmatch(row.strip())), None)
    if opening is None or not FENCE.fullmatch(written[opening]):
        return Document(problems=[_no_opening(path, written, opening)])
    try:
        front, body = _FENCES.split("\n".join(["---", *written[opening + 1 :]]))
        closing = opening + front.count("\n")
    except ValueError:
        body, closing = None, len(written)

    shown = [""] * (opening + 1) + written[opening + 1 : closing]
    has_hidden = hidden_character("\n".join(written[opening : closing + 1]))
    rows, fields = _read_with_any_tabs(path, list(map(reveal, shown)) if has_hidden else shown, opening + 1)
    faults = rows.faults
    if rows.row < closing and FENCE.fullmatch(written[rows.row]):  # an indented fence comes first
        written[rows.row] = written[rows.row].lstrip()
        return read_general(path, "\n".join(written))
    document = Document(fields.values, fields.lines)
    if body is None:
        # The body was taken for keys, so its faults would only mislead.
        first = min((problem.line for problem in faults.problems), default=None)
        remedy = f"Add a line `---` {f'before line {first}' if first else 'after its last key'}."
        document.problems = [Problem(path, opening + 1, "The front matter is never closed.", remedy)]
        return document
    if not faults.stopped:
        document.fences = (opening + 1, len(written) - body.count("\n"))
        document.set_body(body[1:], document.fences[1] + 1)
    for row in range(opening, closing + 1) if has_hidden else ():
        if hidden := hidden_character(written[row]):
            faults.add(row, *_hidden_fault(hidden))
    document.problems = sorted(faults.problems, key=lambda problem: problem.line)[:MAX_PROBLEMS]
    if document.problems and _MAIL_KEY.search("\n".join(shown)):
        document.problems = [problem.discreet() for problem in document.problems]
    return document


def _read_with_any_tabs(path: str, texts: list[str], start: int) -> tuple[Rows, Fields]:
    """Reads the keys. Where tabs indent them, every usual width that makes sense must agree."""
    readings = []
    for width in _TAB_WIDTHS:
        rows = Rows(texts, start, width, Faults(path))
        readings.append((rows, read_fields(rows)))
        if rows.first_tab is None:
            break
    (rows, fields), *others = [each for each in readings if not each[0].faults.problems] or readings[:1]
    if any(other.values != fields.values for _, other in others):
        row, cause = rows.first_tab or start, "What these lines mean depends on how wide a tab is."
        rows.faults.add(row, cause, "Indent them with spaces, as in {}.", texts[row][:300].expandtabs(2))
    return rows, fields


def _hidden_fault(character: str) -> tuple[str, str]:
    cause = f"This line holds the hidden or direction-changing character {character}."
    return cause, "Delete it, or type the line afresh."


def _no_opening(path: str, rows: list[str], first: int | None) -> Problem:
    """Explains why a file does not start with a fence. `first` is the row that stands in its place."""
    remedy = "Start the file with a line `---`, then lines of the form `key: value`, then another `---`."
    if first is None:
        return Problem(path, 1, "The file has no front matter.", remedy)
    cause, line = "The file does not start with front matter.", rows[first].strip()
    fences = [n for n, row in enumerate(rows) if FENCE.fullmatch(row)]
    key = line.lstrip("- ") if looks_like_a_key(line) else None
    if hidden := hidden_character(rows[first]):
        (cause, remedy), key = _hidden_fault(hidden), None
    elif line.startswith("```"):
        cause, key = "The move is inside a code block.", None
        remedy = "Delete this line and the closing one, so that the file starts with `---`."
    elif len(fences) >= 2 and not line.startswith("--"):
        cause = "There is text above the front matter."
        remedy = f"Move it below the closing `---`, so that the file starts with line {fences[0] + 1}."
        remedy += " If it is a key, put {} between the two `---` lines." if key else ""
    elif key:
        remedy = "Put `---` on a line of its own above {}, and again after the last key."
    faults = Faults(path)
    faults.add(first, cause, remedy, *([key] if key else []))
    return faults.problems[0].discreet() if _MAIL_KEY.search(line) else faults.problems[0]
