"""What cites each rule: the acts that were done under it, and records such as cases."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from nomic_ledger.game.explain.records import record_summary, record_title
from nomic_ledger.game.model.effects import path_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import Stored
from nomic_ledger.game.state.values import is_table, shown
from nomic_ledger.report.histories import present_number
from nomic_ledger.site.html.text import RULE_LINK
from nomic_ledger.site.html.values import RULE_KEYS, entries_of
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.records import SHOWN


class CitingRecord(NamedTuple):
    url: str
    title: str
    summary: str


class CitingAct(NamedTuple):
    entry: int
    status: str


def acts_in(entry: Entry) -> list[str]:
    """Returns the numbers of the acts that an entry makes or changes."""
    paths = map(path_of, entry["effects"])
    return list(dict.fromkeys(path[1] for path in paths if len(path) > 1 and path[0] == "_acts"))


class Citations:
    """Each list is oldest first, and is kept under the present number of its rule."""

    def __init__(self, site: Site, act_entries: dict[str, int]) -> None:
        self.site, self.act_entries = site, act_entries

    def add(self, entry: Entry) -> None:
        for number in acts_in(entry):
            self.act_entries.setdefault(number, entry["n"])

    def words_of_act(self, entry: Entry) -> str:
        """Returns what its player wrote in the act that an entry concerns, if there is one."""
        made = (self.site.ledger.read(self.act_entries[number]) for number in acts_in(entry))
        return next((each.get("body", "") for each in made), "")

    @cached_property
    def acts(self) -> dict[str, list[CitingAct]]:
        state, found = self.site.state, dict[str, list[CitingAct]]()
        for number, act in state["_acts"].items():
            if act["rule"] is not None:
                citing = CitingAct(self.act_entries[number], act["status"])
                found.setdefault(present_number(state, act["rule"]), []).append(citing)
        return found

    @cached_property
    def records(self) -> dict[str, list[CitingRecord]]:
        state, found = self.site.state, dict[str, list[CitingRecord]]()
        for name in self.site.fields["game"]:
            field, records = state["_fields"]["game"][name], entries_of(state["game"].get(name))
            for place, (key, item) in enumerate(records.items(), 1):
                has_card = "summary" in field and place > len(records) - SHOWN
                url = f"records/{quote(name)}/{f'#record-{place}' if has_card else ''}"
                for number in dict.fromkeys(present_number(state, each) for each in self._cited_by(item)):
                    citing = CitingRecord(
                        url, record_title(field, key, item), record_summary(field, key, item)
                    )
                    found.setdefault(number, []).append(citing)
        return found

    def _cited_by(self, item: Stored) -> Iterator[int | str]:
        """Yields the rules that a record names by number, or in its words."""
        for key, part in item.items() if is_table(item) else ():
            if key in RULE_KEYS:
                numbers = map(shown, part if isinstance(part, list) else [part])
                yield from (number for number in numbers if number in self.site.ledger.index.rules)
            if isinstance(part, str):
                yield from RULE_LINK.findall(self.site.text.linked(part))
