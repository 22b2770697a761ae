"""Put quotes round each key and value in `[a, b]` or `{key: value}`, so that YAML takes them as typed."""

import re

from nomic_ledger.moves import scalars
from nomic_ledger.moves.faults import Faults
from nomic_ledger.moves.limits import MAX_KEY_LENGTH, MAX_NESTING, MAX_VALUES, TOO_DEEP, TOO_MANY

_CLOSERS = {"[": "]", "{": "}"}
_SPACE = re.compile(r"(?:[ \t\n]+|(?<=\s)#(?![0-9])[^\n]*)*")
_QUOTED = re.compile(rf"{scalars.QUOTED}|(?:{scalars.CURLY})(?=\s{{0,40}}[,:\]}}])")
_UNQUOTED = re.compile(r"(?:[^,\[\]{}#]+|(?<!\s)#|#(?=[^\s#])|#[^\n]*)*")
_KEY = re.compile(r"([^,\[\]{}]*?):(?=[\s,\[\]{}])|([^,\[\]{}:]*):")
_COLON = re.compile(r"\s*:")


class BracketError(Exception):
    """The brackets, commas and colons do not add up. Carries the cause."""


def quote_items(faults: Faults, first_row: int, key: str, text: str) -> tuple[str, int]:
    """Returns as YAML the brackets that start the text, and where they end. No item changes its line."""
    written: list[str] = []
    closers: list[str] = []
    last, start, row, items = ":", 0, first_row, 0
    while closers or not written:
        end, sign = _SPACE.match(text, start).end(), text[start : start + 1]  # type: ignore[union-attr]
        if end > start:
            token = ""
        elif sign in ("", "]", "}"):
            if sign != (closer := closers.pop()):
                raise BracketError(f"The closing `{closer}` is missing.")
            token, end, last = sign, start + 1, sign
        elif sign == ",":
            if last in "[{,":
                raise BracketError("There is a comma too many between the brackets.")
            token, end, last = sign, start + 1, sign
        elif last not in "[{,:":
            raise BracketError(f"A comma or the closing `{closers[-1]}` is missing.")
        elif (items := items + (last != ":")) > MAX_VALUES or len(closers) > MAX_NESTING:
            faults.stop(row, *(TOO_MANY if items > MAX_VALUES else TOO_DEEP))
            return '""', len(text)
        elif last != ":" and closers[-1] == "}":
            name, end = _key(faults, row, text, start)
            token, last, key = f"{scalars.as_yaml(name[: MAX_KEY_LENGTH + 1])}: ", ":", name.lower()
        elif sign in _CLOSERS:
            closers.append(_CLOSERS[sign])
            token, end, last = sign, start + 1, sign
        else:
            value, end = _value(faults, row, key if last == ":" else "", text, start)
            token, last = scalars.as_yaml(value), '"'
        line_ends = text.count("\n", start, end)
        written.append(token + "\n " * line_ends)
        start, row = end, row + line_ends
    return "".join(written), start


def _key(faults: Faults, row: int, text: str, start: int) -> tuple[str, int]:
    if quoted := _QUOTED.match(text, start):
        if colon := _COLON.match(text, quoted.end()):
            return scalars.inside_quotes(faults, row, "", quoted[0]).strip(), colon.end()
    elif key := _KEY.match(text, start):
        return key[0][:-1].strip(), key.end()
    raise BracketError("Something between the braces is not a `key: value` pair.")


def _value(faults: Faults, row: int, key: str, text: str, start: int) -> tuple[str, int]:
    tag = scalars.TAG.match(text, start)
    start = tag.end() if tag else start
    if quoted := _QUOTED.match(text, start):
        value = scalars.inside_quotes(faults, row, key, quoted[0])
        return "" if tag and tag[1] == "null" else value, quoted.end()
    written = _UNQUOTED.match(text, start)[0]  # type: ignore[index]
    lines = [
        scalars.without_comment(faults, row + n, key, f" {line}")
        for n, line in enumerate(written.split("\n"))
        if not line.lstrip().startswith("# ")
    ]
    if ": " in " ".join(lines).strip() and key not in scalars.PROSE_KEYS:
        raise BracketError("A comma or a pair of braces seems to be missing between the brackets.")
    return scalars.unquoted(faults, row, key, lines), start + len(written)
