# Every kind of change, and each way in which one cannot apply.
ruleset: macronomic
players: [ada]
steps:
  - {day: 0.5, file: players/keeper/quick.md, move: repair, reason: Quick, changes: [{amend: 3, settings: {distribution_days: 0, voting_days: 1}}]}
  - day: 1
    file: proposals/a/proposal.md
    player: ada
    title: In order
    changes:
      - {enact: Bounty, text: "A typo is worth {bounty} points,\nand a pun is worth none.", settings: {bounty: {value: 2, min: 1, max: 5}}}
      - {amend: 7, replace: "points, and a pun", with: "points. A limerick"}
      - {amend: 7, title: Bounties, settings: {Bounty: 5}}
      - {enact: Brief, text: Gone at once.}
      - {repeal: 8}
      - {player: ADA, set: {nickname: Chief}, add: {loyalty: 4}}
      - run: |
          for p in players():
              p.loyalty *= 2
          change(enact="From code", text="Made by a run.")
  - {day: 1.5, votes: a, ada: FOR}
  - tally: 2
    expect:
      proposals: {a: {applied: true}}
      players: {ada: {loyalty: 30, nickname: Chief}}
      rules:
        7: {title: Bounties, amendment: 2, text: A typo is worth 5 points. A limerick is worth none., settings: {bounty: 5}}
        8: null
        9: {title: From code}

  - {day: 3, file: proposals/range/proposal.md, player: ada, title: R, changes: [{enact: Lost, text: Taken back.}, {amend: 7, settings: {bounty: 6}}]}
  - {day: 3, file: proposals/type/proposal.md, player: ada, title: T, changes: [{amend: 7, settings: {bounty: lots}}]}
  - {day: 3, file: proposals/setting/proposal.md, player: ada, title: S, changes: [{amend: 7, settings: {bonty: 1}}]}
  - {day: 3, file: proposals/value/proposal.md, player: ada, title: V, changes: [{amend: 7, replace: worth 5, with: worth 4}]}
  - {day: 3, file: proposals/twice/proposal.md, player: ada, title: T, changes: [{amend: 7, replace: is worth, with: earns}]}
  - {day: 3, file: proposals/absent/proposal.md, player: ada, title: A, changes: [{amend: 7, replace: haiku, with: ode}]}
  - {day: 3, file: proposals/who/proposal.md, player: ada, title: W, changes: [{player: zed, add: {loyalty: 1}}]}
  - {day: 3, file: proposals/field/proposal.md, player: ada, title: F, changes: [{player: ada, set: {active: false}}]}
  - {day: 3, file: proposals/colour/proposal.md, player: ada, title: C, changes: [{amend: 7, colour: red}]}
  - {day: 3, file: proposals/code/proposal.md, player: ada, title: C, changes: [{run: "player('zed').loyalty = 1"}]}
  - {day: 3.5, file: players/ada/ballot.md, move: ballot, votes: {range: FOR, type: FOR, setting: FOR, value: FOR, twice: FOR, absent: FOR, who: FOR, field: FOR, colour: FOR, code: FOR}}
  - tally: 4
    says: [which is the setting bounty, 'Did you mean "bounty"?', more than once, from 1 to 5]
    expect:
      players: {ada: {loyalty: 40, active: true}}
      rules: {7: {amendment: 2}, 10: null}
      proposals:
        range: &failed {status: adopted, applied: false}
        type: *failed
        setting: *failed
        value: *failed
        twice: *failed
        absent: *failed
        who: *failed
        field: *failed
        colour: *failed
        code: *failed

  # No game could apply these, so they are void and take no number.
  - {day: 5, file: proposals/v1/proposal.md, player: ada, title: V, changes: [{amend: 7}]}
  - {day: 5, file: proposals/v2/proposal.md, player: ada, title: V, changes: [{amend: 7, replace: typo}]}
  - {day: 5, file: proposals/v3/proposal.md, player: ada, title: V, changes: [{enact: No text}]}
  - {day: 5, file: proposals/v4/proposal.md, player: ada, title: V, changes: [{run: "import os"}]}
  - {day: 5, file: proposals/v5/proposal.md, player: ada, title: V, changes: [{player: ada}]}
  - {day: 5, file: proposals/v6/proposal.md, player: ada, title: V, changes: [{proposal: a, set: {status: rejected}}]}
  - {day: 5, file: proposals/v7/proposal.md, player: ada, title: V, changes: [{repeal: 6, amend: 3}]}
  - {day: 6, file: proposals/next/proposal.md, player: ada, title: Next, changes: [{enact: Next, text: The next number.}]}
  - {day: 6.5, votes: next, ada: FOR}
  - tally: 7
    void: [proposals/v1/proposal.md, proposals/v2/proposal.md, proposals/v3/proposal.md, proposals/v4/proposal.md, proposals/v5/proposal.md, proposals/v6/proposal.md, proposals/v7/proposal.md]
    expect: {proposals: {next: {number: 12}}, rules: {10: {title: Next}}}
