"""Drafts to judge, and the engine of a built site, in this process or in a browser's worker."""

import gzip
import json
import random

from nomic_ledger.moves import write_move
from nomic_ledger.site.forms.worker import Worker
from support import missing_tool

START_WORKER = """() => {
  const site = new URL("..", location.href).href;
  const worker = new Worker(`${site}engine/worker.js`, { type: "module" });
  window.ask = (request) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(JSON.parse(data.answer)));
    worker.postMessage({ id: 1, offer: { ...window.nomicEngine, site }, request });
  });
}"""
# The line at which the loop is stopped tells the step, to within one turn of it.
ENDLESS = "x = 0\nwhile True:\n" + "".join(f"    x = (x + {n}) % 7\n" for n in range(37))
RUNAWAYS = [
    ENDLESS,
    "def down(n):\n    return [down(n + 1) for _ in 'a']\ndown(0)\n",
    "text = 'a'\nwhile True:\n    text += text\n",
    "x = 3\nwhile True:\n    x = x * x\n",
    "x = []\nfor _ in range(5000):\n    x = [x]\nsay(str(x))\n",
    "x = " + "(" * 150 + "1" + ")" * 150,
]
CODE = [
    "say('<b>Hello</b>')",
    "for p in players():\n    say(p.handle.upper() + 'ß'.upper())",
    "say(str(roll(6)))",
    "say(1 / 0)",
    "def broken(:",
    "say(sorted({'b': 2 ** 40, 'a': 1 / 3}.items()))",
    "plyers()",
]
SLIPS = [(": ", ":"), (": ", " = "), ("\n", "\n "), ("e", "\u202ee"), ("---\n", ""), (": ", ': "')]


def state_of(root):
    if not (root / "site/engine/state.bin").exists():
        missing_tool("These tests need the site to be built with its engine, which needs npm.")
    return json.loads(gzip.decompress((root / "site/engine/state.bin").read_bytes()))["state"]


def local_engine(root, draw_seed=1):
    state_of(root)
    worker = Worker((root / "site/engine/state.bin").read_bytes(), draw_seed)
    return lambda ask, **details: json.loads(worker.answer(json.dumps({"ask": ask, **details})))


def browser_engine(page):
    """`page` is the practice table, on which nothing has been started."""
    page.evaluate(START_WORKER)
    return lambda ask, **details: page.evaluate("request => ask(request)", {"ask": ask, **details})


def proposal(handle, changes, title="A draft"):
    text = write_move({"player": handle, "title": title, "changes": changes})
    return {"path": "proposals/a-draft/proposal.md", "text": text, "handle": handle}


def drafts(root, count):
    """Seeded moves of every kind that the game offers. About half are void."""
    chance, ask, state = random.Random(count), local_engine(root), state_of(root)
    names = {name for name, _ in ask("table")["moves"]} - {"revise", "ballot"}
    inputs = {name: ask("form", move=name)["inputs"] for name in {*names, "vote"}}
    undecided = [(slug, "") for slug in state["_undecided"]]
    inputs["vote"].append({"name": "proposal", "required": True, "options": undecided})
    for _ in range(count):
        handle = chance.choice([*state["players"], "newcomer"])
        name = chance.choice(sorted(names) + ["propose", "vote"] * 5)
        fields = {"player": handle} if name == "propose" else {"move": name}
        for each in inputs[name]:
            if each["name"] == "changes":
                fields["changes"] = [_change(chance, state) for _ in range(chance.randint(1, 2))]
            elif each["required"] or chance.random() < 0.2:
                values = [value for value, _ in each.get("options", [])] or ["1", "Tea <i>now</i>", "yes"]
                fields[each["name"]] = chance.choice(values * 5 + ["nonsense"])
        text = write_move(fields, "Because.")
        text = text.replace(*chance.choice(SLIPS), chance.randint(1, 3)) if chance.random() < 0.1 else text
        path = "proposals/a-draft/proposal.md" if name == "propose" else f"players/{handle}/a-draft.md"
        yield {"path": path, "text": text, "handle": handle}


def _change(chance, state):
    number, rule = chance.choice(list(state["rules"].items()))
    setting = chance.choice([*rule["settings"], "unknown"])
    return chance.choice(
        [
            {"amend": number, "settings": {setting: chance.randint(-1, 9)}},
            {"amend": number, "replace": " ".join(rule["text"].split()[:3]), "with": "Henceforth"},
            {"repeal": chance.choice([number, "9999"])},
            {"enact": "Tea", "text": "Players drink tea."},
            {"run": chance.choice(CODE)},
        ]
    )
