"""What a `redact`, or a repair that replaces text, takes down from the state and the past."""

import re
from collections.abc import Iterator
from contextlib import suppress

import orjson

from nomic_ledger import letters
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location, old_value_of, op_of, path_of, rule_of, value_of
from nomic_ledger.game.model.entries import Details, Entry, MoveRecord
from nomic_ledger.game.model.state import Change, State, Stored
from nomic_ledger.game.play.forms import PRIVATE, forms
from nomic_ledger.game.state.boxes import SEALED_KEY
from nomic_ledger.game.state.errors import listed, nearest, quoted, suggestion
from nomic_ledger.game.state.lookups import name_of
from nomic_ledger.game.state.times import TIME
from nomic_ledger.game.state.values import stored_size
from nomic_ledger.ledger.index import Index
from nomic_ledger.ledger.journal import Journal
from nomic_ledger.ledger.masking import MARK, Mask, field_depth, occurs_in, texts_in
from nomic_ledger.moves import Move, Problem, Raw, hidden_character
from nomic_ledger.sealing import Spoilt, unseal

# These go only if the redaction names them: players vote on the first two, and the others are no prose.
SPARED_KEYS = ("title", "changes", "path", "keys", "roll", SEALED_KEY)
KINDS_WITH_WORDS = ("text", "table", "list", "votes")
ENGINE_WORDS = (PRIVATE, *Change.__annotations__)
AMOUNT = re.compile(r"[-+./0-9 ]{0,6}|[-+]?[0-9]*d[0-9]+[-+0-9]*")  # or dice. A phone number is longer.


def target_of(move: Move | MoveRecord) -> str:
    """The path that a redaction names."""
    return (
        str(_fields_of(move).get("path", "")).strip().replace("\\", "/").removeprefix("./").removeprefix("/")
    )


def _fields_of(move: Move | MoveRecord) -> dict[str, Raw]:
    return move.fields if isinstance(move, Move) else move.get("fields", {})


def _named_keys(move: Move | MoveRecord) -> list[str]:
    written = " ".join(texts_in(_fields_of(move).get("keys", "")))
    return [name_of(key) for key in written.replace(",", " ").split()]


def target_problems(journal: Journal, index: Index, move: Move) -> list[Problem]:
    """Why a redaction cannot take down what it names."""
    path = target_of(move)
    if path == move.path:
        remedy = "Put the redaction in a new file, and name this one there."
        return [move.problem("path", "A redaction cannot take down its own file.", remedy)]
    if path and path not in index.files:
        folder = "/".join(path.split("/")[:2])
        match = nearest(path, [known for known in index.files if known.startswith(folder)][:500])
        usual = "Give the path of a move's file, from the top of the game."
        remedy = f'Did you mean "{match}"?' if match else usual
        return [move.problem("path", f"No move is recorded at {quoted(path)}.", remedy)]
    if not path or not (named := _named_keys(move)):
        return []
    versions = entries_of_file(journal, path, journal.count)
    known = dict.fromkeys(["body", *(key for entry in versions for key in _fields_of(entry["move"]))])
    return [
        move.problem("keys", f"That move has no key {quoted(key)}.", suggestion(key, known))
        for key in named
        if key not in known
    ]


def _entry_if_holding(journal: Journal, number: int, text: str) -> Entry | None:
    """The entry, if it has the text as a whole value or key. Searching is quicker than parsing."""
    return journal.read(number) if orjson.dumps(text) in journal.line(number) else None


def entries_of_file(journal: Journal, path: str, last: int) -> list[Entry]:
    """The moves of one file, back through its renames, and not those of another that once had its path."""
    found = []
    for number in range(last, 0, -1):
        entry = _entry_if_holding(journal, number, path)
        if entry and entry["kind"] == "rename":
            old_paths = {new: old for old, new in entry["details"]["paths"].items()}
            if path not in old_paths:
                break
            path = old_paths[path]
        elif entry and "move" in entry and entry["move"]["path"] == path:
            found.append(entry)
    return found[::-1]


def with_bodies(entries: list[Entry]) -> list[int]:
    return [entry["n"] for entry in entries if "body_hash" in entry]


