"""Trials: play on from the present game, see how it ends, and take it all back.

Rule code plays one itself, or has the engine search in one for a way to change the rules.
"""

from collections.abc import MutableSequence
from typing import Any

from nomic_ledger.game.api.arguments import function_argument, text_argument
from nomic_ledger.game.api.records import Player, Proposal
from nomic_ledger.game.api.views import view_of
from nomic_ledger.game.core import Game
from nomic_ledger.game.library.offering import OFFERED, offer
from nomic_ledger.game.play import trying
from nomic_ledger.game.play.trial_search import SEARCH_STEPS, TrialSearch
from nomic_ledger.game.play.trying import STEP_STEPS
from nomic_ledger.game.state.errors import Overruled, Refusal, listed, rules_label
from nomic_ledger.game.state.kinds import RuleKind
from nomic_ledger.game.state.limits import BLUNDER_STEPS
from nomic_ledger.game.state.times import moment_of, readable
from nomic_ledger.game.state.values import stored_key, to_raw, to_stored
from nomic_ledger.language import Exhausted, Fault, Meter, Misuse
from nomic_ledger.moves import clean_handle


@offer(0)
def _trial(game: Game, /, function: Any) -> Any:
    function = function_argument(function, "trial")
    if _in_trial(game.meter):
        return None
    # Half of what is left, so that a trial that runs away fails without taking the step with it.
    budget = game.meter.left // 2
    with trying.on_trial(game, budget) as (trial, meter):
        try:
            result = to_stored(function.call(meter, []), meter)
            ran_out = False
        except (Fault, Refusal, Misuse):
            result, ran_out = None, meter.left <= 0
            meter.left -= BLUNDER_STEPS
    game.meter.charge(STEP_STEPS + budget - meter.left)
    is_checking = game.calls and game.calls[-1].decorator == "check"
    if ran_out and is_checking and trying.was_outlasted(trial, budget):
        raise Overruled("The game is too big for its trial to finish, so the trial decides nothing.")
    return view_of(game, result, None)


def _in_trial(meter: Meter, /) -> bool:
    trial = meter.host.step.trial
    return trial is not None and not trial.is_disguised


OFFERED["in_trial"] = _in_trial  # even a top level may ask


def _require_trial(game: Game, name: str) -> None:
    if not _in_trial(game.meter):
        raise Misuse(f"{name} works only inside a trial.")


@offer(STEP_STEPS)
def _play(game: Game, mover: Any, name: Any, /, **inputs: Any) -> Any:
    _require_trial(game, "play")
    kind, handle = text_argument(name, "A move's name"), clean_handle(stored_key(mover))
    fields = {key: to_raw(to_stored(value, game.meter)) for key, value in inputs.items()}
    verdict, slug = trying.try_move(game, handle, kind, fields)
    if not verdict.accepted:
        return None
    return Proposal(game, slug) if slug else Player(game, handle) if kind == "join" else True


@offer(STEP_STEPS)
def _wait(game: Game, /, time: Any, until: Any = None) -> None:
    _require_trial(game, "wait")
    moment_of(time)
    test = None if until is None else function_argument(until, "until")
    trying.wait_until(game, time, lambda: bool(test and test.call(game.meter, [])))


@offer(STEP_STEPS)
def _set_aside_proposals(game: Game, /) -> None:
    _require_trial(game, "set_aside_proposals")
    trying.set_aside_proposals(game)


@offer(1_000)
def _require_amendable(game: Game, /, rules: Any, by: Any) -> None:
    if not isinstance(rules, MutableSequence | tuple):
        raise Misuse("require_amendable takes a list of rules.")
    moment_of(by)
    game.meter.charge(15 * len(rules))
    numbers = list(dict.fromkeys(RuleKind().parse(stored_key(rule), game.state) for rule in rules))
    if game.step.trial or not numbers:
        return
    search, ran_out = TrialSearch(game, by), False
    with trying.on_trial(game, SEARCH_STEPS, is_disguised=True) as (trial, meter):
        try:
            stuck = search.first_unchangeable(numbers)
        except Exhausted:
            stuck, ran_out = search.wanted or numbers, True
    game.meter.charge((SEARCH_STEPS - meter.left) // 2)
    if ran_out and not search.obstacle and trying.was_outlasted(trial, SEARCH_STEPS):
        game.store.note("The game is too big for a trial to finish, so the trial decides nothing.")
    elif stuck:
        obstacle = search.obstacle or "Rule code used up the trial's steps."
        tried = listed(search.tried, "and") or "a proposal"
        raise Refusal(
            f"A trial found no way to change {rules_label(stuck)} by {readable(by)}. "
            f"It tried {tried}. {obstacle}",
            "Leave the rules a way to be changed.",
            rule=game.store.rule,
        )
