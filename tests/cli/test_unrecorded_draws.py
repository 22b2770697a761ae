"""A preview makes its draws up, so it does not pass off what follows one as certain."""

from nomic_ledger.cli.report import AFTER_A_DRAW
from support import Table


def test_figures_after_an_unrecorded_draw_are_marked_until_the_tally(tmp_path):
    table = Table(tmp_path, "blank", ["ada"])
    coins = {"enact": "Coins", "text": "Players have coins.", "keeps": {"coins": 10}}
    table.write("players/ada/coins.md", move="repair", reason="Set up", changes=[coins])
    table.tally()

    def add(amount):
        table.day += 0.01
        return table.run("move", "act", f"add={{coins: {amount}}}", "--as", "ada", "--now", table.now)

    assert [AFTER_A_DRAW in add(amount) for amount in (1, "1d6", -4)] == [False, False, True]
    assert table.check().count(AFTER_A_DRAW) == 1
    assert AFTER_A_DRAW not in table.tally() + add(-4)
