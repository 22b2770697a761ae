"""Attaching a game, the doctor, and changing the referee's settings afterwards."""

import pytest

from forge.games import commit_all, join, move, proposal, vote
from nomic_ledger.forge.settings.attachment import parse_address
from support import run, snapshot, stamp

GIFT = move("keeper", "repair", reason="A gift", changes=[{"player": "cy", "add": {"loyalty": "7"}}])


def settings(handle="keeper", file=None, **fields):
    return move(handle, "referee-settings", file, **fields)


def test_attaching_refuses_what_is_wrong_and_changes_nothing(empty, hub):
    empty.found(players=["ada", "bo"])
    before, usual = (
        snapshot(empty.root / "ledger"),
        [empty.address, "--maintainer=keeper", "--player=ada=ada"],
    )
    cases = [
        (usual, "add --player HANDLE=LOGIN for bo"),
        ([*usual, "--player=bo=nobody"], 'called "nobody"'),
        ([*usual, "--player=bo=ADA"], "one account is one player"),
        ([*usual, "--player=bo=bo", "--player=zed=cy"], "no player zed"),
        ([*usual, "--player=bo"], "as HANDLE=LOGIN"),
        (
            [f"{empty.server.site}/keeper/other", *usual[1:], "--player=bo=-"],
            "Check the repository's address",
        ),
        (["keeper/game", *usual[1:], "--player=bo=-"], "https://HOST/OWNER/NAME"),
    ]
    for words, complaint in cases:
        assert complaint in empty.run("attach", *words, code=2)
    assert "Bad credentials" in empty.run("attach", *usual, "--player=bo=-", code=2, token="stale")
    hub.push({"docs/news.md": "Ahead"})
    assert "git pull" in empty.run("attach", *usual, "--player=bo=-", code=2)
    assert snapshot(empty.root / "ledger") == before
    empty.pull()
    empty.run("attach", f"{empty.address}.git", *usual[1:], "--player=bo=-", token="")
    assert "already" in empty.run("attach", *usual, code=2)


def test_only_this_machine_may_be_reached_without_tls():
    assert parse_address("http://forge.example.org/ada/game") is None
    assert parse_address("https://forge.example.org/git/ada/game.git") == (
        "https://forge.example.org/git",
        "ada/game",
    )


def test_the_doctor_names_each_wrong_setting_until_none_is_left(empty, hub):
    empty.found(players=["ada"])
    assert "not attached" in empty.run("doctor", code=1)
    empty.run("attach", empty.address, "--maintainer=keeper", "--player=ada=-", "--merge=none")
    assert "Commit everything, and push" in empty.run("doctor", code=1)
    commit_all(empty.root)
    empty.push()
    printed = empty.run("doctor")
    assert "No account plays as ada" in printed and "`merge: votes`" in printed
    assert "could not be read" in empty.run("doctor", token="")
    pages, hub.pages, hub.rules = hub.pages, None, ["pull_request"]
    hub.workflows["schedule.yml"] = "disabled_inactivity"
    hub.settings = {"enabled": False, "approval": "first_time_contributors"}
    hub.settings["protection"] = {"required_status_checks": {"contexts": ["x"], "checks": []}}
    hub.push({".github/workflows/publish.yml": None})
    printed = empty.run("doctor", code=1)
    for words in (
        "set Source to GitHub Actions",
        "pull_request, required_status_checks",
        "schedule.yml is switched off",
        "publish.yml is missing",
        "allow all actions",
        "new to GitHub",
        "block force pushes",
        "5 things to mend",
    ):
        assert words in printed
    hub.pages = pages | {"build_type": "legacy"}
    assert "publishes a branch" in empty.run("doctor", code=1)


def test_the_doctor_sees_what_else_keeps_players_out(game, hub):
    assert "only one maintainer" in game.run("doctor")
    hub.features = {"has_issues": False, "pull_request_creation_policy": "collaborators_only"}
    hub.rules += ["workflows", "code_scanning", "committer_email_pattern"]
    hub.settings["limits"] = {"limit": "contributors_only", "origin": "repository", "expires_at": stamp(9)}
    rules = [
        {"type": "restrict_action_events", "parameters": {"allowed_events": ["push", "schedule"]}},
        {"type": "restrict_actions_actors"},
    ]
    hub.settings["policies"] = [
        {"name": name, "enforcement": name, "rules": rules} for name in ("active", "disabled")
    ]
    game.server.headers["Sunset"] = "Sun, 10 Mar 2030 00:00:00 GMT"
    printed = game.run("doctor", code=1)
    for words in (
        "Issues are off",
        "Only collaborators can open",
        "code_scanning, committer_email_pattern, workflows",
        "limited to contributors",
        "bars these events: issue_comment, issues, pull_request,",
        "keeps players from starting",
        "on Sun, 10 Mar 2030",
        "6 things to mend",
    ):
        assert words in printed
    hub.features["has_pull_requests"] = False
    assert "Pull requests are off" in game.run("doctor", code=1)
    game.server.before = lambda request: (410, {"message": "Gone"}) if ".git/" not in request.path else None
    assert "run `nomic upgrade`" in game.referee("tally", code=2)


