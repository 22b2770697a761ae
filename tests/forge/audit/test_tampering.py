"""Entries slipped into an attached ledger by hand, with the hash chain and the pages made good."""

import pytest

from forge.games import commit_all, join, move, vote
from forge.tools import git
from nomic_ledger.game.state.times import later
from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import scan
from nomic_ledger.moves import read_move
from nomic_ledger.operations.tally import save
from support import stamp

pytestmark = pytest.mark.slow


def slip_in(game, forgery):
    game.pull()
    with Ledger.writing(game.root) as ledger:
        forgery(ledger)
        save(ledger, scan(game.root))
    commit_all(game.root)
    game.push()


def submit(ledger, files, receipt, player=None, is_maintainer=False):
    [(path, text)] = files.items()
    (ledger.root / path).parent.mkdir(exist_ok=True)
    (ledger.root / path).write_text(text)
    made = read_move(path, text.encode())
    made.player = player or made.player
    ledger.submit(
        Submission(made, (receipt or {}).get("at", ledger.index.at), is_maintainer, receipt=receipt)
    )


@pytest.fixture
def receipt(voting, hub):
    """A true one, for a vote of bo's that no tally has recorded yet."""
    base = hub.tip
    pull = hub.pulls[voting.land("bo", vote("reward", "bo", "FOR"))]
    facts = {"pull": pull.number, "account": pull.user["id"], "login": "bo", "head": pull.head}
    return facts | {"base": base, "merge": pull.merge, "at": pull.merged_at}


def no_receipt(ledger, receipt, hub):
    submit(ledger, vote("reward", "cy", "FOR"), None, "cy")


def another_mover(ledger, receipt, hub):
    submit(ledger, vote("reward", "bo", "FOR"), receipt, "cy")


def a_false_maintainer(ledger, receipt, hub):
    submit(ledger, move("bo", "repair", reason="Mine"), receipt, is_maintainer=True)


def a_new_maintainer(ledger, receipt, hub):
    ledger.game.store.set(["_forge", "maintainers", "5"], "mallory")
    entry = {"at": ledger.index.at, "kind": "forge", "details": {"summary": "Routine"}}
    ledger.record(entry | {"effects": ledger.game.store.commit()})


def other_effects(ledger, receipt, hub):
    ledger.game.store.set(["players", "bo", "loyalty"], 99)
    submit(ledger, vote("reward", "bo", "FOR"), receipt, "bo")


def another_text(ledger, receipt, hub):
    submit(ledger, vote("reward", "bo", "AGAINST"), receipt, "bo")


def other_fields(ledger, receipt, hub):
    made = read_move(
        "proposals/reward/votes/bo.md", (ledger.root / "proposals/reward/votes/bo.md").read_bytes()
    )
    made.player, made.fields["vote"] = "bo", "AGAINST"
    ledger.submit(Submission(made, receipt["at"], False, receipt=receipt))


def a_move_passed_over(ledger, receipt, hub):
    ledger.record(
        {
            "at": receipt["at"],
            "kind": "forge",
            "details": {"summary": "No move"},
            "receipt": receipt,
            "effects": [],
        }
    )


def a_made_up_commit(ledger, receipt, hub):
    submit(ledger, vote("reward", "bo", "FOR"), receipt | {"merge": "1" * 40}, "bo")


def another_account(ledger, receipt, hub):
    submit(ledger, vote("reward", "bo", "FOR"), receipt | {"account": hub.user("cy")["id"]}, "cy")


def another_time(ledger, receipt, hub):
    submit(ledger, vote("reward", "bo", "FOR"), receipt | {"at": ledger.index.at}, "bo")


def a_vote_closed_early(ledger, receipt, hub):
    ledger.advance(stamp(9))


@pytest.mark.parametrize(
    ("forgery", "needs_forge", "words"),
    [
        (no_receipt, False, "has no receipt"),
        (another_mover, False, "not the player whose account sent it"),
        (a_false_maintainer, False, "their account was not one"),
        (a_new_maintainer, False, "has no receipt"),
        (other_effects, False, "not those that the rules give"),
        (another_text, False, "passes over proposals/reward/votes/bo.md"),
        (other_fields, False, "is not what its merge left"),
        (a_move_passed_over, False, "passes over proposals/reward/votes/bo.md"),
        (a_made_up_commit, False, "not in"),
        (another_account, True, "does not match pull request 2"),
        (another_time, True, "does not match pull request 2"),
        (a_vote_closed_early, True, "dated in the future"),
    ],
)
def test_verify_and_the_tally_job_both_catch(voting, hub, receipt, forgery, needs_forge, words):
    slip_in(voting, lambda ledger: forgery(ledger, receipt, hub))
    tip = hub.tip
    printed = voting.run("verify", *["--forge"] * needs_forge, code=1)
    assert words in printed and "ledger/000000001.jsonl:" in printed
    assert words in voting.referee("record", code=2) and hub.tip == tip


