# Rules that playtest has never seen. The fault of each is on the line that ends in "# here".
behind a move: |
  @move("sing", verse=Choice(["first", "second", "last"]), loudly=Flag(default=False))
  def sing(verse, loudly):
      if verse == "second" and loudly:
          say([][0])  # here
behind two moves by two players: |
  field("game", "lots", Table())
  @move("list", lot=Text())
  def list_lot(mover, lot):
      game.lots[lot] = mover
  @move("bid", lot=Text())
  def bid(mover, lot):
      require(lot in game.lots and game.lots[lot] != mover, "Not for sale.")
      say(game.lots[lot].upper() + 1)  # here
behind a tie: |
  @on("votes counted")
  def margin(votes_for, votes_against):
      if votes_for >= 2:
          say(1 / (votes_for - votes_against))  # here
behind a lone dissenter: |
  @on("proposal adopted")
  def dissent(votes_for, votes_against):
      if votes_against == 1 and votes_for >= 3:
          say({}["dissenter"])  # here
behind a vote against one's own proposal: |
  @on("vote")
  def contrite(mover, proposal, vote):
      if mover == proposal.author and vote == "AGAINST":
          say(mover.no_such_field)  # here
behind a far timer: |
  @move("plant")
  def plant(mover):
      schedule("harvest", after(days=400), crop=[])
  @on("harvest")
  def harvest(crop):
      say(crop[0])  # here
behind a count: |
  field("player", "knocks", Whole(), hidden=True)
  @move("knock")
  def knock(mover):
      mover.knocks += 1
      say(1 / (12 - mover.knocks))  # here
at the end of an input's range: |
  @move("stake", amount=Whole(min=1, max=750))
  def stake(amount):
      say(1 / (30 * 25 - amount))  # here
at a figure in the code: |
  @move("guess", number=Whole())
  def guess(number):
      if number == 4711:
          say(None + 1)  # here
at the end of a setting's range: |
  @on("proposal rejected")
  def share():
      say(100 / settings.shares)  # here
behind a draw: |
  @move("gamble")
  def gamble():
      say([1, 2, 3, 4, 5, 6][roll(6)])  # here
in an endless loop: |
  @move("spin", turns=Whole())
  def spin(turns):
      while turns != 0: turns -= 1  # here
