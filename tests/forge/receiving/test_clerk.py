"""A clerk enters the moves of players who have no account."""

import pytest

from forge.audit.test_tampering import slip_in, submit
from forge.games import as_issue, line_to_send, move, proposal, vote
from nomic_ledger.forge.commands.lines import Draft, Offered
from nomic_ledger.forge.commands.reading import commands_in
from nomic_ledger.forge.hosts.port import Account, Post

LINK = "https://lists.example.org/club/12.html?a=1&b=2"


@pytest.fixture
def club(empty):
    """cy has no account. Proposal 1, `reward`, is open on thread 1."""
    empty.found()
    empty.attach("--player=cy=-", players=["ada", "bo"])
    empty.land("ada", proposal("reward"))
    empty.referee("record")
    return empty


def run_later(game):
    game.hub.wait(120)
    game.referee("run")


def says(game, login, text, thread=1):
    """Returns what the referee answers."""
    before = len(game.hub.comments(thread))
    game.hub.wait(5)
    game.hub.comment(thread, login, text)
    run_later(game)
    return "".join(game.hub.comments(thread)[before:])


def votes(game):
    return game.state()["proposals"]["reward"]["votes"]


@pytest.mark.parametrize(
    ("text", "movers"),
    [
        ("/as cy /vote for", ["cy"]),
        (
            "From the list:\n\n- /As @Cy: /vote 1 for!\n- /as di /vote 1 against\n\n/vote 1 for",
            ["cy", "di", None],
        ),
        (f"/as cy {LINK}\n/vote for", ["cy"]),
        (f"/as cy\n<{LINK}>\n\n/vote for\n\nSent from my phone", ["cy"]),
        ("/as cy\n/vote 1 for\n/vote 2 for", ["cy", "slip"]),
        ("/as cy", ["slip"]),
        ("/as /vote for", ["slip"]),
        ("/as cy FOR", ["slip"]),
        ("/as cy /accept 12345678", ["slip"]),
        ("/as cy /as di /vote for", ["slip"]),
        ('/as cy https://example.org/"x" /vote for', ["slip"]),
        ("/as cy /move join player=di", ["slip"]),
        ("> /as cy /vote for", []),
    ],
)
def test_no_shape_makes_anothers_move_the_clerks_own(text, movers):
    post = Post(1, 7, Account(1, "keeper"), text, "2025-01-01T00:00:00Z")
    commands = commands_in(post, Offered({"join"}, ("FOR", "AGAINST")))
    assert [each.read().player if isinstance(each, Draft) else "slip" for each in commands] == movers
    assert all(each.source == (LINK if LINK in text else "") for each in commands if isinstance(each, Draft))


@pytest.mark.slow
def test_a_maintainer_enters_a_join_and_votes_and_each_is_shown_as_entered(club):
    says(club, "keeper", f"/as di /move join name=Di\n/as cy {LINK} /vote for\n/as di /vote against")
    assert votes(club) == {"cy": "FOR", "di": "AGAINST"}
    assert "(entered by keeper)" in club.hub.read("players/di/README.md")
    assert club.hub.read("proposals/reward/README.md").count("entered by keeper") == 2
    assert "has an account" in says(club, "keeper", "/as bo /vote for")
    assert "no player zed" in says(club, "keeper", "/as zed /vote for")
    assert "may enter another" in says(club, "ada", "/as cy /vote against")
    assert "is not a player" in says(club, "keeper", "/vote for")  # entering a join took no seat
    assert votes(club) == {"cy": "FOR", "di": "AGAINST"}
    club.verify()


@pytest.mark.slow
def test_a_named_clerk_sends_forms_until_the_player_has_an_account(club, hub):
    club.land("keeper", move("keeper", "referee-settings", add_clerk="bo"))
    hub.wait(5)
    hub.open_issue("bo", as_issue(vote("reward", "cy", "FOR", move="vote", player="cy", proposal="reward")))
    run_later(club)
    assert votes(club) == {"cy": "FOR"}
    hub.send("bo", vote("reward", "cy--again", "AGAINST", player="cy"))
    made = hub.open_issue("bo", f"/as cy {LINK}\n" + as_issue(proposal("flag", changes=None)))
    run_later(club)
    says(club, "keeper", line_to_send(hub.comments(made)), made)
    assert votes(club) == {"cy": "AGAINST"} and club.state()["proposals"]["flag"]["author"] == "cy"
    club.run("build")
    page = "".join(path.read_text() for path in (club.root / "site/chronicle").rglob("*.html"))
    assert page.count("(entered by bo)") >= 3 and f'href="{LINK.replace("&", "&amp;")}"' in page
    assert "`seat: cy` and `account: cy`" in says(club, "cy", "/vote for")
    club.land("keeper", move("keeper", "referee-settings", "seat", seat="cy", account="cy"))
    assert "has an account" in says(club, "bo", "/as cy /vote against")
    says(club, "cy", "/vote for")
    assert votes(club) == {"cy": "FOR"}
    club.land("keeper", move("keeper", "referee-settings", "end", remove_clerk="bo"))
    assert "may enter another" in says(club, "bo", "/as di /move join name=Di")
    club.verify()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("login", "sent", "player", "claims", "complaint"),
    [
        ("ada", "/as cy /vote for", "cy", {}, "no clerk"),
        ("ada", "/as cy /vote for", "cy", {"login": "keeper"}, "does not match"),
        ("keeper", "/as bo /vote for", "bo", {}, "had an account"),
        ("keeper", "/as di /vote for", "cy", {}, "is not what"),
        ("keeper", "/as cy /vote for", "cy", {"source": LINK}, "is not what"),
    ],
)
def test_verify_catches_a_move_that_no_clerk_entered(club, hub, login, sent, player, claims, complaint):
    hub.wait(5)
    comment = hub.comment(1, login, sent)
    receipt = {"thread": 1, "comment": comment.id, "login": login, "at": hub.now, "clerk": True, **claims}
    receipt |= {"account": hub.user(receipt["login"])["id"], "after": hub.tip, "salt": "0" * 32}
    files = vote("reward", player, "for", move="vote", player=player)
    slip_in(club, lambda ledger: submit(ledger, files, receipt))
    assert complaint in club.run("verify", "--forge", code=1)
