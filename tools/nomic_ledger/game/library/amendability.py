"""The function with which a rule insists that the rules can still be changed."""

from collections.abc import MutableSequence
from typing import Any

from nomic_ledger.game.core import Game
from nomic_ledger.game.library.offering import Shelf
from nomic_ledger.game.play.trial_search import SEARCH_STEPS, TrialSearch
from nomic_ledger.game.play.trying import on_trial, was_outlasted
from nomic_ledger.game.state.errors import Refusal, listed, rules_label
from nomic_ledger.game.state.kinds import RuleKind
from nomic_ledger.game.state.times import moment_of, readable
from nomic_ledger.game.state.values import stored_key
from nomic_ledger.language import Exhausted, Misuse

shelf = Shelf()


@shelf.offer(1_000)
def _require_amendable(game: Game, /, rules: Any, by: Any) -> None:
    if not isinstance(rules, MutableSequence | tuple):
        raise Misuse("require_amendable takes a list of rules.")
    moment_of(by)
    game.meter.charge(15 * len(rules))
    numbers = list(dict.fromkeys(RuleKind().parse(stored_key(rule), game.state) for rule in rules))
    if game.step.trial or not numbers:
        return
    search, ran_out = TrialSearch(game, by), False
    with on_trial(game, SEARCH_STEPS, is_disguised=True) as (trial, meter):
        try:
            stuck = search.first_unchangeable(numbers)
        except Exhausted:
            stuck, ran_out = search.wanted or numbers, True
    game.meter.charge((SEARCH_STEPS - meter.left) // 2)
    if ran_out and not search.obstacle and was_outlasted(trial, SEARCH_STEPS):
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
