"""An instruction as the grammar gives it, before it is held against any rule."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Unit: TypeAlias = Literal["words", "sentence", "line", "item", "list", "paragraph", "rule"]
Test: TypeAlias = Literal["is", "begins", "ends", "contains", "numbered"]
Side: TypeAlias = Literal["before", "after", "start", "end"]


class NotRead(Exception):
    """An instruction has no single meaning. Its message is stored for good, so it never quotes the author."""


@dataclass(frozen=True)
class MarkedText:
    """Text that the author marked off, without its marks."""

    text: str
    is_block: bool = False  # it stands on lines of its own
    has_clear_end: bool = True


@dataclass(frozen=True)
class RuleName:
    number: str = ""  # or label
    title: str = ""


@dataclass(frozen=True)
class Part:
    """One way of picking out text, such as "the last two paragraphs" or "the sentence beginning ..."."""

    unit: Unit
    position: int | None = None  # from 0, or from -1 for the last
    count: int = 1
    test: Test = "is"
    words: str | None = None
    is_every: bool = False


@dataclass(frozen=True)
class RulePlace:
    """Parts that each lie within the next. With no parts, it is the whole rule."""

    parts: tuple[Part, ...] = ()
    rule: RuleName | None = None


@dataclass(frozen=True)
class Replace:
    place: RulePlace
    new: MarkedText  # empty for a deletion


@dataclass(frozen=True)
class Insert:
    place: RulePlace
    side: Side
    new: MarkedText
    unit: Unit | None = None  # what the author calls the new text


@dataclass(frozen=True)
class SetValue:
    """Gives a rule's title, one of its settings or one of its fields a value."""

    place: RulePlace
    name: str
    value: str


@dataclass(frozen=True)
class Renumber:
    """Puts a numbered list back in sequence, after an item was added or deleted."""

    place: RulePlace = RulePlace()


TextStep: TypeAlias = Replace | Insert | Renumber
AmendmentStep: TypeAlias = TextStep | SetValue


@dataclass
class Amend:
    rules: list[RuleName]  # each gets the same steps
    steps: list[AmendmentStep]


@dataclass
class Repeal:
    rules: list[RuleName]


@dataclass
class Enact:
    title: str = ""
    text: str = ""
    values: dict[str, str] = field(default_factory=dict)


Instruction: TypeAlias = Amend | Repeal | Enact
