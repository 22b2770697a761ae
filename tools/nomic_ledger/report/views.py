"""The account of a move and of a proposal. A line that is added here appears in every medium."""

from collections.abc import Iterator, Sequence

from nomic_ledger.game.explain.headlines import headline
from nomic_ledger.game.explain.phrases import clipped
from nomic_ledger.game.explain.preview import ChangesPreview, ClosePreview, first_changes
from nomic_ledger.game.explain.words import Line, describe, draws_in
from nomic_ledger.game.model.effects import Effect, RuleChange, rule_changes_in
from nomic_ledger.game.model.entries import Entry, is_close, move_kind
from nomic_ledger.game.model.forge import is_merge, is_post
from nomic_ledger.game.model.state import Change, ProposalState, State
from nomic_ledger.game.rules.changes import read_changes
from nomic_ledger.game.state.lookups import name_of_version
from nomic_ledger.game.submissions import problems_of
from nomic_ledger.instructions import ReadingAccount, account_of
from nomic_ledger.moves import read_front_matter
from nomic_ledger.report import blocks
from nomic_ledger.report.blocks import Block
from nomic_ledger.report.diffs import rule_diff
from nomic_ledger.report.wording import change_in_words, outlook_in_words

MAX_SUMMARY = 3_000  # characters


def steps_of(entry: Entry, state: State, is_preview: bool = False) -> list[Line]:
    """Returns what an entry did, line by line. A preview stops at the first draw."""
    lines = describe(entry["effects"], state, is_preview)
    if (fault := entry.get("fault")) and not entry.get("void"):  # a void move gives its fault as its problem
        words = f"Rule code faulted at {fault['where']}, line {fault['line']}, and was rolled back."
        lines.insert(0, Line(words, None))
    return lines


def of_entry(
    state: State, entry: Entry, is_preview: bool, file: str = "", has_diffs: bool = True
) -> list[Block]:
    """Returns an entry's account. `file` is its move's text, if at hand: a void entry holds none of it."""
    body = read_front_matter("", file.encode(errors="replace")).body if file and "reading" in entry else ""
    return [
        blocks.heading(headline(entry, state, is_preview)),
        *blocks.problems(problems_of(entry), file),
        *(_for_the_approver(state, entry) if is_preview and not entry.get("void") else ()),
        *blocks.effects(state, steps_of(entry, state, is_preview)),
        *blocks.warnings(_fault_warnings(entry)),
        *(_diffs_made(entry["effects"], is_preview) if has_diffs else ()),
        *of_reading(account_of(entry, body)),
    ]


def _for_the_approver(state: State, entry: Entry) -> Iterator[Block]:
    """Yields what whoever approves a move must know, and its effects do not say."""
    kind, receipt = move_kind(entry), entry.get("receipt")
    if kind == "join" and (is_merge(receipt) or is_post(receipt)):
        yield blocks.text(f"The account {receipt['login']} will play as {entry['move']['player']}.")
    if kind in ("repair", "carry-out"):
        changes = read_changes(entry["move"]["fields"].get("changes", ""), True, state)[0]
        yield from of_changes(changes, ReadingAccount(), is_diffed=True)


def _fault_warnings(entry: Entry) -> list[str]:
    if entry["kind"] != "deadline" or not (fault := entry.get("fault")):
        return []
    # A close gives its fault as the proposal's reason.
    whole = [] if is_close(entry) else [f"{fault['where']}, line {fault['line']}: {fault['message']}"]
    return [*whole, "A maintainer's repair tries it again."]


def of_effects(state: State, effects: list[Effect]) -> list[Block]:
    return [*blocks.effects(state, describe(effects, state)), *_diffs_made(effects, is_preview=False)]


def _diffs_made(effects: list[Effect], is_preview: bool) -> list[Block]:
    return [] if is_preview and draws_in(effects) else of_diffs(first_changes(rule_changes_in(effects)))


def of_diffs(changes: Sequence[RuleChange], account: ReadingAccount | None = None) -> list[Block]:
    """Returns a diff of each rule, below the instruction that it was read from if there is one."""
    found: list[Block] = []
    for index, change in enumerate(changes):
        name = name_of_version(change.after or change.before, change.number)
        former = "" if change.old_number is None else f", which was Rule {change.old_number}"
        found.append(blocks.text(f"Rule {name}{former}:"))
        found += blocks.quotes(account.instruction(index) if account else "")
        found.append({"kind": "diff", "text": rule_diff(change.before, change.after)})
    return blocks.details(found)


def of_reading(account: ReadingAccount) -> list[Block]:
    """Returns what was not read as a change in a proposal's own words, and why."""
    found: list[Block] = []
    for note in account.notes:
        heading = f"{note.heading}."
        found += blocks.warnings([heading]) if note.is_warning else [blocks.text(heading, heading)]
        found += blocks.quotes(note.quote)
        found += [blocks.text(note.advice)] if note.advice else []
    return found


def of_changes(changes: Sequence[Change], account: ReadingAccount, is_diffed: bool) -> list[Block]:
    """Returns the changes as they were written. What diffs will show is left to them."""
    found: list[Block] = []
    for index, change in enumerate(changes):
        words, name = change_in_words(change), f"Change {index + 1}:"
        found.append(blocks.text(f"{name} {clipped(words.summary, MAX_SUMMARY)}", name))
        found += blocks.quotes(account.instruction(index))
        for label, passage, is_code in words.passages if "run" in change or not is_diffed else ():
            code: Block = {"kind": "code", "text": passage, "language": "python" if is_code else ""}
            found += blocks.details([blocks.text(f"{label}:"), code])
    return found


def of_proposal(state: State, entry: Entry, today: ChangesPreview) -> list[Block]:
    """Returns what the proposal that an entry makes would do, given the preview of its changes."""
    changes, account = state["proposals"][entry["proposal"]]["changes"], account_of(entry)
    has_diff_for_each = len(today.rule_changes) == len(changes)
    return [
        *of_changes(changes, ReadingAccount() if has_diff_for_each else account, today.applies),
        *of_forecast(state, today),
        *of_diffs(today.rule_changes, account if has_diff_for_each else None),
    ]


def of_forecast(state: State, today: ChangesPreview) -> list[Block]:
    lines = blocks.effects(state, today.lines)
    return blocks.details([blocks.text("Adopted today, it would do this:"), *lines] if lines else [])


def of_outlook(state: State, slug: str, outlook: ClosePreview) -> list[Block]:
    """Returns how an open vote would end if it closed now."""
    if outlook.status == "sealed":
        return [blocks.text(line.text) for line in outlook.lines]
    votes, ending = votes_cast(state["proposals"][slug]), outlook_in_words(outlook.status)
    standing = blocks.text(f"{votes} If voting closed now, {ending}.", ending)
    return [standing, *blocks.details(blocks.effects(state, outlook.lines))]


def votes_cast(record: ProposalState) -> str:
    sides: dict[str, list[str]] = {}
    for handle, vote in record["votes"].items():
        sides.setdefault(vote, []).append(handle)
    said = "; ".join(f"{vote} from {', '.join(handles)}" for vote, handles in sides.items())
    return f"The votes are {said}." if said else "There are no votes."
