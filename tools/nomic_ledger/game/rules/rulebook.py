"""What the rules in force declare, gathered from their code and indexed for use."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nomic_ledger.game.model.state import Owner, RuleVersion, State
from nomic_ledger.game.state.fields import TABLES, Field
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.store import WHOLE_RECORD
from nomic_ledger.language import Fault, Function

# The events that the engine raises, and the questions and checks that it asks, with what each gives.
COUNT = ("proposal", "votes_for", "votes_against")
EVENTS = {
    "rule starts": (),
    "voting opens": ("proposal",),
    "voting closes": ("proposal",),
    "votes counted": COUNT,
    "proposal adopted": COUNT,
    "proposal rejected": COUNT,
    "proposal decided": COUNT,
    "player leaves": ("leaver",),
}
QUESTIONS = {"weight": ("voter", "proposal"), "adopt": COUNT, "precedence": ("a", "b")}
CHECKS = {"rule change": ("proposal", "before", "after"), "changes": ("proposal", "changed")}
# Rules may raise or ask these themselves too, so they are not reserved.
CALLED_OFF = "proposal called off"
REPAIRED = "game repaired"
RECORDER = "recorder"
RESTORE_VALUES = "restore values"
RULE_NUMBER = "rule number"

CORE_MOVES = ("join", "propose", "revise", "vote")  # rules offer these, and the engine has a part in each
ACT_MOVES = ("act", "agree", "undo")
PLAIN_TYPES = ("text", "whole", "flag", "choice", "time")  # the same in the state and in rule code
Decorator = Literal["on", "answer", "check", "move", "standing", "offers"]
Topic = tuple[str, str]  # a table of the state, and a field of its records


@dataclass(frozen=True, eq=False)
class Handler:
    """A rule's function, and what it is called for."""

    rule: int
    decorator: Decorator
    topic: str  # the event, question, check or move
    function: Function
    order: int = 0
    watches: tuple[Topic, ...] = ()
    inputs: dict[str, Kind] = field(default_factory=dict)


class Office(NamedTuple):
    title: str
    field: str  # the game's field that names the holder
    key: str | None  # where in it, if it is a table


@dataclass
class Declarations:
    """What the top level of one version of one rule declares."""

    rule: int
    source: str = ""  # all that the declarations depend on
    fault: Fault | None = None
    count: int = 0
    fields: dict[tuple[Owner, str], Field] = field(default_factory=dict)
    by_hand: dict[str, Owner] = field(default_factory=dict)  # by the field's name
    handlers: list[Handler] = field(default_factory=list)
    inputs: list[tuple[str, dict[str, Kind]]] = field(default_factory=list)  # added to another's move
    vote_options: dict[str, str] = field(default_factory=dict)
    sides: tuple[str, str] | None = None
    first_numbers: dict[Literal["proposal", "rule"], int] = field(default_factory=dict)
    offices: list[Office] = field(default_factory=list)
    duties: dict[str, str] = field(default_factory=dict)
    allows_acts: bool = False

    def claims(self) -> Iterator[str]:
        """Yields a name for each thing declared here that another rule could declare otherwise."""
        yield from (field_claim(owner, name) for owner, name in self.fields)
        offered = [(each.topic, each.inputs) for each in self.handlers if each.decorator == "move"]
        yield from (input_claim(move, name) for move, inputs in offered + self.inputs for name in inputs)
        yield from map(vote_claim, self.vote_options)
        yield from map(duty_claim, self.duties)
        if self.sides:
            yield SIDES_CLAIM
        if self.first_numbers:
            yield NUMBERS_CLAIM


SIDES_CLAIM = "the votes that are counted"
NUMBERS_CLAIM = "where numbering starts"


def field_claim(owner: Owner, name: str) -> str:
    return f"the field {owner}.{name}"


def input_claim(move: str, name: str) -> str:
    return f"the input {name} of {move}"


def vote_claim(vote: str) -> str:
    return f"the vote {vote}"


def duty_claim(topic: str) -> str:
    return f"the duty {topic}"


