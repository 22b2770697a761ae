"""The rules keep within their budget of steps in a very large game."""

import pytest

from support import Table

HANDLES = [f"player{number}" for number in range(1000)]
FOR_EVER = '@check("rule change")\ndef for_ever(before):\n    require(before != 301, "Never.")\n'


@pytest.mark.slow
def test_paranoia_with_a_thousand_citizens(tmp_path):
    table = Table(tmp_path, "paranoia", HANDLES)
    table.propose("thrift", "player0", [{"repeal": 208}])
    table.propose("blue", "player0", [{"amend": 112, "title": "Promotion"}], clearance="Blue")
    table.propose("stall", "player0", [{"repeal": 210}])
    table.propose("entrench", "player0", [{"enact": "For ever", "text": "For ever.", "code": FOR_EVER}])
    table.write("players/player1/call.md", move="call", statement="It is crowded.")
    table.vote(
        "thrift", **{handle: "AGAINST" if number % 3 == 0 else "FOR" for number, handle in enumerate(HANDLES)}
    )
    table.vote("blue", **dict.fromkeys(HANDLES, "FOR"))
    table.vote("stall", player0="FOR")
    table.vote("entrench", player0="FOR")
    table.tally(table.day + 8)
    state = table.state()
    applied = {slug: proposal.get("applied") for slug, proposal in state["proposals"].items()}
    assert applied == {"thrift": True, "blue": True, "stall": False, "entrench": False}
    assert (state["players"]["player3"]["plasticreds"], state["void"]) == (10, [])


@pytest.mark.slow
def test_a_flood_of_internomic_proposals_stops_nobody_from_joining(table):
    records = "{str(n): {'title': 'More', 'vote': None, 'opinions': {}} for n in range(FIRST, FIRST + 2000)}"
    for first in range(0, 10_000, 2000):
        code = f"game.internomic.update({records.replace('FIRST', str(first))})"
        table.write(
            f"players/keeper/{first}.md", move="repair", reason="As ada could", changes=[{"run": code}]
        )
    table.join("flo")
    table.tally()
    assert (len(table.state()["game"]["internomic"]), table.state()["void"]) == (10_000, [])
