# For a repository that was made from this one as a template. A game made by `nomic new` does not get this file.
name: Found a game

on:
  workflow_dispatch:
    inputs:
      name:
        description: The game's name
        type: string
        required: true
      ruleset:
        description: The rules to start from, unless you name a document below
        type: choice
        options: [blank, suber, macronomic, paranoia]
        default: blank
      rules:
        description: Or the document with your own rules, as you uploaded it, such as rules.docx
        type: string
      roster:
        description: The roster that you uploaded with it, if any. It must hold no contact details.
        type: string
      next_proposal:
        description: The number of your next proposal, if it is not 1
        type: string
      score:
        description: Only if an earlier run asked for --score, the column that holds the score
        type: string
      sheet:
        description: Only if an earlier run asked for --sheet, the name of the roster's sheet
        type: string
      reading:
        description: Only if an earlier run asked for --reading, the number of the right one
        type: string
      heading:
        description: Only if an earlier run asked for --heading, the line that starts a rule
        type: string

permissions: {}

concurrency:
  group: found

jobs:
  found:
    name: Found the game
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: write # Starting the first tally, and switching off the engine's own checks.
      contents: write # Pushing the game.
      pages: read # Whether there is anywhere to publish.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/engine
        with:
          documents: true
      - run: >-
          nomic found "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --maintainer="$GITHUB_ACTOR"
          --name="$NAME" --ruleset="$RULESET" --rules="$RULES" --roster="$ROSTER"
          --next-proposal="$NEXT_PROPOSAL" --score="$SCORE" --sheet="$SHEET"
          --reading="$READING" --heading="$HEADING"
        env:
          NOMIC_TOKEN: ${{ github.token }}
          NAME: ${{ inputs.name }}
          RULESET: ${{ inputs.ruleset }}
          RULES: ${{ inputs.rules }}
          ROSTER: ${{ inputs.roster }}
          NEXT_PROPOSAL: ${{ inputs.next_proposal }}
          SCORE: ${{ inputs.score }}
          SHEET: ${{ inputs.sheet }}
          READING: ${{ inputs.reading }}
          HEADING: ${{ inputs.heading }}
