"""Figures over time, gathered from the entries as they go by."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from nomic_ledger.game.model.effects import op_of, path_of, rule_changes_in, value_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import Stored
from nomic_ledger.game.state.values import as_number
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.site.html.failures import apology
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.charts import Chart, over_time


class Decision(NamedTuple):
    at: str
    is_adopted: bool
    voters: int
    players: int


class Trends:
    def __init__(self, site: Site) -> None:
        self.site, self.gathered = site, site.gathered
        fields = site.fields["player"]
        numbers = {name: field for name, field in fields.items() if field.kind.type in ("whole", "number")}
        scores = {
            name: field
            for name, field in fields.items()
            if field.score and (name in numbers or field.kind.choices)
        }
        self.charted = scores or dict(list(numbers.items())[:2])
        # A chart runs to the end of the day, so that a vote does not redraw it.
        self.end = f"{max(site.tallied_at, site.ledger.index.at)[:10]}T23:59:59Z"
        self._drawn_before, self.gathered.charts = self.gathered.charts, {}

    def add(self, entry: Entry) -> None:
        gathered, at = self.gathered, entry["at"]
        for effect in entry["effects"]:
            path = path_of(effect)
            if op_of(effect) == "note":
                continue
            if path[0] == "players" and len(path) <= 3:
                self._player(
                    entry, path[1], value_of(effect) if len(path) == 2 else {path[2]: value_of(effect)}
                )
            elif path[0] == "proposals" and path[2:] == ["tally"]:
                gathered.closes[path[1]] = (at, len(gathered.players_before(entry["n"])))
        for change in rule_changes_in(entry["effects"]):
            before = gathered.rule_counts[-1][1] if gathered.rule_counts else 0
            gathered.rule_counts.append((at, (before or 0) + bool(change.after) - bool(change.before)))
            gathered.rule_changes += entry["kind"] != "found"

    def _player(self, entry: Entry, handle: str, values: dict[str, Stored]) -> None:
        at, presence = entry["at"], self.gathered.presence.setdefault(handle, [])
        if "active" in values and values["active"] != len(presence) % 2:
            presence.append(entry["n"])
        is_playing = len(presence) % 2 == 1
        for name, field in self.charted.items():
            if is_playing and name not in values:
                continue
            value, choices = values[name] if is_playing else None, field.kind.choices
            number = choices.index(value) if value in choices else as_number(value)
            points = self.gathered.scores.setdefault(name, {}).setdefault(handle, [])
            if points and points[-1][0] == at:
                points.pop()
            points.append((at, None if number is None else float(number)))

    def decisions(self) -> list[Decision]:
        """Returns each vote that was counted, in order, with the outcome that now stands."""
        found = []
        for slug, (at, present) in self.gathered.closes.items():
            proposal = self.site.state["proposals"][slug]
            if slug not in self.site.state["_undecided"]:
                voters = len(proposal["votes"])
                found.append(Decision(at, proposal["status"] == "adopted", voters, max(present, voters)))
        return sorted(found)

    def score_charts(self, handles: Sequence[str]) -> list[Chart]:
        charts = []
        for name, field in self.charted.items():
            scores = self.gathered.scores.get(name, {})
            lines = {handle: scores.get(handle, []) for handle in handles}
            draw = partial(over_time, lines=lines, end=self.end, choices=field.kind.choices)
            charts += self.drawn(f"{field.label} over time", draw)
        return charts

    def drawn(self, title: str, draw: "partial[Chart] | partial[Chart | None]") -> list[Chart]:
        """Returns the chart in a list, or [] if it would be empty. It is redrawn when its figures change."""
        key = stamp_of(title, draw.keywords)
        try:
            kept = self._drawn_before.get(key)
            chart = Chart(title, Markup(kept[0]), *kept[1:]) if kept else draw(title)
            if chart:
                self.gathered.charts[key] = (str(chart.svg), list(chart.legend), chart.note)
        except Exception as error:
            self.site.failures.report(error, "Drawing a chart")
            chart = Chart(title, apology("This chart"), is_drawn=False)
        return [chart] if chart else []
