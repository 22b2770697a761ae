"""Apply a list of changes to the game: in order, and all or none."""

from collections.abc import Callable
from typing import Any

from nomic_ledger.game.api.records import Rule, amender_of, initial_fields, parse_field, rule_record
from nomic_ledger.game.core import Amending, Game
from nomic_ledger.game.model.state import Change, RuleVersion, fields_of
from nomic_ledger.game.play.calling import check, require_room
from nomic_ledger.game.play.field_upkeep import declarer_of, owner_and_name, retire_field
from nomic_ledger.game.play.loading import reload_rule
from nomic_ledger.game.play.renumbering import chosen_number, follow_new_number, next_rule_number
from nomic_ledger.game.play.repealing import end_what_repealed_rules_began
from nomic_ledger.game.play.seals.terms import keeping_terms
from nomic_ledger.game.play.settling import bring_into_force
from nomic_ledger.game.play.standings import end_round, win
from nomic_ledger.game.play.value_changes import change_proposal, change_values
from nomic_ledger.game.rules.changes import passages, rule_fields, verb_of
from nomic_ledger.game.rules.compiling import compiled
from nomic_ledger.game.rules.versions import blank_rule, next_version
from nomic_ledger.game.state.errors import Refusal, Unfit
from nomic_ledger.game.state.limits import MAX_CHANGES, MAX_RULES
from nomic_ledger.game.state.lookups import active_player, present_number, rule_in_force
from nomic_ledger.game.state.store import clone
from nomic_ledger.language import COMPILING, Fault, Misuse

CHANGE_STEPS = 2_000
SHARE_OF_AN_ENTRY = 0.9  # the rest is for what a close has still to record


def apply_all(game: Game, changes: list[Change], slug: str | None) -> None:
    """Applies a proposal's changes, or with no slug a repair's. A refusal takes all back, and is raised."""
    apply_as(game, changes, Amending(len(game.calls), proposal=slug))


def impose(game: Game, changes: list[Change]) -> None:
    """Applies changes that no rule may refuse, as a repair does, and starts the new rules."""
    before = game.book.modules
    apply_all(game, changes, None)
    bring_into_force(game, [number for number in game.book.modules if number not in before])


def apply_as(game: Game, changes: list[Change], amending: Amending) -> None:
    """Applies changes, all or none. But for a repair, it then starts the new rules and checks the result."""
    point = game.savepoint()
    # What permits a move does not permit the changes that it sets off.
    step = game.step._replace(permitted_by=())
    if amending.rule is None:  # what a vote or a repair starts is the whole game's, and takes nobody's share
        step = step._replace(started_by=None)
    try:
        with game.within(step._replace(amending=amending)):
            amender = amender_of(game)
            for index, change in enumerate(changes):
                try:
                    apply_one(game, change)
                except Refusal as refusal:
                    refusal.change, refusal.key = index, f"changes.{index}"
                    raise
        if amender is not None:
            with game.within(step):
                bring_into_force(game, [present_number(game.state, number) for number in amending.enacted])
                check(game, "changes", {"proposal": amender, "changed": _changed_rules(game, amending)})
    except Refusal:
        game.roll_back(point)
        raise


def _changed_rules(game: Game, amending: Amending) -> list[Rule]:
    """Returns the rules that the changes enacted or amended, and that are still in force."""
    numbers = dict.fromkeys(present_number(game.state, number) for number in amending.changed)
    return [rule_record(game, number) for number in numbers if str(number) in game.state["rules"]]


def apply_one(game: Game, change: Change) -> None:
    """Applies one change of the list that is being applied."""
    amending = _amending(game)
    amending.count += 1
    if amending.count > 2 * MAX_CHANGES:
        raise Refusal(f"One proposal makes at most {2 * MAX_CHANGES} changes, those of its code included.")
    try:
        game.meter.charge(CHANGE_STEPS)
        with game.caused_by(game.store.rule):
            game.store.reason = _reason_for(game, change)
            VERBS[verb_of(change)](game, change)
        require_room(game, SHARE_OF_AN_ENTRY)
    except Unfit as unfit:
        raise unfit.as_refusal() from None
    except Misuse as misuse:
        raise Fault("The changes", 1, str(misuse)) from None


def _reason_for(game: Game, change: Change) -> str | None:
    """Returns "by proposal 7" for a change of values, whose effects name only the rule that applies it."""
    slug = _amending(game).proposal
    if slug is None or game.is_imagining:
        return None
    is_of_values = verb_of(change) in ("player", "game", "run")
    return f"by proposal {game.state['proposals'][slug]['number']}" if is_of_values else None


def _amending(game: Game) -> Amending:
    assert game.step.amending is not None
    return game.step.amending