class Rulebook:
    """The rules in force, with an index of what they declare.

    An amendment makes a new book, so that a close can finish under the old one.
    """

    def __init__(self, state: State, modules: dict[int, Declarations]) -> None:
        self.modules = modules  # what each rule declares, by its number
        self.rules: dict[str, RuleVersion] = dict(state["rules"])
        self.fields = {
            owner: {name: Field.from_json(stored) for name, stored in fields.items()}
            for owner, fields in state["_fields"].items()
        }
        self.plain_player_fields = {"active", "joined"} | {
            name for name, kept in self.fields["player"].items() if kept.kind.type in PLAIN_TYPES
        }
        self.on: dict[str, list[Handler]] = {}
        self.answer: dict[str, list[Handler]] = {}
        self.check: dict[str, list[Handler]] = {}
        self.move: dict[str, list[Handler]] = {}
        self.offers: dict[str, list[Handler]] = {}  # by "MOVE.INPUT"
        self.standing: list[Handler] = []
        self.inputs: dict[str, dict[str, Kind]] = {}
        self.takers: dict[tuple[str, str], int] = {}  # a move and an added input -> the rule that added it
        self.by_hand: dict[str, tuple[Owner, int]] = {}
        self.vote_options: dict[str, str] = {}
        self.sides: tuple[str, ...] = ()  # the vote in favour, and the vote against
        self.sides_rule: int | None = None
        self.offices: list[Office] = []
        self.duties: dict[str, str] = {}
        self.acts_rule: int | None = None  # the oldest that allows acts
        self._prevailing = dict(state["_prevailing"])
        for number in sorted(modules, key=self.first_number):
            if modules[number].count:
                self._add(modules[number])
        for handlers in (*self.on.values(), self.standing):
            handlers.sort(key=lambda handler: handler.order)
        self.watchers: dict[Topic, set[Handler]] = {}
        for handler in self.standing:
            for table, name in handler.watches:
                for topic in ((table, name), (table, WHOLE_RECORD)):
                    self.watchers.setdefault(topic, set()).add(handler)
        self.guarded = self._guarded()
        self.forms: dict[Handler, dict[str, Kind]] = {}  # a cache for `inputs_of`

    def first_number(self, number: int) -> int:
        """Returns the number that a rule was enacted under, which fixes its turn among the others."""
        version = self.rules.get(str(number))
        return version.get("_first_number", number) if version else number

    def with_versions(self, rules: dict[str, RuleVersion]) -> "Rulebook":
        """Returns a book with the same code, and other versions of the rules for that code to read."""
        book = copy(self)
        book.rules = self.rules | rules
        return book

    def with_move_of(self, other: "Rulebook", move: str) -> "Rulebook":
        """Returns this book, but with one move offered, checked and followed as another book has it."""
        book = self.with_versions(other.rules)
        book.modules = self.modules | other.modules
        for part in ("move", "check", "on"):
            setattr(book, part, getattr(self, part) | {move: getattr(other, part).get(move, [])})
        book.inputs = self.inputs | {move: other.inputs.get(move, {})}
        book.vote_options = other.vote_options if move == "vote" else self.vote_options
        book.forms = {}
        return book

    def offers_move(self, name: str) -> bool:
        return name in self.move or (name in ACT_MOVES and self.acts_rule is not None)

    def private_keys(self, move: str | None = None) -> set[str]:
        """Returns the names of the private inputs of one move, or of all. A ballot's are those of a vote."""
        names = [name for name in self.move if move in (None, name) or (move, name) == ("ballot", "vote")]
        declared = [offer.inputs for name in names for offer in self.move[name]]
        declared += [self.inputs.get(name, {}) for name in names]
        return {key for inputs in declared for key, kind in inputs.items() if kind.private}

    def holds(self, rule: int, claim: str) -> bool:
        """Returns whether a rule's declaration stands, which it does unless another has precedence."""
        return self._prevailing.get(claim, rule) == rule

    def _add(self, module: Declarations) -> None:
        rule = module.rule
        for handler in module.handlers:
            if handler.decorator == "standing":
                self.standing.append(handler)
            else:
                getattr(self, handler.decorator).setdefault(handler.topic, []).append(handler)
        for move, inputs in module.inputs:
            standing = {
                name: kind for name, kind in inputs.items() if self.holds(rule, input_claim(move, name))
            }
            self.inputs.setdefault(move, {}).update(standing)
            self.takers |= {(move, name): rule for name in standing}
        for name, owner in module.by_hand.items():
            declared = self.fields[owner].get(name)
            if self.holds(rule, field_claim(owner, name)) or not (declared and declared.own):
                self.by_hand[name] = owner, rule
        for vote, help in module.vote_options.items():
            if self.holds(rule, vote_claim(vote)):
                self.vote_options[vote] = help
        if module.sides and self.holds(rule, SIDES_CLAIM):
            self.sides, self.sides_rule = module.sides, rule
        self.offices += module.offices
        if module.allows_acts and self.acts_rule is None:
            self.acts_rule = rule
        for topic, title in module.duties.items():
            if self.holds(rule, duty_claim(topic)):
                self.duties[topic] = title

    def _guarded(self) -> dict[Topic, Owner]:
        """Returns the fields that a rule keeps to itself, or checks each write to."""
        guarded: dict[Topic, Owner] = {}
        for owner, table in TABLES.items():
            checked = [
                topic.removeprefix(f"{owner}.") for topic in self.check if topic.startswith(f"{owner}.")
            ]
            kept = [name for name, each in self.fields[owner].items() if each.own]
            guarded |= {(table, name): owner for name in checked + kept}
        return guarded
