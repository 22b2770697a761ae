"""What a step did, as blocks of plain text for a page to show. They follow the referee's comment."""

from collections.abc import Iterable, Iterator
from typing import Literal, NotRequired, TypedDict

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.headlines import headline
from nomic_ledger.game.explain.phrases import clipped
from nomic_ledger.game.explain.preview import ChangesPreview, first_changes, preview_close
from nomic_ledger.game.explain.words import Line, describe, draws_in
from nomic_ledger.game.model.effects import Effect, RuleChange, rule_changes_in
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.state.lookups import name_of_version, rule_name
from nomic_ledger.game.steps import problems_of
from nomic_ledger.instructions import account_of
from nomic_ledger.moves import read_front_matter
from nomic_ledger.pages.wording import change_in_words, rule_diff

MAX_BLOCK = 20_000  # characters


class Block(TypedDict):
    """Its text may hold anything that a player wrote."""

    kind: Literal["heading", "text", "effect", "problem", "warning", "diff", "code", "quote"]
    text: str
    rule: NotRequired[int | None]  # that caused an effect
    cited: NotRequired[str]  # that rule, as its players call it
    source: NotRequired[str]  # the line of the move's file that has a problem


def text(words: str) -> Block:
    return {"kind": "text", "text": words}


def warnings(sentences: Iterable[str]) -> list[Block]:
    return [{"kind": "warning", "text": clipped(sentence, MAX_BLOCK)} for sentence in sentences]


def _lines(game: Game, lines: Iterable[Line]) -> list[Block]:
    return [
        {
            "kind": "effect",
            "text": line.text,
            "rule": line.rule,
            "cited": rule_name(game.state, line.rule or ""),
        }
        for line in lines
    ]


def _diffs(changes: list[RuleChange]) -> Iterator[Block]:
    for change in changes:
        yield text(f"Rule {name_of_version(change.after or change.before, change.number)}:")
        yield {"kind": "diff", "text": clipped(rule_diff(change.before, change.after), MAX_BLOCK)}


def of_effects(game: Game, effects: list[Effect], hide_draws: bool) -> Iterator[Block]:
    yield from _lines(game, describe(effects, game.state, preview=hide_draws))
    if not (hide_draws and draws_in(effects)):
        yield from _diffs(first_changes(rule_changes_in(effects)))


def of_entry(game: Game, entry: Entry, file: str = "", hide_draws: bool = True) -> Iterator[Block]:
    """`file` is the text of the move, whose lines the problems point to."""
    yield {"kind": "heading", "text": headline(entry, game.state, preview=hide_draws)}
    rows = file.split("\n")
    for problem in problems_of(entry):
        source = clipped("".join(rows[problem.line - 1 : problem.line]).strip(), 300)
        said = f"{problem.cause} {problem.remedy}".rstrip()
        yield {"kind": "problem", "text": said, "source": source.strip("-") and source}
    if entry["kind"] == "deadline" and (fault := entry.get("fault")):
        where = f"{fault['where']}, line {fault['line']}"
        yield from warnings([f"Rule code faulted, so this was taken back. {where}: {fault['message']}"])
    yield from _notes_on_reading(entry, file)
    yield from of_effects(game, entry["effects"], hide_draws)


def _notes_on_reading(entry: Entry, file: str) -> Iterator[Block]:
    """A void move's entry has no body, so the quotations come from its file."""
    body = read_front_matter("", file.encode(errors="replace")).body if "reading" in entry else ""
    for note in account_of(entry, body).notes:
        yield {"kind": "warning" if note.is_warning else "text", "text": f"{note.heading}:"}
        if note.quote:
            yield {"kind": "quote", "text": note.quote}
        if note.advice:
            yield text(note.advice)


def of_proposal(game: Game, entry: Entry, today: ChangesPreview) -> list[Block]:
    """What the proposal that an entry makes would do, given the preview of its changes."""
    blocks: list[Block] = []
    account = account_of(entry)
    for number, change in enumerate(game.state["proposals"][entry["proposal"]]["changes"], start=1):
        if instruction := account.instruction(number - 1):
            blocks.append({"kind": "quote", "text": instruction})
        words = change_in_words(change)
        blocks.append(text(f"Change {number}: {clipped(words.summary, MAX_BLOCK)}"))
        for passage in words.passages if "run" in change or not today.applies else ():
            blocks += [text(f"{passage.label}:"), {"kind": "code", "text": clipped(passage.text, MAX_BLOCK)}]
    if today.lines:
        blocks += [text("Adopted today, it would do this:"), *_lines(game, today.lines)]
    return [*blocks, *_diffs(today.rule_changes)]


def of_outlook(game: Game, slug: str) -> list[Block]:
    outlook, number = preview_close(game, slug), game.state["proposals"][slug]["number"]
    if outlook.status == "sealed":
        return [text(line.text) for line in outlook.lines]
    undecided = {"undrawn": "a draw would decide", "open": "it would wait for its result to be declared"}
    ending = undecided.get(outlook.status, f"it would be {outlook.status}")
    return [text(f"If voting on proposal {number} closed now, {ending}."), *_lines(game, outlook.lines)]
