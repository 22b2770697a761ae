"""Write a move file from what the rules declare, under a name that no other player's move can have."""

from itertools import count
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.words import draws_in
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.play.seals.arrival import sealed_fields
from nomic_ledger.game.state.lookups import slug_of
from nomic_ledger.game.steps import try_move
from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.intake import read_moves, take_in
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.timing import Stamper, is_dated, move_order
from nomic_ledger.moves import READMES, Move, Problem, Raw
from nomic_ledger.moves.names import slug_from


def path_for(preview: Ledger, handle: str, kind: str, fields: dict[str, Raw], slug: str | None) -> str:
    """Returns a free path for the move's file. For a vote, this takes `proposal` out of the fields.

    A pull request's files are taken in order of path, so numbers are padded.
    """
    if kind == "propose":
        stem = slug or slug_from(str(fields.get("title", "")))
        names = (f"proposals/{stem}{f'-{n}' if n > 1 else ''}/proposal.md" for n in count(1))
        return next(name for name in names if slug or _is_free(preview, name))
    if kind == "vote":
        folder = f"proposals/{slug_of(preview.state, str(fields.pop('proposal', '')))}/votes"
        names = (f"{folder}/{handle}{f'--{n}' if n > 1 else ''}.md" for n in count(1))
        return next(name for name in names if _is_free(preview, name))
    names = (f"players/{handle}/{kind}{'' if (kind, n) == ('join', 1) else f'-{n:03}'}.md" for n in count(1))
    return next(name for name in names if _is_free(preview, name))


def _is_free(ledger: Ledger, path: str) -> bool:
    is_readme = path.rpartition("/")[2].lower() in READMES  # which is never read as a move
    return not is_readme and path not in ledger.index.files and not (ledger.root / path).exists()


def stamp_waiting_files(ledger: Ledger, paths: list[str], now: str) -> tuple[Stamper, dict[str, bytes]]:
    """Returns a stamper for a new move, and new contents that date each of these files that has no date.

    Left undated, they would count from the next tally, and so after the new move, which may depend on them.
    """
    moves = read_moves(ledger, paths)
    stamper = Stamper(max(now, ledger.index.at), moves)
    stamped = {}
    for move in sorted(moves, key=move_order):
        if not is_dated(ledger.index, move):
            data = ledger.read_file(move.path) or b""
            if (dated := stamper.stamp(move.path, data)) != data:
                stamped[move.path] = dated
    return stamper, stamped


def seal_draft(
    ledger: Ledger, digests: dict[str, str], draft: Move, now: str
) -> tuple[dict[str, Raw] | None, list[Problem]]:
    """Returns the draft's fields sealed, or None if they need no seal, and any problems in the sealed part.

    That part is tried now, since it is next judged when its box is opened, too late to mend.
    """
    if not ledger.state["_boxes"] or draft.player is None or draft.problems:
        return None, []
    preview = ledger.preview()
    take_in(preview, digests, now)
    sealed = _sealed(preview.game, draft, draft.player)
    if sealed == draft.fields:
        return None, []
    with preview.game.sandbox():  # where a box takes plain moves
        return sealed, try_move(preview.game, Submission(draft, max(now, preview.index.at), True))


def _sealed(game: Game, draft: Move, handle: str) -> dict[str, Raw]:
    def sealed_vote(proposal: str, fields: dict[str, Raw]) -> dict[str, Raw]:
        sealed = sealed_fields(game, "vote", handle, {**fields, "proposal": proposal})
        return {key: value for key, value in sealed.items() if key != "proposal"}

    def in_ballot(proposal: str, vote: Raw) -> Raw:
        fields: dict[str, Raw] = dict(vote) if isinstance(vote, dict) else {"vote": vote}
        sealed = sealed_vote(proposal, fields)
        return vote if sealed == fields else sealed

    if draft.kind == "vote" and draft.proposal is not None:
        return sealed_vote(draft.proposal, draft.fields)
    if draft.kind == "ballot" and isinstance(votes := draft.fields.get("votes"), dict):
        return {**draft.fields, "votes": {name: in_ballot(name, vote) for name, vote in votes.items()}}
    return sealed_fields(game, draft.kind, handle, draft.fields)


class JudgedDraft(NamedTuple):
    preview: Ledger  # the next tally, with the draft in it
    entry: Entry | None  # None if the draft waits
    follows_a_draw: bool  # which the preview made up


def judge_draft(ledger: Ledger, digests: dict[str, str], draft: Move, now: str) -> JudgedDraft:
    """Plays the next tally, with the draft in it, and records nothing."""
    preview = ledger.preview()
    entries: list[Entry] = []
    preview.on_entry = entries.append
    take_in(preview, digests, now, drafts=[draft])
    follows_a_draw = False
    for entry in entries:
        if "move" in entry and entry["move"]["path"] == draft.path:
            return JudgedDraft(preview, entry, follows_a_draw)
        follows_a_draw |= draws_in(entry["effects"])
    return JudgedDraft(preview, None, follows_a_draw)
