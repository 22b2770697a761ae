"""Ordinary procedure, as the settings of the one rule that `blank` and an import have."""

import pytest

from cookbook.kitchen import EVERYONE, Kitchen
from support import stamp
from support.scenarios import waiting_on

CHARTER = {"enact": "Charter", "text": "Be kind.", "mutability": "Immutable", "keeps": {"hats": 1}}


class Club(Kitchen):
    def decree(self, *changes):
        assert self.make("ada", "repair", reason="Setting the scene", changes=list(changes)) is None

    def choose(self, **settings):
        self.decree({"amend": 1, "settings": settings})

    def result(self, votes, changes=None, **fields):
        """`votes` has a letter for each player: For, Against, aBstain, or - for none."""
        slug = f"p{len(self.state()['proposals'])}"
        self.propose(slug, "ada", changes, **fields)
        words = {"F": "FOR", "A": "AGAINST", "B": "ABSTAIN"}
        self.vote(
            slug, **{handle: words[vote] for handle, vote in zip(EVERYONE, votes, strict=True) if vote != "-"}
        )
        self.tally(self.day + 8)
        return self.proposal(slug)

    def proposal(self, slug):
        return self.state()["proposals"][slug]


@pytest.fixture
def club(tmp_path):
    game = Club(tmp_path / "game", "blank", EVERYONE)
    yield game
    game.run("verify")


@pytest.mark.parametrize(
    ("settings", "adopted", "rejected"),
    [
        ({"quorum": 1}, "F----", "FA---"),
        ({"quorum": 3}, "FBB--", "FB---"),
        ({"majority_of": "players"}, "FFFAA", "FFBB-"),
        ({"threshold": 66}, "FFABB", "FFFAA"),
        ({"majority_of": "players", "threshold": 80}, "FFFF-", "FFF--"),
    ],
)
def test_what_it_takes_to_adopt(club, settings, adopted, rejected):
    club.choose(**settings)
    assert [club.result(votes)["status"] for votes in (adopted, rejected)] == ["adopted", "rejected"]


def test_an_author_can_ask_for_a_higher_share_and_not_a_lower(club):
    assert [club.result(votes, threshold=75)["status"] for votes in ("FFFA-", "FFA--")] == [
        "adopted",
        "rejected",
    ]
    club.choose(threshold=100)
    assert club.result("FFFA-", threshold=50)["status"] == "rejected"


def test_an_immutable_rule_needs_every_player_by_whatever_road(club):
    club.decree(CHARTER)
    for change in ({"repeal": 2}, {"amend": 2, "mutability": "mutable"}):
        assert club.result("FFFF-", [change])["status"] == "rejected"
    for change in (
        {"run": "change(repeal=2)"},
        {"amend": 1, "settings": {"immutable_threshold": 0}},
        {"repeal": 1},
    ):
        assert club.result("FFFF-", [change])["applied"] is False
    prose = club.result("F----")
    assert "needs 100%" in club.make("ada", "carry-out", proposal=prose["number"], changes=[{"repeal": 2}])
    assert club.result("F----", [{"amend": 1, "settings": {"quorum": 2}}])["applied"]
    assert club.result("FFFFF", [{"repeal": 2}])["applied"]


def test_votes_that_follow_another(club):
    club.propose("tea", "ada")
    for mover, voter in [("bo", "ada"), ("cy", "bo"), ("di", "ed"), ("ed", "di")]:
        assert club.make(mover, "vote-as", proposal="tea", voter=voter) is None
    club.vote("tea", ada="FOR")
    club.tally(8)
    assert club.proposal("tea")["tally"] == {"FOR": 3, "AGAINST": 0}
    assert club.proposal("tea")["ballots"]["di"] == "ABSTAIN"


def test_a_revision_clears_the_votes_and_starts_the_days_again(club):
    club.propose("tea", "ada")
    club.vote("tea", bo="FOR", cy="AGAINST")
    club.tally(5)
    club.propose("tea", "ada", title="Green tea")
    assert club.last_refusal() is None
    assert (club.proposal("tea")["votes"], club.proposal("tea")["closes"]) == ({}, stamp(club.day + 7))
    assert "Only its author" in club.make("bo", "withdraw", proposal="tea")
    assert "has not voted" in club.make("bo", "retract", proposal="tea")


