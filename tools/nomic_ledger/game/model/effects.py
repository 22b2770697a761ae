"""An effect is one recorded change to the state. These functions are the way to read one.

In the ledger it is `[op, path, value, rule]`, followed by the value that it replaced if there was one:

    set   put the value at the path
    add   insert the value into a list, at the path's last index
    del   remove what is at the path
    tell  like set, for a message whose wording may differ between engines
    note  explain a step, and change nothing; its path says what kind of note it is
"""

from collections.abc import Iterable, Iterator
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from nomic_ledger.game.model.state import RuleVersion, Stored

Effect: TypeAlias = list[Any]
Op: TypeAlias = Literal["set", "add", "del", "tell", "note"]
Location: TypeAlias = list[Any]  # keys and list indexes, from the top of the state

# The first key of a note's path. A plain line of explanation has an empty path.
HEADLINE: Final = "_headline"  # how the whole step reads
REASON: Final = "_reason"  # why the next change is made; then comes how many, if it covers several
REMARK: Final = "_remark"  # what mattered about a voter; then come the proposal's slug and the handle
DRAW: Final = "_draw"  # what a draw gave
WEIGHT: Final = "_weight"  # a ballot that does not count as 1; then come the slug, the handle and the weight


def op_of(effect: Effect) -> Op:
    op: Op = effect[0]
    return op


def path_of(effect: Effect) -> Location:
    path: Location = effect[1]
    return path


def value_of(effect: Effect) -> Stored:
    """Returns the new value, or a note's text. None for a removal."""
    return effect[2]


def rule_of(effect: Effect) -> int | None:
    """Returns the rule that caused an effect. None for a repair, and for the engine's own bookkeeping."""
    rule: int | None = effect[3]
    return rule


def had_value(effect: Effect) -> bool:
    return len(effect) > 4


def old_value_of(effect: Effect) -> Stored:
    """Returns what an effect replaced or removed, or None if there was nothing."""
    return effect[4] if len(effect) > 4 else None


def without_wording(effects: Iterable[Effect]) -> list[Effect]:
    """Returns the effects without notes and messages: what two runs of one step must agree on."""
    return [effect for effect in effects if effect[0] not in ("note", "tell")]


def is_note(effect: Effect, kind: str) -> bool:
    return op_of(effect) == "note" and path_of(effect)[:1] == [kind]


def headline_of(effects: Iterable[Effect]) -> str | None:
    """Returns the headline that the rules gave a step. Of several, the first holds."""
    return next((value_of(effect) for effect in effects if is_note(effect, HEADLINE)), None)


def with_reasons(effects: Iterable[Effect]) -> Iterator[tuple[Effect, str | None]]:
    """Yields each effect with the reason that its rule gave for it, and drops the notes that held those."""
    reason, left = None, 0
    for effect in effects:
        if effect[0] == "note" and effect[1][:1] == [REASON]:
            reason, left = effect[2], effect[1][1] if len(effect[1]) > 1 else 1
        else:
            yield effect, reason if left > 0 else None
            left -= 1


class Remark(NamedTuple):
    proposal: str
    voter: str
    text: str
    rule: int | None


def remarks_in(effects: Iterable[Effect]) -> list[Remark]:
    notes = (effect for effect in effects if is_note(effect, REMARK))
    return [Remark(path_of(note)[1], path_of(note)[2], value_of(note), rule_of(note)) for note in notes]


class RuleChange(NamedTuple):
    number: int
    before: RuleVersion | None  # None for an enactment
    after: RuleVersion | None  # None for a repeal
    cause: int | None  # the rule that made the change, or that gave effect to the proposal
    old_number: int | None = None  # if the rule takes a new number with this change


def rule_changes_in(effects: Iterable[Effect]) -> list[RuleChange]:
    """Returns the enactments, amendments and repeals among some effects.

    A renumbering is recorded as its entry in `_renumbered`, the old number's removal, and the new one's
    arrival. Here those are one change.
    """
    changes: list[RuleChange] = []
    leaving: int | None = None
    for effect in effects:
        path = path_of(effect)
        if len(path) != 2:
            continue
        if path[0] == "_renumbered":
            leaving = int(path[1])
        elif path[0] == "rules":
            change = RuleChange(int(path[1]), old_value_of(effect), value_of(effect), rule_of(effect))
            if leaving is not None and change.after is not None:
                change, leaving = change._replace(before=changes.pop().before, old_number=leaving), None
            changes.append(change)
    return changes
