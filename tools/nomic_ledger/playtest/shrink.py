"""Cut the play behind a sighting down to the few moves that matter."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice
from operator import attrgetter

from nomic_ledger.game.state.times import seconds_between
from nomic_ledger.moves import Raw
from nomic_ledger.playtest.sightings import Moves, Sighting, SimulatedMove
from nomic_ledger.playtest.simulation import TICK, Simulation, shifted

WORK = 2_000_000
OTHER_DRAW_SEEDS = range(-8, 0)
MAX_STAND_INS = 30
MAX_MOVES_FOR_PAIRS = 12
ON_A_DRAW = " This rests on a draw. A playtest makes its draws up, so the real ones may need more tries."
EVERYONE_TRIES = " A draw says who may make the last move, so everyone tries it, and the others' are void."


class Shrinker:
    """Drops moves while the sighting recurs: while `holds` says so if it is given, or else by its key."""

    def __init__(
        self, sim: Simulation, sighting: Sighting, holds: Callable[[], object] | None = None
    ) -> None:
        self.sim = sim
        self.best = sighting
        self.holds = holds
        self._start = len(sim.log)

    def shrink(self, work: int = WORK) -> Sighting:
        """Returns the sighting with its fewest moves, and with a caveat if the draws matter to it."""
        before = None
        with self.sim.within(work):
            while before != self.best:
                before = self.best
                for candidates in (
                    _without_groups,
                    _without_runs,
                    _with_fewer_movers,
                    _without_pairs,
                    _with_simpler_fields,
                    self._sooner,
                ):
                    self._exhaust(candidates)
            if self.best.play.drew and self.best.key.category == "fault":
                self._shorten_by_other_draws()
            if self.holds and self._moves:
                self._improves(self._moves, self._moves[-1].at)
        return self._whatever_is_drawn() if self.best.play.drew else self.best

    def _shorten_by_other_draws(self) -> None:
        """Tries other draws, since some moves may serve only to use up draws until the unlucky one."""
        for seed in OTHER_DRAW_SEEDS:
            sighting = self._again(self._moves, self.best.play.until, seed)
            if sighting and len(sighting.play.moves) < len(self.best.play.moves):
                self.best = sighting

    def _exhaust(self, candidates: Callable[[Moves], Iterator[Moves]]) -> None:
        """Tries each candidate in turn. After a success, goes on from the same place among the new ones."""
        failed = 0
        while True:
            for moves in islice(candidates(self._moves), failed, None):
                if self._improves(moves, self.best.play.until):
                    break
                failed += 1
            else:
                return

    def _whatever_is_drawn(self) -> Sighting:
        """Returns the sighting with moves that give it however the draws fall, or else with a caveat."""
        moves, until, unsure = self._moves, self.best.play.until, replace(self.best, caveat=ON_A_DRAW)
        with self.sim.within(WORK):
            if all(self._again(moves, until, seed) for seed in OTHER_DRAW_SEEDS):
                return self.best
            # A draw often picks who may move. Then everyone tries, and the others' moves are void.
            movers = dict.fromkeys([*self.sim.players, *(move.player for move in moves)])
            if not moves or self.holds or len(movers) > MAX_STAND_INS:
                return unsure
            last, until = moves[-1], shifted(until, len(movers))
            tries = (replace(last, player=mover, at=shifted(last.at, n)) for n, mover in enumerate(movers))
            moves = (*moves[:-1], *tries)
            if all(self._again(moves, until, seed) for seed in OTHER_DRAW_SEEDS):
                play = replace(self.best.play, moves=(*self.sim.log, *moves), until=until)
                return replace(self.best, play=play, caveat=EVERYONE_TRIES)
        return unsure

    @property
    def _moves(self) -> Moves:
        return self.best.play.moves[self._start :]

    def _again(self, moves: Moves, until: str, draw_seed: int) -> Sighting | None:
        with self.sim.branch(draw_seed):
            sighting = self.sim.replay(moves, until, self.best.key)
            if self.holds is None:
                return sighting
            return replace(self.best, play=self.sim.play) if self.holds() else None

    def _improves(self, moves: Moves, until: str) -> bool:
        sighting = self._again(moves, until, self.best.play.draw_seed)
        if sighting is None or sighting == self.best or sighting.play.drew > self.best.play.drew:
            return False
        self.best = sighting
        return True

    def _sooner(self, moves: Moves) -> Iterator[Moves]:
        for index, move in enumerate(moves):
            slack = seconds_between(moves[index - 1].at if index else self.sim.now, move.at) - TICK
            if slack > 0:
                yield (
                    *moves[:index],
                    *(replace(each, at=shifted(each.at, -slack)) for each in moves[index:]),
                )


def _without_groups(moves: Moves) -> Iterator[Moves]:
    """Leaves out all the moves of one kind, about one proposal, or by one player."""
    for feature in map(attrgetter, ("kind", "slug", "player")):
        for value in dict.fromkeys(filter(None, map(feature, reversed(moves)))):
            yield tuple(move for move in moves if feature(move) != value)


def _without_runs(moves: Moves) -> Iterator[Moves]:
    size = len(moves)
    while size:
        yield from (moves[:start] + moves[start + size :] for start in range(0, len(moves), size))
        size //= 2


def _without_pairs(moves: Moves) -> Iterator[Moves]:
    """Leaves out two moves at a time, since two that undo each other cannot go singly."""
    for pair in combinations(range(len(moves)), 2) if len(moves) <= MAX_MOVES_FOR_PAIRS else ():
        yield tuple(move for index, move in enumerate(moves) if index not in pair)


def _with_fewer_movers(moves: Moves) -> Iterator[Moves]:
    movers = list(dict.fromkeys(move.player for move in moves))
    for index, old in enumerate(movers):
        for new in movers[: min(index, 3)]:
            yield tuple(_handed_over(move, old, new) for move in moves)


def _handed_over(move: SimulatedMove, old: str, new: str) -> SimulatedMove:
    fields = {name: _renamed(raw, old, new) for name, raw in move.fields.items()}
    return replace(move, player=new if move.player == old else move.player, fields=fields)


def _renamed(raw: Raw, old: str, new: str) -> Raw:
    if isinstance(raw, dict):
        return {key: _renamed(item, old, new) for key, item in raw.items()}
    if isinstance(raw, list):
        return [_renamed(item, old, new) for item in raw]
    return new if raw == old else raw


def _with_simpler_fields(moves: Moves) -> Iterator[Moves]:
    for index, move in enumerate(moves):
        for name, value in move.fields.items():
            simpler = [{key: other for key, other in move.fields.items() if key != name}]
            if isinstance(value, str) and value.isascii() and value.isdigit() and value not in ("0", "1"):
                simpler.append({**move.fields, name: "1"})
            yield from ((*moves[:index], replace(move, fields=each), *moves[index + 1 :]) for each in simpler)
