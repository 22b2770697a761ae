"""The practice table's engine, in this process."""

import gzip
import json

import pytest

from browser.engine import local_engine, proposal
from nomic_ledger.browser.snapshot import snapshot_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import write_move
from nomic_ledger.site.forms.worker import Worker
from support import FOUNDED, Table, run

DICE = '@move("throw")\ndef throw():\n    """Throw."""\n    say(f"It is {roll(10 ** 9)}.")\n'


def words(outcome):
    return "\n".join(block["text"] for block in outcome["blocks"])


def act(ask, do, **details):
    return ask("act", action={"do": do, **details})


def move(ask, handle, name, **fields):
    path = "proposals/practised/proposal.md" if name == "propose" else f"players/{handle}/move.md"
    return act(
        ask, "move", file={"path": path, "text": write_move({"move": name, **fields}), "handle": handle}
    )


def engine_on(root, draw_seed=1):
    ledger = Ledger.open(root)
    packed = gzip.compress(json.dumps(snapshot_of(ledger.state, 1, ledger.index.at, {})).encode())
    worker = Worker(packed, draw_seed)
    return lambda ask, **details: json.loads(worker.answer(json.dumps({"ask": ask, **details})))


def test_a_proposal_is_made_voted_on_and_adopted_and_each_step_is_undone(young):
    ask = local_engine(young)
    views = [ask("table")]

    def step(outcome):
        views.append(ask("table"))
        return outcome

    changes = [{"amend": 3, "settings": {"author_reward": 9}}]
    assert step(move(ask, "ada", "propose", title="More", changes=changes))["has_real_form"]
    assert ask("form", move="ballot")["voting"]["proposals"][-1]["slug"] == "practised"
    step(act(ask, "wait", days=7))
    assert not step(move(ask, "ada", "ballot", votes={"practised": "FOR"}))["has_real_form"]
    step(act(ask, "vote", proposal="practised", vote="FOR", handle="ada"))
    assert views[-1]["proposals"][-1]["votes"].count("FOR") == len(views[-1]["handles"])
    assert "+author_reward: 9" in words(step(act(ask, "wait", days=7)))
    assert views[-1]["standings"] != views[0]["standings"]
    while len(views) > 1:
        ask("undo")
        views.pop()
        assert ask("table") == views[-1]


def test_an_adopted_draft_offers_its_move_and_its_draws_are_made_up(tmp_path):
    table = Table(tmp_path, players=["ada"])
    changes, throws = [{"enact": "Dice", "text": "Throw.", "code": DICE}], set()
    for seed in (1, 2):
        ask = engine_on(tmp_path, seed)
        act(ask, "draft", file=proposal("ada", changes))
        assert ["throw", "Throw"] in ask("table")["moves"]
        throws.add(words(move(ask, "ada", "throw")).split("It is ")[1].partition(".")[0])
    table.adopt("dice", "ada", changes)
    table.write("players/ada/throw.md", move="throw")
    assert len(throws) == 2 and table.tally().split("It is ")[1].partition(".")[0] not in throws


@pytest.mark.parametrize(
    ("changes", "said"), [([{"run": "say(1 / 0)"}], "stuck"), ([{"repeal": 101}], "cannot apply")]
)
def test_supposing_that_a_draft_passes_keeps_to_the_rules(paranoia, changes, said):
    handle = next(iter(paranoia.state()["players"]))
    assert said in words(act(engine_on(paranoia.root), "draft", file=proposal(handle, changes)))


@pytest.mark.parametrize("ending", ["votes", "supposing"])
def test_a_turn_of_suber_ends_as_it_does_in_the_real_game(tmp_path, ending):
    table = Table(tmp_path, "suber", ["ada", "bo"])
    ask = engine_on(tmp_path)
    mover = ask("table")["to_move"][0]
    tea = {"title": "Tea", "changes": [{"enact": "Tea", "text": "Players drink tea."}]}
    move(ask, mover, "propose", **tea)
    if ending == "votes":
        for handle in ("ada", "bo"):
            move(ask, handle, "ballot", votes={"practised": "FOR"})
    else:
        act(ask, "adopt", proposal="practised")
    table.write("proposals/practised/proposal.md", player=mover, **tea)
    table.vote("practised", ada="FOR", bo="FOR")
    table.tally()
    ours, real = ask("table"), engine_on(tmp_path)("table")
    assert ours["proposals"] == [] and ours["awaited"] == real["awaited"]
    assert ours["next"].partition("UTC")[2] == real["next"].partition("UTC")[2] != ""


def test_a_sealed_vote_is_never_opened(tmp_path, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", "a made-up secret for this one test, long enough")
    run(tmp_path, "new", "game", "--ruleset", "blank", "--with", "sealed-votes", "--now", FOUNDED)
    root = tmp_path / "game"
    monkeypatch.setenv("NOMIC_PLAYER", "ada")
    for command in (["join", "ada"], ["propose", "Tea"], ["vote", "tea", "AGAINST"]):
        run(root, *command, "--now", FOUNDED)
        run(root, "tally", "--now", FOUNDED)
    ask = engine_on(root)
    assert ask("table")["proposals"][0]["votes"] == "ada (sealed)"
    vote = {"path": "proposals/tea/votes/ada.md", "text": write_move({"vote": "FOR"}), "handle": "ada"}
    said = words(ask("verdict", file=vote))
    assert "sealed until the close" in said and "closed now" not in said
    assert "0 AGAINST" in words(act(ask, "wait"))
