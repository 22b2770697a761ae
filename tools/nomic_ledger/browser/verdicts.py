"""Judge a move file against the published game, and take it back."""

from typing import TypedDict

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.clashes import clashes_of
from nomic_ledger.game.explain.preview import ChangesPreview, preview_changes, preview_close
from nomic_ledger.game.model.entries import Entry, accepted_move
from nomic_ledger.game.play.deadlines import next_deadline
from nomic_ledger.game.steps import play
from nomic_ledger.game.submissions import Submission
from nomic_ledger.instructions import as_read
from nomic_ledger.moves import clean_handle, read_move
from nomic_ledger.playtest.review import review
from nomic_ledger.report import blocks, views
from nomic_ledger.report.blocks import Block


class FormFile(TypedDict):
    path: str
    text: str
    handle: str  # on a forge the account says who moves, so the file need not


class LiveVerdict(TypedDict):
    accepted: bool
    applies: bool  # false for a proposal whose changes could not be made today
    is_by_hand: bool  # it enacts a rule that has no code
    blocks: list[Block]
    warnings: list[Block]
    can_review: bool  # playing with its changes may find more warnings
    next_deadline: str | None  # past which the published game is out of date


def play_file(game: Game, file: FormFile) -> Entry:
    """Plays a form's file. A page cannot know who is a maintainer, so it takes the mover for one."""
    move = read_move(file["path"], file["text"].encode(errors="replace"))
    move.player = move.player or clean_handle(file["handle"])
    return play(game, as_read(game.state, Submission(move, game.now, is_maintainer=True)))


def proposed_in(game: Game, entry: Entry) -> str | None:
    """Returns the slug of the undecided proposal that a move made or revised."""
    is_proposal = accepted_move(entry) == "propose"
    return entry["proposal"] if is_proposal and entry["proposal"] in game.state["_undecided"] else None


def verdict(game: Game, file: FormFile) -> LiveVerdict:
    due = next_deadline(game)
    with game.sandbox():
        entry = play_file(game, file)
        shown = views.of_entry(game.state, entry, True, file["text"])
        today = ChangesPreview()
        if slug := proposed_in(game, entry):
            today = preview_changes(game, slug)
            shown += views.of_proposal(game.state, entry, today)
        elif accepted_move(entry) == "vote":
            voted = entry["proposal"]
            if game.state["proposals"][voted]["status"] == "open":
                shown += views.of_outlook(game.state, voted, preview_close(game, voted))
        return {
            "accepted": not entry.get("void"),
            "applies": today.applies,
            "is_by_hand": any(
                each.after and not each.before and not each.after["code"].strip()
                for each in today.rule_changes
            ),
            "blocks": shown,
            "warnings": blocks.warnings(today.warnings),
            "can_review": bool(slug and game.state["proposals"][slug]["changes"]),
            "next_deadline": due[1]["at"] if due else None,
        }


def reviewed(game: Game, file: FormFile) -> list[Block]:
    """Returns every warning about a proposal, with those that only play can find. This takes seconds."""
    with game.sandbox():
        slug = proposed_in(game, play_file(game, file))
        found = [*review(game, slug), *(clash.words for clash in clashes_of(game, slug))] if slug else []
        return blocks.warnings(found)
