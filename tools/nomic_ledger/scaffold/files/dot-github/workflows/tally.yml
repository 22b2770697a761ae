# Records what was merged and what is due. Every run catches up on everything, so a dropped one loses
# nothing. It rests until the game is attached.
name: Tally

on:
  push:
    branches: ["**"]
  workflow_dispatch:
  workflow_call:

permissions: {}

jobs:
  tally:
    name: Tally
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: tally
    permissions:
      actions: write # The tally's own push starts no workflow, so it starts the next ones itself.
      contents: write # Merging, and pushing the tally.
      pages: read # Whether there is anywhere to publish.
      pull-requests: write # Announcements.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/engine
        with:
          save-cache: true
      - id: record
        run: nomic referee record
        env:
          NOMIC_TOKEN: ${{ github.token }}
      - id: merge
        run: nomic referee merge
        env:
          NOMIC_TOKEN: ${{ github.token }}
      - id: record-merged
        if: steps.merge.outputs.merged == 'true'
        run: nomic referee record
        env:
          NOMIC_TOKEN: ${{ github.token }}
      - run: nomic referee publish --sweep "$COMMITTED"
        env:
          COMMITTED: ${{ steps.record.outputs.committed || steps.record-merged.outputs.committed || 'false' }}
          NOMIC_TOKEN: ${{ github.token }}
      # Trouble with merging or publishing must not keep the news from the players.
      - if: ${{ !cancelled() && steps.record.outcome == 'success' }}
        run: nomic referee announce
        env:
          NOMIC_TOKEN: ${{ github.token }}
