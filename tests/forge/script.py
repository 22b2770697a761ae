"""One whole game, for any forge. `forge` does what people do, and `settle` lets the referee work."""

from forge.games import AT_ONCE, join, labels, proposal, vote
from nomic_ledger.moves import write_move

# A real forge's clock cannot be wound on by a week.
FULL_HOUSE = {
    "enact": "Full house",
    "text": "Voting closes as soon as every player has voted.",
    "code": (
        '@on("vote")\n'
        "def close_if_full(proposal):\n"
        "    if len(proposal.votes) == len(players()):\n"
        "        close_voting(proposal)\n"
    ),
}
VOTES = {"ada": "FOR", "bo": "FOR", "cy": "AGAINST"}
HOUSE_RULES = write_move({"move": "repair", "reason": "House rules", "changes": [AT_ONCE, FULL_HOUSE]}, "")


def play(forge, settle):
    """Returns the numbers of the pull requests. `settle(stage)` must leave the referee with nothing to do."""
    pulls = {
        "ada joins": forge.send("ada", join("ada")),
        "bo joins": forge.send("bo", join("bo")),
        "cy joins": forge.send("cy", {"players/cy/join.md": "A first try"}, join("cy")),
    }
    settle(1)
    for number, method in zip(pulls.values(), ("merge", "squash", "rebase"), strict=True):
        assert not forge.is_merged(number)
        forge.merge(number, method)
    pulls["proposal"] = forge.send("ada", proposal("reward"))
    forge.merge(pulls["proposal"], "squash")
    settle(2)
    pulls["forgery"] = forge.send("mallory", vote("reward", "bo--forged", "AGAINST", player="bo"))
    forge.merge(pulls["forgery"], "merge")
    for handle, choice in VOTES.items():
        pulls[f"{handle} votes"] = forge.send(handle, vote("reward", handle, choice))
    settle(3)
    forge.delete_fork(pulls["cy votes"])
    settle(4)
    return pulls


def assert_played(forge, pulls, state):
    record = state["proposals"]["reward"]
    assert list(state["players"]) == ["ada", "bo", "cy"]
    assert (record["status"], record["votes"]) == ("adopted", VOTES)
    assert state["rules"]["3"]["settings"]["author_reward"] == 5
    assert [move["path"] for move in state["void"]] == ["proposals/reward/votes/bo--forged.md"]
    said = {name: labels(forge.comments(number)) for name, number in pulls.items()}
    assert all(len(each) == len(set(each)) for each in said.values()), f"Something was said twice: {said}"
    assert {name: [label for label in each if label != "verdict"] for name, each in said.items()} == {
        **{f"{handle} joins": ["player"] for handle in state["players"]},
        **{f"{handle} votes": [] for handle in state["players"]},
        "proposal": ["opening", "result"],
        "forgery": ["void"],
    }
    assert all(said[f"{handle} votes"] == ["verdict"] for handle in state["players"])
    assert "@ada, @bo, @cy" in forge.comments(pulls["proposal"])[-1]
