"""What the site gathers from the entries, in one pass. It is plain JSON, for the next build."""

from typing import TypeAlias, TypedDict

from nomic_ledger.site.html.archive import ArchiveProgress

Point: TypeAlias = tuple[str, float | None]  # a time, and the value from then on; None while a player is away
# A record's key -> the entries that changed it, each with the key that it then had. A list's keys shift.
Stories: TypeAlias = dict[str, list[tuple[int, str]]]


class Figures(TypedDict):
    scores: dict[str, dict[str, list[Point]]]  # by field, then by handle
    comings: dict[str, list[int]]  # a player -> the entries at which they joined and left, in turn
    closes: dict[str, tuple[str, int]]  # a slug -> when its votes were counted, and how many were playing
    rule_counts: list[Point]
    rule_changes: int
    charts: dict[str, tuple[str, list[str], str]]  # a digest of its figures -> its SVG, legend and note


class Gathered(TypedDict):
    count: int  # of the entries that it covers
    settled: int  # how many proposals, from the first, are in the voting records
    archives: dict[str, ArchiveProgress]  # by address
    page_starts: list[int]  # the first entry on each page of the chronicle
    news: list[int]  # the latest entries that are worth telling
    refused: dict[str, dict[str, int]]  # a proposal as a void vote named it -> its voter -> the entry
    record_entries: dict[str, Stories]  # by field
    last_set: dict[str, int]  # a deadline or an expected move -> the entry that last gave it a time
    affair_starts: dict[str, int]  # a running affair's key -> the entry that started it
    act_entries: dict[str, int]  # an act's number -> the entry that made it
    round_ends: list[int]  # the entry that ended each round
    figures: Figures


def nothing_gathered() -> Gathered:
    return {
        "count": 0,
        "settled": 0,
        "archives": {},
        "page_starts": [],
        "news": [],
        "refused": {},
        "record_entries": {},
        "last_set": {},
        "affair_starts": {},
        "act_entries": {},
        "round_ends": [],
        "figures": {
            "scores": {},
            "comings": {},
            "closes": {},
            "rule_counts": [],
            "rule_changes": 0,
            "charts": {},
        },
    }
