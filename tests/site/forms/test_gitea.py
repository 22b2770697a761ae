"""From the site's vote button to a counted vote, through the pages of a real Gitea."""

import json
import re

import pytest
from playwright.sync_api import expect

from forge import tools
from forge.games import line_to_send
from forge.gitea import PASSWORD, REFEREE, Gitea, attached_game, eventually
from forge.standin import OWNER
from forge.tools import git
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
    press(forge, "Create Issue")
    forge.wait_for_url(lambda address: address.rpartition("/")[2].isdecimal())
    return int(forge.url.rpartition("/")[2])


def test_players_join_propose_and_vote_by_issue_and_by_pull_request(
    gitea, browser, serve, tmp_path, monkeypatch
):
    root = attached_game(gitea, tmp_path, "--merge=moves")
    monkeypatch.setenv("NOMIC_TOKEN", gitea.token(REFEREE))

    def settled(is_done):
        def attempt():
            run(root, "referee", "run")
            git(root, "pull", "--quiet")
            return is_done(json.loads(run(root, "state", "--json")))

        eventually(attempt)
        build(root)

    build(root)
    site = serve(root)
    pages = {
        login: browser.new_context(
            base_url=site, permissions=["clipboard-read", "clipboard-write"]
        ).new_page()
        for login in ("ada", "bo")
    }
    issues = []
    for login, page in pages.items():
        page.set_default_timeout(45_000)
        page.goto("play/join/")
        fill(page, {"player": login, "name": login.title()})
        issues.append(create_issue(follow(page, "Send as an issue", login)))
    settled(lambda _: all(map(gitea.comments, issues)))
    for number in issues:
        gitea.comment(number, OWNER, line_to_send(gitea.comments(number)))
    settled(lambda state: set(state["players"]) == {"ada", "bo"})

    ada, bo = pages.values()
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
