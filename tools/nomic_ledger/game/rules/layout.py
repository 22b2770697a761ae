"""Players' text, laid out as it was written.

CommonMark renumbers clauses, joins lines, and reads `2*3*4` as italics. In a rule, each of those changes
the law. So every label, sign and backslash stays here, and only tables and fences are read as markup.
The site and the generated Markdown are both written from these blocks, with the spans of `markup.py`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nomic_ledger import letters

MAX_DEPTH = 8
MAX_COLUMNS = 30
TAB = 4
PREFORMATTED_INDENT = 4
WRAP_WIDTHS = range(50, 131)  # a line that is shorter or longer was not broken by an editor's margin

FENCE = re.compile(r"( *)(`{3,}(?=[^`]*$)|~{3,})(.*)")
HEADING = re.compile(r"#{1,6} +(?=\S)")
TABLE_RULE = re.compile(r" *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *")
CELL_BORDER = re.compile(r"(?<!\\)\|")
COLUMN_GAP = re.compile(r"[^\s.!?:;)](?: {2,}|\t)\S|[.!?:;)](?: {3,}|\t)\S")
LABEL = re.compile(
    r"(?:[-*+>•◦▪‣·\u2013\u2014]|§+ ?\d[\d.]*"  # a bullet or a sign
    r"|[(\[]?(?:\d{1,4}(?:\.\d{1,4})*[a-z]?|[^\W\d_]|[ivxlc]{2,6}|[IVXLC]{2,6})[.)\]]"  # 1. (b) iv)
    r"|\(\w{1,3}\)|\d{1,4}(?:\.\d{1,4})+)(?:\s|$)"  # (aa) 2.1
    # These need no space after them.
    r"|[\u2460-\u249b]|\uff08\w{1,3}\uff09|\w{1,3}[、\uff0e\uff09]|第\w{1,5}[条條項项款]"
)
SENTENCE_END = re.compile(r"[.!?:;。\uff01\uff1f\uff1a\uff1b।॥؟؛\u06d4\u0589።][\"')”\u2019»」]*$")


@dataclass
class Paragraph:
    lines: list[str]  # as a reader sees them: those that were only wrapped are joined
    depth: int = 0
    is_clause: bool = False  # it starts with a label, which is part of its first line
    is_heading: bool = False


class Preformatted(NamedTuple):
    text: str
    caption: str = ""  # what followed its opening fence


class Table(NamedTuple):
    rows: list[list[str]]  # the first is the heading; all are equally long


Block = Paragraph | Preformatted | Table


def blocks(text: str) -> Iterator[Block]:
    """Splits text into paragraphs, tables and preformatted blocks."""
    lines, indents = _lines(text), [0]
    for start, end, block in _stretches(lines):
        yield from _paragraphs(lines[start:end], indents) if block is None else [block]


def _paragraphs(run: list[str], indents: list[int]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    wraps = _wraps_in(run)
    for at, line in enumerate(run):
        if at - 1 in wraps:
            paragraphs[-1].lines[-1] += f" {line.strip()}"
        elif paragraphs and _continues(paragraphs[-1], line, indents[-1]):
            paragraphs[-1].lines.append(line.strip())
        else:
            paragraphs.append(_paragraph(line.strip(), _depth(indents, _indent(line))))
    return paragraphs


def unwrapped(text: str) -> str:
    """Joins hard-wrapped lines, as the pages join them. Only white space changes."""
    lines = _lines(text)
    runs = ((start, lines[start:end]) for start, end, block in _stretches(lines) if block is None)
    wraps = {start + at for start, run in runs for at in _wraps_in(run)}
    pieces = (line.lstrip() if at - 1 in wraps else line for at, line in enumerate(lines))
    return "".join(line.rstrip() + " " if at in wraps else line + "\n" for at, line in enumerate(pieces))[:-1]


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split("\n")


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(TAB))


def _is_labelled(line: str) -> bool:
    return LABEL.match(letters.masked(line.lstrip()[:40])) is not None


def _is_heading(line: str) -> bool:
    """Returns whether a line is a heading. "# of players" and "# 3" are not."""
    marks = HEADING.match(line)
    if marks is None or line.startswith("##"):
        return marks is not None
    return letters.category(line[marks.end()]) in ("Lu", "Lo")


def _paragraph(line: str, depth: int) -> Paragraph:
    if _is_heading(line):
        return Paragraph([line.lstrip("#").lstrip()], depth, is_heading=True)
    return Paragraph([line], depth, _is_labelled(line))


def _continues(paragraph: Paragraph, line: str, indent: int) -> bool:
    """Returns whether a line is a further one of a paragraph that began at an indent."""
    if paragraph.is_heading or _is_heading(line.strip()) or _is_labelled(line):
        return False
    return _indent(line) > indent if paragraph.is_clause else _indent(line) == indent


def _depth(indents: list[int], indent: int) -> int:
    """Returns how deep an indent is, and brings up to date `indents`, those of the open levels."""
    while indents[-1] > indent:
        indents.pop()
    if indent > indents[-1]:
        indents.append(indent)
    return min(len(indents) - 1, MAX_DEPTH)


def _stretches(lines: list[str]) -> Iterator[tuple[int, int, Block | None]]:
    """Yields where each fence, table and run of lines starts and ends, with None as running text's block."""
    start, after_clause = 0, False
    while start < len(lines):
        block: Block | None = None
        if not lines[start].strip():
            start += 1
            continue
        if fence := FENCE.fullmatch(lines[start]):
            end, block = _fenced(lines, start, fence)
        else:
            end, is_table = _end_of_run(lines, start), _starts_table(lines, start)
            run = lines[start:end]
            if is_table:
                block = _table(run)
            elif _is_preformatted(run, after_clause):
                block = Preformatted("\n".join(run))
            else:
                after_clause = any(map(_is_labelled, run)) or (after_clause and _indent(run[0]) > 0)
        yield start, end, block
        start = end


