"""Whose move it is, and when it was made."""

import pytest

from forge.games import join, labels, move, proposal, vote
from nomic_ledger.game.play.draws import draw_index
from nomic_ledger.game.state.times import DAY, later
from nomic_ledger.ledger.ledger import Ledger
from support import stamp

pytestmark = pytest.mark.slow

CLOSE = later(stamp(8), 10)


def votes(state):
    return state["proposals"]["reward"]["votes"]


def test_one_player_cannot_edit_anothers_ballot(voting, hub):
    voting.land("bo", vote("reward", "bo", "FOR"))
    number = hub.send("cy", vote("reward", "bo", "AGAINST"))
    assert "Name it `cy.md`" in voting.check(number) and hub.status(number) == "failure"
    hub.merge(number)
    voting.land("cy", vote("reward", "bo--2", "AGAINST", player="bo"))
    state = voting.record()
    assert votes(state) == {"bo": "FOR"}
    assert "the account cy plays as cy" in state["void"][1]["reason"]

    # The text that was void from cy counts from bo, though the merge changes nothing.
    voting.land("bo", vote("reward", "bo", "AGAINST"), start=hub.pulls[2].merge)
    assert votes(voting.record()) == {"bo": "AGAINST"}
    voting.verify()


def test_a_sock_puppet_gets_no_seat_without_a_maintainer(empty, hub):
    empty.found()
    empty.attach("--merge=moves")
    second_seat, puppet = hub.send("ada", join("ada2")), hub.send("puppet", join("puppet"))
    offer = hub.send("ada", move("ada", "offer", office="love", to="bo"))
    with_proposal = hub.send("puppet", join("puppet") | proposal("mine"))
    empty.referee("run")
    assert [hub.is_merged(each) for each in (second_seat, puppet, with_proposal, offer)] == [False] * 3 + [
        True
    ]
    assert "One account is one player" in hub.comments(second_seat)[0]
    assert "a maintainer may merge it" in hub.comments(puppet)[0]
    hub.merge(second_seat)
    empty.land("twins", join("castor") | join("pollux"))
    assert list(empty.record()["players"]) == ["ada", "bo", "cy", "castor"]


def test_two_pull_requests_cannot_spend_the_same_points(empty, hub):
    code = (
        '@move("give", to=Player("Who gets it"))\n'
        "def give(mover, to):\n"
        '    require(mover.loyalty >= 10, "That is more than you have.", "Earn some.")\n'
        "    mover.loyalty -= 10\n"
        "    to.loyalty += 10\n"
    )
    no_floor = {"amend": "2", "settings": {"party_floor": "0"}}
    empty.found({"enact": "Gifts", "text": "A player may give ten loyalty.", "code": code}, no_floor)
    empty.attach()
    first, second = (hub.send("ada", move("ada", "give", file=to, to=to)) for to in ("bo", "cy"))
    empty.referee("sweep")
    assert hub.status(first) == hub.status(second) == "success"
    hub.merge(first)
    assert "more than you have" in empty.check(second)  # though no tally has recorded the first
    hub.merge(second)
    empty.referee("run")
    assert [player["loyalty"] for player in empty.state()["players"].values()] == [0, 20, 10]
    assert labels(hub.comments(second)) == ["verdict", "void"]


@pytest.mark.parametrize("method", ["merge", "rebase", "fast-forward"])
def test_grinding_commit_hashes_does_not_fix_a_draw(game, hub, method):
    """The very same commit, merged a second later, draws something else."""
    start, draws = hub.tip, set()
    number = hub.send("ada", move("ada", "offer", office="love", to="bo"))
    for _ in range(2):
        hub.wait(1)
        hub.merge(number, method)
        game.referee("record")
        played = Ledger.open(game.root / ".nomic/referee/tree").game
        played.previewing = False
        draws.add(draw_index(played, 10**12))
        hub.push_back(start)
    assert len(draws) == 2


def test_no_check_reveals_a_draw(empty, hub):
    code = '@move("roll")\ndef roll(mover):\n    mover.loyalty = draw(list(range(5000, 6000)))\n'
    empty.found({"enact": "Dice", "text": "A player may roll.", "code": code})
    empty.attach()
    comment = empty.check(hub.send("ada", move("ada", "roll")))
    assert "depends on a draw" in comment and "→" not in comment


