"""The generated pages in a game's repository: which there are, and which need writing."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from nomic_ledger.game.export import officer_for, officers, standings
from nomic_ledger.game.kinds import Kind
from nomic_ledger.game.preview import preview_changes, preview_close, rule_changes, yet_to_vote
from nomic_ledger.game.times import readable
from nomic_ledger.game.words import Line, value_in_words
from nomic_ledger.ledger.disk import write_whole
from nomic_ledger.ledger.intake import Progress, no_progress
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.parallel import meanwhile
from nomic_ledger.ledger.scan import read_file
from nomic_ledger.moves import Problem, digest
from nomic_ledger.pages import markdown
from nomic_ledger.pages.histories import cause_of, rule_versions, statement, steps_of, story_of
from nomic_ledger.pages.wording import change_in_words, rule_diff

RECENT = 20
MANY_PAGES = 500
LEDGER_PAGE = "ledger/README.md"


class Page(NamedTuple):
    path: str
    made_from: str | None  # changes whenever the page might; None if it depends on the whole game
    render: Callable[[], str]


class _KeysFirst(Environment):
    """The state is made of dicts, and Jinja's own lookup reaches a key only by way of an exception."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj[attribute] if type(obj) is dict and attribute in obj else super().getattr(obj, attribute)


def _numbered(lines: list[Line]) -> str:
    """Steps on a proposal's page, each with its rule."""
    cited = (
        (text, "" if rule is None else f" ([Rule {rule}](../../rules/{rule}.md))") for text, rule in lines
    )
    return "".join([f"1. {markdown.inline(text)}{citation}\n" for text, citation in cited])


