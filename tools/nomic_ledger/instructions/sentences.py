"""Go through a proposal, and say what each of its sentences is."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from nomic_ledger.instructions import signs
from nomic_ledger.instructions.cursor import Cursor, NoMatch
from nomic_ledger.instructions.grammar import instruction
from nomic_ledger.instructions.model import Instruction, NotRead
from nomic_ledger.instructions.outline import Outline, outline_of
from nomic_ledger.instructions.vocabulary import (
    CONDITION,
    EDIT,
    ENACT,
    INSTRUCTION,
    LEAD_IN,
    PASSAGE,
    pattern,
)

SentenceKind = Literal["instruction", "unread", "limiting", "mention", "left"]

FULL_STOP = r"(?<!\be\.g)(?<!\bi\.e)(?<!\b(?-i:[A-Z]))[.!?]++[)*_]*+(?=\s|\Z)"
PARAGRAPH_END = rf"(?<!:)\n\n(?!{PASSAGE}|(?-i:[a-z]))|(?<={PASSAGE})\n(?=(?-i:[A-Z]))"
SENTENCE_END = rf"{FULL_STOP}|{PARAGRAPH_END}|(?=\n++(?!(?-i:[a-z])){INSTRUCTION})|\Z"
LIMITING = "It may limit the instructions. Take it out, or put it in [square brackets] if it is a remark."


class Sentence(NamedTuple):
    kind: SentenceKind
    span: list[int]  # in the body
    advice: str = ""
    instruction: Instruction | None = None


def sentences_in(body: str) -> Iterator[Sentence]:
    """Yields every sentence but those that are plainly the author's argument."""
    outline = outline_of(body)
    if outline.is_too_long:
        advice = "The text outside quotes and remarks is too long to be read. Shorten it."
        yield Sentence("unread", [0, 0], advice)
        return
    cursor = Cursor(outline)
    while cursor.take(r"(?=\S)"):
        if sentence := _next_sentence(cursor):
            yield sentence
    if outline.unclosed is not None:
        yield _after_unclosed_mark(body, outline.unclosed)


def _after_unclosed_mark(body: str, mark: int) -> Sentence:
    advice = "This opens a quotation or a remark that is never closed. Close it."
    has_instruction = pattern(rf"\b(?:{EDIT}|{ENACT})\b").search(body, mark)
    return Sentence("unread" if has_instruction else "limiting", [mark, len(body)], advice)


def _next_sentence(cursor: Cursor) -> Sentence | None:
    outline, start, advice = cursor.outline, cursor.at, ""
    try:
        found = instruction(cursor)
        return Sentence("instruction", outline.span(start, cursor.at), instruction=found)
    except NotRead as unclear:
        advice = str(unclear)
    except NoMatch:
        pass
    cursor.at = start
    is_heading = cursor.sees(r"#|//|(?:title|summary):")
    cursor.take(LEAD_IN)
    end = pattern(r"\n|\Z" if is_heading else SENTENCE_END).search(outline.text, cursor.at)
    assert end
    cursor.at = max(end.end(), start + 1)
    span = outline.span(start, cursor.at)
    if advice:
        return Sentence("unread", span, advice)
    words = " ".join(cursor.since(start).split())
    kind = None if words.endswith("?") else _kind_of(words, cursor)
    if is_heading:
        kind = "limiting" if _shows(words, rf"^#+ {CONDITION}\b") and cursor.sees(INSTRUCTION) else None
    if kind == "unread":
        advice = next(how for sign, how in signs.HOW_TO_PUT_IT if _shows(words, sign))
        named = pattern(r"\b(?:rules? ?#?|r)([0-9]{1,9})\b").search(words)
        return Sentence(kind, span, advice.replace("Rule 3", f"Rule {named[1]}") if named else advice)
    if kind == "limiting":
        return Sentence(kind, span, LIMITING)
    if _shows(words, signs.TALKS_OF_A_CHANGE) or _quotes_an_instruction(outline, start, cursor.at):
        kind = "mention"
    return Sentence(kind, span) if kind else None


def _kind_of(words: str, cursor: Cursor) -> SentenceKind | None:
    """Returns what a sentence that the grammar does not know may ask for."""
    if _shows(words, *signs.ASKS_FOR_A_RULE_CHANGE):
        return "unread"
    if _shows(words, signs.LEADS_ON) and cursor.sees(INSTRUCTION):
        return None if _shows(words, signs.PLAIN_HEADING) else "limiting"
    if _shows(words, *signs.LIMITS_THE_INSTRUCTIONS):
        return "limiting"
    return "left" if _shows(words, *signs.ASKS_FOR_SOMETHING_ELSE) else None


def _shows(words: str, *any_of: str) -> bool:
    return any(pattern(sign).search(words) for sign in any_of)


def _quotes_an_instruction(outline: Outline, start: int, end: int) -> bool:
    passages = (outline.passages[at] for at in range(start, end) if at in outline.passages)
    return any(pattern(INSTRUCTION).match(passage.text) for passage in passages)
