"""Sealed moves, from the command that writes one to the replay that checks it."""

import json
import random
import re

import pytest

from nomic_ledger import sealing
from nomic_ledger.game.explain.export import public_state
from nomic_ledger.game.play.seals.arrival import sealed_fields
from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move
from nomic_ledger.operations.new_game import start_ledger
from support import FOUNDED, REPOSITORY, snapshot, stamp

SECRET = "a long and fictional secret, for tests alone"
BOXES = '@on("propose")\ndef seal(proposal):\n    make_box("vote", ["vote"], proposal=proposal)\n'
EXAMPLE = re.compile(r"^`(\S+\.md)`:\n\n```markdown\n(.*?)^```$", re.MULTILINE | re.DOTALL)
EXAMPLES = dict(EXAMPLE.findall((REPOSITORY / "docs/sealed-moves.md").read_text(encoding="utf-8")))


@pytest.fixture
def sealed(monkeypatch, bench):
    """Macronomic with sealed votes, and a proposal "tea" that closes on day 15."""
    monkeypatch.setenv(sealing.SECRET_VARIABLE, SECRET)
    bench.enact(BOXES)
    bench.propose("tea", "di", day=1)
    bench.tally()
    yield bench
    monkeypatch.delenv(sealing.SECRET_VARIABLE, raising=False)  # so that the closing verify has none


def box_of(table, place=0):
    return list(Ledger.open(table.root).state["_boxes"].values())[place]


def envelope(table, handle, inputs, place=0):
    box = box_of(table, place)
    return sealing.seal(box["public_key"], box["id"], handle, inputs)


def send(table, handle, text, slug="tea"):
    table.repairs += 1
    table.write(f"proposals/{slug}/votes/{handle}-{table.repairs}.md", player=handle, sealed=text)


def vote(table, **votes):
    for handle, choice in votes.items():
        send(table, handle, envelope(table, handle, {"vote": choice}))
    return table.tally()


def tea(table):
    return table.state()["proposals"]["tea"]


def test_a_vote_is_nowhere_until_the_close_and_can_be_changed(sealed):
    before = snapshot(sealed.root)
    vote(sealed, ada="AGAINST", bo="FOR", di="LOYAL")
    vote(sealed, ada="FOR")
    assert tea(sealed)["votes"] == dict.fromkeys(["ada", "bo", "di"], "(sealed)")
    for path, data in snapshot(sealed.root).items():
        for word in (b"FOR", b"AGAINST", b"LOYAL"):
            counts = [
                len(re.findall(rb"(?<![\w+/])%s(?![\w+/])" % word, each))
                for each in (data, before.get(path, b""))
            ]
            assert counts[0] == counts[1], path
    assert len({len(envelope(sealed, "ada", {"vote": choice})) for choice in ("FOR", "AGAINST")}) == 1
    sealed.tally(15)
    assert tea(sealed)["votes"] == {"ada": "FOR", "bo": "FOR", "di": "LOYAL"}
    assert (tea(sealed)["status"], tea(sealed)["tally"]) == ("adopted", {"FOR": 3, "AGAINST": 0})


def test_a_bad_seal_spoils_nothing_but_itself(sealed):
    sealed.propose("other", "di")
    vote(sealed, ada="FOR")
    own = envelope(sealed, "ada", {"vote": "AGAINST"})
    send(sealed, "ada", "A" * len(own))
    send(sealed, "bo", own)
    send(sealed, "bo", own[:-9])
    send(sealed, "cy", envelope(sealed, "cy", {"vote": "MAYBE"}))
    send(sealed, "cy", envelope(sealed, "cy", {"vote": ["FOR", 1]}))
    other = box_of(sealed, 1)
    send(sealed, "di", sealing.seal(box_of(sealed)["public_key"], other["id"], "di", {"vote": "FOR"}))
    sealed.vote("tea", di="AGAINST")
    output = sealed.tally()
    assert "cut short" in output and "What was sent is public" in output
    sealed.tally(15)
    send(sealed, "bo", own)
    sealed.day = 16
    send(sealed, "cy", own)
    assert "No box takes this seal" in sealed.tally()
    assert (tea(sealed)["votes"], tea(sealed)["status"]) == ({"ada": "FOR"}, "adopted")
    page = sealed.read("proposals/tea/README.md")
    for why in ("was damaged", "by another player", "MAYBE", "as text", "for another box"):
        assert why in page


