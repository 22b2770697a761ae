"""The published game in one small file, from which a browser can play on."""

import gzip
import json
from typing import TypedDict

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import State
from nomic_ledger.game.steps import open_game
from nomic_ledger.moves import Raw


class WrittenProposal(TypedDict):
    """A proposal as its file last gave it."""

    fields: dict[str, Raw]
    body: str


class Snapshot(TypedDict):
    state: State
    entries: int  # how many the ledger has
    at: str  # the time of the tally that the site shows
    revisable: dict[str, WrittenProposal]


def snapshot_of(state: State, entries: int, at: str, revisable: dict[str, WrittenProposal]) -> Snapshot:
    """Returns the game to publish, with no envelope and nothing from which to work out a real draw."""
    public = state.copy()
    public["_draws"] = {"seed": "", "salt": "", "count": state["_draws"]["count"]}
    public["_boxes"] = {number: {**box, "seals": {}} for number, box in state["_boxes"].items()}
    public["void"], public["_accounts"] = [], {}  # no rule reads these
    return {"state": public, "entries": entries, "at": at, "revisable": revisable}


def open_snapshot(packed: bytes) -> tuple[Game, Snapshot]:
    snapshot: Snapshot = json.loads(gzip.decompress(packed))
    return open_game(snapshot["state"], snapshot["at"], previewing=True), snapshot