def test_a_stranger_who_takes_a_freed_login_does_not_take_its_seat(game, hub):
    hub.rename("bo", "Bo-Renamed")
    game.land("ada", proposal("reward"))
    game.land("bo", vote("reward", "bo--stranger", "AGAINST"))
    game.land("bo", {"players/bo/again.md": join("bo")["players/bo/join.md"]})
    game.land("bo-renamed", vote("reward", "BO", "FOR"))
    state = game.record()
    assert votes(state) == {"bo": "FOR"}
    assert "is not a player's" in state["void"][0]["reason"]
    assert "belongs to another account" in state["void"][1]["reason"]
    game.record(days=8)
    game.referee("announce")
    assert "For @ada, @Bo-Renamed (bo), @cy." in hub.comments(1)[-1]


def test_a_forged_date_does_not_make_a_late_vote_punctual(voting, hub):
    hub.now = later(CLOSE, 1)
    number = hub.send("bo", vote("reward", "bo", "FOR", at=stamp(2)))
    assert "Take out the `at` line" in voting.check(number)
    hub.merge(number)
    voting.land("cy", vote("reward", "cy", "FOR"), date=stamp(2))
    state = voting.record()
    assert votes(state) == {} and len(state["void"]) == 2


@pytest.mark.parametrize("method", ["merge", "squash", "rebase", "fast-forward"])
def test_an_old_branch_does_not_age_a_new_proposal(game, hub, method):
    number = hub.send(
        "ada", {"proposals/reward/proposal.md": "Notes"}, proposal("reward"), date="2020-01-01T00:00:00Z"
    )
    hub.now = stamp(30)
    hub.merge(number, method)
    state = game.record()
    record = state["proposals"]["reward"]
    assert (record["status"], record["opens"], record["closes"]) == ("open", stamp(30), stamp(37))
    assert not state["void"]
    game.verify()


def test_a_schedule_that_was_off_for_months_catches_up_with_the_same_result(voting, hub):
    voting.land("ada", vote("reward", "ada", "FOR"))
    hub.now = later(CLOSE, -1)
    with_a_second_to_spare = hub.send("bo", vote("reward", "bo", "FOR"))
    hub.now = CLOSE
    voting.land("cy", vote("reward", "cy", "AGAINST"))  # on the stroke
    hub.merge(with_a_second_to_spare)
    hub.wait(200 * DAY)
    hub.events[:] = [("schedule", {})]
    voting.actions.deliver(*hub.events.pop())
    record = voting.state()["proposals"]["reward"]
    assert (record["status"], record["closes"], record["tally"]) == (
        "adopted",
        CLOSE,
        {"FOR": 2, "AGAINST": 0},
    )
    assert labels(hub.comments(1)) == ["result"]
    [publication] = [event for _, event in hub.events if event.get("workflow") == "publish.yml"]
    assert stamp(208) < publication["inputs"]["tallied_at"] <= hub.now


def test_a_deadline_waits_for_merges_that_the_forge_may_not_show_yet(voting, hub):
    hub.now = later(CLOSE, 59)
    assert voting.record()["proposals"]["reward"]["status"] == "open"
    hub.wait(1)
    assert voting.record()["proposals"]["reward"]["status"] == "rejected"


def test_a_deleted_fork_does_not_stop_the_referee(voting, hub):
    merged, waiting = (
        voting.land("bo", vote("reward", "bo", "FOR")),
        hub.send("cy", vote("reward", "cy", "FOR")),
    )
    hub.delete_fork(merged)
    hub.delete_fork(waiting)
    voting.referee("run")
    assert votes(voting.state()) == {"bo": "FOR", "cy": "FOR"}


def test_a_deleted_account_cannot_join_and_spoils_no_receipt(voting, hub):
    number = voting.land("bo", vote("reward", "bo", "FOR"))
    voting.record()
    hub.pulls[number].user = hub.pulls[number].fork_owner = hub.user("ghost")
    voting.land("ghost", join("spook"))
    assert "is deleted" in voting.record()["void"][0]["reason"]
    assert "the author of pull request 2 is deleted. " in voting.run("verify", "--forge")


def test_a_branch_in_someone_elses_fork_is_refused(voting):
    voting.land("bo", vote("reward", "bo", "FOR"), fork="cy")
    voting.land("cy", vote("reward", "cy", "FOR"), fork="keeper")  # the game's own repository
    state = voting.record()
    assert votes(state) == {"cy": "FOR"} and "someone else's fork" in state["void"][0]["reason"]


def test_the_rules_learn_that_an_account_is_a_bot(empty, hub):
    empty.found(players=(), ruleset="paranoia")
    empty.attach(players=())
    hub.user("helper[bot]", "Bot")
    empty.land("helper[bot]", move("helper", "join"))
    empty.land("ada", move("ada", "join"))
    state = empty.record()
    assert list(state["players"]) == ["ada"] and "A bot is not" in state["void"][0]["reason"]
    empty.verify()
