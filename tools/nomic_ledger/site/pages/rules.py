"""The ruleset, each rule with its versions, and the ruleset as it stood on any day."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import orjson

from nomic_ledger.game.explain.export import in_order, section_of, sections_of
from nomic_ledger.game.model.state import RuleVersion, State
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.report.histories import RuleEvent, cause_of, numbers_of, present_number, rule_events
from nomic_ledger.site.html.archive import ENTRIES, Archive
from nomic_ledger.site.html.diffs import Differ
from nomic_ledger.site.html.page import BREAK, ROOT, Attachment, Item, SitePart, WebPage, in_blocks
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.citations import CitingAct, CitingRecord, citing_acts, citing_records

PAST = "rules/as-of/"
CHANGES = "rules/changes/"
RULESETS = [("rules.html", "rules/", "Rules"), ("rules-full.html", "rules/full/", "The full ruleset")]


def _visible_fields(site: Site, rule: RuleVersion | None) -> object:
    """Returns the part of a rule's fields that a reader can see."""
    return rule and (site.rule_tags(rule), section_of(site.state, rule))


def _subrules(state: State) -> dict[str, dict[str, str]]:
    """Returns, for each rule that has subrules in force, their titles by number."""
    found: dict[str, dict[str, str]] = {}
    for number in in_order(state["rules"]):
        if "_parent" in (rule := state["rules"][number]):
            found.setdefault(present_number(state, rule["_parent"]), {})[number] = rule["title"]
    return found


class Related(NamedTuple):
    """What a rule's page says of the rest of the game."""

    previous: list[str]  # the number before it, if there is one
    following: list[str]
    subrules: dict[str, str]  # their titles, by number
    records: list[CitingRecord]
    acts: list[CitingAct]


