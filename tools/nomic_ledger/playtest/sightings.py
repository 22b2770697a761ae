"""What a simulation records: the moves that it made, and what it saw that is worth reporting."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nomic_ledger.moves import Raw

Category = Literal["fault", "deadlock", "win", "unopposed", "unused"]


@dataclass(frozen=True)
class SimulatedMove:
    at: str
    player: str
    kind: str  # a revision is a second "propose" of the same slug, as it is in files
    slug: str | None = None
    fields: dict[str, Raw] = field(default_factory=dict)


Moves = tuple[SimulatedMove, ...]


@dataclass(frozen=True)
class Play:
    """All that it takes to reach a position again."""

    moves: Moves
    until: str
    draw_seed: int = 0
    drew: bool = False  # whether any draw was made on the way


class Obstacle(NamedTuple):
    """What stopped a move or a proposal, and the rule to blame."""

    why: str = ""
    rule: int | None = None

    def after(self, preface: str) -> "Obstacle":
        return self._replace(why=f"{preface} {self.why}")


class SightingKey(NamedTuple):
    """Sightings with one key make one finding."""

    category: Category
    subject: Hashable = None  # such as a rule or a move
    place: Hashable = None  # such as a line


@dataclass(frozen=True)
class Sighting:
    """Something worth reporting, and the play that led to it."""

    key: SightingKey
    rules: tuple[int, ...]
    detail: str
    play: Play
    cause: str = ""  # of a fault: its message, without the rule and the line
    caveat: str = ""  # about the draws on which it rests
    previous_best: "Sighting | None" = field(default=None, compare=False)


def of_category(sightings: Iterable[Sighting], category: Category) -> list[Sighting]:
    return [sighting for sighting in sightings if sighting.key.category == category]
