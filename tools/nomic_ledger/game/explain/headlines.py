"""A step of the game, or one that is still to come, in a few words."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from nomic_ledger.game.explain.phrases import (
    capitalized,
    count_in_words,
    joined,
    name_in_words,
    one_line,
    proposal_name,
    value_in_words,
    value_quoted,
)
from nomic_ledger.game.model.effects import Effect, headline_of, op_of, path_of, value_of
from nomic_ledger.game.model.entries import Entry, MoveRecord, is_close
from nomic_ledger.game.model.forge import clerk_of
from nomic_ledger.game.model.state import CLOSES, OPENS, Act, Deadline, Expectation, State, Stored
from nomic_ledger.game.state.boxes import SEALED_KEY
from nomic_ledger.game.state.kinds import NUMBER

DRAW_COUNT = ["_draws", "count"]
MAX_INPUTS_NAMED = 3
MAX_INPUT = 60  # characters
PREPOSITIONS = ("to", "from", "for", "against", "on", "at", "by", "of", "in", "until", "as")
# No rule can give these steps other words, or it could make a maintainer's act pass for a player's.
MAINTAINERS_VERBS = {"repair": "repairs the game", "redact": "redacts a move"}
VERBS = {"join": "joins", "ballot": "casts a ballot"}
VERBS_ON_PROPOSALS = {"vote": "votes on", "carry-out": "carries out"}


def headline(entry: Entry, state: State, preview: bool = False) -> str:
    """Returns an entry's headline: as the rules word it, or else in the engine's plain words.

    A preview's draws are made up, so it leaves out a wording that came after one.
    """
    effects = before_first_draw(entry["effects"]) if preview else entry["effects"]
    if entry["kind"] == "found":
        return "The game is moved here" if "moved" in state["_about"] else "The game is founded"
    if "deadline" in entry:
        deadline = entry["deadline"]
        if deadline["event"] == OPENS:
            return f"Voting opens on {proposal_name(state, deadline['proposal'])}"
        if deadline["event"] == CLOSES:
            return deadline_words(deadline, state)
        return headline_of(effects) or f"The deadline “{deadline_words(deadline, state)}” is reached"
    if "move" in entry:
        return one_line(_move_words(entry, entry["move"], headline_of(effects), state)) + entered_by(entry)
    return one_line(entry["details"]["summary"])


def entered_by(entry: Entry) -> str:
    """Returns " (entered by CLERK)" for a move that a clerk entered, and otherwise ""."""
    clerk = clerk_of(entry.get("receipt"))
    return f" (entered by {clerk})" if clerk else ""


def before_first_draw(effects: Iterable[Effect]) -> list[Effect]:
    return list(takewhile(lambda effect: path_of(effect) != DRAW_COUNT, effects))


def _move_words(entry: Entry, move: MoveRecord, own: str | None, state: State) -> str:
    """Returns the headline of a move. `own` is the rules' wording, which most kinds of move take."""
    mover, kind = move.get("player", "someone"), move["kind"]
    if entry.get("void"):
        return f"Void: {move['path']}"
    if kind in MAINTAINERS_VERBS:
        return f"{mover} {MAINTAINERS_VERBS[kind]}"
    subject = proposal_name(state, entry["proposal"]) if "proposal" in entry else ""
    if own and kind not in ("ballot", "carry-out"):
        return own
    if kind == "propose":
        is_new = any(path_of(effect) == ["_counters", "proposal"] for effect in entry["effects"])
        return f"{mover} {'makes' if is_new else 'revises'} {subject}"
    if kind in VERBS_ON_PROPOSALS:
        return f"{mover} {VERBS_ON_PROPOSALS[kind]} {subject}"
    if kind in VERBS:
        return f"{mover} {VERBS[kind]}"
    inputs = {name: raw for name, raw in move.get("fields", {}).items() if name != "proposal" or not subject}
    manner = ""
    if SEALED_KEY in inputs and _is_sealed(entry):
        del inputs[SEALED_KEY]
        manner = ", under seal"
    if kind == "record" and "field" in inputs:
        return f"{mover} records {value_quoted(inputs['field'], MAX_INPUT)} by hand"
    return f"{mover} plays “{kind}”{_with(inputs)}{subject and ' on '}{subject}{manner}"


def _is_sealed(entry: Entry) -> bool:
    return any(path_of(effect)[:1] == ["_boxes"] for effect in entry["effects"])


