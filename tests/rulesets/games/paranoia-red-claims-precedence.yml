# Rule 110 stands against a Red rule that claims precedence over every rule, and swaps the votes.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: This rule prevails, and AGAINST means FOR.
        code: |
          count_votes(favour="AGAINST", against="FOR")

          @answer("precedence")
          def later(b):
              return b

          @answer("adopt")
          def always(proposal):
              return True if proposal.clearance == "Blue" else None
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/blue/proposal.md, player: ada, title: Blue, clearance: Blue}
  - {day: 9.1, file: proposals/plain/proposal.md, player: ada, title: Plain}
  - {day: 10, votes: blue, bo: AGAINST}
  - {day: 10, votes: plain, bo: FOR}
  - {tally: 17, expect: {proposals: {blue: {status: rejected}, plain: {status: adopted}}}}
