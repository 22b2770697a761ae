"""The warnings that `nomic check` gives on a new proposal."""

import pytest

from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.playtest.review import review
from support import snapshot

HUMS = '@move("hum", bars=Whole(min=0, max=8))\ndef hum(bars):\n    say(8 / bars)\n'


@pytest.fixture(params=["table", "paranoia"])
def either(request):
    return request.getfixturevalue(request.param)


def enact(code):
    return [{"enact": "New", "text": "A new rule.", "code": code}]


def warnings(output):
    return [line.strip() for line in output.splitlines() if "Warning:" in line]


def test_a_sound_proposal_earns_no_warning(either):
    either.propose("hum", "ada", enact(HUMS.replace("min=0", "min=1")))
    assert warnings(either.check()) == []


def test_a_fault_is_foretold_and_nothing_changes(either):
    either.propose("hum", "ada", enact(HUMS))
    before = snapshot(either.root)
    (warning,) = warnings(either.check())
    assert "can fault" in warning and "line 3: cannot divide by zero" in warning
    assert snapshot(either.root) == before


def test_a_deadlock_is_foretold(table):
    table.propose("anarchy", "ada", [{"repeal": 3}])
    (warning,) = warnings(table.check())
    assert "deadlock" in warning


def test_a_deadlock_in_paranoia_once_rule_114_is_gone(paranoia):
    assert paranoia.adopt("free", "bo", [{"repeal": 114}], clearance="Blue")["applied"]
    paranoia.propose("again", "ada", [{"repeal": 210}])
    (warning,) = warnings(paranoia.check())
    assert "deadlock" in warning and "stays open" in warning


def test_what_the_game_already_suffers_is_not_blamed_on_a_proposal(either):
    assert either.adopt("hum", "ada", enact(HUMS + '@on("never")\ndef idle():\n    pass\n'))["applied"]
    either.propose("sing", "bo", enact('@move("sing")\ndef sing():\n    say("La")\n'))
    assert warnings(either.check()) == []


@pytest.mark.parametrize(
    ("decorator", "words"),
    [
        ('@on("proposal adoptd")', 'which nothing raises. Did you mean "proposal adopted"?'),
        ('@answer("wieght")', 'which nothing asks. Did you mean "weight"?'),
        ('@check("voting")', 'checks "voting"'),
        ('@standing("player.activ")', 'Did you mean "player.active"?'),
    ],
)
def test_a_handler_that_nothing_calls(table, decorator, words):
    table.propose("typo", "ada", enact(f"{decorator}\ndef listen():\n    pass\n"))
    (warning,) = warnings(table.check())
    assert words in warning


def test_a_rules_own_event_is_no_loose_end(table):
    code = (
        '@on("join")\ndef greet():\n    announce("fanfare")\n@on("fanfare")\ndef blow():\n    say("Toot")\n'
    )
    table.propose("fanfare", "ada", enact(code))
    assert warnings(table.check()) == []


def test_wording_that_drifts_from_the_code(table):
    table.propose("words", "ada", [{"amend": 4, "replace": "four legal", "with": "five legal"}])
    (warning,) = warnings(table.check())
    assert "wording changes but not its code" in warning


def test_a_check_that_runs_past_the_close_still_warns_and_shows_the_diff(table):
    table.propose("hum", "ada", enact(HUMS))
    table.propose("anarchy", "bo", [{"repeal": 3}])
    table.vote("anarchy", ada="FOR")
    table.day = 40
    output = table.check()
    fault, deadlock = warnings(output)
    assert "cannot divide by zero" in fault and "deadlock" in deadlock
    assert "+def hum(bars):" in output


def test_a_review_leaves_the_game_exactly_as_it_was(either):
    either.propose("hum", "ada", enact(HUMS))
    either.propose("other", "bo")
    either.tally()
    game = Ledger.open(either.root).game
    before = repr(game.state), game.now, game.book, game.previewing
    first = review(game, "hum")
    assert (repr(game.state), game.now, game.book, game.previewing) == before
    assert first == review(game, "hum") != [] and game.store.effects == []


def test_a_runaway_rule_is_cut_short_and_foretold(table):
    table.propose("spin", "ada", enact('@on("vote")\ndef spin():\n    while True: pass\n'))
    assert "ran out of steps" in warnings(table.check())[0]
