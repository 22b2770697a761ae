"""News through Apprise, to a real SMTP server and a webhook on loopback."""

import email
import email.policy
import logging
import shutil
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from aiosmtpd.controller import Controller

from forge.games import move, proposal
from forge.going_live import PASSWORD, Killed, after_each_request, free_port
from forge.standin import WORKFLOW_USER
from forge.tools import git
from nomic_ledger.forge.referee.bulletins import DeliveryLog
from nomic_ledger.game.state.times import DAY
from support import run, snapshot

SITE = "https://keeper.example.org/game/"


@pytest.fixture
def mailbox():
    class Handler:
        async def handle_DATA(self, server, session, envelope):
            box.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            box.recipients += envelope.rcpt_tos
            return "250 OK"

    server = Controller(Handler(), hostname="127.0.0.1", port=free_port(), server_hostname="localhost")
    route = "smtp=127.0.0.1&from=referee@example.org&to=club@example.org&format=text"
    box = SimpleNamespace(address=f"mailto://127.0.0.1:{server.port}?{route}", mails=[], recipients=[])
    server.start()
    yield box
    server.stop()


@pytest.fixture
def notify(monkeypatch):
    return lambda *sinks: monkeypatch.setenv("NOMIC_NOTIFY", " ".join(sink.address for sink in sinks))


@pytest.mark.slow
def test_the_workflows_send_each_runs_news_once_as_one_message(game, hub, webhook, mailbox):
    def schedule(days):
        hub.wait(days * DAY)
        hub.events.append(("schedule", {}))
        game.actions.caches.clear()
        game.actions.settle()

    hub.secrets["NOMIC_NOTIFY"] = f"{webhook.address}  {mailbox.address}\n"
    game.land("ada", proposal("reward"))
    game.land("bo", proposal("flag", changes=None))
    game.actions.settle()
    hub.comment(1, "ada", "/vote for")
    for days in (0, 6.5, 0, 1, 0):
        schedule(days)
    opening, reminder, result = webhook.messages
    assert opening.count("Voting is open") == 2 and f"{SITE}proposals/reward/#vote" in opening
    assert "Yet to vote: bo, cy." in reminder and "Yet to vote: ada, bo, cy." in reminder
    assert "“Reward”, is adopted" in result and f"{SITE}proposals/flag/" in result
    assert [mail.get_content().split() for mail in mailbox.mails] == [
        each.split() for each in webhook.messages
    ]
    assert not game.actions.failures and PASSWORD not in "".join(game.actions.log)
    game.verify()


@pytest.mark.slow
def test_a_failed_send_is_tried_again_alone_and_no_address_is_shown(
    voting, hub, webhook, mailbox, notify, caplog
):
    caplog.set_level(logging.DEBUG)
    notify(webhook, mailbox)
    webhook.status = 500
    hub.comment(1, "bo", "/vote for")
    printed = "".join(voting.referee("tally") for _ in range(4))
    assert voting.state()["proposals"]["reward"]["votes"] == {"bo": "FOR"}
    assert "Address 1 of NOMIC_NOTIFY did not take the news" in printed and len(mailbox.mails) == 1
    [alarm] = (thread for thread in hub.threads.values() if thread.user is WORKFLOW_USER)
    assert "Sending the news keeps failing" in voting.run("doctor", code=1)
    webhook.status = 200
    printed += voting.referee("tally") + voting.referee("tally")
    assert len(webhook.messages) == len(mailbox.mails) == 1 and not alarm.is_open
    files = [path.read_bytes() for path in (voting.root / ".nomic").rglob("*") if path.is_file()]
    kept = b"".join([*files, *snapshot(voting.root).values()]).decode(errors="replace")
    everything = printed + caplog.text + alarm.body + kept + git(hub.bare, "log", "--all")
    assert PASSWORD not in everything and "club@example.org" not in everything


