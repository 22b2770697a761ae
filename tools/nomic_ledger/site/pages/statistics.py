"""The statistics page."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from nomic_ledger.site.html.page import WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.charts import over_time, percentages
from nomic_ledger.site.pages.trends import Decision, Trends

MAX_PERIODS = 36
# Each with its length in days, and the name of the one that a day falls in.
PERIODS: dict[str, tuple[int, Callable[[date], str]]] = {
    "day": (1, lambda day: f"{day:%d %b}"),
    "week": (7, lambda day: f"{day - timedelta(day.weekday()):%d %b}"),
    "month": (30, lambda day: f"{day:%b %Y}"),
    "quarter": (91, lambda day: f"{day.year} Q{(day.month + 2) // 3}"),
    "year": (365, lambda day: str(day.year)),
    "century": (36_524, lambda day: f"{day.year // 100}00s"),
}


class DecisionTotals(NamedTuple):
    decided: int
    adoption: float | None  # percentages
    turnout: float | None


def totals(decisions: Sequence[Decision]) -> DecisionTotals:
    players = sum(each.players for each in decisions)
    return DecisionTotals(
        len(decisions),
        100 * sum(each.is_adopted for each in decisions) / len(decisions) if decisions else None,
        100 * sum(each.voters for each in decisions) / players if players else None,
    )


def by_period(decisions: Sequence[Decision]) -> tuple[str, dict[str, DecisionTotals]]:
    """Returns the shortest period that keeps the bars few, and the totals of each, quiet ones included."""
    days = [date.fromisoformat(decision.at[:10]) for decision in decisions]
    span = (days[-1] - days[0]).days
    unit = next((name for name, (length, _) in PERIODS.items() if span < length * MAX_PERIODS), "century")
    length, name_of = PERIODS[unit]
    every = (days[0] + timedelta(at) for at in range(0, span + 1, max(1, length // 2)))
    groups: dict[str, list[Decision]] = {name_of(day): [] for day in every}
    for day, decision in zip(days, decisions, strict=True):
        groups.setdefault(name_of(day), []).append(decision)
    return unit, {name: totals(group) for name, group in groups.items()}


def statistics_page(site: Site, trends: Trends) -> WebPage:
    decisions = trends.decisions()
    charts = trends.score_charts(site.standings)
    unit, periods = by_period(decisions) if decisions else ("", {})
    if periods:
        turnout = {name: period.turnout for name, period in periods.items()}
        note = f"Votes cast, as a share of the players at each close, by {unit}."
        charts += trends.drawn("Turnout", partial(percentages, shares=turnout, note=note))
        adoption = {name: period.adoption for name, period in periods.items()}
        note = f"The share of decided proposals adopted, by {unit}."
        charts += trends.drawn("Adoption rate", partial(percentages, shares=adoption, note=note))
    rule_counts = {"": trends.gathered.rule_counts}
    charts += trends.drawn("Rules in force", partial(over_time, lines=rule_counts, end=trends.end))
    proposals = site.state["proposals"].values()
    made = Counter(record["author"] for record in proposals)
    adopted = Counter(record["author"] for record in proposals if record["status"] == "adopted")
    cast = Counter(handle for record in proposals for handle in record["votes"])
    return site.page(
        "statistics.html",
        "statistics/",
        "Statistics",
        words="charts turnout adoption rate standings over time",
        charts=charts,
        overall=totals(decisions),
        unit=unit,
        periods=periods,
        rule_changes=trends.gathered.rule_changes,
        activity={handle: (made[handle], adopted[handle], cast[handle]) for handle in site.standings},
    )
