"""The past that the site shows is the fold of the ledger."""

import html
import json
import random
import re

import pytest
from playwright.sync_api import expect

from nomic_ledger.game.state.times import later
from nomic_ledger.game.state.values import shown
from nomic_ledger.ledger.ledger import Ledger, state_at
from support import Table, run
from support.sites import build, html_of, read

PLAYERS = ["ada", "bo", "cy"]
OWN_PARTS = ("title", "amendment", "text", "settings", "code", "readings", "keeps")
HUES = """
field("rule", "hue", Choice(["grey", "teal", "plum"]))

@move("paint", target=Rule())
def paint(target):
    change(amend=target.number, hue="teal")

@move("finish")
def finish():
    end_round("A round")
    change(amend=this_rule().number, hue="plum")
"""
FIELD_CHANGES = {"suber": [{"mutable": True}, {"mutable": False}], "paranoia": [{"clearance": "Blue"}]}


def random_change(chance, table, step):
    rules = table.state()["rules"]
    number = chance.choice([number for number, rule in rules.items() if rule["title"] != "Hues"])
    plain = [number for number, rule in rules.items() if not rule["code"]]
    edits = [{"title": f"Title {step}"}, {"readings": f"Read it {step} ways."}]
    edits += [{"hue": "plum"}] * ("hue" in rules[number]) + FIELD_CHANGES.get(table.ruleset, [])
    changes = [{"amend": int(number), **edit} for edit in edits]
    changes.append(
        {"enact": f"New {step}", "text": f"Everyone owes {step} cups of tea, as Rule {number} says."}
    )
    for other in chance.sample(plain, min(len(plain), 1)):
        changes += [
            {"repeal": int(other)},
            {"amend": int(other), "text": f"{rules[other]['text']} And {step}."},
        ]
    return chance.choice(changes)


def random_game(root, ruleset, seed, steps):
    table, chance = Table(root, ruleset), random.Random(f"{ruleset}{seed}")
    for handle in PLAYERS:
        if ruleset == "blank":
            table.write(f"players/{handle}/join.md", move="join")
        else:
            table.join(handle)
    table.tally()
    for step in range(steps):
        file, change = f"players/ada/step-{step}.md", random_change(chance, table, step)
        rules = table.state()["rules"]
        hues = [int(number) for number, rule in rules.items() if rule["title"] == "Hues"]
        if step == 2:
            table.write(
                file, move="repair", reason="Hues", changes=[{"enact": "Hues", "text": "Hued.", "code": HUES}]
            )
        elif step == steps - 2:
            table.write(file, move="repair", reason="No hues", changes=[{"repeal": hues[0], "retire": True}])
        elif hues and step % 4 == 0:
            table.write(file, move="paint", target=chance.choice(list(rules)))
        elif step % 2:
            table.propose(f"idea-{step}", table.state()["game"].get("turn") or "ada", [change])
            table.vote(f"idea-{step}", **dict.fromkeys(PLAYERS, "FOR"))
            table.day += 15
        else:
            table.write(file, move="repair", reason="Tidying", changes=[change])
        table.tally(table.day + 0.5)
    return table


def words_in(markup):
    return re.findall(r"\w+", html.unescape(re.sub(r"<[^>]*>", " ", markup)))


def shown_on(site, time):
    """The HTML of each rule that rules/as-of/ shows for a time, by number."""
    index = json.loads((site / "rules/as-of/versions.json").read_bytes())
    files = (site / f"rules/as-of/pieces-{start}.json" for start in index["starts"])
    pieces = [piece for file in files for piece in json.loads(file.read_bytes())]
    latest = {str(number): version for at, number, version in index["versions"] if at <= time}
    return {number: "".join(pieces[at] for at in version[1]) for number, version in latest.items() if version}


def fields_in(rule):
    values = (value for name, value in rule.items() if name not in OWN_PARTS and not name.startswith("_"))
    return [shown(value) for value in values if value not in ("", None)]


def assert_shows(markup, rule):
    assert words_in(re.search(r"</span> (.*?)</a></h2>", markup)[1]) == words_in(rule["title"])
    assert words_in(re.search(r'<div class="law">(.*?)</div>', markup, re.S)[1]) == words_in(rule["text"])
    assert re.findall(r'"badge of-field">.*?: (.*?)</span>', markup) == fields_in(rule)
    assert re.findall(r">Amendment (\d+)<", markup) == ([str(rule["amendment"])] if rule["amendment"] else [])


def side_of(diff, without):
    """A pattern for the words on one side of a diff, which may leave unchanged passages out."""
    passages = re.sub(f"<{without}.*?</{without}>", " ", diff, flags=re.S).split("[…]")
    return ".*".join(" ".join(words_in(passage)) for passage in passages)


def parts_of(rule):
    """The words of each part of a rule, under the label that a diff gives it."""
    parts = {**rule, **rule["settings"]}
    names = (name for name in parts if name[0] != "_" and name not in ("amendment", "keeps", "settings"))
    words = {name: " ".join(words_in(html.escape(shown(parts[name])))) for name in names}
    return {name.replace("_", " ").capitalize(): each for name, each in words.items()}