@pytest.mark.slow
def test_an_address_that_apprise_cannot_use_is_named_by_its_place(voting, webhook, notify):
    notify(SimpleNamespace(address=f"nonsense://{PASSWORD}"), webhook)
    printed = voting.referee("tally")
    assert "Address 1 of NOMIC_NOTIFY is not one" in printed and PASSWORD not in printed and webhook.messages


def test_players_text_mentions_nobody_and_adds_no_header(game, webhook, mailbox, notify):
    notify(webhook, mailbox)
    game.land(
        "ada",
        proposal("loud", title="@everyone <!channel> <@123> !here&gt; https://example.org Bcc: x@y.org"),
    )
    game.referee("tally")
    [message], [mail] = webhook.messages, mailbox.mails
    assert "everyone" in message and len(message.splitlines()) == 2
    for live in ("@everyone", "<", ">", "@123", "&gt;", "https://example.org"):
        assert live not in message and live not in mail.get_content()
    assert mailbox.recipients == ["club@example.org"] and mail["Subject"] == "News of A fictional game"


@pytest.mark.slow
def test_a_wait_links_to_its_form_and_much_news_is_cut_to_fit(empty, webhook, notify, monkeypatch):
    code = """
@move("pour")
def pour(mover):
    pass

@move("ring")
def ring(mover):
    for player in players():
        expect(player, "pour", by=after(days=4))
"""
    empty.found({"enact": "Tea", "text": "Whoever rings has everyone pour.", "code": code})
    empty.attach()
    notify(webhook)
    empty.land("ada", move("ada", "ring"))
    empty.referee("tally")
    assert "Waiting: bo is expected to play “pour”" in webhook.messages[0]
    assert f"{SITE}play/pour/?player=bo" in webhook.messages[0]
    monkeypatch.setattr("apprise.plugins.custom_json.NotifyJSON.body_maxlen", 300)
    empty.hub.wait(3.5 * DAY)
    empty.referee("tally")
    [_, reminder] = webhook.messages
    assert (
        reminder.startswith("Still waiting")
        and reminder.endswith(f"more news at {SITE}")
        and len(reminder) < 300
    )


@pytest.mark.parametrize(("killed_after", "copies"), [("claim", 1), ("sending", 2)])
@pytest.mark.slow
def test_a_killed_run_errs_towards_sending_twice(voting, webhook, notify, killed_after, copies):
    def kill(request):
        is_claimed = git(voting.hub.bare, "for-each-ref", "refs/nomic/news")
        if killed_after == "claim" and is_claimed:
            raise Killed

    voting.referee("tally")
    notify(webhook)
    write = DeliveryLog.write

    def write_only_claims(log, deliveries, is_claim=False):
        if not is_claim:
            raise Killed
        return write(log, deliveries, is_claim)

    with (
        pytest.raises(Killed),
        after_each_request(kill),
        patch.object(DeliveryLog, "write", write_only_claims),
    ):
        voting.referee("tally")
    shutil.rmtree(voting.root / ".nomic")
    voting.referee("tally")
    voting.referee("tally")
    assert len(webhook.messages) == copies


@pytest.mark.slow
def test_of_two_runs_at_once_only_one_sends(voting, hub, webhook, notify):
    voting.referee("tally")
    voting.pull()
    twin = shutil.copytree(voting.root, voting.folder / "twin")
    notify(webhook)
    started = []

    def let_the_twin_overtake(request):
        """Once the first run has read that nothing was sent, and before it claims the sending."""
        if request == "git commit-tree" and not started:
            started.append(True)
            run(twin, "referee", "tally")

    with after_each_request(let_the_twin_overtake):
        printed = voting.referee("tally")
    assert started and "Another run is sending" in printed and len(webhook.messages) == 1


@pytest.mark.slow
def test_removing_an_address_drops_no_news_that_another_is_owed(voting, webhook, mailbox, notify):
    notify(mailbox, webhook)
    webhook.status = 500
    voting.referee("tally")
    notify(webhook)
    webhook.status = 200
    voting.referee("tally")
    assert len(webhook.messages) == len(mailbox.mails) == 1
