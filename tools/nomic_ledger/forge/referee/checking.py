"""Check an open pull request against the game as it is now, and give it a verdict."""

from functools import partial
from hashlib import sha256
from typing import NamedTuple

from nomic_ledger.forge.hosts.port import Pull
from nomic_ledger.forge.receiving import allowance, gate
from nomic_ledger.forge.receiving.landings import Landing, own_changes
from nomic_ledger.forge.receiving.recorded import counted_from
from nomic_ledger.forge.referee import previews
from nomic_ledger.forge.referee.advice import recorded_lines
from nomic_ledger.forge.referee.merging import as_if_merged, is_for_referee, unfit_to_merge
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text, composing
from nomic_ledger.forge.referee.verdicts import VERDICTS, PullThread
from nomic_ledger.forge.sources.merges import Taken, moves_in, take_landing
from nomic_ledger.forge.sources.pull_votes import counted_entries
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.submissions import problems_of
from nomic_ledger.instructions import account_of
from nomic_ledger.moves.paths import misplaced

TOO_MANY = (
    f"In an hour, the referee checks {allowance.PUSHES} pushes to a pull request, and {allowance.PULLS} "
    f"new ones from a player or {allowance.STRANGERS_PULLS} from anyone else. "
    "Wait an hour after the pushes, or close some of yours."
)


class Checked(NamedTuple):
    verdict: str | None  # None if the head has just moved, which has a check of its own coming
    is_new: bool = False  # whether its comment has only now come to say so


def _judge(referee: Referee, pull: Pull, confirmed: set[str], text: Text) -> str | None:
    """Write the comment's text, and return the verdict's name."""
    site = partial(referee.site_address, may_ask=False)
    if entries := counted_entries(referee.ledger, referee.git, pull, referee.tip):
        text.add(recorded_lines(referee.ledger, entries, site))
        return "counted"
    desk = referee.preview(referee.inbox_of(pull))
    ledger = desk.ledger
    if entries := counted_entries(ledger, referee.git, pull, referee.tip):
        text.add(f"It was sent at {readable(entries[-1]['at'])}, and needs no merge to count.")
        previews.faults((problem for entry in entries for problem in problems_of(entry)), text)
        previews.explain(ledger.game, entries, text)
        return "counts"
    landing, conflicts = as_if_merged(referee, pull)
    if landing is None and not conflicts:
        return None
    if landing is None:
        # A conflict never keeps a vote from counting, so the sender needs to hear what does.
        own = own_changes(referee.git, pull, referee.branch, referee.tip)
        landing = Landing(referee.tip, pull.head, pull, own)
        if not own or any(move.kind not in gate.VOTES for move in moves_in(ledger, referee.git, landing)):
            return _refuse(Taken(problems=conflicts), text)
    deadlines = list(ledger.state["_deadlines"].values())
    moves = moves_in(ledger, referee.git, landing)
    if any(map(ledger.must_wait, moves)):
        text.add("A sealed vote or bid has closed. This is judged once the tally has opened its seals.")
        return "waiting"
    counted = counted_from(ledger, pull)
    text.add(recorded_lines(ledger, list(counted.values()), site, "Counted from when it was sent"))
    is_ours, page_faults = is_for_referee(ledger, landing, moves), previews.watch_pages(ledger, moves)
    unfit = unfit_to_merge(ledger, pull, moves) if not pull.is_draft else []
    taken = take_landing(desk, landing, referee.now)
    if taken.problems or unfit or conflicts:
        return _refuse(taken if taken.problems else Taken(problems=unfit or conflicts), text)
    if not taken.entries:
        return "valid" if counted else _without_moves(referee, landing, text)
    text.add(previews.time_limit(ledger.state, deadlines, taken.entries, pull.is_draft))
    warnings = previews.warn(ledger.game, taken.entries, text)
    # The code ties a confirmation to the text and the warnings that its author saw.
    code = sha256(repr((pull.head, warnings)).encode()).hexdigest()[:8]
    if warnings and code in confirmed:
        text.add("Its author has confirmed that this is meant.")
    elif warnings:
        text.add(f"If you mean it, say so in a comment of just these words: `/confirm {code}`")
    previews.faults(page_faults(), text)
    previews.explain(ledger.game, taken.entries, text)
    if warnings and code not in confirmed:
        return "warned"
    return "draft" if pull.is_draft else "ready" if is_ours and not text.is_cut else "valid"


def _without_moves(referee: Referee, landing: Landing, text: Text) -> str:
    changes = landing.changes[: gate.MAX_FILES]
    files = [each for each in changes if each.is_file and gate.sort_of(each.path) == "other"]
    if astray := [problem for each in files if (problem := misplaced(each.path, referee.git.read(each)))]:
        return _refuse(Taken(problems=astray), text)
    text.add("It adds or edits no move, so the referee has not judged it, and never merges it.")
    return "no-move"


def _refuse(taken: Taken, text: Text) -> str:
    text.add("Mend what is listed here, in this same pull request, and it is checked again.")
    previews.faults(taken.problems, text)
    for entry, move in zip(taken.entries, taken.moves, strict=True):
        previews.write_notes(account_of(entry, move.body), text)
    if any("problems" in entry and not entry.get("void") for entry in taken.entries):
        text.add("If it is merged as it is, the ballot's other votes count.")
    return "unapproved" if taken.awaits_approval and len(taken.problems) == 1 else "refused"


def check_pull(referee: Referee, pull: Pull, afresh: bool = False, is_one_too_many: bool = False) -> Checked:
    """Judge a pull request, and write its status and comment where they would change."""
    forge, thread = referee.forge, PullThread(referee, pull)
    for extra in thread.verdicts[1:]:
        forge.delete_comment(extra)
    before = thread.said
    is_current = referee.memory.checked.get(pull.head) == referee.position() and before.name != "unapproved"
    changes = 0 if afresh else before.changes_in(referee.now)
    if changes > allowance.PUSHES or (thread.standing_verdict and is_current and not afresh):
        return Checked(before.name)
    is_one_too_many |= changes == allowance.PUSHES and before.head != pull.head
    verdict, reasons = ("unchecked", TOO_MANY) if is_one_too_many else _verdict_on(referee, thread)
    if verdict is None:
        return Checked(None)
    is_changed = (before.head, before.name) != (pull.head, verdict)
    # The comment is written last, so a run that dies in between is done again.
    if afresh or is_changed:
        forge.set_status(pull.head, *VERDICTS[verdict])
    is_written = thread.write_verdict(verdict, reasons)
    if not is_one_too_many:
        referee.memory.checked[pull.head] = referee.position()
    return Checked(verdict, is_written and is_changed)


def _verdict_on(referee: Referee, thread: PullThread) -> tuple[str | None, str]:
    """Returns the verdict's name, which is `unchecked` if judging meets a bug, and the reasons for it."""
    confirmations = thread.confirmations
    spoilt = {key for key, time in referee.forge.edits(list(confirmations)).items() if time is None}
    confirmed = {code for each, codes in confirmations.items() if each.key not in spoilt for code in codes}
    verdict: str | None = "unchecked"
    with composing(f"The check of pull request {thread.pull.number}") as text:
        verdict = _judge(referee, thread.pull, confirmed, text)
    note = "\n\nA `/confirm` that was edited does not count. Send it in a new comment." if spoilt else ""
    return verdict, f"{text}{note}"
