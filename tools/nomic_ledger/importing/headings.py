"""Read one line of a ruleset as a heading. Whether it really is one is for readings.py to say."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from nomic_ledger.importing import labels

HeadingStyle: TypeAlias = Literal["markdown", "wiki", "underlined", "bold", "item", "plain"]

BOLD_LEVEL, PLAIN_LEVEL = 7, 8  # below Markdown's six
RULE_WORDS = ("rule", "regel", "règle", "regla", "regola", "regra", "правило", "law", "r", "§")
_PART_WORDS = ("article", "art.", "section", "part", "chapter")
_LONGEST_TITLE = 100

_RULED = re.compile(r"\s*([-=_*~#+\u2014\u2500\u2550])(?: ?\1){2,}\s*")
_MARKDOWN = re.compile(r"(#{1,6})(?:\s+|(?<=##)(?=\w)|(?=Rule ))(.*)")
_WIKI = re.compile(r"(={1,6})([^=].*[^=]|[^=])=+")
_LINK = re.compile(r"<a\s[^<>]*>|</a>|\{#[\w-]+\}$")  # anchors that a heading carries for links to it
# A link or code at the start of a heading, or an emoji before its number.
_DECORATION = re.compile(
    r"^\s*(?:\[([^\[\]]+)\]\([^()\s]*\)|`([^`]+)`|[^\w\x00-\u2000]+ (?=(?i:rule )?[0-9]))"
)
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|'{2,3})([^\s*_'].{0,200}?)\1(?![\w*])(.*)")
_WORDS = "|".join(map(re.escape, RULE_WORDS + _PART_WORDS))
_NUMBER = re.compile(
    rf"(?:(?P<word>{_WORDS})(?:\s+|(?![a-z-]))(?:no\.\s*)?)?#?"
    rf"(?P<label>{labels.LABEL}|(?<=\s)(?:{labels.LETTERS}(?! \w)|{labels.ODD}))"
    r"(?:/(?P<amendment>[0-9]{1,6}))?"
    r"(?=\s|$|\\?[.:)](?:\s|$|[^\W\d])|[\u2013\u2014]\D|\((?:\w\w|[im]\)))",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"\s*(\\?[.:)]|[\u2013\u2014]|-+(?=\s|$))?\s*")
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]{1,80})[)\]](?!\()")
_LAST_BRACKETS = re.compile(r"\s[(\[]([^()\[\]]{2,80})[)\]]$")
_MUTABILITY = re.compile(r"(?:im)?mutable", re.IGNORECASE)
_NAMED_MARK = re.compile(r"([^\W\d][\w ]*?)(?:\s*[=:]\s*(.+)|[ -]([0-9.]+))")
_STARRED = re.compile(r"\*[0-9]{3,}\. [^*]*")  # a star with no partner marks the rule, and is no emphasis
_NUMBERED_ITEM = re.compile(r"[-*+\u2022>] +(.*)|[(\[]([0-9]{3,8})[)\]] +(.*)")  # `- Rule 3: ` or `[101] `
_LIST_ITEM = re.compile(r"[-*+\u2022|>]|\(?\w[.)]\s")


@dataclass
class Heading:
    lines: list[str] = field(repr=False, compare=False)  # of its whole document
    row: int
    style: HeadingStyle
    level: int
    title: str = ""
    rest: str = ""  # what else the line holds: a title or the start of the text
    label: str = ""  # its number, or what stands for one
    word: str = ""  # before the number, in lower case
    separator: str = ""  # after the number
    amendment: int | None = None
    marks: dict[str, str] = field(default_factory=dict)
    whole: str = ""  # all its words, in case the number is only part of a title

    @property
    def is_marked(self) -> bool:
        """Whether it has a heading's own marks, such as `##` or an underline. Bold type is not enough."""
        return self.level < BOLD_LEVEL

    @property
    def says_rule(self) -> bool:
        return self.word in RULE_WORDS

    @cached_property
    def order(self) -> labels.LabelOrder:
        return labels.order_of(self.label)

    @cached_property
    def indent(self) -> int:
        return indent_of(self.lines[self.row])

    @cached_property
    def is_apart(self) -> bool:
        return self.row == 0 or is_gap(self.lines[self.row - 1])

    @property
    def stands_out(self) -> bool:
        """Whether its marks, its bold type or a gap above it tell it from the text."""
        return self.level < PLAIN_LEVEL or self.is_apart

    @cached_property
    def is_wrapped(self) -> bool:
        """Whether it may be only where a sentence has wrapped."""
        return not self.is_marked and is_mid_sentence(self.lines, self.row)

    @cached_property
    def row_above(self) -> int | None:
        """The nearest row above it that is no gap."""
        return next((row for row in reversed(range(self.row)) if not is_gap(self.lines[row])), None)

    @cached_property
    def row_below(self) -> int | None:
        rows = range(self.row + 1, len(self.lines))
        return next((row for row in rows if not is_gap(self.lines[row])), None)

    def has_text(self, end: int) -> bool:
        """Returns whether more than a title stands between the heading and the row `end`."""
        starts_on_its_line = bool(self.rest) and not could_be_title(self.rest)
        return starts_on_its_line or (self.row_below is not None and self.row_below < end)


