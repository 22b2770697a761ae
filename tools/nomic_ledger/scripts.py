"""Scripted games: a list of move files, each with the day on which it is sent."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from nomic_ledger.game.times import DAY, later
from nomic_ledger.moves import write_move


def day_of(start: str, day: float) -> str:
    return later(start, Fraction(day) * DAY)


def write_step(root: Path, start: str, step: Mapping[str, Any]) -> None:
    """Write `{day: 1.5, file: PATH, body: TEXT, ...}`; the other keys are the front matter."""
    fields = {key: value for key, value in step.items() if key not in ("day", "file", "body")}
    path = root / step["file"]
    path.parent.mkdir(parents=True, exist_ok=True)
    text = write_move({**fields, "at": day_of(start, step["day"])}, step.get("body", ""))
    path.write_bytes(text.encode())
