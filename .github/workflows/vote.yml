# Like pull-request.yml, it decides nothing and has no rights. Its name tells check.yml to start the tally at
# once, since a vote counts with no check.
name: Vote

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review, converted_to_draft]
    paths: ["proposals/*/votes/*"]

permissions: {}

jobs:
  call:
    name: Call the referee
    runs-on: ubuntu-latest
    timeout-minutes: 2
    steps:
      - run: echo "The referee answers in a comment, within a few minutes."
