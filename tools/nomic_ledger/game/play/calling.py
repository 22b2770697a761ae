"""Call the rules' functions for an event, a question or a check. Precedence settles their disputes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from nomic_ledger.game.api.records import Rule
from nomic_ledger.game.core import Game, Step
from nomic_ledger.game.rules.rulebook import Handler
from nomic_ledger.game.state.errors import Overruled, Refusal, listed, quoted
from nomic_ledger.game.state.limits import BLUNDER_STEPS, MAX_ENTRY_SIZE, MAX_NESTED_CALLS, PRECEDENCE_STEPS
from nomic_ledger.language import Fault, Misuse, Named

CALL_STEPS = 20
MAX_PRECEDENCE_DEPTH = 2  # of asking which prevails among the rules that say which prevails
RATION = 8  # when a move is made again, each function gets one part in this many of the steps left
Given = Mapping[str, Any]  # the values that a function may name


class RuleAnswer(NamedTuple):
    rule: int
    value: Any


class Objection(NamedTuple):
    """A refusal or a fault, which stops the step unless a rule that prevails says otherwise."""

    rule: int
    error: Refusal | Fault


def fault_in(handler: Handler, message: str) -> Fault:
    return Fault(handler.function.code.label, handler.function.code.line, message, handler.rule)


def invoke(game: Game, handler: Handler, given: Given) -> Any:
    """Calls a rule's function with those of the given values that it names."""
    function = handler.function
    arguments: list[Any] = []
    for name in function.code.params:
        if name not in given:
            if len(arguments) >= function.code.required:
                break
            offered = listed(given, "and") or "nothing"
            raise fault_in(handler, f"{function.name} asks for {quoted(name)}, but is given {offered}.")
        arguments.append(given[name])
    if len(game.calls) >= MAX_NESTED_CALLS:
        raise fault_in(handler, f"Rules call on rules {MAX_NESTED_CALLS} deep at most.")
    # This is `caused_by`, spelt out because every call of rule code comes through here.
    store, meter = game.store, game.step.meter
    former, store.rule, store.reason = (store.rule, store.reason), handler.rule, None
    game.calls.append(handler)
    try:
        meter.charge(CALL_STEPS)
        return function.call(meter, arguments)
    except Misuse as misuse:
        raise fault_in(handler, str(misuse)) from misuse
    finally:
        game.calls.pop()
        store.rule, store.reason = former


def attempt(game: Game, handler: Handler, given: Given) -> Any:
    """Calls a function that the step can do without, and returns its result or an Objection.

    What it did is taken back if it objects, or is overruled on the way. In that case the result is None.
    """
    step, meter = game.step, game.step.meter
    if step.acting is not game.book and _has_lost_a_field(game, handler):
        return None
    held_back = _steps_held_back(step, handler) if step.rations_steps or handler.topic == "precedence" else 0
    point, effects = game.savepoint(), len(game.store.effects)
    meter.left -= held_back
    try:
        result = invoke(game, handler, given)
        if not game.calls and len(game.store.effects) > effects:
            require_room(game)
        return result
    except (Refusal, Fault) as error:
        game.roll_back(point)
        if meter.left <= 0 and not held_back:
            raise
        stopped = error
    finally:
        meter.left += held_back
    if not isinstance(stopped, Overruled):
        return Objection(handler.rule, stopped)
    _carry_on_after(game, handler.rule, stopped, f"is taken back. {stopped.cause}")
    return None


def _steps_held_back(step: Step, handler: Handler) -> int:
    """Returns the steps that a function may not use, so that its endless loop cannot starve other rules."""
    left = step.meter.left
    allowed = left // RATION if step.rations_steps else left
    return left - (min(allowed, PRECEDENCE_STEPS) if handler.topic == "precedence" else allowed)


def _has_lost_a_field(game: Game, handler: Handler) -> bool:
    """Returns whether this step has repealed a function's rule, and retired a field that it declared."""
    module = game.step.acting.modules.get(handler.rule)
    return bool(module and any(name not in game.book.fields[owner] for owner, name in module.fields))


def require_room(game: Game, share: float = 1) -> None:
    """Overrules what is running if the step's effects no longer fit a ledger entry, or a share of one."""
    if not game.store.fits(game.step.first_effect, MAX_ENTRY_SIZE * share):
        limit = f"{int(MAX_ENTRY_SIZE * share):,} characters"
        raise Overruled(f"This would record more than {limit} in one step.", "Do less at a time.")


def _carry_on_after(game: Game, rule: int, error: Refusal | Fault, outcome: str) -> None:
    game.meter.charge(BLUNDER_STEPS if isinstance(error, Fault) else 0)
    game.survived.append(error)
    with game.caused_by(rule):
        game.store.note(f"What Rule {rule} did here {outcome}")


