# The referee's verdict on open pull requests. It rests until the game is attached.
name: Check

on: # zizmor: ignore[dangerous-triggers] Only the default branch is checked out; a pull request is read as data.
  workflow_run:
    workflows: [Pull request]
    types: [completed]
  issue_comment:
    types: [created]
  workflow_dispatch:
  workflow_call:

permissions: {}

jobs:
  check:
    name: Check pull requests
    if: >-
      github.event_name != 'issue_comment'
      || (github.event.issue.pull_request && contains(github.event.comment.body, '/confirm'))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: check-${{ github.event.workflow_run.head_sha || github.event.issue.number || 'all' }}
    permissions:
      contents: read # This job previews strangers' rule code, so it must never be able to write.
      pull-requests: write # The comment.
      statuses: write # The status.
    outputs:
      ready: ${{ steps.one.outputs.ready || steps.all.outputs.ready }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/engine
      - id: one
        if: github.event_name == 'workflow_run' || github.event_name == 'issue_comment'
        run: nomic referee check --event "$GITHUB_EVENT_PATH"
        env:
          NOMIC_TOKEN: ${{ github.token }}
      - id: all
        if: github.event_name != 'workflow_run' && github.event_name != 'issue_comment'
        run: nomic referee sweep
        env:
          NOMIC_TOKEN: ${{ github.token }}

  merge:
    name: Merge what is ready
    needs: check
    if: needs.check.outputs.ready == 'true'
    permissions: # As tally.yml explains.
      actions: write
      contents: write
      pages: read
      pull-requests: write
    uses: ./.github/workflows/tally.yml
