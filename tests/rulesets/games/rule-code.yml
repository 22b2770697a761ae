# Adopted code: a new field and move, a timer, a weight, and a fault with its repair.
ruleset: macronomic
players: [ada, bo]
steps:
  - day: 1
    file: proposals/bank/proposal.md
    player: ada
    title: A bank
    changes:
      - enact: Bank
        text: Every week each player's coins grow by half. A vote weighs its voter's coins.
        code: |
          field("player", "coins", Number(default=1))
          field("game", "paydays", List())

          @on("rule starts")
          @on("payday")
          def next_week():
              schedule("payday", after(days=7))

          @on("payday")
          def pay():
              game.paydays.append(now())
              for p in players():
                  p.coins *= 1.5

          @answer("weight")
          def by_wealth(voter):
              return voter.coins

          @move("share", to=Player(), among=Whole())
          def share(mover, to, among):
              to.coins += 1
              mover.coins /= among
      - {player: bo, add: {coins: 1}}
  - {day: 2, votes: bank, ada: FOR}
  - {day: 16, file: proposals/test/proposal.md, player: ada, title: Test}
  - {day: 17, votes: test, ada: FOR, bo: AGAINST}
  - {day: 18, file: players/ada/share.md, move: share, to: bo, among: 0}
  - tally: 30
    void: [players/ada/share.md]
    says: ["Rule 7, line 22"]
    expect:
      game: {paydays: ["2025-01-23T00:00:00Z", "2025-01-30T00:00:00Z"]}
      proposals: {test: {status: rejected, tally: {FOR: {numerator: 9, denominator: 4}, AGAINST: {numerator: 9, denominator: 2}}}}

  # A table that is stored again in another order takes that order.
  - day: 31
    file: players/keeper/sort.md
    move: repair
    reason: Sorting
    changes:
      - run: |
          game.paydays = [{"b": 1, "a": 2}]
          game.paydays = [dict(sorted(game.paydays[0].items()))]
          game.paydays = list(game.paydays[0])
  - {day: 32, file: players/keeper/twice.md, move: repair, reason: Twice, changes: [{amend: 3, settings: {voting_days: 3, Voting Days: 4}}]}
  - {tally: 32, void: [players/keeper/twice.md], expect: {game: {paydays: [a, b]}}}
