"""`nomic launch`, on the stand-in."""

import shutil

import pytest

from forge.actions import Actions
from forge.games import commit_all, line_to_send
from forge.going_live import PROPOSAL, import_club, launch_through_kills
from forge.tools import git
from nomic_ledger.game.state.times import DAY
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.scaffold import FILES
from support import Table, stamp

SECRET = "a fictional secret that is long enough to be safe"
NOW = f"--now={stamp(0)}"


@pytest.fixture
def unmade(empty, hub):
    """No repository yet. Once it is made, it has GitHub's defaults."""

    def hide(request):
        if hub.settings.get("is_unmade") and hub.name in request.path:
            return 404, {"message": "Not Found"}

    hub.pages, hub.rules, empty.server.before = None, [], hide
    hub.settings |= {"is_unmade": True, "approval": "first_time_contributors"}
    return empty


@pytest.fixture
def club(unmade):
    import_club(unmade.folder, "clone", NOW)
    shutil.rmtree(unmade.root / "tools/nomic_ledger")  # the engine's copy would only slow each push
    return unmade


def with_workflows(root):
    shutil.copytree(FILES / "dot-github", root / ".github")


def launch(game, *options, **expected):
    return game.run("launch", game.address, *options, **expected)


def writes(game):
    return [each for each in game.server.requests if not each.startswith("GET") and "graphql" not in each]


def test_a_launch_sets_everything_up_and_a_second_does_nothing(club, hub):
    (club.root / "members.csv").write_text("ann,ann@example.org\n")
    (club.root / "players/token.txt").write_text("not for the world")
    printed = launch(club, "--maintainer=bo")
    assert (
        printed.startswith("This becomes public") and "stay here: members.csv, players/token.txt" in printed
    )
    assert "No account is given for cat" in printed and "maintained by keeper and bo" in printed
    assert printed.endswith(
        "ready to play.\nIn a few minutes, the site is at https://keeper.example.org/game/\n"
    )
    assert hub.read("members.csv") is hub.read("players/token.txt") is None and hub.read("Makefile")
    assert hub.rules == ["deletion", "non_fast_forward"] and not hub.secrets
    assert hub.settings["approval"] == "first_time_contributors_new_to_github"
    tip, club.server.requests = hub.tip, []
    (club.root / "players/ann/draft.md").write_text("---\nmove: leave\n---\n")
    assert "ready to play" in launch(club)
    assert hub.tip == tip and not writes(club)
    git(club.root, "pull", "--quiet")
    assert "attached to" in club.run("launch", f"{club.server.site}/keeper/other", code=2)


@pytest.mark.slow
def test_an_import_and_a_launch_are_all_that_a_whole_vote_needs(club, hub):
    launch(club)
    actions = Actions(club.server, club.folder)
    actions.settle()
    assert hub.publications
    thread = hub.open_issue("ada", PROPOSAL)
    actions.settle()
    hub.comment(thread, "keeper", line_to_send(hub.comments(thread)))
    actions.settle()
    hub.comment(thread, "ada", "/vote for")
    hub.send("bo", {"proposals/later-tea/votes/bob.md": "---\nvote: FOR\n---\n"})
    actions.settle()
    hub.wait(15 * DAY)
    hub.events.append(("schedule", {}))
    actions.settle()
    assert "ready to play" in launch(club)  # from a clone that is behind
    assert not actions.failures and club.state()["rules"]["2"]["text"].strip() == "Tea is at five."
    club.verify()


