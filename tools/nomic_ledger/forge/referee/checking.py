"""Check an open pull request against the game as it is now, and keep one status and one comment on it."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from nomic_ledger.forge.hosts.port import Post, Pull, Status
from nomic_ledger.forge.referee import previews, threads
from nomic_ledger.forge.referee.advice import recorded_lines
from nomic_ledger.forge.referee.publishing import site_address
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text, text_or_apology
from nomic_ledger.forge.sources import allowance, gate, labels
from nomic_ledger.forge.sources.commands import Approval, Offered
from nomic_ledger.forge.sources.landings import Landing, fetch_head, landing_of, own_changes
from nomic_ledger.forge.sources.merges import Taken, moves_in, take_landing
from nomic_ledger.forge.sources.pull_votes import counted_entries
from nomic_ledger.forge.sources.reading import commands_in
from nomic_ledger.forge.sources.recorded import counted_from, standing_vote
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.state.lookups import existing_slug
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.steps import problems_of
from nomic_ledger.instructions import account_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move, Problem
from nomic_ledger.moves.astray import misplaced

LABEL = "verdict"
# Each verdict's status, and the heading of its comment.
VERDICTS: dict[str, tuple[Status, str]] = {
    "counted": ("success", "Counted"),
    "counts": ("success", "Valid: it counts from when it was sent"),
    "ready": ("success", "Valid: the referee will merge it"),
    "valid": ("success", "Valid: a maintainer may merge it"),
    "draft": ("pending", "Valid, but still a draft"),
    "warned": ("pending", "Valid, with a warning to confirm"),
    "unapproved": ("failure", "Refused until a second person approves it"),
    "refused": ("failure", "Refused"),
    "no-move": ("success", "No move: this is for the maintainers to review"),
    "waiting": ("pending", "Not judged yet"),
    "unchecked": ("pending", "Not checked"),
}
TOO_MANY = (
    f"The referee reads {allowance.PULLS} new pull requests from a player in an hour, and "
    f"{allowance.STRANGERS_PULLS} from anyone else. "
    "This one, and any more in that hour, wait until others of yours are closed."
)


class WrittenVerdict(NamedTuple):
    name: str
    text: str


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
    """What merging would do to the branch, or what is in the way. Neither, if the head has just moved."""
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


def counted_in(referee: Referee, ledger: Ledger, pull: Pull) -> list[Entry]:
    """The entries of a pull request that holds only votes, if a ledger has them all."""
    changes = own_changes(referee.git, pull, referee.branch, referee.tip)
    return counted_entries(ledger, referee.git, pull, changes)


def unfit_to_merge(ledger: Ledger, pull: Pull, moves: list[Move]) -> list[Problem]:
    """Why moves that are valid in themselves should not be merged now."""
    handle, problems = ledger.state["_accounts"].get(str(pull.author.id)), []
    for move in moves:
        slug = existing_slug(ledger.state, move.proposal) if move.kind == "vote" and move.proposal else None
        if (later_vote := standing_vote(ledger, move.player or handle, slug)) and later_vote[
            "at"
        ] > pull.created_at:
            cause = (
                "You have voted on this proposal since you opened this pull request, and that vote stands."
            )
            problems.append(move.problem("vote", cause, "To change it, send a new vote."))
    if moves and allowance.entries_left(ledger, pull.author.id, ledger.game.now) < len(moves):
        problems.append(moves[0].problem("", allowance.TOO_MANY_ENTRIES, "It is checked again later."))
    return problems


def _judge(referee: Referee, pull: Pull, confirmed: set[str], text: Text) -> str | None:
    """Write the comment's text, and return the verdict's name."""
    site = partial(site_address, referee, may_ask=False)
    if entries := counted_in(referee, referee.ledger, pull):
        text.add(recorded_lines(referee.ledger, entries, site))
        return "counted"
    ledger = referee.preview(pull=pull).ledger
    if entries := counted_in(referee, ledger, pull):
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
    taken = take_landing(ledger, referee.forge, referee.git, landing, referee.now)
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
    return "draft" if pull.is_draft else "ready" if is_ours and text.fitted()[1] else "valid"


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


def verdict_or_apology(judge: Callable[[Text], str | None], what: str) -> WrittenVerdict | None:
    """A preview that cannot be made gives the verdict `unchecked`, and keeps no other from being made."""
    names: list[str | None] = []
    text = text_or_apology(lambda text: names.append(judge(text)), what)
    name = names[0] if names else "unchecked"
    return WrittenVerdict(name, text.fitted()[0]) if name else None


def _comments_on(referee: Referee, pull: Pull) -> list[Post]:
    return referee.forge.comments(pull.number) if pull.comments is None else list(pull.comments)


def _confirmations(pull: Pull, comments: list[Post]) -> dict[Post, set[str]]:
    codes = {
        comment: {
            each.code
            for each in commands_in(comment, Offered())
            if isinstance(each, Approval) and each.command == "confirm"
        }
        for comment in comments
        if comment.author.id == pull.author.id and "confirm" in comment.body.lower()
    }
    return {comment: given for comment, given in codes.items() if given}


def _fingerprint(pull: Pull, comments: list[Post]) -> str:
    """Changes with whatever, apart from its head and the game, bears on a pull request's verdict."""
    facts = (
        pull.is_draft,
        [(each.key, sorted(codes)) for each, codes in _confirmations(pull, comments).items()],
    )
    return sha256(repr(facts).encode()).hexdigest()[:16]


