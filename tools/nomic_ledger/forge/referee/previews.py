"""What some moves would do, in Markdown: the body of the referee's comment on them."""

from collections.abc import Callable, Iterable, Iterator

from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.referee import inert
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.clashes import clashes_of
from nomic_ledger.game.explain.phrases import proposal_name
from nomic_ledger.game.explain.preview import preview_changes, preview_close
from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.effects import path_of
from nomic_ledger.game.model.entries import Entry, move_kind
from nomic_ledger.game.model.state import CLOSES, Deadline, State
from nomic_ledger.game.state.times import readable
from nomic_ledger.instructions import ReadingAccount
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.markdown.escaping import fenced
from nomic_ledger.moves import Move, Problem
from nomic_ledger.report import blocks, views
from nomic_ledger.report.addresses import Repository
from nomic_ledger.report.as_markdown import Style, as_markdown
from nomic_ledger.report.blocks import Block

MAX_WARNINGS = 20


def _address(state: State, path: str) -> str:
    about = state["_forge"]
    return Repository(about["kind"], about["web"], about["branch"]).url("file", path)


def link(state: State, label: str, path: str) -> str:
    return f"[{label}]({_address(state, path)})"


def write(account: Iterable[Block], text: Text, state: State | None = None) -> None:
    """Add some blocks to a text, as Markdown. Citing a rule needs the state."""

    def address(rule: int) -> str:
        return _address(state, f"rules/{rule}.md") if state else ""

    for paragraph, is_detail in as_markdown(account, Style(inert.text, inert.message, fenced, address)):
        text.add(paragraph, is_detail)


def effects(state: State, lines: Iterable[Line], text: Text) -> None:
    write((block | {"is_detail": True} for block in blocks.effects(state, lines)), text, state)


def faults(problems: Iterable[Problem], text: Text) -> None:
    write(blocks.problems(problems), text)


def write_notes(account: ReadingAccount, text: Text) -> None:
    write(views.of_reading(account), text)


def watch_pages(ledger: Ledger, moves: list[Move]) -> Callable[[], list[Problem]]:
    """Call this before some moves.

    It returns a function that, after them, lists the pages that would fail.
    """
    if all(move.kind in gate.VOTES and not move.body.strip() for move in moves):
        return list  # a bare vote brings no text to any page
    from nomic_ledger.markdown.files import page_stamps, try_pages  # slow to import, and no tally needs it

    stamps = page_stamps(ledger)
    return lambda: try_pages(ledger, stamps)


def proposals_in(game: Game, entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        if move_kind(entry) == "propose" and entry["proposal"] in game.state["_undecided"]:
            yield entry["proposal"]


def warn(game: Game, entries: list[Entry], text: Text) -> list[str]:
    """Write the warnings about the proposals among some entries, and return them."""
    from nomic_ledger.playtest.review import review  # slow to import, and no tally needs it

    slugs = list(proposals_in(game, entries))
    warnings = [
        f"{slug}: {warning}" if len(slugs) > 1 else warning
        for slug in slugs
        for warning in (*review(game, slug), *(clash.words for clash in clashes_of(game, slug)))
    ]
    write(blocks.warnings(warnings[:MAX_WARNINGS]), text)
    if len(warnings) > MAX_WARNINGS:
        text.add(f"There are {len(warnings) - MAX_WARNINGS} more warnings, which `nomic check` shows.")
    return warnings


def voted_on(entry: Entry) -> list[str]:
    paths = map(path_of, entry["effects"])
    changed = [path[1] for path in paths if path[:1] + path[2:3] == ["proposals", "votes"]]
    named = [entry["proposal"]] if move_kind(entry) == "vote" else []
    return list(dict.fromkeys(named + changed))


def time_limit(state: State, deadlines: Iterable[Deadline], entries: list[Entry], is_draft: bool) -> str:
    """Returns by when some moves must be merged, given the deadlines that were set before them."""
    votes = {slug for entry in entries for slug in voted_on(entry)}
    others = {entry.get("proposal") for entry in entries if not voted_on(entry)} - {None}
    pressing = [
        each
        for each in deadlines
        if each.get("proposal") in others or (each.get("proposal") in votes and each["event"] == CLOSES)
    ]
    if not pressing:
        return "It may be merged at any time, and counts from then."
    first = min(pressing, key=lambda each: each["at"])
    subject = inert.text(proposal_name(state, first["proposal"]))
    step = "marked as ready" if is_draft and first["proposal"] in votes else "merged"
    return f"**It must be {step} before {readable(first['at'])}**, when {first['event']} on {subject}."


def explain(game: Game, entries: list[Entry], text: Text) -> None:
    """Write what some entries do, without their problems, which a comment lists first."""
    state, proposed = game.state, set(proposals_in(game, entries))
    account: list[Block] = []
    for entry in entries:
        account += [block for block in views.of_entry(state, entry, True) if block["kind"] != "problem"]
        if move_kind(entry) == "propose" and entry["proposal"] in proposed:
            account += views.of_proposal(state, entry, preview_changes(game, entry["proposal"]))
    for slug in dict.fromkeys(slug for entry in entries for slug in voted_on(entry)):
        if (record := state["proposals"][slug])["status"] == "open":
            account.append(blocks.heading(f"How proposal {record['number']} would stand"))
            account += views.of_outlook(state, slug, preview_close(game, slug))
    write(account, text, state)
