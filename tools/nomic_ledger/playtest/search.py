"""Many short games from one position, for a fixed amount of work."""

from collections.abc import Callable
from itertools import cycle
from random import Random
from typing import Any

from nomic_ledger.playtest.deadlock import find_deadlock, proposal_variations
from nomic_ledger.playtest.lobby import Lobby
from nomic_ledger.playtest.players import Company
from nomic_ledger.playtest.table import Sighting, Table
from nomic_ledger.playtest.values import Chooser, extreme_settings

MAX_GAME_WORK = 2_500_000
MAX_RESUMED_MOVES = 80
GAMES_BETWEEN_EXTREMES = 3


class Search:
    def __init__(self, table: Table, seed: int) -> None:
        self.table = table
        self.random = Random(seed)
        self.games = 0
        self.deadlock: Sighting | None = None  # a position, before any attempt to amend it
        self._promising: list[Sighting] = []  # games that reached code which none had before

    def run(
        self, work: int, probe_every: int = 0, on_work: Callable[[int], None] = lambda done: None
    ) -> None:
        """Every so many games, also test whether the rules can still be changed at the end."""
        table, start = self.table, len(self.table.log)
        limit, settings = table.work + work, _settings(table)
        extremes = extreme_settings(table.state["rules"])
        self.random.shuffle(extremes)
        extremes.sort(key=lambda change: int(str(change["amend"])) not in table.focus)
        agenda = cycle(extremes)
        self._let_nobody_vote(work // 10)
        while (before := table.work) < limit:
            self.games += 1
            agreed = next(agenda, "") if self.games % GAMES_BETWEEN_EXTREMES == 0 else ""
            resumes = self._promising and not agreed and self.random.random() < 0.3
            earlier = self.random.choice(self._promising) if resumes else None
            reached = self._reach()
            with (
                table.within(min(work, MAX_GAME_WORK)),
                table.branch(earlier.luck if earlier else self.games),
            ):
                if earlier:
                    table.replay(earlier.steps[start:], earlier.until)
                Company(table, self.random).play(self.random.choice((1, 2, 3, 4, 6)), agreed)
                position = table.here(("deadlock",), (), "")
                if self._reach() > reached and len(table.log) - start <= MAX_RESUMED_MOVES:
                    self._promising.append(position)
                # A setting voted to the end of its range can stop any game, so that is not held against it.
                is_due = probe_every and self.games % probe_every == 0 and not self.deadlock
                if is_due and _settings(table) == settings and find_deadlock(table):
                    self.deadlock = position
            table.work = max(table.work, before + 1_000)  # a game in which nothing can be done still counts
            on_work(table.work - before)

    def _let_nobody_vote(self, work: int) -> None:
        """Every kind of proposal meets silence once. Chance alone seldom has all the players stay away."""
        table = self.table
        with table.within(work):
            for inputs in ({}, *proposal_variations(table)):
                with table.branch():
                    lobby, slug = (
                        Lobby(table, Chooser(table, Random(0))),
                        table.unused_name("proposals", "playtest"),
                    )
                    lobby.recruit(int(not table.players))
                    if table.players and lobby.insist(
                        table.players[0], "propose", {"title": "Silence", **inputs}, slug
                    ):
                        lobby.carry(slug, {})

    def _reach(self) -> int:
        return len(self.table.game.coverage or ()) + len(+self.table.accepted)


def _settings(table: Table) -> dict[str, Any]:
    return {number: rule["settings"] for number, rule in table.state["rules"].items() if rule["settings"]}
