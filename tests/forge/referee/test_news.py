"""Whom the referee mentions, and what it does when a comment cannot be made."""

import pytest

from forge.games import join, labels, move, proposal, vote
from nomic_ledger.forge.referee import news_text, previews
from nomic_ledger.game.state.times import DAY
from nomic_ledger.markdown import files

SUMMONS = {
    "enact": "Summons",
    "text": "A summoned player has a week to answer.",
    "code": (
        '@move("summon", who=Player("Who"), matter=Text("About what"))\n'
        "def summon(who, matter):\n"
        '    expect(who, "answer", by=after(days=7), matter=matter)\n'
        '@move("answer", matter=Text("About what"), words=Text("The answer"))\n'
        "def answer(matter, words):\n"
        "    pass\n"
    ),
}
BIDDING = {
    "enact": "Bidding",
    "text": "A player may call for sealed bids.",
    "keeps": {"purse": "10"},
    "code": (
        '@move("spend")\ndef spend(mover):\n    mover.purse = 0\n'
        '@move("sell")\ndef sell():\n    make_box("bid", ["amount"])\n    open_box("bid", at=after(days=2))\n'
        '@move("bid", amount=Whole("How much"))\ndef bid(mover, amount):\n'
        '    if amount > mover.purse:\n        refuse("Too much.")\n'
    ),
}


@pytest.mark.slow
def test_a_player_who_is_waited_for_is_mentioned_once_and_reminded_once(empty, hub):
    empty.found(SUMMONS)
    empty.attach("--merge=moves")
    thread = hub.open_issue("ada", "The court")
    hub.comment(thread, "cy", "/move referee-settings mentions=off")
    for who in ("ada", "bo", "cy"):
        hub.comment(thread, "ada", f"/move summon who={who} matter=a & b")
    empty.referee("run")
    _, for_bo = hub.comments(thread)
    assert "@bo" in for_bo and "by **2025-01-09 00:00 UTC**" in for_bo
    assert "(https://keeper.example.org/game/play/answer/?player=bo&matter=a+%26+b)" in for_bo
    assert "`/move answer matter=a & b words=WORDS`" in for_bo
    hub.comment(thread, "ada", "/move answer matter=a & b words=Yes")
    for days, reminders in ((5, 0), (1.2, 1), (0.3, 1), (2, 1)):
        hub.wait(days * DAY)
        empty.actions.caches.clear()
        hub.events[:] = [("schedule", {})]
        empty.actions.settle()
        assert labels(hub.comments(thread)) == ["waiting", "waiting"] + ["due"] * reminders
    assert "@bo" in hub.comments(thread)[-1] and not empty.actions.failures


@pytest.mark.slow
def test_a_long_call_is_split_and_a_killed_run_finishes_it(voting, hub, monkeypatch):
    def refuse_the_second(request):
        return (
            (401, {}) if request.method == "POST" and "comments" in request.path and hub.comments(1) else None
        )

    monkeypatch.setattr(news_text, "MENTIONS_IN_COMMENT", 1)
    voting.server.before = refuse_the_second
    voting.referee("announce", code=2)
    voting.server.before = lambda request: None
    voting.referee("announce")
    assert [comment.count("@") for comment in hub.comments(1)] == [1, 1, 1]
    assert all(
        f"@{handle}" in each for handle, each in zip(("ada", "bo", "cy"), hub.comments(1), strict=True)
    )
    assert "Nothing to announce" in voting.referee("announce")


@pytest.mark.slow
def test_the_game_is_recorded_though_no_page_preview_or_announcement_can_be_made(
    game, hub, surviving_bugs, monkeypatch, caplog
):
    def fail(*arguments, **options):
        raise RecursionError

    thread, newcomer = game.land("ada", proposal("reward")), game.land("di", join("di"))
    unseen, plain = hub.send("bo", proposal("second")), hub.send("cy", move("cy", "nonsense"))
    monkeypatch.setattr(previews, "explain", fail)
    monkeypatch.setattr(news_text, "yet_to_vote", fail)
    true_pages = files.pages_of
    monkeypatch.setattr(
        files, "pages_of", lambda *given: [each._replace(render=fail) for each in true_pages(*given)]
    )
    printed = game.referee("run")
    assert "reward" in game.state()["proposals"] and "proposals/reward/README.md" in printed
    assert "could not be made" in hub.read("proposals/reward/README.md")
    assert "could not be made" in hub.comments(thread)[0] and labels(hub.comments(newcomer)) == ["player"]
    assert "could not be made" in hub.comments(unseen)[0] and hub.status(unseen) == "pending"
    assert hub.status(plain) == "failure" and "RecursionError" in caplog.text


@pytest.mark.slow
def test_a_forge_that_takes_no_comment_and_no_merge_keeps_nothing_from_being_recorded(voting, hub):
    def refuse(request):
        return (401, {}) if request.method != "GET" and request.path.startswith("/repos") else None

    voting.check(hub.send("cy", vote("reward", "cy", "FOR")))
    hub.comment(1, "bo", "/vote for")
    voting.server.before = refuse
    voting.referee("tally", code=2)
    assert voting.state()["proposals"]["reward"]["votes"] == {"bo": "FOR", "cy": "FOR"}


@pytest.mark.slow
def test_an_affairs_start_and_result_are_announced_and_a_spoilt_seal_is_told(empty, hub, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", "a fictional secret that is long enough")
    empty.found(BIDDING)
    empty.attach("--merge=moves")
    thread = hub.open_issue("ada", "/move sell")
    empty.referee("run")
    start = hub.comments(thread)[-1]
    assert "@ada, @bo, @cy" in start and "/game/play/bid/" in start and "2025-01-04" in start
    empty.pull()
    empty.run("move", "bid", "amount=5", "--as=bo", f"--now={hub.now}")
    [path] = (empty.root / "players/bo").glob("bid*.md")
    bid = hub.open_issue("bo", path.read_text())
    path.unlink()
    hub.open_issue("bo", "/spend")
    empty.referee("run")

    # With no secret, the close waits, and so does what comes after it.
    hub.wait(3 * DAY)
    waiting, sent = hub.open_issue("cy", "/move sell"), hub.now
    with monkeypatch.context() as without:
        without.delenv("NOMIC_SECRET")
        for _ in range(2):
            empty.referee("run")
    assert labels(hub.comments(waiting)) == ["waits"]
    empty.referee("run")
    assert labels(hub.comments(thread)) == ["counted", "started", "ended"]
    assert "@bo" in hub.comments(bid)[-1] and "Too much" in hub.comments(bid)[-1]
    assert [each["at"] for each in empty.entries() if "move" in each][-1] == sent
