"""Each form writes a move that the engine accepts, with its text intact."""

import shutil

import pytest
from playwright.sync_api import expect

from nomic_ledger.cookbook import recipes_for
from nomic_ledger.game.play.forms import forms
from nomic_ledger.ledger.ledger import Ledger
from support import stamp
from support.forms import (
    LINE,
    LINES,
    control,
    fill,
    options,
    press,
    proposal_of,
    refused,
    send,
    shown,
    state_of,
    written,
)
from support.sites import NOW, build

pytestmark = pytest.mark.slow


@pytest.fixture
def copy_of(game, tmp_path):
    def copied(name):
        return shutil.copytree(
            game(name), tmp_path / name, ignore=shutil.ignore_patterns("site", "tools", "mkdocs.yml")
        )

    return copied


MOVES = {
    "macronomic": [
        ("join", {"player": "zoë", "name": LINES, "nickname": LINE}),
        ("distribute", {"player": "ed", "proposal": "hats"}),
        ("offer", {"player": "ada", "office": "love", "to": "gus"}),
        ("accept", {"player": "gus", "office": "love"}),
        ("internomic", {"player": "gus", "id": "007", "title": LINE}),
        ("opinion", {"player": "di", "id": "007", "vote": "AGAINST", "body": LINES}),
        ("pour", {"player": "cy", "to": "bo"}),
        ("redact", {"player": "keeper", "path": "proposals/flag/proposal.md", "reason": LINES}),
    ],
    "paranoia": [
        ("join", {"player": "no", "name": LINE}),
        ("buy-clone", {"player": "ada"}),
        ("call", {"player": "ada", "statement": LINES, "paradox": "true"}),
        ("judge", {"player": "di", "case": "2", "verdict": "false", "body": LINES}),
        ("report", {"player": "ada", "citizen": "bo", "rule": "101"}),
        ("redact", {"player": "keeper", "path": "proposals/stipend/proposal.md", "reason": LINE}),
        ("leave", {"player": "cy", "body": LINE}),
    ],
}


TESTED_APART = {"propose", "revise", "open", "vote", "ballot", "carry-out", "repair", "challenge", "record"}


@pytest.mark.parametrize("name", MOVES)
def test_each_form_of_a_demo_writes_a_move_that_is_accepted(game, copy_of, visit, name):
    root, page = copy_of(name), visit(game(name))
    for move, values in MOVES[name]:
        page.goto("play/")
        page.locator(f'.moves a[href="{move}/"]').click()
        fill(page, {"player": values["player"]})
        # The site is not built again, so it knows nothing of the moves before this one.
        if page.get_by_role("button", name="Show every choice").count():
            press(page, "Show every choice")
        fill(page, values)
        entry = send(page, root)
        public = dict(values)
        assert entry["move"]["kind"] == move
        assert entry["move"]["player"] == public.pop("player")
        assert entry.get("body") == public.pop("body", None)
        assert entry["move"]["fields"] == public
    assert set(forms(Ledger.open(root).game)) <= TESTED_APART | {move for move, _ in MOVES[name]}


def test_a_maintainer_carries_out_and_repairs_and_a_player_challenges(game, copy_of, visit):
    root, page = copy_of("macronomic"), visit(game("macronomic"), "proposals/flag/")
    page.get_by_role("link", name="carry it out").click()
    fill(page, {"player": "keeper"})
    page.get_by_role("button", name="Enact a rule").click()
    page.get_by_label("The rule's title").fill(LINE)
    page.get_by_label("Text", exact=True).fill(LINES)
    send(page, root)
    assert [(rule["title"], rule["text"]) for rule in state_of(root)["rules"].values()][-1] == (LINE, LINES)

    page.goto("play/repair/")
    fill(page, {"reason": LINES})
    press(page, "Change a proposal")
    page.get_by_role("combobox", name="Proposal").select_option("flag")
    page.get_by_label("Set title").fill("A banner")
    page.get_by_role("button", name="Change a player").click()
    page.get_by_role("combobox", name="Player").select_option("gus")
    page.get_by_label("Add to loyalty").fill("40")
    page.get_by_role("button", name="Repeal a rule").click()
    page.get_by_role("combobox", name="Rule").select_option("6")
    page.get_by_role("button", name="Run code once").click()
    page.get_by_label("Code").fill('if True:\n\tplayer("flo").loyalty = 7  # a tab: kept\n')
    send(page, root)
    state = state_of(root)
    assert [state["players"][handle]["loyalty"] for handle in ("gus", "flo")] == [43, 7]
    assert "6" not in state["rules"] and state["proposals"]["flag"]["title"] == "A banner"

    page.goto("play/challenge/")
    fill(page, {"player": "@Gus "})
    press(page, "Show every choice")
    fill(page, {"member": "bo"})
    send(page, root)
    assert state_of(root)["players"]["gus"]["party"]