def test_without_the_secret_a_close_waits_and_admits_nothing_late(sealed, monkeypatch):
    vote(sealed, ada="FOR")
    late = envelope(sealed, "bo", {"vote": "AGAINST"})
    monkeypatch.setenv(sealing.SECRET_VARIABLE, "another secret, which is not this game's")
    assert sealing.SECRET_VARIABLE in sealed.tally(15)
    monkeypatch.delenv(sealing.SECRET_VARIABLE)
    send(sealed, "bo", late)
    sealed.join("ed")
    assert sealed.tally(20).count("waits for an earlier close") == 2
    assert tea(sealed)["status"] == "open" and "ed" not in sealed.state()["players"]
    monkeypatch.setenv(sealing.SECRET_VARIABLE, SECRET)
    assert "No box takes this seal" in sealed.tally(21)
    assert (tea(sealed)["status"], tea(sealed)["votes"]) == ("adopted", {"ada": "FOR"})
    assert sealed.state()["players"]["ed"]["joined"] < stamp(16)


def test_a_box_with_no_key_takes_no_seal(sealed, monkeypatch):
    text = envelope(sealed, "bo", {"vote": "AGAINST"})
    monkeypatch.delenv(sealing.SECRET_VARIABLE)
    sealed.propose("keyless", "di")
    send(sealed, "bo", text, "keyless")
    assert "has no key yet" in sealed.tally()


@pytest.mark.parametrize(
    "later",
    [
        {"enact": "Why", "text": "Why?", "code": 'takes("vote", why=Text("Your reason"))'},
        {"enact": "No", "text": "No.", "code": '@check("vote")\ndef no(vote):\n    refuse("No.")'},
        {"repeal": 3},
        {"repeal": 7},
    ],
    ids=["an input", "a check", "voting repealed", "sealing repealed"],
)
def test_a_seal_is_judged_by_the_rules_that_it_was_cast_under(sealed, later):
    vote(sealed, ada="FOR")
    sealed.tally(9)
    sealed.repair(later)
    sealed.tally(16)
    assert (tea(sealed)["votes"], sealed.state()["void"]) == ({"ada": "FOR"}, [])


def test_a_seal_cast_after_an_amendment_is_judged_by_it(sealed):
    vote(sealed, ada="AGAINST")
    sealed.enact('@check("vote")\ndef only_for(vote):\n    require(vote == "FOR", "Only FOR.")')
    send(sealed, "bo", envelope(sealed, "bo", {"vote": "AGAINST"}))
    sealed.tally(16)
    assert tea(sealed)["votes"] == {"ada": "AGAINST"}
    assert "It held vote AGAINST. Rule 8: Only FOR." in sealed.state()["void"][0]["reason"]


def test_the_way_out_of_a_lost_secret(sealed, monkeypatch):
    vote(sealed, ada="AGAINST")
    monkeypatch.setenv(sealing.SECRET_VARIABLE, "a new secret, since the old one is lost")
    sealed.tally(16)
    sealed.write_raw("players/keeper/reseal.md", EXAMPLES["players/keeper/reseal.md"])
    sealed.tally(17)
    vote(sealed, bo="FOR")
    sealed.tally(31)
    assert (tea(sealed)["status"], tea(sealed)["votes"]) == ("adopted", {"bo": "FOR"})


def test_rule_code_cannot_peek(sealed, monkeypatch):
    vote(sealed, ada="FOR", bo="FOR")
    sealed.enact(
        'field("game", "seen", Table())\n'
        "def look():\n    wait(after(days=30))\n"
        '    return [dict(proposal("tea").votes), proposal("tea").status]\n'
        '@move("peek")\ndef peek():\n    game.seen["trial"] = trial(look)\n'
        '@move("smash")\ndef smash():\n    make_box("vote", ["vote"], proposal="tea")\n'
    )
    sealed.move("cy", "peek")
    assert sealed.state()["game"]["seen"] == {"trial": [{}, "rejected"]}
    assert "nothing else may open or replace it" in sealed.move("cy", "smash")
    sealed.day = 10  # a check knows the secret, and still opens nothing before the close
    assert "FOR" not in sealed.check()
    monkeypatch.delenv(sealing.SECRET_VARIABLE)
    sealed.day = 20
    assert "FOR" not in sealed.check()


def test_the_guessing_game(bench, monkeypatch):
    monkeypatch.setenv(sealing.SECRET_VARIABLE, SECRET)
    bench.write_raw("proposals/guess/proposal.md", EXAMPLES["proposals/guess/proposal.md"])
    bench.tally(1)
    bench.vote("guess", ada="FOR")
    bench.tally(15)
    for handle, number in {"ada": "5", "bo": "3", "cy": "0"}.items():
        bench.move(handle, "guess", round=1, sealed=envelope(bench, handle, {"number": number}))
    assert bench.state()["game"]["guesses"] == {}
    bench.tally(17)
    state = bench.state()
    assert (state["game"]["guesses"], state["winners"]) == ({"ada": 5, "bo": 3}, ["bo"])


