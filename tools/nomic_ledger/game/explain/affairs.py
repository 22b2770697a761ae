"""Affairs: the auctions, elections and other things that a rule starts, and that end at a set time.

To the engine an affair is a rule's scheduled event, or a box of sealed moves that are not votes. Votes and
expected moves have their own accounts, so an event that only times an expected move is no affair.
"""

from collections.abc import Iterator
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.headlines import deadline_words, headline, news
from nomic_ledger.game.explain.phrases import one_line, value_quoted
from nomic_ledger.game.explain.words import describe
from nomic_ledger.game.model.effects import had_value, headline_of, old_value_of, op_of, path_of, value_of
from nomic_ledger.game.model.entries import Entry, move_kind
from nomic_ledger.game.model.state import Box, Deadline, State, Stored, is_scheduled
from nomic_ledger.game.rules.rulebook import CORE_MOVES
from nomic_ledger.game.state.boxes import proposal_of
from nomic_ledger.game.state.values import raw_values
from nomic_ledger.moves import Raw

MAX_TRIED = 20  # events, soonest first, that are run in advance to see whether they still do anything


class Affair(NamedTuple):
    key: str  # of its box if it has one, or else of its deadline; never used for another
    words: str  # what comes at its end, as in "Election ends"
    ends: str | None  # None for a box whose opening is not set
    rule: int | None
    move: str | None  # the file of the move behind it
    inputs: dict[str, Raw]  # that tell it from the rule's other affairs, as in {"auction": "2"}
    sealed_move: str | None = None  # the move that goes into its box


class AffairNews(NamedTuple):
    """That an entry started an affair, or ended one."""

    affair: Affair
    headline: str
    is_start: bool


class SpoiltSeal(NamedTuple):
    """A sealed move that was found void when its box was opened."""

    player: str
    move: str  # its name, such as "vote"
    path: str
    reason: str
    proposal: str | None  # for a vote

    @property
    def words(self) -> str:
        return one_line(f"{self.player}'s sealed “{self.move}” is void. {self.reason}")


def _of_deadline(key: str, deadline: Deadline, state: State) -> Affair:
    inputs = raw_values(deadline["args"])
    words, sealed_move = deadline_words(deadline, state), None
    if "box" in deadline:
        sealed_move = deadline["event"].removesuffix(" opened")
        key, words = deadline["box"], _box_words(sealed_move, inputs)
    return Affair(key, words, deadline["at"], deadline["rule"], deadline["move"], inputs, sealed_move)


def _of_box(key: str, box: Box, state: State) -> Affair:
    if "waiting" in box:
        return _of_deadline(key, box["waiting"], state)
    words = _box_words(box["move"], box["inputs"])
    return Affair(key, words, None, box["rule"], None, box["inputs"], box["move"])


def _box_words(move: str, inputs: dict[str, Raw]) -> str:
    which = ", ".join(f"{name} {value_quoted(raw)}" for name, raw in inputs.items())
    return one_line(f"The seals on “{move}” are opened" + (f" ({which})" if which else ""))


def running(game: Game) -> list[Affair]:
    """Returns every affair that has yet to end, the soonest first."""
    state = game.state
    found = {key: _of_box(key, box, state) for key, box in state["_boxes"].items() if not proposal_of(box)}
    awaited = {(each["rule"], each["by"]) for each in state["_expected"].values()}
    events = [(key, each) for key, each in state["_deadlines"].items() if is_scheduled(each)]
    for place, (key, deadline) in enumerate(sorted(events, key=lambda item: item[1]["at"])):
        if _only_times_a_wait(deadline, awaited):
            continue
        if place >= MAX_TRIED or not _would_do_nothing(game, key, deadline):
            affair = _of_deadline(key, deadline, state)
            found[affair.key] = affair
    return sorted(found.values(), key=lambda affair: affair.ends or "later")


def _only_times_a_wait(deadline: Deadline, awaited: set[tuple[int | None, str | None]]) -> bool:
    """Returns whether an event has no box, and its rule and time are those of an expected move."""
    return "box" not in deadline and (deadline["rule"], deadline["at"]) in awaited


def _would_do_nothing(game: Game, key: str, deadline: Deadline) -> bool:
    """Returns whether an event that names one thing would leave it alone, like a case already judged."""
    if "box" in deadline or not deadline["args"] or deadline["event"] not in game.book.on:
        return False
    from nomic_ledger.game.play.timers import meet_deadline  # slow to import, and only playing needs it

    with game.sandbox():
        meet_deadline(game, key, deadline)
        paths = map(path_of, game.effects_of_step())
        return all(path == ["_deadlines", key] or path[:1] == ["_daily_use"] for path in paths)


def sealers_of(affair: Affair, state: State) -> list[str]:
    """Returns the players who have a seal in a running affair's box."""
    return list(state["_boxes"][affair.key]["seals"]) if affair.sealed_move else []


