"""Bring a game that an earlier release stored up to this one. Nothing else knows of earlier releases."""

from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Effect, old_value_of, op_of, path_of, value_of, without_wording
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State, Stored
from nomic_ledger.game.state.limits import SEMANTICS
from nomic_ledger.game.state.store import fold
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.index import Index

RELEASES = {1: "0.1.0", 2: "0.2.0", 3: "0.3.0"}  # by the semantics that a game records
SAME_IN_EVERY_RELEASE = ("_accounts", "_aliases", "_draws", "_forge", "_renumbered", "_rounds", "_undecided")


class JudgedOtherwise(NamedTuple):
    """An entry of an earlier release that today's engine would not make. Its recorded effects stand."""

    number: int
    release: str
    differences: list[str]


def is_from_earlier_release(state: State) -> bool:
    return state["_about"]["semantics"] < SEMANTICS


def release_of(state: State) -> str:
    """The release that last wrote to the game."""
    return RELEASES[state["_about"]["semantics"]]


def read_files_loosely(state: State) -> bool:
    """Whether the release that last wrote to the game took in part some files that today's finds unclear."""
    return state["_about"]["semantics"] == 1


def is_loose_reading(recorded: str, written: object) -> bool:
    """Whether such a release could have recorded this for a value: it took a # in prose for a comment."""
    if not isinstance(written, str) or "#" not in written:
        return False
    words = iter(written.split())
    return recorded.split()[:1] == written.split()[:1] and all(word in words for word in recorded.split())


def require_known_semantics(state: State) -> None:
    if (pinned := state["_about"]["semantics"]) > SEMANTICS:
        raise Unusable(
            f"This game is pinned to engine semantics {pinned}, and this engine has {SEMANTICS}, so it could "
            "judge moves differently. Upgrade nomic-ledger, or run the game's own copy of the engine."
        )


def upgrade(game: Game, index: Index) -> Entry:
    """Bring the state forward, and return the entry that records it."""
    from nomic_ledger.game.play.repealing import end_what_repealed_rules_began  # slow to import

    summary = f"The engine goes from release {release_of(game.state)} to {RELEASES[SEMANTICS]}"
    game.begin(index.at, None)
    game.store.set(["_about", "semantics"], SEMANTICS)
    for number in index.rules:
        if number not in game.state["rules"] and number not in game.state["_renumbered"]:
            game.store.set(["_repealed", number], True)
    end_what_repealed_rules_began(game)  # until 0.3.0, their events and boxes ran on
    return {
        "at": index.at,
        "kind": "upgrade",
        "details": {"summary": summary},
        "effects": game.store.commit(),
    }


def redo_upgrade(state: State, index: Index, entry: Entry) -> bool:
    """Apply a recorded upgrade to the state. Returns whether a release could have written it."""
    first, *others = entry["effects"]
    semantics = value_of(first)
    if path_of(first) != ["_about", "semantics"] or type(semantics) is not int:
        return False
    if semantics <= state["_about"]["semantics"]:
        return False
    if semantics != SEMANTICS:  # an earlier release changed nothing else, and a later one is refused
        fold(state, entry["effects"])
        return semantics > SEMANTICS or not others
    from nomic_ledger.game.steps import open_game  # slow to import

    again = upgrade(open_game(state, entry["at"]), index)
    fold(state, [effect for effect in entry["effects"] if op_of(effect) == "tell"])
    return without_wording(again["effects"]) == without_wording(entry["effects"])


def what_differs(recorded: Entry, today: Entry | None) -> list[str]:
    """What players would see differ between an earlier release's entry and today's for the same step."""
    if today is None:
        return ["whether the step is taken"]
    if recorded.get("details", {}).keys() & {"moves", "words", "law"}:  # no earlier release wrote these
        return ["what is taken down"]
    then, now = _seen_by_players(recorded["effects"]), _seen_by_players(today["effects"])
    # A repeal now ends its rule's events, which is no sign of forgery.
    now = [effect for effect in now if not _ends_an_event(effect) or effect in then]
    if then == now:
        return []
    odd = [effect for effect in (*then, *now) if effect not in then or effect not in now]
    places = (".".join(map(str, path_of(effect)[:3])) for effect in odd)
    return list(dict.fromkeys(places)) or ["the order of its effects"]


def _ends_an_event(effect: Effect) -> bool:
    return op_of(effect) == "del" and path_of(effect)[0] == "_deadlines"


def _seen_by_players(effects: list[Effect]) -> list[Effect]:
    """The effects without the engine's wording and the bookkeeping that differs between releases."""
    seen = []
    for effect in without_wording(effects):
        table, *keys = path_of(effect)
        if _ends_an_event(effect):
            seen += [effect] if "args" in old_value_of(effect) else []
        elif table == "_deadlines" and len(keys) == 1 and "args" in (event := value_of(effect)):
            # An event's id may differ.
            seen.append([op_of(effect), [table], event["at"], event["event"], event["args"]])
        elif table == "game" or table in SAME_IN_EVERY_RELEASE:
            seen.append(effect)
        elif not any(map(_is_bookkeeping, [table, *keys[1:2]])):
            seen.append([_without_bookkeeping(part) for part in effect] if len(keys) == 1 else effect)
    return seen


def _is_bookkeeping(key: object) -> bool:
    return isinstance(key, str) and key.startswith("_")


def _without_bookkeeping(record: Stored) -> Stored:
    if not isinstance(record, dict):
        return record
    return {key: value for key, value in record.items() if not _is_bookkeeping(key)}
