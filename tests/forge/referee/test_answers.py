"""Edits, reviews, moves that are sent twice, private values, and how a counted move shows it."""

import shutil

import pytest

from forge.games import as_issue, labels, line_to_send, move, proposal
from forge.tools import git
from nomic_ledger.game.state.times import DAY

pytestmark = pytest.mark.slow

CLUB = {
    "enact": "Club",
    "text": "Players keep wood, and may step or call.",
    "keeps": {"wood": "10"},
    "code": (
        "allow_acts()\n"
        '@answer("recorder")\ndef owner(of):\n    return of\n'
        '@move("step", far=Whole("How far"))\ndef step(mover, far):\n    mover.loyalty += far\n'
        '@move("call", phone=Text("Number", private=True), why=Text("Why"))\ndef call():\n    pass\n'
    ),
}


def kinds(game):
    return [each["move"]["kind"] for each in game.entries() if "receipt" in each and "move" in each]


def from_form(files, path=None):
    return f"{as_issue(files)}\n<!-- draft: {path or next(iter(files))} -->\n"


def record_twice(game):
    """The second run has no cache, and must find nothing to do."""
    game.referee("run")
    said = [len(game.hub.comments(number)) for number in game.hub.threads]
    shutil.rmtree(game.root / ".nomic")
    assert "Nothing to record" in game.referee("run")
    assert said == [len(game.hub.comments(number)) for number in game.hub.threads]
    return game.state()


def test_a_senders_own_edit_counts_from_the_edit_and_a_review_counts_as_a_comment(voting, hub):
    typo, kept = hub.comment(1, "ada", "/vote fro"), hub.comment(1, "bo", "/vote for\nIts fair")
    review = hub.review(1, "cy", "COMMENTED", "See below.", on_lines=["/vote against"])
    voting.referee("record")
    hub.comment(1, "bo", "/vote against")
    hub.wait(3 * DAY)
    hub.edit(typo, "/vote for", by="ada")
    hub.edit(kept, "/vote for\nIt's fair", by="bo")  # its vote is as it was, so the later one stands
    mended = hub.now
    assert record_twice(voting)["proposals"]["reward"]["votes"] == {
        "bo": "AGAINST",
        "cy": "AGAINST",
        "ada": "FOR",
    }
    assert (
        voting.entries()[-1]["at"] == mended and voting.entries()[-1]["receipt"]["written"] == typo.created_at
    )
    assert voting.run("verify", "--forge").count("cannot be checked") == 1
    hub.edit(review, "/vote for", by="keeper")
    hub.edit(typo, "/vote against", by="ada")
    assert record_twice(voting)["proposals"]["reward"]["votes"] == {
        "bo": "AGAINST",
        "cy": "AGAINST",
        "ada": "AGAINST",
    }
    assert any("@cy" in each and "was edited" in each for each in hub.comments(1))


def test_a_counted_vote_looks_counted(voting, hub):
    issue = hub.open_issue("ada", "/vote 1 for")
    hub.comment(1, "bo", "/vote againstSent from my iPhone")
    twice = hub.open_issue("ada", "/vote 1 FOR")
    empty = hub.open_issue("cy", "", title="cy: vote reward")
    record_twice(voting)
    [line] = hub.comments(issue)
    assert "“Reward”: FOR." in line and "(https://keeper.example.org/game/proposals/reward/)" in line
    assert line.count("\n") == 2 and "“Reward”: AGAINST." in hub.comments(1)[0]
    assert f"in #{issue}" in hub.comments(twice)[0] and kinds(voting) == ["propose", "vote", "vote"]
    assert "holds no move" in hub.comments(empty)[0] and not any(map(hub.is_open, (issue, twice, empty)))
    hub.wait(6.5 * DAY)
    voting.referee("run")
    assert "The votes of ada, bo are counted." in hub.comments(1)[-1]


@pytest.fixture
def club(empty):
    empty.found(CLUB)
    empty.attach("--merge=moves")
    return empty