@pytest.mark.parametrize(("name", "voters"), [("club", ["ed"] * 4), ("complex", ["ed", "di"])])
def test_a_link_casts_each_legal_vote_under_a_fresh_name(small, playable, visit, name, voters):
    table, page = playable(name), visit(small(name).root)
    for vote, handle in zip(Ledger.open(table.root).game.book.vote_options, voters, strict=True):
        page.goto(f"proposals/tea/?vote={vote}#vote")
        fill(page, {"player": handle, "body": LINES})
        entry = send(page, table.root, stamp(table.day))
        assert entry["move"]["path"].startswith(f"proposals/tea/votes/{handle}--") and entry["body"] == LINES
        assert table.state()["proposals"]["tea"]["votes"][handle] == vote


def test_one_ballot_covers_every_open_proposal(small, playable, visit):
    table, page = playable("club"), visit(small("club").root, "play/ballot/")
    fill(page, {"player": "di"})
    assert "Vote on at least one" in refused(page)
    votes = {"tea": "AGAINST", "cake": "FOR", "later": "AGAINST"}
    fill(page, {f"votes.{slug}.vote": vote for slug, vote in votes.items()})
    send(page, table.root, stamp(table.day))
    assert {slug: each["votes"]["di"] for slug, each in table.state()["proposals"].items()} == votes


@pytest.mark.parametrize("name", ["club", "complex"])
def test_a_proposal_starts_as_a_new_rule_and_survives_a_reload(small, playable, visit, name):
    table, page = playable(name), visit(small(name).root, "play/propose/")
    fill(page, {"player": "ada", "title": LINE, "body": LINES})
    page.get_by_label("Text", exact=True).fill(LINES)
    page.reload()
    entry = send(page, table.root, stamp(table.day))
    proposal = proposal_of(table.root, entry)
    assert (proposal["title"], entry["body"]) == (LINE, LINES)
    assert proposal["changes"] == [{"enact": LINE, "text": LINES}]
    press(page, "Start again")
    page.reload()
    assert shown(page).fields == {"move": "propose", "player": "ada"}


def unwrapped_prose(raw):
    """The form joins lines that were wrapped, and changes nothing else."""
    if isinstance(raw, dict):
        prose = {key: raw[key].split() for key in ("text", "readings") if isinstance(raw.get(key), str)}
        return {key: unwrapped_prose(part) for key, part in raw.items()} | prose
    return [unwrapped_prose(item) for item in raw] if isinstance(raw, list) else raw


@pytest.mark.parametrize("name", ["club", "complex"])
def test_every_recipe_comes_out_of_the_form_as_the_cookbook_has_it(small, visit, name):
    page = visit(small(name).root, "play/propose/")
    recipes = recipes_for(Ledger.open(small(name).root).state)
    assert len(recipes) > 5
    fill(page, {"player": "di"})
    for recipe in recipes:
        fill(page, {"recipe": recipe.name})
        written(page)
        ours, theirs = shown(page), recipe.titled(recipe.title)
        assert unwrapped_prose(ours.fields) == unwrapped_prose(
            {"move": "propose", "player": "di", **theirs.fields}
        )
        assert ours.body.split() == theirs.body.split()


