"""A seeded random walk through each form never finds the file differing from the screen.

The screen is read from the controls themselves, and the file with the engine's reader.
"""

import random
import re

import pytest
from playwright.sync_api import expect

from nomic_ledger.game.rules.prose import replaced
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import clean_handle
from support.forms import shown

pytestmark = pytest.mark.slow

STEPS = 15
TYPED = ["", "ada", "bo", "3", "1/2", "Green tea", "a: b # c", "__proto__", " spaced "]
CONTROLS = ".inputs :is(input, select, textarea):enabled"
UNFOLD_AND_READ = """each => {
    for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(each);
    return [each.type, each.value, each.length];
}"""
# A table's row and a list of two look alike by their controls' names, so a row's first is told by its label.
READ_SCREEN = """() => [...document.querySelectorAll(".inputs [name]")]
    .filter(each => each.type !== "radio" || each.checked)
    .map(each => [/(^Name|: name)$/.test(each.labels[0].textContent), each])
    .map(([key, each]) => [key ? each.name.replace(/[.]0$/, ".key") : each.name, each.value, each.type])"""


def leaves(raw, path=()):
    if isinstance(raw, str):
        return {path: raw.strip()} if raw.strip() else {}
    parts = raw.items() if isinstance(raw, dict) else enumerate(raw)
    return {place: leaf for key, part in parts for place, leaf in leaves(part, (*path, str(key))).items()}


def read_screen(page):
    """What the controls hold, nested by their names. A slug may have a dot in it."""
    tree = {}
    for name, value, kind in page.evaluate(READ_SCREEN):
        vote = re.fullmatch(r"(fields)\.(votes)\.(.+)\.(\w+)", name)
        *parents, last = vote.groups() if vote else name.removesuffix(".word").split(".")
        group = tree
        for key in parents:
            group = group.setdefault(key, {})
        text = f"{value}:00"[:19] + "Z" if value and kind == "datetime-local" else value
        assert not (text and group.get(last)), f"two controls fill {name}"
        group[last] = text or group.get(last, "")
    return tree


def as_filed(group):
    """Rows of controls, as the list or table that they stand for."""
    if isinstance(group, str):
        return group
    if not all(map(str.isdecimal, group)):
        return {key: as_filed(part) for key, part in group.items()}
    rows = list(group.values())
    if isinstance(rows[0], dict) and set(rows[0]) == {"key", "1"}:
        named = ((row["key"].strip(), row["1"]) for row in rows)
        return {name: as_filed(held) for name, held in named if name and leaves(held)}
    return [as_filed(row) for row in rows if leaves(row)]


def meaning(change, rules, title):
    """What a change comes to, leaving out whatever the rule has already."""
    rule = rules.get(change.get("amend"))
    change = dict(change)
    for part in ("settings", "keeps"):
        # The type of a declared value is shown whether or not the file spells it out.
        given = {**change.get(part, {}), **change.pop(f"_{part}", {})}
        declared = {"_".join(name.lower().split()): each for name, each in given.items()}
        change[part] = {
            name: {**each, "type": ""} if isinstance(each, dict) else {"value": each}
            for name, each in declared.items()
        }
    if "enact" in change and leaves(change):
        change["enact"] = change["enact"].strip() or title
    found = {place: " ".join(leaf.split()) for place, leaf in leaves(change).items()}
    if rule:
        settings = {name: {"value": to_raw(value)} for name, value in rule["settings"].items()}
        keeps = {
            name: to_raw({**kept, **kept["kind"], "value": kept["kind"].get("default")})
            for name, kept in rule["keeps"].items()
        }
        present = leaves({**to_raw(rule), "text": rule["_template"], "settings": settings, "keeps": keeps})
        found = {
            place: leaf for place, leaf in found.items() if leaf.split() != present.get(place, "").split()
        }
    if found == {("enact",): " ".join(title.split())}:
        return {}  # a new rule with nothing of its own yet
    return found if set(found) - {("amend",), ("player",), ("proposal",)} else {}


def with_passages_applied(change, rules):
    if "replace" not in change:
        return change
    rule, text = rules[change["amend"]], rules[change["amend"]]["_template"]
    olds, news = ([part] if isinstance(part, str) else part for part in (change["replace"], change["with"]))
    for old, new in zip(olds, news, strict=True):
        text = replaced(text, rule["settings"], old, new)
    return {**change, "text": text, "replace": "", "with": ""}