def take_down(game: Game, journal: Journal, entry: Entry, number: int) -> None:
    """If a move is an accepted redaction or repair, finish its entry, and put marks in the state."""
    if entry["move"]["kind"] not in ("redact", "repair") or entry.get("void"):
        return
    is_repair = entry["move"]["kind"] == "repair"
    details = _replaced_text(game, entry) if is_repair else _redacted_text(game, journal, entry, number)
    if details:
        entry["details"] = details
        _mark_state(game, Mask(number, details), only_records=is_repair)
    if is_repair and (places := _values_holding(game.state, details.get("words", []))):
        game.store.note(f"The text that was replaced is still part of {listed(places, 'and')}.")
    entry["effects"] += game.store.commit()


def _replaced_text(game: Game, entry: Entry) -> Details:
    """Returns the texts that a repair replaced, and that no other value in the game still holds."""
    old_texts = []
    for effect in entry["effects"]:
        path = path_of(effect)
        if op_of(effect) not in ("set", "del") or rule_of(effect) is not None:
            continue
        is_retired = op_of(effect) == "del" and len(path) == field_depth(path)
        if (field_depth(path) and not is_retired) or (path[0], *path[2:]) == ("proposals", "title"):
            new_texts = list(texts_in(value_of(effect)))
            old = (words.strip() for words in texts_in(old_value_of(effect)))
            old_texts += [words for words in old if not any(occurs_in(new, words) for new in new_texts)]
    in_use = {
        text.strip() for _, value in _kept_fields(game.state) for text in texts_in(value, with_keys=True)
    }
    in_use |= {proposal["title"] for proposal in game.state["proposals"].values()}
    gone = [words for words in dict.fromkeys(old_texts) if words not in in_use and _is_prose(words)]
    gone = [
        words for words in gone if not (_is_identifier(game.state, words) or _rule_using(game.state, words))
    ]
    return {"words": gone} if gone else {}


def _redacted_text(game: Game, journal: Journal, entry: Entry, number: int) -> Details:
    """Returns the redacted file's entries and the words to take down, and notes which stay."""
    path, named = target_of(entry["move"]), _named_keys(entry["move"])
    versions = entries_of_file(journal, path, number - 1)
    details: Details = {"path": path, "entries": with_bodies(versions)}
    details["moves"] = [version["n"] for version in versions]
    notes = []
    for move in (version["move"] for version in versions if not version.get("void")):
        sealed = [(SEALED_KEY, words) for words in _unsealed_texts(journal, move, number - 1)]
        for key, words in (*_texts_to_take_down(game, move, named), *sealed):
            if not _is_prose(words):
                continue
            if _is_identifier(game.state, words):
                notes.append(f"Text under “{key}” stays, since it is also a handle or a proposal's folder.")
            elif rule := _rule_using(game.state, words):
                notes.append(f"Text under “{key}” stays, since Rule {rule} has the same words.")
            elif not named and _is_shared(game.state, journal, words, move, number - 1):
                notes.append(f"Text under “{key}” stays, since others use it. “keys: {key}” takes it down.")
            else:
                notes.append(f"The text under “{key}” is taken down.")
                is_law = key == "changes" and move["kind"] != "act"
                gone = details.setdefault("law", []) if is_law else details.setdefault("words", [])
                gone += [] if words in gone else [words]
        if move["kind"] == "propose" and not named:
            notes.append("Its title and changes stay. “keys: title, changes” takes them down.")
        if "title" in named:
            notes.append("The name of its folder stays, in every link to it.")
        boxes = game.state["_boxes"].values()
        if any(
            seal["path"] == move["path"] for box in boxes for seal in box["seals"].get(move["player"], ())
        ):
            notes.append("What it sealed is not public yet. Redact it again once its box is opened.")
    for note in dict.fromkeys(notes):
        game.store.note(note)
    for effect in (effect for version in versions for effect in version["effects"]):
        if op_of(effect) == "tell" and path_of(effect)[0] == "void":
            game.store.tell(path_of(effect), Mask(number, {}).mark)
    return details


def _texts_to_take_down(game: Game, move: MoveRecord, named: list[str]) -> Iterator[tuple[str, str]]:
    """Yields each text in a move, with its key. A table's own keys count only if the table is named."""
    with game.sandbox():
        form = forms(game).get(move["kind"])
    inputs = form.inputs if form else {}  # the move, or an input, may have been repealed since
    for key, raw in _fields_of(move).items():
        is_usual = key not in SPARED_KEYS and (key not in inputs or inputs[key].type in KINDS_WITH_WORDS)
        if key in named if named else is_usual:
            yield from ((key, text.strip()) for text in texts_in(raw, with_keys=bool(named)))


