name: The Teapot Republic (a demo with fictional players)
seed: teapot
days: 62
steps:
  - {day: 0.1, file: players/ada/join.md, move: join, name: Ada Fenwick (fictional), nickname: Ada}
  - {day: 0.2, file: players/bo/join.md, move: join, name: Bo Lindqvist (fictional), nickname: Bo}
  - {day: 0.4, file: players/cy/join.md, move: join, name: Cy Okafor (fictional), nickname: Cy}
  - {day: 0.7, file: players/di/join.md, move: join, name: Di Marchetti (fictional), nickname: Di}
  - {day: 1.1, file: players/ed/join.md, move: join, name: Ed Nakamura (fictional), nickname: Ed}
  - {day: 1.6, file: players/flo/join.md, move: join, name: Flo Abara (fictional), nickname: Flo}

  - day: 2
    file: proposals/brisker-votes/proposal.md
    player: di
    title: Brisker votes
    changes: [{amend: 3, settings: {distribution_days: 2, voting_days: 5}}]
    body: Two weeks from idea to decision is too long. Under Rule 3 as amended, it would be **one**.
  - {day: 2.3, file: players/ada/distribute-1.md, move: distribute, proposal: brisker-votes}
  - {day: 3, votes: brisker-votes, ada: FOR, di: FOR, ed: LOYAL, flo: LOYAL}
  - {day: 4, file: proposals/brisker-votes/votes/bo.md, player: bo, vote: FOR, body: The revolution does not wait.}
  - {day: 5, file: proposals/brisker-votes/votes/cy.md, player: cy, vote: AGAINST, body: Some of us have gardens.}

  - day: 10
    file: proposals/anthem/proposal.md
    player: ed
    title: A national anthem
    changes: [{enact: The anthem, text: 'Players hum "Steep, Comrades, Steep" while they vote.'}]
    body: Morale is low, and humming is free.
  - {day: 13, votes: anthem, ada: FOR, bo: AGAINST, cy: FOR, di: LOYAL, ed: FOR}

  - day: 12
    file: proposals/abolish-the-floor/proposal.md
    player: flo
    title: Let the Party earn its loyalty
    changes: [{amend: 2, settings: {party_floor: 0}}]
    body: Rule 2 hands the Party ten points for turning up first. Let them work for it like the rest of us.
  - {day: 13.5, file: players/gus/join.md, move: join, name: Gus Petrenko (fictional), nickname: Gus}
  - {day: 15, votes: abolish-the-floor, ada: AGAINST, bo: AGAINST, di: FOR, ed: FOR, flo: FOR, gus: FOR}
  - {day: 16, file: proposals/abolish-the-floor/votes/cy.md, player: cy, vote: AGAINST, body: For once the Party is of one mind.}

  - day: 20
    file: proposals/tea-breaks/proposal.md
    player: di
    title: Tea for good ideas
    changes:
      - enact: Tea
        text: The author of an adopted proposal receives {cups} cups of tea. A player may pour a cup for another player, who gains {warmth} loyalty.
        settings: {cups: {value: 3, min: 0, max: 10}, warmth: {value: 2, min: 0, max: 10}}
        code: |
          field("player", "tea", Whole("Cups of tea in hand", min=0))


          @on("proposal adopted")
          def brew(proposal):
              because("wrote an adopted proposal")
              proposal.author.tea += settings.cups


          @move("pour", to=Player("Who gets the cup"))
          def pour(mover, to):
              """Pour a cup of tea for another player."""
              require(mover.tea > 0, f"{mover} has no tea.", "Get a proposal adopted.")
              require(to != mover, "Tea is for sharing.", "Name someone else.")
              headline(f"{mover} pours {to} a cup of tea")
              mover.tea -= 1
              to.loyalty += settings.warmth
      - {player: ed, add: {tea: 4}}
      - {player: flo, add: {tea: 4}}
    body: A harmless courtesy. Ed and Flo have kindly offered to mind the first pot.
  - {day: 23, votes: tea-breaks, ada: FOR, bo: FOR, di: FOR, ed: LOYAL, flo: LOYAL, gus: LOYAL}
  - {day: 24, file: proposals/tea-breaks/votes/cy.md, player: cy, vote: AGAINST, body: "Has anyone multiplied 8 by 2?"}

  - {day: 28.1, file: players/ed/pour-1.md, move: pour, to: di}
  - {day: 28.2, file: players/ed/pour-2.md, move: pour, to: di}
  - {day: 28.3, file: players/ed/pour-3.md, move: pour, to: di}
  - {day: 28.4, file: players/ed/pour-4.md, move: pour, to: di}
  - {day: 28.5, file: players/di/too-soon.md, move: challenge, member: ada}
  - {day: 28.6, file: players/flo/pour-1.md, move: pour, to: di}
  - {day: 28.7, file: players/flo/pour-2.md, move: pour, to: di}
  - {day: 28.8, file: players/flo/pour-3.md, move: pour, to: di}
  - {day: 28.9, file: players/flo/pour-4.md, move: pour, to: di}
  - {day: 29, file: players/di/coup.md, move: challenge, member: ada, body: Thank you all for the tea.}
  - {day: 30, file: players/ada/offer-truth.md, move: offer, office: truth, to: ed}
  - {day: 30.5, file: players/ed/accept-truth.md, move: accept, office: truth}

  - day: 32
    file: proposals/weaker-tea/proposal.md
    player: cy
    title: Weaker tea
    changes:
      - {amend: 8, settings: {warmth: 1}}
      - {amend: 1, replace: With the old order gone, with: With two old orders gone}
    body: I did say. This halves the strength of Rule 8, and brings the history in Rule 1 up to date.
  - {day: 32.2, file: players/ed/distribute-1.md, move: distribute, proposal: weaker-tea}
  - {day: 34, votes: weaker-tea, ada: FOR, bo: FOR, cy: FOR, di: AGAINST, ed: AGAINST, gus: LOYAL}

  - {day: 36, file: players/ada/treaty.md, move: internomic, id: "41", title: A treaty on biscuit tariffs}
  - {day: 37, file: players/bo/opinion-41.md, move: opinion, id: "41", vote: FOR}
  - {day: 37.5, file: players/di/opinion-41.md, move: opinion, id: "41", vote: FOR}
  - {day: 38, file: players/cy/opinion-41.md, move: opinion, id: "41", vote: AGAINST}

  - day: 39
    file: proposals/pension/proposal.md
    player: bo
    title: A pension for the founder
    body: Ada chaired us through the hard early weeks. Let her have three loyalty for it.
  - {day: 42, votes: pension, ada: FOR, bo: FOR, cy: FOR, di: FOR, ed: LOYAL, flo: AGAINST}
  - {day: 46.5, file: proposals/pension/votes/gus.md, player: gus, vote: FOR, body: Sorry to be late.}
  - {day: 47, file: players/keeper/pension.md, move: carry-out, proposal: pension, changes: [{player: ada, add: {loyalty: 30}}]}
  - day: 47.5
    file: players/keeper/pension-slip.md
    move: repair
    reason: The pension was three loyalty, and I carried it out as thirty.
    changes: [{player: ada, add: {loyalty: -27}}]

  - day: 46
    file: proposals/flag/proposal.md
    player: gus
    title: We should have a flag
    body: Something with a spout on it. Details to follow.
  - {day: 50, votes: flag, ada: LOYAL, bo: FOR, cy: AGAINST, di: FOR, ed: LOYAL, flo: FOR, gus: FOR}

  - day: 57
    file: proposals/a-bigger-party/proposal.md
    player: ada
    title: A broader Party
    changes: [{amend: 1, settings: {party_size: 4}}]
    body: |
      Three seats no longer speak for seven players.

      - A fourth seat goes to the most loyal outsider.
      - That I am the most loyal outsider is a coincidence.
  - {day: 59.5, file: proposals/a-bigger-party/votes/ada.md, player: ada, vote: FOR}
  - {day: 60, file: proposals/a-bigger-party/votes/di.md, player: di, vote: AGAINST, body: Coups should be earned.}

  - day: 58.5
    file: proposals/silence-is-costly/proposal.md
    player: ed
    title: Silence is costly
    changes: [{amend: 3, settings: {absence_penalty: 2}}, {repeal: 7}]
    body: Too many of us say nothing, and the rest hum. This deals with both.
  - {day: 61, file: players/cy/ballot-1.md, move: ballot, votes: {a-bigger-party: FOR, silence-is-costly: FOR}}
  - {day: 61.2, file: players/flo/ballot-1.md, move: ballot, votes: {a-bigger-party: LOYAL, silence-is-costly: AGAINST}}

  - day: 61.5
    file: proposals/hats/proposal.md
    player: flo
    title: Hats of office
    changes: [{enact: Hats, text: Each player wears a hat of their choosing., keeps: {hat: none}}]
    body: The players would keep track of these by hand.
