"""A page for each field that the rules keep for the game as a whole, with the story of each record in it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from nomic_ledger.game.explain.affairs import spoilt_seals
from nomic_ledger.game.explain.headlines import winners_in
from nomic_ledger.game.explain.phrases import clipped
from nomic_ledger.game.explain.records import keys_changed, record_summary, record_title
from nomic_ledger.game.explain.words import Line, describe
from nomic_ledger.game.model.effects import Effect, op_of, path_of, value_of, with_reasons
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State, Stored
from nomic_ledger.game.state.values import is_table, shown
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.report.histories import Cause, cause_of
from nomic_ledger.site.html.archive import ENTRIES, Archive, RowLayout
from nomic_ledger.site.html.failures import apology
from nomic_ledger.site.html.gathered import RecordEntries
from nomic_ledger.site.html.page import Findable, Item, SitePart, WebPage, within
from nomic_ledger.site.html.rows import CUT_ITEM
from nomic_ledger.site.html.values import columns_of, entries_of, is_group
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.affairs import RunningAffair
from nomic_ledger.site.pages.chronicle import body_of

CARDS = RowLayout("records")
SHOWN = 100
MAX_STEPS = 20  # in a record's story: the one that made it, and the latest
MAX_EXCERPT = 2_000  # characters of a move's body, in a field's history


class RecordStep(NamedTuple):
    """A step that made or changed a record, such as a case."""

    cause: Cause
    body: str  # what the mover wrote
    winners: list[str]  # whom the same step made win
    spoilt: list[Line]  # the sealed moves, other than votes, that it found void


def _step_of(entry: Entry, state: State) -> RecordStep:
    spoilt = [Line(seal.words, None) for seal in spoilt_seals(entry) if not seal.proposal]
    return RecordStep(cause_of(entry, state), body_of(entry), winners_in(entry["effects"]), spoilt)


def _changes_to(name: str, entry: Entry, state: State) -> list[Line]:
    """Returns what an entry did to one field, with the reason for each change."""
    lines = []
    for reason, pairs in groupby(with_reasons(entry["effects"]), key=lambda pair: pair[1]):
        effects = [effect for effect, _ in pairs if path_of(effect)[:2] == ["game", name]]
        for text, rule in describe(effects, state):
            lines.append(Line(f"{text.removesuffix('.')} ({reason})." if reason else text, rule))
    return lines


def _without_empty_parts(item: Stored) -> Stored:
    return {name: part for name, part in item.items() if part not in ({}, [])} if is_table(item) else item


def _note_effect(stories: RecordEntries, effect: Effect, entry: int) -> None:
    """Notes an entry in the story of each record that one of its effects changes."""
    path, op = path_of(effect), op_of(effect)
    if len(path) == 2 and isinstance(value_of(effect), list):
        stories.clear()  # nothing says which item of the new list is which of the old
    elif len(path) == 3 and isinstance(path[2], int) and op in ("add", "del"):
        _shift(stories, path[2] + 1, 1 if op == "add" else -1)
    for key, change in keys_changed(effect):
        if op_of(change) != "del" or len(path_of(change)) > 3:
            steps = stories.setdefault(key, [])
            steps += [] if entry in steps[-1:] else [entry]
            del steps[1 : 1 - MAX_STEPS]
        elif isinstance(path_of(change)[2], str):
            stories.pop(key, None)  # a later record under this key is another


def _shift(stories: RecordEntries, place: int, by: int) -> None:
    """Moves a list's stories up to make room at a place, or down over the one that is removed from it."""
    later = {int(key): stories.pop(key) for key in list(stories) if int(key) >= place}
    stories |= {str(at + by): steps for at, steps in later.items() if at + by >= place}


