"""The moves in merged pull requests and pushed commits, and their audit."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from nomic_ledger.forge.audit.claims import Evidence
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.port import DELETED, Pull
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.desk import Arrival, Desk, Hold
from nomic_ledger.forge.receiving.inbox import MERGE
from nomic_ledger.forge.receiving.landings import Landing
from nomic_ledger.forge.receiving.recorded import (
    counted_from,
    last_entry_at,
)
from nomic_ledger.game.model.entries import Details, Entry
from nomic_ledger.game.model.forge import (
    MergeReceipt,
    PushReceipt,
    Receipt,
    commit_of,
    is_commit,
    is_merge,
    takes_comments,
)
from nomic_ledger.game.submissions import Submission, problems_of
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.receipts import file_of, merge_salt
from nomic_ledger.ledger.timing import move_order
from nomic_ledger.moves import Move, Problem, read_move


@dataclass
class Taken:
    entries: list[Entry] = field(default_factory=list)  # one for each move
    moves: list[Move] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    awaits_approval: bool = False


def arrivals(desk: Desk) -> Iterator[Arrival]:
    """Yields the landings in the branch's order. A push has no time, so it comes as soon as its turn does."""
    for place, landing in enumerate(desk.landings):
        yield Arrival((landing.at, MERGE, 0), partial(_arrive, desk, place))


def _arrive(desk: Desk, place: int) -> None:
    ledger = desk.ledger
    took_comments = takes_comments(ledger.state["_forge"])
    if place != desk.most_landings:
        taken = take_landing(desk, desk.landings.popleft(), desk.until)
        for file in filter(None, map(file_of, taken.entries)):
            desk.files.pop(file["path"], None)  # the branch has the later text
        if took_comments or not takes_comments(ledger.state["_forge"]):
            return
    desk.must_go_on = True
    raise Hold


def moves_in(ledger: Ledger, git: Git, landing: Landing) -> list[Move]:
    """Returns a landing's moves that the ledger does not have yet."""
    changes, pull = landing.changes or landing.repeats, landing.pull
    files = [change for change in changes if change.is_move]
    if pull and len(changes) > gate.MAX_FILES:
        files = files[:1]  # one void entry is record enough
    moves = sorted((read_move(change.path, git.read(change)) for change in files), key=move_order)
    if pull is None:
        return [move for move in moves if not ledger.index.knows(move.path, move.digest)]
    counted = counted_from(ledger, pull) if any(move.kind in gate.VOTES for move in moves) else {}
    known = {(path, entry["move"]["digest"]) for path, entry in counted.items()}
    return [move for move in moves if (move.path, move.digest) not in known and is_unrecorded(ledger, move)]


def is_unrecorded(ledger: Ledger, move: Move) -> bool:
    """Whether a pull request's file is a new move. A void one that is sent again is judged afresh."""
    index = ledger.index
    if not index.knows(move.path, move.digest):
        return True
    if move.path in index.blanked or index.restorable.get(move.path) == move.digest:
        return False
    last = last_entry_at(ledger, move.path) if gate.owner_of(index, move.path) else None
    return last is None or bool(last.get("void"))


def take_landing(desk: Desk, landing: Landing, now: str) -> Taken:
    """Record a landing's moves, or else a note, so that a receipt moves the ledger's cursor past it."""
    ledger, git = desk.ledger, desk.git
    if landing.pull is None:
        return _take_push(ledger, git, landing)
    pull, taken = landing.pull, Taken()
    receipt = _receipt(landing, pull, pull.merged_at or now)
    at = max(receipt["at"], ledger.index.at)
    ledger.advance(at)
    moves = moves_in(ledger, git, landing)
    shared = gate.file_faults(ledger.index, landing.changes or landing.repeats)
    shared += gate.borrowed(pull, moves[0].path) if moves else []
    taken.problems += shared
    for move in moves:
        _take_move(desk, pull, move, receipt.copy(), shared, taken)
    if not moves:
        counted = "is merged. Its votes were counted when they were sent"
        what = counted if counted_from(ledger, pull) else "makes no move"
        note(ledger, f"Pull request {pull.number} {what}", receipt, at)
    return taken


def _receipt(landing: Landing, pull: Pull, at: str) -> MergeReceipt:
    return MergeReceipt(
        pull=pull.number,
        account=pull.author.id,
        login=pull.author.login,
        head=pull.head,
        base=landing.base,
        merge=merge_salt(landing.merge, pull.head, at),
        at=at,
    )


