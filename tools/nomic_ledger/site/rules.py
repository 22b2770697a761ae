"""The ruleset, each rule with its versions, and the ruleset as it stood on any day."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import orjson

from nomic_ledger.pages.histories import rule_versions
from nomic_ledger.pages.wording import Version
from nomic_ledger.site.archive import Archive
from nomic_ledger.site.chronicle import Chronicle
from nomic_ledger.site.page import MAX_BLOCK_BYTES, ROOT, Attachment, Page, size_of
from nomic_ledger.site.view import Site

PAST = "rules/as-of/"


class Rules:
    def __init__(self, site: Site, chronicle: Chronicle) -> None:
        self.site, self.chronicle = site, chronicle
        numbers = sorted(site.ledger.index.rules, key=int)
        self.versions = {number: rule_versions(site.ledger, number) for number in numbers}

    def before(self, number: int, entry: int) -> Version:
        """A rule as it stood just before an entry."""
        versions = self.versions.get(str(number), [])
        count = bisect_left(versions, entry, key=lambda version: version.cause.entry)
        return versions[count - 1].after if count else None

    def pages(self) -> Iterator[Page | Attachment]:
        site, numbers = self.site, list(self.versions)
        in_force = [number for number in numbers if number in site.state["rules"]]
        repealed = {
            number: versions[-1] for number, versions in self.versions.items() if not versions[-1].after
        }
        texts = [site.items.rule(number, site.state["rules"][number]) for number in in_force]
        yield site.page(
            "rules.html",
            "rules/",
            "Rules",
            words="",
            numbers=in_force,
            texts=texts,
            repealed=repealed,
        )
        yield site.page("rules-full.html", "rules/full/", "The full ruleset", numbers=in_force, texts=texts)
        for at, number in enumerate(numbers):
            yield from self._pages_of(number, numbers[max(at - 1, 0) : at], numbers[at + 1 : at + 2])
        yield from self._past()

    def _pages_of(self, number: str, previous: list[str], following: list[str]) -> Iterator[Page]:
        site, versions = self.site, self.versions[number]
        history = Archive(site, f"rules/{number}/", "history", f"History of Rule {number}", "entries", 20)
        for version in versions:
            row = site.items.version(version, self.chronicle.url_of(version.cause.entry))
            yield from history.add(row, version.cause.at)
        yield from history.close()
        rule: Any = site.state["rules"].get(number) or versions[-1].before
        is_repealed = versions[-1].after is None
        yield site.page(
            "rule.html",
            f"rules/{number}/",
            f"Rule {number}: {rule['title']}{' (repealed)' if is_repealed else ''}",
            words=f"{rule['text']}\n\n{rule['readings']}".replace("\n- ", "\n\n"),
            number=number,
            rule=rule,
            last=versions[-1],
            history=history,
            moves=[form for form in site.forms.values() if str(form.rule) == number],
            previous=previous,
            following=following,
        )

    def _past(self) -> Iterator[Page | Attachment]:
        """Every version's HTML, in files of bounded size, and an index that says which file has which."""
        site = self.site
        changes = [(number, version) for number, versions in self.versions.items() for version in versions]
        changes.sort(key=lambda change: change[1].cause.entry)
        log = Archive(site, "rules/changes/", "", "Changes to the rules", "entries", 50)
        files: list[list[str]] = [[]]
        index, room = [], MAX_BLOCK_BYTES
        for number, version in changes:
            place = None
            if version.after:
                html = str(site.items.rule(number, version.after)).replace(ROOT, "../../")
                if (room := room - size_of(html)) < 0:
                    files.append([])
                    room = MAX_BLOCK_BYTES - size_of(html)
                place = [len(files) - 1, len(files[-1])]
                files[-1].append(html)
            index.append([version.cause.at, int(number), place])
            if version.cause.entry > 1:
                yield from log.add(site.items.rule_change(version), version.cause.at)
        yield from log.close()
        yield Attachment(f"{PAST}versions.json", orjson.dumps(index))
        for at, texts in enumerate(files):
            yield Attachment(f"{PAST}versions-{at}.json", orjson.dumps(texts))
        yield site.page("rules-changes.html", log.url, log.title, log=log, words="")
        yield site.page(
            "rules-past.html", PAST, "The rules on any day", scripts=("assets/past.js",), words=""
        )
