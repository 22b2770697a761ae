"""Nothing that a player sends can stop a page from being made, swell it, or forge a line of ours."""

import pytest
from jinja2 import UndefinedError

from nomic_ledger.markdown import escaping
from nomic_ledger.markdown.pages import MAX_PAGE_BYTES
from nomic_ledger.report import templating

FACE = "\N{GRINNING FACE}"
BLOAT = f"""\
change(enact="B", text="{{a}}" * 1000, settings={{"a": "{FACE}" * 49}})
for i in range(2):
    change(amend=7, settings={{"a": ["x", "{FACE}"][i % 2] * 49}})
"""


@pytest.mark.parametrize("name", ["items", "keys", "values", "get", "copy", "__class__"])
def test_a_players_name_is_never_taken_for_a_method_nor_a_method_for_a_name(name):
    def render(source, table):
        return (
            templating.environment("nomic_ledger.markdown").from_string(source).render(table=table, name=name)
        )

    assert (
        render("{{ table[name] }} {{ table.items() | list | length }} {{ table.get(name) }}", {name: 7})
        == "7 1 7"
    )
    with pytest.raises(UndefinedError):
        render("{{ table[name] }}", {})


def test_players_and_fields_named_like_methods_get_their_pages(table):
    table.join("items")
    table.tally()
    kept = dict.fromkeys(("items", "get", "values", "keys"), "3")
    table.adopt(
        "bag", "items", [{"enact": "Bag", "text": "{items} of them.", "settings": kept, "keeps": kept}]
    )
    assert "| Items | 3 |" in table.read("players/items/README.md")
    assert "| `items` | 3 |" in table.read("rules/7.md")
    assert "/players/items/README.md) | FOR |" in table.read("proposals/bag/README.md")
    table.run("verify")


def test_a_full_page_is_cut_with_a_mark_and_keeps_its_votes_and_its_result(table):
    changes = [{"run": BLOAT}, *({"enact": "Long", "text": "y" * 45_000} for _ in range(2))]
    table.propose("big", "di", changes, body="&amp; " * 20_000)
    for handle in ("ada", "bo", "cy"):
        table.write(f"proposals/big/votes/{handle}.md", player=handle, vote="FOR", body="*" * 100_000)
    table.vote("big", ed="AGAINST")
    for day, result in ((8, "It would be adopted."), (15, "- The count: 3 FOR to 1 AGAINST")):
        table.tally(day)
        page = table.read("proposals/big/README.md")
        assert len(page.encode()) < MAX_PAGE_BYTES and escaping.CUT in page
        assert result in page and "/ed/README.md) | AGAINST |" in page
    rule = table.read("rules/7.md")
    assert len(rule.encode()) < MAX_PAGE_BYTES
    assert table.state()["rules"]["7"]["text"] in rule and escaping.CUT in rule.partition("## History")[2]


@pytest.mark.slow
def test_a_crowds_votes_are_listed_by_vote(table):
    crowd = [f"citizen-{number}" for number in range(201)]
    for handle in crowd:
        table.join(handle)
    table.propose("idea", "di")
    table.vote("idea", ed="AGAINST", **dict.fromkeys(crowd, "FOR"))
    table.tally()
    page = table.read("proposals/idea/README.md")
    assert f"- FOR, from 201: {', '.join(crowd)}\n" in page and "- AGAINST, from 1: ed\n" in page


def test_a_long_account_is_cut_but_still_gives_the_result(table):
    chatter = '@on("voting closes")\ndef chatter():\n    for i in range(100):\n        say("x" * 900)\n'
    table.write(
        "players/keeper/add.md",
        move="repair",
        reason="Noise",
        changes=[{"enact": "Noise", "text": "Noise.", "code": chatter}],
    )
    table.propose("idea", "di")
    table.vote("idea", ada="FOR")
    said = table.tally(15)
    assert said.count("x" * 900) < 100
    assert "The count: 1 FOR, 0 AGAINST." in said.partition("There is more than can be shown")[2]
    assert "Proposal 1 is adopted." in said


def test_no_text_of_a_players_starts_a_line_in_the_terminal(table):
    forged = "x\nFORGED\n  FORGED\n    FORGED"
    table.write("players/eve/join.md", move="join", name=forged, nickname="eve", email="eve@example.org")
    rule = {"enact": "Motto", "text": forged, "settings": {"motto": forged}}
    table.propose("new", "eve", [rule, {"player": "eve", "set": {"nickname": forged}}])
    table.propose("run", "eve", [{"run": f"'''{forged}'''"}, {"amend": 99, "text": forged}])
    table.write("players/keeper/fix.md", move="repair", reason=forged, changes=[rule])
    said = table.check() + table.tally()
    assert said.count("FORGED") > 20
    assert not [line for line in said.splitlines() if line.lstrip().startswith("FORGED")]
