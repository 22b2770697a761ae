"""Play on from the middle of a step as if between steps, and take it all back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nomic_ledger.game.core import Game, Step, Trial
from nomic_ledger.game.play.deadlines import decide, next_deadline
from nomic_ledger.game.play.judging import Verdict, judge
from nomic_ledger.game.play.timers import meet_deadline
from nomic_ledger.game.state.limits import BLUNDER_STEPS, PARSE_STEPS
from nomic_ledger.game.state.values import stored_size
from nomic_ledger.language import Meter
from nomic_ledger.moves import Move, Raw

STEP_STEPS = 300  # for the engine's own part in a move or a deadline
FEWEST_IN_A_LONG_TRIAL = 20


@contextmanager
def on_trial(game: Game, steps: int, is_disguised: bool = False) -> Iterator[tuple[Trial, Meter]]:
    """Plays with a budget of its own and made-up draws. Nothing of it is left afterwards."""
    trial, meter, survived = Trial(is_disguised=is_disguised), game.new_meter(steps), len(game.survived)
    meter.depth = game.meter.depth
    try:
        with game.taken_back(), game.caused_by(game.store.rule):
            game.step = Step(game.now, game.book, meter, len(game.store.effects), game.step.move, trial=trial)
            yield trial, meter
    finally:
        del game.survived[survived:]


def was_outlasted(trial: Trial, steps: int) -> bool:
    """Returns whether a trial that ran out of steps spent them on a big game, and not on runaway code."""
    return trial.played >= FEWEST_IN_A_LONG_TRIAL and trial.heaviest < steps // 2


@contextmanager
def _counted(game: Game) -> Iterator[None]:
    trial, meter = game.step.trial, game.meter
    assert trial is not None
    before = meter.left
    try:
        yield
    finally:
        trial.played += 1
        trial.heaviest = max(trial.heaviest, before - meter.left)


def try_move(game: Game, handle: str | None, kind: str, fields: dict[str, Raw]) -> tuple[Verdict, str | None]:
    """Makes a move in a trial. Returns the verdict, and a new proposal's slug."""
    # No folder can have this name, so it is never taken.
    slug = f"trial/{game.state['_counters']['proposal'] + 1}" if kind == "propose" else None
    with _counted(game):
        game.meter.charge(PARSE_STEPS * stored_size(fields.get("changes", "")))
        verdict = judge(game, Move("trial", kind, handle, slug, fields=fields))
        if not verdict.accepted and (verdict.fields is None or verdict.fault):
            game.meter.charge(BLUNDER_STEPS * (1 + len(fields)))
    return verdict, slug


def wait_until(game: Game, time: str, is_done: Callable[[], bool] = lambda: False) -> None:
    """Meets the deadlines up to a time in a trial, or until something has come about."""
    while not is_done():
        due = next_deadline(game)
        if due is None or due[1]["at"] > time:
            game.advance(time)
            break
        with _counted(game):
            game.meter.charge(STEP_STEPS + len(game.state["_deadlines"]))
            meet_deadline(game, *due)
    game.step = game.step._replace(acting=game.book)


def set_aside_proposals(game: Game) -> None:
    """Drops every undecided proposal in a trial, so that none can be to blame for how it ends."""
    for slug in list(game.state["_undecided"]):
        with _counted(game):
            game.meter.charge(50 + len(game.state["_deadlines"]) // 16)
            decide(game, slug, "rejected")
