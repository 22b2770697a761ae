"""Times as people spell them. Nothing is guessed, and nothing is taken from the machine."""

import re
from datetime import date, datetime, timedelta

from nomic_ledger import letters
from nomic_ledger.moves.faults import echo

_LONGEST = 80
_OUT_OF_RANGE = "is not in the years 1970 to 9999"
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLERS = frozenset({"at", "of", "on", "the", "t", "st", "nd", "rd", "th"})
_UTC = frozenset({"z", "utc", "gmt", "ut"})

_TIDY = re.compile(r"(?:19[7-9]\d|[2-9]\d{3})-\d\d-\d\dT(?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d{3})?Z", re.ASCII)
# Most times are tidy, so the other patterns are left for `re` to compile on first use.
_COMPACT = r"^(\d{4})(\d\d)(\d\d)(?!\d)"
_COMPACT_CLOCK = r"(?<=\dt)(\d\d)(\d\d)?(\d\d)?(?![\d:])"
_CLOCK = (
    r"(?<![\d:+])(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?(?![\d:])|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?"
)
_OFFSET = r"(?:^|(?<= )|(?<=utc)|(?<=gmt))([-+])(\d\d?)(?::?([0-5]\d))?$"


class UnreadableTime(ValueError):
    """Why some text is no time, with the advice and the times to show in it."""

    def __init__(self, fault: str, advice: str = "Write it like", *examples: str) -> None:
        self.fault = fault  # the end of a sentence that begins with the time as it was written
        self.advice = advice
        self.examples = examples or ("2025-01-08T14:30:00Z",)
        self.written = ""

    @property
    def cause(self) -> str:
        return f"The time {echo(self.written)} {self.fault}."

    def remedy(self, label: str = "") -> str:
        return f"{self.advice} {' or '.join(f'`{label}{example}`' for example in self.examples)}."

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy()}"


def parse_time(text: str) -> str:
    """Returns the time in UTC, as 2025-01-08T00:00:00Z. Raises UnreadableTime."""
    try:
        if _TIDY.fullmatch(text):
            datetime.fromisoformat(text)
            return text[:19] + "Z"
        return _read(text).isoformat() + "Z"
    except UnreadableTime as error:
        unreadable = error
    except (ValueError, OverflowError):
        unreadable = UnreadableTime("is not on the calendar or the clock")
    unreadable.written = text
    raise unreadable


def _read(text: str) -> datetime:
    if len(text) > _LONGEST:
        raise UnreadableTime("is too long to be one")
    text = " ".join(letters.lower(letters.masked(text)).split())
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", text)
    text = re.sub(r"[年月日]", " ", text)
    text = re.sub(_COMPACT, r"\1-\2-\3", text)
    text = re.sub(_COMPACT_CLOCK, lambda match: ":".join(match.groups("00")), text)

    since_midnight = offset = timedelta()
    if clock := re.search(_CLOCK, text):
        since_midnight = _time_of_day(clock)
        before, after = text[: clock.start()], text[clock.end() :]
        if before.endswith("-"):
            raise UnreadableTime("could end in a time of day or in an offset from UTC")
        if zone := re.search(_OFFSET, after):
            offset = timedelta(hours=int(zone[2]), minutes=int(zone[3] or 0)) * int(zone[1] + "1")
            if abs(offset) > timedelta(hours=14):
                raise UnreadableTime("is more than 14 hours off UTC")
            after = after[: zone.start()]
        text = f"{before} {after}"

    def on(day: date) -> datetime:
        if day.year < 1969:
            raise UnreadableTime(_OUT_OF_RANGE)
        return datetime(day.year, day.month, day.day) + (since_midnight - offset)

    first, *others = (on(day) for day in _days(text))
    if others:
        readings = (f"{time.isoformat()}Z" for time in (first, others[0]))
        raise UnreadableTime("could have the day or the month first", "Write", *readings)
    if first.year < 1970:
        raise UnreadableTime(_OUT_OF_RANGE)
    return first


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if hour > 23 or minute > 59 or second > 59 or (clock["half"] and not 1 <= hour <= 12):
        raise ValueError
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _named(word: str, names: tuple[str, ...]) -> int | None:
    return next((n for n, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def _days(text: str) -> list[date]:
    """Returns every day that the text could mean."""
    numbers: list[str] = []
    months: list[int] = []
    weekdays: set[int] = set()
    unknown = False
    for word in re.findall(r"\d+|[a-z]+|[^-/.,() ]", text):
        if word.isdecimal():
            numbers.append(word)
        elif (month := _named(word, _MONTHS)) is not None:
            months.append(month + 1)
        elif (weekday := _named(word, _WEEKDAYS)) is not None:
            weekdays.add(weekday)
        elif word not in _FILLERS and word not in _UTC:
            unknown = True

    shape = "".join("y" if len(n) == 4 else "n" if len(n) <= 2 else "?" for n in numbers)
    values = [int(number) for number in numbers]
    if len(months) == 1 and shape in ("ny", "yn"):
        days = [date(values[shape.index("y")], months[0], values[shape.index("n")])]
    elif not months and shape == "ynn":
        days = [date(*values)]
    elif not months and shape == "nny":
        one, other, year = values
        orders = dict.fromkeys([(other, one), (one, other)])
        days = [date(year, month, day) for month, day in orders if month <= 12]
    else:
        raise UnreadableTime("does not give one day, one month and a four-digit year")
    if not days:
        raise ValueError
    if unknown:
        fault = "holds something that is neither a date nor an offset from UTC"
        raise UnreadableTime(fault, "Give a time zone by its offset, like", "2025-01-08T14:30:00-05:00")
    if weekdays and not (days := [day for day in days if {day.weekday()} == weekdays]):
        raise UnreadableTime("names the wrong day of the week")
    return days
