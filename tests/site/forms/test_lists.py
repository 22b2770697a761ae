"""Typed lists and tables have real controls, and so do the changes that touch them."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support import stamp
from support.forms import control, fill, options, press, proposal_of, refused, send, shown

pytestmark = pytest.mark.slow


def test_a_ranking_is_picked_from_the_players_and_reordered(small, playable, visit):
    table, page = playable("crafts"), visit(small("crafts").root, "play/rank/?player=bo")
    assert "Give at least one" in refused(page)
    assert options(page, "candidates.0") == ["ada", "bo", "cy", "di", "ed"]
    fill(page, {"candidates.0": "ada", "candidates.1": "cy", "candidates.2": "di", "candidates.3": "ed"})
    assert options(page, "candidates.4") == ["bo"]
    fill(page, {"candidates.1": "ada"})
    assert "ada is in the list twice" in refused(page)
    fill(page, {"candidates.1": "cy"})
    press(page, "Move Candidates 4 up")
    page.keyboard.press("Enter")  # the focus has gone with the row
    press(page, "Remove Candidates 1")
    assert shown(page).fields["candidates"] == ["ed", "cy", "di"]
    press(page, "Undo")
    send(page, table.root, stamp(table.day))
    assert table.state()["game"]["rankings"] == {"bo": ["ada", "ed", "cy", "di"]}


def test_a_table_is_rows_of_item_and_amount(small, playable, visit):
    table = playable("crafts")
    page = visit(small("crafts").root, 'play/hand-over/?player=ada&to=bo&items={"wood":"2"}')
    expect(page.locator(".holdings")).to_contain_text(re.compile(r"Wood\s*3\s*Rope\s*1"))
    assert options(page, "items.1.0") == ["Wood", "Rope"]
    fill(page, {"items.1.0": "Wood", "items.1.1": "1"})
    assert "given twice" in refused(page)
    fill(page, {"items.1.0": "Rope", "items.1.1": "0"})
    assert "least allowed is 1" in refused(page)
    fill(page, {"items.1.1": "1"})
    send(page, table.root, stamp(table.day))
    assert table.state()["players"]["bo"]["inventory"] == {"Wood": 2, "Rope": 1}


def test_the_form_for_a_step_shows_the_whole_board_and_where_the_player_stands(small, visit):
    page = visit(small("crafts").root, "play/step/?player=bo")
    expect(page.locator(".holdings")).to_contain_text(re.compile(r"Row\s*3\s*Column\s*3"))
    expect(page.locator(".holdings .board")).to_contain_text("bo")
    assert page.locator(".holdings .scroll").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_move_named_in_any_script_has_a_form_with_the_rules_own_list(small, playable, visit):
    table, page = playable("crafts"), visit(small("crafts").root, "play/")
    page.get_by_role("link", name="Würfeln").click()
    assert options(page, "sides") == ["6", "20", "4"]
    fill(page, {"player": "bo"})
    assert options(page, "sides") == ["4"]
    fill(page, {"player": "ada", "sides": "20"})
    expect(control(page, "sides").locator(":checked")).to_have_text("An icosahedron")
    assert send(page, table.root, stamp(table.day))["move"]["fields"] == {"sides": "20"}


def test_a_proposal_adds_to_entries_and_records_and_retires_values(small, playable, visit):
    table, page = playable("crafts"), visit(small("crafts").root, "play/propose/?player=bo&title=Tidy")
    old = next(number for number, rule in table.state()["rules"].items() if rule["title"] == "Old")
    press(page, "Change a player")
    page.get_by_text("More values").click()
    fill(
        page,
        {
            "changes.0.player": "ada",
            "changes.0.add.inventory.0.0": "Wood",
            "changes.0.add.inventory.0.1": "-2",
        },
    )
    press(page, "Change a record")
    page.get_by_label("Add to pot").fill("5")
    press(page, "Retire old values")
    assert options(page, "changes.2.retire.0") == ["player.scarves"]
    fill(page, {"changes.2.retire.0": "player.scarves"})
    press(page, "Repeal a rule")
    fill(page, {"changes.3.repeal": old, "changes.3.retire": "true"})
    entry = send(page, table.root, stamp(table.day))
    assert proposal_of(table.root, entry)["changes"][1] == {"game": {}, "add": {"pot": "5"}}
    table.vote(entry["proposal"], ada="FOR", bo="FOR", cy="FOR")
    table.tally(15)
    ada = table.state()["players"]["ada"]
    assert ada["inventory"] == {"Wood": 1, "Rope": 1} and not {"hats", "scarves"} & set(ada)


def test_who_records_a_hand_kept_value_is_amended_with_no_yaml(small, playable, visit):
    table = playable("crafts")
    old = next(number for number, rule in table.state()["rules"].items() if rule["title"] == "Old")
    table.write("players/bo/hats.md", move="record", field="hats", value="4", reason="Bought")
    page = visit(small("crafts").root, f"play/propose/?amend={old}&player=bo&title=Own+hats")
    page.get_by_text("Values kept by hand").click()
    page.get_by_text("Name, type and limits").first.click()
    fill(page, {"changes.0.keeps.hats.recorded_by": "owner", "changes.0.keeps.hats.score": "true"})
    assert list(shown(page).fields["changes"][0]["keeps"]) == ["hats"]
    entry = send(page, table.root, stamp(table.day))
    table.vote(entry["proposal"], ada="FOR", bo="FOR", cy="FOR")
    table.tally(15)
    state = table.state()
    assert state["rules"][old]["keeps"]["hats"].items() >= {"recorded_by": "owner", "score": True}.items()
    assert state["players"]["bo"]["hats"] == 4


def test_a_whole_draft_can_be_carried_in_the_address(small, visit):
    changes = [
        {"amend": 3, "replace": ["announces", "outnumbers"], "with": ["proclaims", ""]},
        {"unknown": 1},
    ]
    query = urlencode({"player": "bo", "title": "Tea", "changes": json.dumps(changes), "body": "Why."})
    page = visit(small("crafts").root, f"play/propose/#?{query}")
    assert shown(page).fields["changes"] == [changes[0] | {"amend": "3"}] and shown(page).body == "Why."


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_sort_of_control_is_accessible_and_fits_a_phone(small, visit, axe, scheme):
    page = visit(small("crafts").root, color_scheme=scheme)
    urls = {
        'play/rank/?candidates=["ada","bo"]': [],
        'play/hand-over/?items={"Wood":"0"}': [],
        "play/propose/?amend=3": [
            "A value kept",
            "Change a player",
            "Change a record",
            "Repeal a",
            "Remove change 4",
        ],
    }
    for url, buttons in urls.items():
        page.goto(url)
        for name in buttons:
            press(page, name)
        refused(page)
        page.evaluate("document.querySelectorAll('form.move details').forEach(each => each.open = true)")
        page.evaluate(axe)
        found = page.evaluate("axe.run('form.move')")["violations"]
        assert [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
