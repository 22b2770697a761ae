"""What a form's scripts are told about it, as JSON. Every value is text, as a move file would give it."""

from typing import NotRequired, TypeAlias, TypedDict

from nomic_ledger.game.model.state import Owner, TypeName
from nomic_ledger.moves import Raw

Option: TypeAlias = tuple[str, str]  # a value, and how a menu shows it
Held: TypeAlias = tuple[str, str]  # a field's label, and its value as the site's own HTML


class FormField(TypedDict, total=False):
    """One thing to ask for."""

    name: str
    label: str
    type: TypeName
    help: str
    required: bool
    private: bool
    usual: str  # what leaving it out means
    min: str
    max: str
    maxLength: int
    rows: int  # for text that may have several lines
    options: list[Option]  # of a list, its items; of a table, its names
    words: list[Option]  # that may stand in the place of a time
    item: "FormField"
    columns: list["FormField"]  # of a table that is one row
    takesDice: bool  # in the place of a number
    isRecorded: bool  # a number to which "+3" adds, and which "=-3" sets
    isByHand: bool  # a table of which a change sets only the entries that it names
    unique: bool  # a list that holds no value twice
    dependsOn: str  # an earlier input, whose value picks one of the variants
    variants: dict[str, "FormField"]  # each overrides parts of this field
    isFirst: bool  # a body that is asked for before the inputs
    isAbsent: bool  # a variant that is not asked for at all
    held: dict[str, str]  # the present value, by handle, or under "" if it is the game's


class Possible(TypedDict):
    """What the rules would take from some players. With no players, it is for anyone else."""

    players: list[str]
    options: dict[str, list[Option]]  # by input, where that is fewer than its type allows
    refusal: str  # why they can make no such move


class StartingFile(TypedDict):
    """A file to start from: a recipe, or a proposal to revise or to carry out."""

    name: str
    title: str
    fields: dict[str, Raw]
    body: str
    changesBy: NotRequired[str]  # as wording.js explains
    sentence: NotRequired[str]  # of a recipe, with {names} where its blanks go
    blanks: NotRequired[list[FormField]]
    words: NotRequired[str]  # of a proposal to carry out
    author: NotRequired[str]
    path: NotRequired[str]


class EditedRule(TypedDict):
    name: str  # its group's own label, or else its number
    title: str
    text: str  # with {names} where its settings go
    code: str
    readings: str
    settings: list[FormField]
    values: dict[str, Raw]  # of the settings
    shown: dict[str, str]  # the same, as the text shows them
    keeps: dict[str, Raw]
    fields: dict[str, Raw]


class Declarable(TypedDict):
    """A sort of value that a rule can declare: a setting, or a value kept by hand."""

    noun: str
    types: list[FormField]  # how to ask for a value of each type that it may have
    parts: list[FormField]  # what to ask beyond its name, type, limits and value
    isInText: bool  # a rule's text shows it by its name in braces, which must be in a to z


class Editor(TypedDict):
    """What the editor of changes offers."""

    verbs: list[str]
    rules: dict[str, EditedRule]
    ruleOptions: list[Option]
    playerOptions: list[Option]
    proposalOptions: list[Option]
    retirable: list[Option]  # the fields that no rule declares any more
    fields: dict[Owner, list[FormField]]
    setting: Declarable
    kept: Declarable
    maxTitle: int
    isForAct: bool


class VoteOption(TypedDict):
    value: str
    help: str
    tone: str


class OpenProposal(TypedDict):
    slug: str
    title: str
    author: str
    closes: str | None
    cast: dict[str, list[str]]  # what to tell some voters about their vote -> their handles
    possible: list[Possible]


class Voting(TypedDict):
    options: list[VoteOption]
    extras: list[FormField]  # what the rules ask beyond the vote itself
    proposals: list[OpenProposal]
    maxVotes: int


class ForgeLinks(TypedDict):
    kind: str
    host: str
    new: str
    edit: str
    recorded: list[str]  # the files of the undecided proposals, which must be edited and not made anew
    newIssue: str | None  # None where this move cannot be sent as an issue


class OpenBox(TypedDict):
    """A box, as someone who would put a move in it sees it."""

    inputs: dict[str, Raw]  # that tell it from the move's other boxes
    byDefault: list[str]  # those of them that a move may leave out
    sealed: list[str]
    id: str
    publicKey: str
    problem: str  # why it takes nothing now


class Sealing(TypedDict):
    boxes: list[OpenBox]
    size: int  # of an envelope's contents
    library: str | None  # its address, if the site has it


class Holdings(TypedDict):
    players: dict[str, list[Held]]  # by handle
    boards: list[Held]


class Spec(TypedDict):
    move: str
    isDated: bool  # in a local game, only the file can say when its move was made
    practiceTime: str | None  # what the clock says, if this is practice
    forMaintainers: bool
    players: list[str]
    handle: FormField
    inputs: list[FormField]
    body: FormField | None
    possible: list[Possible]
    holdings: Holdings
    sources: list[StartingFile]
    forge: ForgeLinks | None
    sealing: Sealing | None
    editor: NotRequired[Editor]
    voting: NotRequired[Voting]