@cache
def _templates() -> Environment:
    environment = _KeysFirst(
        loader=PackageLoader("nomic_ledger.pages"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        text=markdown.inline,
        prose=markdown.prose,
        quoted=markdown.quoted_prose,
        fenced=markdown.fenced,
        path=markdown.link_path,
        time=readable,
        numbered=_numbered,
        value=lambda value: markdown.inline(value_in_words(value)),
    )
    environment.globals.update(
        Kind=Kind, change_in_words=change_in_words, rule_changes=rule_changes, rule_diff=rule_diff
    )
    return environment


def _render(template: str, ledger: Ledger, **values: Any) -> str:
    text = _templates().get_template(f"{template}.md.jinja").render(state=ledger.state, **values)
    return text.rstrip() + "\n"


def _visible(ledger: Ledger, owner: str) -> dict[str, Any]:
    return {name: field for name, field in ledger.game.book.fields[owner].items() if not field.hidden}


def _rule_page(ledger: Ledger, number: str) -> str:
    versions = rule_versions(ledger, number)
    rule = ledger.state["rules"].get(number) or versions[-1].before
    return _render(
        "rule", ledger, number=number, rule=rule, versions=versions, fields=_visible(ledger, "rule")
    )


def _player_page(ledger: Ledger, handle: str) -> str:
    return _render(
        "player",
        ledger,
        handle=handle,
        player=ledger.state["players"][handle],
        fields=_visible(ledger, "player"),
        offices=[officer.title for officer in officers(ledger.game) if officer.holder == handle],
        lines=statement(ledger, handle, RECENT),
        is_whole=len(ledger.index.players[handle]) <= RECENT,
    )


def _proposal_page(ledger: Ledger, slug: str) -> str:
    game, proposal, story = ledger.game, ledger.state["proposals"][slug], story_of(ledger, slug)
    is_live = proposal["status"] in ("pending", "open")
    return _render(
        "proposal",
        ledger,
        slug=slug,
        proposal=proposal,
        story=story,
        fields={name: field for name, field in _visible(ledger, "proposal").items() if name in proposal},
        steps=[
            (cause_of(entry, game.state), steps_of(entry, game.state), entry)
            for entry in story.closes + story.afterwards
        ],
        today=preview_changes(game, slug) if is_live else None,
        outlook=preview_close(game, slug) if proposal["status"] == "open" else None,
        absent=yet_to_vote(game, slug) if is_live else [],
        options=game.book.vote_options,
    )


def _players_index(ledger: Ledger) -> str:
    game, fields = ledger.game, _visible(ledger, "player")
    keepers = [(duty, officer_for(game, duty)) for duty in ("players", *fields)]
    keepers = [(duty, officer) for duty, officer in keepers if officer]
    return _render(
        "players", ledger, order=standings(game), fields=fields, officers=officers(game), keepers=keepers
    )


def _proposals_index(ledger: Ledger) -> str:
    decided = (slug for slug in reversed(ledger.state["proposals"]) if slug not in ledger.state["_undecided"])
    recent = [slug for slug, _ in zip(decided, range(RECENT), strict=False)]
    return _render("proposals", ledger, recent=recent, officer=officer_for(ledger.game, "proposals"))


def pages_of(ledger: Ledger) -> Iterator[Page]:
    state, index = ledger.state, ledger.index
    # What any page may show, beyond the entries that concern it.
    shared = f"{len(index.redacted)}:{len(index.repairs)}:{digest(repr(state['_fields']).encode())[:8]}"
    for number, entries in index.rules.items():
        yield Page(f"rules/{number}.md", f"{entries[-1]}:{shared}", partial(_rule_page, ledger, number))
    for handle in state["players"]:
        yield Page(f"players/{handle}/README.md", None, partial(_player_page, ledger, handle))
    for slug in state["proposals"]:
        made_from = None if slug in state["_undecided"] else f"{index.proposals[slug][-1]}:{shared}"
        yield Page(f"proposals/{slug}/README.md", made_from, partial(_proposal_page, ledger, slug))
    repealed = [number for number in index.rules if number not in state["rules"]]
    yield Page("rules/README.md", None, partial(_render, "rules", ledger, repealed=repealed))
    yield Page("players/README.md", None, partial(_players_index, ledger))
    yield Page("proposals/README.md", None, partial(_proposals_index, ledger))
    yield Page(LEDGER_PAGE, None, partial(_render, "ledger", ledger, journal=ledger.journal, at=index.at))


def _on_disk(root: Path, digests: Mapping[str, str], path: str) -> str | None:
    return digest(read_file(root, path) or b"") if path == LEDGER_PAGE else digests.get(path)


def _rendered(
    ledger: Ledger, pages: list[Page], digests: Mapping[str, str], progress: Progress[Page], description: str
) -> Iterator[tuple[Page, tuple[str, bytes | None]]]:
    """Each page with its digest, and with its text if the one on disk differs."""

    def render(page: Page) -> tuple[str, bytes | None]:
        data = page.render().encode()
        page_digest = digest(data)
        return page_digest, None if page_digest == _on_disk(ledger.root, digests, page.path) else data

    is_long = len(pages) > MANY_PAGES
    half = len(pages) // 2 if is_long else len(pages)
    with meanwhile(lambda: list(map(render, pages[half:])), is_long) as second_half:
        later: list[tuple[str, bytes | None]] = []
        for index, page in enumerate(progress(pages, description)):
            later = second_half() if index == half else later
            yield page, render(page) if index < half else later[index - half]


def write_pages(
    ledger: Ledger, digests: Mapping[str, str], progress: Progress[Page] = no_progress
) -> list[str]:
    """Write each page that differs from the one on disk, given the digests of those. Returns their paths."""
    known, written = ledger.folded.pages, []
    stale = [
        page
        for page in pages_of(ledger)
        if page.made_from is None or known.get(page.path) != [page.made_from, digests.get(page.path)]
    ]
    ledger.folded.unsaved_work += sum(page.made_from is not None for page in stale)
    for page, (page_digest, data) in _rendered(ledger, stale, digests, progress, "Writing pages"):
        known[page.path] = [page.made_from or "", page_digest]
        if data is not None:
            with suppress(IsADirectoryError, NotADirectoryError, FileExistsError):  # the scan reports it
                write_whole(ledger.root, page.path, data)
                written.append(page.path)
    return written


def wrong_pages(
    ledger: Ledger, digests: Mapping[str, str], progress: Progress[Page] = no_progress
) -> list[Problem]:
    """Every generated page that is not as the ledger makes it."""
    problems = []
    for page, (_, data) in _rendered(ledger, list(pages_of(ledger)), digests, progress, "Checking pages"):
        if data is not None:
            found = _on_disk(ledger.root, digests, page.path)
            cause = (
                "This generated page is missing." if found is None else "This page differs from the ledger."
            )
            remedy = "Run `nomic tally` to restore it."
            if ledger.state["_forge"]:
                remedy = "The referee's next tally restores it."
            if page.path == LEDGER_PAGE:
                remedy = f"If git history shows no entry cut from the ledger's end: {remedy}"
            problems.append(Problem(page.path, 1, cause, remedy))
    return problems + false_rules(ledger, digests)


def false_rules(ledger: Ledger, digests: Mapping[str, str]) -> list[Problem]:
    """Files that pass for rules, and that no entry enacted."""
    real = {f"rules/{number}.md" for number in (*ledger.index.rules, "README")}
    return [
        Problem(
            path, 1, "The ledger has no such rule, and only a proposal can enact one.", "Delete the file."
        )
        for path in sorted(digests.keys() - real)
        if path.startswith("rules/") and path.lower().endswith(".md") and "/." not in path
    ]
