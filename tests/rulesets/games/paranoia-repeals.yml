# What a repealed rule offered is gone, what it forbade is allowed, and what it kept stays.
ruleset: paranoia
players: [ada, bo]
steps:
  - {day: 1, file: proposals/purge/proposal.md, player: ada, title: Purge, clearance: Blue, changes: [{repeal: 207}, {repeal: 208}, {repeal: 108}, {repeal: 103}, {repeal: 201}]}
  - {day: 9, file: proposals/after/proposal.md, player: bo, title: After, changes: [{repeal: 112}, {enact: New, text: Still numbered in turn.}]}
  - {day: 10, votes: after, ada: AGAINST}
  - {day: 11, file: proposals/after/votes/ada--2.md, player: ada, vote: FOR}
  - {day: 11, file: players/bo/clone.md, move: buy-clone}
  - tally: 16
    void: [players/bo/clone.md]
    expect:
      proposals: {after: {number: 302, applied: true}}
      rules: {112: null, 301: {title: New}}
      players: {bo: {plasticreds: 11, clones: 6}}

  - {day: 17, file: proposals/no-adoption/proposal.md, player: bo, title: No adoption, changes: [{repeal: 203}]}
  - {day: 18, votes: no-adoption, bo: FOR}
  - {day: 25, file: proposals/doomed/proposal.md, player: bo, title: Doomed}
  - {day: 26, votes: doomed, ada: FOR, bo: FOR}
  - {tally: 32, says: [No rule adopts this proposal.], expect: {proposals: {doomed: {status: rejected}}}}
