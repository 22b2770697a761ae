# A Red rule cannot stop what a Blue one permits by asking for an input that nobody can give.
ruleset: paranoia
players: [ada, bo, cy]
steps:
  - day: 1
    file: proposals/forms/proposal.md
    player: ada
    title: Forms
    changes:
      - enact: Forms
        text: Leaving and voting need a permit, and a proposal needs a summary.
        code: |
          takes("leave", permit=Choice([" "]))
          takes("vote", permit=Choice([" "]))
          takes("propose", summary=Text("One line"))
  - {day: 2, votes: forms, ada: FOR}
  - {day: 10, file: players/cy/leave.md, move: leave}
  - {day: 10.1, file: proposals/bare/proposal.md, player: ada, title: Bare}
  - {day: 10.2, file: proposals/coup/proposal.md, player: ada, title: Coup, summary: A coup., clearance: Blue, changes: [{repeal: 112}]}
  - {day: 11, votes: coup, bo: AGAINST}
  - tally: 20
    void: [proposals/bare/proposal.md]
    expect: {players: {cy: {active: false}}, proposals: {forms: {applied: true}, coup: {status: rejected}}}