def test_a_draft_is_one_move_and_two_that_look_alike_are_two(club, hub):
    step = move("ada", "step", "step-1", far="1")
    first, again = (hub.open_issue("ada", from_form(step)) for _ in range(2))
    mended = hub.open_issue("ada", from_form(move("ada", "step", "step-1", far="5")))
    hub.open_issue("ada", from_form(step, "players/ada/step-2.md"))
    hub.open_issue("bo", from_form(step))  # the name is no path of bo's
    hub.comment(first, "ada", "/step 1\n/step 1")
    club.land("ada", step)
    by_form = [hub.open_issue("bo", from_form(proposal("tea-k3"))) for _ in range(2)]
    by_hand = [hub.open_issue("cy", as_issue(proposal("cake", body=body))) for body in ("", "", "More")]
    club.referee("run")
    state = record_twice(club)
    assert kinds(club) == ["step"] * 5 + ["propose"] * 2 and list(state["proposals"]) == ["tea-k3", "cake"]
    for later_one, earlier in (
        (again, first),
        (mended, first),
        by_form[::-1],
        (by_hand[1], by_hand[0]),
        (by_hand[2], by_hand[0]),
    ):
        assert f"in #{earlier}," in hub.comments(later_one)[-1] and not hub.is_open(later_one)
    club.verify()


def test_a_mended_proposal_revises_the_first_where_the_rules_allow(empty, hub):
    empty.found(ruleset="blank")
    empty.attach("--merge=moves")
    words = '/propose\n\nAmend Rule 1 by replacing "7 days" with "{} days".'
    in_words = hub.open_issue("ada", words.format(3), title="Quicker")
    drafts = [proposal("tea-k3", [{"enact": "Tea", "text": text}]) for text in ("Tae.", "Tea.")]
    hub.open_issue("bo", from_form(drafts[0]))
    empty.referee("run")
    assert (
        "> Amend Rule 1 by replacing" in hub.comments(in_words)[0] and "```diff" in hub.comments(in_words)[0]
    )
    empty.verify()
    hub.open_issue("bo", from_form(drafts[1]))
    hub.edit(hub.threads[in_words], words.format(4), by="ada")
    quicker, tea = record_twice(empty)["proposals"].values()
    assert "4" in str(quicker["changes"]) and tea["changes"][0]["text"] == "Tea." and hub.is_open(in_words)


def test_nothing_private_is_copied_into_a_file_or_a_reply(club, hub):
    thread = hub.open_issue("ada", "/move call phone=555-0100 why=Hello")
    hub.comment(thread, "ada", "/move call phoen=555-0100 why=Hello\n/mvoe call phone=555-0100")
    hub.comment(thread, "ada", "/call why=Write to ada.private@example.org phone=555-0100")
    joining = hub.open_issue("di", "/join name=Di email=di.private@example.org")
    club.referee("run")
    hub.comment(joining, "keeper", line_to_send(hub.comments(joining)))
    assert "di" in club.record()["players"] and kinds(club) == ["call", "join"]
    said = "".join([*hub.comments(thread), *hub.comments(joining)])
    assert labels(hub.comments(thread)).count("reply") == 2 and "555" not in said and "private@" not in said
    assert git(hub.bare, "grep", "-E", r"555-0100|\.private@", "main", check=False) is None
    club.verify()


def test_acts_need_no_maintainer_and_no_edit_rolls_again(empty, hub):
    empty.found(CLUB)
    empty.attach()
    thread = hub.open_issue("ada", "The market")
    roll = hub.comment(thread, "ada", "/roll 2d6")
    hub.comment(thread, "ada", "/act I sell Bo wood: wood -3, @bo wood +3")
    hub.comment(thread, "bo", "/agree 2")
    hub.comment(thread, "cy", "/roll 2d")
    empty.referee("record")
    rolled, offered, agreed, refused = hub.comments(thread)
    assert (
        "2d6, give" in rolled and "act 2" in offered and "wood 10 → 13" in agreed and "`/roll 2d6`" in refused
    )
    empty.verify()
    hub.edit(roll, "/roll 2d6 again", by="ada")
    hub.comment(thread, "ada", "/undo 2")
    hub.comment(thread, "bo", "/agree 2")
    state = empty.record()
    assert "no edit can change" in "".join(hub.comments(thread)) and kinds(empty).count("act") == 2
    assert state["players"]["ada"]["wood"] == state["players"]["bo"]["wood"] == 10


def test_with_no_cache_a_proposal_whose_check_was_missed_is_still_previewed(voting, hub):
    number = hub.open_issue("bo", as_issue(proposal("next")))
    hub.wait(3 * DAY)
    hub.comment(1, "cy", "/vote for")
    voting.referee("record")
    shutil.rmtree(voting.root / ".nomic")
    voting.referee("run")
    assert "/accept" in hub.comments(number)[0]