def test_each_procedure_can_be_switched_off(club):
    club.choose(
        **dict.fromkeys(["abstaining", "following", "retracting", "withdrawing", "revising"], "may not")
    )
    club.propose("tea", "ada")
    club.vote("tea", ada="FOR", bo="ABSTAIN")
    assert club.last_refusal()
    club.propose("tea", "ada", title="Green tea")
    assert club.last_refusal() and club.make("bo", "vote-as", proposal="tea", voter="ada")
    assert club.make("ada", "retract", proposal="tea") and club.make("ada", "withdraw", proposal="tea")


def test_an_early_close_waits_for_what_it_cannot_know(club):
    club.choose(close_early="when the result is certain", majority_of="players")
    club.propose("tea", "ada")
    club.vote("tea", ada="FOR", bo="FOR")
    club.make("cy", "vote-as", proposal="tea", voter="di")
    assert club.proposal("tea")["status"] == "open"
    club.make("cy", "vote-as", proposal="tea", voter="bo")
    assert club.proposal("tea")["status"] == "adopted"


def test_an_officer_declares_the_result(club):
    club.choose(decided_by="@Bo")
    club.propose("tea", "ada", [{"enact": "Tea", "text": "Drink tea."}])
    club.vote("tea", ada="AGAINST")
    assert club.make("bo", "declare", proposal="tea", result="adopted", reason="Too soon")
    assert "By the count it would be rejected" in club.tally(100)
    assert (club.proposal("tea")["tally"], waiting_on(club.root)) == (
        {"FOR": 0, "AGAINST": 1},
        ["bo declare tea"],
    )
    club.vote("tea", cy="FOR")
    assert "has closed" in club.last_refusal() and club.make("ada", "withdraw", proposal="tea")
    assert club.make("cy", "declare", proposal="tea", result="adopted", reason="I say so")
    assert club.make("bo", "declare", proposal="tea", result="adopted", reason="By acclaim") is None
    assert (club.proposal("tea")["applied"], waiting_on(club.root)) == (True, [])


def test_an_absent_officer_cannot_lock_the_game(club):
    club.choose(decided_by="bo")
    assert club.result("F----")["status"] == "open"
    assert club.result("F----", [{"amend": 1, "settings": {"decided_by": "cy"}}])["status"] == "open"
    club.tally(club.day + 30)
    assert (club.proposal("p1")["applied"], waiting_on(club.root)) == (True, ["cy declare p0"])
    club.make("cy", "leave")
    assert (club.proposal("p0")["status"], waiting_on(club.root)) == ("adopted", [])


@pytest.mark.parametrize(
    ("recorded_by", "may"), [("their owner", "cy"), ("anyone", "bo cy di"), ("di", "di")]
)
def test_who_records_a_value(club, recorded_by, may):
    club.decree(CHARTER)
    club.choose(recorded_by=recorded_by)
    refusals = {
        h: club.make(h, "record", field="hats", of="cy", value=2, reason="A gift") for h in EVERYONE[1:4]
    }
    assert [handle for handle, refusal in refusals.items() if refusal is None] == may.split()


def test_a_leavers_vote_is_not_counted_and_their_name_waits_for_them(club):
    assert "belongs to cy" in club.make("bo", "rename", name="CY")
    assert club.make("bo", "rename", name="Bo the Bold") is None
    club.propose("tea", "ada")
    club.vote("tea", ada="FOR", bo="AGAINST")
    club.make("bo", "leave")
    club.tally(8)
    assert club.proposal("tea")["status"] == "adopted"
    assert club.make("bo", "join") is None and club.player("bo")["name"] == "Bo the Bold"


def test_an_amendment_of_prose_about_voting_is_pointed_to_the_settings(club):
    club.decree(
        {"enact": "Ballots", "text": "A proposal needs a simple majority."}, {"enact": "Tea", "text": "Tea."}
    )
    club.propose("tea", "ada", [{"amend": 3, "text": "Two thirds of the pot is tea."}])
    assert "settings" not in club.check()
    club.propose("stricter", "ada", [{"amend": 2, "replace": "a simple majority", "with": "two thirds"}])
    assert "Rule 1 decides votes, by its settings voting_days, threshold" in club.check()
