"""Split a Markdown file into its front matter and its body."""

import re

from nomic_ledger.moves.characters import canonical
from nomic_ledger.moves.limits import MAX_TEXT_BYTES
from nomic_ledger.moves.model import Document, Problem

# Most files are a few lines like `vote: for`, which have only one reading.
_WORDS = r"[A-Za-z0-9][A-Za-z0-9_.,:+@ -]*(?<! )"
_SIMPLE = re.compile(rf"---\n((?:[a-z_]{{1,40}}: (?:{_WORDS}|'{_WORDS}')\n){{1,20}})---\n")


def read_front_matter(path: str, data: bytes) -> Document:
    """Reads any Markdown file with front matter. Faults are returned, never raised."""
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
    return _read_text(path, text)


def without_body(data: bytes) -> bytes:
    """Returns the file's front matter alone, or nothing if that cannot be told from the rest."""
    fences = read_front_matter("", data).fences
    if fences is None:
        return b""
    return b"".join(data.splitlines(keepends=True)[fences[0] - 1 : fences[1]])


def _read_text(path: str, text: str) -> Document:
    if document := read_simple(text):
        return document
    from nomic_ledger.moves.general import read_general  # so a plain vote's tally never loads PyYAML

    return read_general(path, text)


def _not_text(path: str, data: bytes, offset: int, cause: str) -> Document:
    """Refuses a file that is not UTF-8 text, at the line of the byte `offset`."""
    # What can be read still tells whose move this was.
    document = _read_text(path, data.decode(errors="replace").replace("\0", "\ufffd"))
    line = data.count(b"\n", 0, offset) + 1
    document.problems = [Problem(path, line, cause, "Save it as plain text with the encoding UTF-8.")]
    return document


def read_simple(text: str) -> Document | None:
    """Returns what `read_general` would, or None if the file is not that simple.

    It is thirty times as quick. Without it, the first tally and `verify` of a long game miss their targets.
    """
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
    document.set_body(text[match.end() :], line + 1)
    return document
