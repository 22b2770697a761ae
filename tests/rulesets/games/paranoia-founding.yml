# What a game starts with, and what Rules 102, 116 and 117 allow in it.
ruleset: paranoia
players: [ada]
steps:
  - {day: 1, file: players/ada/dance.md, move: dance}
  - {day: 1.1, file: players/ada/edit.md, move: amend, rule: 203}
  - {day: 1.2, file: players/bo/clone.md, move: buy-clone}
  - tally: 2
    void: [players/ada/dance.md, players/ada/edit.md, players/bo/clone.md]
    expect:
      players: {ada: {active: true, clearance: Red, clones: 6, plasticreds: 0}}
      rules: {100: null, 101: {clearance: Blue, amendment: 0}, 117: {clearance: Blue}, 118: null, 201: {clearance: Red}, 213: {clearance: Red}, 214: null}

  # Rule 103 can amend itself. A repealed rule's number is not given again, and a rejected proposal uses one up.
  - {day: 3, file: proposals/self/proposal.md, player: ada, title: Self, clearance: Blue, changes: [{amend: 103, title: Changes}, {enact: Brief, text: Soon gone.}, {repeal: 301}]}
  - {day: 3.1, file: proposals/lost/proposal.md, player: ada, title: Lost}
  - {day: 3.2, file: proposals/again/proposal.md, player: ada, title: Again, clearance: Blue, changes: [{amend: 103, title: Alterations}, {enact: Next, text: Here to stay.}]}
  - tally: 11
    expect:
      proposals: {self: {number: 301}, lost: {number: 302, status: rejected}, again: {number: 303, closes: "2025-01-11T04:48:00Z"}}
      rules: {103: {amendment: 2}, 301: null, 302: {title: Next, amendment: 0, clearance: Blue}}
