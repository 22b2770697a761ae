"""Moves by comment and by issue: their order, their answers, and who can make them."""

import shutil

import pytest

from forge.games import as_issue, join, labels, line_to_send, move, proposal, vote
from forge.standin import NEVER
from forge.tools import git
from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.forge.receiving import inbox
from nomic_ledger.forge.sources import posts
from nomic_ledger.game.state.times import DAY, later

MANNERS = [{"enact": "Manners", "text": "Be kind."}]
RISKY = [{"amend": "3", "replace": "Any player may", "with": "Nobody may"}]


def votes(game):
    return game.state()["proposals"]["reward"]["votes"]


def replies(hub, number=1):
    return [each for each in hub.comments(number) if labels([each]) == ["reply"]]


def forget(game):
    """As if the next run were on a new machine, with no cache."""
    shutil.rmtree(game.root / ".nomic")


@pytest.mark.slow
def test_a_vote_becomes_a_file_with_a_receipt_and_is_then_final(voting, hub):
    before, sent = hub.tip, hub.now
    comment = hub.comment(1, "bo", "/vote for\n\nBo, 555 0100")
    voting.referee("record")
    entry = voting.entries()[-1]
    assert hub.now == later(sent, 60) and entry["at"] == sent
    assert entry["receipt"] | {"salt": ""} == {
        **{"thread": 1, "comment": comment.id, "account": hub.user("bo")["id"], "login": "bo"},
        **{"at": sent, "after": before, "salt": ""},
    }
    assert (
        hub.read(f"proposals/reward/votes/bo--comment-{comment.id}.md") == "---\nmove: vote\nvote: for\n---"
    )
    assert git(hub.bare, "grep", "555 0100", "main", check=False) is None
    assert comment.reactions == ["rocket"] and not replies(hub)
    voting.verify()
    hub.edit(comment, "/vote against")
    forget(voting)
    assert "Nothing to record" in voting.referee("record") and "was edited" in replies(hub)[0]
    assert f"comment-{comment.id} has been edited since" in voting.run("verify", "--forge")


def test_a_vote_counts_by_when_it_was_sent_though_the_next_run_is_a_day_later(voting, hub):
    closes = voting.state()["proposals"]["reward"]["closes"]
    for login, seconds in (("ada", -1), ("bo", 0), ("cy", 1)):
        hub.now = later(closes, seconds)
        hub.comment(1, login, "/vote for")
    assert voting.record(days=1)["proposals"]["reward"]["votes"] == {"ada": "FOR"}
    assert ["Voting on proposal 1 closed" in each for each in replies(hub)] == [True, True]
    assert voting.entries()[-1]["kind"] == "deadline"


@pytest.mark.slow
def test_within_a_second_merges_come_first_and_a_late_comment_is_refused(voting, hub):
    late = hub.comment(1, "cy", "/vote for")
    late.shown_from = NEVER
    hub.wait(1)
    hub.comment(1, "bo", "/vote against")
    hub.comment(1, "bo", "/vote loyal")
    hub.merge(hub.send("bo", vote("reward", "bo", "FOR")))
    voting.referee("record")
    assert [each["move"]["fields"]["vote"] for each in voting.entries()[-3:]] == ["FOR", "against", "loyal"]
    late.shown_from = ""
    assert "Nothing to record" in voting.referee("record")
    [reply] = replies(hub)
    assert "only after it had recorded later events" in reply and "`/vote 1 FOR`" in reply
    voting.verify()


@pytest.mark.slow
def test_what_comes_during_the_wait_is_left_for_the_next_run(voting, hub):
    def send_more(request):
        if request.path.endswith("/issues/comments") and hub.now > sent and not more:
            more.append(hub.comment(1, "cy", "/vote for"))

    sent, more, voting.server.before = hub.now, [], send_more
    hub.comment(1, "bo", "/vote for")
    voting.referee("record")
    assert votes(voting) == {"bo": "FOR"}
    voting.referee("record")
    assert votes(voting) == {"bo": "FOR", "cy": "FOR"} and not replies(hub)


@pytest.mark.slow
def test_a_comment_is_recorded_while_a_newer_merge_waits_out_the_grace(voting, hub):
    hub.comment(1, "bo", "/vote for")
    hub.wait(30)
    number, fetches = hub.send("cy", proposal("second")), []

    def merge_after_the_wait(request):
        if (
            request.query.get("service") == "git-upload-pack"
            and hub.now > hub.pulls[number].created_at
            and not fetches
        ):
            fetches.append(hub.merge(number))

    voting.server.before = merge_after_the_wait
    voting.referee("record")
    assert hub.is_merged(number) and votes(voting) == {"bo": "FOR"}
    assert "second" not in voting.state()["proposals"]
    forget(voting)
    voting.referee("record")
    assert "second" in voting.state()["proposals"]
    voting.verify()


