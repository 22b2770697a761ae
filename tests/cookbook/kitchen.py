"""A game that adopts recipes by vote, as `nomic propose --recipe` writes them."""

from nomic_ledger.cookbook import recipes_for
from nomic_ledger.ledger.ledger import Ledger
from support import Table

EVERYONE = ["ada", "bo", "cy", "di", "ed"]


class Kitchen(Table):
    def offered(self):
        return [recipe.name for recipe in recipes_for(Ledger.open(self.root).state)]

    def cook(self, name, /, code=0, **blanks):
        """Write the proposal of a recipe, by ada or whoever has the turn. Returns what was printed."""
        self.day += 0.001
        author = self.state()["game"].get("turn", "ada")
        words = [word for key, value in blanks.items() for word in ("--set", f"{key}={value}")]
        return self.run("propose", "--recipe", name, *words, "--as", author, "--now", self.now, code=code)

    def learn(self, *names, wait=15, **blanks):
        before = self.state()
        for name in names:
            self.cook(name, **blanks)
            self.tally()
        slugs = [slug for slug in self.state()["proposals"] if slug not in before["proposals"]]
        for slug in slugs:
            self.vote(slug, **{handle: "FOR" for handle, each in before["players"].items() if each["active"]})
        self.tally(self.day + wait)
        state = self.state()
        assert [state["proposals"][slug].get("applied") for slug in slugs] == [True] * len(names)
        assert state["void"] == before["void"]

    def make(self, mover, move, **fields):
        """Make a move. Returns why it is void, or None."""
        self.write(f"players/{mover}/{move}-{round(self.day * 1000)}.md", move=move, **fields)
        return self.last_refusal()

    def last_refusal(self):
        before = len(self.state()["void"])
        self.tally()
        return next((void["reason"] for void in self.state()["void"][before:]), None)

    def open(self, slug, changes=None, **fields):
        self.propose(slug, "ada", changes, **fields)
        if self.ruleset == "macronomic":
            self.tally()
            secretary = self.state()["game"]["secretaries"]["truth"]
            assert self.make(secretary, "distribute", proposal=slug) is None

    def decide(self, slug, **votes):
        self.propose(slug, "ada")
        self.vote(slug, **votes)
        self.tally(self.day + 15)
        return self.state()["proposals"][slug]

    def player(self, handle):
        return self.state()["players"][handle]

    def give(self, handle, **values):
        assert (
            self.make(
                "ada", "repair", reason="Setting the scene", changes=[{"player": handle, "set": values}]
            )
            is None
        )