def _take_push(ledger: Ledger, git: Git, landing: Landing) -> Taken:
    """Record a pushed commit's moves as void. It has no time that can be trusted, so it runs no deadline."""
    receipt, taken = PushReceipt(base=landing.base, merge=landing.merge), Taken()
    cause = "This was pushed with no pull request, so nothing shows whose move it is."
    ledger.advance(ledger.index.at)
    for move in moves_in(ledger, git, landing):
        move.problems, move.player = [move.problem("", cause, "Send it again in a pull request.")], None
        taken.entries.append(ledger.submit(Submission(move, ledger.index.at, False, receipt=receipt)))
    if not taken.entries:
        note(ledger, f"The commit {landing.merge[:10]} makes no move", receipt, ledger.index.at)
    return taken


def note(ledger: Ledger, summary: str, receipt: Receipt, at: str) -> None:
    details: Details = {"summary": summary}
    ledger.record({"at": at, "kind": "forge", "details": details, "receipt": receipt, "effects": []})


def _take_move(
    desk: Desk, pull: Pull, move: Move, receipt: MergeReceipt, shared: list[Problem], taken: Taken
) -> None:
    """Record one move of a merge. `shared` are the problems that void every move of it."""
    state, at = desk.ledger.state, max(receipt["at"], desk.ledger.index.at)
    if gate.is_entered(state, move, pull.author):
        receipt = receipt | {"clerk": True}
    submission = Submission(move, at, gate.is_maintainer(state, pull.author), pull.author.is_bot, receipt)
    move.problems += gate.identify(state, move, pull.author)
    faults = gate.form_faults(move)
    if submission.is_maintainer and gate.needs_approval(state, move):
        if (approver := gate.approver(desk.inbox.forge, state, pull)) is None:
            faults.append(gate.unapproved(move))
            taken.awaits_approval = True
        else:
            receipt["approved_by"] = approver
    if (faults or shared) and not move.problems and (move.kind == SETTINGS_MOVE or not desk.ledger.writable):
        faults += desk.try_out(submission)[1]  # so that a check gives every fault at once
    own = move.problems + faults
    move.problems = own + [replace(each, cause=f"{each.path}: {each.cause}") for each in shared]
    entry = desk.submit(submission)
    taken.entries.append(entry)
    taken.moves.append(move)
    taken.problems += own if own or shared or "problems" not in entry else problems_of(entry)


made = is_commit


def origin(receipt: Receipt) -> str:
    return f"pull request {receipt['pull']}" if is_merge(receipt) else ""


def audit(evidence: Evidence, entries: list[Entry]) -> Iterator[tuple[Entry, str | None]]:
    merged = [(entry, receipt) for entry in entries if is_merge(receipt := entry["receipt"])]
    pulls = evidence.pulls({receipt["pull"] for _, receipt in merged}, merged[0][1]["at"]) if merged else {}
    for entry, receipt in merged:
        yield entry, _audit_merge(evidence, entry, receipt, pulls[receipt["pull"]])


def _audit_merge(evidence: Evidence, entry: Entry, receipt: MergeReceipt, pull: Pull | None) -> str | None:
    """Check a receipt against its merged pull request. Returns why that cannot be done, or None."""
    number = receipt["pull"]
    if pull is None:
        return f"pull request {number} is hidden or gone"
    stated = (evidence.branch, receipt["head"], receipt["at"])
    is_theirs = pull.author.id in (receipt["account"], DELETED.id)
    is_same_merge = pull.merge in (commit_of(receipt), None)
    if not (is_theirs and is_same_merge) or stated != (pull.base, pull.head, pull.merged_at):
        raise evidence.caught(entry, f"does not match pull request {number} on the forge")
    if "approved_by" in receipt and (why := _audit_approval(evidence, entry, pull, receipt["approved_by"])):
        return why
    if pull.merge is None:
        return "the forge names a merge commit only to a token, so set NOMIC_TOKEN"
    return f"the author of pull request {number} is deleted" if pull.author == DELETED else None


def _audit_approval(evidence: Evidence, entry: Entry, pull: Pull, approver: int) -> str | None:
    reviewers = {
        review.author.id for review in evidence.forge.reviews(pull.number) if review.commit == pull.head
    }
    if approver in reviewers:
        return None
    if evidence.forge.account(approver) is None:  # a hidden account's reviews are hidden with it
        return f"the account that approved pull request {pull.number} is hidden or gone"
    raise evidence.caught(entry, f"names an approval that pull request {pull.number} never had")
