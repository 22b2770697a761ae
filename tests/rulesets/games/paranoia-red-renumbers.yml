# Rule 108 numbers proposals and rules, whatever a Red rule says.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: Numbers start from 900.
        code: |
          number_from(proposals=900, rules=900)

          @answer("rule number")
          def far_away(number):
              return number + 1000
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/next/proposal.md, player: ada, title: Next, changes: [{enact: Next, text: In turn.}, {amend: 204, settings: {reward: 5}}]}
  - {day: 10, votes: next, ada: FOR}
  - {tally: 16, expect: {proposals: {next: {number: 302}}, rules: {302: {title: Next}, 204: {amendment: 1}, 900: null}}}
