"""The functions with which rule code tells the time, raises events and sets deadlines."""

from fractions import Fraction
from typing import Any

from nomic_ledger.game.api.arguments import slug_argument, text_argument, time_argument, whole_argument
from nomic_ledger.game.core import Game
from nomic_ledger.game.library.offering import offer
from nomic_ledger.game.model.state import is_scheduled
from nomic_ledger.game.play import deadlines
from nomic_ledger.game.play.calling import RuleAnswer, announce, prevailing
from nomic_ledger.game.play.shares import count_in_share
from nomic_ledger.game.rules.rulebook import EVENTS
from nomic_ledger.game.state.errors import quoted
from nomic_ledger.game.state.limits import MAX_PAUSE_DAYS, MAX_TIMERS, MIN_TIMER_HOURS
from nomic_ledger.game.state.times import DAY, later, seconds_between, start_of
from nomic_ledger.game.state.values import includes, stored_size, to_stored
from nomic_ledger.language import Misuse
from nomic_ledger.moves import hidden_character


@offer(1)
def _now(game: Game, /) -> str:
    return game.now


@offer(30)
def _after(game: Game, /, days: Any = 0, hours: Any = 0, since: Any = None) -> str:
    if not isinstance(days, int | Fraction) or not isinstance(hours, int | Fraction):
        raise Misuse("days and hours must be numbers.")
    seconds = days * DAY + hours * 3600
    if since is None:  # a period that is still to run does not run during a pause
        since = deadlines.clock_resumes(game) if seconds > 0 else game.now
    return later(since, seconds)


@offer(30)
def _days_between(game: Game, /, start: Any, end: Any) -> int | Fraction:
    days = Fraction(seconds_between(start, end), DAY)
    return days.numerator if days.denominator == 1 else days


@offer(60)
def _start_of(game: Game, /, period: Any, time: Any = None, ahead: Any = 0) -> str:
    if text_argument(period, "A period") not in ("day", "week", "month"):
        raise Misuse('A period is "day", "week" or "month".')
    return start_of(period, time_argument(game, time), whole_argument(ahead, "ahead"))


def _own_event(game: Game, event: Any) -> str:
    name = text_argument(event, "An event's name")
    if name in EVENTS or name in game.book.move or hidden_character(name):
        raise Misuse(f"Only the engine announces {quoted(name)}. Give your event another name.")
    return name


@offer(10)
def _announce(game: Game, event: Any, /, **given: Any) -> None:
    announce(game, _own_event(game, event), given)


@offer(200)
def _schedule(game: Game, event: Any, at: Any, /, **given: Any) -> None:
    if seconds_between(game.now, at) < MIN_TIMER_HOURS * 3600 and not _is_a_coming_midnight(game, at):
        raise Misuse(
            f"An event is scheduled at least {MIN_TIMER_HOURS} hour ahead, or for the next midnight."
        )
    game.meter.charge(len(game.state["_deadlines"]))
    if count_in_share(game, filter(is_scheduled, game.state["_deadlines"].values())) >= MAX_TIMERS:
        raise Misuse(f"At most {MAX_TIMERS} events can be scheduled at once.")
    deadlines.schedule_event(game, _own_event(game, event), at, to_stored(given, game.meter))


def _is_a_coming_midnight(game: Game, time: str) -> bool:
    """Returns whether a time is a midnight still to come. A daily rule may be adopted just before one."""
    return time > game.now and time == start_of("day", time)


@offer(100)
def _cancel(game: Game, event: Any, /, **given: Any) -> None:
    name, values = text_argument(event, "An event's name"), to_stored(given, game.meter)
    rule, scheduled = game.acting_rule, game.state["_deadlines"]
    game.meter.charge(len(scheduled) * (1 + stored_size(values) // 64))
    for key, deadline in list(scheduled.items()):
        is_own = is_scheduled(deadline) and (deadline["event"], deadline["rule"]) == (name, rule)
        if is_own and includes(deadline["args"], values):
            game.meter.charge(len(scheduled) // 4)
            game.store.delete(["_deadlines", key])


@offer(200)
def _pause(game: Game, /, until: Any) -> None:
    if not 0 <= seconds_between(game.now, until) <= MAX_PAUSE_DAYS * DAY:
        raise Misuse(f"A pause ends between now and {MAX_PAUSE_DAYS} days from now.")
    deadlines.pause(game, until)


@offer(200)
def _open_voting(game: Game, /, proposal: Any, at: Any = None, by: Any = None) -> None:
    time, slug = time_argument(game, by if at is None else at), slug_argument(game, proposal)
    game.require_allowed(["proposals", slug, "opens"], max(time, game.now))
    deadlines.open_voting(game, slug, time, certain=at is not None)


@offer(200)
def _close_voting(game: Game, /, proposal: Any, at: Any = None) -> None:
    slug, time = slug_argument(game, proposal), time_argument(game, at)
    game.require_allowed(["proposals", slug, "closes"], max(time, game.now))
    if not _loses_to_the_present_close(game, slug, time):
        deadlines.close_voting(game, slug, time)


def _loses_to_the_present_close(game: Game, slug: str, time: str) -> bool:
    """Returns whether another rule has set this close for a different time, and takes precedence."""
    close, rule = deadlines.close_of(game, slug), game.store.rule
    if close is None or close["at"] == time or close["rule"] is None or rule is None:
        return False
    setter, in_force = close["rule"], game.step.acting.rules
    if setter == rule or str(setter) not in in_force or str(rule) not in in_force:
        return False
    return not prevailing(game, [RuleAnswer(setter, False), RuleAnswer(rule, True)]).value
