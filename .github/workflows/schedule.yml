# Closes deadlines, and checks what no event did. GitHub switches off a file with a schedule after 60 idle
# days, so this one holds nothing else.
name: Schedule

on:
  schedule:
    - cron: "23 * * * *"

permissions: {}

jobs:
  tally:
    name: Tally
    permissions: # As tally.yml explains.
      actions: write
      contents: write
      pages: read
      pull-requests: write
    uses: ./.github/workflows/tally.yml

  sweep:
    name: Sweep
    permissions: # The most that any job of check.yml has. Each takes only its own.
      actions: write
      contents: write
      pages: read
      pull-requests: write
      statuses: write
    uses: ./.github/workflows/check.yml
