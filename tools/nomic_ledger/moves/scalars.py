"""Text as players type it on one line: with a `#` in it, in curly quotes, or in no quotes at all."""

import json
import re
from typing import Literal

import yaml

from nomic_ledger.moves.characters import hidden_character, reveal
from nomic_ledger.moves.faults import Faults

# The keys that every game has: those that hold prose, and those that never do.
PROSE_KEYS = frozenset({"title", "enact", "text", "replace", "with", "reason"})
TOKEN_KEYS = frozenset({"move", "player", "at", "vote", "amend", "repeal", "changes", "votes", "settings"})
KNOWN_KEYS = PROSE_KEYS | TOKEN_KEYS

QUOTED = r""""[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'(?!')"""
CURLY = (
    r'[\u201c\u201d\u201e][^\u201c\u201d\u201e"]*[\u201c\u201d"]|"[^\u201c\u201d"]*\u201d'
    r"|[\u2018\u201a][^\u2018\u201a]*?[\u2018\u2019]|\xab[^\xab\xbb]*\xbb"
)
# The tags that PyYAML writes when it is told to quote everything.
TAG = re.compile(r"!!(str|int|float|bool|null|timestamp)\s+")
NUMBER_OR_FLAG = re.compile(r"[-+0-9./]*|true|false|yes|no", re.IGNORECASE | re.ASCII)
UNCLEAR_HASH = "The `#` here could be part of the text, or the start of a comment."
_CURLY = re.compile(CURLY)
_YAML_FEATURE = re.compile(r"\*[\w-]+$|&[\w-]+(?:\s|$)|!![a-z]", re.ASCII)
_HASH = re.compile(r"(?<![ \t])([ \t]+)#")


def as_yaml(text: str) -> str:
    """Returns the text on one line, in quotes that leave YAML nothing to interpret."""
    return json.dumps(text, ensure_ascii=False)


def _hash_is(key: str, text: str, start: int, mark: re.Match[str]) -> Literal["text", "comment", "unclear"]:
    """Returns what a `#` after white space means, in a value that begins at `start`."""
    gap, following, is_first = mark[1], text[mark.end() : mark.end() + 1], mark.start() == 0
    is_number, is_word = "0" <= following <= "9", following.strip() not in ("", "#")
    if key in TOKEN_KEYS:
        return "text" if is_first and is_number else "comment"
    if (is_word and (is_first or gap == " ")) or (is_number and gap == "  "):
        return "text"
    in_prose = key in PROSE_KEYS or text.find(" ", start, mark.start()) >= 0
    if is_word and (in_prose or text[mark.start() - 1] in ".!?"):
        return "text" if gap == "  " else "unclear"  # typists put two spaces after a full stop
    if gap == " " and (in_prose or not NUMBER_OR_FLAG.fullmatch(text[start : mark.start()])):
        return "unclear"  # as in `Agent # 7`
    return "comment"


def without_comment(faults: Faults, row: int, key: str, text: str) -> str:
    """Returns a line of an unquoted value without its comment. `text` includes the spaces before it."""
    whole, start = text.strip(" \t"), len(text) - len(text.lstrip(" \t"))
    for mark in _HASH.finditer(text) if "#" in text else ():
        meaning = _hash_is(key, text, start, mark)
        if meaning == "comment":
            return text[start : mark.start()]
        if meaning == "unclear":
            remedy = "Write {} to keep it all, or {} to drop the comment."
            faults.advise_quotes(row, UNCLEAR_HASH, remedy, key, whole, text[start : mark.start()])
            break
    return whole


def unquoted(faults: Faults, row: int, key: str, lines: list[str]) -> str:
    """Returns the text of an unquoted value, in which a line end is a space and a blank line a line end."""
    text = re.sub(r"\n(\n*)", lambda ends: ends[1] or " ", "\n".join(lines).strip("\n"))
    if text in ("null", "~"):
        return ""
    if _CURLY.fullmatch(text):
        return inside_quotes(faults, row, key, text)
    if _YAML_FEATURE.match(text):
        remedy = "Write the value out in full or, if this is text, write {}."
        faults.advise_quotes(row, "YAML's anchors, aliases and tags are not accepted.", remedy, key, text)
    return text


def inside_quotes(faults: Faults, row: int, key: str, quoted: str) -> str:
    """Returns the text between straight or curly quotes."""
    inside = quoted[1:-1]
    if quoted[0] + quoted[-1] not in ('""', "''"):
        return inside.strip("\xa0\u202f")
    if "\n" not in inside and ("\\" if quoted[0] == '"' else "'") not in inside:
        return inside
    try:
        # Not libyaml, which judges some escapes differently. Indented, so that no line ends the document.
        text: str = yaml.load(quoted.replace("\n", "\n "), yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError):
        cause = "Between double quotes a backslash starts an escape, and one of these is not valid."
        faults.advise_quotes(row, cause, "Use single quotes: {}.", key, inside)
        return inside
    if hidden := hidden_character(text):
        faults.add(row, f"An escape here stands for the hidden character {hidden}.", "Remove it.")
    return reveal(text)
