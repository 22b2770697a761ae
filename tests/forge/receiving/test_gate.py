"""What a pull request may hold, and what the referee will merge."""

import re

import pytest

from forge.games import join, move, proposal, vote
from forge.standin import Link
from forge.tools import git

pytestmark = pytest.mark.slow

BO_VOTES = vote("reward", "bo", "FOR")
NEW_GATE = {
    ".github/workflows/check.yml": "on: push\n",
    "tools/nomic_ledger/__init__.py": "raise SystemExit(9)\n",
}


def test_the_gate_never_runs_or_merges_a_change_to_itself(voting, hub):
    voting.land("keeper", move("keeper", "referee-settings", merge="moves"))
    voting.record()
    hub.events.clear()
    alone, mixed = hub.send("bo", NEW_GATE), hub.send("bo", BO_VOTES | NEW_GATE)
    in_turn = hub.send("cy", NEW_GATE, vote("reward", "cy", "FOR"))
    voting.actions.settle()
    assert "never merges it" in hub.comments(alone)[0]
    assert hub.status(mixed) == hub.status(in_turn) == "failure"

    # Not even if rule code had taken over the check, and written its verdicts.
    for pull in (hub.pulls[alone], hub.pulls[mixed]):
        [verdict] = pull.comments
        verdict.body = re.sub(" (no-move|refused) ", " ready ", verdict.body, count=1)
    assert voting.referee("merge").count("not one that the referee may merge") == 2
    voting.referee("sweep")
    assert not (voting.root / ".nomic/referee/tree/tools").exists() and not (voting.root / "tools").exists()

    hub.merge(in_turn, "rebase")
    assert "may hold nothing else" in voting.record()["void"][0]["reason"]
    voting.verify()


def test_a_verdict_counts_only_from_the_referee_and_for_the_head_that_it_names(voting, hub):
    copied, moved = hub.send("bo", BO_VOTES), hub.send("cy", vote("reward", "cy", "FOR"))
    hub.comment(copied, "bo", f"<!-- nomic-ledger: verdict {hub.pulls[copied].head} ready 0 -->")
    voting.check(moved)
    hub.amend(moved, vote("reward", "cy", "AGAINST"))
    assert "Nothing was merged" in voting.referee("merge")


def test_each_kind_of_forbidden_file_is_refused_with_its_remedy(voting, hub):
    voting.land("cy", vote("reward", "cy", "FOR"))
    cast = "proposals/reward/votes/cy.md"
    cases = [
        ({"ledger/000000002.jsonl": "{}"}, "Only the referee writes"),
        ({"rules/3.md": "I win"}, "To change a rule, make a proposal"),
        ({"players/bo/ReadMe.md": "Mine"}, "Only the referee writes"),
        ({"proposals/next/README.md/x.md": "In a page's way"}, "Only the referee writes"),
        ({"proposals/reward/votes/bo.md": Link("cy.md")}, "a link or a submodule"),
        ({"players/bo/more": Link("1" * 40, "160000")}, "a link or a submodule"),
        ({cast: None}, "cannot be deleted or renamed"),
        (
            {cast: None, cast.replace("cy.md", "cy--2.md"): hub.read(cast) + "\n"},
            "cannot be deleted or renamed",
        ),
        ({"proposals/reward/votes/bo.txt": "vote: FOR"}, "rename it to `bo.md`"),
        (BO_VOTES | {"proposals/.gitattributes": "* -text"}, "a hidden file"),
        ({f"players/bo/{number}.md": "x" for number in range(101)}, "the limit is 100"),
        ({"proposals/reward/votes/bo.md": "x" * 3_000_000}, "500,000"),
    ]
    numbers = [hub.send("bo", files) for files, _ in cases]
    voting.referee("run")
    for number, (_, words) in zip(numbers, cases, strict=True):
        assert words in hub.comments(number)[0] and hub.status(number) == "failure"
        assert not hub.is_merged(number)
    for number in (numbers[4], numbers[10], numbers[11]):
        hub.merge(number)
    assert len(voting.record()["void"]) == 2  # the third is in conflict with the first
    assert len(hub.read("ledger/000000001.jsonl")) < 60_000


