# A fork can change this file for its own pull request, so it decides nothing and has no rights.
# Its only use is to finish, which starts check.yml as the default branch has it.
name: Pull request

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review, converted_to_draft]
    paths-ignore: ["proposals/*/votes/*"] # vote.yml has those.
  pull_request_review:
    types: [submitted, edited, dismissed]

permissions: {}

jobs:
  call:
    name: Call the referee
    runs-on: ubuntu-latest
    timeout-minutes: 2
    steps:
      - run: echo "The referee gives its verdict in a comment, and in the status nomic/referee."
