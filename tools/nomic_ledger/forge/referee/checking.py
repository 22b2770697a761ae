"""Check an open pull request against the game as it is now, and give it a verdict."""

from functools import partial
from hashlib import sha256
from typing import NamedTuple

from nomic_ledger.forge.hosts.port import Post, Pull
from nomic_ledger.forge.receiving import allowance, gate
from nomic_ledger.forge.receiving.landings import Landing, fetch_head, landing_of, own_changes
from nomic_ledger.forge.receiving.recorded import counted_from, standing_vote
from nomic_ledger.forge.referee import previews
from nomic_ledger.forge.referee.advice import recorded_lines
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.forge.referee.verdicts import (
    VERDICTS,
    WrittenVerdict,
    comments_on,
    confirmations_in,
    fingerprint,
    label_in,
    own_verdicts,
    verdict_or_apology,
    write_verdict,
)
from nomic_ledger.forge.sources.merges import Taken, moves_in, take_landing
from nomic_ledger.forge.sources.pull_votes import counted_entries
from nomic_ledger.game.state.lookups import existing_slug
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.steps import problems_of
from nomic_ledger.instructions import account_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move, Problem
from nomic_ledger.moves.astray import misplaced

TOO_MANY = (
    f"In an hour, the referee checks {allowance.PUSHES} pushes to a pull request, and {allowance.PULLS} "
    f"new ones from a player or {allowance.STRANGERS_PULLS} from anyone else. "
    "Wait an hour after the pushes, or close some of yours."
)


class Checked(NamedTuple):
    verdict: str | None  # None if the head has just moved, which has a check of its own coming
    is_new: bool = False  # whether its comment has only now come to say so


def is_for_referee(ledger: Ledger, landing: Landing, moves: list[Move]) -> bool:
    """Whether the game lets the referee merge such a thing. Whether it is valid is another question."""
    if any(gate.sort_of(change.path) != "move" for change in landing.changes):
        return False
    if ledger.state["_forge"]["merge"] == "votes" and any(change.is_deletion for change in landing.changes):
        return False
    return gate.referee_may_take(ledger.game, moves)


def as_if_merged(referee: Referee, pull: Pull) -> tuple[Landing | None, list[Problem]]:
    """Returns what merging would do to the branch, or what is in the way. Neither, if the head has moved."""
    git = referee.git
    if not fetch_head(git, pull, referee.branch, referee.tip):
        cause = "This branch shares no history with the game."
        return None, [Problem(".", 1, cause, "Start from a fork of it.")] if git.has(pull.head) else []
    tree, conflicts = git.merged(referee.tip, pull.head)
    if conflicts:
        cause = "This file has changed in the game since the branch was made."
        remedy = "Sync your fork and start a new branch, or give the move a file with a new name."
        return None, [Problem(path, 1, cause, remedy) for path in conflicts]
    return landing_of(git, pull, referee.branch, referee.tip, tree), []


def unfit_to_merge(ledger: Ledger, pull: Pull, moves: list[Move]) -> list[Problem]:
    """Returns why moves that are valid in themselves should not be merged now."""
    handle, problems = gate.seat_of(ledger.state, pull.author), []
    for move in moves:
        slug = existing_slug(ledger.state, move.proposal) if move.kind == "vote" and move.proposal else None
        standing = standing_vote(ledger, move.player or handle, slug)
        if standing and standing["at"] > pull.created_at:
            cause = (
                "You have voted on this proposal since you opened this pull request, and that vote stands."
            )
            problems.append(move.problem("vote", cause, "To change it, send a new vote."))
    if moves and allowance.entries_left(ledger, pull.author.id, ledger.game.now) < len(moves):
        problems.append(moves[0].problem("", allowance.TOO_MANY_ENTRIES, "It is checked again later."))
    return problems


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
    forge, comments = referee.forge, comments_on(referee, pull)
    own = own_verdicts(referee, comments)
    for extra in own[1:]:
        forge.delete_comment(extra)
    before = label_in(own)
    is_same = (before.head, before.fingerprint) == (pull.head, fingerprint(pull, comments))
    is_current = referee.memory.checked.get(pull.head) == referee.position() and before.name != "unapproved"
    changes = 0 if afresh else before.changes_in(referee.now)
    if changes > allowance.PUSHES or (is_same and is_current and not afresh):
        return Checked(before.name)
    is_one_too_many |= changes == allowance.PUSHES and before.head != pull.head
    verdict = (
        WrittenVerdict("unchecked", TOO_MANY) if is_one_too_many else _verdict_on(referee, pull, comments)
    )
    if verdict is None:
        return Checked(None)
    is_changed = (before.head, before.name) != (pull.head, verdict.name)
    # The comment is written last, so a run that dies in between is done again.
    if afresh or is_changed:
        forge.set_status(pull.head, *VERDICTS[verdict.name])
    is_written = write_verdict(referee, pull, verdict, comments)
    if not is_one_too_many:
        referee.memory.checked[pull.head] = referee.position()
    return Checked(verdict.name, is_written and is_changed)


def _verdict_on(referee: Referee, pull: Pull, comments: list[Post]) -> WrittenVerdict | None:
    confirmations = confirmations_in(pull, comments)
    spoilt = {key for key, time in referee.forge.edits(list(confirmations)).items() if time is None}
    confirmed = {code for each, codes in confirmations.items() if each.key not in spoilt for code in codes}
    judge = partial(_judge, referee, pull, confirmed)
    verdict = verdict_or_apology(judge, f"The check of pull request {pull.number}")
    if verdict and spoilt:
        note = "A `/confirm` that was edited does not count. Send it in a new comment."
        return verdict._replace(text=f"{verdict.text}\n\n{note}")
    return verdict
