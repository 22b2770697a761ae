"""Simulated moves as the files and tallies that would make them in a real game."""

from typing import NotRequired, TypedDict

from nomic_ledger.game.rules.changes import read_changes
from nomic_ledger.game.state.values import shown
from nomic_ledger.moves import Raw, write_move
from nomic_ledger.playtest.sightings import Play, SimulatedMove
from nomic_ledger.playtest.simulation import shifted
from nomic_ledger.report.wording import change_in_words


class ScriptLine(TypedDict):
    """A move file to write, or a tally to run."""

    at: str
    words: str
    move: NotRequired[str]
    path: NotRequired[str]
    text: NotRequired[str]
    tally: NotRequired[bool]
    decisive: NotRequired[bool]  # once this move has had its effect, the rules cannot be changed


def script_of(play: Play, decisive: int | None = None) -> list[ScriptLine]:
    """Returns the files to write and tallies to run, in order. The decisive move is counted from 1."""
    script: list[ScriptLine] = []
    proposed = set()
    for number, move in enumerate(play.moves, start=1):
        front: dict[str, Raw] = {"player": move.player}
        subject = f"{move.player} makes the move {move.kind}"
        if move.kind == "propose":
            path = f"proposals/{move.slug}/proposal.md"
            subject = f"{move.player} {'revises' if move.slug in proposed else 'proposes'} {move.slug}"
            if move.slug in proposed:  # the first text must be recorded before its file is edited
                script.append(_tally(shifted(move.at, -1)))
            proposed.add(move.slug)
        elif move.kind == "vote":
            path = f"proposals/{move.slug}/votes/{move.player}-playtest-{number}.md"
            subject = f"{move.player} votes on {move.slug}"
        else:
            path, front = f"players/{move.player}/{move.kind}-playtest-{number}.md", {"move": move.kind}
            subject = f"{move.player} joins" if move.kind == "join" else subject
        text = write_move({**front, **move.fields, "at": move.at})
        script.append(
            {"at": move.at, "words": _words(subject, move), "move": move.kind, "path": path, "text": text}
        )
        if number == decisive:
            script[-1]["decisive"] = True
    return [*script, _tally(play.until)]


def _tally(at: str) -> ScriptLine:
    return {"at": at, "words": "The game is tallied.", "tally": True}


def _words(subject: str, move: SimulatedMove) -> str:
    changes = read_changes(move.fields.get("changes", ""), repairing=True)[0]
    left_out = ("title", "changes") if move.kind in ("propose", "repair") else ()
    details = {name: value for name, value in move.fields.items() if name not in left_out}
    sentences = [f"{subject} ({shown(details)})." if details else f"{subject}."]
    sentences += [change_in_words(change).summary for change in changes if left_out]
    words = " ".join(" ".join(sentences).split())
    return words if len(words) <= 200 else words[:200] + "…"