class Records:
    def __init__(self, site: Site) -> None:
        self.site, self.record_entries = site, site.gathered.record_entries
        self.histories = {
            name: Archive(
                site, f"records/{name}/", "history", f"History of {field.label}", ENTRIES, 20, kept=True
            )
            for name, field in site.fields["game"].items()
        }

    def add(self, entry: Entry) -> Iterator[WebPage]:
        paths = map(path_of, entry["effects"])
        for name in dict.fromkeys(path[1] for path in paths if path[:1] == ["game"]):
            if name not in self.histories:
                continue
            what = f"Putting entry {entry['n']} in the history of a record"
            row = self.site.failures.attempt(what, self._history_row, name, entry)
            if row is None:
                row = f"<li>{apology('This part of the history')}</li>"
            if row:
                yield from self.histories[name].add(row, entry["at"])

    def _history_row(self, name: str, entry: Entry) -> str:
        site = self.site
        for effect in entry["effects"]:
            if path_of(effect)[:2] == ["game", name]:
                _note_effect(self.record_entries.setdefault(name, {}), effect, entry["n"])
        lines = _changes_to(name, entry, site.state)
        if not lines:
            return ""
        step = _step_of(entry, site.state)
        row: str = site.items.change(step.cause, lines + step.spoilt, clipped(step.body, MAX_EXCERPT))
        return row

    def parts(self, running: list[RunningAffair]) -> Iterator[SitePart]:
        site = self.site
        for name, field in site.fields["game"].items():
            shows = [site.state["game"].get(name), self.histories[name].count, site.keeper(name), site.offers]
            affairs = [each for each in running if each.affair.rule == field.rule]
            stamp = stamp_of(shows, affairs)
            yield SitePart(f"records/{name}/", field.label, partial(self._pages_of, name, affairs), stamp)
        if site.fields["game"]:
            yield SitePart("records/", "Records", self._index)

    def _index(self) -> list[WebPage]:
        values = {name: self.site.state["game"].get(name) for name in self.site.fields["game"]}
        counts = {name: len(entries_of(stored)) for name, stored in values.items() if is_group(stored)}
        return [self.site.page("records.html", "records/", "Records", counts=counts, words="")]

    def _pages_of(self, name: str, affairs: list[RunningAffair]) -> Iterator[Item]:
        site, url, field = self.site, f"records/{name}/", self.site.state["_fields"]["game"][name]
        stored = site.state["game"].get(name)
        records = {} if field.get("grid") else entries_of(stored)
        stories = {key: self._story(name, key) for key in records}
        boxes = {each.start: each for each in affairs if each.affair.sealed_move}
        sealed = {
            key: boxes[story[0].cause.entry]
            for key, story in stories.items()
            if story and story[0].cause.entry in boxes
        }
        # What is still empty in such a record is only not known yet.
        records = {
            key: _without_empty_parts(item) if key in sealed else item for key, item in records.items()
        }
        columns = columns_of(stored, field) if records else []
        is_told = "summary" in field or any(step.body or step.winners for s in stories.values() for step in s)
        has_cards = is_told or (
            not columns and (len(records) > SHOWN or any(map(is_table, records.values())))
        )

        layout = RowLayout("like-records", site.values.headings(columns, field), is_newest_first=False)
        table = Archive(site, url, "table", field["label"], layout, SHOWN)
        for key, item in records.items() if columns else ():
            yield from table.add(site.values.row(key, item, columns, field))
        cards, card_pages = Archive(site, url, "", field["label"], CARDS, SHOWN), []
        for place, (key, item) in enumerate(records.items() if has_cards else (), 1):
            yield from cards.add(self._card(name, place, key, item, stories[key], sealed.get(key)))
            card_pages.append(len(cards.spans))
        for archive in (table, cards, self.histories[name]):
            yield from archive.last_page()

        values = [] if has_cards else [f"{key}: {shown(item)}." for key, item in reversed(records.items())]
        yield site.page(
            "record.html",
            url,
            field["label"],
            words="\n\n".join([field["kind"].get("help", ""), *values, "" if records else shown(stored)]),
            name=name,
            running=affairs,
            field=site.fields["game"][name],
            whole=None if table.count or cards.count else site.values.of_field(stored, field),
            is_empty=stored in ({}, []),
            table=table,
            cards=cards,
            history=self.histories[name],
        )
        for page in dict.fromkeys(() if cards.is_whole else card_pages):
            yield Findable(f"{url}{page}/", f"{field['label']}, page {page}", "")
        for place, (page, (key, item)) in enumerate(zip(card_pages, records.items(), strict=False), 1):
            title = f"{record_title(field, key, item)}: {record_summary(field, key, item)}"
            words = [shown(item), *(step.body for step in stories[key])]
            home = url if cards.is_whole else f"{url}{page}/"
            yield Findable(f"{home}#record-{place}", clipped(title, 150), "\n\n".join(words))

    def _story(self, name: str, key: str) -> list[RecordStep]:
        entries = map(self.site.ledger.read, self.record_entries.get(name, {}).get(key, ()))
        return [_step_of(entry, self.site.state) for entry in entries]

    def _card(
        self,
        name: str,
        place: int,
        key: str,
        item: Stored,
        story: list[RecordStep],
        sealed: RunningAffair | None,
    ) -> str:
        site, field = self.site, self.site.state["_fields"]["game"][name]
        summary = record_summary(field, key, item) if "summary" in field else ""
        card: str = site.items.card(
            place,
            site.values.title(key, item, field),
            "" if summary in map(shown, entries_of(item).values()) else summary,  # or it would be said twice
            site.values.whole(item, field),
            list(dict.fromkeys(winner for step in story for winner in step.winners)),
            within(map(site.items.record_step, story), CUT_ITEM),
            sealed,
        )
        return card
