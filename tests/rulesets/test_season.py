"""The demo of `blank` is a whole season in prose."""

from collections import Counter

from nomic_ledger.demos.playing import DEMOS, play_demo
from nomic_ledger.ledger.ledger import Ledger
from support import run, stamp


def test_the_season_needs_no_code_and_no_repair(tmp_path):
    script = (DEMOS / "blank.yml").read_text(encoding="utf-8")
    assert "code:" not in script and "run:" not in script and "repair" not in script
    play_demo(tmp_path / "game", "blank", stamp(100))
    state = Ledger.open(tmp_path / "game").state
    assert (state["void"], state["_stuck"], state["winners"]) == ([], [], ["di"])
    assert Counter(each["status"] for each in state["proposals"].values()) == {
        "adopted": 19,
        "rejected": 4,
        "open": 2,
    }
    assert all(each["applied"] for each in state["proposals"].values() if each["status"] == "adopted")
    assert Counter(each["status"] for each in state["_acts"].values()) == {
        "done": 97,
        "lapsed": 1,
        "undone": 1,
        "waiting": 1,
    }
    case = state["game"]["cases"]["1"]
    assert (case["first_verdict"], case["verdict"], case["rule"]) == ("Fair", "Foul", 6)
    assert [each["winners"] for each in state["_rounds"]] == [["di"]]
    run(tmp_path / "game", "verify")
