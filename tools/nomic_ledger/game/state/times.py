"""Arithmetic on times, which the game holds as UTC text that sorts in order."""

import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from nomic_ledger.game.state.errors import Unfit, quoted

TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z")
DAY = 86_400


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")[:19] + "Z"


def moment_of(time: object) -> datetime:
    """Reads a time as the game holds it, or raises Unfit."""
    if isinstance(time, str) and TIME.fullmatch(time):
        try:
            return datetime.fromisoformat(time)
        except ValueError:
            pass
    shown = quoted(time) if isinstance(time, str) else "This"
    raise Unfit(f"{shown} is not a time.", "Use now(), after(days=...) or text like 2025-01-08T00:00:00Z.")


def later(time: str, seconds: int | Fraction) -> str:
    try:
        return stamp(moment_of(time) + timedelta(seconds=round(seconds)))
    except OverflowError:
        raise Unfit("That time is outside the years 1 to 9999.") from None


def seconds_between(start: object, end: object) -> int:
    return (moment_of(end) - moment_of(start)) // timedelta(seconds=1)


def readable(time: str) -> str:
    return f"{time[:10]} {time[11:16] if time[17:19] == '00' else time[11:19]} UTC"


def start_of(period: str, time: str, ahead: int = 0) -> str:
    """Returns the midnight that begins a time's day, week (on Monday) or month, or one so many later."""
    midnight = moment_of(time).replace(hour=0, minute=0, second=0)
    if period == "day":
        return later(stamp(midnight), ahead * DAY)
    if period == "week":
        return later(stamp(midnight), (7 * ahead - midnight.weekday()) * DAY)
    year, month = divmod(12 * midnight.year + midnight.month - 1 + ahead, 12)
    if not 1 <= year <= 9999:
        raise Unfit("That time is outside the years 1 to 9999.")
    return stamp(midnight.replace(year=year, month=month + 1, day=1))