def standing_verdict(referee: Referee, pull: Pull) -> str | None:
    """What the check last said, unless the pull request has changed since."""
    comments = _comments_on(referee, pull)
    own = labels.find(comments, f"{LABEL} {pull.head}", referee.forge.is_referee)
    words = labels.label_of(own[0]) if own else []
    return words[2] if words[3:] == [_fingerprint(pull, comments)] else None


def check_pull(referee: Referee, pull: Pull, afresh: bool = False, is_one_too_many: bool = False) -> Checked:
    """Nothing is written that would say what the pull request already shows."""
    forge, comments = referee.forge, _comments_on(referee, pull)
    own = labels.find(comments, LABEL, forge.is_referee)
    for extra in own[1:]:  # two checks ran at once
        forge.delete_comment(extra)
    before = labels.label_of(own[0]) if own else []
    is_same = (
        before[1:2] + before[3:] == [pull.head, _fingerprint(pull, comments)] and before[2] != "unapproved"
    )
    if is_same and referee.memory.checked.get(pull.head) == referee.position() and not afresh:
        return Checked(before[2])
    confirmations = _confirmations(pull, comments)
    spoilt = {key for key, time in forge.edits(list(confirmations)).items() if time is None}
    confirmed = {code for each, codes in confirmations.items() if each.key not in spoilt for code in codes}
    judge = partial(_judge, referee, pull, confirmed)
    verdict = (
        WrittenVerdict("unchecked", TOO_MANY)
        if is_one_too_many
        else verdict_or_apology(judge, f"The check of pull request {pull.number}")
    )
    if verdict is None:
        return Checked(None)
    if spoilt:
        note = "A `/confirm` that was edited does not count. Send it in a new comment."
        verdict = verdict._replace(text=f"{verdict.text}\n\n{note}")
    is_changed = before[1:3] != [pull.head, verdict.name]
    # The comment is written last, so a run that dies in between is done again.
    if afresh or is_changed:
        forge.set_status(pull.head, *VERDICTS[verdict.name])
    is_written = write_verdict(referee, pull, verdict, comments)
    referee.memory.checked[pull.head] = referee.position()
    return Checked(verdict.name, is_written and is_changed)


def write_verdict(
    referee: Referee, pull: Pull, verdict: WrittenVerdict, comments: list[Post] | None = None
) -> bool:
    """Make or update a pull request's one comment. Returns whether that took a write."""
    comments = _comments_on(referee, pull) if comments is None else comments
    own = labels.find(comments, LABEL, referee.forge.is_referee)
    label = f"{LABEL} {pull.head} {verdict.name} {_fingerprint(pull, comments)}"
    again = "" if verdict.name in ("counted", "counts") else " A move is judged again when it is merged."
    footer = f"<sub>Checked at {readable(referee.now)}.{again}</sub>"
    text = f"### {VERDICTS[verdict.name][1]}\n\n{verdict.text}\n\n{footer}\n"
    if not own:
        return threads.comment(referee.forge, pull.number, label, text) is not None
    body = labels.labelled(label, text)
    if own[0].body.rpartition("<sub>")[0] != body.rpartition("<sub>")[0]:
        with threads.unless_shut():
            referee.forge.edit_comment(own[0], body)
            return True
    return False