def _unsealed_texts(journal: Journal, move: MoveRecord, last: int) -> Iterator[str]:
    """The texts in a move's seals, once their boxes have been opened."""
    if SEALED_KEY not in texts_in(_fields_of(move), with_keys=True):
        return
    entries = (_entry_if_holding(journal, number, move["path"]) for number in range(1, last + 1))
    for effect in (effect for entry in entries if entry for effect in entry["effects"]):
        if op_of(effect) != "del" or path_of(effect)[:-1] != ["_boxes"]:
            continue
        box, player = old_value_of(effect), move["player"]
        for seal in box["seals"].get(player, ()) if "private_key" in box else ():
            with suppress(Spoilt):
                inputs = unseal(box["private_key"], box["id"], player, seal["envelope"])
                texts = texts_in(inputs) if seal["path"] == move["path"] else ()
                yield from (text.strip() for text in texts if not hidden_character(text))


def _is_prose(words: str) -> bool:
    """Whether a text is a player's words, and not an amount, a time, a mark or a word of the engine's."""
    return words not in ENGINE_WORDS and not any(each.fullmatch(words) for each in (AMOUNT, TIME, MARK))


def _is_identifier(state: State, words: str) -> bool:
    return letters.lower(words) in state["players"] or words in state["proposals"]


def _rule_using(state: State, words: str) -> str | None:
    """Returns the number of a rule in force that has these words, which the game may then depend on."""
    for number, rule in state["rules"].items():
        if any(occurs_in(text, words) for text in texts_in(rule, with_keys=True)):
            return number
    return None


def _is_shared(state: State, journal: Journal, words: str, move: MoveRecord, last: int) -> bool:
    """Whether a text is more than one player's own, as the name of a team or a place is."""
    if sum(words in texts_in(player, with_keys=True) for player in state["players"].values()) > 1:
        return True
    entries = (_entry_if_holding(journal, number, words) for number in range(last, 0, -1))
    others = (entry["move"] for entry in entries if entry and "move" in entry and not entry.get("void"))
    return any(
        words in texts_in(_fields_of(other), with_keys=True)
        for other in others
        if other["player"] != move["player"] and not other.get("maintainer")
    )


def _kept_fields(state: State) -> Iterator[tuple[Location, Stored]]:
    """Each field that the rules keep for the game, a player or a proposal, with its path."""
    yield from ((["game", name], value) for name, value in state["game"].items())
    for table, records in (("players", state["players"]), ("proposals", state["proposals"])):
        for key, record in records.items():
            paths = (([table, key, name], value) for name, value in record.items())
            yield from ((path, value) for path, value in paths if field_depth(path))


def _values_holding(state: State, texts: list[str]) -> list[str]:
    changes = [(["proposals", slug, "changes"], each["changes"]) for slug, each in state["proposals"].items()]
    return [
        ".".join(path)
        for path, value in (*_kept_fields(state), *changes)
        if any(occurs_in(text, words) for words in texts for text in texts_in(value))
    ]


def _mark_state(game: Game, mask: Mask, only_records: bool) -> None:
    """Put marks in the state. A repair changes no value but those it names, so it marks only the records."""

    def mark(path: Location, value: Stored, masked: Stored) -> None:
        if masked == value:
            return
        if field_depth(path) or (path[0], *path[2:]) == ("proposals", "title"):
            if not only_records:
                growth = 0 if isinstance(value, str) else stored_size(masked) - stored_size(value)
                game.store.set(["_counters", "stored"], game.state["_counters"]["stored"] + growth)
                game.store.set(path, masked)
        elif isinstance(value, dict) and value.keys() == masked.keys():
            for key in value:
                mark([*path, key], value[key], masked[key])
        elif isinstance(value, list) and len(path) == 1:
            for index, item in enumerate(value):
                mark([*path, index], item, masked[index])
        else:
            game.store.set(path, masked, "tell" if path[-1] == "reason" else "set")

    for table, value in list(game.store.tables.items()):
        mark([table], value, mask.value_at([table], value))
