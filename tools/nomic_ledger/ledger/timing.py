"""When the moves of a local game were made, and in what order.

Commands and forms stamp a move: they give it an `at` with milliseconds. A time without them was typed.
"""

from collections.abc import Iterable
from itertools import groupby

from nomic_ledger.game.model.effects import path_of, value_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.state.lookups import existing_slug
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.index import DATED, Index
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move, Problem, Raw, read_front_matter, read_move
from nomic_ledger.moves.characters import canonical

# Within a second, a move comes after those that it may depend on.
RANKS = {"join": 0, "propose": 1, "redact": 3}
USUAL_RANK = 2
LAST_MILLISECOND = 999


def move_order(move: Move) -> tuple[int, str]:
    """The order of moves made at one instant: joins, proposals, the rest and redactions, each by path."""
    return RANKS.get(move.kind, USUAL_RANK), move.path


def is_dated(index: Index, move: Move) -> bool:
    """Whether a file says when its move was made. An edit that keeps the old `at` does not."""
    record = index.files.get(move.path)
    return move.at is not None and not (record and record[DATED] == move.at)


def in_order(submissions: Iterable[Submission]) -> list[Submission]:
    """Sort moves by time. Within a second, stamped moves keep their order, and the others go by kind."""

    def millisecond(submission: Submission) -> int:
        move = submission.move
        is_stamped = move.millisecond is not None and move.at == submission.at
        return (move.millisecond or 0) if is_stamped else LAST_MILLISECOND + 1

    ordered: list[Submission] = []
    by_time = sorted(submissions, key=lambda each: (each.at, millisecond(each), move_order(each.move)))
    for _, second in groupby(by_time, key=lambda each: each.at):
        ranked, highest = [], 0
        for submission in second:
            rank, _ = move_order(submission.move)
            if millisecond(submission) <= LAST_MILLISECOND:
                rank = highest = max(rank, highest)
            ranked.append((rank, submission))
        ordered += [submission for _, submission in sorted(ranked, key=lambda pair: pair[0])]
    return ordered


class Stamper:
    """Stamps move files with one second, each later than those before it."""

    def __init__(self, at: str, waiting: Iterable[Move]) -> None:
        self.at = at
        taken = [move.millisecond for move in waiting if move.at == at and move.millisecond is not None]
        self._millisecond = max(taken, default=-1)

    def stamp(self, path: str, data: bytes) -> bytes:
        """The file with a new `at` line. One that is ill formed, or laid out oddly, is left as it is."""
        before, fences = read_move(path, data), read_front_matter(path, data).fences
        if before.problems or fences is None:
            return data
        self._millisecond = min(self._millisecond + 1, LAST_MILLISECOND)
        line = f"at: {self.at.removesuffix('Z')}.{self._millisecond:03}Z\n".encode()
        lines = canonical(data).splitlines(keepends=True)
        if "at" in before.lines:
            lines[before.lines["at"] - 1] = line
        else:
            lines.insert(fences[1] - 1, line)
        after = read_move(path, stamped := b"".join(lines))
        is_same_move = (after.kind, after.player, after.fields) == (before.kind, before.player, before.fields)
        return stamped if is_same_move and after.at == self.at and not after.problems else data


def lateness_problems(ledger: Ledger, move: Move) -> list[Problem]:
    """Why a move that is dated before the ledger's last entry cannot count as of that entry."""
    remedy = 'Give a later time, or take out the "at" line.'
    if move.millisecond is None:
        cause = f"The move is dated {move.at}, before the ledger's last entry at {ledger.index.at}."
        return [move.problem("at", cause, remedy)]
    for entry in map(ledger.read, range(ledger.journal.count, 0, -1)):
        if entry["at"] <= str(move.at):
            break
        if _supersedes(ledger, entry, move):
            cause = f"{move.player} has made a newer move about the same thing, in {entry['move']['path']}."
            return [move.problem("at", cause, remedy)]
    return []


def late_notice(move: Move, last: str) -> Problem:
    cause = f"This move arrived after a later one was recorded, so it is judged as of {readable(last)}."
    return move.problem("at", cause, "")


def _supersedes(ledger: Ledger, entry: Entry, move: Move) -> bool:
    """Whether an entry holds a newer move by the same player, which this one would wrongly replace."""
    newer = entry.get("move")
    if newer is None or entry.get("void") or newer.get("player") != move.player:
        return False
    if newer.get("at", entry["at"]) <= str(move.at):  # it arrived late as well
        return False
    fields = newer.get("fields", {})
    if concerned := _proposals_of(ledger, move.proposal, move.fields):
        is_alike = (move.kind == "propose") == (newer["kind"] == "propose")
        return is_alike and bool(concerned & _proposals_of(ledger, newer.get("proposal"), fields))
    if newer["kind"] != move.kind:
        return False
    if move.kind == "record":
        return all(fields.get(key) == move.fields.get(key) for key in ("field", "of"))
    # Two gifts or two acts are both meant. Only one that set a text of the player's own has the last word.
    own = (effect for effect in entry["effects"] if path_of(effect)[:2] == ["players", move.player])
    return any(isinstance(value_of(effect), str) for effect in own)


def _proposals_of(ledger: Ledger, folder: str | None, fields: dict[str, Raw]) -> set[str | None]:
    """The slugs of the proposals that a move or a ballot names."""
    votes = fields.get("votes")
    names = list(votes) if isinstance(votes, dict) else [folder or fields.get("proposal", "")]
    return {existing_slug(ledger.state, str(name)) for name in names} - {None}
