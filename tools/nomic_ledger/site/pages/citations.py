"""What cites each rule: the acts that were done under it, and records such as cases."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from nomic_ledger.game.explain.records import record_summary, record_title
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


def citing_acts(site: Site) -> dict[str, list[CitingAct]]:
    """Returns the acts under each rule, oldest first, by the rule's present number."""
    found: dict[str, list[CitingAct]] = {}
    for number, act in site.state["_acts"].items():
        if act["rule"] is not None:
            citing = CitingAct(site.gathered.act_entries[number], act["status"])
            found.setdefault(present_number(site.state, act["rule"]), []).append(citing)
    return found


def citing_records(site: Site) -> dict[str, list[CitingRecord]]:
    """Returns the records that name each rule, oldest first, by the rule's present number."""
    state, found = site.state, dict[str, list[CitingRecord]]()
    for name in site.fields["game"]:
        field, records = state["_fields"]["game"][name], entries_of(state["game"].get(name))
        for place, (key, item) in enumerate(records.items(), 1):
            has_card = "summary" in field and place > len(records) - SHOWN
            url = f"records/{quote(name)}/{f'#record-{place}' if has_card else ''}"
            for number in dict.fromkeys(present_number(state, each) for each in _cited_by(site, item)):
                citing = CitingRecord(url, record_title(field, key, item), record_summary(field, key, item))
                found.setdefault(number, []).append(citing)
    return found


def _cited_by(site: Site, item: Stored) -> Iterator[int | str]:
    """Yields the rules that a record names by number, or in its words."""
    for key, part in item.items() if is_table(item) else ():
        if key in RULE_KEYS:
            numbers = map(shown, part if isinstance(part, list) else [part])
            yield from (number for number in numbers if number in site.ledger.index.rules)
        if isinstance(part, str):
            yield from RULE_LINK.findall(site.text.linked(part))
