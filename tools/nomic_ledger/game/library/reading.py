"""The functions with which rule code reads the game."""

from typing import Any

from nomic_ledger.game.api.arguments import handle_argument, text_argument
from nomic_ledger.game.api.records import Player, Proposal, Record, Rule, field_of, rule_record
from nomic_ledger.game.core import Game
from nomic_ledger.game.library.offering import offer
from nomic_ledger.game.play.calling import ask
from nomic_ledger.game.state.errors import listed
from nomic_ledger.game.state.kinds import RuleKind
from nomic_ledger.game.state.lookups import slug_of
from nomic_ledger.game.state.values import stored_key
from nomic_ledger.language import Misuse

STATUSES = ("pending", "open", "stuck", "adopted", "rejected")


@offer(5)
def _players(game: Game, /) -> list[Player]:
    players = game.state["players"]
    game.meter.charge(2 * len(players))
    return [Player(game, handle) for handle, player in players.items() if player["active"]]


@offer(5)
def _player(game: Game, /, handle: Any) -> Player:
    return Player(game, handle_argument(game, handle))


@offer(5)
def _proposals(game: Game, /, *statuses: Any) -> list[Proposal]:
    wanted = [text_argument(status, "A status") for status in statuses[:10]] or STATUSES[:3]
    if any(status not in STATUSES for status in wanted):
        raise Misuse(f"A proposal is {listed(STATUSES)}.")
    records = game.state["proposals"]
    slugs = records if "adopted" in wanted or "rejected" in wanted else game.state["_undecided"]
    game.meter.charge(2 * len(slugs))
    return [Proposal(game, slug) for slug in slugs if records[slug]["status"] in wanted]


@offer(5)
def _proposal(game: Game, /, name: Any) -> Proposal:
    return Proposal(game, slug_of(game.state, stored_key(name)))


@offer(5)
def _rules(game: Game, /) -> list[Rule]:
    game.meter.charge(3 * len(game.state["rules"]))
    return [Rule(game, int(number), version) for number, version in game.state["rules"].items()]


@offer(15)
def _rule(game: Game, /, number: Any) -> Rule:
    return rule_record(game, RuleKind().parse(stored_key(number), game.state))


@offer(15)
def this_rule(game: Game, /) -> Rule:
    amending = game.step.amending
    if not game.calls or (amending and amending.running and len(game.calls) == amending.calls):
        raise Misuse("A run belongs to no rule, so it has no this_rule().")
    return rule_record(game, game.calls[-1].rule)


@offer(5)
def _rank(game: Game, /, record: Any, name: Any) -> int:
    if not isinstance(record, Record) or not isinstance(name, str):
        raise Misuse("rank takes a player, proposal or rule, and the name of a Choice field.")
    kind = field_of(game, record.owner, name).kind
    value = record.data.get(name, kind.default)
    return kind.choices.index(value) if value in kind.choices else -1


@offer(10)
def _ask(game: Game, question: Any, /, default: Any = None, **given: Any) -> Any:
    answer = ask(game, text_argument(question, "A question"), given)
    return default if answer is None else answer.value
