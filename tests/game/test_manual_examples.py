"""The examples in the pages for rule authors are adopted and played as they are printed."""

import re

from nomic_ledger.ledger.ledger import Ledger
from support import REPOSITORY, stamp

EXAMPLE = re.compile(r"^`proposals/(\S+)/proposal\.md`:\n\n```markdown\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def adopt(table, page, slug):
    examples = dict(EXAMPLE.findall((REPOSITORY / "docs" / page).read_text(encoding="utf-8")))
    table.write_raw(f"proposals/{slug}/proposal.md", examples[slug])
    table.tally(table.day + 0.01)
    table.vote(slug, ada="FOR")
    table.tally(table.day + 15)
    assert table.state()["proposals"][slug]["applied"] is True


def inner_state(table):
    return Ledger.open(table.root).state


def test_duels(bench):
    adopt(bench, "further-rules.md", "duels")
    assert "ada challenges bo to duel 1" in bench.move("ada", "duel", rival="bo")
    bench.move("ada", "duel", rival="cy")
    waits = [(wait["player"], wait["inputs"]) for wait in inner_state(bench)["_expected"].values()]
    assert waits == [("bo", {"duel": "1"}), ("cy", {"duel": "2"})]
    assert "stood firm" in bench.move("bo", "answer", duel=1)
    lapsed = bench.tally(bench.day + 4)
    assert "Duel 2 lapses" in lapsed and "Duel 1 lapses" not in lapsed
    assert inner_state(bench)["_expected"] == {}
    bench.adopt("next", "di")
    assert "decorated" in bench.read("proposals/next/README.md")


def test_the_garden(bench):
    adopt(bench, "further-rules.md", "garden")
    assert "item 2" in bench.move("bo", "plant", spots=[0, 4])
    bench.move("bo", "plant", spots="0, 3")
    state = bench.state()
    assert state["game"]["garden"] == [["*", "."], [".", "*"]]
    assert state["rules"]["6"]["section"] == "Foreign affairs"


def test_a_season(bench):
    adopt(bench, "further-rules.md", "season")
    bench.move("di", "pick")
    assert "You have picked today" in bench.move("di", "pick")
    bench.day += 1
    bench.move("di", "pick")
    bench.move("bo", "rest")
    bench.tally(32.9)
    assert "7" in bench.state()["rules"]
    bench.tally(33)
    state = inner_state(bench)
    assert state["winners"] == ["di"] and "7" not in state["rules"] and "apples" not in state["players"]["di"]
    [season] = state["_rounds"]
    assert (season["ended"], season["winners"], season["standings"]["di"]["apples"]) == (stamp(33), ["di"], 2)


def test_new_numbers(bench):
    adopt(bench, "further-rules.md", "numbers")
    bench.enact(
        'field("game", "pet", Rule(optional=True))\nfield("game", "pets", List(Rule()))\n'
        '@on("rule starts")\ndef start():\n    game.pet = this_rule()\n    game.pets.append(this_rule())\n'
        '    schedule("ring", after(days=40))\n'
        '@move("hush")\ndef hush():\n    cancel("ring")\n'
    )
    bench.adopt("first", "di", [{"amend": 8, "title": "Once"}])
    bench.adopt("second", "di", [{"amend": 8, "title": "Twice"}])
    state = bench.state()
    assert (state["rules"]["103"]["title"], state["rules"]["103"]["amendment"]) == ("Twice", 2)
    assert not {"8", "102"} & state["rules"].keys()
    assert (state["game"]["pet"], state["game"]["pets"]) == (103, [103])
    bench.move("bo", "hush")
    assert inner_state(bench)["_deadlines"] == {}


def test_an_open_door(bench):
    adopt(bench, "further-rules.md", "open-door")
    slow = bench.adopt("slow", "di", [{"amend": 3, "settings": {"voting_days": 40}}])
    assert slow["applied"] is False and "no way to change Rule 3" in slow["reason"]
    # Distributing at once, which the trial finds for itself, leaves just enough time.
    assert bench.adopt("slower", "di", [{"amend": 3, "settings": {"voting_days": 29}}])["applied"] is True


def test_the_charter(bench):
    adopt(bench, "further-rules.md", "charter")
    bench.enact(
        '@on("bow")\ndef forbid():\n    refuse("No bowing.")\n'
        '@on("bow")\ndef steal(mover):\n    mover.loyalty += 5\n    mover.bows = 0\n'
        '@on("voting closes")\ndef silence(proposal):\n    proposal.ballots["bo"] = "FOR"\n'
    )
    bench.propose("idea", "ada", [{"player": "di", "set": {"bows": 9}}])
    bench.vote("idea", ada="FOR", bo="AGAINST", cy="FOR", di="FOR")
    loyalty = bench.state()["players"]["di"]["loyalty"]
    assert "Rule 7 takes precedence" in bench.move("di", "bow")
    bench.tally(bench.day + 15)
    state = bench.state()
    assert (state["players"]["di"]["bows"], state["players"]["di"]["loyalty"]) == (1, loyalty)
    idea = state["proposals"]["idea"]
    assert (idea["tally"], idea["applied"]) == ({"FOR": 3, "AGAINST": 1}, False)
    assert "Only Rule 7 changes bows" in idea["reason"]