@pytest.mark.slow
def test_a_launch_that_is_killed_after_each_request_is_finished_by_the_next(unmade, hub, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    with_workflows(Table(unmade.root, recipes=["sealed-votes"]).root)
    requests = launch_through_kills(unmade.root, lambda: launch(unmade))
    assert set(writes(unmade)) <= set(requests) and requests.count("git push") == 2
    assert len(writes(unmade)) == len(set(writes(unmade))) == 5
    assert hub.secrets == {"NOMIC_SECRET": SECRET} and git(hub.bare, "rev-list", "--count", "main") == "2"
    unmade.verify()


@pytest.mark.slow
def test_a_missing_right_stops_it_with_what_is_done_and_it_goes_on_from_there(club, hub):
    hide = club.server.before
    refusal = 403, {"message": "Resource not accessible by personal access token"}
    club.server.before = lambda request: refusal if request.path.endswith("/rulesets") else hide(request)
    printed = launch(club, code=2)
    for words in (
        "Made the repository",
        "Pushed the game",
        "Turned on Pages",
        "repo and workflow",
        "Run this again",
    ):
        assert words in printed
    club.server.before = hide
    printed = launch(club)
    assert "Protected main" in printed and "Turned on Pages" not in printed and "ready to play" in printed


@pytest.mark.parametrize("branch", ["main", "notes"])
@pytest.mark.parametrize("holds", ["notes", "another game"])
def test_a_repository_that_holds_something_else_is_left_alone(empty, hub, holds, branch):
    import_club(empty.folder, "clone", NOW)
    other = empty.folder / "other"
    (other / "ledger").mkdir(parents=True)
    (other / ("notes.md" if holds == "notes" else "ledger/000000001.jsonl")).write_text('{"n":1}\n')
    git(other, "init", "--quiet")
    commit_all(other)
    git(other, "push", "--quiet", hub.bare, f"HEAD:refs/heads/{branch}")
    before = git(hub.bare, "show-ref")
    assert "holds something other than this game" in launch(empty, code=2)
    assert git(hub.bare, "show-ref") == before and not writes(empty)


def test_what_is_wrong_is_refused_before_anything_is_made(club):
    assert "Set NOMIC_TOKEN" in launch(club, code=2, token="")
    assert "https://HOST/OWNER/NAME" in club.run("launch", "keeper/game", code=2)
    assert "Bad credentials" in launch(club, code=2, token="stale")
    assert 'called "nobody"' in launch(club, "--player=cat=nobody", code=2)
    (club.root / "players/ann/draft.md").write_text("---\nmove: leave\n---\n")
    assert "Run `nomic tally` first" in launch(club, code=2)
    assert not writes(club)


@pytest.mark.slow
def test_a_game_that_seals_is_given_a_secret_and_no_secret_is_shown(unmade, hub, monkeypatch):
    monkeypatch.setenv("NOMIC_NOTIFY", "json://127.0.0.1:9/a-password")
    with_workflows(Table(unmade.root, recipes=["sealed-votes"]).root)
    printed = launch(unmade)
    assert len(hub.secrets["NOMIC_SECRET"]) == 64 and hub.secrets["NOMIC_NOTIFY"].endswith("a-password")
    assert not any(secret in printed for secret in hub.secrets.values())
    stored = dict(hub.secrets)
    assert "NOMIC_NOTIFY is set already" in launch(unmade) and hub.secrets == stored


def test_a_box_that_has_a_key_needs_the_secret_that_made_it(unmade, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    table = Table(unmade.root, players=["ada"], recipes=["sealed-votes"])
    table.propose("tea", "ada")
    table.tally(8)
    unmade.hub.now = stamp(8)
    for secret in ("", SECRET[::-1]):
        monkeypatch.setenv("NOMIC_SECRET", secret)
        assert "the secret that this game's sealed moves were made with" in launch(unmade, code=2)
    assert not writes(unmade)


@pytest.mark.slow
def test_a_private_repository_on_the_free_plan_is_launched_with_no_site(empty, hub):
    import_club(empty.folder, "clone", NOW)
    refusals = {"POST /repos/keeper/game/pages": 422, "POST /repos/keeper/game/rulesets": 403}
    hub.pages, hub.features["private"] = None, True
    empty.server.before = lambda request: (
        str(request) in refusals and (refusals[str(request)], {"message": "Pay"})
    )
    printed = launch(empty, code=1)
    assert "all who are invited" in printed and "needs a paid plan" in printed and "is attached to" in printed


@pytest.mark.slow
def test_an_idle_players_account_is_seated_unless_it_is_gone(empty, hub):
    roster = "handle,login,points,status\nann,ada,3,active\nbob,bo,5,idle\ncat,gone,1,idle\n"
    import_club(empty.folder, "clone", NOW, roster=roster)
    printed = launch(empty)
    assert "bob plays from the account bo" in printed and "cat plays" not in printed
    assert sorted(Ledger.open(empty.root).state["_accounts"].values()) == ["ann", "bob"]