def _put_rule(game: Game, old: int, new: int, before: RuleVersion | None, after: RuleVersion | None) -> None:
    """Replaces the rule under one number by its next version under another, if the rules allow it."""
    if (amender := amender_of(game)) is not None:
        versions = {"before": before and Rule(game, old, before), "after": after and Rule(game, new, after)}
        _check_change(game, {"proposal": amender, **versions})
    with keeping_terms(game):
        _replace_rule(game, old, new, after)
    if after is None:
        game.store.set(["_repealed", str(old)], True)
        end_what_repealed_rules_began(game)


def _replace_rule(game: Game, old: int, new: int, after: RuleVersion | None) -> None:
    if new != old and after is not None:
        after.setdefault("_first_number", old)
        game.store.set(["_renumbered", str(old)], new)
    if new != old or after is None:
        game.store.delete(["rules", str(old)])
    if after is not None:
        game.store.set(["rules", str(new)], after)
        _amending(game).changed.append(new)
    if new != old:
        follow_new_number(game, old, new)
    reload_rule(game, new, old)


def _check_change(game: Game, given: dict[str, Any]) -> None:
    amending = _amending(game)
    running, amending.running = amending.running, False  # a refusal here is the rule's, not the run's
    try:
        check(game, "rule change", given)
    finally:
        amending.running = running


def _next_version(game: Game, before: RuleVersion, change: Change) -> RuleVersion:
    template, searches = change.get("text", before["_template"]), len(passages(change.get("replace", [])))
    game.meter.charge((1 + searches) * (len(template) // 16 + 8 * template.count("{")))
    game.meter.charge(searches * len(before["text"]))
    return next_version(game.state, before, change)


def _set_fields(game: Game, rule: RuleVersion, change: Change) -> None:
    for name, raw in rule_fields(change).items():
        fields_of(rule)[name] = parse_field(game, "rule", name, raw)


def _amend(game: Game, change: Change) -> None:
    number = rule_in_force(game.state, change["amend"])
    before = game.state["rules"][str(number)]
    after = _next_version(game, before, change)
    _set_fields(game, after, change)
    _put_rule(game, number, chosen_number(game, number, before, after), before, after)


def _enact(game: Game, change: Change) -> None:
    if len(game.state["rules"]) >= MAX_RULES:
        raise Refusal(f"A game has at most {MAX_RULES:,} rules in force.", "Repeal some first.")
    rule, amender = _next_version(game, blank_rule(change["enact"]), change), amender_of(game)
    fields_of(rule).update(initial_fields(game, "rule"))
    for name, field in game.book.fields["rule"].items():
        if field.inherit and amender is not None and name in amender.data:
            fields_of(rule)[name] = field.kind.check(clone(amender.data[name]), game.state)
    _set_fields(game, rule, change)
    if game.step.started_by:
        rule["_started_by"] = game.step.started_by
    usual = next_rule_number(game.state)
    number = chosen_number(game, usual, None, rule)
    if number == usual:
        game.store.skip_to("rule", number + 1)
    _put_rule(game, number, number, None, rule)
    _amending(game).enacted.append(number)


def _repeal(game: Game, change: Change) -> None:
    number = rule_in_force(game.state, change["repeal"])
    fields = game.book.modules[number].fields
    _put_rule(game, number, number, game.state["rules"][str(number)], None)
    for owner, name in fields if change.get("retire") else ():
        if declarer_of(game, owner, name) is None:
            retire_field(game, owner, name)


def _retire(game: Game, change: Change) -> None:
    assert isinstance(change["retire"], list)
    for path in change["retire"]:
        retire_field(game, *owner_and_name(game, path))


def _run(game: Game, change: Change) -> None:
    amending = _amending(game)
    if amending.running:
        raise Refusal("The code of a run cannot start another run.")
    if amending.proposal is not None:
        label = f"Proposal {game.state['proposals'][amending.proposal]['number']}'s run"
    else:
        label = f"Rule {amending.rule[0]}'s run" if amending.rule else "The repair's run"
    game.meter.charge(COMPILING * len(change["run"]))
    amending.running = True
    try:
        compiled(change["run"], label).run(game.names, game.meter)
    except Fault as fault:
        # Naming what the game does not have is the same failure here as in any other change.
        if isinstance(fault.__cause__, Unfit):
            raise Refusal(f"Line {fault.line} of the run: {fault.message}") from None
        raise
    finally:
        amending.running = False


VERBS: dict[str, Callable[[Game, Change], None]] = {
    "amend": _amend,
    "enact": _enact,
    "repeal": _repeal,
    "retire": _retire,
    "run": _run,
    "win": lambda game, change: win(game, active_player(game.state, change["win"])),
    "end_round": lambda game, change: end_round(game, change["end_round"]),
    "player": change_values,
    "game": change_values,
    "proposal": change_proposal,
}
