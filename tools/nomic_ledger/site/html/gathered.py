"""What the site gathers from the entries, in one pass. Its parts are plain JSON, for the next build."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import TypeAlias, TypedDict

from nomic_ledger.game.model.effects import op_of, path_of
from nomic_ledger.game.model.entries import Entry

Point: TypeAlias = tuple[str, float | None]  # a time, and the value from then on; None while a player is away
RecordEntries: TypeAlias = dict[str, list[int]]  # a record's key -> the entries that changed it


class TimeSpan(TypedDict):
    """The times of one page's oldest and newest rows."""

    first: str
    last: str


class ArchiveProgress(TypedDict):
    """How far an archive has got. It is plain JSON, so that the next build can go on from it."""

    count: int
    spans: list[TimeSpan]
    older: list[str]  # the newest rows of the full pages, as many as the owner's page may show
    rows: list[str]  # of the page that is being filled
    room: int  # left on that page, in bytes


@dataclass
class Gathered:
    count: int = 0  # of the entries that it covers
    settled: int = 0  # how many proposals, from the first, are in the voting records
    archives: dict[str, ArchiveProgress] = field(default_factory=dict)  # by address
    page_starts: list[int] = field(default_factory=list)  # the first entry on each page of the chronicle
    news: list[int] = field(default_factory=list)  # the latest entries that are worth telling
    # A proposal as a void vote named it -> its voter -> the entry.
    refused: dict[str, dict[str, int]] = field(default_factory=dict)
    record_entries: dict[str, RecordEntries] = field(default_factory=dict)  # by field
    last_set: dict[str, int] = field(default_factory=dict)  # a deadline or a wait -> the entry that timed it
    affair_starts: dict[str, int] = field(default_factory=dict)  # an affair's key -> its first entry
    act_entries: dict[str, int] = field(default_factory=dict)  # an act's number -> the entry that made it
    round_ends: list[int] = field(default_factory=list)  # the entry that ended each round
    scores: dict[str, dict[str, list[Point]]] = field(default_factory=dict)  # by field, then by handle
    # A player -> the entries at which they joined and left, in turn.
    presence: dict[str, list[int]] = field(default_factory=dict)
    # A slug -> when its votes were counted, and how many were playing.
    closes: dict[str, tuple[str, int]] = field(default_factory=dict)
    rule_counts: list[Point] = field(default_factory=list)
    rule_changes: int = 0
    # The stamp of a chart's figures -> its SVG, legend and note.
    charts: dict[str, tuple[str, list[str], str]] = field(default_factory=dict)

    def note(self, entry: Entry) -> None:
        """Notes the acts that an entry makes, the rounds that it ends, and the times that it sets."""
        for effect in entry["effects"]:
            match path_of(effect):
                case ["_acts", number, *_]:
                    self.act_entries.setdefault(number, entry["n"])
                case ["_rounds", _]:
                    self.round_ends.append(entry["n"])
                case ["_deadlines" | "_expected" as table, key] if op_of(effect) == "del":
                    self.last_set.pop(f"{table}/{key}", None)
                case ["_deadlines" | "_expected" as table, key, *_]:
                    self.last_set[f"{table}/{key}"] = entry["n"]

    def players_before(self, entry: int) -> list[str]:
        """Returns who was playing just before an entry."""
        return [handle for handle, presence in self.presence.items() if bisect_left(presence, entry) % 2]
