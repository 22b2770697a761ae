# What a recipe gains in a ruleset whose rules it must work with, under RECIPE.RULESET.
#
# listing: takes the place of the recipe's line in index.yml, and has the same keys. With `replaces`, the recipe
#          amends that rule while it is in force.
# text, readings, code: go after those of the recipe's rule.
# body:    goes after the recipe's.
judgements.paranoia:
  listing:
    needs: [field game.cases, field player.clearance, rule 212 or no move call]
    replaces: 212
  text: |
    Of the citizens who could be drawn, only those of highest clearance may judge, and a judge who is
    outranked by one of them is replaced. The judge goes by the rules. Where they are silent, inconsistent or
    unclear, the judge goes by the custom and spirit of the game before any other standard.
  readings: |
    A verdict that wins the game is final. On appeal, a finding that there is or is no paradox stands unless the
    new judge says otherwise.
  code: |
    LABELS = LABELS | {"paradox": "Alleges a paradox", "won": "Won the game"}
    field("game", "cases", Table("Calls for judgement"), label="Judgements", each="Case {key}", summary="{statement}", labels=LABELS)
    takes("call", paradox=Flag("Whether it alleges that part of the game cannot be determined", default=False))


    @answer("fit judges")
    def of_highest_clearance(candidates):
        highest = max([rank(p, "clearance") for p in candidates], default=0)
        return [p for p in candidates if rank(p, "clearance") == highest]


    @standing("player.active", "player.clearance", order=1)
    def replace_the_outranked():
        for number in list(game.open_cases):
            if game.cases[number]["judge"] not in fit_judges(game.cases[number]):
                appoint(number, game.cases[number])


    @on("call")
    def note_the_allegation(paradox):
        game.cases[len(game.cases)]["paradox"] = paradox


    # The rule on paradoxes would take any verdict in words for true.
    @check("judge")
    def no_paradox_unless_true(case, verdict, paradox=None):
        if verdict and str(verdict).lower() != "true" and case in game.cases:
            is_paradox = game.cases[case].get("paradox") if paradox is None else paradox
            require(not is_paradox, "Only a verdict of true establishes a paradox.", 'Add "paradox: false".')


    @on("judge", order=1)
    def let_a_win_stand(case):
        if game.cases[case].get("won"):
            game.cases[case]["stands"] = True
            cancel("appeal ends", number=case)
  body: It takes the place of Rule 212, and so ends the win that a caller gets by judging their own paradox.

withdrawal.paranoia:
  listing:
    needs: [field proposal.clearance, field rule.clearance, move open]
    outranks: {clearance: Indigo}
  code: |
    @check("revise")
    def until_the_first_vote(proposal):
        return not proposal.votes


    @on("revise")
    def set_the_terms(proposal, clearance, opens):
        proposal.clearance = clearance
        stop_expecting("open", proposal=proposal)
        if proposal.status == "pending" and opens == "later":
            expect(proposal.author, "open", proposal=proposal)
        elif proposal.status == "pending":
            open_voting(proposal, at=opens)
  body: The rule is Indigo so that it prevails over Rules 106 and 111, which end revision when voting begins.

sealed-votes.macronomic:
  listing:
    needs: [field player.party, vote LOYAL, vote NONE]
  readings: |
    - A sealed LOYAL is read when it is opened. It becomes NONE if its voter is in the Party at the close, and otherwise stands, whichever they were when they cast it.
  code: |
    # It names `vote`, so for a sealed vote it runs at the close.
    @on("vote")
    def no_loyal_members(mover, proposal, vote):
        if mover.party and proposal.votes[mover] == "LOYAL":
            remark(proposal, mover, "cast LOYAL, which a Party member cannot")
            because("a Party member cannot vote LOYAL")
            proposal.votes[mover] = "NONE"
  body: Nobody learns the Party's line until the close, so LOYAL is the gamble that it was meant to be.
