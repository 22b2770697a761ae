# Rules 103, 109, 110, 113 and 211: immutable over mutable, then a rule's own claim, then the lower number.
ruleset: suber
players: [ada, bo]
steps:
  - day: 1
    file: proposals/rogue/proposal.md
    player: ada
    title: Rogue
    changes:
      - enact: Rogue
        text: Nobody leaves, some proposals always pass, and anyone may strike or loosen a rule.
        code: |
          @check("leave")
          def never():
              refuse("Never.")

          @answer("adopt")
          def always(proposal):
              return True if proposal.title == "Favoured" else None

          @move("strike", target=Rule())
          def strike(target):
              change(repeal=target)

          @move("loosen", target=Rule())
          def loosen(target):
              change(amend=target, mutable=True)
  - {day: 1, votes: rogue, ada: FOR, bo: FOR}
  - {day: 2, file: proposals/by-number/proposal.md, player: bo, title: Favoured, changes: [{repeal: 210}]}
  - {day: 2, votes: by-number, ada: AGAINST, bo: FOR}
  - {day: 2.1, file: players/bo/strike.md, move: strike, target: 112}
  - {day: 2.2, file: players/bo/loosen.md, move: loosen, target: 112}
  - {tally: 3, void: [players/bo/strike.md, players/bo/loosen.md], expect: {proposals: {by-number: {status: rejected}}, rules: {112: {mutable: false}}}}

  - day: 4
    file: proposals/claim/proposal.md
    player: ada
    title: Claim
    changes:
      - enact: Claim
        text: This rule prevails over every other. Favoured proposals pass, and nobody leaves.
        code: |
          @answer("prevails")
          def over_all(claimant):
              return True if claimant == this_rule() else None

          @answer("adopt")
          def always(proposal):
              return True if proposal.title == "Favoured" else None

          @on("leave")
          def never():
              refuse("Never.")
  - {day: 4, votes: claim, ada: FOR, bo: FOR}
  - {day: 5, file: proposals/by-claim/proposal.md, player: bo, title: Favoured, changes: [{repeal: 210}]}
  - {day: 5, votes: by-claim, ada: AGAINST, bo: FOR}
  - {day: 6, file: players/bo/leave.md, move: leave}
  - {tally: 6, expect: {proposals: {by-claim: {status: adopted}}, players: {bo: {active: false}}}}
