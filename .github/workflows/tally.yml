# Merges what is ready, and records what was merged, what was sent and what is due. Every run catches up on
# everything, so a dropped one loses nothing. check.yml starts it, and schedule.yml calls it. It rests
# until the game is attached.
name: Tally

on:
  workflow_dispatch:
  workflow_call:
    inputs:
      scheduled:
        description: Whether to bring the verdict on every open pull request up to date as well.
        type: boolean
        default: false
    secrets:
      NOMIC_NOTIFY:
        required: false
      NOMIC_SECRET:
        required: false

permissions: {}

jobs:
  tally:
    name: Tally
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: tally
    permissions:
      actions: write # The tally's own push starts no workflow, so it starts the next ones itself.
      contents: write # Merging, and pushing the tally.
      issues: write # Answers and announcements on issues, and the issue that reports a failure.
      pages: read # Whether there is anywhere to publish.
      pull-requests: write # Answers and announcements on pull requests.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # The ledger comes from the cache. The referee holds it to git's ids, and fetches what differs.
          sparse-checkout: |
            .github
            tools
      - uses: ./.github/actions/engine
        with:
          save-cache: true
      - uses: ./.github/actions/cache
        continue-on-error: true
        timeout-minutes: 5
        with:
          do: restore
          name: tally
          path: .nomic/referee/tree
      - id: tally
        run: nomic referee tally --wait "$WAS_STARTED" --scheduled "$SCHEDULED"
        env:
          # For news, and for sealed moves. No other step is given them. An environment would not hide them from
          # those who can push.
          NOMIC_NOTIFY: ${{ secrets.NOMIC_NOTIFY }} # zizmor: ignore[secrets-outside-env]
          NOMIC_SECRET: ${{ secrets.NOMIC_SECRET }} # zizmor: ignore[secrets-outside-env]
          NOMIC_TOKEN: ${{ github.token }}
          SCHEDULED: ${{ inputs.scheduled || false }}
          WAS_STARTED: ${{ github.event_name == 'workflow_dispatch' }}
      # The step above sets this only once its push has succeeded.
      - if: ${{ !cancelled() && steps.tally.outputs.cache == 'true' }}
        uses: ./.github/actions/cache
        continue-on-error: true
        timeout-minutes: 5
        with:
          do: save
          name: tally
          path: .nomic/referee/tree
