"""The state of a game. Times are UTC text, and a key that begins with `_` is never shown."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, cast

from nomic_ledger.game.model.forge import ForgeSettings
from nomic_ledger.moves import Raw

Stored: TypeAlias = Any  # a value that the rules keep, as JSON
Owner: TypeAlias = Literal["player", "proposal", "rule", "game"]
Status: TypeAlias = Literal["pending", "open", "stuck", "adopted", "rejected"]
TypeName: TypeAlias = Literal[
    "text", "whole", "number", "flag", "choice", "player", "proposal", "rule", "time", "table", "list",
    "changes", "votes", "like",
]  # fmt: skip

# One of a proposal's changes. Its verb is its first key, and any key not named here sets a rule's field.
Change = TypedDict(
    "Change",
    {
        "amend": int,
        "enact": str,
        "repeal": int,
        "player": str,
        "proposal": str,
        "game": dict[str, Raw],
        "run": str,
        "win": str,
        "end_round": str,
        "retire": bool | list[str],
        "title": str,
        "text": str,
        "replace": str | list[str],
        "with": str | list[str],
        "code": str,
        "readings": str,
        "settings": dict[str, Raw],
        "keeps": dict[str, Raw],
        "add": dict[str, Raw],
        "set": dict[str, Raw],
    },
    total=False,
)


class StoredKind(TypedDict):
    type: TypeName
    help: NotRequired[str]
    default: NotRequired[Stored]
    optional: NotRequired[bool]
    private: NotRequired[bool]
    min: NotRequired[Stored]
    max: NotRequired[Stored]
    choices: NotRequired[list[str]]
    like: NotRequired[list[str]]
    item: NotRequired["StoredKind"]
    unique: NotRequired[bool]
    columns: NotRequired[dict[str, "StoredKind"]]


class StoredField(TypedDict):
    """A field's declaration. `Field` explains each part."""

    kind: StoredKind
    rule: int
    label: str
    score: NotRequired[bool]
    hidden: NotRequired[bool]
    unique: NotRequired[bool]
    inherit: NotRequired[bool]
    own: NotRequired[bool]
    group: NotRequired[bool]
    grid: NotRequired[bool]
    each: NotRequired[str]
    summary: NotRequired[str]
    labels: NotRequired[dict[str, str]]


class HandKept(TypedDict):
    """A value that a rule has the players keep by hand."""

    owner: Owner
    kind: StoredKind
    label: NotRequired[str]
    score: NotRequired[bool]
    recorded_by: NotRequired[str]  # "owner", "anyone" or an officer; if absent, the rules are asked


class PlayerState(TypedDict):
    """A player. The rules' fields sit beside these keys, as they do in a proposal and a rule."""

    active: bool
    joined: str


class ProposalState(TypedDict):
    number: int
    title: str
    author: str
    status: Status
    made: str
    opens: str | None
    closes: str | None
    votes: dict[str, str]  # handle -> vote, as cast
    changes: list[Change]
    ballots: NotRequired[dict[str, str]]  # the votes as the close counted them
    tally: NotRequired[dict[str, Stored]]  # the totals in favour and against, under the votes' names
    applied: NotRequired[bool]
    reason: NotRequired[str | None]
    _path: str  # of its move file
    _applied_by: NotRequired[int | None]  # the rule that gave effect to prose, and so causes a carry-out
    _carried_out: NotRequired[list[Change]]


class Starter(TypedDict):
    """The player's move that set something going. Limits are counted for each player and kind of move."""

    player: str
    move: str
    serial: int  # tells one such move from the next


class Origin(TypedDict, total=False):
    """What an imported rule had in its group's document. An amendment keeps it."""

    label: str  # such as "4E2", where its number was no plain whole number
    _place: int  # in the document, from 1
    _parent: int  # the number of the rule that it is a subrule of
    _history: str
    _notes: str


class RuleVersion(Origin):
    """A rule as it stands between two amendments."""

    title: str
    amendment: int
    text: str  # with its settings filled in
    settings: dict[str, Stored]
    code: str
    readings: str
    keeps: dict[str, HandKept]
    _template: str  # the text, with {names} where settings go
    _kinds: dict[str, StoredKind]  # of the settings
    _house_rule: NotRequired[str]  # the recipe that wrote it at the founding
    _first_number: NotRequired[int]  # the number that it was enacted under, if it has taken another
    _started_by: NotRequired[Starter]  # if a move enacted it, with no vote


# The events of the engine's own deadlines.
OPENS = "voting opens"
CLOSES = "voting closes"
LAPSES = "act lapses"


class Deadline(TypedDict):
    at: str
    event: str
    rule: int | None  # that set it
    move: str | None  # the path of the move behind it
    proposal: NotRequired[str]  # for the opening or the close of a vote
    args: NotRequired[dict[str, Stored]]  # for an event that a rule scheduled
    box: NotRequired[str]  # the number of the box that is opened first
    started_by: NotRequired[Starter]


class Expectation(TypedDict):
    """A move that the game is waiting for a player to make."""

    player: str
    move: str
    inputs: dict[str, Raw]  # as the move's file would give them
    since: str
    by: str | None
    rule: int | None
    started_by: NotRequired[Starter]


class Seal(TypedDict):
    path: str  # of its move file
    inputs: dict[str, Raw]  # those that are not sealed
    envelope: str
    permitted_by: list[int]  # the rules that expressly permitted the move when it arrived
    terms: NotRequired[int]  # how many former terms there were by then, if any