def test_each_refusal_gives_its_cause_and_the_line_to_send_and_makes_no_entry(voting, hub):
    tip, lobby = hub.tip, hub.open_issue("ada", "General talk")
    cases = [
        (1, "bo", "/vote fro", '"fro"', "`/vote 1 FOR`"),
        (1, "bo", "/vtoe for", "no command", "`/vote for`"),
        (lobby, "bo", "/vote for", "no recorded proposal's thread", "`/vote NUMBER CHOICE`"),
        (1, "bo", "/vote 9 for", "9", "Voting is open on 1."),
        (1, "bo", "/vote for player=cy", "plays as bo", "`/vote NUMBER CHOICE`"),
        (1, "bo", "/vote for at=2025-01-02T00:00:00Z", "when the forge received it", "`/vote 1 FOR`"),
        (1, "bo", "/accept 12345678", "Only a maintainer", "send this line"),
        (1, "keeper", "/accept 12345678", "No one text is waiting", "Copy the line"),
        (1, "cy", "FOR", "a line of its own", "`/vote for`"),
        (1, "di", "/vote for", "not a player's", "`/move join"),
    ]
    for thread, login, body, *_ in cases:
        hub.comment(thread, login, body)
    hub.comment(1, "cy", "I would /vote for it, but see\n\n> /vote for")
    hub.comment(lobby, "cy", "Against")
    voting.referee("record")
    forget(voting)
    voting.referee("record")
    said = {thread: iter(replies(hub, thread)) for thread in (1, lobby)}
    for thread, login, _, cause, line in cases:
        reply = next(said[thread])
        assert cause in reply and line in reply and f"@{login}" in reply, reply
    assert hub.tip == tip and not any(map(list, said.values()))


@pytest.mark.slow
def test_the_good_lines_of_a_comment_count_and_the_others_are_answered(voting, hub):
    voting.land("ada", proposal("second"))
    hub.comment(1, "bo", "/vote 1 for\n/vote 2 against\n/vote 3 for\n/move challenge member=ada")
    state = voting.record()
    assert [each["votes"] for each in state["proposals"].values()] == [{"bo": "FOR"}, {"bo": "AGAINST"}]
    [reply] = replies(hub)
    assert "Only part" in reply and "`/vote 3 for`" in reply and "a comment of its own" in reply
    assert len({entry["receipt"]["salt"] for entry in voting.entries()[-2:]}) == 2
    voting.verify()


def test_a_waiting_text_needs_a_maintainers_own_unedited_word_and_takes_its_time(voting, hub):
    number = hub.open_issue("di", as_issue(join("di")))
    voting.referee("sweep")
    accept = line_to_send(hub.comments(number))
    hub.wait(3 * DAY)
    hub.comment(number, "ada", accept)
    hub.comment(number, "di", accept.replace("accept", "confirm"))
    hub.edit(hub.comment(number, "keeper", "Welcome"), accept, by="di")
    assert "di" not in voting.record()["players"] and len(replies(hub, number)) == 3
    word = hub.comment(number, "keeper", accept)
    hub.comment(number, "keeper", accept)
    assert voting.record()["players"]["di"]["joined"] == word.created_at
    assert "recorded already" in replies(hub, number)[3] and not hub.is_open(number)
    voting.verify()


def test_a_text_that_changes_while_it_waits_is_not_let_through_and_no_maintainers_move_is(voting, hub):
    changed, deleted = (
        hub.comment(1, login, "/move referee-settings mentions=off") for login in ("bo", "cy")
    )
    hub.comment(1, "keeper", "/move repair reason=Mine")
    voting.referee("sweep")
    *waiting, refused = hub.comments(1)
    assert "by pull request only" in refused
    hub.edit(changed, "/move referee-settings mentions=on")
    hub.delete(deleted)
    for preview in waiting:
        hub.comment(1, "keeper", line_to_send([preview]))
    assert "Nothing to record" in voting.referee("record")
    assert ["edited or deleted" in each for each in replies(hub)] == [False, True, True]


@pytest.fixture
def open_house(empty):
    """The referee takes every move that it may."""
    empty.found()
    empty.attach("--merge=moves")
    return empty


