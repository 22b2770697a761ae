"""Tell a proposal's own sentences from the text that it marks off, and from its remarks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from nomic_ledger.instructions.model import MarkedText
from nomic_ledger.instructions.vocabulary import EDIT, INSTRUCTION, LEAD_IN, PASSAGE, pattern

MAX_OUTLINE = 60_000  # characters outside passages and remarks
MARK_COST = 20  # what a passage, a remark, a sentence or a paragraph adds to that count

TOKEN = re.compile(r"\s+|[^\W_]+|<!--|<<+|~~|\*\*|.", re.DOTALL)
QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'
QUOTE = re.compile(f"[{QUOTES}]")
# Single quotes are also apostrophes, so they count only where they pair up within a paragraph.
SINGLY_QUOTED = re.compile(
    r"['\u2018]((?:[^'\u2018\u2019\n]|(?<=\w)['\u2019](?=\w)|\n(?!\n))++)['\u2019](?!\w)"
)
EMPHASIS = re.compile(r"\*\*|(?<![^\W_])[*_](?=\S)|(?<=\S)[*_](?![^\W_])")
CODE_SPAN = re.compile(r"(`{1,3})([^`]++)\1")
STRUCK_OUT = re.compile(r"~~[^~]++~~")
LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{0,500}\)")
FENCE = re.compile(r"(`{3,}+|~{3,}+)[\w-]*+[ \t]*\n")
RULED_LINE = re.compile(r"(-{3,}+|={3,}+)[ \t]*\n")
LINE = re.compile(r".*\n?")

# The end of a sentence that has promised some text.
PROMISE = (
    rf"\b(?:{EDIT}|with|reads?|say|reading|text|following|follows|in full|in whole|paragraphs?|sentences?|to)"
)
PROMISING_END = rf"(?::|{PROMISE}) $"
# The start of a line that takes an instruction up again after some text.
RESUMPTION = (
    rf"(?:(?:with|to|and|by|or|then)\b[^\n]{{0,200}}:[^\S\n]*(?:\n|$)|(?:with|to read)[^\S\n]*\n"
    rf"|with:? ?[\"\u201c{{]|(?:and |then )+(?:by )?{EDIT}\b)"
)
STEP = rf"{LEAD_IN}(?:by )?{EDIT}\b"


@dataclass
class Outline:
    """A text with one character in the place of each passage, no remarks, and its white space evened out."""

    text: str = ""
    passages: dict[int, MarkedText] = field(default_factory=dict)  # by place in `text`
    spans: list[tuple[int, int]] = field(default_factory=list)  # of each character, in the original
    unclosed: int | None = None  # where in the original a mark opens and is never closed
    room: int = MAX_OUTLINE  # what is left of the limit

    @property
    def is_too_long(self) -> bool:
        return self.room < 0

    def span(self, start: int, end: int) -> list[int]:
        """Returns where a stretch of the outline lies in the original."""
        end = start + len(self.text[start:end].rstrip())
        return [self.spans[start][0], self.spans[max(end - 1, start)][1]]


class _Unclosed(Exception):
    pass


def outline_of(text: str, room: int = MAX_OUTLINE) -> Outline:
    return _Outliner(text).scan(room)


class _Outliner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.outline = Outline()
        self.characters: list[str] = []
        self.marks = 0
        # A proposal may be indented as a whole.
        self.margin = min((_indent(line) for line in text.split("\n") if line.strip()), default=0)

    def scan(self, room: int) -> Outline:
        self.outline.room = room
        try:
            while self.at < len(self.text) and not self.outline.is_too_long:
                self._next()
                self.outline.room = room - len(self.characters) - MARK_COST * self.marks
        except _Unclosed:
            self.outline.unclosed = self.at
        self.outline.text = "".join(self.characters)
        return self.outline

    def _next(self) -> None:
        text, at = self.text, self.at
        token = TOKEN.match(text, at)
        assert token
        if token[0].isspace():
            self._add_space(token[0], token.end())
        elif self._take_lines() or self._take_remark(token[0]):
            self.marks += 1
        elif enclosed := self._enclosed(token[0]):
            self._add_passage(MarkedText(_tidied(enclosed[0]), self._is_block(enclosed[0])), enclosed[1])
        elif token[0] == PASSAGE or EMPHASIS.match(text, at):
            self.at = token.end()
        else:
            self.marks += token[0] in ".!?"
            self._add_words(token[0].replace("\u2019", "'"), token.end())

    def _add_words(self, words: str, end: int) -> None:
        self.characters += words[:MAX_OUTLINE]
        self.outline.spans += [(self.at, end)] * len(words[:MAX_OUTLINE])
        self.at = end

    def _add_space(self, space: str, end: int) -> None:
        """Adds a space, a line break or a blank line: the strongest of this and any just before it."""
        breaks = space.count("\n")
        self.marks += breaks > 1
        while self.characters and self.characters[-1].isspace():
            breaks += self.characters.pop() == "\n"
            self.outline.spans.pop()
        self._add_words("\n" * min(breaks, 2) or " ", end)

    def _add_passage(self, passage: MarkedText, end: int) -> None:
        self.outline.passages[len(self.characters)] = passage
        self.marks += 1
        self._add_words(PASSAGE, end)

    def _tail(self) -> str:
        """Returns the sentence so far."""
        return re.split(r"\.\s", "".join(self.characters[-300:]))[-1]

    def _starts_line(self) -> bool:
        return self.characters[-1:] in ([], ["\n"]) and not self._before_in_line().strip()

    def _before_in_line(self) -> str:
        return self.text[max(self.at - 200, 0) : self.at].rpartition("\n")[2]

    def _is_block(self, inside: str) -> bool:
        return self._starts_line() or inside.lstrip(" ").startswith("\n")

    def _take_remark(self, token: str) -> bool:
        text, at = self.text, self.at
        if token == "[" and (link := LINK.match(text, at)):
            self._add_words(" ".join(link[1].replace(PASSAGE, "").split()), link.end())
        elif token == "[":
            self.at = self._after_partner("[", "]")
        elif token == "<!--":
            self.at = self._after("-->", at)
        elif token == "~~" and (struck := STRUCK_OUT.match(text, at)):
            self.at = struck.end()
        return self.at > at

    def _enclosed(self, token: str) -> tuple[str, int] | None:
        """Returns the text between a pair of marks that opens here, and where the pair ends."""
        text, at = self.text, self.at
        starts_word = not text[at - 1 : at].isalnum()
        if token == "{":
            end = self._after_partner("{", "}")
            inside = text[at:end]
            depth = min(len(inside) - len(inside.lstrip("{")), len(inside) - len(inside.rstrip("}")))
            return inside[depth:-depth], end
        if token.startswith("<<"):
            end = self._after(">" * len(token), at)
            return text[at + len(token) : end - len(token)], end
        if token in QUOTES and starts_word:
            end = self._after_quotation()
            return text[at + 1 : end - 1], end
        if token == "`" and (code := CODE_SPAN.match(text, at)):
            return code[2], code.end()
        if token in "'\u2018" and starts_word and (quoted := SINGLY_QUOTED.match(text, at)):
            return quoted[1], quoted.end()
        return None

    def _after(self, closer: str, start: int) -> int:
        if (found := self.text.find(closer, start)) < 0:
            raise _Unclosed
        return found + len(closer)

    def _after_partner(self, opener: str, closer: str) -> int:
        depth = 0
        for bracket in re.compile(f"[\\{opener}\\{closer}]").finditer(self.text, self.at):
            depth += 1 if bracket[0] == opener else -1
            if not depth:
                return bracket.end()
        raise _Unclosed

    def _after_quotation(self) -> int:
        """Returns where a quotation ends. A mark between a gap and a word opens another within it."""
        text, depth = self.text, 1
        for quote in QUOTE.finditer(text, self.at + 1):
            before, after = text[quote.start() - 1], text[quote.end() : quote.end() + 1]
            follows_gap = before.isspace() or before in "([" or quote.start() == self.at + 1
            opens = follows_gap and after.strip() not in ("", *".,;:)") and quote[0] not in "\u201d\u00bb"
            depth += 1 if opens else -1
            if not depth:
                return quote.end()
        raise _Unclosed

    def _take_lines(self) -> bool:
        """Takes a passage that is marked off by its layout, if one starts here."""
        if self._starts_line():
            if self._take_fenced():
                return True
            if self.text[self.at] == ">":
                return self._take_block(_is_quoted)
            if _indent(self._before_in_line()) > self.margin and self._is_set_apart():
                return self._take_block(lambda line: _indent(line) > self.margin)
        return self._promises_bare_text() and self._take_bare_paragraph()

    def _take_fenced(self) -> bool:
        fence = FENCE.match(self.text, self.at)
        if not fence and (ruled := RULED_LINE.match(self.text, self.at)):
            fence = ruled if pattern(PROMISING_END).search(self._tail()) else None
        if not fence:
            return False
        closer = re.compile(rf"^[ \t]*+{fence[1]}{fence[1][0]}*+[ \t]*$", re.MULTILINE)
        if not (closing := closer.search(self.text, fence.end())):
            raise _Unclosed
        inside = self.text[fence.end() : closing.start()]
        self._add_passage(MarkedText(_tidied("\n" + inside), True), closing.end())
        return True

    def _is_set_apart(self) -> bool:
        """Returns whether an indented line begins a passage, and is no wrapped sentence or quotation."""
        self.marks += 1
        text, tail = self.text, self._tail()
        if tail.strip() and not pattern(rf"(?:: |{PROMISE} |\n\n)$").search(tail):
            return False
        if tail.rstrip().endswith(PASSAGE) and pattern(RESUMPTION).match(text, self.at):
            return False
        if text[self.at] not in QUOTES + "{`[":
            return True
        try:
            enclosed = self._enclosed(text[self.at])
        except _Unclosed:
            self.marks += len(text) // 1000  # the search went to the end
            return True
        if text[self.at] == "[":
            return bool(pattern(PROMISING_END).search(tail))
        self.marks += (enclosed[1] - self.at) // 1000 if enclosed else 0
        return not (enclosed and pattern(r"[.,;]?[^\S\n]*(?:\n|$)| with\b").match(text, enclosed[1]))

    def _take_block(self, is_marked: Callable[[str], bool]) -> bool:
        """Takes the marked lines from here on, with any that a mail program wrapped to the margin."""
        text = self.text
        start = end = self.at - len(self._before_in_line())
        previous, is_clear = "", True
        for found in LINE.finditer(text, start):
            line = found[0]
            if line.strip() and not is_marked(line):
                if not previous.strip() or pattern(RESUMPTION).match(text, found.start()):
                    break
                is_new = line.startswith("[") or pattern(INSTRUCTION).match(line)
                if is_new and _ends_sentence(previous):
                    break
                is_clear &= not is_new and not (_ends_sentence(previous) and is_marked(previous))
            previous, end = line, found.start() + len(line.rstrip()) if line.strip() else end
        lines = text[start:end]
        if is_marked is _is_quoted:
            lines = re.sub(r"(?m)^[ \t]*+> ?", "", lines)
        self._add_passage(MarkedText(_tidied("\n" + lines), True, is_clear), end)
        return True

    def _promises_bare_text(self) -> bool:
        """Returns whether an instruction has promised text, and what comes next has no marks round it."""
        last = "".join(self.characters[-3:])
        if not (last.rstrip().endswith(":") and last[-1].isspace()) and not last.endswith("\n\n"):
            return False
        self.marks += 1
        tail = self._tail()
        if self.text[self.at] in QUOTES + "{`['\u2018<" or pattern(STEP).match(self.text, self.at):
            return False
        is_promised = pattern(rf"(?:{PROMISE}:? |(?:{PASSAGE}|\brule|\bend): )$").search(tail)
        lists_rules = pattern(r"\brepeal\b|\bfollowing rules\b").search(tail)
        is_instruction = pattern(rf"{INSTRUCTION}|{PASSAGE} with|^new rule").search(tail)
        return bool(is_promised and is_instruction and not lists_rules)

    def _take_bare_paragraph(self) -> bool:
        """Takes unmarked text, whose end is clear only if the instruction goes on, or nothing follows."""
        text = self.text
        stop = pattern(rf"\n[^\S\n]*+\n|\n(?={RESUMPTION})|\Z").search(text, self.at)
        assert stop
        bare = text[self.at : stop.start()].rstrip()
        is_last = pattern(rf" ?(?:{RESUMPTION}|(?:\[[^\[\]]*+\] ?)*+\Z)").match(text, stop.start())
        holds_more = pattern(rf"^\w+:|(?:^|[.\n] ?){INSTRUCTION}").search(bare[:MAX_OUTLINE])
        is_clear = bool(is_last) and not holds_more
        self._add_passage(MarkedText(_tidied(bare), self._starts_line(), is_clear), self.at + len(bare))
        return True


def _is_quoted(line: str) -> bool:
    return line.lstrip(" ").startswith(">")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t\u00a0"))


def _ends_sentence(line: str) -> bool:
    return line.rstrip().rstrip(QUOTES + ")").endswith((".", "!", "?"))


def _tidied(text: str) -> str:
    """Returns the text without the indentation that set it apart, which Markdown would show as code."""
    first, *lines = [line.rstrip() for line in text.split("\n")]
    indents = [_indent(line) for line in lines if line]
    margin = 0 if not indents else min(indents) if first else indents[0]
    return "\n".join([first, *(line[min(margin, _indent(line)) :] for line in lines)]).strip()
