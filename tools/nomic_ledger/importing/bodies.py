"""Make rules of headings and the lines below them: find their titles, and take away their margin."""

import re
from collections import Counter
from textwrap import dedent

from nomic_ledger.importing.asides import split_off_asides
from nomic_ledger.importing.headings import Heading, could_be_title, indent_of, is_gap, without_emphasis
from nomic_ledger.importing.model import FoundRule

_SHORT_LINE = 45  # no text is wrapped narrower than this


def rules_of(
    path: str, parts: list[tuple[Heading, list[str]]], may_have_titles: bool = True
) -> list[FoundRule]:
    """Makes each rule. A first line is a title, and an indent is a margin, if that holds for most of them."""
    drafts = [_Draft(heading, lines) for heading, lines in parts]
    untitled = [draft for draft in drafts if not draft.title]
    if may_have_titles and 2 * sum(_starts_with_title(draft.opening()) for draft in untitled) > len(untitled):
        for draft in untitled:
            draft.take_title()
    first_lines = (next(filter(None, draft.lines), "") for draft in drafts if not draft.first_words)
    indents = Counter(map(indent_of, first_lines))
    margins = (indent for indent, count in indents.items() if 2 * count > len(drafts))
    margin = next(margins, 0) if len(drafts) > 1 else 0
    return [draft.finished(path, margin) for draft in drafts]


class _Draft:
    """A rule whose title and margin are not yet known."""

    def __init__(self, heading: Heading, lines: list[str]) -> None:
        self.heading, self.title = heading, heading.title
        self.first_words = heading.rest  # of the text, if it starts on the heading's line
        self.parts = split_off_asides(lines, has_text=bool(heading.rest) and not could_be_title(heading.rest))
        self.lines = _trimmed(self.parts["text"], heading.indent)

    def opening(self) -> list[str]:
        """Returns its lines from the first that could be its title."""
        if self.first_words:
            return [" " * self.heading.indent + self.first_words, *self.lines]
        return self.lines[next((row for row, line in enumerate(self.lines) if line), 0) :]

    def take_title(self) -> None:
        lines = self.opening()
        if following := next((line for line in lines[1:] if line.strip()), None):
            is_set_off = is_gap(lines[1]) and indent_of(following) > indent_of(lines[0])
            is_in_heading = self.first_words and self.heading.word and not following.strip()[0].islower()
            if _starts_with_title(lines) or is_set_off or is_in_heading:
                self.title, self.first_words = without_emphasis(lines[0].lstrip("# \t")), ""
                self.lines = _trimmed(lines[1:], indent_of(lines[0]))

    def finished(self, path: str, margin: int) -> FoundRule:
        heading, indents = self.heading, [indent_of(line) for line in self.lines if line.strip()]
        if not indents or indents[0] < margin or min(indents) > margin:
            margin = min(indents, default=0)
        lines = [(" " * (indent_of(line) - margin) + line.strip()).rstrip() for line in self.lines]
        title, text = self.title, "\n".join([self.first_words, *lines]).strip("\n")
        marks = dict(heading.marks)
        if not text:  # as in `## 12 Be kind` or `12. [Repealed]`
            title, text = "", title or marks.pop("mark", "")
        line, amendment = heading.row + 1, heading.amendment or 0
        rule = FoundRule(path, line, heading.label, title, text, amendment, marks=marks)
        rule.history, rule.notes = _aside(self.parts["history"]), _aside(self.parts["notes"])
        if heading.style == "wiki":
            rule.text, rule.history, rule.notes = map(_without_wiki_marks, (text, rule.history, rule.notes))
        return rule


def _aside(lines: list[str]) -> str:
    return dedent("\n".join(_trimmed(lines, 0))).strip("\n")


def _trimmed(lines: list[str], edge: int) -> list[str]:
    """Returns the lines with blanks for the gaps before their text, and without those after it."""

    def is_outside(row: int) -> bool:
        """Returns whether a row is a gap. An indented ruled line may be part of a table, and is none."""
        line = lines[row]
        return not line.strip() or (is_gap(line) and (row == 0 or indent_of(line) <= edge))

    rows = [row for row in range(len(lines)) if not is_outside(row)]
    return [""] * rows[0] + lines[rows[0] : rows[-1] + 1] if rows else []


def _starts_with_title(lines: list[str]) -> bool:
    if len(lines) < 2 or not could_be_title(without_emphasis(lines[0])):
        return False
    return is_gap(lines[1]) or (not lines[1].strip()[0].islower() and len(lines[0].strip()) <= _SHORT_LINE)


def _without_wiki_marks(text: str) -> str:
    """Replaces a wiki's marks for lists, subheadings and emphasis with the game's."""
    text = re.sub(r"(?m)^([*#]+) *(?=\w|['\[])", lambda item: "  " * (len(item[1]) - 1) + "- ", text)
    text = re.sub(r"(?m)^={2,6}([^=\n]+)={2,6}$", lambda title: f"### {title[1].strip()}", text)
    text = re.sub(r"'''(.{1,500}?)'''", r"**\1**", text)
    return re.sub(r"''(.{1,500}?)''", r"*\1*", text)
