"""Bring a game that an earlier release stored up to this one. Nothing else knows of earlier releases."""

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Effect, op_of, path_of, value_of, without_wording
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State, Stored
from nomic_ledger.game.play.repealing import end_what_repealed_rules_began
from nomic_ledger.game.state.limits import SEMANTICS
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.index import Index

RELEASES = {1: "0.1.0", 2: "0.2.0", 3: "0.3.0"}  # by the semantics that a game records


def is_from_earlier_release(state: State) -> bool:
    return state["_about"]["semantics"] < SEMANTICS


def release_of(state: State) -> str:
    """The release that last wrote to the game."""
    return RELEASES[state["_about"]["semantics"]]


def require_known_semantics(state: State) -> None:
    if (pinned := state["_about"]["semantics"]) > SEMANTICS:
        raise Unusable(
            f"This game is pinned to engine semantics {pinned}, and this engine has {SEMANTICS}, so it could "
            "judge moves differently. Upgrade nomic-ledger, or run the game's own copy of the engine."
        )


def upgrade(game: Game, index: Index) -> Entry:
    """Bring the state forward, and give the entry that records it."""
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


def is_earlier_upgrade(state: State, entry: Entry) -> bool:
    """Whether an entry is an upgrade that an earlier release wrote. Those only raised the semantics."""
    if [(op_of(each), path_of(each)) for each in entry["effects"]] != [("set", ["_about", "semantics"])]:
        return False
    semantics = value_of(entry["effects"][0])
    return type(semantics) is int and state["_about"]["semantics"] < semantics < SEMANTICS


def seen_by_players(effects: list[Effect]) -> list[Effect]:
    """The effects without the engine's bookkeeping and wording, which differ between releases."""
    return [
        _without_bookkeeping(effect)
        for effect in without_wording(effects)
        if not _is_bookkeeping(path_of(effect)[0])
        and not (path_of(effect)[0] != "game" and any(map(_is_bookkeeping, path_of(effect)[2:3])))
    ]


def _is_bookkeeping(key: object) -> bool:
    return isinstance(key, str) and key.startswith("_")


def _without_bookkeeping(effect: Effect) -> Effect:
    def public(part: Stored) -> Stored:
        if not isinstance(part, dict):
            return part
        return {key: value for key, value in part.items() if not _is_bookkeeping(key)}

    is_whole_record = path_of(effect)[0] != "game" and len(path_of(effect)) == 2
    return [public(part) for part in effect] if is_whole_record else effect