@pytest.mark.parametrize("cheat", ["drops a seal", "misreads one", "publishes the wrong key", "opens early"])
def test_verify_catches_a_referee_that(cheat, sealed, monkeypatch, tmp_path):
    vote(sealed, ada="FOR", bo="AGAINST")
    forged = type(sealed).copy_of(sealed.root, tmp_path / "forged", day=2)
    unseal = sealing.unseal

    def dropping(key, box, player, text):
        return unseal(key, box, "nobody" if player == "bo" else player, text)

    with monkeypatch.context() as patch:
        if cheat == "drops a seal":
            patch.setattr(sealing, "unseal", dropping)
        elif cheat == "misreads one":
            patch.setattr(sealing, "unseal", lambda *_: {"vote": "FOR"})
        elif cheat == "publishes the wrong key":
            patch.setattr(sealing.Keyholder, "private_key", lambda *_: "ab" * 32)
        else:
            patch.setattr("nomic_ledger.game.keys.boxes_due_at", lambda state, _: list(state["_boxes"]))
        forged.tally(15)
    assert re.search(r"[Ee]ntry \d+", forged.run("verify", code=1))


def play_at_random(root, seed, recipes):
    """Votes overlap, and nobody joins or leaves the Party: the three who join first stay in it."""
    root.mkdir()
    start_ledger(root, "macronomic", FOUNDED, "A fictional game", "seed", recipes)
    ledger, chance, handles = Ledger.open(root, writable=True), random.Random(seed), list("abcdef")
    ledger.use_secret()

    def make(day, handle, kind, slug=None, **fields):
        ledger.advance(stamp(day))
        if kind == "vote":
            if slug not in ledger.state["_undecided"]:
                return
            fields = sealed_fields(ledger.game, kind, handle, {"proposal": slug, **fields})
        entry = ledger.submit(
            Submission(
                Move(f"{ledger.journal.count}.md", kind, handle, slug, fields=fields), stamp(day), False
            )
        )
        assert not entry.get("void"), entry

    for handle in handles:
        make(0, handle, "join", name=handle, email="a@example.org")
    for day in range(1, 25):
        settings = {
            chance.choice(["voting_days", "loyal_reward", "absence_penalty"]): str(chance.randint(1, 5))
        }
        make(
            day,
            chance.choice(handles),
            "propose",
            f"p{day}",
            title="T",
            changes=[{"amend": "3", "settings": settings}],
        )
        for _ in range(chance.randint(0, 9)):
            choice = chance.choice(["FOR", "FOR", "AGAINST", "LOYAL", "NONE"])
            make(day, chance.choice(handles), "vote", f"p{chance.randint(max(1, day - 8), day)}", vote=choice)
    ledger.advance(stamp(60))
    state = public_state(ledger.state)
    return {
        "three": state["rules"]["3"],
        **{key: state[key] for key in ("players", "proposals", "game", "void")},
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_sealed_game_ends_as_the_same_game_does_in_the_open(tmp_path, monkeypatch, seed):
    monkeypatch.setenv(sealing.SECRET_VARIABLE, SECRET)
    in_the_open = play_at_random(tmp_path / "open", seed, [])
    assert {each["status"] for each in in_the_open["proposals"].values()} == {"adopted", "rejected"}
    under_seal = play_at_random(tmp_path / "sealed", seed, ["sealed-votes"])
    assert json.dumps(under_seal, sort_keys=True) == json.dumps(in_the_open, sort_keys=True)


def test_a_red_rule_cannot_be_rid_of_sealed_votes_against(tmp_path, monkeypatch, bench):
    monkeypatch.setenv(sealing.SECRET_VARIABLE, SECRET)
    table = type(bench)(tmp_path / "paranoia", "paranoia", players=["ada", "bo"])
    table.enact(
        BOXES + '@move("empty")\ndef empty():\n    make_box("vote", ["vote"], proposal="tea")\n'
        '@check("vote")\ndef only_for(vote):\n    require(vote == "FOR", "Only FOR.")\n'
    )
    table.propose("tea", "ada", [{"repeal": 112}], clearance="Blue")
    table.tally()
    vote(table, bo="AGAINST")
    assert "only a repair" in table.move("ada", "empty")
    table.tally(10)
    assert (tea(table)["votes"], tea(table)["status"]) == ({"bo": "AGAINST"}, "rejected")


def test_rule_0_keeps_its_box_when_it_takes_a_new_number(bench):
    bidding = (
        '@move("bid", amount=Whole())\ndef bid():\n    pass\n'
        '@move("start")\ndef start():\n    make_box("bid", ["amount"])\n'
    )
    bench.repair({"amend": 0, "code": bench.state()["rules"]["0"]["code"] + bidding})
    bench.enact(
        '@answer("rule number")\ndef fifty():\n    return 50\n'
        '@move("smash")\ndef smash():\n    make_box("bid", ["amount"])\n'
    )
    bench.move("ada", "start")
    bench.adopt("rename", "di", [{"amend": 0, "title": "Offices"}])
    assert "That box is Rule 50's" in bench.move("cy", "smash")