def test_a_pending_proposal_is_revised_and_opened(small, playable, visit):
    table, page = playable("complex"), visit(small("complex").root, "play/propose/", timezone_id="Asia/Tokyo")
    root, now = table.root, stamp(table.day)
    fill(
        page,
        {"player": "cy", "title": "Later", "clearance": "Red", "opens": "2025-01-03T09:00", "body": LINES},
    )
    page.get_by_label("Text", exact=True).fill(LINES)
    entry = send(page, root, now)
    slug, first = entry["proposal"], proposal_of(root, entry)
    assert first["opens"] == "2025-01-03T00:00:00Z"

    build(root)
    page = visit(root, f"proposals/{slug}/", timezone_id="Asia/Tokyo")
    page.get_by_role("link", name="Revise").click()
    expect(control(page, "opens")).to_have_value("2025-01-03T09:00")
    fill(page, {"player": "cy", "title": LINE})
    entry = send(page, root, now)
    assert (proposal_of(root, entry), entry["body"]) == ({**first, "title": LINE}, LINES)

    page.goto("play/open/")
    fill(page, {"proposal": slug})
    assert proposal_of(root, send(page, root, now))["status"] == "open"


def test_no_name_that_a_rule_or_a_player_chooses_collides_with_ours(small, playable, visit):
    table, page = playable("wishes"), visit(small("wishes").root, "play/wish/?amend=__proto__&keys=k")
    root, now = table.root, stamp(table.day)
    fill(page, {"player": "constructor", "action": "1/3", "items.0": "a", "items.1": "b: c", "reset": "true"})
    fill(
        page,
        {"constructor.0.0": "__proto__", "constructor.0.1": "2: 3", "elements.word": "never", "body": "why"},
    )
    fill(page, {"value": "an input"})
    page.reload()
    entry = send(page, root, now)
    assert entry["effects"][0][2] == "1/3 b: c 2: 3 never True" and entry["body"] == "why"
    assert entry["move"]["fields"].items() >= {"amend": "__proto__", "keys": "k", "value": "an input"}.items()

    page.goto("play/ballot/")
    fill(
        page,
        {"votes.constructor.vote": "FOR", "votes.constructor.length": "2", "votes.a.vote.vote": "AGAINST"},
    )
    votes = {"constructor": {"vote": "FOR", "length": "2"}, "a.vote": "AGAINST"}
    assert send(page, root, now)["move"]["fields"] == {"votes": votes}

    number = max(table.state()["rules"], key=int)
    page.goto(f"play/propose/?amend={number}&recipe=constructor")
    fill(page, {"title": "More wishes"})
    page.get_by_label("Constructor").fill("4")
    changes = proposal_of(root, send(page, root, now))["changes"]
    assert changes == [{"amend": int(number), "settings": {"constructor": "4"}}]


def test_a_value_kept_by_hand_is_recorded_with_a_control_of_its_type(small, playable, visit):
    table, page = playable("wishes"), visit(small("wishes").root, "play/record/")
    fill(page, {"player": "ada", "field": "values", "of": "bo", "value": "10", "reason": LINE})
    assert "The most allowed is 9" in refused(page)
    expect(page.locator("form.move")).to_contain_text("It is now 0.")
    fill(page, {"value": "9"})
    send(page, table.root, stamp(table.day))
    fill(page, {"field": "get"})
    press(page, "Start another")
    assert "not possible" in refused(page) and options(page, "value") == ["9", "true", "false"]
    fill(page, {"value": "true"})
    assert "of" not in send(page, table.root, stamp(table.day))["move"]["fields"]
    fill(page, {"field": "motto", "of": "", "value": LINES})
    press(page, "Start another")
    send(page, table.root, stamp(table.day))
    state = table.state()
    assert (state["players"]["bo"]["values"], state["game"]["get"], state["players"]["ada"]["motto"]) == (
        9,
        True,
        LINES,
    )


def test_the_first_player_downloads_their_file_and_is_asked_for_no_address(game, copy_of, visit):
    page = visit(game("empty"))
    page.get_by_role("link", name="Be the first to join").click()
    fill(page, {"player": "two words", "name": "Ada\u202e"})
    assert "mail" not in page.inner_text("article").lower()
    assert "only letters" in refused(page)
    fill(page, {"player": "ada"})
    assert "U+202E" in refused(page)
    fill(page, {"name": "Ada"})
    page.clock.set_fixed_time(NOW)
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text() == written(page)[1]
    send(page, root := copy_of("empty"))
    assert state_of(root)["players"]["ada"]["name"] == "Ada"