def _fenced(lines: list[str], start: int, fence: re.Match[str]) -> tuple[int, Preformatted]:
    indent, marks = fence[1], fence[2]
    closings = (at for at in range(start + 1, len(lines)) if _closes(lines[at].strip(), marks))
    end = next(closings, len(lines))
    content = "\n".join(line.removeprefix(indent) for line in lines[start + 1 : end])
    return end + 1, Preformatted(content, fence[3].strip())


def _closes(line: str, marks: str) -> bool:
    return line.startswith(marks) and not line.strip(marks[0])


def _starts_table(lines: list[str], at: int) -> bool:
    rule = lines[at + 1] if at + 1 < len(lines) else ""
    return "|" in lines[at] and "|" in rule and TABLE_RULE.fullmatch(" ".join(rule.split())) is not None


def _end_of_run(lines: list[str], start: int) -> int:
    is_table = _starts_table(lines, start)
    for at in range(start + 1, len(lines)):
        is_other = "|" not in lines[at] if is_table else _starts_table(lines, at)
        if is_other or not lines[at].strip() or FENCE.fullmatch(lines[at]):
            return at
    return len(lines)


def _table(run: list[str]) -> Block:
    rows = [table_cells(line) for line in (run[0], *run[2:])]
    width = max(map(len, rows))
    if width > MAX_COLUMNS:
        return Preformatted("\n".join(run))
    return Table([row + [""] * (width - len(row)) for row in rows])


def table_cells(line: str) -> list[str]:
    """Splits a row of a Markdown table into its cells."""
    cells = CELL_BORDER.split(line.strip().removeprefix("|"))
    return [
        cell.strip().replace("\\|", "|") for cell in (cells[:-1] if cells[1:] and not cells[-1] else cells)
    ]


def _is_preformatted(run: list[str], after_clause: bool) -> bool:
    """Returns whether spaces line a run up: it has columns, or short lines that are set in from the text."""
    spaced = (line for line in run if "  " in line or "\t" in line or "|" in line)
    if sum(bool(COLUMN_GAP.search(line)) or line.count("|") > 1 for line in spaced) >= max(2, len(run) // 2):
        return True
    is_set_in = all(_indent(line) >= PREFORMATTED_INDENT for line in run)
    prose = (line for line in run if _is_labelled(line) or len(line.strip()) >= WRAP_WIDTHS.start)
    return is_set_in and not after_clause and not any(prose)


def _wraps_in(run: list[str]) -> set[int]:
    """Returns the lines that end only because they reached an editor's margin. In doubt, a break is kept.

    A long line that stops in mid-sentence is one. Its neighbour is too, if it is just as full.
    """
    breaks = [at for at, (line, following) in enumerate(pairwise(run)) if _may_wrap(line, following)]
    if not breaks:
        return set()
    ends = [SENTENCE_END.search(line.rstrip()[-8:]) is not None for line in run]
    last_end = max((at for at in range(len(run)) if ends[at]), default=-1)
    # With no punctuation to come, the lines are more likely a list than a sentence.
    in_sentence = {
        at
        for at in breaks
        if not ends[at] and (at < last_end or letters.category(run[at + 1].lstrip()[0]) == "Ll")
    }
    margin = max((len(run[at]) for at in in_sentence), default=0)
    return in_sentence | {
        at
        for at in breaks
        if in_sentence & {at - 1, at + 1}
        and (ends[at + 1] or at + 1 in in_sentence)
        and not run[at].endswith((":", ";"))
        and len(run[at]) + len(run[at + 1].split()[0]) >= margin
    }


def _may_wrap(line: str, following: str) -> bool:
    if line.endswith("  ") or _is_heading(line.strip()) or _is_heading(following.strip()):
        return False
    is_in_line = _indent(following) <= _indent(line) or _is_labelled(line)
    return is_in_line and len(line.rstrip()) in WRAP_WIDTHS and not _is_labelled(following)