def uphold(game: Game, objection: Objection, opponents: Sequence[int]) -> None:
    """Raises an objection, unless one of the rules that hold otherwise prevails over it."""
    rule, error = objection
    victor = next((other for other in dict.fromkeys(opponents) if prevails(game, other, rule)), None)
    if victor is None:
        raise error
    what = error.cause if isinstance(error, Refusal) else str(error)
    _carry_on_after(game, rule, error, f"counts for nothing, since Rule {victor} takes precedence: {what}")


def react(game: Game, handler: Handler, given: Given) -> None:
    """Calls a function that responds to an event. It cannot stop what a prevailing rule permits."""
    result = attempt(game, handler, given)
    if type(result) is Objection:
        uphold(game, result, game.step.permitted_by)


def announce(game: Game, event: str, given: Given) -> None:
    for handler in game.step.acting.on.get(event, ()):
        react(game, handler, given)


def ask(game: Game, question: str, given: Given, depth: int = 0) -> RuleAnswer | None:
    """Asks the rules a question. Returns the answer that holds, or None if every rule is silent."""
    answers, objections = [], []
    for handler in game.step.acting.answer.get(question, ()):
        result = attempt(game, handler, given)
        if type(result) is Objection:
            objections.append(result)
        elif result is not None:
            answers.append(RuleAnswer(handler.rule, result))
    for objection in objections:
        if depth == 0:
            uphold(game, objection, [answer.rule for answer in answers])
        else:  # a rule that cannot say what prevails has no say in it
            _carry_on_after(game, *objection, "counts for nothing, since it gave no answer about precedence.")
    return prevailing(game, answers, depth) if answers else None


def check(game: Game, action: str, given: Given) -> None:
    run_checks(game, game.step.acting.check.get(action, ()), given)


def run_checks(
    game: Game,
    handlers: Sequence[Handler],
    given: Given,
    objected: Sequence[Objection] = (),
    permitted: Sequence[int] = (),
) -> tuple[int, ...]:
    """Raises the refusal of a rule that forbids an action, unless one that permits it prevails.

    Some rules may have objected or permitted already. Returns all those that expressly permit it.
    """
    permits, objections = [RuleAnswer(rule, True) for rule in permitted], list(objected)
    for handler in handlers:
        try:
            result = attempt(game, handler, given)
        except Refusal as refusal:
            result = Objection(handler.rule, refusal)
        if result is True:
            permits.append(RuleAnswer(handler.rule, True))
        elif result is False:
            objections.append(Objection(handler.rule, Refusal("This is not allowed.", rule=handler.rule)))
        elif type(result) is Objection:
            objections.append(result)
    permitted_by = tuple(permit.rule for permit in permits)
    for objection in objections:
        if isinstance(objection.error, Fault):
            uphold(game, objection, permitted_by)
        elif not permits or prevailing(game, [RuleAnswer(objection.rule, False), *permits]).value is False:
            raise objection.error
    return permitted_by


def prevailing(game: Game, answers: Sequence[RuleAnswer], depth: int = 0) -> RuleAnswer:
    """Returns the answer that holds among several."""
    best = answers[0]
    if all(_agree(best.value, other.value) for other in answers[1:]):
        return best
    for other in answers[1:]:
        winner, because = _precedence(game, best.rule, other.rule, depth)
        best, beaten = (other, best) if winner == other.rule else (best, other)
        is_yes_against_no = type(best.value) is bool and best.value is not beaten.value
        if depth == 0 and best.rule != beaten.rule and is_yes_against_no:
            how = "" if because is not None else ", being the later, since no rule says otherwise"
            with game.caused_by(because):
                game.store.note(
                    f"Rule {best.rule} disagrees with Rule {beaten.rule} and takes precedence{how}."
                )
    return best


def prevails(game: Game, rule: int, over: int) -> bool:
    """Returns whether one rule takes precedence over another."""
    return rule != over and _precedence(game, rule, over, 0)[0] == rule


def _precedence(game: Game, first: int, second: int, depth: int) -> tuple[int, int | None]:
    """Returns which of two rules prevails, and the rule that says so. That too can be in dispute."""
    if first == second or depth > MAX_PRECEDENCE_DEPTH:
        # Each claims to say what prevails. The older holds, or any new rule could put itself above all.
        return min(first, second, key=game.step.acting.first_number), None
    a, b = (_contender(game, number) for number in sorted((first, second)))
    answer = ask(game, "precedence", {"a": a, "b": b}, depth + 1)
    if answer and answer.value in (first, second):
        return first if answer.value == first else second, answer.rule
    return max(first, second), None


def _contender(game: Game, number: int) -> Rule:
    version = game.step.acting.rules.get(str(number)) or game.state["rules"].get(str(number))
    if version is None:
        raise Misuse(f"Rule {number} is no longer in force.")
    return Rule(game, number, version)


def _agree(first: Any, second: Any) -> bool:
    # Comparing lists here would be work that no meter counts; precedence picks one of them instead.
    return isinstance(first, int | Fraction | str | Named) and bool(first == second)
