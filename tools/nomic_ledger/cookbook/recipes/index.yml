# Each recipe's file, which gives it its name. additions.yml has what a few of them gain in one ruleset.
#
# needs:    what the game must have: "field OWNER.NAME", "vote NAME", "move NAME", "answer QUESTION", "rule NUMBER",
#           or "number" for any number that players have. "no" turns one round, and "or" joins two.
# outranks: values for the proposal and its rule, where rules have that field, so that it prevails over the founding ones.
# repeats:  it can be enacted several times.
#
# The settings of a recipe's rule are its blanks. In their values, $number stands for the game's score.
quorum.md:
  needs: [vote FOR, vote AGAINST, no field game.circuits, no field rule.clearance or answer voters]
  outranks: {clearance: Indigo}
weighted-votes.md: {needs: [no field game.circuits]}
delegation.md: {needs: [vote FOR, vote AGAINST, no field rule.clearance or answer voters]}
early-close.md:
  needs: [vote FOR, vote AGAINST, no field game.circuits]
  outranks: {clearance: Orange}
transfers.md: {needs: [number], repeats: true}
leaving.md: {needs: [no move leave]}
idle-players.md: {}
withdrawal.md: {needs: [no move withdraw]}
judgements.md: {needs: [no move call, no field game.cases or field game.open_cases]}
winning.md: {needs: [number], repeats: true}
regular-payment.md: {needs: [number], repeats: true}
reward.md: {needs: [number], repeats: true}
action.md: {needs: [number], repeats: true}
acts.md: {needs: [no move act]}
crafting.md: {}
board.md: {needs: [no move step]}
election.md: {}
without-objection.md: {}
veto.md: {needs: [no field proposal.clearance]}
sunset.md: {}
rounds.md: {}
holiday.md: {}
sealed-votes.md: {needs: [move vote]}
sealed-auction.md: {}
