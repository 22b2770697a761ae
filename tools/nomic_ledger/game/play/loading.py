"""Turn the rules in the state into a rulebook, by running the top level of their code."""

from nomic_ledger.game.api.records import Settings
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import RuleVersion
from nomic_ledger.game.play.calling import prevails
from nomic_ledger.game.play.expecting import end_waits
from nomic_ledger.game.play.field_upkeep import declare_field
from nomic_ledger.game.rules.compiling import compiled
from nomic_ledger.game.rules.rulebook import NUMBERS_CLAIM, Declarations, Rulebook, field_claim
from nomic_ledger.game.state.errors import rule_label
from nomic_ledger.game.state.fields import Field, label_of
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.limits import TOP_LEVEL_STEPS
from nomic_ledger.language import COMPILING, Fault


def load_module(game: Game, number: int, rule: RuleVersion) -> tuple[Declarations, int]:
    """Runs a rule's top level, and returns its declarations and the steps that they cost.

    If its code faults, the declarations hold only the fault.
    """
    module = Declarations(number, _source_of(rule))
    for name, kept in rule["keeps"].items():
        kind, label = Kind.from_json(kept["kind"]), kept.get("label", label_of(name))
        module.fields[kept["owner"], name] = Field(kind, number, label, score=kept.get("score", False))
        module.by_hand[name] = kept["owner"]
        module.count += 1
    if not rule["code"]:
        return module, 0
    # Its own meter: a step's budget must not depend on whether this process had the rule loaded.
    meter = game.new_meter(TOP_LEVEL_STEPS)
    try:
        with game.within(game.step._replace(declaring=module)):
            names = {**game.names, "settings": Settings(game, rule["settings"])}
            compiled(rule["code"], rule_label(number), number).run(names, meter)
    except Fault as fault:
        module = Declarations(number, module.source, fault)
    return module, TOP_LEVEL_STEPS - max(meter.left, 0) + 2 * len(rule["code"])


def load_modules(game: Game, rules: dict[str, RuleVersion]) -> dict[int, Declarations]:
    return {int(number): load_module(game, int(number), rule)[0] for number, rule in rules.items()}


def load_rules(game: Game) -> None:
    """Opens the rules of a stored game. One whose code will not load is left out, so a repair can work."""
    game.book = Rulebook(game.state, load_modules(game, game.state["rules"]))
    game.begin(game.now, None)


def reload_rule(game: Game, number: int, old_number: int) -> None:
    """Brings the rulebook up to date after one rule was enacted, amended, renumbered or repealed."""
    modules, rule, fresh = dict(game.book.modules), game.state["rules"].get(str(number)), []
    if rule is None or number != old_number:
        del modules[old_number]
    if rule and (number not in modules or modules[number].source != _source_of(rule)):
        if number not in modules or game.book.rules[str(number)]["code"] != rule["code"]:
            game.meter.charge(COMPILING * len(rule["code"]))
        modules[number], steps = load_module(game, number, rule)
        if fault := modules[number].fault:
            raise fault
        game.meter.charge(steps)
        fresh = [number]
    game.meter.charge(sum(1 + module.count for module in modules.values()))
    record_declarations(game, modules, fresh)
    end_waits(game, lambda wait: not game.book.offers_move(wait["move"]))


def record_declarations(game: Game, modules: dict[int, Declarations], fresh: list[int]) -> None:
    """Makes a new rulebook, and records what outlives the fresh rules: their numbering and their fields."""
    winners = _settle_claims(game, modules)
    prevailing = game.state["_prevailing"]
    for rule in dict.fromkeys(fresh + winners):
        if prevailing.get(NUMBERS_CLAIM, rule) == rule:
            for counter, first in modules[rule].first_numbers.items():
                game.store.skip_to(counter, first)
        for (owner, name), field in modules[rule].fields.items():
            if prevailing.get(field_claim(owner, name), rule) == rule:
                declare_field(game, owner, name, field)
    game.book = Rulebook(game.state, modules)


def _settle_claims(game: Game, modules: dict[int, Declarations]) -> list[int]:
    """Records which rule prevails wherever two declare one thing. Returns those that newly prevail."""
    claimants: dict[str, dict[int, None]] = {}
    for rule in sorted(modules):
        for claim in modules[rule].claims():
            claimants.setdefault(claim, {})[rule] = None
    recorded = game.state["_prevailing"]
    winners: list[int] = []
    for claim in [claim for claim in recorded if len(claimants.get(claim, ())) < 2]:
        game.store.delete(["_prevailing", claim])
        winners += claimants.get(claim, {})
    # Each rule is weighed as it is now, but by the rules of precedence that the step began with.
    with game.within(game.step._replace(acting=game.step.acting.with_versions(game.state["rules"]))):
        for claim, rules in claimants.items():
            winner, *rivals = rules
            for rival in rivals:
                winner = rival if prevails(game, rival, winner) else winner
            if rivals and recorded.get(claim) != winner:
                game.store.set(["_prevailing", claim], winner)
                game.store.note(f"Rule {winner} takes precedence in declaring {claim}.")
                winners.append(winner)
    return winners


def _source_of(rule: RuleVersion) -> str:
    # As text, since to == a setting of 1 is the same as one of True.
    return ascii((rule["code"], rule["settings"], rule["keeps"]))
