"""Random moves for the property tests: mostly plausible, and some of them void."""

import random

HANDLES = ["ada", "bo", "cy", "di", "ed", "flo"]
COUNTER = (
    'field("game", "dice", List())\n@on("proposal decided")\ndef throw():\n    game.dice.append(roll(6))\n'
)


def macronomic_choices(chance, someone, slug):
    office = chance.choice(["truth", "love"])
    changes = [
        {"amend": 1, "settings": {"party_size": chance.randint(1, 5)}},
        {"amend": 3, "settings": {"voting_days": chance.randint(2, 9), "author_reward": 9}},
        {"player": someone, "add": {"loyalty": chance.randint(-5, 25)}},
    ]
    moves = [
        {"move": "challenge", "member": someone},
        {"move": "distribute", "proposal": slug},
        {"move": "offer", "office": office, "to": someone},
        {"move": "accept", "office": office},
        {"move": "internomic", "id": chance.randint(1, 2), "title": "A pact"},
        {"move": "opinion", "id": chance.randint(1, 2), "vote": "FOR"},
    ]
    return changes, moves, ["FOR", "FOR", "FOR", "AGAINST", "LOYAL", "NONE"], {}


def paranoia_choices(chance, someone, slug):
    changes = [
        {"amend": 210, "settings": {"voting_days": chance.choice([3, 9, 40])}},
        {"amend": 208, "settings": {"price": 5}},
        {"player": someone, "set": {"clearance": chance.choice(["Orange", "Ultraviolet"])}},
    ]
    moves = [
        {"move": "leave"},
        {"move": "join"},
        {"move": "buy-clone"},
        {"move": "open", "proposal": slug},
        {"move": "call", "statement": "It is so.", "paradox": True},
        {"move": "judge", "case": chance.randint(1, 2), "verdict": True},
    ]
    extras = chance.choice([{}, {}, {}, {"clearance": "Blue"}, {"opens": "later"}])
    return changes, moves, ["FOR", "FOR", "FOR", "AGAINST"], extras


def random_moves(ruleset, seed, count):
    """Steps for `Table.write`, with distinct times and paths."""
    chance = random.Random(f"{ruleset}{seed}")
    choices = macronomic_choices if ruleset == "macronomic" else paranoia_choices
    moves, slugs, day = [], [], 0
    for index in range(count):
        day += chance.uniform(0.01, 1.5)
        mover, luck = chance.choice(HANDLES), chance.random()
        slug = chance.choice(slugs[-2:] or ["none"])
        changes, others, votes, extras = choices(chance, chance.choice(HANDLES), slug)
        changes += [{"enact": "Dice", "text": "A die is thrown.", "code": COUNTER}, {"repeal": 99}]
        if index < len(HANDLES):
            email = {"email": "x@example.org"} if ruleset == "macronomic" else {}
            move = {
                "file": f"players/{HANDLES[index]}/join.md",
                "move": "join",
                "name": HANDLES[index],
                **email,
            }
        elif luck < 0.15 or index in (len(HANDLES), count - 1):
            slugs.append(f"idea-{index}")
            move = {
                "file": f"proposals/idea-{index}/proposal.md",
                "player": mover,
                "title": "An idea",
                **extras,
            }
            move["changes"] = chance.sample(changes, chance.randint(0, 2))
        elif luck < 0.7:
            move = {"file": f"proposals/{slug}/votes/{mover}--{index}.md", "player": mover}
            move |= {"vote": chance.choice(votes), "body": "Because."}
        else:
            move = {"file": f"players/{mover}/{index}.md", **chance.choice(others)}
        moves.append({"day": day, **move})
    return moves
