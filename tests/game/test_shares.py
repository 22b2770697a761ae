"""A limit that one player's moves reach voids their next, and stops nobody else."""

import pytest

from nomic_ledger.game.state.limits import MAX_RUNNING_MOVES

EACH = """
field("game", "count", Whole())
field("game", "log", List())
@move("bid", lot=Whole(), amount=Whole())
def bid():
    pass
def take(mover):
    game.count += 1
    {}
@move("take")
def by_move(mover):
    take(mover)
@on("proposal decided")
def at_the_close(proposal):
    take(proposal.author)
"""
TAKINGS = {
    "waits": '[expect(p, "bid", lot=game.count) for p in players()]',
    "events": '[schedule("later", after(days=99), p=p) for p in players()]',
    "boxes": 'make_box("bid", ["amount"], lot=game.count)',
    "rules": 'change(enact="Mine", text="Mine.")',
    "storage": 'game.log.append("x" * 4_999)',
}


@pytest.mark.parametrize("taking", TAKINGS)
def test_a_flood_voids_only_its_own_moves(bench, taking):
    bench.enact(EACH.format(TAKINGS[taking]))
    bench.propose("tea", "bo")
    for number in range(MAX_RUNNING_MOVES + 2):
        bench.write(f"players/bo/take-{number}.md", move="take")
    bench.write("players/cy/take.md", move="take")
    bench.vote("tea", bo="FOR")
    bench.tally(15)
    state = bench.state()
    assert [each["path"] for each in state["void"]] == ["players/bo/take-100.md", "players/bo/take-101.md"]
    assert "bo's earlier take moves" in state["void"][0]["reason"]
    assert (state["proposals"]["tea"]["status"], state["game"]["count"]) == ("adopted", 102)


def test_a_share_is_free_again_once_its_events_are_over(bench):
    bench.enact(EACH.format('schedule("later", after(days=1))'))
    for number in range(2 * MAX_RUNNING_MOVES):
        bench.write(f"players/bo/take-{number}.md", day=1 + number // 50, move="take")
    bench.tally()
    assert bench.state()["void"] == []


def test_no_number_kept_by_hand_can_overflow_a_close(bench):
    bench.repair({"enact": "Hats", "text": "Hats.", "keeps": {"hats": "0"}})
    assert "stays within" in bench.move("bo", "record", field="hats", value="9" * 18, reason="Many.")
