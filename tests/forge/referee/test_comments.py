"""What the referee says. To write the golden files afresh, set NOMIC_WRITE_GOLDEN=1."""

import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from forge.api import WORKFLOW_USER
from forge.games import GREATER_REWARD, join, labels, move, proposal, vote
from forge.tools import git
from nomic_ledger.forge.referee import inert
from nomic_ledger.game.state.times import DAY
from support import stamp

GOLDEN = Path(__file__).parent.parent / "golden"
HOSTILE = "@victim #4321 GH-4321 https://example.org/x <img src=x> ![a](b) `@victim [skip ci] --> \\@victim"
LIVE = re.compile(r"@\w|#\d|GH-\d|://")


def assert_golden(game, name, comment):
    comment = re.sub(r"\b[0-9a-f]{40}\b", "HEAD", comment).replace(game.server.site, "https://forge.example")
    comment = re.sub(r"(?<=/confirm )\w{8}|\b[0-9a-f]{16}\b", "CODE", comment)
    if os.environ.get("NOMIC_WRITE_GOLDEN"):
        (GOLDEN / f"{name}.md").write_text(comment, encoding="utf-8")
    assert comment == (GOLDEN / f"{name}.md").read_text(encoding="utf-8")


def live_text(markdown):
    """The text in which a forge looks for mentions: all but code. Nothing else may be HTML or an image."""
    texts = []
    for block in MarkdownIt().parse(markdown.partition("\n")[2]):
        assert block.type != "html_block"
        for token in block.children or ():
            assert token.type != "image" and (
                token.type != "html_inline" or token.content in ("<sub>", "</sub>")
            )
            texts.append(token.content if token.type == "text" else " ")
    return "".join(texts)


@pytest.mark.slow
def test_verdicts(voting, hub):
    voting.land("ada", vote("reward", "ada", "FOR"))
    changes = [
        *GREATER_REWARD,
        {"enact": "Bounty", "text": "A typo earns thanks."},
        {"player": "bo", "add": {"loyalty": "3"}},
    ]
    faulty = vote("reward", "mine", "FRO", at=stamp(1), colour="red") | {"README.md": "Hello"}
    sent = {
        "join": hub.send("Di-Fictional", join("di")),
        "vote": hub.send("bo", vote("reward", "bo", "AGAINST")),
        "proposal": hub.send("bo", proposal("bounty", changes)),
        "warning": hub.send(
            "cy", proposal("words", [{"amend": "3", "replace": "Any player may", "with": "Nobody may"}])
        ),
        "refusal": hub.send("cy", faulty | move("cy", "challenge", member="ada")),
        "no-move": hub.send("cy", {"docs/typo.md": "Mended"}),
    }
    voting.referee("sweep")
    for name, number in sent.items():
        [comment] = hub.comments(number)
        assert_golden(voting, name, comment)


@pytest.mark.slow
def test_announcements_are_each_made_once(empty, hub):
    empty.found()
    empty.attach()
    thread, newcomer = empty.land("ada", proposal("reward")), empty.land("di", join("di"))
    hub.comment(thread, "bo", "<!-- nomic-ledger: opening 1 7 -->")
    empty.referee("run")
    empty.land("ada", vote("reward", "ada", "FOR"))
    hub.send("bo", move("bo", "ballot", votes={"1": "against"}))
    hub.send("stranger", vote("reward", "stranger", "AGAINST"))
    for day in (6.9, 7.1, 7.5):
        hub.now = stamp(day)
        empty.referee("record")
        empty.referee("announce")
        assert labels(hub.comments(thread)) == ["opening"] + ["reminder"] * (day > 7)
    hub.now = stamp(8.5)
    late = empty.land("cy", vote("reward", "cy", "AGAINST"), "squash")
    empty.referee("record")
    empty.referee("announce")
    assert "Nothing to announce" in empty.run("referee", "announce")  # nor by a maintainer, by hand
    said = [*hub.comments(thread), *hub.comments(newcomer), *hub.comments(late)]
    for name, comment in zip(["opening", "reminder", "result", "newcomer", "void"], said, strict=True):
        assert_golden(empty, name, comment)


@pytest.mark.slow
def test_there_is_one_verdict_and_it_is_kept_up_to_date(voting, hub):
    number = hub.send("bo", vote("reward", "bo", "FRO"))
    assert "### Refused" in voting.check(number)
    hub.comment(number, WORKFLOW_USER, hub.comments(number)[0])  # two checks at once
    hub.amend(number, vote("reward", "bo", "FOR"))
    voting.referee("sweep")
    assert hub.status(number) == "success"
    hub.wait(8 * DAY)
    hub.amend(number, vote("reward", "bo", "AGAINST"))
    voting.referee("sweep")
    [comment] = hub.comments(number)
    assert "Voting on proposal 1 closed" in comment and hub.status(number) == "failure"