@pytest.mark.slow
def test_an_imported_rosters_logins_seat_its_players(empty):
    (empty.folder / "rules.md").write_text("# Rule 1. Be kind\n\nPlayers are kind.\n")
    (empty.folder / "roster.csv").write_text("handle,login\nann,ada\nbob,nobody\n")
    run(empty.folder, "import", "clone", "--rules=rules.md", "--roster=roster.csv", f"--now={stamp(0)}")
    empty.publish()
    words = ["attach", empty.address, "--maintainer=keeper"]
    assert "--player bob=LOGIN" in empty.run(*words, code=2)
    printed = empty.run(*words, "--player=bob=bo")
    assert "ann plays from the account ada" in printed and "bob plays" not in printed


@pytest.mark.slow
def test_maintainers_and_the_merge_setting_change_on_the_record(voting, hub):
    voting.land("bo", settings("bo", add_maintainer="bo"))
    voting.land("keeper", settings(add_maintainer="@Cy", merge="none"))
    voting.land("cy", settings("cy", remove_maintainer="keeper"))
    voting.land("cy", settings("cy", "last", remove_maintainer="cy"))
    voting.land("keeper", GIFT)
    waiting = hub.send("bo", vote("reward", "bo", "FOR"))
    voting.referee("run")
    reasons = [each["reason"] for each in voting.state()["void"]]
    for reason, words in zip(
        reasons, ["Only a maintainer", "needs a maintainer", "not a player's"], strict=True
    ):
        assert words in reason
    assert [entry["details"]["summary"] for entry in voting.entries() if entry["kind"] == "forge"][1:] == [
        "keeper tells the referee: cy is a maintainer; a maintainer merges every move",
        "cy tells the referee: keeper is no longer a maintainer",
    ]
    assert not hub.is_merged(waiting) and "Waiting" not in voting.run("verify")
    voting.verify()


def test_a_faulty_settings_move_gets_every_fault(game, hub):
    fields = {"merg": "all", "merge": "all", "mentions": "maybe", "add_maintainer": "../x", "seat": "ada"}
    comment = game.check(hub.send("keeper", settings(**fields, address="https://example.org/a/b")))
    for words in (
        'mean "merge"',
        "none, votes or moves",
        "on or off",
        "no person's",
        "go together",
        "no address",
    ):
        assert words in comment


@pytest.mark.slow
def test_a_maintainer_gives_a_seat_to_a_new_account(voting, hub):
    hub.user("bo-again")
    voting.land("keeper", settings(file="taken", seat="bo", account="cy"))
    voting.land("keeper", settings(seat="bo", account="bo-again"))
    voting.land("bo-again", vote("reward", "bo", "FOR"))
    voting.land("bo", vote("reward", "bo--old", "AGAINST"))
    state = voting.record()
    assert state["proposals"]["reward"]["votes"] == {"bo": "FOR"} and len(state["void"]) == 2
    voting.verify()


@pytest.mark.slow
def test_a_player_opts_out_of_mentions_and_back_in(game, hub):
    game.land("bo", settings("bo", mentions="off"))
    quiet = game.land("ada", proposal("reward"))
    game.referee("run")
    game.land("bo", settings("bo", mentions="on"))
    loud = game.land("di", join("di"))
    game.referee("run")
    assert "Yet to vote: @ada, bo, @cy." in hub.comments(quiet)[0]
    assert "For @ada, @bo, @cy." in hub.comments(loud)[0]
    game.verify()


@pytest.fixture
def guarded(empty):
    empty.found()
    empty.attach("--repair-approval")
    return empty


@pytest.mark.slow
def test_a_repair_needs_a_second_persons_approval_of_its_last_commit(guarded, hub):
    number = hub.send("keeper", GIFT | {"players/keeper/repair.md": "A first try"})
    hub.review(number, "ada")
    hub.amend(number, GIFT)
    for login, state in [
        ("keeper", "APPROVED"),
        ("stranger", "APPROVED"),
        ("bo", "APPROVED"),
        ("bo", "CHANGES_REQUESTED"),
    ]:
        hub.review(number, login, state)
    hub.events.clear()
    assert "until a second person approves" in guarded.check(number)
    hub.review(number, "cy")
    guarded.actions.settle()
    assert hub.status(number) == "success" and "cy: loyalty 10 → 17" in hub.comments(number)[0]
    hub.merge(number)
    assert guarded.record()["players"]["cy"]["loyalty"] == 17
    assert guarded.entries()[-1]["receipt"]["approved_by"] == hub.user("cy")["id"]
    guarded.verify()
    hub.pulls[number].reviews.clear()
    assert "never had" in guarded.run("verify", "--forge", code=1)


@pytest.mark.slow
def test_one_maintainer_cannot_lift_the_need_for_approval_or_get_it_afterwards(guarded, hub):
    guarded.land("keeper", settings(repair_approval="off"))
    number = guarded.land("keeper", GIFT)
    hub.wait(1)
    hub.review(number, "ada")
    state = guarded.record()
    assert state["players"]["cy"]["loyalty"] == 10 and len(state["void"]) == 2
