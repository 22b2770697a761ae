import json
import shutil
from copy import copy
from functools import cache

import pytest

from nomic_ledger.cookbook import recipes_for
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.site import static
from support import Table
from support.sites import build

# Every type of input, under names that mean something to JavaScript, Jinja or a <form>.
WISHES = """
takes("vote", length=Whole("How strongly", optional=True))

@move("wish", action=Number(), items=List(), constructor=Table(), elements=Time(words=["never"]),
      reset=Flag(), keys=Text(optional=True), value=Text(optional=True),
      amend=Choice(["__proto__", "toString"], optional=True))
def wish(mover, action, items, constructor, elements, reset):
    say(f"{action} {items[1]} {constructor['__proto__']} {elements} {reset}")

@move("whisper", secret=Text(private=True))
def whisper():
    say("Hush.")
"""

DICE = """
@move("würfeln", sides=Whole())
def roll(sides):
    say(f"{sides} sides")

@offers("würfeln", "sides")
def dice(mover):
    return {6: "A cube", 20: "An icosahedron"} if mover == "ada" else [4]
"""


def club(table):
    table.propose("tea", "ada")
    table.propose("cake", "bo")
    table.tally(8)
    table.propose("later", "cy")


def complex_(table):
    table.propose("tea", "ada")
    table.vote("tea", bo="FOR")
    for slug, author in (("mine", "ada"), ("also-mine", "ada"), ("theirs", "bo")):
        table.propose(
            slug, author, [{"enact": "Hats", "text": "Hats are worn."}], opens="later", body="Why not?"
        )
    table.write("players/ada/call.md", move="call", statement="Tea is a meal.")


def wishes(table):
    keeps = {
        "motto": "none",
        "values": {"value": 0, "min": 0, "max": 9},
        "get": {"owner": "game", "value": "false"},
    }
    rule = {"enact": "Wishes", "text": "{constructor} wishes.", "settings": {"constructor": 3}}
    assert table.adopt("wishes", "ada", [rule | {"code": WISHES, "keeps": keeps}])["applied"]
    table.join("constructor")
    table.propose("constructor", "bo")
    table.propose("a.vote", "bo")


def crafts(table):
    recipes = {recipe.name: recipe.changes for recipe in recipes_for(Ledger.open(table.root).state)}
    changes = recipes["election"] + recipes["crafting"] + recipes["board"]
    table.write("players/keeper/recipes.md", move="repair", reason="To start", changes=changes)
    table.write("players/ada/call.md", move="call-election")
    rule = {"enact": "Old", "text": "Old.", "keeps": {"hats": 1, "pot": {"owner": "game", "value": 1}}}
    stock = {"player": "ada", "set": {"inventory": {"Wood": 3, "Rope": 1}}}
    scarves = {"enact": "Older", "text": "Older.", "keeps": {"scarves": 2}}
    table.write("players/keeper/stock.md", move="repair", reason="To start", changes=[rule, stock, scarves])
    table.write(
        "players/keeper/dice.md",
        move="repair",
        reason="To start",
        changes=[{"enact": "Dice", "text": "Roll.", "code": DICE}],
    )
    table.tally()
    older = next(number for number, rule in table.state()["rules"].items() if rule["title"] == "Older")
    table.write("players/keeper/repeal.md", move="repair", reason="Unused", changes=[{"repeal": older}])


def prose(table):
    keeps = {
        "coins": 5,
        "bag": {"type": "table", "value": {"Axe": 1}, "min": 0},
        "pot": {"owner": "game", "value": 0},
        "contracts": {"owner": "game", "columns": {"buyer": "player", "price": {"value": 1, "min": 1}}},
    }
    trade = {"enact": "Trade", "text": "Players trade five things a day.", "keeps": keeps}
    table.write("players/keeper/trade.md", move="repair", reason="To start", changes=[trade])
    unclear = 'Amend Rule 2 by replacing "five" with "six". If Bo agrees, repeal Rule 2.'
    for slug, body in (("unclear", unclear), ("thanks", "We thank Ada.")):
        table.write(f"proposals/{slug}/proposal.md", player="ada", title=slug.title(), body=body)
        table.vote(slug, ada="FOR", bo="FOR", cy="FOR")
    table.tally(8)
    table.write("proposals/worded/proposal.md", player="bo", title="Worded", body="Repeal Rule 2.")


GAMES = {
    "prose": ("blank", prose),
    "crafts": ("macronomic", crafts),
    "club": ("macronomic", club),
    "complex": ("paranoia", complex_),
    "wishes": ("macronomic", wishes),
}


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """A small game with its site built. Tests must not change it."""

    @cache
    def made(name):
        ruleset, play = GAMES[name]
        table = Table(tmp_path_factory.mktemp(name) / "game", ruleset)
        for handle in ("ada", "bo", "cy", "di", "ed"):
            named = {} if ruleset == "blank" else {"name": handle.title()}
            table.write(f"players/{handle}/join.md", move="join", **named)
        table.tally()
        play(table)
        table.tally()
        build(table.root)
        return table

    return made


@pytest.fixture
def playable(small, tmp_path):
    """A copy of a small game, to send moves to."""

    def copied(name):
        table = copy(small(name))
        table.root = shutil.copytree(table.root, tmp_path / name, ignore=shutil.ignore_patterns("site"))
        return table

    return copied


@pytest.fixture
def call(visit, tmp_path):
    """Call a function of one of the forms' modules in the browser, once for each list of arguments."""
    shutil.copytree(static.FOLDER / "forms", tmp_path / "site")
    (tmp_path / "site/index.html").write_text('<link rel="icon" href="data:,">')
    page = visit(tmp_path)

    def called(module, expression, cases):
        script = f"""async cases => {{
            const module = await import("./{module}");
            return JSON.parse(cases).map(each => {expression});
        }}"""
        return page.evaluate(script, json.dumps(cases))

    return called
