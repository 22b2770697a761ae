name: The Marrow Lane Allotment Society (a demo with fictional players)
seed: marrow
days: 92
steps:
  - {day: 0.1, by: ada, move: join, name: Ada Fenwick (fictional)}
  - {day: 0.2, by: bo, move: join, name: Bo Lindqvist (fictional)}
  - {day: 0.3, by: cy, move: join, name: Cy Okafor (fictional)}

  # Spring. docs/first-game.md follows the season as far as the first payday.
  - day: 1
    file: proposals/the-plots/proposal.md
    player: ada
    title: The plots
    changes:
      - enact: The plots
        text: Each player has a plot, a shed and some coins. A player may sell produce for 1d6 coins, buy a tool for 4, pay into the kitty, and trade.
        keeps:
          coins: {value: 10, min: 0}
          shed: {type: table, min: 0}
          kitty: {value: 0, owner: game}
    body: We have the land. Now we need something to argue about.
  - {day: 2, votes: the-plots, ada: FOR, bo: FOR, cy: FOR}
  - {day: 9.1, by: bo, move: act, rule: 2, add: {coins: 1d6}, body: I sell my first radishes.}
  - {day: 9.2, by: bo, move: act, rule: 2, add: {coins: -4, shed: {Spade: 1}}, body: I buy a spade.}
  - {day: 9.3, by: ada, move: act, rule: 2, add: {coins: -5, shed: {Spade: 1}}, changes: [{player: bo, add: {coins: 5, shed: {Spade: -1}}}], body: "I buy Bo's spade."}
  - {day: 9.5, by: bo, move: agree, act: 3}
  - day: 10
    file: proposals/pocket-money/proposal.md
    player: cy
    title: Pocket money
    recipe: regular-payment
    set: {value: coins, amount: 3, days: 7}
    body: Radishes alone will not see us through.
  - {day: 10.5, votes: pocket-money, ada: FOR, bo: AGAINST, cy: FOR}
  - day: 11
    file: proposals/brisker-votes/proposal.md
    player: bo
    title: Brisker votes
    changes: [{amend: 1, settings: {voting_days: 3, close_early: when all have voted, numbering: proposal}}]
    body: Weeds do not wait a week, and nor should we.
  - {day: 11.5, votes: brisker-votes, ada: FOR, bo: FOR, cy: ABSTAIN}
  - {day: 12, by: di, move: join, name: Di Marchetti (fictional)}
  - {day: 12.1, by: di, move: act, rule: 2, add: {coins: -4, shed: {Hoe: 1}}, body: "Hello, all. I buy a hoe."}
  - {day: 12.5, by: cy, move: act, rule: 2, add: {coins: -4, shed: {Can: 1}}, body: I buy a watering can.}
  - {day: 13, by: ada, move: act, rule: 2, add: {coins: 1d6}, body: I sell some rhubarb at the gate.}
  - {day: 14, by: ed, move: join, name: Ed Nakamura (fictional)}
  - {day: 14.1, by: ed, move: act, rule: 2, add: {coins: -4, shed: {Barrow: 1}}, body: "I buy a barrow, and hope to find a use for it."}
  - {day: 14.5, by: ada, move: act, rule: 2, add: {coins: -2}, changes: [{game: null, add: {kitty: 2}}], body: I start the kitty off.}
  - {day: 15, by: cy, move: act, rule: 2, add: {coins: 1d6}, body: "Spring onions, by the bunch."}
  - {day: 15.5, by: di, move: act, rule: 2, add: {coins: 1d6}, body: I sell the mint that came with my plot.}
  - {day: 16, by: bo, move: act, rule: 2, add: {coins: -4, shed: {Fork: 1}}, body: I miss that spade. I buy a fork.}
  - {day: 16.5, by: ed, move: act, body: I paint my shed blue. No rule says that I may not.}
  - {day: 17.5, by: bo, move: act, rule: 2, add: {coins: -1}, changes: [{game: null, add: {kitty: 1}}], body: "For the kitty, since Ada keeps looking at me."}

  # Weather, digging and marrows.
  - day: 19
    file: proposals/weather/proposal.md
    player: cy
    title: The weather
    changes:
      - enact: The weather
        text: Once a week a player rolls 2d6 for the weather. Up to 4 is a drought, from 10 it pours, and anything else is mild.
    body: Gardeners need something to complain about.
  - {day: 19.5, votes: weather, ada: FOR, bo: FOR, cy: FOR, di: FOR, ed: FOR}
  - {day: 20, by: cy, move: act, rule: 4, roll: 2d6, body: I look at the sky.}
  - {day: 20.5, by: ed, move: act, rule: 2, add: {coins: 1d6}, body: I sell a barrow of compost.}
  - {day: 21, by: cy, move: act, rule: 2, add: {shed: {Can: -1, Hoe: 1}}, changes: [{player: di, add: {shed: {Can: 1, Hoe: -1}}}], body: "My can for Di's hoe."}
  - {day: 21.2, by: di, move: agree, act: 16}
  - {day: 21.5, by: ed, move: act, rule: 2, add: {coins: -1}, changes: [{game: null, add: {kitty: 1}}], body: My share for the kitty.}
  - day: 22
    file: proposals/digging/proposal.md
    player: ed
    title: Digging
    recipe: action
    set: {name: dig, per: week, costs: nothing, gains: 2d4 coins}
    body: There are old coins in this soil. I have seen one.
  - {day: 22.5, votes: digging, ada: FOR, bo: FOR, cy: AGAINST, di: FOR, ed: FOR}
  - {day: 23, by: ed, move: dig}
  - {day: 23.2, by: di, move: dig}
  - {day: 23.4, by: ada, move: dig}
  - {day: 24, by: ada, move: act, rule: 2, add: {coins: -4, shed: {Can: 1}}, body: I buy a can of my own.}
  - day: 25
    file: proposals/marrows/proposal.md
    player: di
    title: Marrows
    changes:
      - enact: Marrows
        text: Each player grows one marrow. Once a week they may water it, and it gains 1d6 pounds.
        keeps: {marrow: {value: 4, label: Marrow in pounds}}
    body: Every society needs a show, and every show needs marrows.
  - {day: 25.5, votes: marrows, ada: FOR, bo: FOR, cy: FOR, di: FOR, ed: FOR}
  - {day: 26, by: di, move: act, rule: 6, add: {marrow: 1d6}, body: I water my marrow.}
  - {day: 26.1, by: ada, move: act, rule: 6, add: {marrow: 1d6}, body: "Water, and a kind word."}
  - {day: 26.2, by: bo, move: act, rule: 6, add: {marrow: 1d6}, body: I water mine from the teapot.}
  - {day: 26.3, by: cy, move: act, rule: 6, add: {marrow: 1d6}, body: I water it.}
  - {day: 26.4, by: ed, move: act, rule: 6, add: {marrow: 1d6}, body: A whole barrow of water.}
  - {day: 27, by: ada, move: act, rule: 4, roll: 2d6, body: "This week's weather."}
  - day: 28
    file: proposals/gnomes/proposal.md
    player: ed
    title: Gnomes
    changes:
      - enact: Gnomes
        text: Every plot must display a gnome.
    body: I happen to have five for sale.
  - {day: 28.5, votes: gnomes, ada: AGAINST, bo: AGAINST, cy: AGAINST, di: ABSTAIN, ed: FOR}
  - {day: 29, by: ed, move: act, rule: 2, add: {shed: {Gnome: 5}}, body: "I put five gnomes in my shed, and sulk."}
  - {day: 29.5, by: ed, move: act, rule: 2, add: {coins: 2, shed: {Gnome: -1}}, changes: [{player: cy, add: {coins: -2, shed: {Gnome: 1}}}], body: I sell Cy a gnome after all.}
  - {day: 29.7, by: cy, move: agree, act: 26}
  - {day: 30, by: ed, move: act, rule: 2, add: {coins: 3, shed: {Gnome: -1}}, changes: [{player: ada, add: {coins: -3, shed: {Gnome: 1}}}], body: "Ada, surely you want one too?"}
  - day: 31
    file: proposals/loans/proposal.md
    player: ada
    title: Loans
    changes:
      - enact: Loans
        text: A player who borrows a tool writes it in the loan book, and marks it when it goes back.
        keeps: {loan_book: {type: table, owner: game, columns: [lender, borrower, status]}}
    body: I have not seen my spade since Tuesday.
  - {day: 31.5, votes: loans, ada: FOR, bo: ABSTAIN, cy: FOR, di: FOR, ed: FOR}
  - {day: 32, by: bo, move: act, rule: 8, changes: [{game: {loan_book: {Spade: {lender: ada, borrower: bo, status: out}}}}], body: It is true. I have the spade.}
  - {day: 32.5, by: di, move: act, rule: 8, changes: [{game: {loan_book: {Barrow: {lender: ed, borrower: di, status: out}}}}], body: "I borrow Ed's barrow."}
  - {day: 33, by: ada, move: act, rule: 6, add: {marrow: 1d6}, body: I water my marrow at dawn.}
  - {day: 33.1, by: bo, move: act, rule: 6, add: {marrow: 1d6}, body: Cold tea again.}
  - {day: 33.2, by: di, move: act, rule: 6, add: {marrow: 1d6}, body: "Rainwater only, for mine."}
  - {day: 33.3, by: ed, move: act, rule: 6, add: {marrow: 1d6}, body: "I water the marrow, and the gnomes."}
  - {day: 33.5, by: bo, move: act, rule: 4, roll: 2d6, body: I hold up a wet finger.}
  - day: 34
    file: proposals/the-committee/proposal.md
    player: cy
    title: The committee
    recipe: judgements
    set: {verdicts: "Fair, Foul, Moot", judging_days: 4, appeal_days: 3}
    body: We should settle how to quarrel before we have a quarrel.
  - {day: 34.5, votes: the-committee, ada: FOR, bo: FOR, cy: FOR, di: FOR, ed: FOR}
  - {day: 35, by: di, move: act, rule: 8, changes: [{game: {loan_book: {Barrow: {lender: ed, borrower: di, status: returned}}}}], body: "The barrow is back, and cleaner."}
  - {day: 35.5, by: bo, move: act, rule: 2, add: {coins: 1d6}, body: I sell lettuces.}
  - {day: 36, by: cy, move: act, rule: 2, add: {coins: 1d6}, body: I sell broad beans.}
  - day: 37
    file: proposals/bonfires/proposal.md
    player: bo
    title: Bonfires
    changes:
      - enact: Bonfires
        text: A player may burn anything that stands on a path.
    body: Some paths have a lot of gnomes on them.
  - {day: 37.2, votes: bonfires, ada: AGAINST, cy: AGAINST}
  - {day: 37.5, by: bo, move: withdraw, proposal: bonfires, body: I can tell when I am beaten.}
  - {day: 38, by: cy, move: act, rule: 2, add: {coins: -2}, changes: [{game: null, add: {kitty: 2}}], body: Two for the kitty.}
  - {day: 38.5, by: di, move: act, rule: 2, add: {coins: -1}, changes: [{game: null, add: {kitty: 1}}], body: One from me.}
  - {day: 38.7, by: ada, move: act, rule: 2, roll: 1d2, body: "We toss for who clears the ditch. Odd, and I do it."}
  - day: 39
    file: proposals/rosettes/proposal.md
    player: di
    title: Rosettes
    changes:
      - enact: Rosettes
        text: Rosettes are the society's honours. A player records those that the rules award them.
        keeps: {rosettes: {value: 0, min: 0, score: true}}
    body: Coins are vulgar.
  - {day: 39.5, votes: rosettes, ada: FOR, bo: FOR, cy: FOR, di: FOR, ed: FOR}
  - {day: 40, by: cy, move: act, rule: 6, add: {marrow: 1d6}, body: I remember to water it.}
  - {day: 40.1, by: di, move: act, rule: 6, add: {marrow: 1d6}, body: More rainwater.}
  - {day: 40.2, by: ada, move: act, rule: 6, add: {marrow: 1d6}, body: "I water it, and read to it."}
  - {day: 40.3, by: bo, move: act, rule: 6, add: {marrow: 1d6}, body: I water mine.}
  - {day: 41, by: di, move: act, rule: 4, roll: 2d6, body: I consult my seaweed.}

  # Summer. A proposal is revised, another asks for three quarters, and there is a dispute.
  - day: 43
    file: proposals/slugs/proposal.md
    player: cy
    title: Slugs
    changes:
      - enact: Slugs
        text: Each week every marrow loses 1d6 pounds to slugs.
    body: It is all too easy so far.
  - {day: 43.2, votes: slugs, ada: AGAINST, di: AGAINST}
  - day: 43.5
    file: proposals/slugs/proposal.md
    player: cy
    title: Slugs
    changes:
      - enact: Slugs
        text: After wet weather, a player with no gnome loses 1d3 pounds of marrow to slugs.
    body: Gentler, and with a use for gnomes.
  - {day: 44, votes: slugs, ada: FOR, bo: AGAINST, cy: FOR, di: FOR, ed: FOR}
  - {day: 44.5, by: ada, move: act, rule: 12, add: {marrow: -1d3}, body: "It rained, and they came in the night."}
  - {day: 44.6, by: bo, move: act, rule: 12, add: {marrow: -1d3}, body: They have had some of mine.}
  - {day: 44.7, by: di, move: act, rule: 12, add: {marrow: -1d3}, body: Mine too.}
  - {day: 45, by: di, move: act, rule: 2, add: {coins: -4, shed: {Gnome: 1}}, changes: [{player: ed, add: {coins: 4, shed: {Gnome: -1}}}], body: "All right, Ed. One gnome."}
  - {day: 45.2, by: ed, move: agree, act: 49}
  - {day: 45.5, by: ada, move: act, rule: 2, add: {coins: -5, shed: {Gnome: 1}}, changes: [{player: ed, add: {coins: 5, shed: {Gnome: -1}}}], body: I see that the price has gone up.}
  - {day: 45.7, by: ed, move: agree, act: 50}
  - day: 46
    file: proposals/good-ideas/proposal.md
    player: ada
    title: Good ideas
    recipe: reward
    set: {value: rosettes, amount: 1, when: adopted}
    body: A rosette for each proposal that we adopt.
  - {day: 46.2, votes: good-ideas, ada: FOR, bo: FOR, di: FOR, ed: FOR}
  - {day: 46.4, by: cy, move: vote-as, proposal: good-ideas, voter: di, body: "Di has read it, and I have not."}
  - {day: 47, by: ed, move: act, rule: 6, add: {marrow: 1d6}, body: I water my marrow.}
  - {day: 47.1, by: di, move: act, rule: 6, add: {marrow: 1d6}, body: I water mine.}
  - {day: 47.2, by: cy, move: act, rule: 6, add: {marrow: 1d6}, body: A good soak.}
  - {day: 48, by: ed, move: act, rule: 4, roll: 2d6, body: The gnomes forecast the weather.}
  - {day: 48.5, by: di, move: act, rule: 2, add: {coins: 1d6}, body: I sell raspberries.}
  - day: 49
    file: proposals/hosepipes/proposal.md
    player: bo
    title: Hosepipes
    threshold: 75
    changes:
      - enact: Hosepipes
        text: A player with a hosepipe may water twice a week.
    body: This changes the show, so I ask for three quarters of the votes.
  - {day: 49.5, votes: hosepipes, ada: AGAINST, bo: FOR, cy: FOR, di: AGAINST, ed: FOR}
  - {day: 50, by: bo, move: act, rule: 6, add: {marrow: 1d6}, body: I water my marrow.}
  - {day: 50.1, by: bo, move: act, rule: 6, add: {marrow: 2d6}, body: And I feed it. Feeding is not watering.}
  - {day: 50.5, by: di, move: call, statement: Bo's feeding of his marrow was fair play., rule: 6, body: "Rule 6 lets a marrow gain by watering, once a week."}
  - {day: 51, by: ed, move: judge, case: 1, verdict: Fair, body: No rule forbids feeding.}
  - {day: 51.5, by: di, move: appeal, case: 1, body: "No rule says that it adds 2d6 pounds, either."}
  - {day: 52.5, by: cy, move: judge, case: 1, verdict: Foul, body: "Bo may feed it, but only a rule can make it grow."}
  - {day: 53, by: bo, move: undo, act: 57, body: I bow to the committee.}
  - {day: 53.2, by: bo, move: act, rule: 2, add: {coins: -3}, changes: [{game: null, add: {kitty: 3}}], body: "And I pay three coins to the kitty, unasked."}
  - day: 54
    file: proposals/feeding/proposal.md
    player: bo
    title: Feeding
    changes: [{amend: 6, replace: it gains 1d6 pounds., with: "it gains 1d6 pounds, or 2d6 if they pay 3 coins for feed."}]
    body: If only a rule can make it grow, here is the rule.
  - {day: 54.5, votes: feeding, ada: FOR, bo: FOR, cy: FOR, di: AGAINST, ed: FOR}
  - {day: 55, by: ada, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: I try the feed.}
  - {day: 55.1, by: di, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: If everyone else is doing it.}
  - {day: 55.2, by: ed, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: Feed for mine.}
  - {day: 55.3, by: cy, move: act, rule: 6, add: {marrow: 1d6}, body: Plain water is good enough.}
  - {day: 55.5, by: cy, move: act, rule: 4, roll: 2d6, body: "Weather, please."}
  - day: 56
    file: proposals/small-change/proposal.md
    player: ed
    title: Small change
    recipe: transfers
    set: {value: coins}
    body: A gift should not need its taker to agree.
  - {day: 56.5, votes: small-change, ada: FOR, bo: FOR, cy: FOR, di: FOR, ed: ABSTAIN}
  - {day: 57, by: ed, move: give, to: cy, amount: 2, body: For looking after my plot while I am away.}
  - {day: 57.2, by: bo, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: "Lawfully, this time."}
  - {day: 58, by: ed, move: leave, body: Three weeks at the seaside. Mind the gnomes.}
  - day: 60
    file: proposals/a-quorum/proposal.md
    player: ada
    title: A quorum
    changes: [{amend: 1, settings: {quorum: 3}}]
    body: With people away, one early riser could pass anything.
  - {day: 60.5, votes: a-quorum, ada: FOR, bo: FOR, cy: FOR, di: FOR}
  - {day: 61, by: bo, move: act, rule: 8, changes: [{game: {loan_book: {Spade: {lender: ada, borrower: bo, status: returned}}}}], body: "I give the spade back, unprompted."}
  - {day: 61.5, by: cy, move: act, rule: 8, changes: [{game: {loan_book: {Barrow: {lender: ed, borrower: cy, status: out}}}}], body: Ed will not be needing it.}
  - {day: 62, by: ada, move: act, rule: 6, add: {marrow: 1d6}, body: I water it.}
  - {day: 62.1, by: cy, move: act, rule: 6, add: {marrow: 1d6}, body: "I water it, and Ed's for nothing."}
  - {day: 62.2, by: di, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: I feed it.}
  - {day: 62.5, by: ada, move: act, rule: 4, roll: 2d6, body: The weather for the week.}
  - {day: 63, by: bo, move: act, rule: 2, add: {shed: {Fork: -1, Can: 1}}, changes: [{player: di, add: {shed: {Fork: 1, Can: -1}}}], body: "My fork for Di's can."}
  - {day: 63.2, by: di, move: agree, act: 71}
  - day: 64
    file: proposals/our-charter/proposal.md
    player: cy
    title: Our charter
    changes: [{amend: 2, mutability: immutable}]
    body: The plots are the whole point of us.
  - {day: 64.5, votes: our-charter, ada: FOR, bo: ABSTAIN, cy: FOR, di: FOR}
  - {day: 65, by: ada, move: act, rule: 2, add: {coins: 1d6}, body: "I sell courgettes, as everyone does."}
  - {day: 65.2, by: bo, move: act, rule: 2, add: {coins: 1d6}, body: More courgettes.}
  - {day: 65.4, by: di, move: act, rule: 2, add: {coins: 1d6}, body: I sell sweet peas.}
  - {day: 66, by: bo, move: rename, name: Bo the Marrow King (fictional)}
  - day: 68
    file: proposals/a-car-park/proposal.md
    player: bo
    title: A car park
    changes: [{repeal: 2}]
    body: Hear me out. It would need no weeding.
  - {day: 68.2, votes: a-car-park, ada: FOR, bo: FOR}
  - {day: 68.4, by: ada, move: retract, proposal: a-car-park, body: I thought that it was a joke.}
  - {day: 68.6, votes: a-car-park, cy: AGAINST, di: FOR}
  - {day: 69, by: ada, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: I feed my marrow.}
  - {day: 69.1, by: bo, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: A king must eat.}
  - {day: 69.2, by: di, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: Feed again.}
  - {day: 69.3, by: cy, move: act, rule: 6, add: {marrow: 1d6}, body: Water.}
  - {day: 69.5, by: bo, move: act, rule: 4, roll: 2d6, body: "By royal command, the weather."}
  - {day: 70, by: bo, move: act, rule: 12, add: {marrow: -1d3}, body: Slugs. I still refuse to own a gnome.}
  - day: 72
    file: proposals/the-show/proposal.md
    player: di
    title: The show
    changes:
      - enact: The show
        text: On show day each player rolls 1d6 for the judges' mood, and takes that many rosettes. Whoever the players agree has the finest marrow takes 10 more.
    body: It is what we have all been watering for.
  - {day: 72.5, votes: the-show, ada: FOR, bo: FOR, cy: FOR, di: FOR}
  - {day: 73, by: di, move: act, rule: 2, add: {coins: -3, shed: {Hoe: 1}}, changes: [{player: cy, add: {coins: 3, shed: {Hoe: -1}}}], body: I buy the hoe back from Cy.}
  - {day: 73.2, by: cy, move: agree, act: 81}
  - {day: 74, by: cy, move: act, rule: 2, add: {coins: -4, shed: {Shears: 1}}, body: "I buy shears, to tidy up for the show."}
  - {day: 75, by: cy, move: act, rule: 4, roll: 2d6, body: I tap the barometer.}
  - day: 76
    file: proposals/best-in-show/proposal.md
    player: ada
    title: Best in show
    recipe: winning
    set: {value: rosettes, target: 12}
    body: A season should have a winner.
  - {day: 76.5, votes: best-in-show, ada: FOR, bo: FOR, cy: FOR, di: FOR}
  - {day: 77, by: di, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: One more feed.}
  - {day: 77.1, by: ada, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: "I feed it, and turn it to the sun."}
  - {day: 77.2, by: bo, move: act, rule: 6, add: {marrow: 1d6}, body: I water it.}

  # Autumn. Ed comes back to what he had, the show is won, and the season ends.
  - {day: 79, by: ed, move: join, body: "Back, and sunburnt."}
  - {day: 79.2, by: ed, move: act, rule: 6, add: {marrow: 1d6}, body: I water what is left of my marrow.}
  - {day: 79.5, by: cy, move: act, rule: 8, changes: [{game: {loan_book: {Barrow: {lender: ed, borrower: cy, status: returned}}}}], body: "Your barrow, Ed."}
  - {day: 80, by: di, move: act, rule: 4, roll: 2d6, body: The last weather before the show.}
  - {day: 81, by: bo, move: act, rule: 6, add: {coins: -3, marrow: 2d6}, body: "A last feed, at midnight."}
  - {day: 81.2, by: cy, move: act, rule: 6, add: {marrow: 1d6}, body: And a last can of water.}
  - day: 82
    file: proposals/no-more-slugs/proposal.md
    player: bo
    title: No more slugs
    changes: [{repeal: 12}]
    body: It is too cold for them now.
  - {day: 82.5, votes: no-more-slugs, ada: FOR, bo: FOR, cy: AGAINST, di: FOR, ed: AGAINST}
  - {day: 85, by: ada, move: act, rule: 20, add: {rosettes: 1d6}, body: I show my marrow.}
  - {day: 85.1, by: bo, move: act, rule: 20, add: {rosettes: 1d6}, body: Make way for the king.}
  - {day: 85.2, by: cy, move: act, rule: 20, add: {rosettes: 1d6}, body: "Mine is small, but honest."}
  - {day: 85.3, by: ed, move: act, rule: 20, add: {rosettes: 1d6}, body: "I show a gnome, sitting on a marrow."}
  - {day: 85.4, by: di, move: act, rule: 20, add: {rosettes: 1d6}, body: "I show mine, on a cushion."}
  - {day: 86, by: ada, move: act, rule: 20, changes: [{player: di, add: {rosettes: 10}}], body: "We all agree that Di's is the finest."}
  - {day: 86.2, by: di, move: agree, act: 97}
  - {day: 86.5, by: di, move: act, rule: 2, changes: [{game: null, add: {kitty: -9}}], body: The kitty buys everyone supper.}
  - day: 88
    file: proposals/close-the-season/proposal.md
    player: cy
    title: Close the season
    changes:
      - end_round: The first season
      - {player: ada, set: {marrow: 4, rosettes: 0}}
      - {player: bo, set: {marrow: 4, rosettes: 0}}
      - {player: cy, set: {marrow: 4, rosettes: 0}}
      - {player: di, set: {marrow: 4, rosettes: 0}}
      - {player: ed, set: {marrow: 4, rosettes: 0}}
    body: Well done, Di. We keep our coins and tools, and start the rest again.
  - {day: 88.5, votes: close-the-season, ada: FOR, bo: FOR, cy: FOR, di: FOR, ed: FOR}
  - {day: 89, by: ed, move: act, rule: 2, add: {coins: 1d6}, body: I sell marrow chutney.}
  - {day: 90, by: bo, move: act, rule: 2, add: {coins: -6, shed: {Gnome: 1}}, changes: [{player: ed, add: {coins: 6, shed: {Gnome: -1}}}], body: "Very well. I will take a gnome, for next year."}
  - day: 90.5
    file: proposals/pumpkins/proposal.md
    player: ed
    title: Pumpkins
    changes:
      - enact: Pumpkins
        text: Next season's show is for pumpkins, which grow as marrows do.
    body: I never want to see another marrow.
  - {day: 90.7, votes: pumpkins, bo: FOR, ed: FOR}
  - day: 91
    file: proposals/winter-hours/proposal.md
    player: ada
    title: Winter hours
    changes: [{amend: 1, settings: {voting_days: 7}}]
    body: Nothing is urgent until March.
  - {day: 91.2, votes: winter-hours, ada: FOR, cy: AGAINST}