@pytest.mark.slow
def test_a_proposal_counts_from_when_it_was_sent_once_the_check_has_no_warning(open_house, hub):
    sent, number = hub.now, hub.open_issue("ada", as_issue(proposal("reward")))
    hub.wait(5)
    hub.comment(number, "bo", "/vote for")
    risky = hub.open_issue("cy", as_issue(proposal("reward", RISKY)))
    hub.wait(DAY)
    hub.events[:] = [("schedule", {})]  # their own runs were dropped
    open_house.actions.settle()
    [record] = open_house.state()["proposals"].values()
    assert (record["made"], record["votes"]) == (sent, {"bo": "FOR"}) and hub.is_open(number)
    assert (
        labels(hub.comments(number)) == ["preview", "counted", "opening"]
        and "**Warning:**" in hub.comments(risky)[0]
    )
    hub.comment(risky, "bo", line_to_send(hub.comments(risky)))
    word = hub.comment(risky, "cy", line_to_send(hub.comments(risky)))
    assert open_house.record()["proposals"]["reward-2"]["made"] == word.created_at
    assert "Only its author" in replies(hub, risky)[0] and not open_house.actions.failures
    open_house.verify()


@pytest.mark.slow
def test_a_check_that_never_comes_holds_the_game_up_for_an_hour_at_most(open_house, hub):
    hub.open_issue("ada", as_issue(proposal("reward")))
    hub.comment(1, "bo", "/move referee-settings mentions=off")
    assert "Nothing to record" in open_house.referee("record")
    hub.wait(3600)
    assert "a change of settings" in open_house.referee("record")
    open_house.referee("sweep")
    assert line_to_send(hub.comments(1)).startswith("/confirm") and len(hub.comments(1)) == 1
    open_house.verify()


def test_editing_the_referees_preview_to_match_does_not_pass_an_edited_text(open_house, hub):
    text = hub.comment(hub.open_issue("ada", "Talk"), "bo", "/move propose title=Harmless")
    open_house.referee("sweep")
    preview = hub.threads[1].comments[-1]
    hub.edit(text, "/move propose title=Forged")
    digest = inbox.digest_of(Post(1, text.id, None, text.body, ""))
    hub.edit(preview, f"<!-- nomic-ledger: preview comment-{text.id} ready {digest} -->")
    assert "Nothing to record" in open_house.referee("record") and "was edited" in replies(hub)[0]


@pytest.mark.slow
def test_an_edited_confirmation_does_not_count_on_a_pull_request(open_house, hub):
    number = hub.send("ada", proposal("risky", RISKY))
    confirm = line_to_send([open_house.check(number)])
    hub.edit(hub.comment(number, "ada", "Let me think"), confirm)
    open_house.referee("run")
    assert not hub.is_merged(number) and "was edited does not count" in hub.comments(number)[0]
    hub.comment(number, "ada", confirm)
    open_house.referee("run")
    assert hub.is_merged(number) and not replies(hub, number)


@pytest.mark.slow
def test_a_flood_from_strangers_costs_no_entry_and_ten_replies_an_hour_and_lets_a_join_through(voting, hub):
    tip = hub.tip
    for number in range(40):
        hub.comment(1, f"stranger{number % 20}", "/vote for")
        hub.open_issue(f"stranger{number % 20}", as_issue(proposal("spam")))
    joining = [hub.open_issue(f"new{number}", as_issue(join(f"new{number}"))) for number in range(5)]
    for _ in range(2):
        voting.referee("run")
        forget(voting)
    answers = [each for number in hub.threads for each in labels(hub.comments(number)) if each != "opening"]
    assert len(answers) == 10 and hub.tip == tip and "/accept" in hub.comments(joining[0])[0]
    hub.comment(1, "bo", "/vote fro")
    voting.referee("run")
    assert "@bo" in replies(hub)[-1]


def test_nothing_is_shown_before_the_push_and_a_run_that_dies_after_it_is_finished_by_the_next(voting, hub):
    slip, comment = hub.comment(1, "ada", "/vote fro"), hub.comment(1, "bo", "/vote for\n/vote 7 for")
    issue = hub.open_issue("cy", "/vote 1 against")
    hub.rules.append("pull_request")
    printed = voting.referee("record", code=2)
    assert not (hub.comments(1) or comment.reactions or "Record entr" in printed)
    hub.rules.pop()
    voting.server.before = lambda request: (
        (401, {}) if request.method != "GET" and "/issues/" in request.path else None
    )
    assert "Record entries" in voting.referee("record", code=2)
    voting.server.before, count = lambda request: None, len(voting.entries())
    for _ in range(2):  # the second stands for a doubled run
        forget(voting)
        voting.referee("record")
    assert len(voting.entries()) == count and votes(voting) == {"bo": "FOR", "cy": "AGAINST"}
    first, second = replies(hub)
    assert '"fro"' in first and "Only part" in second and not slip.reactions
    assert comment.reactions == ["rocket"] and not hub.is_open(issue)


