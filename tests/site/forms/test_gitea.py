"""From the site's vote button to a counted vote, through the pages of a real Gitea."""

import re

import pytest
from playwright.sync_api import expect

from forge import tools
from forge.games import line_to_send
from forge.gitea import PASSWORD, REFEREE, Gitea, attached_game, eventually
from forge.standin import OWNER
from forge.tools import git
from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.game.state.times import DAY, later
from nomic_ledger.moves import write_move
from support import run
from support.forms import fill, state_of
from support.sites import build

pytestmark = pytest.mark.slow


@pytest.fixture
def gitea():
    server = Gitea(tools.require("gitea"))
    try:
        server.start(REFEREE, "ada", "bo")
        yield server
    finally:
        server.stop()


def press(forge, name):
    """Gitea's buttons work only once its scripts have run."""
    button = forge.get_by_role("button", name=name)
    button.wait_for()
    forge.wait_for_load_state()
    button.click()


def follow(page, words, login=None):
    """Press one of the form's buttons, and sign in on the way if that is still to do."""
    with page.expect_popup() as opened:
        page.get_by_role("link", name=words).click()
    forge = opened.value
    if login:
        forge.locator("[name=user_name]").fill(login)
        forge.locator("[name=password]").fill(PASSWORD)
        press(forge, "Sign In")
    return forge


def create_issue(forge):
    """A long move is not in the address, and is pasted."""
    if "Paste%20your%20move" in forge.url:
        forge.wait_for_load_state()
        for keys in ("ControlOrMeta+A", "ControlOrMeta+V"):
            forge.locator("textarea[name=content]").press(keys)
    press(forge, "Create Issue")
    forge.wait_for_url(lambda address: address.rpartition("/")[2].isdecimal())
    return int(forge.url.rpartition("/")[2])


@pytest.fixture
def club(gitea, browser, serve, tmp_path, monkeypatch):
    """Attach a game that ada and bo join from phones. Gives its folder, their pages and `settled`."""

    def joined(is_named, **game):
        root = attached_game(gitea, tmp_path, "--merge=moves", **game)
        monkeypatch.setenv("NOMIC_TOKEN", gitea.token(REFEREE))

        def settled(is_done):
            def attempt():
                run(root, "referee", "run")
                git(root, "pull", "--quiet")
                return is_done(state_of(root))

            eventually(attempt)
            build(root)

        build(root)
        phone = {
            "viewport": {"width": 360, "height": 740},
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        site, pages, issues = serve(root), [], []
        for login in ("ada", "bo"):
            pages.append(page := browser.new_context(base_url=site, **phone).new_page())
            page.set_default_timeout(45_000)
            page.goto("play/join/")
            fill(page, {"player": login} | ({"name": login.title()} if is_named else {}))
            issues.append(create_issue(follow(page, "Send as an issue", login)))
        settled(lambda _: all(map(gitea.comments, issues)))
        for number in issues:
            gitea.comment(number, OWNER, line_to_send(gitea.comments(number)))
        settled(lambda state: set(state["players"]) == {"ada", "bo"})
        return root, *pages, settled

    return joined


def test_players_join_propose_and_vote_by_issue_and_by_pull_request(gitea, club):
    root, ada, bo, settled = club(is_named=True)
    ada.goto("play/propose/")
    fill(ada, {"title": "Tea", "body": "With ``` and “quotes” & 100%."})
    ada.get_by_label("Text", exact=True).fill("Tea is served.")
    twice = [create_issue(follow(ada, "Send as an issue")) for _ in range(2)]
    settled(lambda state: state["proposals"] and all(map(gitea.comments, twice)))
    (slug,) = state_of(root)["proposals"]

    ada.goto("./")
    ada.get_by_role("link", name="FOR", exact=True).click()
    expect(ada.locator(".file .primary")).to_have_text("Send as an issue")
    create_issue(follow(ada, "Send as an issue"))

    bo.goto("./")
    bo.get_by_role("link", name="AGAINST", exact=True).click()
    forge = follow(bo, "Send as a pull request")
    press(forge, "Fork Repository")
    forge.locator("#file-name").wait_for()
    forge.wait_for_load_state()
    forge.locator("#file-name").press("ControlOrMeta+V")
    expect(forge.locator("#tree_path")).to_have_value(bo.locator("[data-part=path]").inner_text())
    press(forge, re.compile("Commit Changes|Propose file change"))
    press(forge, "New Pull Request")
    press(forge, "Create Pull Request")
    forge.wait_for_url("**/pulls/*")
    settled(lambda state: state["proposals"][slug]["votes"] == {"ada": "FOR", "bo": "AGAINST"})
    run(root, "verify", "--forge")


def test_a_prose_club_rolls_dice_agrees_a_trade_and_is_paid_weekly(gitea, club, monkeypatch):
    trade = {"enact": "Trade", "text": "Players trade.", "keeps": {"coins": 10, "wood": 3}}
    house_rules = write_move({"move": "repair", "reason": "House rules", "changes": [trade]})
    root, ada, bo, settled = club(is_named=False, ruleset="blank", house_rules=house_rules)

    def send(page, url, values):
        page.goto(url)
        fill(page, values)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return create_issue(follow(page, "Send as an issue"))

    proposed = send(ada, "play/propose/", {"recipe": "regular-payment"})
    rolled = send(bo, "play/act/", {"body": "I throw.", "roll": "2d6"})
    ada.goto("play/act/")
    ada.get_by_role("button", name="Change a player").click()
    theirs = {"changes.0.player": "bo", "changes.0.add.wood": "3", "changes.0.add.coins": "-2"}
    fill(ada, {"body": "I sell Bo my wood.", "add.wood": "-3", "add.coins": "2", **theirs})
    create_issue(follow(ada, "Send as an issue"))
    settled(lambda _: gitea.comments(proposed) and gitea.comments(rolled))
    assert state_of(root)["proposals"], gitea.comments(proposed)
    assert re.search(r"2d6\D+\d+", str(gitea.comments(rolled)))

    bo.goto("./")
    bo.get_by_role("link", name="Agree as bo").click()
    create_issue(follow(bo, "Send as an issue"))
    (slug,) = state_of(root)["proposals"]
    for page in (ada, bo):
        send(page, f"proposals/{slug}/", {"vote": "FOR"})
    settled(lambda state: len(state["proposals"][slug]["votes"]) == 2 and state["players"]["bo"]["wood"] == 6)

    # Gitea's clock cannot be moved, so the referee is told that a fortnight has passed.
    now = Forge.now
    monkeypatch.setattr(Forge, "now", lambda host: later(now(host), 15 * DAY))
    settled(lambda state: [player["coins"] for player in state["players"].values()] == [17, 13])
    ada.goto("players/ada/")
    expect(ada.locator("article")).to_contain_text("the regular payment")
