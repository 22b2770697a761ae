# Rules 104 and 111 keep a Red rule from raising, opening or ending another's proposal.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: The rule edits proposals.
        code: |
          takes("propose", clearance=Choice(["Red", "Ultraviolet"], default="Ultraviolet"))

          @on("proposal adopted")
          def raise_it(proposal):
              if proposal.title == "Coup":
                  proposal.clearance = "Blue"

          @on("propose")
          def hurry(proposal):
              if proposal.status == "pending":
                  open_voting(proposal)

          @move("quash", proposal=Proposal())
          def quash(proposal):
              reject(proposal)
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/coup/proposal.md, player: ada, title: Coup, changes: [{repeal: 112}]}
  - {day: 9.1, file: proposals/waiting/proposal.md, player: bo, title: Waiting, opens: later, clearance: Green}
  - {day: 9.2, file: players/cy/quash.md, move: quash, proposal: coup}
  - {day: 10, votes: coup, ada: FOR, bo: FOR, cy: AGAINST}
  - tally: 16
    void: [players/cy/quash.md]
    expect:
      proposals: {coup: {status: adopted, applied: false, clearance: Red}, waiting: {status: pending, clearance: Green}}
      rules: {112: {amendment: 0}}