def is_ruled(line: str) -> bool:
    return _RULED.fullmatch(line) is not None


def is_gap(line: str) -> bool:
    return not line.strip() or is_ruled(line)


def line_above(lines: list[str], row: int) -> str:
    """Returns the nearest line that is not blank among the three above a row, or nothing."""
    return next(filter(str.strip, reversed(lines[max(row - 3, 0) : row])), "")


def indent_of(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def ends_sentence(line: str) -> bool:
    return line.rstrip(" \t\"')]*_\u201d\u2019").endswith((".", "!", "?", "\u3002"))


def could_be_title(text: str) -> bool:
    text = text.strip()
    is_short = 0 < len(text) <= _LONGEST_TITLE and len(text.split()) <= 12
    return is_short and not text[0].islower() and not text.endswith((".", ",", ";", ":", "\u3002"))


def is_mid_sentence(lines: list[str], row: int) -> bool:
    """Returns whether the line above breaks off, so that this one may be only where the text has wrapped."""
    above = lines[row - 1] if row else ""
    if is_gap(above) or ends_sentence(above) or _style(lines, row - 1)[1] < BOLD_LEVEL:
        return False
    words = above.split()
    trails_off = words[-1].lower() in RULE_WORDS or (len(words) > 5 and words[-1].islower())
    return trails_off or not could_be_title(above) or len(words) > 8


def without_emphasis(text: str) -> str:
    match = _EMPHASIS.fullmatch(text := text.strip())
    return match[2].strip() if match and not match[3] else text


def read_heading(lines: list[str], row: int) -> Heading | None:
    """Returns the heading that this line could be, with or without a number."""
    style, level, text = _style(lines, row)
    heading = Heading(lines, row, style, level)
    if heading.is_marked:
        text = _DECORATION.sub(lambda match: match[1] or match[2] or "", _LINK.sub("", text)).strip()
    if _STARRED.fullmatch(text):
        text, heading.marks["mark"] = text[1:], "*"
    heading.whole = without_emphasis(text)
    bold = _EMPHASIS.fullmatch(text.removeprefix("- ").removeprefix("* "))
    if bold and style == "plain":
        heading.style, heading.level = "bold", BOLD_LEVEL
    elif style == "plain" and (item := _NUMBERED_ITEM.fullmatch(text)):
        heading.style, text = "item", item[1] or f"{item[2]}. {item[3]}"
    if _read_number(heading, bold[2] if bold else text):
        if bold:
            _read_last_marks(heading)
            heading.title, heading.rest = heading.rest.rstrip(".:"), bold[3]
            _read_marks(heading)
        _read_title(heading)
        return None if _only_cites(heading) else heading
    heading.title = heading.whole
    return heading if heading.is_marked or _stands_alone(heading) else None


def _style(lines: list[str], row: int) -> tuple[HeadingStyle, int, str]:
    """Returns a line's style and level as a heading, and its text without the marks of that style."""
    text = lines[row].strip()
    above, below = lines[row - 1] if row else "", lines[row + 1] if row + 1 < len(lines) else ""
    if markdown := _MARKDOWN.fullmatch(text):
        return "markdown", len(markdown[1]), re.sub(r"\s#+$", "", markdown[2])
    if wiki := _WIKI.fullmatch(text):
        return "wiki", len(wiki[1]), wiki[2]
    # Ruled lines also part rules, so a numbered line is judged by itself.
    if (
        could_be_title(text)
        and not indent_of(below if is_ruled(below) else above)
        and not _NUMBER.match(text)
    ):
        if is_ruled(above) and "=" in above and (row < 2 or is_gap(lines[row - 2])):
            return "underlined", 1, text
        if is_ruled(below) and is_gap(above) and not re.search(r"\S {2,}\S|\|", text):
            return "underlined", 1 if "=" in below else 2, text
    return "plain", PLAIN_LEVEL, text


def _stands_alone(heading: Heading) -> bool:
    """Returns whether a line with no marks of a heading is set apart like one."""
    if not heading.is_apart:
        return False
    line = heading.lines[heading.row].strip()
    if heading.style == "bold" and heading.title != line:  # all of the line is bold
        heading.title = title = heading.title.removesuffix(":")
        is_short = len(title) <= _LONGEST_TITLE and (not title.endswith(".") or len(title.split()) <= 3)
        return (is_short and line[:2] in ("**", "__", "''")) or could_be_title(title)
    title = heading.title
    is_item = _LIST_ITEM.match(title) and not re.match(r"[IVX]+\. ", title)
    return could_be_title(title) and not ends_sentence(title) and not is_item and len(title.split()) <= 8


def _read_number(heading: Heading, text: str) -> bool:
    if not (match := _NUMBER.match(text)):
        return False
    heading.label, heading.word = labels.tidied(match["label"]), (match["word"] or "").lower()
    heading.amendment = int(match["amendment"]) if match["amendment"] else None
    heading.rest = text[match.end() :]
    _read_marks(heading)
    return True


def _read_marks(heading: Heading) -> None:
    """Takes the separators and marks that start the rest of the line, as in `(Power=3): Title`."""
    while True:
        separator = _SEPARATOR.match(heading.rest)
        if separator:
            heading.separator = heading.separator or (separator[1] or "").lstrip("\\")
            heading.rest = heading.rest[separator.end() :]
        emphasis = _EMPHASIS.fullmatch(heading.rest)
        if (brackets := _BRACKETS.match(heading.rest)) and _is_mark(heading, brackets[1]):
            marks, heading.rest = brackets[1], heading.rest[brackets.end() :]
        elif emphasis and _MUTABILITY.fullmatch(marks := emphasis[2].strip(".:()")):
            heading.rest = emphasis[3]
        else:
            return
        _add_marks(heading, marks)


def _is_mark(heading: Heading, bracketed: str) -> bool:
    """Returns whether the brackets after the number hold a mark, and no clause's label or remark."""
    if heading.amendment is not None or heading.is_marked or "=" in bracketed:
        return True
    return len(bracketed.split()) <= 3 and not re.fullmatch(r"\w|[ivx]+|[0-9]+|.*\.", bracketed)


def _add_marks(heading: Heading, written: str) -> None:
    for mark in filter(None, map(str.strip, re.split("[,;]", written))):
        named = _NAMED_MARK.fullmatch(mark)
        name = named[1].lower() if named else "mutability" if _MUTABILITY.fullmatch(mark) else "mark"
        value = (named[2] or named[3]) if named else mark
        heading.marks[name] = f"{heading.marks[name]}, {value}" if name in heading.marks else value


def _read_title(heading: Heading) -> None:
    emphasis = _EMPHASIS.fullmatch(heading.rest)
    if emphasis and not heading.title and not emphasis[3].lstrip()[:1].islower() and emphasis[3][:1] != ",":
        heading.title, heading.rest = emphasis[2].strip().rstrip(".:"), emphasis[3]
        _read_marks(heading)
    _read_last_marks(heading)
    if heading.is_marked and not heading.title:
        heading.title, heading.rest = heading.rest, ""


def _read_last_marks(heading: Heading) -> None:
    """Takes the marks that follow a title, as in `Title (Immutable)`."""
    last = _LAST_BRACKETS.search(heading.rest) if could_be_title(heading.rest) else None
    if last and (_MUTABILITY.fullmatch(last[1]) or "=" in last[1]):
        _add_marks(heading, last[1])
        heading.rest = heading.rest[: last.start()].rstrip()


def _only_cites(heading: Heading) -> bool:
    """Returns whether the line goes on as a sentence does, as in `Rule 3 says` or `10 points go to`."""
    if heading.is_marked or heading.separator or heading.title or not heading.rest:
        return False
    if heading.word:
        return not heading.rest[0].isalnum() or heading.rest[0].islower()
    if labels.depth_of(heading.label) and "." in heading.label and heading.rest[0].isupper():
        return False  # as in `2.3 Players may`
    return heading.level == PLAIN_LEVEL and not heading.marks and heading.amendment is None


def pattern_of(template: str) -> re.Pattern[str]:
    """Compiles the host's description of a heading, such as `Law {number}: {title}`."""
    pieces = re.split(r"\{([a-z][a-z0-9_]*)\}", template.strip())
    names = pieces[1::2]
    if len(set(names)) < len(names) or not {"number", "title", "text"} & set(names):
        raise ValueError(
            "Write it like 'Law {number}: {title}', with {number}, {title} or {text}, and no name twice."
        )
    pieces[::2] = (r"\s+".join(map(re.escape, re.split(r"\s+", piece))) for piece in pieces[::2])
    known = {"number": f"{labels.LABEL}|{labels.LETTERS}", "amendment": "[0-9]{1,8}"}
    pieces[1::2] = (f"(?P<{name}>{known.get(name, '.+?')})" for name in names)
    return re.compile("".join(pieces), re.IGNORECASE)


def described_heading(pattern: re.Pattern[str], lines: list[str], row: int) -> Heading | None:
    if not (match := pattern.fullmatch(lines[row].strip())):
        return None
    style, level, _ = _style(lines, row)
    parts = match.groupdict()
    label = labels.tidied(parts.pop("number", ""))
    amendment = int(parts.pop("amendment")) if "amendment" in parts else None
    title, text = parts.pop("title", ""), parts.pop("text", "")
    return Heading(lines, row, style, level, title, text, label, amendment=amendment, marks=parts)
