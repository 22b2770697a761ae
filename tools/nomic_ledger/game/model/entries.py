"""The entries of the ledger. docs/ledger.md describes each key."""

from typing import Literal, NotRequired, TypedDict

from nomic_ledger.game.model.effects import Effect
from nomic_ledger.game.model.forge import Receipt
from nomic_ledger.game.model.state import CLOSES, Deadline
from nomic_ledger.moves import Raw


class MoveRecord(TypedDict):
    path: str
    digest: str
    kind: str
    player: NotRequired[str]
    proposal: NotRequired[str]  # its folder, as written
    at: NotRequired[str]  # as written
    bot: NotRequired[bool]
    maintainer: NotRequired[bool]
    fields: NotRequired[dict[str, Raw]]  # absent if the move was ill formed


class ProblemRecord(TypedDict):
    line: int
    cause: str
    remedy: str


class FaultRecord(TypedDict):
    where: str
    line: int
    message: str


class SettingsFile(TypedDict):
    """The file of a move that changed the referee's settings."""

    path: str
    digest: str
    player: str | None


class Details(TypedDict, total=False):
    """What an entry did outside the rules."""

    summary: str
    paths: dict[str, str | None]  # a rename: old -> new, or None for a void file that was deleted
    path: str  # a redaction: the file,
    entries: list[int]  # the entries that held its bodies,
    moves: list[int]  # all its entries,
    words: list[str]  # the texts that are taken down, which a repair may list too,
    law: list[str]  # those of them that were in a proposal's changes,
    text: str  # what the file is to hold, if it loses more than its body,
    digest: str  # its digest afterwards,
    in_file: bool  # and whether the file itself could be blanked
    box: str  # a key entry: the box's number,
    id: str  # its id and public key when it is made,
    public_key: str
    private_key: str  # or its private key when its time has come
    file: SettingsFile
    accounts: dict[str, list[int | str]]  # a login as a settings move wrote it -> its id and its spelling


class Finding(TypedDict):
    """What was made of one sentence of a proposal. It holds none of the words, which may be redacted."""

    kind: Literal["change", "unread", "caution", "left"]
    span: list[int]  # where the sentence starts and ends in the body
    advice: NotRequired[str]


class Entry(TypedDict):
    """One line of the ledger."""

    at: str
    kind: Literal["found", "move", "deadline", "rename", "upgrade", "forge", "key"]
    effects: list[Effect]
    format: NotRequired[int]
    n: NotRequired[int]
    move: NotRequired[MoveRecord]
    deadline: NotRequired[Deadline]
    proposal: NotRequired[str]
    receipt: NotRequired[Receipt]
    void: NotRequired[bool]
    problems: NotRequired[list[ProblemRecord]]
    fault: NotRequired[FaultRecord]
    details: NotRequired[Details]
    reading: NotRequired[list[Finding]]  # of a proposal whose changes were read from its body
    body_hash: NotRequired[str]
    hash: NotRequired[str]
    body: NotRequired[str]


def move_kind(entry: Entry) -> str | None:
    """Returns the name of an entry's move, accepted or void. None if it records no move."""
    return entry["move"]["kind"] if "move" in entry else None


def accepted_move(entry: Entry) -> str | None:
    """Returns the name of an entry's move, unless it was void."""
    return None if entry.get("void") else move_kind(entry)


def is_close(entry: Entry) -> bool:
    """Returns whether an entry records the close of a vote."""
    return "deadline" in entry and entry["deadline"]["event"] == CLOSES
