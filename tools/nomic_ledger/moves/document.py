"""A Markdown file split into its front matter and its body."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from nomic_ledger.moves.characters import canonical, hidden_character, reveal
from nomic_ledger.moves.echo import echo
from nomic_ledger.moves.limits import MAX_PROBLEMS, MAX_TEXT_BYTES
from nomic_ledger.moves.model import Problem, Raw
from nomic_ledger.moves.outline import Outline
from nomic_ledger.moves.source import FENCE, GiveUpError, Source

# Most files are a few lines like `vote: for`, which have only one reading.
_WORDS = r"[A-Za-z0-9][A-Za-z0-9_.,:+ -]*+(?<! )"
_SIMPLE = re.compile(rf"---\n((?:[a-z_]{{1,40}}: (?:{_WORDS}|'{_WORDS}')\n){{1,20}})---\n")
_MAY_PRECEDE = re.compile(r"\s*+(?:#.*|<!--.*-->\s*)?")
_KEY_LINE = re.compile(r"\s*+-*+\s*+([\w-]++\s*+:.*)")
_TAB_WIDTHS = (2, 4, 8)


@dataclass(slots=True)
class Document:
    fields: dict[str, Raw] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # "title", "changes.0.amend" -> line
    body: str = ""  # without the blank lines before it and the white space after it
    body_line: int = 1
    problems: list[Problem] = field(default_factory=list)
    fences: tuple[int, int] | None = None  # the lines that open and close the front matter


def read_front_matter(path: str, data: bytes) -> Document:
    """Read any Markdown file with front matter. Faults are returned, never raised."""
    data = canonical(data)
    if len(data) > MAX_TEXT_BYTES:
        cause = f"The file is larger than {MAX_TEXT_BYTES:,} bytes."
        return Document(problems=[Problem(path, 1, cause, "Shorten it, or split it into several.")])
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        return _not_text(path, data, error.start, "The file is not in UTF-8.")
    if "\0" in text:
        return _not_text(path, data, data.index(0), "The file holds the character U+0000, so it is not text.")
    return read_simple(text) or read_general(path, text)


def without_body(data: bytes) -> bytes:
    """The file's front matter alone, or nothing if that cannot be told from the rest."""
    fences = read_front_matter("", data).fences
    if fences is None:
        return b""
    return b"".join(data.splitlines(keepends=True)[fences[0] - 1 : fences[1]])


def _not_text(path: str, data: bytes, offset: int, cause: str) -> Document:
    # What can be read still tells whose move this was.
    document = read_general(path, data.decode(errors="replace").replace("\0", "\ufffd"))
    line = data.count(b"\n", 0, offset) + 1
    document.problems = [Problem(path, line, cause, "Save it as plain text with the encoding UTF-8.")]
    return document


def read_simple(text: str) -> Document | None:
    """The same result as `read_general`, sooner, or None if the file is not that simple."""
    if not (match := _SIMPLE.match(text)):
        return None
    document = Document()
    line = 2
    for entry in match[1].splitlines():
        key, _, value = entry.partition(": ")
        if key in document.fields or value == "null":
            return None
        document.fields[key] = value.strip("'")
        document.lines[key] = line
        line += 1
    document.fences = (1, line)
    _set_body(document, text[match.end() :], line + 1)
    return document


def read_general(path: str, text: str) -> Document:
    written = text.split("\n")
    rows = reveal(text).split("\n") if hidden_character(text) else written
    opening = next((n for n, row in enumerate(rows) if not _MAY_PRECEDE.fullmatch(row)), None)
    if opening is None or not FENCE.fullmatch(rows[opening]):
        return Document(problems=[_no_opening(path, written, opening)])

    source, fields, finished = _read_outline(path, rows, opening + 1)
    document = Document(fields, source.lines, problems=source.problems)
    closing = source.row
    if finished and closing < len(rows):
        # A YAML writer may end its document with `...` just before the fence.
        if rows[closing].rstrip() == "..." and rows[closing + 1 : closing + 2] == ["---"]:
            closing += 1
        document.fences = (opening + 1, closing + 1)
        _set_body(document, "\n".join(written[closing + 1 :]), closing + 2)
    elif finished or not any(FENCE.fullmatch(row) for row in rows[opening + 1 :]):
        # The body was taken for keys, so its faults would only mislead.
        first_fault = min((problem.line for problem in source.problems), default=len(rows) + 1)
        where = f"before line {first_fault}" if source.problems else "after its last key"
        remedy = f"Add a line `---` {where}."
        document.problems = [Problem(path, opening + 1, "The front matter is never closed.", remedy)]
        return document
    if rows is not written:
        for row in range(opening, min(closing + 1, len(rows))):
            if len(document.problems) < MAX_PROBLEMS and (hidden := hidden_character(written[row])):
                document.problems.append(_hidden(path, row, hidden))
    document.problems.sort(key=lambda problem: problem.line)
    return document


def _read_outline(path: str, rows: list[str], start: int) -> tuple[Source, dict[str, Raw], bool]:
    """Read the keys. Where tabs indent them, every usual width that makes sense must agree."""
    readings = []
    for width in _TAB_WIDTHS:
        source = Source(path, rows, start, width)
        fields: dict[str, Raw] = {}
        try:
            Outline(source).read(fields)
            readings.append((source, fields, True))
        except GiveUpError:
            readings.append((source, fields, False))
        if source.first_tab_row is None:
            break
    sound = [reading for reading in readings if not reading[0].problems] or readings[:1]
    source, fields, _ = sound[0]
    if any(other != fields for _, other, _ in sound[1:]):
        row = source.first_tab_row or start
        with suppress(GiveUpError):
            source.fault(
                row,
                "What these lines mean depends on how wide a tab is.",
                f"Indent them with spaces, as in {echo(rows[row][:300].expandtabs(2))}.",
            )
    return sound[0]


def _set_body(document: Document, text: str, line: int) -> None:
    text = text.rstrip()
    start = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    document.body = text[start:]
    document.body_line = line + text.count("\n", 0, start)


def _hidden(path: str, row: int, character: str) -> Problem:
    cause = f"This line holds the hidden or direction-changing character {character}."
    return Problem(path, row + 1, cause, "Delete it, or type the line afresh.")


def _no_opening(path: str, rows: list[str], first: int | None) -> Problem:
    remedy = "Start the file with a line `---`, then lines of the form `key: value`, then another `---`."
    if first is None:
        return Problem(path, 1, "The file has no front matter.", remedy)
    if hidden := hidden_character(rows[first]):
        return _hidden(path, first, hidden)
    if rows[first].lstrip().startswith("```"):
        remedy = "Delete this line and the closing one, so that the file starts with `---`."
        return Problem(path, first + 1, "The move is inside a code block.", remedy)
    fences = [n for n, row in enumerate(rows) if FENCE.fullmatch(row)]
    if len(fences) >= 2 and not rows[first].lstrip().startswith("--"):
        remedy = f"Move it below the closing `---`, so that the file starts with line {fences[0] + 1}."
        if key := _KEY_LINE.fullmatch(rows[first]):
            remedy += f" If it is a key, put {echo(key[1])} between the two `---` lines."
        return Problem(path, first + 1, "There is text above the front matter.", remedy)
    if key := _KEY_LINE.fullmatch(rows[first]):
        remedy = f"Put `---` on a line of its own above {echo(key[1])}, and again after the last key."
    return Problem(path, first + 1, "The file does not start with front matter.", remedy)
