"""Whole games, for any forge. `forge` does what people do, and `settle` lets the referee work."""

from forge.games import AT_ONCE, as_issue, join, labels, line_to_send, proposal, vote
from forge.standin import OWNER
from nomic_ledger.moves import write_move
from support import run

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


def play_with_no_fork(forge, settle):
    """From joining to an adopted amendment. `settle()` lets the referee work, and returns the state."""
    bodies = {"ada": as_issue(join("ada")), "bo": join("bo")["players/bo/join.md"]}
    joins = [forge.open_issue(login, body) for login, body in bodies.items()]
    lobby = forge.open_issue("cy", "How does one join?")
    forge.comment(lobby, "cy", "/move join name=Cy Fictional email=cy@example.org")
    assert settle()["players"] == {}
    for number in (*joins, lobby):
        forge.comment(number, OWNER, line_to_send(forge.comments(number)))
    assert settle()["players"]["cy"]["name"] == "Cy Fictional"
    assert [forge.is_open(number) for number in (*joins, lobby)] == [False, False, True]

    thread = forge.open_issue("ada", as_issue(proposal("reward")))
    assert settle()["proposals"] == {} and "author_reward" in forge.comments(thread)[0]
    forge.comment(thread, OWNER, line_to_send(forge.comments(thread)))
    settle()
    assert "`/vote FOR`" in forge.comments(thread)[2]

    by_mail = forge.comment(thread, "ada", "\r\n/Vote for.\r\n\r\nSent from my phone\r\n\r\n> /vote against")
    forge.comment(lobby, "bo", "/vote 1 for")
    forge.edit(forge.comment(thread, "cy", "I shall think about it."), "/vote for")
    forge.comment(thread, "mallory", "/vote against")
    assert settle()["proposals"]["reward"]["votes"] == {"ada": "FOR", "bo": "FOR"}
    assert forge.reactions(by_mail) == ["rocket"] and forge.is_open(thread)

    by_form = forge.open_issue("cy", "```\n---\nmove: vote\nproposal: reward\nvote: AGAINST\n---\n```")
    settle()
    state = settle()
    assert (state["proposals"]["reward"]["status"], state["proposals"]["reward"]["votes"]) == (
        "adopted",
        VOTES,
    )
    assert state["rules"]["3"]["settings"]["author_reward"] == 5 and state["void"] == []
    assert labels(forge.comments(thread)) == [
        "preview",
        "counted",
        "opening",
        "counted",
        "reply",
        "reply",
        "result",
    ]
    assert not forge.is_open(thread) and not forge.is_open(by_form)
    assert labels(forge.comments(by_form)) == ["counted"] and ": AGAINST." in forge.comments(by_form)[0]


def play_both_ways(forge, settle):
    """After the game above. A player's last vote counts, whichever way each came."""
    thread = forge.send("bo", proposal("more", [{"amend": "3", "settings": {"author_reward": "6"}}]))
    forge.merge(thread, "squash")
    settle()
    forge.comment(thread, "ada", "/vote against")
    forge.send("bo", vote("more", "bo", "AGAINST"))
    assert settle()["proposals"]["more"]["votes"] == {"ada": "AGAINST", "bo": "AGAINST"}
    forge.send("ada", vote("more", "ada", "FOR"))
    forge.comment(thread, "bo", "/vote for")
    settle()
    forge.comment(thread, "cy", "/vote for")
    settle()
    state = settle()
    assert state["proposals"]["more"]["votes"] == dict.fromkeys(VOTES, "FOR")
    assert state["rules"]["3"]["settings"]["author_reward"] == 6 and state["void"] == []


def play_sealed(forge, settle, root, *options):
    """Sealed votes, by pull request and by issue. `settle()` also brings the clone at `root` up to date."""

    def sealed(handle, choice):
        run(root, "vote", "reward", choice, f"--as={handle}", *options)
        path = root / f"proposals/reward/votes/{handle}.md"
        text = path.read_text()
        path.unlink()
        return text

    for handle in VOTES:
        forge.merge(forge.send(handle, join(handle)), "squash")
    thread = forge.send("ada", proposal("reward"))
    forge.merge(thread, "squash")
    settle()
    assert "The votes are sealed" in forge.comments(thread)[-1] and "/vote" not in forge.comments(thread)[-1]
    forge.comment(thread, "cy", "/vote against")
    by_pull = forge.send("ada", {"proposals/reward/votes/ada.md": sealed("ada", "FOR")})
    forge.open_issue("bo", sealed("bo", "FOR").replace("---\n", "---\nmove: vote\nproposal: 1\n", 1))
    assert settle()["proposals"]["reward"]["votes"] == {"ada": "(sealed)", "bo": "(sealed)"}
    assert "FOR" not in forge.comments(by_pull)[0]
    reply = forge.comments(thread)[-1]
    assert (
        "What you sent is public" in reply
        and "https://keeper.example.org/game/proposals/reward/#vote" in reply
    )
    forge.open_issue("cy", sealed("cy", "AGAINST").replace("---\n", "---\nmove: vote\nproposal: 1\n", 1))
    settle()
    record = settle()["proposals"]["reward"]
    assert (record["status"], record["votes"]) == ("adopted", VOTES)
    assert "The receipts match git history and the forge." in run(root, "verify", "--forge")
