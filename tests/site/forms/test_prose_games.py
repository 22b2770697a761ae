"""A game with no code, played through its forms: acts, tables kept by hand, and recipes with blanks."""

import re

import pytest
from playwright.sync_api import expect

from support.forms import control, fill, options, press, proposal_of, refused, send, shown
from support.sites import build

pytestmark = pytest.mark.slow


def adopt(table, entry):
    table.vote(entry["proposal"], ada="FOR", bo="FOR", cy="FOR")
    table.tally(table.day + 8)
    assert proposal_of(table.root, entry)["applied"]


def test_an_act_rolls_dice_and_fills_tables_and_a_trade_waits_to_be_agreed(small, playable, visit):
    table, page = playable("prose"), visit(small("prose").root, "play/act/?player=ada")
    expect(page.locator(".holdings")).to_contain_text(re.compile(r"Coins\s*5\s*Bag.*Axe\s*1"))
    fill(page, {"body": "I sell Bo my axe.", "add.coins": "some", "add.bag.0.0": "axe", "add.bag.0.1": "-1"})
    assert "Add to coins" in refused(page)
    fill(page, {"add.coins": "2d6+1"})
    press(page, "Change a player")
    fill(page, {"changes.0.player": "bo", "changes.0.add.bag.0.0": "Axe", "changes.0.add.bag.0.1": "1"})
    press(page, "Change a record")
    row = "changes.1.game.contracts.0"
    fill(page, {f"{row}.0": "The axe", f"{row}.1.buyer": "bo", f"{row}.1.price": "3"})
    send(page, table.root, table.now)

    build(table.root)
    page = visit(table.root, "play/agree/?player=cy")
    assert options(page, "act") == []
    fill(page, {"player": "bo", "act": "1"})
    expect(control(page, "act")).to_contain_text("1 Axe")
    send(page, table.root, table.now)
    state = table.state()
    ada, bo = state["players"]["ada"], state["players"]["bo"]
    assert (ada["bag"], bo["bag"]) == ({}, {"Axe": 2}) and 8 <= ada["coins"] <= 18
    assert state["game"]["contracts"] == {"The axe": {"buyer": "bo", "price": 3}}


def test_a_record_adds_with_a_plus_and_never_guesses_what_a_minus_means(small, playable, visit):
    table, page = playable("prose"), visit(small("prose").root, "play/record/?player=ada&field=coins")
    fill(page, {"value": "-3", "reason": "Found"})
    assert "write =-3" in refused(page)
    fill(page, {"value": "+3"})
    send(page, table.root, table.now)
    assert table.state()["players"]["ada"]["coins"] == 8


def test_tables_are_declared_and_amended_with_no_yaml(small, playable, visit):
    table, page = playable("prose"), visit(small("prose").root, "play/propose/?player=ada&title=Loans")
    page.get_by_label("Text", exact=True).fill("Players keep pets, and lend them.")
    for at, name in enumerate(("Pets", "Loans")):
        press(page, "A value kept by hand")
        fill(page, {f"changes.0._keeps.{at}.0": name, f"changes.0._keeps.{at}.1.type": "table"})
    loans = "changes.0._keeps.1.1"
    fill(page, {f"{loans}.columns.0.0": "Lender", f"{loans}.columns.0.1": "player", f"{loans}.owner": "game"})
    press(page, "Amend a rule")
    fill(page, {"changes.1.amend": "2"})
    page.evaluate("document.querySelectorAll('form.move details').forEach(each => each.open = true)")
    fill(page, {f"changes.1.keeps.{name}.help": "Of use" for name in ("bag", "contracts")})
    before = table.state()["rules"]["2"]["keeps"]
    adopt(table, send(page, table.root, table.now))
    rules = table.state()["rules"]
    assert rules["3"]["keeps"]["pets"]["kind"]["item"]["type"] == "number"
    assert rules["3"]["keeps"]["loans"]["kind"]["item"]["columns"]["lender"]["type"] == "player"
    for name in ("bag", "contracts"):
        assert rules["2"]["keeps"][name]["kind"] == before[name]["kind"] | {"help": "Of use"}


def test_a_recipe_is_a_sentence_with_controls_in_its_gaps_and_its_code_can_be_opened(small, playable, visit):
    table, page = playable("prose"), visit(small("prose").root, "play/propose/?player=ada")
    fill(page, {"recipe": "regular-payment", "title": "Wages"})
    sentence = page.locator(".sentence")
    sentence.get_by_label("Amount").fill("lots")
    assert "Amount" in refused(page)
    sentence.get_by_label("Amount").fill("3")
    sentence.get_by_label("Days").fill("2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    filled = shown(page).fields
    press(page, "Edit the whole rule")
    assert "payday" in control(page, "changes.0.code").input_value() and shown(page).fields == filled
    adopt(table, send(page, table.root, table.now))
    rule = table.state()["rules"]["3"]
    assert rule["title"] == "Wages" and re.fullmatch(r"Every 2 days .* gains 3 coins\.", rule["text"])
