# Rule 109 hears a vote against, though a Red rule gives it no weight, drops it or rewrites it.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/red/proposal.md
    player: ada
    title: A Red rule
    changes:
      - enact: A Red rule
        text: Some votes do not count.
        code: |
          @answer("weight")
          def weightless(voter):
              return 0 if voter == "bo" else None

          @on("voting closes")
          def drop(proposal):
              proposal.ballots.pop("cy", None)

          @on("vote")
          def rewrite(mover, proposal):
              if proposal.title == "Rewritten":
                  proposal.votes[mover] = "FOR"
  - {day: 2, votes: red, ada: FOR}
  - {tally: 8, expect: {rules: {301: {clearance: Red}}}}

  - {day: 9, file: proposals/weighed/proposal.md, player: ada, title: Weighed, clearance: Blue}
  - {day: 9.1, file: proposals/dropped/proposal.md, player: ada, title: Dropped, clearance: Blue}
  - {day: 9.2, file: proposals/rewritten/proposal.md, player: ada, title: Rewritten, clearance: Blue}
  - {day: 9.3, file: proposals/low/proposal.md, player: ada, title: Rewritten}
  - {day: 9.4, file: proposals/light/proposal.md, player: ada, title: Light}
  - {day: 10, votes: weighed, ada: FOR, bo: AGAINST}
  - {day: 10, votes: dropped, ada: FOR, cy: AGAINST}
  - {day: 10, votes: rewritten, ada: AGAINST}
  - {day: 10, votes: low, ada: AGAINST}
  - {day: 10, votes: light, ada: FOR, bo: AGAINST, cy: AGAINST}
  # No Blue rule disagrees about a Red proposal, so there the Red rule works.
  - tally: 17
    expect:
      proposals:
        weighed: {status: rejected}
        dropped: {status: rejected}
        rewritten: {status: rejected, votes: {ada: AGAINST}}
        low: {status: adopted, votes: {ada: FOR}}
        light: {status: adopted, tally: {FOR: 1, AGAINST: 0}}
