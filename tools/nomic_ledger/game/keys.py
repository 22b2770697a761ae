"""The entries that record a box's keys. Only whoever has the game's secret can make them."""

from collections.abc import Iterator

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.entries import Details, Entry
from nomic_ledger.game.model.state import Box
from nomic_ledger.game.play.deadlines import due_deadline, set_deadline
from nomic_ledger.game.state.boxes import boxes_due_at, proposal_of
from nomic_ledger.sealing import Keyholder, public_key_of


def due_keys(game: Game, keyholder: Keyholder, until: str) -> Iterator[Entry]:
    """Records a public key for each new box, and the private key of each whose time has come by then."""
    boxes = game.state["_boxes"]
    for number in [number for number, box in boxes.items() if "id" not in box]:
        box_id, public_key = keyholder.new_key()
        yield _record_key(game, game.now, number, {"id": box_id, "public_key": public_key})
    for number in [number for number, box in boxes.items() if "waiting" in box]:
        yield from _unlock(game, keyholder, number, game.now)
    if boxes and (due := due_deadline(game, until)):
        for number in boxes_due_at(game.state, due[1]):
            yield from _unlock(game, keyholder, number, due[1]["at"])


def _unlock(game: Game, keyholder: Keyholder, number: str, at: str) -> Iterator[Entry]:
    """Records a box's private key, unless it is unlocked already or was made with another secret."""
    box = game.state["_boxes"][number]
    if "private_key" not in box and (private_key := keyholder.private_key(box["id"], box["public_key"])):
        yield _record_key(game, at, number, {"private_key": private_key})


def _record_key(game: Game, at: str, number: str, key: Details) -> Entry:
    """Gives a box its id and public key, or its private key, which frees any deadline that waited for it."""
    game.begin(at, None)
    box, is_unlocking = game.state["_boxes"][number], "private_key" in key
    with game.caused_by(box["rule"]):
        for name, value in key.items():
            game.store.set(["_boxes", number, name], value)
        if is_unlocking and (deadline := box.get("waiting")):
            game.store.delete(["_boxes", number, "waiting"])
            set_deadline(game, deadline)
    what = "is unlocked" if is_unlocking else "gets its key"
    summary = f"The box for {_contents_in_words(game, box)} {what}"
    entry: Entry = {"at": game.now, "kind": "key", "effects": game.store.commit()}
    entry["details"] = {"summary": summary, "box": number, **key}
    if slug := proposal_of(box):
        entry["proposal"] = slug
    return entry


def _contents_in_words(game: Game, box: Box) -> str:
    if slug := proposal_of(box):
        return f"votes on proposal {game.state['proposals'][slug]['number']}"
    return " ".join([box["move"], *(f"({name} {value})" for name, value in box["inputs"].items())])


def record_key_again(game: Game, entry: Entry) -> Entry | None:
    """Makes a recorded key entry again. Returns None if its key is wrong, or was published too soon."""
    details, at = entry["details"], entry["at"]
    number, box = details["box"], game.state["_boxes"][details["box"]]
    due = due_deadline(game, at)
    if due and due[1]["at"] < at:
        return None
    if "private_key" not in details:
        if "id" in box or len(bytes.fromhex(details["public_key"])) != 32:
            return None
        return _record_key(game, at, number, {"id": details["id"], "public_key": details["public_key"]})
    opened_now = boxes_due_at(game.state, due[1]) if due and due[1]["at"] == at else []
    is_time = "waiting" in box or number in opened_now
    if not is_time or public_key_of(details["private_key"]) != box["public_key"]:
        return None
    return _record_key(game, at, number, {"private_key": details["private_key"]})
