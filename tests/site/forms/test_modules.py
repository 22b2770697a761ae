"""The modules that only turn text into text, checked against the engine on generated input."""

import random
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from nomic_ledger.game.rules.layout import unwrapped
from nomic_ledger.game.rules.prose import replaced
from nomic_ledger.game.state.values import shown
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import read_front_matter

AS_MAPS = """JSON.parse(JSON.stringify(each), (_, value) =>
    value.constructor === Object ? new Map(Object.entries(value)) : value)"""


@pytest.mark.slow
def test_any_text_reads_back_as_it_was_typed(call):
    pieces = [
        *" \n\n\t:#-'\"\\|>{}[],&*!%@`~?“”é🫖\u00a0",
        "---",
        "...",
        "null",
        "yes",
        "tea",
        "a: b",
        " # c",
        "007",
    ]
    chance = random.Random(5)
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 7))) for _ in range(3000)]
    cases = [
        {"title": text, "changes": [{"enact": "A", "text": text, "settings": {"a": [text]}}]}
        for text in texts
    ]
    for fields, text in zip(
        cases, call("move-file.js", f"module.fileText({AS_MAPS}, '')", cases), strict=True
    ):
        document = read_front_matter("proposal.md", text.encode())
        assert (document.fields, document.problems) == (fields, []), text


def mutated(text, chance):
    words = text.split(" ")
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(words) + 1)
        added = chance.choices(
            ["the", "tea", "not", "isn't", "7", "(a)", "\n\nNew.", "茶", ",", chance.choice(words)],
            k=chance.randint(0, 3),
        )
        words[at : at + chance.choice([0, 1, 1, 2, 6])] = added
        words = words or ["Empty."]
    return " ".join(words)


@pytest.mark.slow
def test_an_amendment_changes_the_words_that_were_edited_and_no_other_character(small, call):
    chance = random.Random(3)
    rules = [
        rule for name in ("club", "complex") for rule in Ledger.open(small(name).root).state["rules"].values()
    ]
    picked = [(rule, unwrapped(rule["_template"])) for rule in chance.choices(rules, k=1000)]
    cases = [
        [text, mutated(text, chance), {name: shown(value) for name, value in rule["settings"].items()}]
        for rule, text in picked
    ]
    found = call("passages.js", "module.passages(...each)", cases)
    for (rule, _), (_, edited, _), passages in zip(picked, cases, found, strict=True):
        template = rule["_template"]
        for old, new in passages or ():
            template = replaced(template, rule["settings"], old.strip(), new.strip())
        assert passages is None or unwrapped(template) == unwrapped(edited.strip())
        untouched = set(edited.split("\n\n"))
        for paragraph in rule["_template"].split("\n\n"):
            assert unwrapped(paragraph) not in untouched or paragraph in template
    lost_a_setting = [
        any(f"{{{name}}}" in old and f"{{{name}}}" not in new for name in values)
        for old, new, values in cases
    ]
    needlessly_whole = sum(
        passages is None and not lost for passages, lost in zip(found, lost_a_setting, strict=True)
    )
    assert needlessly_whole < len(cases) / 20


WEB = "https://forge.invalid/club/game"
WAYS = "module.waysToSend(each.spec, {...each.file, fields: new Map(Object.entries(each.file.fields))})"


def ways(call, move, text="---\n---\n", kind="github", takes_issues=True, **file):
    issue = f"{WEB}/issues/new" if takes_issues else None
    forge = {
        "kind": kind,
        "host": kind,
        "new": f"{WEB}/new/main",
        "edit": f"{WEB}/edit/main",
        "newIssue": issue,
        "recorded": ["proposals/tea/proposal.md"],
    }
    file = {
        "path": "players/zoë/a.md",
        "name": "players/zoë/a.md",
        "text": text,
        "body": "",
        "fields": {"player": "zoë", "title": "Tea"},
        **file,
    }
    (found,) = call("ways.js", WAYS, [{"spec": {"move": move, "slug": "tea", "forge": forge}, "file": file}])
    return {way["name"]: way for way in found}


def query(way):
    return {key: value for key, (value,) in parse_qs(urlsplit(way["address"]).query).items()}


@pytest.mark.slow
def test_a_vote_goes_first_by_issue_and_a_proposal_by_pull_request(call):
    assert list(ways(call, "vote")) == ["issue", "pull"] and list(ways(call, "propose")) == ["pull", "issue"]
    assert list(ways(call, "vote", takes_issues=False)) == ["pull"]
    assert query(ways(call, "propose", "A ``` fence\n")["issue"]) == {
        "title": "Proposal: Tea",
        "body": "````\nA ``` fence\n````\n\n<!-- draft: players/zoë/a.md -->\n",
    }
    revision = ways(call, "revise", revised="tea", path="proposals/tea/proposal.md")
    assert revision["pull"]["address"] == f"{WEB}/edit/main/proposals/tea/proposal.md"
    assert ways(call, "propose", path="proposals/tea/proposal.md")["pull"]["address"].startswith(
        f"{WEB}/edit/"
    )
    assert "\nproposal: tea\n" in query(revision["issue"])["body"]


@pytest.mark.slow
def test_each_forge_is_given_the_files_name_in_its_own_way(call):
    github, gitea = (ways(call, "join", "text", kind)["pull"] for kind in ("github", "gitea"))
    assert query(github) == {"filename": "players/zoë/a.md", "value": "text"}
    assert gitea["address"] == f"{WEB}/new/main/players/zo%C3%AB?value=text" and gitea["nameToGive"] == "a.md"


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "limit"), [("github", 6800), ("gitea", 3700)])
def test_an_address_fits_even_when_the_sign_in_page_encodes_it_again(call, kind, limit):
    texts = [piece * count for piece in ("a", "a b ", "茶", "(!)*'") for count in range(100, 7000, 400)]
    found = [way for text in texts for way in ways(call, "propose", text, kind).values()]
    assert {way["isFilled"] for way in found} == {True, False}
    assert max(len(f"/login?return_to={quote(way['address'], safe='')}") for way in found) < limit
    unfilled = [way for way in found if way["name"] == "issue" and not way["isFilled"]]
    assert all("Paste your move" in query(way)["body"] and "<!-- draft:" in way["text"] for way in unfilled)
