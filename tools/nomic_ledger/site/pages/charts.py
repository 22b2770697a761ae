"""Charts, drawn by pygal as SVG that needs no script. The site's stylesheet colours them."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any, NamedTuple, TypedDict

from markupsafe import Markup

from nomic_ledger.game.state.times import DAY, later, moment_of, seconds_between
from nomic_ledger.moves.characters import reveal
from nomic_ledger.site.html.gathered import Point

MAX_POINTS = 80  # to a line, however old the game
MAX_LINES = 8
MAX_TICKS = 8
OPTIONS = {
    "width": 480,
    "height": 260,
    "margin": 8,
    "margin_right": 36,
    "show_legend": False,
    "js": [],
    "css": [],
    "no_prefix": True,
    "disable_xml_declaration": True,
    "truncate_label": 12,
    "max_scale": 5,
    "min_scale": 2,
}
# What pygal adds for its own script and stylesheet, which the site does not use.
UNUSED = re.compile(r'<(defs|title|desc)\b.*?</\1>|<!--.*?-->| id="[\w-]*"(?=[^<]*>)', re.DOTALL)
LONG_DECIMAL = re.compile(r"(?<=[0-9]\.[0-9])[0-9]{3,}")


class Chart(NamedTuple):
    title: str
    svg: Markup
    legend: Sequence[str] = ()
    note: str = ""
    is_drawn: bool = True  # or else `svg` says that it could not be


class Tick(TypedDict):
    value: float
    label: str


def _new_chart(kind: str, **options: object) -> Any:
    import pygal  # type: ignore[import-untyped]  # slow to import, and most builds draw nothing

    style = pygal.style.Style(label_font_size=17, major_label_font_size=17)
    return getattr(pygal, kind)(style=style, **OPTIONS, **options)


def _svg(chart: Any) -> Markup:
    return Markup(LONG_DECIMAL.sub("", UNUSED.sub("", chart.render(is_unicode=True))))


def _steps(points: Sequence[Point], end: str) -> list[tuple[float, float | None]]:
    """Returns the corners of a line that holds each value until the next, or even samples of a long one."""
    values = dict([*points, (end, points[-1][1])])
    times = list(values)
    if len(times) > MAX_POINTS:
        span = seconds_between(times[0], end)
        samples = [later(times[0], span * at // MAX_POINTS) for at in range(MAX_POINTS + 1)]
        return [(moment_of(at).timestamp(), values[times[bisect_right(times, at) - 1]]) for at in samples]
    timed = [(moment_of(at).timestamp(), value) for at, value in values.items()]
    corners = timed[:1]
    for time, value in timed[1:]:
        corners += [(time, corners[-1][1]), (time, value)]
    return corners


def _date_labels(start: float, end: float) -> list[Tick]:
    span = end - start
    style = "%H:%M" if span < 2 * DAY else "%d %b" if span < 300 * DAY else "%b %Y"
    ticks = (start + span * at / 3 for at in range(4))
    return [{"value": tick, "label": datetime.fromtimestamp(tick, UTC).strftime(style)} for tick in ticks]


def _value_labels(values: list[float], choices: Sequence[str]) -> list[Tick]:
    low, high = min(0, *values), max(1, *values)
    if choices:
        ranks = range(0, min(int(high) + 2, len(choices)), 1 + int(high) // MAX_TICKS)
        return [{"value": rank, "label": reveal(choices[rank])[:12]} for rank in ranks]
    sizes = (size * 10**power for power in count() for size in (1, 2, 5))
    step = next(size for size in sizes if size * 5 >= high - low)
    ticks = range(int(low // step) * step, int(high) + step, step)
    return [{"value": tick, "label": f"{tick:,}"} for tick in ticks]


def over_time(
    title: str, lines: Mapping[str, Sequence[Point]], end: str, choices: Sequence[str] = ()
) -> Chart | None:
    """Returns a line for each of the first few names. None if there is no span of time to show yet."""
    drawn = [
        (name, points) for name, points in lines.items() if any(value is not None for _, value in points)
    ]
    steps = {name: _steps(points, end) for name, points in drawn[:MAX_LINES]}
    finish = moment_of(end).timestamp()
    start = min((line[0][0] for line in steps.values()), default=finish)
    values = [value for line in steps.values() for _, value in line if value is not None]
    if start >= finish or not values:
        return None
    chart = _new_chart("XY", show_dots=False, allow_interruptions=True)
    chart.x_labels, chart.y_labels = _date_labels(start, finish), _value_labels(values, choices)
    ticks = [label["value"] for label in chart.y_labels]
    chart.range = (min(*ticks, *values), max(*ticks, *values))
    for line in steps.values():
        chart.add("", line)
    note = f"The first {MAX_LINES} of {len(drawn)} in the standings." if len(drawn) > MAX_LINES else ""
    return Chart(title, _svg(chart), list(steps) if len(lines) > 1 else (), note)


def percentages(title: str, shares: Mapping[str, float | None], note: str) -> Chart:
    chart = _new_chart("Bar", range=(0, 100), show_minor_x_labels=False)
    chart.x_labels = list(shares)
    chart.x_labels_major = list(shares)[:: 1 + (len(shares) - 1) // 4]
    chart.y_labels = [{"value": tick, "label": f"{tick}%"} for tick in range(0, 101, 25)]
    chart.add("", list(shares.values()))
    return Chart(title, _svg(chart), note=note)
