"""Single values: bare, quoted or in a block. PyYAML decodes the escapes and the folding."""

import re

import yaml

from nomic_ledger.moves.characters import hidden_character, reveal
from nomic_ledger.moves.echo import echo
from nomic_ledger.moves.source import FENCE, INDENTATION, Source, Trail

# The keys that every game has: those that hold prose, and those that never do.
PROSE_KEYS = frozenset({"title", "enact", "text", "replace", "with", "reason"})
TOKEN_KEYS = frozenset({"move", "player", "at", "vote", "amend", "repeal", "changes", "votes", "settings"})

QUOTED = re.compile(r""""(?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+'""", re.DOTALL)
CURLY = re.compile(
    r'[\u201c\u201d\u201e]([^\u201c\u201d\u201e"]*+)[\u201c\u201d"]|"([^\u201c\u201d"]*+)\u201d'
    r"|[\u2018\u201a]([^\u2018\u201a]*?)[\u2018\u2019](?!\w)|\xab([^\xab\xbb]*+)\xbb"
)
# The tags that PyYAML writes when told to quote everything.
TAG = re.compile(r"!!(str|int|float|bool|null|timestamp)\s+")
BLOCK_HEADER = re.compile(r"([|>])(?:([1-9])([-+]?)|([-+]?)([1-9])?)(?:[ \t]+#.*|[ \t]*)")
LINE_END = re.compile(r"[ \t\xa0]*+(?:(?<=\s)#[^\n]*)?(?=\n|\Z)")
_YAML_FEATURE = re.compile(r"\*[\w-]+$|&[\w-]+(?:\s|$)|!![a-z]")
_PLAIN_VALUE = re.compile(r"[-+0-9./]*|true|false|yes|no", re.IGNORECASE)
_HASH = re.compile(r"(?<![ \t])([ \t]++)#")
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def is_prose(trail: Trail) -> bool:
    return bool(trail) and trail[-1] in PROSE_KEYS


def in_quotes(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def corrected(trail: Trail, value: str) -> str:
    """A line that gives this value, to show in a remedy."""
    if any("mail" in key for key in trail):
        value = "…"
    return echo(f"{trail[-1]}: {value}" if trail and not trail[-1].isdecimal() else value)


def uncurl(match: re.Match[str]) -> str:
    return match[match.lastindex or 0].strip("\xa0\u202f")


def without_comment(source: Source, row: int, trail: Trail, text: str) -> str:
    """One line of a bare value, given with the spaces before it. YAML would cut it at any ` #`."""
    if "#" not in text:
        return text.strip(" \t")
    key = trail[-1] if trail else ""
    start = len(text) - len(text.lstrip(" \t"))
    for match in _HASH.finditer(text):
        following = text[match.end() : match.end() + 1]
        comes_first, set_apart = match.start() == 0, match[1] != " "
        if key in TOKEN_KEYS:
            belongs = comes_first and following.isdecimal()
        elif following.isdecimal():
            belongs = comes_first or match[1] in (" ", "  ")
        else:
            belongs = following.strip() not in ("", "#") and (comes_first or not set_apart)
        if belongs:
            continue
        value = text[start : match.start()]
        is_text = key not in TOKEN_KEYS and (key in PROSE_KEYS or " " in value)
        # After one word, `Rule # 3 is unclear` or `Agent # 7` is as likely text as a comment.
        is_text = is_text or (key not in TOKEN_KEYS and not set_apart and not _PLAIN_VALUE.fullmatch(value))
        if is_text and (following.isdecimal() or not set_apart):
            whole = text.strip(" \t")
            source.fault(
                row,
                "The `#` here could be part of the text, or the start of a comment.",
                f"Write {corrected(trail, in_quotes(whole))} to keep it all, "
                f"or {corrected(trail, in_quotes(value))} to drop the comment.",
            )
            return whole
        return value
    return text.strip(" \t")


def bare(source: Source, row: int, trail: Trail, text: str) -> str:
    """What a whole unquoted value means."""
    if text in ("null", "~"):
        return ""
    if curly := CURLY.fullmatch(text):
        return uncurl(curly)
    if _YAML_FEATURE.match(text):
        source.fault(
            row,
            "YAML's anchors, aliases and tags are not accepted.",
            f"Write the value out in full or, if this is text, write {corrected(trail, in_quotes(text))}.",
        )
    return text


def fold(pieces: list[str]) -> str:
    """Join the lines of a bare value: a line end is a space, and a blank line is a line end."""
    return re.sub(r"\n(\n*)", lambda match: match[1] or " ", "\n".join(pieces).strip("\n"))


def unquote(source: Source, row: int, trail: Trail, quoted: str) -> str:
    inside = quoted[1:-1]
    if "\n" not in inside and ("\\" if quoted[0] == '"' else "'") not in inside:
        return inside
    try:
        # Indented, so that no line of it can pass for the end of a document.
        text: str = yaml.load(quoted.replace("\n", "\n "), _LOADER)
    except (yaml.YAMLError, ValueError, OverflowError):
        source.fault(
            row,
            "Between double quotes a backslash starts an escape, and one of these is not valid.",
            f"Use single quotes: {corrected(trail, in_quotes(inside))}.",
        )
        return inside
    if hidden := hidden_character(text):
        source.fault(row, f"An escape here stands for the hidden character {hidden}.", "Remove it.")
        return reveal(text)
    return text


def block(source: Source, header: re.Match[str], parent: int) -> str:
    """Read the lines under a `|` or `>`, which must be indented past the column `parent`."""
    rows, lines = source.rows, []
    stated = header[2] or header[5]
    prefix = " " * (parent + int(stated)) if stated else None
    source.row += 1
    while source.row < len(rows):
        text = rows[source.row]
        if prefix is not None and text.startswith(prefix):
            lines.append(text[len(prefix) :])
        elif not text.strip(" \t" if text.startswith(" " * (parent + 1)) else INDENTATION):
            lines.append("")
        elif source.indent(source.row) <= parent:
            break
        elif prefix is None:
            spaces = len(text) - len(text.lstrip(" "))
            prefix = text[: spaces if spaces > parent else source.margin(source.row)]
            continue
        elif FENCE.fullmatch(text) or text.lstrip().startswith("#"):
            break
        else:
            source.fault(
                source.row,
                "This line is not indented like the first line of its block.",
                f"Start it with the same spaces or tabs: {echo(prefix + text.lstrip())}.",
            )
        source.row += 1
    if header[1] == "|" and lines and lines[-1]:  # nothing to fold or to trim
        return "\n".join(lines) + ("" if "-" in (header[3], header[4]) else "\n")
    indented = "".join(f" {line}\n" if line else "\n" for line in lines)
    values: list[str] = yaml.load(f"- {header[1]}1{header[3] or header[4] or ''}\n{indented}", _LOADER)
    return values[0]


def rest_of_value(source: Source, position: int, parent: int) -> str:
    """The text from here to the last line that could belong to a quoted or bracketed value."""
    rows, end = source.rows, source.row + 1
    while end < len(rows) and not (FENCE.fullmatch(rows[end]) and not source.margin(end)):
        if source.indent(end) <= parent and rows[end].lstrip(INDENTATION)[:1] not in ("", "]", "}", "#"):
            break
        end += 1
    return "\n".join([rows[source.row][position:], *rows[source.row + 1 : end]])