class Rules:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.events = cache(lambda number: list(rule_events(site.ledger, number)))
        in_force, left = site.state["rules"], site.state["_renumbered"]
        self.left_numbers = sorted(left, key=int)
        self.repealed = sorted(site.ledger.index.rules.keys() - in_force.keys() - left.keys(), key=int)
        self.numbers = [*in_order(in_force), *self.repealed]

    def before(self, number: int, entry: int) -> RuleVersion | None:
        """Returns the rule that had a number just before an entry, as it then stood."""
        events = self.events(str(number))
        count = bisect_left(events, entry, key=lambda event: event.cause.entry)
        return events[count - 1].after if count and events[count - 1].number == number else None

    def all_before(self, entry: int) -> dict[str, RuleVersion]:
        """Returns the rules that were in force just before an entry, by the numbers that they then had."""
        rules = {number: self.before(int(number), entry) for number in self.numbers + self.left_numbers}
        return {number: rule for number, rule in rules.items() if rule}

    def parts(self) -> Iterator[SitePart]:
        site, entries = self.site, self.site.ledger.index.rules
        last_change = max((numbers[-1] for numbers in entries.values()), default=0)
        today = f"{last_change} {site.tallied_at[:10]} {len(site.state['_rounds'])}"
        for template, url, title in RULESETS:
            yield SitePart(url, title, partial(self._ruleset, template, url, title), today)
        subrules, records, acts = _subrules(site.state), citing_records(site), citing_acts(site)
        for at, number in enumerate(self.numbers):
            related = Related(
                self.numbers[max(at - 1, 0) : at],
                self.numbers[at + 1 : at + 2],
                subrules.get(number, {}),
                records.get(number, []),
                acts.get(number, []),
            )
            stamp = stamp_of(entries[number][-1], related, site.offers)
            yield SitePart(
                f"rules/{number}/", self._name(number), partial(self._pages_of, number, related), stamp
            )
        for number in self.left_numbers:
            stamp = str(present_number(site.state, number) in site.state["rules"])
            yield SitePart(
                f"rules/{number}/", f"Rule {number}", partial(self._renumbered_page, number), stamp
            )
        stamp = f"{last_change} {len(site.state['_rounds'])}"
        yield SitePart(PAST, "The rules on any day", self._past, stamp)
        yield SitePart(CHANGES, "Changes to the rules", self._changes, stamp)

    def _name(self, number: str) -> str:
        return f"Rule {self.site.text.rule_name(number)}"

    def _ruleset(self, template: str, url: str, title: str) -> Iterator[WebPage]:
        yield self.site.page(
            template,
            url,
            title,
            words="" if url == "rules/" else None,
            sections=sections_of(self.site.state, self.site.state["rules"]),
            repealed={number: self.events(number)[-1] for number in self.repealed},
        )

    def _pages_of(self, number: str, related: Related) -> Iterator[WebPage]:
        site, name = self.site, self._name(number)
        events = [event for event in self.events(number) if not event.is_only_fields]
        history = Archive(site, f"rules/{number}/", "history", f"History of {name}", ENTRIES, 20)
        for event in events:
            diff = event.before and event.after and Differ(site.text).of(event.before, event.after)
            yield from history.add(site.items.version(event, diff), event.cause.at)
        yield from history.last_page()
        acts = Archive(site, f"rules/{number}/", "acts", f"Acts under {name}", ENTRIES, 10)
        for entry, status in ((site.ledger.read(act.entry), act.status) for act in related.acts):
            row = site.items.act(cause_of(entry, site.state), entry.get("body", ""), status)
            yield from acts.add(row, entry["at"])
        yield from acts.last_page()
        last = events[-1]
        rule = site.state["rules"].get(number) or last.before
        assert rule is not None
        words = [rule["text"], section_of(site.state, rule), rule["readings"], rule.get("_notes", "")]
        yield site.page(
            "rule.html",
            f"rules/{number}/",
            f"{name}: {rule['title']}{'' if last.after else ' (repealed)'}",
            words="\n\n".join(words).replace("\n- ", "\n\n"),
            number=number,
            rule=rule,
            last=last,
            old_numbers=[] if number in site.text.labels else numbers_of(site.state, number)[:-1],
            history=history,
            acts=acts,
            moves=[name for name, offered_by in site.offers if str(offered_by) == number],
            related=related,
        )

    def _renumbered_page(self, number: str) -> Iterator[WebPage]:
        """Yields the page at a number that a rule has left, to which old links and old texts lead."""
        events, now = self.events(number), present_number(self.site.state, number)
        repeal = None if events[-1].after else events[-1]
        yield self.site.page(
            "rule-renumbered.html",
            f"rules/{number}/",
            f"Rule {number}: {'repealed as' if repeal else 'now'} Rule {now}",
            words="",
            number=number,
            now=now,
            event=next(event for event in events if event.old_number == int(number)),
            repeal=repeal,
        )

    def _every_event(self) -> list[RuleEvent]:
        events = (event for number in sorted(self.numbers, key=int) for event in self.events(number))
        return sorted(events, key=lambda event: event.cause.entry)

    def _changes(self) -> Iterator[WebPage]:
        log = Archive(self.site, CHANGES, "", "Changes to the rules", ENTRIES, 50)
        events = (each for each in self._every_event() if not each.is_only_fields and each.cause.entry > 1)
        yield from log.fill((self.site.items.rule_change(event), event.cause.at) for event in events)
        yield self.site.page("rules-changes.html", log.url, log.title, log=log, words="")

    def _past(self) -> Iterator[Item]:
        """Yields every version's HTML in pieces, and an index of each version's pieces. See past.js."""
        site = self.site
        index: list[tuple[str, int, tuple[str, list[int], int | None] | None]] = []
        pieces: dict[str, int] = {}  # each, once, with its number
        for event in self._every_event():
            if event.is_only_fields and _visible_fields(site, event.before) == _visible_fields(
                site, event.after
            ):
                continue
            if event.old_number is not None:
                index.append((event.cause.at, event.old_number, None))
            version = None
            if event.after:
                html = str(site.items.rule(str(event.number), event.after, is_past=True))
                numbers = [pieces.setdefault(piece, len(pieces)) for piece in html.split(BREAK)]
                version = (section_of(site.state, event.after), numbers, event.after.get("_place"))
            index.append((event.cause.at, event.number, version))
        starts = []
        for file in in_blocks(pieces):
            starts.append(pieces[file[0]])
            resolved = [piece.replace(ROOT, "../../") for piece in file]
            yield Attachment(f"{PAST}pieces-{starts[-1]}.json", orjson.dumps(resolved))
        renumbered = {number: present_number(site.state, number) for number in self.left_numbers}
        contents = {"versions": index, "starts": starts, "renumbered": renumbered}
        yield Attachment(f"{PAST}versions.json", orjson.dumps(contents))
        yield site.page(
            "rules-past.html", PAST, "The rules on any day", scripts=("assets/past.js",), words=""
        )
