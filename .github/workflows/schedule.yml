# Closes deadlines, and catches up on whatever no event did. GitHub may switch off a file with a schedule, so
# this one holds nothing else.
name: Schedule

on:
  schedule:
    - cron: "23 * * * *" # GitHub runs it less often than asked.
  workflow_dispatch:

permissions: {}

jobs:
  tally:
    name: Tally
    permissions: # As tally.yml explains.
      actions: write
      contents: write
      issues: write
      pages: read
      pull-requests: write
    uses: ./.github/workflows/tally.yml
    with:
      scheduled: true
    secrets:
      NOMIC_NOTIFY: ${{ secrets.NOMIC_NOTIFY }}
      NOMIC_SECRET: ${{ secrets.NOMIC_SECRET }}
