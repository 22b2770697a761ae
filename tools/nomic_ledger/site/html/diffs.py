"""The difference between two versions of a rule, word by word."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from nomic_ledger.game.explain.preview import MAX_COMPARED, size_of_version
from nomic_ledger.game.model.state import RuleVersion
from nomic_ledger.game.rules.layout import Paragraph, blocks, unwrapped
from nomic_ledger.report.diffs import RulePart, changed_parts, common_runs
from nomic_ledger.site.html.page import size_of, within
from nomic_ledger.site.html.text import CUT, HtmlText, plain

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f"  # scripts
# A word runs from space to space, so "1,000" is never split, and "Rule 3" is one, so that it stays a link.
# Any white space but a single space is layout, and is compared like a word.
PROSE_WORD = re.compile(rf"((?:[Rr]ule )?[^\s{UNSPACED}]+|\S|\n+|[^\S\n]+)((?:(?<=\S) (?=\S))?)")
PROSE_PIECE = re.compile(r"(\S+|\s)()")
CODE_WORD = re.compile(r"([0-9][0-9._]*|\w+|\n| +|.)()")
MAX_DIFF_BYTES = 500_000
PIECE = 20_000  # characters, so that the start of a huge passage still fits
CONTEXT_WORDS = 24
CONTEXT_LINES = 3

Word = tuple[str, str]  # and the space after it
Shorten = Callable[[list[Word], bool, bool], str]


class Difference(NamedTuple):
    label: str
    html: Markup
    style: str  # value, prose or code


class Diff(NamedTuple):
    differences: list[Difference]
    style: str  # enacted, amended or repealed


class Differ:
    """Compares versions of rules for one page, until that page has had its share of work and of bytes."""

    def __init__(self, text: HtmlText) -> None:
        self.text = text
        self.characters, self.bytes = MAX_COMPARED, MAX_DIFF_BYTES

    @property
    def is_spent(self) -> bool:
        return self.characters < 0 or self.bytes < 0

    def of(self, before: RuleVersion | None, after: RuleVersion | None) -> Diff:
        style = "enacted" if not before else "amended" if after else "repealed"
        if self.is_spent:
            return Diff([Difference("The change", Markup(CUT), "value")], style)
        self.characters -= size_of_version(before) + size_of_version(after)
        # What the rule says comes before its settings and their ranges.
        parts = sorted(changed_parts(before, after), key=lambda part: part.name not in ("title", "text"))
        return Diff([self._difference(part) for part in parts], style)

    def _difference(self, part: RulePart) -> Difference:
        html = self._html(part) if self.bytes >= 0 else Markup()
        is_compared = part.style == "prose" and part.old and part.new
        style = "code" if is_compared and _has_columns(part) else part.style
        self.bytes -= size_of(html)
        return Difference(part.label, *((html, style) if self.bytes >= 0 else (Markup(CUT), "value")))

    def _html(self, part: RulePart) -> Markup:
        if part.style == "code":
            return code_diff(part.old or "", part.new or "")
        if part.style == "prose" and part.old and part.new:
            return prose_diff(part.old, part.new, self.text)
        if part.style == "prose":
            mark, whole = ("ins", part.new) if part.new else ("del", part.old or "")
            return Markup(f'<{mark} class="whole">{self.text.prose(whole)}</{mark}>')
        values = (("del", part.old), ("ins", part.new))
        marked = (
            _mark(mark, value or "nothing", self.text.linked) for mark, value in values if value is not None
        )
        return Markup(" ".join(marked))


def _has_columns(part: RulePart) -> bool:
    """Returns whether it has a table or a block, whose columns need letters of one width."""
    return any(
        not isinstance(block, Paragraph) for text in (part.old, part.new) for block in blocks(text or "")
    )


def prose_diff(before: str, after: str, text: HtmlText) -> Markup:
    old, new = (PROSE_WORD.findall(unwrapped(prose)) for prose in (before, after))
    if [word for word, _ in old] == [word for word, _ in new]:  # only the wrapping or a space has changed
        old, new = PROSE_PIECE.findall(before), PROSE_PIECE.findall(after)
    return _marked(old, new, _short_prose, text.linked_as_written)


def code_diff(before: str, after: str) -> Markup:
    if before.rstrip() != after.rstrip():
        before, after = before.rstrip(), after.rstrip()
    return _marked(CODE_WORD.findall(before), CODE_WORD.findall(after), _short_code, plain)


def _runs(old: list[Word], new: list[Word]) -> Iterator[tuple[str, list[Word]]]:
    """Yields runs of words, each marked "", "del" or "ins"."""
    at_old = at_new = 0
    # A lone word that happens to match would chop a rewritten passage into confetti.
    for a, b, size in common_runs([word for word, _ in old], [word for word, _ in new], shortest=2):
        same = new[b : b + size]
        if same and not same[-1][1]:  # a word that now ends a line must not run into those that were removed
            same[-1] = old[a + size - 1]
        runs = (("del", old[at_old:a]), ("ins", new[at_new:b]), ("", same))
        yield from (run for run in runs if run[1])
        at_old, at_new = a + size, b + size


def _joined(words: list[Word]) -> str:
    return "".join(word + space for word, space in words)


def _short_prose(words: list[Word], is_first: bool, is_last: bool) -> str:
    if len(words) <= 3 * CONTEXT_WORDS:
        return _joined(words)
    before = "" if is_first else f"{_joined(words[:CONTEXT_WORDS])} "
    return f"{before}[…] {'' if is_last else _joined(words[-CONTEXT_WORDS:])}"


def _short_code(words: list[Word], is_first: bool, is_last: bool) -> str:
    lines = _joined(words).split("\n")
    if len(lines) > 3 * CONTEXT_LINES:
        lines = [
            *([] if is_first else lines[:CONTEXT_LINES]),
            "⋯",
            *([] if is_last else lines[-CONTEXT_LINES:]),
        ]
    return "\n".join(lines)


def _marked(old: list[Word], new: list[Word], shorten: Shorten, as_html: Callable[[str], str]) -> Markup:
    def pieces() -> Iterator[str]:
        runs = list(_runs(old, new))
        for at, (mark, words) in enumerate(runs):
            passage = (
                _joined(words[:-1]) + words[-1][0] if mark else shorten(words, at == 0, at == len(runs) - 1)
            )
            for start in range(0, len(passage), PIECE):
                yield _mark(mark, passage[start : start + PIECE], as_html)
            yield words[-1][1] if mark else ""

    return within(pieces(), CUT)


def _mark(mark: str, passage: str, as_html: Callable[[str], str]) -> str:
    if not mark:
        return as_html(passage)
    # A line break alone would make a mark that nobody can see, so the style sheet puts a sign in it.
    layout = ' class="break"' if "\n" in passage and not passage.strip() else ""
    return f"<{mark}{layout}>{as_html(passage)}</{mark}>"
