"""Scripted games: a list of move files, each with the day on which it is sent."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from nomic_ledger.game.state.times import DAY, later
from nomic_ledger.moves import write_move


def day_of(start: str, day: float) -> str:
    return later(start, Fraction(day) * DAY)


def write_step(root: Path, start: str, step: Mapping[str, Any]) -> None:
    """Write the files of one step.

    `{day: 1.5, file: PATH, body: TEXT, ...}` is one move, and its other keys are the front matter.
    `{day: 1.5, by: HANDLE, move: NAME, ...}` is the same, in a file of that player's.
    `{day: 2, votes: SLUG, ada: FOR, ...}` is a vote by each player named.
    """
    if "by" in step and "file" not in step:
        file = f"players/{step['by']}/{step['move']}-day-{step['day']}.md"
        step = {"file": file, **{key: value for key, value in step.items() if key != "by"}}
    if "file" not in step:
        votes = {handle: vote for handle, vote in step.items() if handle not in ("day", "votes")}
        for handle, vote in votes.items():
            file = f"proposals/{step['votes']}/votes/{handle}.md"
            write_step(root, start, {"day": step["day"], "file": file, "player": handle, "vote": vote})
        return
    fields = {key: value for key, value in step.items() if key not in ("day", "file", "body")}
    path = root / step["file"]
    path.parent.mkdir(parents=True, exist_ok=True)
    text = write_move({**fields, "at": day_of(start, step["day"])}, step.get("body", ""))
    path.write_bytes(text.encode())
