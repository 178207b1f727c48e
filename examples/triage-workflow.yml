# Copy this to .github/workflows/, and set the variable NETOPSY_REPOSITORY to the owner/name of
# your copy of netopsy, and NETOPSY_COMMIT to the commit to use.
name: Triage with netopsy
on:
  issues:
    types: [opened, edited, reopened]
  issue_comment:
    types: [created, edited, deleted]
permissions:
  contents: read
  issues: write
jobs:
  triage:
    if: github.event.issue.pull_request == null && github.event.sender.type != 'Bot'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    # Two runs at once could each post a comment.
    concurrency: netopsy-${{ github.event.issue.number }}
    steps:
      - id: cache
        uses: actions/cache@v4
        with:
          path: installed
          key: netopsy-${{ runner.os }}-${{ vars.NETOPSY_COMMIT }}
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.NETOPSY_REPOSITORY }}
          ref: ${{ vars.NETOPSY_COMMIT }}
          path: netopsy
          persist-credentials: false
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --path netopsy --root installed
      - uses: ./netopsy
        with:
          binary: installed/bin/netopsy
