"""A move as it is put to the game, and as it is read back from its entry."""

from dataclasses import dataclass, field

from nomic_ledger.game.model.entries import Entry, Finding
from nomic_ledger.game.model.forge import Receipt
from nomic_ledger.moves import Move, Problem


@dataclass(slots=True)
class Submission:
    """A move, with what its source knows of it and its file cannot say."""

    move: Move
    at: str
    is_maintainer: bool
    is_bot: bool = False
    receipt: Receipt | None = None  # its salt is mixed into the draws, and its account is bound on joining
    reading: list[Finding] = field(default_factory=list)


def submission_of(entry: Entry) -> Submission:
    """Returns a recorded move, ready to be judged again. Without its fields, it can only be void again."""
    record = entry["move"]
    move = Move(
        record["path"], record["kind"], record.get("player"), record.get("proposal"), record.get("at")
    )
    move.digest = record["digest"]
    move.body = "(a body)" if "body_hash" in entry else ""  # no rule reads its words, which may be redacted
    if "fields" in record:
        move.fields = record["fields"]
    else:
        move.problems = [Problem(move.path, 1, "The move was refused unread.", "")]
    is_maintainer, is_bot = record.get("maintainer", False), record.get("bot", False)
    return Submission(move, entry["at"], is_maintainer, is_bot, entry.get("receipt"))


def problems_of(entry: Entry) -> list[Problem]:
    recorded = entry.get("problems", ())
    return [Problem(entry["move"]["path"], each["line"], each["cause"], each["remedy"]) for each in recorded]