@pytest.mark.parametrize(
    ("ruleset", "seed", "steps"),
    [
        ("paranoia", 0, 8),
        *(
            pytest.param(name, 1, 16, marks=pytest.mark.slow)
            for name in ("macronomic", "paranoia", "suber", "blank")
        ),
    ],
)
def test_every_moment_and_every_diff_agrees_with_the_state(tmp_path, ruleset, seed, steps):
    table = random_game(tmp_path / "game", ruleset, seed, steps)
    site, ledger = build(table.root), Ledger.open(table.root)
    for time in {ledger.read(entry)["at"] for entries in ledger.index.rules.values() for entry in entries}:
        rules, past = json.loads(table.run("state", "--json", "--at", time))["rules"], shown_on(site, time)
        assert past.keys() == rules.keys()
        for number, rule in rules.items():
            assert_shows(past[number], rule)

    checked = 0
    for number, rule in ledger.state["rules"].items():
        for row in re.split(r"<li[^>]*>\n<b>", html_of(site, f"rules/{number}"))[1:]:
            if diffs := dict(re.findall(r"<dt>(.*?)</dt><dd[^>]*>(.*?)</dd>", row, re.S)):
                time, first = re.search(r"\?on=([^\"]*)", row)[1], rule.get("_first_number", int(number))
                before, after = (parts_of(rule_at(table.root, at, first)) for at in (later(time, -1), time))
                assert diffs.keys() - {"No difference"} == {
                    name for name in after if before[name] != after[name]
                }
                for name in diffs.keys() & after.keys():
                    assert re.fullmatch(side_of(diffs[name], "ins"), before[name])
                    assert re.fullmatch(side_of(diffs[name], "del"), after[name])
                    checked += 1
    assert checked >= steps // 4


def rule_at(root, time, first_number):
    rules = state_at(root, time)["rules"].items()
    return next(rule for number, rule in rules if rule.get("_first_number", int(number)) == first_number)


def test_a_round_has_the_fields_of_the_moment_that_it_ended_and_links_within_itself(tmp_path):
    table = Table(tmp_path / "game", "suber", PLAYERS)
    rule = {"enact": "Hues", "text": "See Rule 101.", "code": HUES}
    table.write("players/ada/hues.md", move="repair", reason="Hues", changes=[rule])
    table.write("players/ada/finish.md", move="finish")
    table.tally()
    page = read(build(table.root), "rounds/1")
    assert re.search("Rule 101 [^:]*Mutable: no Hue: grey", page.text)
    assert re.search("Hues Mutable: yes Hue: grey", page.text) and "#rule-101" in page.links


def test_an_old_number_of_a_repealed_rule_says_that_it_is_repealed(tmp_path):
    table = Table(tmp_path / "game", "suber", PLAYERS)
    table.adopt("retitle", "ada", [{"amend": 213, "title": "Stalemate"}])
    assert "This rule is now Rule 301" in read(build(table.root), "rules/213").text
    table.write("players/ada/repeal.md", move="repair", reason="Unused", changes=[{"repeal": 301}])
    table.tally()
    page = read(build(table.root), "rules/213").text
    assert "This rule was repealed on" in page and "is now" not in page
    assert "**repealed**" in table.read("rules/213.md")


@pytest.mark.slow
def test_a_rejected_transmutation_shows_what_it_would_have_changed(game):
    assert (
        "Amend Rule 112: set mutable to true. Mutable no yes"
        in read(game("suber") / "site", "proposals/other-ways-to-win").text
    )


@pytest.mark.slow
def test_a_proposed_repeal_shows_each_rule_with_the_clearance_that_it_had(game):
    page = read(game("paranoia") / "site", "proposals/overreach").text
    clearances = re.findall(r"Repeal Rule (\d+)\. Title .*? Clearance (\w+)", page)
    assert clearances == [("213", "Red"), ("112", "Blue")]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["suber", "paranoia"])
def test_a_past_day_in_the_browser_has_the_fields_of_that_day(game, visit, name):
    page = visit(game(name), "rules/as-of/")
    for day in ("2025-05-10", "2025-05-31"):
        rules = json.loads(run(game(name), "state", "--json", "--at", f"{day}T23:59:59Z"))["rules"]
        page.get_by_label("Day").fill(day)
        expect(page.get_by_role("status")).to_contain_text(f"in force at {int(day[8:])} ")
        values = [value for number in sorted(rules, key=int) for value in fields_in(rules[number])]
        expect(page.locator(".badge.of-field")).to_have_text([re.compile(f": {value}$") for value in values])
        assert len(set(values)) > 1


@pytest.mark.slow
def test_a_link_in_a_past_rule_leads_to_the_rule_of_that_day(game, visit):
    page = visit(game("macronomic"), "rules/as-of/?on=2025-04-25T14:00:00+02:00")
    expect(page.get_by_role("status")).to_contain_text("in force at 25 Apr 2025, 12:00")
    page.locator("#rule-3 .law").get_by_role("link", name="Party", exact=True).click()
    assert "rules/as-of/?on=2025-04-25" in page.url
    expect(page.locator("#rule-1 h2")).to_be_in_viewport()
    page.goto("rules/as-of/?on=2025-04-25&rule=5")
    expect(page.locator("#rule-5 h2")).to_be_in_viewport()
