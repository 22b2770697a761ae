# The referee's verdict on pull requests, and on comments and issues that have to wait. It rests until the
# game is attached.
#
# GitHub mails whoever began a run that it cancels. People begin these, so they queue and are not dropped.
name: Check

on: # zizmor: ignore[dangerous-triggers] Only the default branch is checked out; a move is read as data.
  workflow_run:
    workflows: [Pull request, Vote]
    types: [completed]
  issues:
    types: [opened, edited]
  issue_comment:
    types: [created, edited]
  push:
    branches: ["**"]
  workflow_dispatch:

permissions: {}

jobs:
  check:
    name: Check
    # A push or a vote needs no check, and goes straight to the tally. Any other comment starts one. So does
    # a vote on a very long thread, as only the check can tell that a sender has had their allowance.
    if: >-
      github.event_name != 'push'
      && github.event.workflow_run.name != 'Vote'
      && (!startsWith(github.event.comment.body, '/vote')
      || github.event.issue.comments >= 50
      || (github.event.issue.pull_request && github.event.issue.state == 'open'))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: check
      queue: max
    permissions:
      contents: read # This job previews strangers' rule code, so it must never be able to write.
      issues: write # The comment on an issue.
      pull-requests: write # The comment on a pull request.
      statuses: write # The status.
    outputs:
      ready: ${{ steps.check.outputs.ready }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # The ledger comes from the cache. The referee holds it to git's ids, and fetches what differs.
          sparse-checkout: |
            .github
            tools
      - uses: ./.github/actions/engine
      - uses: ./.github/actions/cache
        continue-on-error: true
        timeout-minutes: 5
        with:
          do: restore
          name: tally
          path: .nomic/referee/tree
      - id: check
        run: nomic referee check --event "$GITHUB_EVENT_PATH"
        env:
          NOMIC_TOKEN: ${{ github.token }}

  # The tally is started, not called: a run that a stranger began may not save the tally's cache, and a tally
  # that this job began can be dropped for a newer one without a mail to anyone.
  tally:
    name: Start the tally
    needs: check
    if: >-
      always()
      && (needs.check.outputs.ready == 'true'
      || (github.event.issue && needs.check.result != 'success')
      || github.event.workflow_run.name == 'Vote'
      || github.event.workflow_run.event == 'pull_request_review'
      || (github.event_name == 'push' && github.ref_name == github.event.repository.default_branch))
    runs-on: ubuntu-latest
    timeout-minutes: 5
    concurrency:
      group: start-tally
      queue: max
    permissions:
      actions: write # Starting it.
    steps:
      - run: >-
          curl --silent --show-error --fail --retry 3
          --header "Authorization: Bearer $TOKEN" --header "X-GitHub-Api-Version: 2026-03-10"
          --data "{\"ref\": \"$GITHUB_REF_NAME\"}"
          "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/tally.yml/dispatches"
        env:
          TOKEN: ${{ github.token }}