def _with(values: Mapping[str, Stored]) -> str:
    """Returns a few values in words, as in " with case 2 and verdict false" or " with amount 3 to bo"."""
    given = [name for name, value in values.items() if value not in ("", None)]
    named = {
        name: f"{name_in_words(name)} {value_quoted(values[name], MAX_INPUT)}"
        for name in given[:MAX_INPUTS_NAMED]
    }
    things = [words for name, words in named.items() if name not in PREPOSITIONS]
    things += ["more"] if len(given) > len(named) else []
    phrases = [f" {words}" for name, words in named.items() if name in PREPOSITIONS]
    return (f" with {joined(things)}" if things else "") + "".join(phrases)


def deadline_words(deadline: Deadline, state: State) -> str:
    """Returns what a deadline is for, without its time."""
    event = deadline["event"]
    if event not in (OPENS, CLOSES):
        details = _with(deadline.get("args", {})).removeprefix(" with").strip()
        return one_line(capitalized(event) + (f" ({details})" if details else ""))
    slug = deadline["proposal"]
    if event == CLOSES:
        return f"Voting closes on {proposal_name(state, slug)}"
    may_be_sooner = state["proposals"][slug]["opens"] is None
    return f"Voting opens{' by this time' if may_be_sooner else ''} on {proposal_name(state, slug)}"


def expectation_words(expectation: Expectation, state: State, with_title: bool = True) -> str:
    """Returns whom the game is waiting for and why, without the time."""
    inputs = dict(expectation["inputs"])
    slug = inputs.get("proposal")
    subject = ""
    if isinstance(slug, str) and slug in state["proposals"]:
        number = state["proposals"][slug]["number"]
        subject = f" on {proposal_name(state, slug)}" if with_title else f" on proposal {number}"
        del inputs["proposal"]
    if expectation["move"] == "agree" and str(inputs.get("act")) in state["_acts"]:
        return f"{expectation['player']} is asked to agree about act {inputs['act']}"
    verb = "vote" if expectation["move"] == "vote" else f"play “{expectation['move']}”"
    return one_line(f"{expectation['player']} is expected to {verb}{_with(inputs)}{subject}")


def act_in_words(act: Act) -> Iterator[str]:
    """Yields what an act asks for, as in "adds 3 to bo's wood"."""
    for change in act["changes"]:
        whose = f"{change['player']}'s" if "player" in change else "the game's"
        for name, raw in {**change.get("game", {}), **change.get("set", {})}.items():
            yield f"sets {whose} {name_in_words(name)} to {value_quoted(raw)}"
        for name, raw in change.get("add", {}).items():
            held = f"{whose} {name_in_words(name)}"
            if isinstance(raw, dict) and all(isinstance(amount, str) for amount in raw.values()):
                yield from (_addition_in_words(amount, held, item) for item, amount in raw.items())
            else:
                yield _addition_in_words(raw, held)
    if act["roll"]:
        yield f"rolls {act['roll']}"


def _addition_in_words(amount: Stored, held: str, item: str = "") -> str:
    """Returns words such as "adds 1d6 to bo's wood", or "takes 1 Axe from bo's bag"."""
    words = value_in_words(amount)
    item = f" {value_in_words(item)}" if item else ""
    if words.startswith("-") and NUMBER.fullmatch(words):
        return f"takes {words.removeprefix('-')}{item} from {held}"
    return f"adds {words}{item} to {held}"


def winners_in(effects: list[Effect]) -> list[str]:
    return [value_of(each) for each in effects if path_of(each)[:1] == ["winners"] and op_of(each) == "add"]


def news(entry: Entry, state: State) -> str:
    """Returns an entry's headline, with what came of it: the result of a vote, and any win."""
    words = _result(entry, state) or headline(entry, state)
    if winners := list(dict.fromkeys(winners_in(entry["effects"]))):
        return f"{words}; {joined(winners[:12])} {'wins' if len(winners) == 1 else 'win'}"
    return words


def _result(entry: Entry, state: State) -> str | None:
    """Returns how a close ended. It is read from the entry, as a repair may have overturned it since."""
    if not is_close(entry):
        return None
    slug = entry["proposal"]
    written = {
        path[2]: value_of(effect)
        for effect in entry["effects"]
        if len(path := path_of(effect)) == 3 and path[:2] == ["proposals", slug]
    }
    if "status" not in written:
        return None
    count = f", {count_in_words(written['tally'])}" if written.get("tally") else ""
    but = ", but cannot be applied" if written.get("applied") is False else ""
    return f"{capitalized(proposal_name(state, slug))}, is {written['status']}{count}{but}"