def moves_for(affair: Affair, game: Game, start: Entry | None = None) -> dict[str, dict[str, Raw]]:
    """Returns the moves by which players take part in an affair, each with the inputs that name it.

    They are the moves of its rule. The one that started it is left out, unless it is the only one.
    """
    if affair.sealed_move:
        return {affair.sealed_move: affair.inputs}
    offers = {name: offers[-1] for name, offers in game.book.move.items() if name not in CORE_MOVES}
    own = [name for name, offer in offers.items() if offer.rule == affair.rule]
    starter = move_kind(start) if start else None
    return {
        move: {name: raw for name, raw in affair.inputs.items() if name in offers[move].inputs}
        for move in [move for move in own if move != starter] or own
    }


def started_by(entry: Entry, state: State) -> list[Affair]:
    """Returns the affairs that an entry started. An event that is only set again is not new."""
    added, removed = _events_changed(entry)
    if entry["kind"] == "key" or _is_retry(entry):
        return []
    earlier = [_identity(deadline) for deadline in removed.values()]
    return [_of_deadline(key, each, state) for key, each in added.items() if _identity(each) not in earlier]


def ended_by(entry: Entry, state: State) -> list[Affair]:
    """Returns the affairs that an entry ended, by reaching their time or by calling them off."""
    added, removed = _events_changed(entry)
    paths = map(path_of, entry["effects"])
    if "fault" in entry or any(path[:1] + path[2:] == ["_boxes", "waiting"] for path in paths):
        return []  # it waits for a repair, or for its key
    later = [_identity(deadline) for deadline in added.values()]
    return [
        _of_deadline(key, deadline, state)
        for key, deadline in removed.items()
        if deadline == entry.get("deadline") or _identity(deadline) not in later
    ]


def _identity(deadline: Deadline) -> tuple[str, dict[str, Stored]]:
    return deadline["event"], deadline["args"]


def _is_retry(entry: Entry) -> bool:
    return any(path_of(effect)[:1] == ["_stuck"] and op_of(effect) == "del" for effect in entry["effects"])


def _events_changed(entry: Entry) -> tuple[dict[str, Deadline], dict[str, Deadline]]:
    """Returns the events that an entry set and those that it removed, by key.

    Those that only time an expected move are left out.
    """
    added: dict[str, Deadline] = {}
    removed: dict[str, Deadline] = {}
    awaited = set()
    for effect in entry["effects"]:
        path, record = path_of(effect), value_of(effect) or old_value_of(effect)
        if len(path) != 2 or path[0] not in ("_deadlines", "_expected"):
            continue
        if path[0] == "_expected":
            awaited.add((record["rule"], record["by"]))
        elif is_scheduled(record) and not had_value(effect):
            added[path[1]] = record
        elif is_scheduled(record) and op_of(effect) == "del" and not added.pop(path[1], None):
            removed[path[1]] = record

    def affairs_in(events: dict[str, Deadline]) -> dict[str, Deadline]:
        return {key: each for key, each in events.items() if not _only_times_a_wait(each, awaited)}

    return affairs_in(added), affairs_in(removed)


def title_of(affair: Affair, start: Entry | None, state: State) -> str:
    """Returns the headline of the step that started an affair, if it was about that, or else its words."""
    if start and "proposal" not in start:
        is_a_players = "move" in start and not start["move"].get("maintainer")
        if is_a_players or ("move" not in start and headline_of(start["effects"])):
            return headline(start, state)
    return affair.words


def affair_news(entry: Entry, game: Game) -> Iterator[AffairNews]:
    """Yields the ends and the starts in an entry that players would want to be told of.

    A clock that nobody takes part in, such as that of a weekly wage, is left out.
    """
    state = game.state
    for affair in ended_by(entry, state):
        if (affair.sealed_move or _has_a_result(entry, state)) and moves_for(affair, game):
            yield AffairNews(affair, news(entry, state), is_start=False)
    for affair in started_by(entry, state):
        if moves_for(affair, game):
            yield AffairNews(affair, title_of(affair, entry, state), is_start=True)


def _has_a_result(entry: Entry, state: State) -> bool:
    """Returns whether an entry has anything to tell. A repeating event has only if its rule words it."""
    effects, added = entry["effects"], _events_changed(entry)[0].values()
    is_repeating = "deadline" in entry and any(each["event"] == entry["deadline"]["event"] for each in added)
    said = [effect for effect in effects if not (is_repeating and path_of(effect))]
    return bool(headline_of(effects) or describe(said, state))


def spoilt_seals(entry: Entry) -> list[SpoiltSeal]:
    """Returns the sealed moves, votes included, that an entry found void as it opened their boxes."""
    paths, reasons, boxes = {}, {}, []
    for effect in entry["effects"] if "deadline" in entry else ():
        path = path_of(effect)
        if path[:1] == ["void"] and len(path) == 2:
            paths[path[1]] = value_of(effect)["path"]
        elif path[:1] == ["void"]:
            reasons[paths[path[1]]] = value_of(effect)
        elif path[:1] == ["_boxes"] and len(path) == 2 and op_of(effect) == "del":
            boxes.append(old_value_of(effect))
    return [
        SpoiltSeal(handle, box["move"], file, reasons[file].removeprefix(f"{file}:1: "), proposal_of(box))
        for box in boxes
        for handle, seals in box["seals"].items()
        for file in dict.fromkeys(seal["path"] for seal in seals)
        if file in reasons
    ]
