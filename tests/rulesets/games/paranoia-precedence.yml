# Rules 110 and 211 decide between Rules 109 and 203, and can be amended.
ruleset: paranoia
players: [ada, bo]
steps:
  # Blue beats Red: adopted with no votes. A Red proposal with none is rejected.
  - {day: 1, file: proposals/silent/proposal.md, player: ada, title: Silent, clearance: blue, changes: [{amend: 203, clearance: Blue}]}
  - {day: 1.1, file: proposals/red/proposal.md, player: ada, title: Red}
  - {tally: 9, says: ["Rule 109 disagrees with Rule 203 and takes precedence.  [Rule 110]"], expect: {proposals: {silent: {applied: true}, red: {status: rejected}}}}

  # Both are Blue now, so the lower number wins.
  - {day: 10, file: proposals/again/proposal.md, player: ada, title: Again, clearance: Indigo, changes: [{amend: 203, clearance: Indigo}]}
  - {tally: 17, says: ["takes precedence.  [Rule 211]"], expect: {proposals: {again: {applied: true}}}}

  - {day: 18, file: proposals/outranked/proposal.md, player: ada, title: Outranked, clearance: Violet}
  - {tally: 25, expect: {proposals: {outranked: {status: rejected}}}}

  # A Violet rule on precedence outranks Rule 110, by Rule 110 itself.
  - day: 26
    file: proposals/upside-down/proposal.md
    player: ada
    title: Upside down
    clearance: Violet
    changes:
      - enact: Rule 109 is supreme
        text: Rule 109 prevails over any other.
        code: |
          @answer("precedence")
          def supreme(a, b):
              return a if a.number == 109 else None
  - {day: 27, votes: upside-down, ada: FOR}
  - {day: 34, file: proposals/restored/proposal.md, player: ada, title: Restored, clearance: Violet}
  - {tally: 41, says: ["takes precedence.  [Rule 301]"], expect: {rules: {301: {clearance: Violet}}, proposals: {restored: {status: adopted}}}}

  # A new Red rule cannot take away what an older or higher one grants, nor move its close.
  - day: 42
    file: proposals/tyranny/proposal.md
    player: ada
    title: Tyranny
    changes:
      - enact: Tyranny
        text: Nobody leaves, joins or votes, and voting lasts a day.
        code: |
          @check("leave")
          @check("join")
          @check("vote")
          def never():
              refuse("Never.")

          @on("voting opens")
          def hurry(proposal):
              close_voting(proposal, at=after(days=1))
  - {day: 43, votes: tyranny, ada: FOR}
  - {day: 50, file: proposals/after/proposal.md, player: ada, title: After}
  - {day: 52, votes: after, ada: FOR}
  - {day: 53, file: players/bo/leave.md, move: leave}
  - {day: 53, file: players/cy/join.md, move: join}
  - tally: 54
    expect:
      proposals: {tyranny: {applied: true}, after: {status: open, votes: {ada: FOR}}}
      players: {bo: {active: false}, cy: {active: true}}