def test_a_move_on_a_pending_proposal_must_be_merged_before_it_opens(empty, hub):
    empty.found({"amend": "3", "settings": {"distribution_days": "2"}})
    empty.attach()
    empty.land("bo", proposal("reward"))
    comment = empty.check(hub.send("ada", move("ada", "distribute", proposal="reward")))
    assert "**It must be merged before 2025-01-04 00:00:10 UTC**, when voting opens" in comment


@pytest.mark.slow
def test_a_locked_thread_does_not_stop_the_game(voting, hub):
    hub.pulls[1].is_locked = True
    newcomer = voting.land("di", join("di"))
    locked = hub.send("bo", vote("reward", "bo", "FOR"), is_locked=True)
    assert "takes no comments" in voting.referee("run")
    assert labels(hub.comments(newcomer)) == ["player"] and hub.status(locked) == "success"


@pytest.mark.slow
def test_a_payload_cannot_hide_in_a_long_dull_change(game, hub):
    dull = [{"enact": f"Dull {number}", "text": "Be nice. " * 10} for number in range(60)]
    payload = [{"run": 'player("ada").loyalty += 1000'}]
    comment = game.check(hub.send("ada", proposal("tidy", dull[:40] + payload + dull[40:])))
    assert all(f"**Change {number}.**" in comment for number in range(1, 62))
    assert 'player("ada").loyalty += 1000' in comment and "ada: loyalty 10 → 1010" in comment
    hub.merge(1)
    game.referee("record")
    assert 'player("ada").loyalty += 1000' in hub.read("proposals/tidy/README.md")
    hidden = {
        "proposals/bidi/proposal.md": "---\ntitle: Tidy\nchanges:\n  - enact: Nice\n    text: a\u202eb\n---\n"
    }
    comment = game.check(hub.send("ada", hidden))
    assert "### Refused" in comment and "U+202E" in comment and "\u202e" not in comment


@pytest.mark.slow
def test_a_change_too_long_to_show_is_still_listed_and_left_to_a_maintainer(empty, hub):
    empty.found()
    empty.attach("--merge=moves")
    long = [{"enact": f"Long {number}", "text": "Be nice. " * 4000} for number in range(4)]
    comment = empty.check(
        hub.send("ada", proposal("long", [*long, {"player": "ada", "add": {"loyalty": "9"}}]))
    )
    assert "too long to show in full" in comment and "a maintainer may merge it" in comment
    assert (
        "**Change 5.** Change the player ada: add 9 to loyalty" in comment and comment.count("```") % 2 == 0
    )


@pytest.mark.slow
def test_players_text_mentions_nobody_in_comments_or_commit_messages(empty, hub):
    empty.found()
    empty.attach("--merge=moves")
    changes = [{"enact": HOSTILE, "text": f"```\n{HOSTILE}"}, {"run": f"say({HOSTILE!r})"}]
    hub.send("ada", proposal("loud", changes, body=HOSTILE, title=HOSTILE))
    hub.send("di", move("di", "join", name=HOSTILE, email="di@example.org"))
    hub.send("bo", vote("loud", "bo--@victim `#4321", HOSTILE, **{"@victim": "1"}) | {"@victim`.txt": ""})
    empty.referee("run")
    hub.merge(2)
    hub.merge(3)
    empty.land("ada", vote("loud", "ada", "FOR"))
    empty.referee("run")
    hub.wait(8 * DAY)
    printed = empty.referee("run")
    comments = [comment for number in hub.pulls for comment in hub.comments(number)]
    assert sorted(labels(comments)) == ["opening", "player", "result", *["verdict"] * 3, "void"]
    assert all("victim" in comment for comment in comments)
    for comment in comments:
        assert not LIVE.search(re.sub(r"@(ada|bo|cy|di)\b", "", live_text(comment))), comment
    assert "victim" not in git(hub.bare, "log", "--first-parent", "--format=%B") + printed
    assert "di@example.org" not in "".join(comments)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"`\\@#<>[]()!& \n*_", "a", "1", "``", "&#64;", "GH-", "http://"])).map("".join)
)
def test_no_text_is_live_once_it_is_made_inert(words):
    for written in (inert.text(words), inert.message(words), f"{inert.code(words)}, {inert.message(words)}"):
        assert not LIVE.search(live_text(f"\n- {written}"))