def test_clutter_does_no_harm_but_is_left_to_a_maintainer(voting, hub):
    number = hub.send("bo", BO_VOTES | {"proposals/reward/.DS_Store": "\0"})
    assert "a maintainer may merge it" in voting.check(number)


def test_a_pull_request_that_git_cannot_read_holds_up_no_other(voting, hub):
    broken, sound = hub.send("cy", vote("reward", "cy", "FOR")), hub.send("bo", BO_VOTES)
    git(hub.bare, "update-ref", "-d", f"refs/pull/{broken}/head")
    assert f"Pull request {broken}: not checked" in voting.referee("run")
    assert hub.is_merged(sound) and hub.status(broken) is None
    voting.referee("check", broken, code=2)


def test_a_conflict_is_explained(voting, hub):
    start = hub.tip
    voting.land("bo", proposal("idea"), "squash")
    assert "start a new branch" in voting.check(hub.send("bo", proposal("idea", body="More"), start=start))


@pytest.mark.parametrize(
    ("setting", "merged"),
    [("none", []), ("votes", ["vote", "ballot"]), ("moves", ["vote", "ballot", "propose"])],
)
def test_the_merge_setting_decides_what_the_referee_merges(empty, hub, setting, merged):
    empty.found()
    empty.attach(f"--merge={setting}")
    empty.land("ada", proposal("reward"))
    hub.merge_methods = ["squash"]
    sent = {
        "vote": hub.send("bo", BO_VOTES),
        "ballot": hub.send("cy", move("cy", "ballot", votes={"1": "FOR"})),
        "propose": hub.send("cy", proposal("more")),
        "draft": hub.send("ada", vote("reward", "ada", "FOR"), draft=True),
        "elsewhere": hub.send("ada", vote("reward", "ada", "FOR"), base="other"),
        "join": hub.send("di", join("di")),
        "repair": hub.send("keeper", move("keeper", "repair", reason="None")),
        "settings": hub.send("keeper", move("keeper", "referee-settings", merge="none")),
    }
    empty.referee("run")
    assert [name for name, number in sent.items() if hub.is_merged(number)] == merged
    assert [hub.status(number) for number in sent.values()] == ["success"] * 3 + ["pending", None] + [
        "success"
    ] * 3


def test_the_referee_does_not_merge_a_move_that_its_last_merge_made_void(empty, hub):
    empty.found()
    empty.attach("--merge=moves")
    first, second = hub.send("ada", proposal("same")), hub.send("bo", proposal("SAME"))
    assert "It is no longer valid" in empty.referee("run")
    assert hub.is_merged(first) and not hub.is_merged(second)


def test_a_warning_holds_a_move_until_its_author_confirms_that_very_text(empty, hub):
    empty.found()
    empty.attach("--merge=moves")
    number = hub.send("ada", proposal("idle", None))

    def asked():
        empty.actions.settle()
        assert hub.status(number) == "pending" and not hub.is_merged(number)
        return re.search("`(/confirm .*)`", hub.comments(number)[0])[1]

    words = asked()
    hub.comment(number, "bo", words)
    assert asked() == words
    hub.amend(number, proposal("idle", None, body="Now with more to it"))
    hub.comment(number, "ada", words)
    hub.comment(number, "ada", asked())
    empty.actions.settle()
    assert empty.state()["proposals"]["idle"]["status"] == "open" and not empty.actions.failures


def test_a_move_saved_at_the_top_of_the_repository_is_refused_with_its_remedy(voting, hub):
    astray = hub.send("bo", {"bo.md": "---\nvote: for\n---\n"})
    voting.check(astray)
    assert hub.status(astray) == "failure"
    assert "move it under players/ or proposals/" in hub.comments(astray)[0]