def test_of_two_runs_at_once_only_one_records_a_comment(voting, hub):
    def let_the_other_win(request):
        if request.query.get("service") == "git-receive-pack" and not raced:
            raced.append(True)
            git(hub.bare, "update-ref", "refs/heads/main", others)

    before, raced = hub.tip, []
    hub.comment(1, "bo", "/vote for")
    voting.referee("record")
    others = hub.tip
    hub.push_back(before)
    forget(voting)
    voting.server.before = let_the_other_win
    assert "Nothing to record" in voting.referee("record")
    assert raced and hub.tip == others


@pytest.mark.parametrize("fate", ["hidden", "deleted account", "deleted posts", "locked"])
@pytest.mark.slow
def test_whatever_becomes_of_a_thread_or_an_account_the_game_goes_on(voting, hub, fate):
    comment = hub.comment(1, "ada", "/vote against")
    hub.wait(1)
    issue, lobby = hub.open_issue("ada", "/vote 1 for"), hub.open_issue("bo", "Talk")
    voting.referee("record")
    if fate == "hidden":
        hub.hidden.add(hub.user("ada")["id"])
    elif fate == "deleted account":
        hub.user("ada")["is_deleted"] = True
    elif fate == "locked":
        hub.threads[1].is_locked = hub.threads[lobby].is_locked = True
    else:
        for post in (comment, hub.threads[issue], hub.threads[1]):
            hub.delete(post)
    forget(voting)
    hub.comment(lobby, "bo", "/vote 1 for")
    hub.comment(lobby, "cy", "/vote 1 fro")
    hub.wait(8 * DAY)
    voting.referee("run")
    record = voting.state()["proposals"]["reward"]
    assert record["status"] != "open" and record["votes"] == {"ada": "FOR", "bo": "FOR"}
    assert voting.run("verify", "--forge").count("cannot be checked") == (0 if fate == "locked" else 3)


@pytest.mark.slow
def test_a_post_that_meets_a_bug_is_answered_and_the_others_are_recorded(
    voting, hub, surviving_bugs, monkeypatch, caplog
):
    def file_draft(ledger, post, *rest):
        return true(ledger, post, *rest) if post.author.login != "bo" else 1 / 0

    true = posts.file_draft
    monkeypatch.setattr(posts, "file_draft", file_draft)
    for login in ("ada", "bo", "cy"):
        hub.comment(1, login, "/vote for")
    voting.referee("record")
    assert votes(voting) == {"ada": "FOR", "cy": "FOR"} and "ZeroDivisionError" in caplog.text
    assert "a fault of its own" in replies(hub)[0]


@pytest.mark.slow
def test_comments_count_only_while_the_game_takes_them(empty, hub):
    empty.found()
    empty.attach("--no-comments")
    empty.land("ada", proposal("reward"))
    hub.comment(1, "ada", "/vote for")
    empty.referee("run")
    empty.land("keeper", move("keeper", "referee-settings", comments="on"))
    hub.comment(1, "bo", "/vote for")
    empty.land("keeper", move("keeper", "referee-settings", "off", comments="off"))
    hub.comment(1, "cy", "/vote for")
    empty.referee("run")
    assert votes(empty) == {"bo": "FOR"} and not replies(hub)
    empty.verify()


@pytest.mark.slow
def test_a_proposal_is_revised_by_issue(empty, hub):
    empty.found(ruleset="paranoia")
    empty.attach("--merge=moves")
    thread = hub.open_issue("ada", as_issue(proposal("idea", MANNERS, "First words", opens="later")))
    empty.referee("run")
    assert "will record it" in hub.comments(thread)[0], hub.comments(thread)
    revision = hub.open_issue(
        "ada", as_issue(proposal("better", MANNERS, "Second words", proposal="301", opens="later"))
    )
    empty.referee("run")
    assert empty.state()["proposals"]["idea"]["title"] == "Better", hub.comments(revision)
    assert "Second words" in hub.read("proposals/idea/proposal.md")
    assert hub.is_open(thread) and not hub.is_open(revision)
    assert "Waiting" not in empty.run("verify", "--forge")


@pytest.mark.slow
def test_a_join_is_answered_though_the_tally_comes_first_and_a_week_late(voting, hub):
    number = hub.open_issue("di", as_issue(join("di")))
    locked = hub.send("bo", vote("reward", "bo", "FOR"), is_locked=True)  # its verdict can never be posted
    hub.wait(6 * DAY)
    hub.comment(1, "cy", "/vote for")
    hub.events[:] = [("schedule", {})]
    voting.actions.settle()
    assert "/accept" in hub.comments(number)[0] and hub.status(locked) == "success"