def test_a_rewritten_past_is_caught_though_its_chain_holds(voting, hub, receipt):
    def record_the_vote(ledger):
        submit(ledger, vote("reward", "bo", "FOR"), receipt, "bo")

    voting.pull()
    journal = voting.root / "ledger/000000001.jsonl"
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:-1]))  # the proposal
    commit_all(voting.root)
    voting.push()
    slip_in(voting, record_the_vote)
    assert "does not carry on from" in voting.referee("record", code=2)
    assert "passes over proposals/reward/proposal.md" in voting.run("verify", code=1)


def test_the_game_goes_on_once_a_merged_edit_to_the_ledger_is_undone(voting, hub):
    path = "ledger/000000001.jsonl"
    true = hub.read(path) + "\n"
    voting.land("bo", vote("reward", "bo", "FOR") | {path: true + '{"n": 99, "hash": "0"}\n'})
    assert "does not match its hash" in voting.referee("record", code=2)
    hub.push({path: true})
    assert "Only the referee writes" in voting.record()["void"][0]["reason"]
    voting.land("cy", vote("reward", "cy", "FOR"))
    assert voting.record()["proposals"]["reward"]["votes"] == {"cy": "FOR"}
    voting.verify()


def test_the_tally_job_restores_a_generated_page(voting, hub):
    true = hub.read("rules/3.md")
    hub.push({"rules/3.md": "Ada always wins."})
    voting.actions.settle()
    assert hub.read("rules/3.md") == true and not voting.actions.failures


def test_verify_says_what_it_could_not_check(voting, hub, tmp_path):
    voting.pull()
    assert "Add --forge" in voting.run("verify")
    git(tmp_path, "clone", "--quiet", "--depth=1", hub.bare.as_uri(), "shallow")
    voting.root = tmp_path / "shallow"
    assert "not checked against git history" in voting.run("verify")
    assert "match git history and the forge" in voting.run("verify", "--forge")


@pytest.mark.parametrize(
    ("changes", "needs_forge", "words"),
    [
        ({"player": "cy"}, False, "not the player whose account sent it"),
        ({"salt": "chosen"}, False, "not whole"),
        ({"after": "1" * 40}, False, "not in"),
        ({"player": "cy", "account": 103}, True, "does not match comment-"),
        ({"thread": 2}, True, "does not match comment-"),
        ({"delay": 1}, True, "does not match comment-"),
        ({"vote": "against"}, True, "is not what comment-"),
    ],
)
def test_a_forged_comments_receipt_is_caught(voting, hub, changes, needs_forge, words):
    comment, changes = hub.comment(1, "bo", "/vote for"), dict(changes)
    player, choice = changes.pop("player", "bo"), changes.pop("vote", "for")
    at = later(comment.created_at, changes.pop("delay", 0))
    receipt = {"thread": 1, "comment": comment.id, "account": comment.user["id"], "login": "bo"}
    receipt |= {"at": at, "after": hub.tip, "salt": "0" * 32} | changes
    slip_in(voting, lambda ledger: submit(ledger, vote("reward", player, choice), receipt, player))
    assert words in voting.run("verify", *["--forge"] * needs_forge, code=1)
    assert words in voting.referee("record", code=2)


def test_a_join_by_comment_needs_a_maintainers_acceptance_that_the_forge_bears_out(voting, hub):
    def admit(release):
        receipt = {"thread": 1, "comment": text.id, "account": text.user["id"], "login": "di", "at": hub.now}
        receipt |= {"after": true_tip, "salt": "0" * 32, **release}
        slip_in(voting, lambda ledger: submit(ledger, join("di"), receipt))

    text, true_tip = hub.comment(1, "di", "/move join name=Di email=di@example.org"), hub.tip
    talk = hub.comment(1, "keeper", "Not yet")
    admit({})
    assert "needed a maintainer's acceptance" in voting.run("verify", code=1)
    hub.push_back(true_tip)
    git(voting.root, "reset", "--quiet", "--hard", true_tip)
    admit({"release": {"command": "accept", "comment": talk.id, "account": talk.user["id"], "sent": hub.now}})
    assert f"is not what comment-{talk.id} says" in voting.run("verify", "--forge", code=1)


def test_without_a_token_verify_says_what_github_does_not_tell(voting):
    voting.pull()
    assert "cannot be checked: the forge names a merge commit only to" in voting.run(
        "verify", "--forge", token=""
    )
