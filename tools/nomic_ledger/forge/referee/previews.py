"""What some moves would do, in Markdown: the body of the referee's comment on them."""

from collections.abc import Callable, Iterable, Iterator

from nomic_ledger.forge.referee import inert
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.forge.sources import gate
from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.clashes import clashes_of
from nomic_ledger.game.explain.headlines import headline
from nomic_ledger.game.explain.phrases import proposal_name
from nomic_ledger.game.explain.preview import first_changes, preview_changes, preview_close
from nomic_ledger.game.explain.words import Line, describe, draws_in
from nomic_ledger.game.model.effects import RuleChange, path_of, rule_changes_in
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import is_merge, is_post
from nomic_ledger.game.model.state import Change, Deadline, ProposalState, State
from nomic_ledger.game.play.deadlines import CLOSES
from nomic_ledger.game.rules.changes import read_changes
from nomic_ledger.game.state.times import readable
from nomic_ledger.instructions import Account, account_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move, Problem
from nomic_ledger.pages.addresses import Repository
from nomic_ledger.pages.files import page_stamps, try_pages
from nomic_ledger.pages.markdown import fenced
from nomic_ledger.pages.wording import change_in_words, rule_diff
from nomic_ledger.playtest.review import review

MAX_WARNINGS = 20


def link(state: State, label: str, path: str) -> str:
    about = state["_forge"]
    address = Repository(about["kind"], about["web"], about["branch"]).url("file", path)
    return f"[{label}]({address})"


def bullets(state: State, lines: Iterable[Line]) -> str:
    def cause(rule: int | None) -> str:
        return "" if rule is None else f" ({link(state, f'Rule {rule}', f'rules/{rule}.md')})"

    return "\n".join(f"- {inert.text(line.text)}{cause(line.rule)}" for line in lines)


def faults(problems: Iterable[Problem], text: Text) -> None:
    for problem in dict.fromkeys(problems):
        said = f"{inert.message(problem.cause)} {inert.message(problem.remedy)}".rstrip()
        text.add(f"- {inert.code(problem.path)}, line {problem.line}: {said}")


def watch_pages(ledger: Ledger, moves: list[Move]) -> Callable[[], list[Problem]]:
    """Call this before some moves, and its result after them, to learn which pages a tally could not make."""
    if all(move.kind in gate.VOTES and not move.body.strip() for move in moves):
        return list  # a bare vote brings no text to any page
    stamps = page_stamps(ledger)
    return lambda: try_pages(ledger, stamps)


def _kind_of(entry: Entry) -> str | None:
    return entry["move"]["kind"] if "move" in entry else None


def proposals_in(game: Game, entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        if _kind_of(entry) == "propose" and entry["proposal"] in game.state["_undecided"]:
            yield entry["proposal"]


def warn(game: Game, entries: list[Entry], text: Text) -> list[str]:
    """Write the warnings about the proposals among some entries, and return them."""
    slugs = list(proposals_in(game, entries))
    warnings = [
        f"{slug}: {warning}" if len(slugs) > 1 else warning
        for slug in slugs
        for warning in (*review(game, slug), *(clash.words for clash in clashes_of(game, slug)))
    ]
    for warning in warnings[:MAX_WARNINGS]:
        text.add(f"**Warning:** {inert.message(warning[:1000])}")
    if len(warnings) > MAX_WARNINGS:
        text.add(f"There are {len(warnings) - MAX_WARNINGS} more warnings, which `nomic check` shows.")
    return warnings


def voted_on(entry: Entry) -> list[str]:
    paths = map(path_of, entry["effects"])
    changed = [path[1] for path in paths if path[:1] + path[2:3] == ["proposals", "votes"]]
    named = [entry["proposal"]] if _kind_of(entry) == "vote" else []
    return list(dict.fromkeys(named + changed))


def time_limit(state: State, deadlines: Iterable[Deadline], entries: list[Entry], is_draft: bool) -> str:
    """`deadlines` are those that were set before these moves, which may have cancelled some."""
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
    state, proposed = game.state, set(proposals_in(game, entries))
    for entry in entries:
        kind, receipt = _kind_of(entry), entry.get("receipt")
        text.add(f"#### {inert.text(headline(entry, state, preview=True))}")
        if kind == "join" and (is_merge(receipt) or is_post(receipt)):
            account, handle = inert.code(receipt["login"]), inert.text(entry["move"]["player"])
            text.add(f"The account {account} will play as {handle}.")
        if kind in ("repair", "carry-out"):
            changes = read_changes(entry["move"]["fields"].get("changes", ""), repairing=True)[0]
            _list_changes(changes, text, is_diffed=True)
        text.add(bullets(state, describe(entry["effects"], state, preview=True)))
        if not draws_in(entry["effects"]):
            _diffs(first_changes(rule_changes_in(entry["effects"])), text)
        if kind == "propose" and entry["proposal"] in proposed:
            _proposal(game, entry["proposal"], account_of(entry), text)
        write_notes(account_of(entry), text)
    for slug in dict.fromkeys(slug for entry in entries for slug in voted_on(entry)):
        if state["proposals"][slug]["status"] == "open":
            _outlook(game, slug, text)


def _quotation(words: str) -> str:
    return f"> {inert.text(words)}" if words else ""


def write_notes(account: Account, text: Text) -> None:
    """What was not read as a change in a proposal's own words, and why."""
    for note in account.notes:
        parts = (f"**{note.heading}:**", _quotation(note.quote), inert.message(note.advice))
        text.add("\n\n".join(filter(None, parts)))


def _list_changes(changes: list[Change], text: Text, is_diffed: bool) -> None:
    for number, change in enumerate(changes, start=1):
        words = change_in_words(change)
        text.add(f"**Change {number}.** {inert.text(words.summary)}")
        for passage in words.passages if "run" in change or not is_diffed else ():
            text.add(
                f"{passage.label}:\n\n{fenced(passage.text, 'python' * passage.is_code)}", is_detail=True
            )


def _diffs(changed: list[RuleChange], text: Text, account: Account | None = None) -> None:
    """Each comes below the instruction that it was read from, if there is one."""
    for index, (number, before, after, *_) in enumerate(changed):
        instruction = _quotation(account.instruction(index)) if account else ""
        parts = (f"Rule {number}:", instruction, fenced(rule_diff(before, after), "diff"))
        text.add("\n\n".join(filter(None, parts)), is_detail=True)


def _proposal(game: Game, slug: str, account: Account, text: Text) -> None:
    today = preview_changes(game, slug)
    _list_changes(game.state["proposals"][slug]["changes"], text, is_diffed=today.applies)
    if today.lines:
        text.add(f"Adopted today, it would do this:\n\n{bullets(game.state, today.lines)}", is_detail=True)
    _diffs(today.rule_changes, text, account)


def _outlook(game: Game, slug: str, text: Text) -> None:
    outlook, record = preview_close(game, slug), game.state["proposals"][slug]
    ending = "a draw would decide" if outlook.status == "undrawn" else f"it would be **{outlook.status}**"
    text.add(f"#### How proposal {record['number']} would stand")
    if outlook.status != "sealed":
        text.add(f"{votes_cast(record)} If voting closed now, {ending}.")
    text.add(bullets(game.state, outlook.lines), is_detail=True)


def votes_cast(record: ProposalState) -> str:
    sides: dict[str, list[str]] = {}
    for handle, vote in record["votes"].items():
        sides.setdefault(vote, []).append(handle)
    said = "; ".join(f"{vote} from {', '.join(handles)}" for vote, handles in sides.items())
    return inert.text(f"The votes are {said}." if said else "There are no votes.")