class Terms(TypedDict):
    """The rules that governed a move until one of them changed. The seals cast under them need them."""

    move: str
    rules: dict[str, RuleVersion]
    prevailing: dict[str, int]


class Box(TypedDict):
    """Where the sealed moves of one vote, auction or the like lie until it is opened."""

    move: str
    inputs: dict[str, Raw]  # the open inputs that tell it from the move's other boxes
    sealed: list[str]  # the names of the inputs that go in the envelope
    rule: int | None
    seals: dict[str, list[Seal]]  # by handle, oldest first
    id: NotRequired[str]  # random, and recorded with the public key by whoever has the secret
    public_key: NotRequired[str]
    private_key: NotRequired[str]  # recorded once its time has come
    waiting: NotRequired[Deadline]  # that came when nobody could give the private key
    started_by: NotRequired[Starter]


class Alteration(TypedDict):
    """What an act did to one value, or to one entry of a table."""

    path: list[str]
    before: Stored  # None for an entry that was not there
    after: Stored


class Act(TypedDict):
    """Something that a player did under rules that are prose. Its words are the body of its move."""

    player: str
    path: str  # of its move file
    rule: int | None  # that it cites
    status: Literal["waiting", "done", "undoing", "undone", "failed", "lapsed", "called off"]
    changes: list[Change]
    roll: str  # dice that change nothing
    waits_for: list[str]  # who has yet to agree to it, or to its undoing
    alterations: list[Alteration]


class Round(TypedDict):
    """A finished round, as it stood at its end."""

    title: str
    ended: str
    winners: list[str]
    columns: dict[str, str]  # the name of each field in the standings -> its label
    standings: dict[str, dict[str, Stored]]  # by handle, best first
    rules: dict[str, int]  # the number of each rule in force -> its amendment number


class DailyUse(TypedDict):
    """What one rule's scheduled events have cost on one day."""

    day: str
    size: int
    steps: int


class Moved(TypedDict):
    """What a game that was played elsewhere first brings with it."""

    next_proposal: int
    logins: dict[str, str]  # by handle


class About(TypedDict, total=False):
    """Facts about the game as a whole. It is empty only while the game is being founded."""

    name: str
    ruleset: str
    description: str
    founded: str
    semantics: int
    paused_until: str
    paused_by: int | None  # the rule
    moved: Moved  # only in a game that was played elsewhere first


class Counters(TypedDict):
    proposal: int  # the last number given
    rule: int
    deadline: int
    stored: int  # the size of all stored tables and lists


class Draws(TypedDict):
    seed: str
    salt: str
    count: int


class VoidMove(TypedDict):
    path: str
    reason: str


class State(TypedDict):
    players: dict[str, PlayerState]  # by handle, in order of first joining
    proposals: dict[str, ProposalState]  # by slug
    rules: dict[str, RuleVersion]  # those in force, by number
    game: dict[str, Stored]  # the fields that belong to nobody
    winners: list[str]
    void: list[VoidMove]
    _about: About
    _fields: dict[Owner, dict[str, StoredField]]
    _counters: Counters
    _aliases: dict[str, str]  # a proposal's number or lower-case slug -> its slug
    _undecided: dict[str, int]  # slug -> number
    _deadlines: dict[str, Deadline]  # by an id that rises
    _stuck: list[Deadline]  # those that faulted, and wait for a repair
    _draws: Draws
    _accounts: dict[str, str]  # a forge's account id -> handle
    _forge: ForgeSettings
    _expected: dict[str, Expectation]  # by an id that is never used again
    _boxes: dict[str, Box]  # by a number that is never used again
    _former_terms: list[Terms]
    _acts: dict[str, Act]  # by number
    _stored_by: dict[str, int]  # what each player's moves of each kind have stored, by "handle move"
    _rounds: list[Round]
    _renumbered: dict[str, int]  # each number that a rule has left -> the one that it took next
    _repealed: dict[str, bool]  # the numbers of repealed rules, which no other rule takes
    _daily_use: dict[str, DailyUse]  # by rule, and by player where a move set the events going
    _retired: dict[str, StoredField]  # by "owner.name", so that its history is shown as it was
    _prevailing: dict[str, int]  # a thing that several rules declare -> the rule whose declaration stands


def empty_state() -> State:
    return {
        "players": {},
        "proposals": {},
        "rules": {},
        "game": {},
        "winners": [],
        "void": [],
        "_about": {},
        "_fields": {"player": {}, "proposal": {}, "rule": {}, "game": {}},
        "_counters": {"proposal": 0, "rule": -1, "deadline": 0, "stored": 0},
        "_aliases": {},
        "_undecided": {},
        "_deadlines": {},
        "_stuck": [],
        "_draws": {"seed": "", "salt": "", "count": 0},
        "_accounts": {},
        "_forge": {},
        "_expected": {},
        "_boxes": {},
        "_former_terms": [],
        "_acts": {},
        "_stored_by": {},
        "_rounds": [],
        "_renumbered": {},
        "_repealed": {},
        "_daily_use": {},
        "_retired": {},
        "_prevailing": {},
    }


def fields_of(record: PlayerState | ProposalState | RuleVersion | Change) -> dict[str, Stored]:
    """Returns the same record as a plain dict, for the fields that the rules have named."""
    return cast(dict[str, Stored], record)


def is_scheduled(deadline: Deadline) -> bool:
    """Returns whether a deadline is a scheduled event, and not the opening or the close of a vote."""
    return "args" in deadline
