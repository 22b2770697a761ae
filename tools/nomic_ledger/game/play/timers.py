"""Meet a deadline, and keep what one rule's scheduled events cost in a day within its limit."""

from contextlib import suppress

from nomic_ledger.game.api.views import view_of
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import CLOSES, LAPSES, OPENS, DailyUse, Deadline, is_scheduled
from nomic_ledger.game.play.by_hand.acts import lapse
from nomic_ledger.game.play.calling import announce
from nomic_ledger.game.play.closing import close
from nomic_ledger.game.play.deadlines import open_voting
from nomic_ledger.game.play.repealing import end_what_repealed_rules_began
from nomic_ledger.game.play.seals.opening import open_box
from nomic_ledger.game.play.settling import settle
from nomic_ledger.game.play.shares import note_storage, usage_of
from nomic_ledger.game.state.boxes import boxes_due_at
from nomic_ledger.game.state.errors import Unfit, as_fault
from nomic_ledger.game.state.limits import MAX_DAILY_SIZE, MAX_DAILY_STEPS
from nomic_ledger.game.state.times import readable, start_of
from nomic_ledger.language import Fault
from nomic_ledger.sealing import SECRET_VARIABLE

ENTRY_FRAME = 300  # characters that an entry takes besides its effects


def meet_deadline(game: Game, key: str, deadline: Deadline) -> Fault | None:
    """Runs one deadline. If rule code faults, all is taken back and the deadline waits for a repair."""
    starter = deadline.get("started_by")
    game.step = game.step._replace(now=deadline["at"], acting=game.book, permitted_by=(), started_by=starter)
    usage = usage_of(game)
    first_effect, words_said = len(game.store.effects), game.store.words_said
    with game.caused_by(deadline["rule"]):
        game.store.delete(["_deadlines", key])
        if _waits_for_a_key(game, deadline):
            return None
        fault = _run(game, deadline)
        note_storage(game, starter, usage)
        if is_scheduled(deadline) and not game.step.trial:
            size = game.store.size_from(first_effect) + game.store.words_said - words_said
            _count_towards_the_day(game, deadline, ENTRY_FRAME + len(ascii(deadline)) + size)
    return fault


def _waits_for_a_key(game: Game, deadline: Deadline) -> bool:
    """Returns whether a deadline opens a box that is still locked. If so, parks it in that box."""
    for number in () if game.is_imagining else boxes_due_at(game.state, deadline):
        if "private_key" not in game.state["_boxes"][number]:
            game.store.set(["_boxes", number, "waiting"], dict(deadline))
            game.store.note(f"The seals wait to be opened by a tally that has the game's {SECRET_VARIABLE}.")
            return True
    return False


def _run(game: Game, deadline: Deadline) -> Fault | None:
    """Does what a deadline is for. Returns the fault, if it had to be rolled back and is now stuck."""
    point = game.savepoint()
    try:
        if deadline["event"] == OPENS:
            open_voting(game, deadline["proposal"], game.now)
        elif deadline["event"] == CLOSES:
            close(game, deadline["proposal"])
        elif deadline["event"] == LAPSES and deadline["rule"] == game.book.acts_rule:
            lapse(game, str(deadline["args"]["act"]))
        else:
            for number in boxes_due_at(game.state, deadline):
                open_box(game, number)
            given = {name: view_of(game, value, None) for name, value in deadline["args"].items()}
            announce(game, deadline["event"], given)
        settle(game)
        end_what_repealed_rules_began(game)
    except Exception as error:
        game.roll_back(point)
        fault = as_fault(error, deadline["rule"])
        game.store.append(["_stuck"], dict(deadline))
        if deadline["event"] == CLOSES:
            game.store.set(["proposals", deadline["proposal"], "status"], "stuck")
            game.store.tell(["proposals", deadline["proposal"], "reason"], str(fault))
        return fault
    return None


def _allowance_of(deadline: Deadline) -> str:
    """Returns the key of an event's daily allowance: its rule, and any player whose move started it."""
    if "started_by" in deadline:
        return f"{deadline['rule']} {deadline['started_by']['player']}"
    return str(deadline["rule"])


def _count_towards_the_day(game: Game, met: Deadline, size: int) -> None:
    """Adds an event's cost to its daily allowance. Once that is spent, its other events wait for midnight."""
    day, allowance = game.now[:10], _allowance_of(met)
    use = DailyUse(day=day, size=size, steps=game.steps_spent)
    if (earlier := game.state["_daily_use"].get(allowance)) and earlier["day"] == day:
        use["size"] += earlier["size"]
        use["steps"] += earlier["steps"]
    game.store.set(["_daily_use", allowance], use)
    if use["size"] < MAX_DAILY_SIZE and use["steps"] < MAX_DAILY_STEPS:
        return
    with suppress(Unfit):  # the last day of 9999 has no midnight
        midnight = start_of("day", game.now, ahead=1)
        for key, deadline in game.state["_deadlines"].items():
            if is_scheduled(deadline) and _allowance_of(deadline) == allowance and deadline["at"] < midnight:
                game.store.set(["_deadlines", key, "at"], midnight)
        game.store.note(
            f"This rule's events are at their daily limit. The rest wait until {readable(midnight)}."
        )