def assert_file_is_screen(page, rules):
    screen, document = read_screen(page), shown(page)
    assert not document.problems
    fields, seen = dict(document.fields), screen.get("fields", {})
    assert fields.pop("player") == (clean_handle(screen["player"]) or "HANDLE")
    assert document.body.strip() == screen.get("body", "").strip()
    del fields["move"]
    if "/proposals/" in page.url:
        assert f"/proposals/{fields.pop('proposal')}/" in page.url
    if "/revise/" in page.url:
        assert (
            page.locator("[data-part=path]").inner_text()
            == f"proposals/{seen.pop('proposal') or '…'}/proposal.md"
        )
    if "/ballot/" in page.url:
        votes = fields["votes"] = fields.get("votes", {})
        votes.update({slug: {"vote": vote} for slug, vote in votes.items() if isinstance(vote, str)})

    if screen.get("changesBy") == "none":
        assert fields.pop("changes") == "none"
    if "blanks" in screen:
        settings = fields.pop("changes")[0]["settings"]
        assert leaves(screen["blanks"]) == leaves(
            {name: settings[name]["value"] for name in screen["blanks"]}
        )

    title = fields.get("title", "").strip()
    cards = [as_filed(card) for card in seen.pop("changes", {}).values()]
    filed = fields.pop("changes", [])
    if not any("replace" in card for card in cards):
        filed = [with_passages_applied(change, rules) for change in filed]
    on_screen, in_file = (
        [found for each in group if (found := meaning(each, rules, title))] for group in (cards, filed)
    )
    assert in_file == on_screen
    assert leaves(fields) == leaves({name: as_filed(part) for name, part in seen.items()})


def use_a_control(page, chance):
    control = page.locator(CONTROLS).nth(chance.randrange(page.locator(CONTROLS).count()))
    kind, value, count = control.evaluate(UNFOLD_AND_READ)
    if kind == "radio":
        control.check()
    elif kind == "select-one":
        control.select_option(index=chance.randrange(count))
    elif kind == "datetime-local":
        control.fill(chance.choice(["", "2025-03-01T09:30"]))
    elif len(value) > 40:
        words = value.split(" ")
        words[chance.randrange(len(words))] = "tea"
        control.fill(" ".join(words))
    else:
        control.fill(chance.choice(TYPED))


def press_a_button(page, chance):
    buttons = page.locator("form.move button:enabled:visible").filter(has_not_text="Download")
    buttons.nth(chance.randrange(buttons.count())).dispatch_event("click")


def go_away_and_back(page, chance):
    page.goto(page.url.partition("?")[0] + "?vote=AGAINST&amend=3" if chance.random() < 0.5 else "play/")
    page.go_back()


def use_a_second_tab(page, chance, rules):
    second = page.context.new_page()
    second.goto(page.url)
    use_a_control(second, chance)
    assert_file_is_screen(second, rules)
    is_shared = second.evaluate("history.state.draft") == page.evaluate("history.state.draft")
    text = second.locator("[data-part=text]").input_value()
    second.close()
    if is_shared and "/whisper/" not in page.url:  # a private input stays in its own tab
        expect(page.locator("[data-part=text]")).to_have_value(text)


def urls_of(table):
    """Each form's address, and an amendment of the newest rule."""
    state = Ledger.open(table.root).state
    pages = sorted(table.root.glob("site/play/*/index.html"))
    urls = [f"play/{path.parent.name}/" for path in pages if '<form class="move' in path.read_text()]
    urls += [f"proposals/{slug}/" for slug in state["_undecided"]][:1]
    return [*urls, f"play/propose/?amend={max(state['rules'], key=int)}"]


@pytest.mark.parametrize("name", ["wishes", "complex", "crafts"])
def test_the_file_is_always_what_the_screen_shows(small, visit, name):
    rules, page = Ledger.open(small(name).root).state["rules"], visit(small(name).root)
    walked_already = [] if name == "wishes" else urls_of(small("wishes"))
    urls = [url for url in urls_of(small(name)) if url not in walked_already]
    assert len(urls) > 5
    steps = {
        use_a_control: 12,
        press_a_button: 5,
        go_away_and_back: 1,
        lambda page, _: page.reload(): 1,
        lambda page, chance: use_a_second_tab(page, chance, rules): 1,
    }
    for url in urls:
        page.goto(url)
        chance = random.Random(f"{name} {url}")
        count = STEPS * (3 if page.get_by_role("button", name="Enact a rule").count() else 1)
        for step in chance.choices(list(steps), list(steps.values()), k=count):
            step(page, chance)
            assert_file_is_screen(page, rules)
